// Each game's contract. All else that differs between games, the engine knows.

import { Client as ConnectFour } from './bindings/connect-four/index.ts';
import { Client as Dots } from './bindings/dots/index.ts';
import { badInput } from './engine/input.ts';
import type { Game } from './engine/state.ts';

/** `tag` and `field` are the arena's names for the game. */
export const GAMES = {
  dots: { bindings: Dots, tag: 'Dots', field: 'dots' },
  'connect-four': { bindings: ConnectFour, tag: 'ConnectFour', field: 'connect_four' },
} as const satisfies Record<Game, unknown>;

export const GAME_NAMES = Object.keys(GAMES) as Game[];

export function byGame<Value>(valueOf: (game: Game) => Value): Record<Game, Value> {
  return Object.fromEntries(GAME_NAMES.map((game) => [game, valueOf(game)])) as Record<Game, Value>;
}

export function gameOf(value: unknown): Game {
  const game = GAME_NAMES.find((name) => name === value || GAMES[name].tag === value);
  if (game === undefined) throw badInput(`The game is ${GAME_NAMES.map((name) => `"${name}"`).join(' or ')}.`);
  return game;
}
