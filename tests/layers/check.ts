// Fails if a crate of this checkout breaks the layers, or too many shared files name one game.

import { GAMES } from '../../scripts/contracts.ts';
import { ROOT } from '../support/paths.ts';
import { breaches } from './crates.ts';
import { overnamedGames } from './games.ts';

const games = GAMES.map(({ name }) => name);

for (const breach of [...breaches(ROOT), ...overnamedGames(ROOT, games)]) {
  console.error(`error: ${breach}`);
  process.exitCode = 1;
}
