// What a match looks like, on chain or off. Everything here is plain data: it survives JSON and `postMessage`.
// The shapes are generated from crates/match. This file only indexes them by game.

import type * as Model from '../../wasm/model.js';
import type { AnyPosition, Outcome, Seat, Table } from '../../wasm/model.js';

export type * from '../../wasm/model.js';

type Positions = { [Each in AnyPosition as Each['game']]: Each };
/** These fields of whichever game's position, as far as it has them. */
type Part<Field> = { [G in Game]: Pick<Positions[G], Field & keyof Positions[G]> }[Game];

export type Game = keyof Positions;
export type BySeat<Value> = readonly [Value, Value];
export type Position<G extends Game = Game> = Positions[G];
export type MatchState<G extends Game = Game> = Position<G> & Table;

/** In the contracts' numbers, which count from 0. `Engine.moveName` gives its name. */
export type Move<G extends Game = Game> = { [Each in Game]: Positions[Each]['moves'][number] }[G];
/** Given in either order; a position lists the left or upper dot first. */
export type Edge = Move<'dots'>;
/** `[x, y]`: column, then row, from the top left. */
export type Dot = Edge[0];

export type Solution<G extends Game = 'dots'> = Omit<Model.Solution, 'best'> & { readonly best: readonly Move<G>[] };
export type LosingMove<G extends Game = 'dots'> = Omit<Model.LosingMove, 'better'> & { readonly better: Move<G> };
export type Review<G extends Game = 'dots'> =
  Exclude<Model.Review, { type: 'blames' }> | { readonly type: 'blames'; readonly mistake: LosingMove<G> };

/** Enough to rebuild a position. Every `Position`, `MatchState` and `MoveLog` is one. */
export type GameRecord<G extends Game = Game> = Part<'game' | 'dots' | 'moves'> & {
  readonly game: G;
  readonly mode?: string;
  readonly firstSeat?: Seat;
};

/** A move-log file, read and checked. */
export type MoveLog<G extends Game = Game> = Position<G> & {
  readonly matchId?: string;
  readonly players?: BySeat<string>;
  readonly outcome?: Outcome | null;
  /** Only for a finished board whose result is not final. */
  readonly provisional?: boolean;
};

/** The board and the clock of a new match. */
export type Terms<G extends Game = Game> = Part<'game' | 'dots'> & {
  readonly game: G;
  /** One of `Engine.modes`. Default: the first. */
  readonly mode?: string;
  /** 30 seconds to 14 days for each move. Default: no clock. */
  readonly moveSeconds?: number | null;
  /** Needs a clock, and rules out takebacks, rematches and resets. */
  readonly ranked?: boolean;
  /** Up to 64 bytes on chain, if the game's contract stores one, and 256 in a local match. */
  readonly matchId?: string;
};
