// How far one action has come, and how each answer moves it on. decide.ts says what to do about it.

import type { Fate } from './api.ts';
import type { AccountState, History, Scan, Window } from './fate.ts';

/** How long past its time limit a transaction is waited for, on a network whose ledgers have stopped. */
const STALL_SECONDS = 60;

/** Times are in seconds. */
export interface Moment {
  /** By the ledger's clock. */
  readonly now: number;
  /** Of the latest ledger seen. */
  readonly closeTime: number;
  /** By the monotonic clock. */
  readonly elapsed: number;
  /** To the action's deadline. */
  readonly left: number;
  /** Whether its caller no longer wants it. */
  readonly isCancelled: boolean;
}

/** What one look has shown of a transaction that it did not find. */
export interface Observation {
  readonly missingFrom: History;
  readonly account?: AccountState;
  /** `failed`: the list was asked for, and did not come. */
  readonly scan: Scan | 'failed';
  /** The highest bid that the account could pay for in a fee bump. */
  readonly affordable?: bigint;
}

/** A signed transaction whose fate is not proved. */
export interface Flight {
  readonly window: Window;
  readonly bid: bigint;
  /** It brings archived entries back, and the action itself is still to be built. */
  readonly isRestoration: boolean;
  /** By the monotonic clock. */
  readonly giveUpAt: number;
  readonly last: 'signed' | 'offered' | 'looked' | 'paused';
  /** What the last offer got. `busy`: the account has another transaction queued, or the queue is full. */
  readonly answer?: 'queued' | 'busy' | 'refused' | 'silent';
  readonly refusal?: string;
  /** When this bid was first queued or put off. */
  readonly waitingSince?: number;
  readonly looksSinceOffer: number;
  readonly silentLooks: number;
  /** In a row, since its time ran out. */
  readonly failedScans: number;
  /** Whether a higher bid has been asked for, or has turned out to be beyond reach. */
  readonly hasAskedToRaise: boolean;
  readonly observation?: Observation;
  readonly found?: Fate;
}

export interface Progress {
  readonly flight?: Flight;
  /** The last transaction, once its fate is proved. */
  readonly ended?: { readonly fate: Fate; readonly bid: bigint; readonly isRestoration: boolean };
  /** Tries to build in a row that the RPC did not answer, and those that it answered from an old ledger. */
  readonly silentBuilds: number;
  readonly staleBuilds: number;
  readonly owesPause: boolean;
  /** Transactions that lost their sequence number to another user of the account, and all others that ended. */
  readonly lostRaces: number;
  readonly attempts: number;
  readonly expiredBid: bigint;
}

export type Update =
  | { readonly type: 'signed'; readonly window: Window; readonly bid: bigint; readonly isRestoration: boolean }
  | { readonly type: 'raised'; readonly bid: bigint }
  | { readonly type: 'offered'; readonly answer: NonNullable<Flight['answer']>; readonly refusal?: string }
  /** With neither, the RPC did not answer. */
  | { readonly type: 'looked'; readonly found?: Fate; readonly observation?: Observation }
  | { readonly type: 'ended'; readonly fate: Fate }
  | { readonly type: 'unbuilt'; readonly isStale: boolean }
  | { readonly type: 'asked-to-raise' | 'paused' };

export const UNBEGUN: Progress = {
  silentBuilds: 0,
  staleBuilds: 0,
  owesPause: false,
  lostRaces: 0,
  attempts: 0,
  expiredBid: 0n,
};

function freshBid(flight: Pick<Flight, 'window' | 'isRestoration' | 'giveUpAt'>, bid: bigint): Flight {
  const { window, isRestoration, giveUpAt } = flight;
  const counts = { looksSinceOffer: 0, silentLooks: 0, failedScans: 0 };
  return { window, isRestoration, giveUpAt, bid, last: 'signed', hasAskedToRaise: false, ...counts };
}

function afterOffer(flight: Flight, { answer, refusal }: Extract<Update, { type: 'offered' }>, now: number): Flight {
  // Near its end every transaction is refused as late, which would hide the reason that kept it out.
  const telling = refusal === 'txTooLate' ? (flight.refusal ?? refusal) : (refusal ?? flight.refusal);
  const isWaiting = answer === 'queued' || answer === 'busy';
  return {
    ...flight,
    last: 'offered',
    answer,
    refusal: answer === 'queued' ? undefined : telling,
    waitingSince: flight.waitingSince ?? (isWaiting ? now : undefined),
    looksSinceOffer: 0,
  };
}

function afterLook(flight: Flight, { found, observation }: Extract<Update, { type: 'looked' }>): Flight {
  const hasFailedLate = observation?.scan === 'failed' && observation.missingFrom.closeTime > flight.window.maxTime;
  return {
    ...flight,
    last: 'looked',
    found,
    observation,
    looksSinceOffer: flight.looksSinceOffer + 1,
    silentLooks: (found ?? observation) ? 0 : flight.silentLooks + 1,
    // An outage says nothing of the lists.
    failedScans: hasFailedLate ? flight.failedScans + 1 : observation ? 0 : flight.failedScans,
  };
}

function afterEnd(progress: Progress, { bid, isRestoration }: Flight, fate: Fate): Progress {
  const code = fate.type === 'failed' ? fate.code : undefined;
  const isLostRace = code === 'txBadSeq';
  return {
    ...UNBEGUN,
    ended: { fate, bid, isRestoration },
    lostRaces: progress.lostRaces + Number(isLostRace),
    attempts: progress.attempts + Number(!isLostRace),
    expiredBid: code === 'txInsufficientFee' || code === 'txTooLate' ? bid : progress.expiredBid,
  };
}

export function after(progress: Progress, update: Update, { now, elapsed }: Moment): Progress {
  const { flight } = progress;
  if (update.type === 'signed') {
    const giveUpAt = elapsed + Math.max(update.window.maxTime - now, 0) + STALL_SECONDS;
    return { ...progress, flight: freshBid({ ...update, giveUpAt }, update.bid) };
  }
  if (update.type === 'unbuilt') {
    const silentBuilds = progress.silentBuilds + Number(!update.isStale);
    return { ...progress, silentBuilds, staleBuilds: progress.staleBuilds + Number(update.isStale), owesPause: true };
  }
  if (flight === undefined) return { ...progress, owesPause: false };
  switch (update.type) {
    case 'raised':
      return { ...progress, flight: freshBid({ ...flight, window: { ...flight.window, isRebid: true } }, update.bid) };
    case 'offered':
      return { ...progress, flight: afterOffer(flight, update, now) };
    case 'looked':
      return { ...progress, flight: afterLook(flight, update) };
    case 'asked-to-raise':
      return { ...progress, flight: { ...flight, hasAskedToRaise: true } };
    case 'paused':
      return { ...progress, flight: { ...flight, last: 'paused' } };
    case 'ended':
      return afterEnd(progress, flight, update.fate);
  }
}
