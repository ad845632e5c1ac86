// The only file outside a game's folder that names it.

import type { Game } from 'dots-and-boxes-client/engine';

import { connectFour } from './connect-four/index.ts';
import { dots } from './dots/index.ts';
import type { GameKit } from './kit.ts';

export const KITS: Record<Game, GameKit> = { dots, 'connect-four': connectFour };

/** In the order that they are offered. The first is the default. */
export const GAMES = Object.keys(KITS) as [Game, ...Game[]];

export const byGame = <Value>(valueOf: (game: Game) => Value): Record<Game, Value> =>
  Object.fromEntries(GAMES.map((game) => [game, valueOf(game)])) as Record<Game, Value>;
