// Chain Link's public shapes. A piece is a colour from 0, or a power of two: piece 3 is the number 8.

import type * as model from '../../wasm/chain_link_model.js';
import type { Adjacency, Cell, Goal, LinkEvent, Preview, RunStatus } from '../../wasm/chain_link_model.js';
import type { RefusalText } from '../engine/errors.ts';

export type { Adjacency, Cell, Goal, LinkEvent, Preview, RunStatus };

/** The cells of a link, in order. A loop ends on a cell that it has already passed. */
export type Path = readonly Cell[];

export interface Colours {
  readonly type: 'colours';
  readonly count: number;
  readonly loops: boolean;
  readonly loopRefill: model.LoopRefill;
  readonly goals: readonly (readonly [colour: number, count: number])[];
}

export type Numbers = model.Numbers & { readonly type: 'numbers' };

export interface CustomPuzzle {
  readonly type: 'custom';
  readonly width: number;
  readonly height: number;
  readonly adjacency: Adjacency;
  readonly mode: Colours | Numbers;
  /** Default: no limit. */
  readonly moveLimit?: number;
  readonly onStuck: model.OnStuck;
  /** Row by row from the top. Default: dealt from the seed. */
  readonly board?: readonly number[];
}

export type Origin =
  | { readonly type: 'level'; readonly level: number }
  | { readonly type: 'numbers' }
  | { readonly type: 'daily'; readonly day: number }
  | { readonly type: 'custom' };

export type Puzzle = Exclude<Origin, { type: 'custom' }> | CustomPuzzle;

export interface Run {
  readonly mode: 'colours' | 'numbers';
  readonly width: number;
  readonly height: number;
  readonly adjacency: Adjacency;
  /** Row by row from the top. */
  readonly board: readonly number[];
  readonly goals: readonly Goal[];
  readonly moves: number;
  /** Null without a limit. */
  readonly movesLeft: number | null;
  readonly score: number;
  readonly status: RunStatus;
  /** The whole run as versioned hex, the same bytes as on chain. Save it, and `open` it later. */
  readonly packed: string;
}

export type Verdict = ({ readonly ok: true } & Preview) | ({ readonly ok: false } & RefusalText);

export interface Linked {
  readonly run: Run;
  readonly events: readonly LinkEvent[];
}

/** The contract's own rules. Runs are plain values; every call is synchronous and throws only `ClientError`. */
export interface ChainLink {
  /** How many levels the ladder has. */
  readonly levels: number;
  /** The number of the day, in UTC, that a Unix time falls on. */
  dayOf(unixSeconds: number): number;
  /** The seed is below 2^64, and 0 by default. A daily board has its own. */
  start(puzzle: Puzzle, seed?: bigint): Run;
  open(packed: string): Run;
  /** What a path would do, or why it is not a link. Cheap enough for every step of a drag. */
  check(run: Run, path: Path): Verdict;
  /** Throws a `Refusal` for a path that is not a link. */
  link(run: Run, path: Path): Linked;
  /** The best link that a bounded search finds, or null once the run is over. */
  hint(run: Run): Path | null;
}

/** The contract chooses the day and the presets' seeds. A custom puzzle's seed is 0 by default. */
export type ChainPuzzle =
  | Extract<Puzzle, { type: 'level' | 'numbers' }>
  | { readonly type: 'daily' }
  | (CustomPuzzle & { readonly seed?: bigint });

export interface ChainRun extends Run {
  readonly origin: Origin;
  readonly seed: bigint;
}

export interface Summary extends Pick<Run, 'moves' | 'score' | 'status'> {
  /** After a daily run, the place from 1 of the player's best. Null outside the top ten. */
  readonly rank: number | null;
}

export interface Standing {
  readonly player: string;
  readonly score: number;
}
