// A game as its packed log: one number for each edge or column, in the order played.

import {
  type Game,
  type GameRecord,
  loadEngine,
  type Move,
  type Position,
  type Seat,
} from 'dots-and-boxes-client/engine';

import type { Random } from '../world/random.ts';

export type Log = readonly number[];

const engine = await loadEngine();

export const continues = (log: Log, start: Log): boolean => start.every((move, index) => log[index] === move);

/** Horizontal edges come first, row by row, then vertical ones. */
function edgesOf(dots: number): Move[] {
  const grid = (width: number, height: number): [number, number][] =>
    Array.from({ length: width * height }, (_, index) => [index % width, Math.floor(index / width)]);
  const joined = ([x, y]: [number, number], right: number, down: number): Move => [
    [x, y],
    [x + right, y + down],
  ];
  return [
    ...grid(dots - 1, dots).map((dot) => joined(dot, 1, 0)),
    ...grid(dots, dots - 1).map((dot) => joined(dot, 0, 1)),
  ];
}

export class Board {
  readonly game: Extract<Game, 'dots' | 'connect-four'>;
  readonly #dots: number | null;
  readonly #moves: readonly Move[];
  readonly #positions = new Map<string, Position>();

  /** Null is Connect Four. */
  constructor(dots: number | null) {
    this.game = dots === null ? 'connect-four' : 'dots';
    this.#dots = dots;
    this.#moves = dots === null ? [0, 1, 2, 3, 4, 5, 6] : edgesOf(dots);
  }

  movesOf(log: Log): Move[] {
    return log.map((number) => this.#moves[number] as Move);
  }

  logOf(moves: readonly unknown[]): Log {
    return moves.map((move) => this.#moves.findIndex((known) => String(known) === String(move)));
  }

  at(log: Log): Position {
    const record = { game: this.game, ...(this.#dots && { dots: [this.#dots, this.#dots] }), moves: this.movesOf(log) };
    const position = this.#positions.get(log.join()) ?? engine.position(record as GameRecord);
    this.#positions.set(log.join(), position);
    return position;
  }

  /** Null once the board is finished. */
  onTurn(log: Log): Seat | null {
    const { finish, turn } = this.at(log);
    return finish ? null : turn;
  }

  /** The log as it stood after each whole turn. The number of these is its rank. */
  turnsOf(log: Log): Log[] {
    const { movers } = this.at(log);
    const endsTurn = (index: number): boolean => (movers[index + 1] ?? this.onTurn(log)) !== movers[index];
    return log.flatMap((_, index) => (endsTurn(index) ? [log.slice(0, index + 1)] : []));
  }

  /** The log up to this seat's last move. */
  upToLastBy(seat: Seat, log: Log): Log {
    return log.slice(0, this.at(log).movers.lastIndexOf(seat) + 1);
  }

  /** The log with the rest of its turn played, at random or by a quick bot. */
  withTurn(log: Log, random: Random, isSkilled: boolean): Log {
    const level = this.#dots === null ? 'medium' : 'greedy';
    const bot = { level, seed: random.between(0, 2 ** 30) };
    if (isSkilled) return [...log, ...this.logOf(engine.botTurn(this.at(log), bot))];
    const longer = [...log, ...this.logOf([random.pick(engine.legalMoves(this.at(log)))])];
    return this.onTurn(longer) === this.onTurn(log) ? this.withTurn(longer, random, false) : longer;
  }
}
