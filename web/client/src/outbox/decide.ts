// The one owner of an action's retries, bids and time limits. Nothing here asks or waits: submission.ts does as it says.
//
//   build ─► offer ─► look ─► conclude ─► report
//     ▲        ▲       │         │
//     │        └ pause, or raise │
//     └──────────────────────────┘ only once the last transaction is proved unable to apply

import { isCurable } from '../network/failures.ts';
import type { Fate } from './api.ts';
import { OUTBID_FACTOR, patienceLedgers, raisedBid, smaller, URGENT_SECONDS } from './bid.ts';
import { isUsed, type Proof, proofOf, reasonOfExpiry } from './fate.ts';
import type { Flight, Moment, Progress } from './progress.ts';

/** Transactions for one action. */
export const MAX_ATTEMPTS = 3;
/** Another user of the account took the sequence number. That costs nothing, and one of them always gets in. */
export const MAX_LOST_RACES = 50;
/** A list that fails this often while all else is answered cannot be had: a gateway may bar the method. */
export const MAX_FAILED_SCANS = 5;
const MAX_SILENT_BUILDS = { usual: 4, persistent: 40 };
const MAX_STALE_BUILDS = 24;
const MAX_SILENT_LOOKS = 60;
/** A node may drop a transaction that it has queued, or refuse it for now, so it is offered again. */
const LOOKS_BETWEEN_OFFERS = 3;
const LEDGER_SECONDS = 5;
/** A node refuses, or drops, a transaction that expires within two ledgers. */
const LAST_SECONDS = 12;
const CANNOT_PAY = ['txInsufficientBalance', 'txNoAccount'];

export interface Terms {
  /** False to prove only a transaction that was recorded earlier. */
  readonly mayBuild: boolean;
  /** Who could sign a higher bid. */
  readonly bidder: 'key' | 'wallet' | null;
  readonly highestBid: bigint;
  /** A second transaction could do no harm, so none is waited for, and no failure needs proof. */
  readonly isRepeatable: boolean;
  /** Part of the action has applied, so an outage is sat out for longer. */
  readonly isPersistent: boolean;
}

export type Step =
  | { readonly type: 'build'; readonly isUrgent: boolean; readonly expiredBid: bigint }
  | { readonly type: 'offer' }
  /** `readsAccount` once there is a doubt that only the account can settle. */
  | { readonly type: 'look'; readonly readsAccount: boolean }
  | { readonly type: 'raise'; readonly bid: bigint }
  /** It is outbid, and cannot bid more. `code` is the network's name for why. */
  | { readonly type: 'warn'; readonly code: string }
  | { readonly type: 'pause'; readonly polls: number; readonly forLedger: boolean }
  /** `fate` is what the RPC has shown, or what is proved of a transaction that it does not show. */
  | { readonly type: 'conclude'; readonly fate: Fate | Proof }
  | { readonly type: 'report'; readonly fate: Fate }
  /** The RPC stays silent, or nobody waits for the answer. */
  | { readonly type: 'give-up' };

export const isUrgent = ({ isRepeatable }: Pick<Terms, 'isRepeatable'>, left: number): boolean =>
  isRepeatable || left <= URGENT_SECONDS;

/** Whether it has waited in vain, as far as the node's answers tell. */
function isPassedOver({ answer, waitingSince = Infinity }: Flight, terms: Terms, moment: Moment): boolean {
  const isNear = moment.left <= URGENT_SECONDS;
  // What stands in its way is the account's own, and only a defence may push that aside.
  if (answer === 'busy' && terms.isRepeatable && isNear) return true;
  // A second prompt is worth it only against a clock.
  if (terms.bidder === 'wallet' && !isNear) return false;
  // Close times are whole seconds, so a ledger may seem one early.
  return moment.closeTime > waitingSince + patienceLedgers(isUrgent(terms, moment.left)) * LEDGER_SECONDS - 1;
}

function isOutbid(flight: Flight, terms: Terms, moment: Moment): boolean {
  const { window, observation, answer, refusal } = flight;
  if (observation?.account === undefined || isUsed(window, observation.account)) return false;
  if (window.maxTime - moment.now <= LAST_SECONDS) return false;
  if (refusal !== undefined) return refusal === 'txInsufficientFee';
  return (answer !== 'busy' || terms.isRepeatable) && isPassedOver(flight, terms, moment);
}

