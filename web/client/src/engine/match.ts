import type { ClientError } from './errors.ts';
import type { Game, MatchState, Move, OfferKind, Seat } from './state.ts';

/** For whatever costs money. A local match needs neither. */
export interface ActionOptions {
  /**
   * Names the action, in 1 to 128 characters. Called again with the same id, it gives the first call's result
   * and pays nothing, unless that call is proved to have failed. The outbox keeps it until `forget(id)`.
   */
  readonly id?: string;
  /** Cancels the action and its prompt, as `signature-rejected`, unless it has been signed already. */
  readonly signal?: AbortSignal;
}

export interface Guard extends ActionOptions {
  /** The position that the decision was made on. Default: that of `state` at the call. Any other is `StaleRevision`. */
  readonly revision?: number;
}

export interface FollowOptions {
  /** Ends the iteration, without an error. */
  readonly signal?: AbortSignal;
  /** Told of each attempt to reach the network that fails or takes three seconds, and with null when it answers again. */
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
  resign(seat: Seat, options?: ActionOptions): Promise<MatchState<G>>;
  /** Ends a match whose deadline has passed. */
  claimTimeout(options?: ActionOptions): Promise<MatchState<G>>;
  /** A move by either player voids an offer. To offer the draw or rematch that the opponent offers accepts it. */
  offer(seat: Seat, kind: OfferKind, options?: ActionOptions): Promise<MatchState<G>>;
  accept(seat: Seat, kind: OfferKind, guard?: Guard): Promise<MatchState<G>>;
  decline(seat: Seat, options?: ActionOptions): Promise<MatchState<G>>;
  /** Empties the board once both seats have asked, in a game that has a reset. */
  reset(seat: Seat, options?: ActionOptions): Promise<MatchState<G>>;

  /** The text of a move-log file. */
  exportLog(): string;
}

export interface LocalMatch<G extends Game = Game> extends Match<G> {
  /** Text for `Engine.restoreMatch`, which later versions will also read. */
  save(): string;
}
