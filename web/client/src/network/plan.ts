// Works out the transactions that a job needs right now, and their price.

import { Address, Contract, inspectAuthEntry, Operation, rpc as sdk, type xdr } from '@stellar/stellar-sdk';

import { ClientError } from '../engine/errors.ts';
import { HIGHEST_BID, larger, LEAST_BID, openingBid, smaller, walletsBid } from '../outbox/bid.ts';
import { readAccount, spendable } from './accounts.ts';
import type { Quote } from './api.ts';
import { type Draft, listsArchived, totalFee } from './envelope.ts';
import { transactionFailure } from './failures.ts';
import type { Rpc } from './rpc.ts';
import { type Job, simulate } from './simulation.ts';

const SURGE_SECONDS = 300;

export interface Plan {
  readonly main: Draft;
  /** Set when archived entries need a transaction of their own first. */
  readonly restoration?: Draft;
}

export const quoteOf = ({ main, restoration }: Plan): Quote =>
  restoration ? { ...main.quote, fee: main.quote.fee + restoration.quote.fee, restores: true } : main.quote;

/** One address twice, unless someone else pays the fee. */
export interface Parties {
  readonly player: string;
  readonly payer: string;
  readonly isPaidByWallet: boolean;
}

interface Urgency {
  readonly isUrgent: boolean;
  readonly expiredBid?: bigint;
  readonly highestBid?: bigint;
}

/** Without fee statistics it gives the least bid, which the outbox raises if that proves too low. */
async function goingRate(rpc: Rpc, isSoroban: boolean): Promise<bigint> {
  const asked = rpc.once.ask(async (server) => {
    const { sorobanInclusionFee, inclusionFee } = await server.getFeeStats();
    return { rate: BigInt(Math.ceil(Number((isSoroban ? sorobanInclusionFee : inclusionFee).p90))) };
  });
  return (await asked.catch(() => ({ rate: LEAST_BID }))).rate;
}

/** By server, the last bid that had to be raised. */
const surges = new WeakMap<Rpc, { bid: bigint; until: number }>();

export function noteSurge(rpc: Rpc, bid: bigint): void {
  surges.set(rpc.once, { bid, until: rpc.clock.now() + SURGE_SECONDS });
}

function surgeBid(rpc: Rpc): bigint {
  const surge = surges.get(rpc.once);
  return surge && rpc.clock.now() < surge.until ? surge.bid : 0n;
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

export const isForPlayer = ({ credentials }: xdr.SorobanAuthorizationEntry): boolean =>
  credentials.type !== 'sorobanCredentialsSourceAccount';

/** A simulation asks for the signature of any address. The network would then say only that it does not fit. */
async function requireExisting(rpc: Rpc, player: string): Promise<void> {
  const found = player.startsWith('C')
    ? (await rpc.entry(new Contract(player).getFootprint())).entry
    : (await readAccount(rpc, player)).account;
  if (found !== undefined) return;
  const message = "The player's account does not exist on this network yet. A fee payer does not create it.";
  throw new ClientError('unfunded', message, { address: player });
}

export async function plan(rpc: Rpc, job: Job, parties: Parties, urgency: Urgency): Promise<Plan> {
  const { body } = job.operation;
  const { payer } = parties;
  const { isUrgent, expiredBid = 0n, highestBid = HIGHEST_BID } = urgency;
  const func = body.type === 'invokeHostFunction' ? body.value.hostFunction : undefined;
  const isSoroban = func !== undefined || job.footprint !== undefined;
  const [simulation, { account, ledger: sinceLedger }, rate] = await Promise.all([
    isSoroban ? simulate(rpc, job, parties) : undefined,
    readAccount(rpc, payer),
    goingRate(rpc, isSoroban),
    // Sets the clock, by which the transaction will expire.
    rpc.latestLedger(),
  ]);
  if (account === undefined) throw transactionFailure('txNoAccount', { address: payer });
  const funds = spendable(account);
  const market = { goingRate: rate, isUrgent, expiredBid, surgeBid: surgeBid(rpc) };
  const wanted = (parties.isPaidByWallet ? walletsBid : openingBid)(market, highestBid);

  const draft = (purpose: string, operation: xdr.Operation, resources?: xdr.SorobanTransactionData): Draft => {
    // An account that cannot pay for a generous bid may still get in with a lower one.
    const bid = smaller(wanted, larger(funds - (resources?.resourceFee ?? 0n), LEAST_BID));
    const restores = purpose === 'restore' || listsArchived(resources);
    const quote = { fee: totalFee(bid, resources), payer, purpose, restores };
    return { quote, sequence: account.seqNum, sinceLedger, funds, bid, operation, resources };
  };
  if (func === undefined || simulation === undefined) {
    return { main: draft(job.purpose, job.operation, simulation?.transactionData.build()) };
  }

  // Entries that are signed already stay as they are, and the simulation has run their checks.
  const signed = body.type === 'invokeHostFunction' ? body.value.auth : [];
  const entries = signed.length > 0 ? signed : (simulation.result?.auth ?? []);
  const auth = authorisations(entries, parties, func.type === 'hostFunctionTypeInvokeContract');
  if (parties.player !== payer && signed.length === 0 && auth.some(isForPlayer))
    await requireExisting(rpc, parties.player);
  const operation = Operation.invokeHostFunction({ func, auth });
  const returned = simulation.result?.retval;
  const isCreation = returned?.type === 'scvAddress' && returned.value.type === 'scAddressTypeContract';
  const creates = isCreation ? Address.fromScVal(returned).toString() : undefined;
  const main = { ...draft(job.purpose, operation, simulation.transactionData.build()), creates };
  if (!sdk.Api.isSimulationRestore(simulation)) return { main };
  const archived = simulation.restorePreamble.transactionData.build();
  return { main, restoration: draft('restore', Operation.restoreFootprint({}), archived) };
}
