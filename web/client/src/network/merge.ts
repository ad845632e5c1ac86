// Closes a key's account.

import { Operation, SignerKey, xdr } from '@stellar/stellar-sdk';

import { badInput } from '../engine/input.ts';
import type { ActionOptions } from '../engine/match.ts';
import type { Transactions } from '../outbox/outbox.ts';
import { readAccount } from './accounts.ts';
import { outcomeOf } from './failures.ts';
import type { Rpc } from './rpc.ts';
import { addressOf, type Signer } from './signer.ts';

export const signsFor = (signer: string, account: xdr.AccountEntry | undefined): boolean =>
  account?.signers.some(({ key }) => SignerKey.encodeSignerKey(key) === signer) === true;

/** Gives the amount moved. The signer is the source's key, or else the destination. */
export async function mergeAccount(
  transactions: Transactions,
  source: string,
  destination: string,
  signer: Signer,
  options?: ActionOptions,
): Promise<bigint> {
  const isByKey = (await addressOf(signer)) === source;
  async function operation(rpc: Rpc): Promise<xdr.Operation | undefined> {
    const { account } = await readAccount(rpc, source);
    if (account === undefined) return undefined;
    if (isByKey) return Operation.accountMerge({ destination });
    if (!signsFor(destination, account)) throw badInput('That is not a session key that this account owns.');
    return Operation.accountMerge({ source, destination });
  }
  const merged = await transactions.send({ purpose: 'merge', operation }, signer, options);
  return merged ? (outcomeOf(xdr.TransactionResult.fromXdr(merged.result, 'base64')).value as bigint) : 0n;
}
