// Works out the transactions that a job needs right now, and their price.

import { Address, BASE_FEE, inspectAuthEntry, Operation, rpc as sdk, type xdr } from '@stellar/stellar-sdk';

import { ClientError } from '../engine/errors.ts';
import { readAccount, spendable } from './accounts.ts';
import { type Draft, totalFee } from './envelope.ts';
import { transactionFailure } from './failures.ts';
import type { Rpc } from './rpc.ts';
import { type Job, simulate } from './simulation.ts';

/** The most that is bid for a place in a ledger: 0.1 XLM. */
export const MAX_BID = 1_000_000n;
/** What a node asks of a transaction that replaces a queued one. */
export const OUTBID_FACTOR = 10n;
/** With less time than this there is no room to start low, so the first bid is two raises from the most. */
const URGENT_SECONDS = 120;
const URGENT_BID = MAX_BID / OUTBID_FACTOR ** 2n;
const SURGE_SECONDS = 300;

export interface Plan {
  readonly main: Draft;
  /** Set when archived entries need a transaction of their own first. */
  readonly restoration?: Draft;
}

/** One address twice, unless someone else pays the fee. */
export interface Parties {
  readonly player: string;
  readonly payer: string;
}

interface Haste {
  readonly leastBid?: bigint;
  readonly deadline?: number | null;
}

export const isUrgent = (rpc: Rpc, deadline: Haste['deadline']): boolean =>
  (deadline ?? Infinity) - rpc.clock.now() < URGENT_SECONDS;

/** A bid is only a ceiling: a ledger charges everyone the least that gets in. So it can be generous. */
async function bidFor(rpc: Rpc, isSoroban: boolean, ...floors: bigint[]): Promise<bigint> {
  const recent = await rpc
    .askOnce((server) => server.getFeeStats())
    .then((stats) => BigInt(Math.ceil(Number((isSoroban ? stats.sorobanInclusionFee : stats.inclusionFee).p90))))
    .catch(() => 0n);
  const base = BigInt(BASE_FEE);
  const bid = floors.reduce((most, floor) => (floor > most ? floor : most), recent > base ? 2n * recent : base);
  return bid < MAX_BID ? bid : MAX_BID;
}

/** The last bid that had to be raised to get in. The fee statistics show a surge late, and a clock cannot wait. */
const surges = new WeakMap<Rpc, { bid: bigint; until: number }>();

export function noteSurge(rpc: Rpc, bid: bigint): void {
  surges.set(rpc, { bid, until: rpc.clock.now() + SURGE_SECONDS });
}

function urgentBid(rpc: Rpc): bigint {
  const surge = surges.get(rpc);
  return surge && surge.bid > URGENT_BID && rpc.clock.now() < surge.until ? surge.bid : URGENT_BID;
}

export function raisedBid(rpc: Rpc, { resources }: Draft, outbid: bigint): Promise<bigint> {
  return bidFor(rpc, resources !== undefined, outbid * OUTBID_FACTOR);
}

/** The player's authority must be all that the call needs. A fee payer's is never lent to a contract. */
function authorisations(
  entries: xdr.SorobanAuthorizationEntry[],
  { payer, player }: Parties,
  isCall: boolean,
): xdr.SorobanAuthorizationEntry[] {
  for (const entry of entries) {
    const isPayers = entry.credentials.type === 'sorobanCredentialsSourceAccount';
    const address = isPayers ? payer : (inspectAuthEntry(entry).address ?? undefined);
    const isGiven = isPayers ? payer === player || !isCall : address === player && payer !== player;
    if (!isGiven) throw new ClientError('no-signer', "This needs another account's signature.", { address });
  }
  return entries;
}

function restoresEntries({ ext }: xdr.SorobanTransactionData): boolean {
  return ext.type === 'resourceExt' && ext.resourceExt.archivedSorobanEntries.length > 0;
}

export async function plan(rpc: Rpc, job: Job, parties: Parties, { leastBid = 0n, deadline }: Haste): Promise<Plan> {
  const [{ body }, { payer, player }] = [job.operation, parties];
  const func = body.type === 'invokeHostFunction' ? body.value.hostFunction : undefined;
  const [simulation, { account, ledger: sinceLedger }, bid] = await Promise.all([
    func && simulate(rpc, job, payer, player),
    readAccount(rpc, payer),
    bidFor(rpc, func !== undefined, leastBid, isUrgent(rpc, deadline) ? urgentBid(rpc) : 0n),
    // Sets the clock, by which the transaction will expire.
    rpc.latestLedger(),
  ]);
  if (account === undefined) throw transactionFailure('txNoAccount', { address: payer });

  const draft = (purpose: string, operation: xdr.Operation, resources?: xdr.SorobanTransactionData): Draft => {
    const restores = purpose === 'restore' || (resources !== undefined && restoresEntries(resources));
    const quote = { fee: totalFee(bid, resources), payer, purpose, restores };
    return { quote, sequence: account.seqNum, sinceLedger, funds: spendable(account), bid, operation, resources };
  };
  if (func === undefined || simulation === undefined) return { main: draft(job.purpose, job.operation) };

  // Entries that are signed already stay as they are, and the simulation has run their checks.
  const signed = body.type === 'invokeHostFunction' ? body.value.auth : [];
  const entries = signed.length > 0 ? signed : (simulation.result?.auth ?? []);
  const auth = authorisations(entries, parties, func.type === 'hostFunctionTypeInvokeContract');
  const operation = Operation.invokeHostFunction({ func, auth });
  const returned = simulation.result?.retval;
  const isCreation = returned?.type === 'scvAddress' && returned.value.type === 'scAddressTypeContract';
  const creates = isCreation ? Address.fromScVal(returned).toString() : undefined;
  const main = { ...draft(job.purpose, operation, simulation.transactionData.build()), creates };
  if (!sdk.Api.isSimulationRestore(simulation)) return { main };
  const archived = simulation.restorePreamble.transactionData.build();
  return { main, restoration: draft('restore', Operation.restoreFootprint({}), archived) };
}
