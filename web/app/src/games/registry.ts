// The only file outside a game's folder that names it.

import type { ArenaGame } from 'dots-and-boxes-client/arena';
import type { Game } from 'dots-and-boxes-client/engine';

import { connectFour } from './connect-four/index.ts';
import { dots } from './dots/index.ts';
import type { GameKit } from './kit.ts';
import { wildDots } from './wild-dots/index.ts';

export const KITS: Record<Game, GameKit> = { dots, 'connect-four': connectFour, 'wild-dots': wildDots(dots) };

/** In the order that they are offered. The first is the default. */
export const GAMES = Object.keys(KITS) as [Game, ...Game[]];

/** The arena's, which are also those that are played live. */
export const STAKED = ['dots', 'connect-four'] as const satisfies ArenaGame[];

export const byGame = <Value>(valueOf: (game: Game) => Value): Record<Game, Value> =>
  Object.fromEntries(GAMES.map((game) => [game, valueOf(game)])) as Record<Game, Value>;
