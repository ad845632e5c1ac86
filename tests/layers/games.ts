// A game plugs in through a few lists, so few shared source files may name it. Comments are not counted.

import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const MOST_SHARED_FILES = 12;

const SOURCES = ['{cli,contracts,crates,web}/**/src/**/*.{rs,ts}', 'scripts/**/*.{sh,ts}'];
const NOT_SHARED_SOURCE = [
  '**/{node_modules,target}/**',
  '**/testutils.rs',
  'contracts/interface/example/**',
  'web/client/src/bindings/**',
  // The arena's released interface has a field for each of its two games, and can never gain another.
  'contracts/arena/**',
];
const COMMENT = /^\s*#(?![[!]).*|(?<!:)\/\/.*|\/\*\*[^]*?\*\//gm;
/** "Dots" is also the project, the prefix of its crates and the unit of a size. These forms mean the game. */
const DOTS = /\bDots(?=::|[>,;}])|(?:::|mod |as |\.\/)dots\b|'dots'(?! in\b)|named\("dots"|dots_wasm/;

/** Matches `connect-four`, `connect_four`, `ConnectFour` and `Connect Four`. */
const spellings = (game: string): RegExp => (game === 'dots' ? DOTS : new RegExp(game.replaceAll('-', '[-_ ]?'), 'i'));

/** A file is a game's own if it, or a folder above it, has the game's name. */
const isOwn = (file: string, game: string): boolean =>
  file.split('/').some((part) => part.replace(/\.\w+$/, '').replaceAll('_', '-') === game);

/** By game, the shared files that name it. */
export function sharedFilesNaming(root: string, games: readonly string[]): Map<string, string[]> {
  const shared = globSync(SOURCES, { cwd: root, exclude: NOT_SHARED_SOURCE })
    .filter((file) => !games.some((game) => isOwn(file, game)))
    .sort()
    .map((file) => ({ file, code: readFileSync(join(root, file), 'utf8').replaceAll(COMMENT, '') }));
  const naming = (game: string): string[] =>
    shared.filter(({ code }) => spellings(game).test(code)).map(({ file }) => file);
  return new Map(games.map((game) => [game, naming(game)]));
}

export function overnamedGames(root: string, games: readonly string[]): string[] {
  return [...sharedFilesNaming(root, games)]
    .filter(([, files]) => files.length > MOST_SHARED_FILES)
    .map(
      ([game, files]) =>
        `${files.length} shared files name ${game}, and at most ${MOST_SHARED_FILES} may: ${files.join(', ')}`,
    );
}
