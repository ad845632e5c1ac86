// The public shapes of a player's list of games. Times are Unix seconds.

import type { RatingChange } from '../../wasm/wire_model.js';
import type { Arena, Challenge } from '../arena/types.ts';
import type { MatchResult, Seat, Situation } from '../engine/state.ts';
import type { MatchSummary } from '../engine/summary.ts';

export interface WatchOptions {
  /** Adds the player's challenges, stakes, rating changes and credit there. */
  readonly arena?: Arena;
  /**
   * What `save` gave for this player and network. It holds what the RPC has since forgotten. Of a save with another
   * arena only the matches count, and of one from before the network was reset, nothing.
   */
  readonly saved?: string;
}

/** Each is up to 1,000 addresses of matches and ids of challenges. */
export interface ListOptions {
  /** Listed whether or not an event tells of them. */
  readonly also?: readonly string[];
  /** Neither read nor listed, such as those that the player has dismissed. `also` outranks it. */
  readonly except?: readonly string[];
}

/** Whether money has reached the player's account. It is `owed` until then, even once it is credited. */
export type Payment = 'owed' | 'paid';

/** A staked challenge of the player's that was cancelled, before or after its expiry. */
export interface Refund extends Challenge {
  /** Null if the RPC had forgotten the event before it was read. */
  readonly cancelledAt: number | null;
  /** Null if that depends on events which the RPC had forgotten. */
  readonly payment: Payment | null;
}

/** What rides on a match that the arena started. */
export interface Stakes extends RatingChange {
  readonly challengeId: string;
  /** Who posted the challenge. */
  readonly creator: string;
  /** From each player, in the token's smallest unit. */
  readonly stake: bigint;
  readonly settled: boolean;
  /** What collecting settles it as. Null until it has ended, or its contract says that time is up. */
  readonly result: MatchResult | null;
  /** Null while the match gives the player nothing, or if that depends on events which the RPC had forgotten. */
  readonly payment: Payment | null;
}

export interface ListedMatch extends MatchSummary {
  readonly address: string;
  /** Null, like `situation`, in a match from `also` that is not the player's. */
  readonly seat: Seat | null;
  /** `overdue` goes by `network.now()`, which is an estimate. */
  readonly situation: Situation | null;
  /** Null if the RPC had forgotten the event before it was read. */
  readonly startedAt: number | null;
  readonly arena: Stakes | null;
}

export interface GameList {
  /** Newest first. Only contracts whose code the client trusts. */
  readonly matches: readonly ListedMatch[];
  /** The player's own that are open or expired, then open ones that name the player. */
  readonly challenges: readonly Challenge[];
  /** The newest 100, newest first. `except` leaves these alone. */
  readonly refunds: readonly Refund[];
  /** As in the arena's `Agenda`. */
  readonly collectable: bigint;
  /** Those of `also` that are not listed: no such match, untrusted code, or a challenge that is closed. */
  readonly gone: readonly string[];
}

export interface GameWatcher {
  /** Reads what has changed since the last call: if nothing has, two requests, or three with an arena. It needs no signer. */
  list(options?: ListOptions): Promise<GameList>;
  /** Text for `saved`, which later versions will also read. */
  save(): string;
}