/** A defence has no time for a ladder, so it goes straight to the most that it may and can. */
function answerToOutbid({ bid, observation }: Flight, { highestBid, isRepeatable }: Terms): Step {
  const next = raisedBid(bid, highestBid);
  const affordable = observation?.affordable ?? 0n;
  if (next === undefined) return { type: 'warn', code: 'txInsufficientFee' };
  if (affordable >= smaller(next, bid * OUTBID_FACTOR)) {
    return { type: 'raise', bid: smaller(isRepeatable ? highestBid : next, affordable) };
  }
  const code = 'txInsufficientBalance';
  // Its caller may have another account to try.
  return isRepeatable ? { type: 'conclude', fate: { type: 'failed', code } } : { type: 'warn', code };
}

function fateOf(flight: Flight, { isRepeatable }: Terms, { now }: Moment): Fate | Proof | undefined {
  const { window, found, observation, refusal, failedScans } = flight;
  if (found) return found;
  const unscanned = failedScans >= MAX_FAILED_SCANS ? 'no-use' : 'not-made';
  const scan = observation?.scan === 'failed' ? unscanned : (observation?.scan ?? 'not-made');
  const proof = observation && proofOf(window, { ...observation, scan, refusal });
  if (proof || !isRepeatable) return proof;
  const isHopeless = window.maxTime - now <= LAST_SECONDS || CANNOT_PAY.includes(refusal ?? '');
  return isHopeless ? { type: 'failed', code: reasonOfExpiry(refusal) } : undefined;
}

function afterLook(flight: Flight, terms: Terms, moment: Moment): Step {
  const fate = fateOf(flight, terms, moment);
  if (fate) return { type: 'conclude', fate };
  if (flight.silentLooks >= MAX_SILENT_LOOKS || moment.elapsed > flight.giveUpAt) return { type: 'give-up' };
  if (terms.bidder !== null && !moment.isCancelled && !flight.hasAskedToRaise && isOutbid(flight, terms, moment)) {
    return answerToOutbid(flight, terms);
  }
  return { type: 'pause', polls: 1, forLedger: flight.answer !== 'silent' };
}

function inFlight(flight: Flight, terms: Terms, moment: Moment): Step {
  const { last, answer, refusal, looksSinceOffer } = flight;
  // Nothing is owed to a repeatable call, and what its caller wants instead may be waiting.
  if (moment.isCancelled && terms.isRepeatable && last === 'paused') return { type: 'give-up' };
  if (last === 'looked') return afterLook(flight, terms, moment);
  const isOfferDue = answer === 'silent' || looksSinceOffer >= LOOKS_BETWEEN_OFFERS;
  if (last === 'signed' || (last === 'paused' && isOfferDue)) return { type: 'offer' };
  const isInDoubt = refusal !== undefined || answer === 'busy';
  return { type: 'look', readsAccount: isInDoubt || isPassedOver(flight, terms, moment) };
}

/** The action's own fate, unless another transaction could still do better. */
function lastWord({ ended, attempts, lostRaces }: Progress, terms: Terms): Fate | undefined {
  if (ended === undefined) return undefined;
  const { fate, bid, isRestoration } = ended;
  if (!terms.mayBuild || fate.type === 'unknown' || (fate.type === 'applied' && !isRestoration)) return fate;
  // After a restoration, the call itself is still to be made.
  const code = fate.type === 'failed' ? fate.code : 'invokeHostFunctionEntryArchived';
  const isSpent = attempts >= MAX_ATTEMPTS || lostRaces >= MAX_LOST_RACES;
  const isFinal = isSpent || !isCurable(code) || (code === 'txInsufficientFee' && bid >= terms.highestBid);
  return isFinal ? { type: 'failed', code, hash: fate.hash } : undefined;
}

export function decide(progress: Progress, terms: Terms, moment: Moment): Step {
  const { flight, silentBuilds, staleBuilds, owesPause, expiredBid } = progress;
  if (flight) return inFlight(flight, terms, moment);
  const fate = lastWord(progress, terms);
  if (fate) return { type: 'report', fate };
  const mostSilent = MAX_SILENT_BUILDS[terms.isPersistent ? 'persistent' : 'usual'];
  if (silentBuilds >= mostSilent || staleBuilds >= MAX_STALE_BUILDS) return { type: 'give-up' };
  if (owesPause) return { type: 'pause', polls: 0.5, forLedger: false };
  return { type: 'build', isUrgent: isUrgent(terms, moment.left), expiredBid };
}
