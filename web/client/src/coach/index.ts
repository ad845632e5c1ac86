// Hints with a reason, reviews, lessons and puzzles. The coach has a Wasm of its own, which a game need not load.

import bundled from 'dots-and-boxes-client/wasm-source/coach';

import init, * as wasm from '../../wasm/coach.js';
import type * as Model from '../../wasm/coach_model.js';
import { loadedBook } from '../engine/book.ts';
import type { Budget } from '../engine/engine.ts';
import { badInput, count, playersOf, toJson } from '../engine/input.ts';
import { loadRules, nodesOf } from '../engine/load.ts';
import { recordJson } from '../engine/record.ts';
import type { BySeat, Game, GameRecord, Move, Outcome, Position } from '../engine/state.ts';
import { askWasm, loadWasm, type WasmSource } from '../engine/wasm.ts';

export type Mistake<G extends Game = Game> = Omit<Model.Mistake, 'played' | 'better'> & {
  readonly played: Move<G>;
  readonly better: Move<G>;
};

export type Report<G extends Game = Game> = Omit<Model.Report, 'mistakes' | 'estimatedMistakes'> & {
  readonly mistakes: readonly Mistake<G>[];
  readonly estimatedMistakes: readonly Mistake<G>[];
};

export interface ReviewOptions extends Budget {
  /** What the summary calls the players. Default: Player one and Player two. */
  readonly names?: BySeat<string>;
  /** Told how much is done, from 0 to 100. What it throws is thrown on once the review has ended. */
  readonly onProgress?: (percent: number) => void;
}

/** Seat 0 is on turn and can win, by one idea only. */
export interface Exercise {
  readonly title: string;
  readonly text: string;
  readonly position: Position<'dots'>;
}

/** Every call is synchronous and throws only `ClientError`. A game with an opening book needs `loadBook`. */
export interface Coach {
  /** One sentence on what a move does, such as the one that `Engine.hint` gives. */
  explain<G extends Game>(record: GameRecord<G>, move: Move<G>): string;
  /** What is wrong with a move. Null for a best move, or if the budget does not reach. */
  judge<G extends Game>(record: GameRecord<G>, move: Move<G>, budget?: Budget): Mistake<G> | null;
  /** Solves the game from its last move back as far as the budget reaches, and estimates the moves before that. */
  review<G extends Game>(
    record: GameRecord<G> & { readonly outcome?: Outcome | null },
    options?: ReviewOptions,
  ): Report<G>;
  lessons(): Exercise[];
  puzzleCount(): number;
  /** From 1 to `puzzleCount()`. */
  puzzle(number: number): Exercise;
}

let hasBook = false;

/** The book may arrive after the coach. */
const ask: typeof askWasm = (question, ...args) => {
  const book = loadedBook();
  if (book && !hasBook) hasBook = askWasm(wasm.provide_book, book) === true;
  return askWasm(question, ...args);
};

function review(...[record, options]: Parameters<Coach['review']>): unknown {
  const board = recordJson(record);
  const facts = toJson({ outcome: record.outcome, names: options?.names && playersOf(options.names) });
  const onProgress = options?.onProgress ?? (() => undefined);
  if (typeof onProgress !== 'function') throw badInput('"onProgress" must be a function.');
  // An exception that passed through the Wasm would leak the search's memory.
  const thrown: unknown[] = [];
  function progress(percent: number): void {
    try {
      onProgress(percent);
    } catch (error) {
      thrown.push(error);
    }
  }
  const report = ask(wasm.review, board, facts, nodesOf(options), { progress });
  if (thrown.length > 0) throw thrown[0];
  return report;
}

const coach: { [Name in keyof Coach]: (...args: Parameters<Coach[Name]>) => unknown } = {
  explain: (record, move) => ask(wasm.explain, recordJson(record), toJson([move])),
  judge: (record, move, budget) => ask(wasm.judge, recordJson(record), toJson([move]), nodesOf(budget)),
  review,
  lessons: () => askWasm(wasm.lessons),
  puzzleCount: () => wasm.puzzle_count(),
  puzzle: (number) => askWasm(wasm.puzzle, count(number, "A puzzle's number")),
};

/** Loads the coach and the rules, once. Give `source` only if your bundler does not carry `coach.wasm` along. */
export async function loadCoach(source?: WasmSource): Promise<Coach> {
  await Promise.all([loadRules(), loadWasm(init, source ?? bundled())]);
  return coach as Coach;
}
