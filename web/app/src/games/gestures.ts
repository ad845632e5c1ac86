import type { Game, Move, Position } from 'dots-and-boxes-client/engine';

import type { Aim, Point } from './surface.ts';

/** The game as the input layer sees it. What is legal is the engine's to say. */
export interface Hand<G extends Game = Game> {
  position(): Position<G>;
  /** The engine's name for its refusal of the move; undefined for a legal one. */
  refusal(move: Move<G>): string | undefined;
  /** Plays the move, or has the page say why not. */
  play(move: Move<G>): void;
  aim(aim: Aim<G>): void;
  /** The move's name, and what is there. */
  describe(move: Move<G>): string;
}

/** What a game makes of one pointer. Points are in the board's units. */
export interface Gestures {
  hover(point: Point): void;
  /** Whether a drag that sets out so is the game's; otherwise it scrolls the page. */
  grabs(start: Point, point: Point): boolean;
  drag(start: Point, point: Point): void;
  drop(start: Point, point: Point): void;
  tap(point: Point): void;
  cancel(): void;
}

/** The keyboard's place on a board. */
export interface Cursor<G extends Game = Game> {
  move(): Move<G>;
  step(across: number, down: number): void;
  goTo(move: Move<G>): void;
}
