// The public shapes of the arena's keys, pools and live games. A key is named by the `G…` address of its account.

import type { ActionOptions } from '../engine/match.ts';
import type { BySeat, Game, Seat } from '../engine/state.ts';
import type { Quote } from '../network/api.ts';
import type { AnySigner } from '../network/signer.ts';
import type { Receipt, SendOptions } from '../outbox/api.ts';
import type { ArenaGame } from './games.ts';

/** Each has a pool of its own. */
export interface Board {
  readonly game: Game;
  /** Dots each way. Default: 6. A game with one board takes none. */
  readonly gridSize?: number | null;
}

/** The budget is `fromCredit` and `fromWallet` together. */
export interface NewKey {
  readonly key: string;
  /** The last second at which it starts a game, within 90 days. */
  readonly expiresAt: number;
  /** What is left of an earlier key's budget counts as credit. Default: none. */
  readonly fromCredit?: bigint;
  /** Default: none. */
  readonly fromWallet?: bigint;
  /** Stroops from the wallet to the key's own account, which this opens if need be. Default: none. */
  readonly forFees?: bigint;
}

export interface LiveSeat {
  readonly player: string;
  readonly key: string;
  /** How many live games the player has started before this one. */
  readonly starts: number;
}

/** What both keys sign. */
export interface LiveTerms {
  /** Seat 0 moves first. */
  readonly seats: BySeat<LiveSeat>;
  readonly game: ArenaGame;
  readonly gridSize: number | null;
  /** From each player's budget. */
  readonly stake: bigint;
  readonly moveSeconds: number;
  /** Each player's time for the whole game, or 0. Only the clients enforce it. */
  readonly gameSeconds: number;
  readonly incrementSeconds: number;
  /** The last second at which the game may start. */
  readonly expiresAt: number;
}

export interface SignedTerms {
  readonly terms: LiveTerms;
  readonly signatures: BySeat<Uint8Array>;
}

/** A pooled match holds one game after another, so its address alone names none of them. */
export interface LiveGameId {
  readonly matchAddress: string;
  readonly round: number;
}

export interface LiveGame extends LiveGameId {
  readonly terms: LiveTerms;
  readonly rated: boolean;
  readonly settled: boolean;
  /** Set on settlement. */
  readonly winner: string | null;
}

/** How the keys have signed that a game ended. */
export interface Conclusion {
  readonly log: Uint8Array;
  readonly signatures: BySeat<Uint8Array>;
  /** The loser's seat, if their signature is of a resignation. */
  readonly resigned?: Seat | null;
}

export interface LivePlayer {
  /** Null if never given, or revoked. */
  readonly key: string | null;
  /** The last second at which the key starts a game; 0 without a key. */
  readonly expiresAt: number;
  /** What the key can stake now. */
  readonly budget: bigint;
  /** What the player put behind the key, which is the most that it can lose. Payouts refill the budget up to this. */
  readonly limit: bigint;
  readonly starts: number;
  /** Those that are not settled: at most four. */
  readonly games: readonly LiveGame[];
}

export interface PooledMatch {
  readonly matchAddress: string;
  /** Its latest round; null before the first. */
  readonly round: number | null;
  /** From when it can be seated; null until its game is settled. */
  readonly freeAt: number | null;
  /** The ledger up to which the arena has renewed it. */
  readonly liveUntil: number;
  /** Whether that is too soon for a game to start in it. */
  readonly needsRenewal: boolean;
}

export interface Pool {
  /** Of the whole pool. */
  readonly size: number;
  /** Those of this page, by number. */
  readonly matches: readonly PooledMatch[];
}

/** The contract's calls, one for one. To play, use `dots-and-boxes-client/rated`. */
export interface LiveCalls {
  /** Replaces any earlier key of the signer's. */
  setKey(key: NewKey, signer: AnySigner, options?: ActionOptions): Promise<void>;
  quoteSetKey(key: NewKey, signer: AnySigner): Promise<Quote>;
  /** Stops new games, and moves the budget to credit. Games under way go on. */
  revokeKey(signer: AnySigner, options?: ActionOptions): Promise<void>;
  /** Anyone may send it. Gives the round. */
  start(signed: SignedTerms, matchAddress: string, signer: AnySigner, options?: SendOptions): Promise<number>;
  /** Anyone may send it. Ends the game unless it has ended, and settles it. */
  conclude(game: LiveGameId, conclusion: Conclusion, signer: AnySigner, options?: SendOptions): Promise<Receipt<null>>;
  /** Deploys a pooled match, and gives its address. `number` is the pool's size so far, so a repeated call pays once. */
  addMatch(board: Board, number: number, signer: AnySigner, options?: SendOptions): Promise<string>;
  quoteAddMatch(board: Board, number: number, signer: AnySigner): Promise<Quote>;
  renewMatch(matchAddress: string, signer: AnySigner, options?: SendOptions): Promise<void>;
  quoteRenewMatch(matchAddress: string, signer: AnySigner): Promise<Quote>;

  getLivePlayer(player: string): Promise<LivePlayer>;
  /** Refused as `WrongRound` once the match has been seated again. */
  getLiveGame(game: LiveGameId): Promise<LiveGame>;
  /** Up to 20 matches, numbered from 0. */
  getPool(board: Board, page?: { readonly start?: number; readonly limit?: number }): Promise<Pool>;
}
