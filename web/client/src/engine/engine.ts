import type { Refusal } from './errors.ts';
import type { LocalMatch } from './match.ts';
import type { BySeat, Game, GameRecord, Labels, Move, MoveLog, Outcome } from './state.ts';
import type { Position, Review, Seat, Solution, Terms } from './state.ts';

export interface Bot {
  /** One of `Engine.botLevels`. */
  readonly level: string;
  /** A whole number below 2^32. The same seed and position give the same move. Default: 0. */
  readonly seed?: number;
}

export interface Budget {
  /** The most nodes to search. A node is a position of Dots, or 8 of Connect Four. */
  readonly nodes?: number;
}

export interface DeviceClock {
  /** Unix seconds. Default: the device's clock. */
  readonly now?: () => number;
}

/** A clock for the whole game, in place of `moveSeconds`. It starts once both have moved. */
export interface GameClockTerms {
  /** 15 seconds to 3 hours for each player. */
  readonly gameSeconds?: number | null;
  /** Up to 180 seconds, which a player gains each time that they pass the turn. */
  readonly incrementSeconds?: number | null;
}

export type LocalTerms<G extends Game = Game> = Terms<G> &
  GameClockTerms &
  DeviceClock & { readonly players?: BySeat<string>; readonly firstSeat?: Seat };

export type LogSource = GameRecord & {
  readonly matchId?: string;
  readonly players?: BySeat<string>;
  readonly outcome?: Outcome | null;
  /** The board is finished, but its result is not final. A `MatchState` says so under `channel`. */
  readonly provisional?: boolean;
  readonly channel?: { readonly provisional: boolean } | null;
};

type Ended<G extends Game> = GameRecord<G> & { readonly outcome?: Outcome | null };

/** What a file may not say itself. */
export interface ImportOptions {
  /** Dots each way. A log from dots-engine needs it. */
  readonly gridSize?: number;
  /** Which game of a file that holds several, counting from 1. */
  readonly record?: number;
  /** Only its name, `*.dabble.dbl`, tells a board that KSquares saved for Dabble from one of its own. */
  readonly fileName?: string;
}

/**
 * The contracts' own rules, the bots and the solver. Every call is synchronous and throws only
 * `ClientError`. Bots, hints and the solver can take seconds, so a page runs them in a worker.
 */
export interface Engine {
  createMatch<G extends Game>(terms: LocalTerms<G>): LocalMatch<G>;
  restoreMatch(saved: string, clock?: DeviceClock): LocalMatch;

  /** The position after the first `moveCount` moves; by default, all. */
  position<G extends Game>(record: GameRecord<G>, moveCount?: number): Position<G>;
  /** The position after further moves, by whoever is on turn. */
  preview<G extends Game>(record: GameRecord<G>, moves: readonly Move<G>[]): Position<G>;
  /**
   * A position or a state as one seat may know it or, for null, a spectator: other hands lie face down. In a game
   * without secrets it is the same object. A local match holds both hands, so show a player only their view of it.
   */
  view<Shown extends Position>(position: Shown, seat: Seat | null): Shown;
  /** A game's rulesets, for `mode`, with the default first. Empty for a game with one. */
  modes(game: Game): string[];
  /** Why the board refuses this move, or null if it is legal. Clocks and resignations are the match's to judge. */
  check<G extends Game>(record: GameRecord<G>, move: Move<G>): Refusal | null;
  /** The same for a run of one seat's moves. */
  checkTurn<G extends Game>(record: GameRecord<G>, moves: readonly Move<G>[]): Refusal | null;
  legalMoves<G extends Game>(record: GameRecord<G>): Move<G>[];

  /** `A1-B1` for an edge, `d` for a column: what every client prints and reads. */
  moveName(move: Move): string;
  /** The letters and numbers by which this board's moves are named. */
  labels(record: GameRecord): Labels;
  /** Moves of the seat on turn as people type them, checked by the rules: `A1-B1`, `a1 to b1`, `take`, `d`. */
  readMoves<G extends Game>(record: GameRecord<G>, text: string): Move<G>[];
  /** A sentence for someone who types a move. */
  howToMove(game: Game): string;
  /** A size in dots as people type it: `6`, `8x5`, `8 × 5`. */
  readSize(text: string): [width: number, height: number];

  /** Weakest first. Connect Four's `perfect` is perfect only after `loadBook`. */
  botLevels(game: Game): string[];
  /** A bot's whole turn, for `Match.playTurn`. */
  botTurn<G extends Game>(record: GameRecord<G>, bot: Bot): Move<G>[];
  /** The strongest bot's move. In Connect Four that is `hard` until `loadBook` is done. */
  hint<G extends Game>(record: GameRecord<G>): Move<G>;
  /** Null if the budget ran out. */
  solve<G extends Game = 'dots'>(record: GameRecord<G>, budget?: Budget): Solution<G> | null;
  /** Looks for the move after which the game was lost for good. If nobody lost, there is no mistake. */
  review<G extends Game = 'dots'>(record: Ended<G>, budget?: Budget): Review<G>;

  /**
   * Reads a move-log file, dots-engine's `moveLog`, a list of edges, a Little Golem record, a KSquares board or a
   * Connect Four string.
   */
  importLog(file: string | Uint8Array, options?: ImportOptions): MoveLog;
  exportLog(source: LogSource): string;
}
