// What the games' boards have in common. A board's unit is the gap between two dots, or one cell.

import type { Game, Move, Position, Seat } from 'dots-and-boxes-client/engine';

import { svg, type Attributes } from '../base/dom.ts';

export type Point = readonly [x: number, y: number];

export interface Box {
  centre: Point;
  width: number;
  height: number;
}

export interface Picture<G extends Game = Game> {
  position: Position<G>;
  /** How many of the position's moves the match has taken; the rest are pending. Default: all. */
  confirmed?: number;
  /** Whether the person here may move. */
  open?: boolean;
  hint?: Move<G>;
  /** A mistake: the last move, or one that was tried. */
  blunder?: Move<G>;
}

/** What a finger, the mouse or the keyboard is pointing at. */
export interface Aim<G extends Game = Game> {
  move?: Move<G>;
  /** The point that a move is being drawn from, and the point that it has been pulled to. */
  from?: Point;
  pulledTo?: Point;
}

export interface Surface<G extends Game = Game> {
  /** It leaves room at its top and left for the labels. Column `x` and row `y` are labelled at those coordinates. */
  box: Box;
  layers: SVGElement[];
  centreOf(move: Move<G>): Point;
  render(picture: Picture<G>): void;
  aim(aim: Aim<G>): void;
}

/** Something on the board that belongs to a seat. */
export interface Claim {
  seat: Seat;
  pending: boolean;
  enters: boolean;
}

/** Only the newest few moves make an entrance, so that opening a long match sets off no avalanche. */
export const ENTERING_MOVES = 12;

export function claimOf({ position: { moves, movers }, confirmed = moves.length }: Picture, index: number): Claim {
  return { seat: movers[index] ?? 0, pending: index >= confirmed, enters: index >= moves.length - ENTERING_MOVES };
}

export const claimed = ({ seat, pending }: Claim): Attributes => ({ 'data-seat': seat, 'data-pending': pending });

export const mark = (name: string): SVGPathElement => svg('path', { class: `mark ${name}` });
