// Gathers what the RPC knows of a signed transaction. fate.ts says what that proves.

import { rpc as sdk, TransactionBuilder } from '@stellar/stellar-sdk';

import { isOutage } from '../engine/errors.ts';
import { readAccount, sequenceLedger, spendable } from '../network/accounts.ts';
import { resourceFeeOf } from '../network/envelope.ts';
import { outcomeOf } from '../network/failures.ts';
import { isRpcRefusal } from '../network/http.ts';
import type { Rpc } from '../network/rpc.ts';
import { innerOf } from '../network/signer.ts';
import type { Fate } from './api.ts';
import { isUsed, type Scan } from './fate.ts';
import type { Observation } from './progress.ts';
import { hashOf, lastOf, type Versions, windowOf } from './versions.ts';

export const MAX_SCANNED_TRANSACTIONS = 1000;
const PAGE_TRANSACTIONS = 50;

/** Undefined for what this SDK cannot read, such as a later protocol's kind of address. That is never ours. */
function transactionIn(envelope: string, passphrase: string): ReturnType<typeof innerOf> | undefined {
  try {
    return innerOf(TransactionBuilder.fromXdr(envelope, passphrase));
  } catch {
    return undefined;
  }
}

function fateIn(found: sdk.Api.GetSuccessfulTransactionResponse | sdk.Api.GetFailedTransactionResponse): Fate {
  const { txHash: hash, ledger, resultXdr } = found;
  if (found.status === sdk.Api.GetTransactionStatus.FAILED)
    return { type: 'failed', hash, code: outcomeOf(resultXdr).type };
  const fee = String(resultXdr.feeCharged);
  const returned = found.returnValue?.toXdr('base64');
  return { type: 'applied', hash, ledger, fee, result: resultXdr.toXdr('base64'), returned };
}

/** Whose transaction used the sequence number in these ledgers. If it is ours, the next look finds it. */
async function scanLedgers(rpc: Rpc, { signed }: Versions, startLedger: number, lastLedger: number): Promise<Scan> {
  const ours = signed.map(innerOf);
  const limit = PAGE_TRANSACTIONS;
  let request: sdk.Api.GetTransactionsRequest = { startLedger, pagination: { limit } };
  for (let scanned = 0; scanned < MAX_SCANNED_TRANSACTIONS; scanned += limit) {
    // Raw, since only the envelopes matter and the rest is large.
    const page = await rpc.ask((server) => server._getTransactions(request));
    const listed = page.transactions ?? [];
    for (const { envelopeXdr = '' } of listed) {
      const found = transactionIn(envelopeXdr, rpc.passphrase);
      if (found === undefined) continue;
      if (found.source !== ours[0]?.source || found.sequence !== ours[0].sequence) continue;
      return ours.some((version) => hashOf(version) === hashOf(found)) ? 'not-made' : 'another';
    }
    if (page.latestLedger < lastLedger) return 'not-made';
    if ((listed.at(-1)?.ledger ?? Infinity) > lastLedger) break;
    request = { pagination: { cursor: page.cursor, limit } };
  }
  return 'no-use';
}

function scanAfter(failure: unknown): Observation['scan'] {
  if (!isOutage(failure)) throw failure;
  return isRpcRefusal(failure) ? 'no-use' : 'failed';
}

/**
 * One look. The account is read if `readsAccount`, or once the time is up. Without `needsProof`, a transaction that is
 * missing from the ledger which used its number is taken at that.
 */
export async function look(
  rpc: Rpc,
  versions: Versions,
  { readsAccount, needsProof }: { readonly readsAccount: boolean; readonly needsProof: boolean },
): Promise<{ found?: Fate; observation?: Observation }> {
  // The least that every answer covers. The RPC sends times as text, whatever the SDK's types say.
  const missingFrom = { oldest: 0, latest: Infinity, closeTime: Infinity };
  for (const hash of versions.signed.map(hashOf).reverse()) {
    const found = await rpc.ask((server) => server.getTransaction(hash));
    if (found.status !== sdk.Api.GetTransactionStatus.NOT_FOUND) {
      rpc.noteConfirmed(found.ledger);
      return { found: fateIn(found) };
    }
    missingFrom.oldest = Math.max(missingFrom.oldest, found.oldestLedger);
    missingFrom.latest = Math.min(missingFrom.latest, found.latestLedger);
    missingFrom.closeTime = Math.min(missingFrom.closeTime, found.latestLedgerCloseTime);
  }
  const window = windowOf(versions);
  if (!readsAccount && missingFrom.closeTime <= window.maxTime)
    return { observation: { missingFrom, scan: 'not-made' } };

  const last = lastOf(versions);
  const { account: entry, ledger, changedIn = ledger } = await readAccount(rpc, innerOf(last).source);
  const account = { sequence: entry?.seqNum ?? null, ledger };
  const affordable = ((entry ? spendable(entry) : 0n) - resourceFeeOf(last)) / 2n;
  // A public network has hundreds of transactions in each ledger, so only the account's own note of where is near enough.
  const lastUsedIn = entry && sequenceLedger(entry);
  const firstLedger = (entry?.seqNum === window.sequence ? lastUsedIn : undefined) ?? window.sinceLedger + 1;
  const lastLedger = lastUsedIn ?? changedIn;
  // A node that has not seen the number used says nothing of who used it.
  const hasSeenUse = missingFrom.latest >= lastLedger && (entry !== undefined || ledger >= missingFrom.latest);
  let scan: Observation['scan'] = 'not-made';
  if (isUsed(window, account) && hasSeenUse && missingFrom.oldest <= firstLedger) {
    scan = needsProof ? await scanLedgers(rpc, versions, firstLedger, lastLedger).catch(scanAfter) : 'another';
  }
  return { observation: { missingFrom, account, scan, affordable } };
}
