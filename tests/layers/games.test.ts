// The check behind `make lint` fails once too many shared files name a game.

import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { scratchFile } from '../support/scratch.ts';
import { MOST_SHARED_FILES, overnamedGames } from './games.ts';

const GAMES = ['dots', 'tic-tac'];

/** The complaints about a tree in which as many shared files as are allowed hold `naming`, and one more file. */
async function complaints(naming: string, file: string, text: string): Promise<string[]> {
  const root = await scratchFile('tree');
  const files = Array.from({ length: MOST_SHARED_FILES }, (_, index) => [`crates/a/src/${index}.rs`, naming] as const);
  for (const [name, content] of [...files, [file, text] as const]) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return overnamedGames(root, GAMES);
}

test('one shared file too many fails, in any language and any spelling', async () => {
  for (const [file, text] of [
    ['cli/src/main.rs', 'use tic_tac_rules::Position;'],
    ['contracts/table/rules/src/lib.rs', '#[cfg(feature = "tic-tac")]'],
    ['web/engine/glue/src/lib.rs', 'Move::TicTac'],
    ['web/app/src/home.ts', "fetch('https://example.test/tic-tac');"],
    ['web/client/src/words.ts', "const title = 'Tic Tac';"],
    ['scripts/build.sh', 'build tic-tac'],
  ] as const) {
    const [complaint = '', ...others] = await complaints('TicTac', file, text);
    assert.match(complaint, /^13 shared files name tic-tac, and at most 12 may: /);
    assert.ok(complaint.includes(file));
    assert.deepEqual(others, []);
  }
});

test("a game's own files, comments and tests do not count", async () => {
  for (const [file, text] of [
    ['crates/a/src/games/tic_tac.rs', 'TicTac'],
    ['web/app/src/games/tic-tac/index.ts', 'TicTac'],
    ['crates/a/tests/all.rs', 'TicTac'],
    ['cli/src/main.rs', '/// Such as Tic Tac.\nfn main() {} // TicTac'],
    ['web/app/src/home.ts', '/**\n * Such as Tic Tac.\n */'],
    ['scripts/build.sh', '# Such as tic-tac.'],
  ] as const) {
    assert.deepEqual(await complaints('TicTac', file, text), [], file);
  }
});

test('Dots counts as a game, and not as the project or a size', async () => {
  const count = async (text: string): Promise<number> =>
    (await complaints('use games::Dots;', 'web/app/src/home.ts', text)).length;
  for (const text of ["game === 'dots'", 'use bots::dots::solve;', 'own::<Dots>()', "from './dots/index.ts'"]) {
    assert.equal(await count(text), 1, text);
  }
  for (const text of ['use dots_match::Board;', "'dots' in record", 'const title = "Dots and Boxes";']) {
    assert.equal(await count(text), 0, text);
  }
});
