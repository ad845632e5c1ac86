// All that the app knows of one game. Shared code asks a kit, and never which game it has.

import type { BySeat, Game, GameRecord, Move, Position, Seat, Terms } from 'dots-and-boxes-client/engine';

import type { Widget } from '../base/dom.ts';
import type { Cursor, Gestures, Hand } from './gestures.ts';
import type { Surface } from './surface.ts';

export type Size = readonly [width: number, height: number];

/** What a game's panel is shown. */
export interface Seen<G extends Game = Game> {
  /** The view of `viewer`. */
  position: Position<G>;
  names: BySeat<string>;
  /** The seat of the person here; none for a spectator. */
  viewer?: Seat;
  /** Whether they may move. */
  open?: boolean;
  /** Whether the match has ended, on the board or otherwise. */
  over?: boolean;
  hint?: Move<G>;
}

/** A game's own controls, which no notice covers. */
export interface Panel<G extends Game = Game> extends Widget<Seen<G>> {
  /** Lies over the board, for a choice that is made there. */
  cover: HTMLElement;
  /** What is only for reference, and stands below the notices. */
  reference: HTMLElement;
}

export interface Bots {
  /** A few words on each of the engine's levels. */
  words: Readonly<Record<string, string>>;
  /** The level that a new match starts with. */
  first: string;
  /** The level that is offered while a player waits for a person. */
  whileSeeking: string;
  /** No suggestion goes below this level. */
  lowestSuggested: string;
  /** The level that thinks on the player's time, and the levels whose turns it takes the player's likeliest to be. */
  pondering?: { level: string; guessers: readonly string[] };
}

export interface GameKit<G extends Game = Game> {
  name: string;
  /** Where room is short, as before a size. */
  shortName: string;
  /** The rules in a line, and a position, for the home page. */
  pitch: string;
  showcase: GameRecord<G>;
  bots: Bots;

  /** The board of a new match. */
  terms(size: Size): Terms<G>;
  /** Only for a game that is played on boards of many sizes. */
  sizeOf?(position: Position<G>): Size;
  /** The sizes on offer, if not the usual ones. A new match starts with the second. */
  sizes?: readonly string[];
  /** Two people cannot share a screen for a game that hides something. */
  hasSecrets?: boolean;
  /** Whether a match on chain can be given a name. */
  namedOnChain: boolean;

  surface(first: Position<G>): Surface<G>;
  gestures(hand: Hand<G>): Gestures;
  cursor(first: Position<G>): Cursor<G>;
  /** For moves that are not made on the board. */
  panel?(hand: Pick<Hand<G>, 'play' | 'refusal'>): Panel<G>;
  /** The same for every way to give one move. */
  keyOf(move: Move<G>): string;

  /** The engine's name for a move, as it stands in a sentence. */
  phrase(moveName: string): string;
  /** What is at a move's place and around it, for a screen reader. */
  describe(position: Position<G>, move: Move<G>, names: BySeat<string>): string;
  /** The line under a player's name. */
  detail(position: Position<G>, seat: Seat): string;
  /** What follows "Ring wins" when the game was played out. */
  margin(position: Position<G>): string;
  /** A sentence for a takeback that would undo more than moves on the board. */
  takebackCost?(position: Position<G>, asker: Seat): string | undefined;
  /** Only for a game with a score. `gains` has an entry for each move: the player `verb` so many of `unit`. */
  scoring?(position: Position<G>): { totals: BySeat<number>; gains: readonly number[]; verb: string; unit: string };
}
