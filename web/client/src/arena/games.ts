// The games that the arena hosts, by its names for them. It knows them by a released enum, so the list is closed.

import { badInput } from '../engine/input.ts';

export const GAMES = {
  dots: { tag: 'Dots', field: 'dots' },
  'connect-four': { tag: 'ConnectFour', field: 'connect_four' },
} as const;

export type ArenaGame = keyof typeof GAMES;

/** The boards of the app's presets, whose pools a site's operator stocks. */
export const STOCKED_BOARDS = [
  { title: 'Dots 4x4', game: 'dots', gridSize: 4 },
  { title: 'Dots 6x6', game: 'dots', gridSize: 6 },
  { title: 'Connect Four', game: 'connect-four', gridSize: null },
] as const;

export const NAMES = Object.keys(GAMES) as ArenaGame[];

export function byGame<Value>(valueOf: (game: ArenaGame) => Value): Record<ArenaGame, Value> {
  return Object.fromEntries(NAMES.map((game) => [game, valueOf(game)])) as Record<ArenaGame, Value>;
}

export function gameOf(value: unknown): ArenaGame {
  const game = NAMES.find((name) => name === value || GAMES[name].tag === value);
  if (game === undefined) throw badInput(`The game is ${NAMES.map((name) => `"${name}"`).join(' or ')}.`);
  return game;
}
