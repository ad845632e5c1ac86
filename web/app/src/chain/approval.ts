// What the player is told, or asked, before a transaction is signed.

import { FeeBumpTransaction, TransactionBuilder, type Transaction } from '@stellar/stellar-sdk';
import { DEFAULT_MAX_FEE, type Quote } from 'dots-and-boxes-client';

import { shortAddress, xlm } from '../base/format.ts';
import { prompt } from './prompt.ts';

const quoted = (purpose: string): string => `“${purpose.replaceAll('_', ' ')}”`;

/** The client's `confirmFee`. No price marks a restore out, since rent differs tenfold between networks. */
export async function confirmFee({ restores, purpose, fee }: Quote): Promise<boolean> {
  const agrees = (text: string, button: string): Promise<boolean> =>
    prompt({ text: `${text} The fee is at most ${xlm(fee)}.`, button, ask: () => Promise.resolve(true) }).catch(
      () => false,
    );
  // The player has seen an extension's price before asking for it.
  if (!restores)
    return (
      fee <= DEFAULT_MAX_FEE || purpose === 'extend' || agrees(`${quoted(purpose)} costs more than usual.`, 'Pay it')
    );
  const before = purpose === 'restore' ? 'this' : quoted(purpose);
  return agrees(`The network has archived something that ${before} needs. Restore it?`, 'Restore and pay');
}

/** The SDK writes an amount with all seven decimals. */
const sending = (lumens: string, to: string): string =>
  `sending ${xlm(BigInt(lumens.replace('.', '')))} to ${shortAddress(to)}`;

function purposeOf({ operations: [operation] }: Transaction): string {
  if (operation?.type === 'createAccount') return sending(operation.startingBalance, operation.destination);
  if (operation?.type === 'payment') return sending(operation.amount, operation.destination);
  if (operation?.type === 'accountMerge') return `taking back what is on ${shortAddress(operation.source ?? '')}`;
  if (operation?.type !== 'invokeHostFunction') return quoted('restore');
  const { func } = operation;
  return quoted(
    func.type === 'hostFunctionTypeInvokeContract' ? func.invokeContract.functionName.toString() : 'create',
  );
}

/** It is read from the very bytes that the wallet is given, so prompts that are open together cannot be mixed up. */
export function describeSigning(xdr: string, passphrase: string): string {
  const signed = TransactionBuilder.fromXdr(xdr, passphrase);
  const purpose = purposeOf(signed instanceof FeeBumpTransaction ? signed.innerTransaction : signed);
  // A fee too large for its field is left at 0, and paid by a fee bump.
  const fee = BigInt(signed.fee);
  const cost = fee === 0n ? 'Its fee takes a second approval.' : `The fee is at most ${xlm(fee)}.`;
  return `Approve ${purpose} in your wallet. ${cost}`;
}
