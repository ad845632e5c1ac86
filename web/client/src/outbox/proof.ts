// What the RPC's answers prove about a signed transaction. An answer may be stale, and a refusal may be that
// of a second copy, so "it did not apply" rests on the account's sequence number, which is used only once.

import { rpc as sdk, TransactionBuilder } from '@stellar/stellar-sdk';

import { readAccount } from '../network/accounts.ts';
import { outcomeOf } from '../network/failures.ts';
import { toHex } from '../network/hex.ts';
import { isRpcRefusal } from '../network/http.ts';
import type { Rpc } from '../network/rpc.ts';
import { innerOf, type Signed } from '../network/signer.ts';
import type { Fate } from './api.ts';

/** Refusals of the bytes themselves, which every node gives to every copy. */
const HOPELESS = /^tx(Malformed|BadAuth|BadAuthExtra|SorobanInvalid|NotSupported|MissingOperation)$|^op|Malformed$/;
const SCAN_PAGES = 20;
const PAGE_TRANSACTIONS = 50;
/** A list that fails this often while all else is answered cannot be had: a gateway may bar the method. */
const MAX_FAILED_SCANS = 5;

export interface Parcel {
  /** At least one, all with one sequence number and one time limit. */
  readonly versions: readonly Signed[];
  readonly sinceLedger: number;
}

/** Those since the parcel's time ran out. */
const failedScans = new WeakMap<Parcel, number>();

export const hashOf = (signed: Signed): string => toHex(signed.hash());
export const lastOf = ({ versions }: Parcel): Signed => versions.at(-1) as Signed;
export const expiryOf = (parcel: Parcel): number => Number(innerOf(lastOf(parcel)).timeBounds?.maxTime);

function fateIn(found: sdk.Api.GetSuccessfulTransactionResponse | sdk.Api.GetFailedTransactionResponse): Fate {
  const { txHash: hash, ledger, resultXdr } = found;
  if (found.status === sdk.Api.GetTransactionStatus.FAILED)
    return { type: 'failed', hash, code: outcomeOf(resultXdr).type };
  const [fee, result] = [String(resultXdr.feeCharged), resultXdr.toXdr('base64')];
  return { type: 'applied', hash, ledger, fee, result, returned: found.returnValue?.toXdr('base64') };
}

/** Whose transaction used the sequence number, by the ledgers' own lists. Undefined if they cannot say. */
async function userOfSequence(
  rpc: Rpc,
  parcel: Parcel,
  from: number,
  to: number,
): Promise<'ours' | 'other' | 'lagging' | undefined> {
  const ours = parcel.versions.map(innerOf);
  let request: sdk.Api.GetTransactionsRequest = { startLedger: from, pagination: { limit: PAGE_TRANSACTIONS } };
  for (let pages = 0; pages < SCAN_PAGES; pages++) {
    // Raw, since only the envelopes matter and the rest is large.
    const page = await rpc
      .askOnce((server) => server._getTransactions(request))
      .catch((error: unknown) => {
        if (!isRpcRefusal(error)) throw error;
      });
    const listed = page?.transactions ?? [];
    for (const { envelopeXdr = '' } of listed) {
      const found = innerOf(TransactionBuilder.fromXdr(envelopeXdr, rpc.passphrase));
      if (found.source !== ours[0]?.source || found.sequence !== ours[0].sequence) continue;
      return ours.some((version) => hashOf(version) === hashOf(found)) ? 'ours' : 'other';
    }
    if (page !== undefined && page.latestLedger < to) return 'lagging';
    if (page === undefined || (listed.at(-1)?.ledger ?? Infinity) > to) break;
    request = { pagination: { cursor: page.cursor, limit: PAGE_TRANSACTIONS } };
  }
  return undefined;
}

/**
 * One look. `unused`: nothing has used the sequence number, and it still can. Undefined: it cannot be told yet.
 * The account is read only once the time is up or there is `doubt`: the last refusal, or true for a long wait.
 */
export async function look(rpc: Rpc, parcel: Parcel, doubt: string | boolean): Promise<Fate | 'unused' | undefined> {
  // The least that every answer covers. The RPC sends times as text, whatever the SDK's types say.
  let [oldest, latest, closeTime] = [0, Infinity, Infinity];
  for (const hash of parcel.versions.map(hashOf).reverse()) {
    const found = await rpc.askOnce((server) => server.getTransaction(hash));
    if (found.status !== sdk.Api.GetTransactionStatus.NOT_FOUND) {
      rpc.noteConfirmed(found.ledger);
      return fateIn(found);
    }
    [oldest, latest] = [Math.max(oldest, found.oldestLedger), Math.min(latest, found.latestLedger)];
    closeTime = Math.min(closeTime, found.latestLedgerCloseTime);
  }
  const hasExpired = closeTime > expiryOf(parcel);
  if (!hasExpired && doubt === false) return undefined;

  const [hash, { source, sequence }] = [hashOf(lastOf(parcel)), innerOf(lastOf(parcel))];
  const { account, ledger, changedIn = ledger } = await readAccount(rpc, source);
  if (account !== undefined && account.seqNum < BigInt(sequence)) {
    const code = typeof doubt === 'string' && doubt !== 'txBadSeq' ? doubt : 'txTooLate';
    const isOver = (hasExpired && ledger >= latest) || (parcel.versions.length === 1 && HOPELESS.test(code));
    return isOver ? { type: 'failed', hash, code } : 'unused';
  }

  // The number is used, or the account is gone. A node that has not seen that happen says nothing of it.
  if (latest < changedIn || (account === undefined && ledger < latest)) return undefined;
  const isRemembered = oldest <= parcel.sinceLedger + 1;
  const unlessBarred = (error: unknown): undefined => {
    if (hasExpired) failedScans.set(parcel, (failedScans.get(parcel) ?? 0) + 1);
    if ((failedScans.get(parcel) ?? 0) < MAX_FAILED_SCANS) throw error;
    return undefined;
  };
  const user = isRemembered
    ? await userOfSequence(rpc, parcel, parcel.sinceLedger + 1, changedIn).catch(unlessBarred)
    : undefined;
  if (user !== undefined) failedScans.delete(parcel);
  if (user === 'other') return { type: 'failed', hash, code: 'txBadSeq' };
  if (user !== undefined || !hasExpired) return undefined;
  return isRemembered ? { type: 'failed', hash, code: 'txBadSeq' } : { type: 'unknown', hash };
}
