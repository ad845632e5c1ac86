// Reading what the network said of a transaction.

import { scValToNative, type xdr } from '@stellar/stellar-sdk';

/** The transaction's code, then that of the one inside a fee bump, then one for each operation. */
export function resultCodes({ result }: xdr.TransactionResult | xdr.InnerTransactionResult): string[] {
  switch (result.type) {
    case 'txFeeBumpInnerSuccess':
    case 'txFeeBumpInnerFailed':
      return [result.type, ...resultCodes(result.value.result)];
    case 'txSuccess':
    case 'txFailed':
      return [result.type, ...result.value.map((one) => (one.type === 'opInner' ? one.value.value.type : one.type))];
    default:
      return [result.type];
  }
}

/** The sentence in which the devnet explains a refusal or a failure. It is the last diagnostic event. */
export function reason(diagnostics: xdr.DiagnosticEvent[] = []): string {
  const last = diagnostics.at(-1);
  return last ? String(scValToNative(last.event.body.value.data)) : '';
}
