// The arena's public shapes. Stakes and credits are in the token's smallest unit; times are Unix seconds.

import type { AgendaStep, Unsettled } from '../../wasm/wire_model.js';
import type { ClientError } from '../engine/errors.ts';
import type { ActionOptions, FollowOptions } from '../engine/match.ts';
import type { Denomination, Game, MatchResult, Situation } from '../engine/state.ts';
import type { Quote } from '../network/api.ts';
import type { AnySigner } from '../network/signer.ts';
import type { ArenaGame } from './games.ts';
import type { LiveCalls } from './live-types.ts';

export type { MatchResult, Situation };

/** One transaction of collecting. */
export type CollectStep = AgendaStep | 'withdraw';

export interface ArenaOptions {
  /** In hex: code to trust besides the releases, such as your own build of the arena or of its games. */
  readonly trustedHashes?: readonly string[];
}

export interface Token extends Denomination {
  readonly address: string;
}

export interface NewChallenge {
  readonly game: Game;
  /** From each player. Default: none. */
  readonly stake?: bigint;
  readonly moveSeconds: number;
  /** The last second at which it can be accepted; compare `network.now()`. */
  readonly expiresAt: number;
  /** Dots each way. Default: 6. A game with one board takes none. */
  readonly gridSize?: number | null;
  /** Default: anyone, through the lobby. */
  readonly opponent?: string | null;
  /** Default: true. */
  readonly creatorStarts?: boolean;
}

export interface Funding {
  /** How much of the stake comes from the signer's credit. The wallet pays the rest. Default: none. */
  readonly fromCredit?: bigint;
}

export type Stage = 'open' | 'expired' | 'cancelled' | 'accepted' | 'settled';

export interface Challenge extends Required<NewChallenge> {
  readonly game: ArenaGame;
  /** 64 hexadecimal digits. */
  readonly id: string;
  readonly stage: Stage;
  readonly creator: string;
  /** When the challenge was made. */
  readonly creatorElo: number;
  /** Null until it is accepted. From then on `opponent` is who accepted. */
  readonly matchAddress: string | null;
  readonly rated: boolean;
  /** Set on settlement. */
  readonly winner: string | null;
}

/** A challenge that has been accepted. */
export type ArenaMatch = Challenge & { readonly opponent: string; readonly matchAddress: string };

/** Counts rated matches only. */
export interface Rating {
  readonly elo: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
}

export interface Player {
  readonly credit: bigint;
  readonly challenges: number;
  /** Neither accepted nor cancelled. */
  readonly openChallenges: number;
  readonly matches: number;
  readonly unsettledMatches: number;
  readonly ratings: Readonly<Record<ArenaGame, Rating>>;
}

export interface Place {
  readonly player: string;
  readonly score: number;
}

export interface UnsettledMatch extends Unsettled {
  readonly challenge: ArenaMatch;
}

/** All that one player has going on in the arena. */
export interface Agenda {
  readonly player: Player;
  /** Open or expired, newest first. */
  readonly challenges: readonly Challenge[];
  /** Newest first. */
  readonly matches: readonly UnsettledMatch[];
  /** What `collect` would pay: credit, expired stakes, and the shares of matches that have ended or are overdue. */
  readonly collectable: bigint;
  /** Whether `collect` has anything to do, be it only settling a lost or a free match. */
  readonly canCollect: boolean;
}

/** An `id` names the withdrawal. The other steps cannot happen twice. */
export interface CollectOptions extends ActionOptions {
  /** Lost matches are settled after the withdrawal. */
  readonly onStep?: (step: CollectStep) => void;
  /** Told of a step that failed or was declined. `subject` is its match's address, or its challenge's id. */
  readonly onSkip?: (step: CollectStep, subject: string, error: ClientError) => void;
}

/** The signer is the player, and pays. A refusal rejects with a `Refusal`. */
export interface Arena extends LiveCalls {
  readonly address: string;
  readonly token: Token;
  /** The code of this arena's matches, in the form that `createClient` takes. */
  readonly wasmHashes: Readonly<Record<ArenaGame, readonly string[]>>;

  /** Takes the stake, and gives the challenge's id. Like `accept`, it may reject as `CodeMayLapse`. */
  challenge(terms: NewChallenge, signer: AnySigner, options?: ActionOptions & Funding): Promise<string>;
  /** The fee, which is on top of the stake. It signs nothing, and rejects as the call would. */
  quoteChallenge(terms: NewChallenge, signer: AnySigner, funding?: Funding): Promise<Quote>;
  /** Takes the stake, and gives the match's address. Its clock is running. */
  accept(id: string, signer: AnySigner, options?: ActionOptions & Funding): Promise<string>;
  quoteAccept(id: string, signer: AnySigner, funding?: Funding): Promise<Quote>;
  /**
   * Pays the rent that keeps the code live through the longest match on these terms, or on those of the challenge
   * with this id. Gives the fees charged: 0 if no more was needed.
   */
  extend(stake: NewChallenge | string, signer: AnySigner, options?: Pick<ActionOptions, 'signal'>): Promise<bigint>;
  /** The most that `extend` would cost now, in stroops. */
  quoteExtend(stake: NewChallenge | string, signer: AnySigner): Promise<bigint>;
  /** Credits the stake back to the creator. */
  cancel(id: string, signer: AnySigner, options?: ActionOptions): Promise<void>;
  /** For a challenge's match, or a live game that has ended in its match. */
  settle(matchAddress: string, signer: AnySigner, options?: ActionOptions): Promise<void>;
  /** Gives the amount paid. */
  withdraw(signer: AnySigner, options?: ActionOptions): Promise<bigint>;
  /**
   * Ends overdue matches, settles ended ones, cancels expired challenges and withdraws: a transaction
   * for each. Gives the amount paid, which may be 0. A step that fails does not hold up the others, and
   * rejects the call only if nothing was paid. After a failure it can simply be called again.
   */
  collect(signer: AnySigner, options?: CollectOptions): Promise<bigint>;

  /** Whether the arena's code for this game gives a dispute five minutes. Without that, a stake is played on chain. */
  hasAnswerWindow(game: Game): Promise<boolean>;
  getAgenda(player: string): Promise<Agenda>;
  getPlayer(player: string): Promise<Player>;
  /** A pair is rated once a day. The time before which a new match of these two is unrated; null if it has passed. */
  getUnratedUntil(one: string, two: string): Promise<number | null>;
  getChallenge(id: string): Promise<Challenge>;
  getMatch(matchAddress: string): Promise<ArenaMatch>;
  /** Newest first. */
  getLobby(): Promise<Challenge[]>;
  /** Up to 20, oldest first, numbered from 0. */
  getChallenges(creator: string, page?: { readonly start?: number; readonly limit?: number }): Promise<Challenge[]>;
  /** Up to 20, newest first. For more, pass the last one's address as `before`. */
  getMatches(player: string, page?: { readonly before?: string; readonly limit?: number }): Promise<ArenaMatch[]>;
  getTopRatings(game: Game): Promise<Place[]>;
  getTopChains(gridSize: number): Promise<Place[]>;
  /** Gives what `read` gives, now and after each of the arena's events. Moves are not among them. */
  follow<Value>(read: () => Promise<Value>, options?: FollowOptions): AsyncIterable<Value>;
}
