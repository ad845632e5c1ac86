// Each game's contract. All else that differs between games, the engine knows.

import { BINDINGS } from './bindings/games.ts';
import type { Game } from './engine/state.ts';

export { BINDINGS };

export const GAME_NAMES = Object.keys(BINDINGS) as Game[];

export function byGame<Value>(valueOf: (game: Game) => Value): Record<Game, Value> {
  return Object.fromEntries(GAME_NAMES.map((game) => [game, valueOf(game)])) as Record<Game, Value>;
}
