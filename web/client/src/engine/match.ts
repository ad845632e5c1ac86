import type { ClientError } from './errors.ts';
import type { Game, MatchState, Move, OfferKind, Seat } from './state.ts';

export interface Guard {
  /** The position that the decision was made on. Default: that of `state` at the call. Any other is `StaleRevision`. */
  readonly revision?: number;
}

export interface FollowOptions {
  /** Ends the iteration, without an error. */
  readonly signal?: AbortSignal;
  /** Told of each failed attempt to reach the network, and with null when it answers again. */
  readonly onConnection?: (trouble: ClientError | null) => void;
}

/**
 * A match on chain or on this device. An action gives the state that it led to, or rejects with a
 * `ClientError`. Actions run one at a time, in the order called.
 */
export interface Match<G extends Game = Game> {
  /** The latest state known. A new object after each change, and the same one otherwise. */
  readonly state: MatchState<G>;
  /** Unix seconds, with a fraction, by the clock that judges this match: the ledger's or the device's. */
  now(): number;
  refresh(): Promise<MatchState<G>>;
  /** Gives the state now and after each change, even past the end. A slow reader skips to the latest. */
  follow(options?: FollowOptions): AsyncIterable<MatchState<G>>;

  /** Plays for the seat on turn. */
  play(move: Move<G>, guard?: Guard): Promise<MatchState<G>>;
  /** Plays a run of one seat's moves, of any length: each but the last must keep the turn. */
  playTurn(moves: readonly Move<G>[], guard?: Guard): Promise<MatchState<G>>;
  resign(seat: Seat): Promise<MatchState<G>>;
  /** Ends a match whose deadline has passed. */
  claimTimeout(): Promise<MatchState<G>>;
  /** A move by either player voids an offer. To offer the draw or rematch that the opponent offers accepts it. */
  offer(seat: Seat, kind: OfferKind): Promise<MatchState<G>>;
  accept(seat: Seat, kind: OfferKind, guard?: Guard): Promise<MatchState<G>>;
  decline(seat: Seat): Promise<MatchState<G>>;
  /** Empties the board once both seats have asked, in a game that has a reset. */
  reset(seat: Seat): Promise<MatchState<G>>;

  /** The text of a move-log file. */
  exportLog(): string;
}

export interface LocalMatch<G extends Game = Game> extends Match<G> {
  /** Text for `Engine.restoreMatch`, which later versions will also read. */
  save(): string;
}
