// Asking for a transaction's fee and signature, of someone who may never answer.

import { ClientError } from '../engine/errors.ts';
import type { NetworkOptions } from '../network/api.ts';
import { type Draft, seal } from '../network/envelope.ts';
import { transactionFailure } from '../network/failures.ts';
import { patiently, PROMPT_SECONDS } from '../network/prompt.ts';
import type { Rpc } from '../network/rpc.ts';
import { isWallet, type Signer, type Signed } from '../network/signer.ts';

/** How long a key's transaction stays valid. A wallet's has as long as its prompt. */
const KEY_LIFETIME_SECONDS = 30;

export interface Approver {
  readonly rpc: Rpc;
  readonly signer: Signer;
  readonly confirmFee: NetworkOptions['confirmFee'];
  readonly signal: AbortSignal | undefined;
}

/** With `earlier`, this is a dearer version of it, and ends when it does. */
export async function approve(
  { rpc, signer, confirmFee, signal }: Approver,
  draft: Draft,
  earlier?: { readonly expiry: number; readonly toWrap?: Signed },
): Promise<Signed> {
  const { fee, payer: address } = draft.quote;
  if (draft.funds < fee) throw transactionFailure('txInsufficientBalance', { address });
  const confirmed: unknown = confirmFee ? await patiently(async () => confirmFee(draft.quote), signal) : true;
  if (confirmed !== true) throw new ClientError('signature-rejected', 'The fee was declined.', { address });
  // By the ledger's clock: the SDK's `setTimeout` would go by the device's.
  const expiry =
    earlier?.expiry ?? Math.ceil(rpc.clock.now()) + (isWallet(signer) ? PROMPT_SECONDS : KEY_LIFETIME_SECONDS);
  return patiently(() => seal(draft, signer, rpc.passphrase, expiry, earlier?.toWrap), signal);
}
