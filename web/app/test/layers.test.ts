import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';

import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';

const APP = join(import.meta.dirname, '..');

const SOURCES = {
  'base/up.ts': "import '../view/down.ts';",
  'base/low.ts': '',
  'view/down.ts': "import '../base/low.ts';",
  'games/up.ts': "import '../view/down.ts';",
  'games/registry.ts': "import './one/index.ts';",
  'games/one/index.ts': "import './board.ts'; import '../../base/low.ts';",
  'games/one/board.ts': '',
  'games/two/index.ts': "import '../one/board.ts';",
  'view/nosy.ts': "import '../games/one/board.ts';",
  'chain/rpc.ts': '',
  'screens/eager.ts': "import '../chain/rpc.ts';",
  'screens/lazy.ts': "void import('../chain/rpc.ts');",
};

test('the import rules fail on an upward import, a way round the registry and an eager chain, and on nothing else', (context) => {
  const dir = mkdtempSync(join(tmpdir(), 'dots-layers-'));
  context.after(() => rmSync(dir, { recursive: true }));
  for (const [name, source] of Object.entries(SOURCES)) {
    const file = join(dir, 'src', name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, source);
  }
  const args = ['--config', join(APP, '.dependency-cruiser.js'), 'src'];
  const { status, stdout } = spawnSync(join(APP, '../../node_modules/.bin/depcruise'), args, {
    cwd: dir,
    encoding: 'utf8',
  });
  assert.match(stdout, /base-imports-upward.*up\.ts/);
  assert.match(stdout, /stellar-sdk-in-local-play.*eager\.ts/);
  assert.match(stdout, /games-imports-upward.*up\.ts/);
  assert.match(stdout, /game-imported-directly.*two.index\.ts/);
  assert.match(stdout, /game-imported-directly.*nosy\.ts/);
  assert.equal(status, 5);
});

test('the linter refuses to ask which game it is, except in a game’s own folder', async () => {
  const linter = new ESLint({ cwd: join(APP, '../..'), overrideConfig: typescript.configs.disableTypeChecked });
  const source = `export function ask(game: string, move: unknown): boolean {
    switch (game) { case 'dots': return game !== 'connect-four' && typeof move === 'number'; }
    return game === 'other';
  }`;
  async function faults(path: string): Promise<number | undefined> {
    const [result] = await linter.lintText(source, { filePath: join(APP, path) });
    return result?.messages.filter(({ ruleId }) => ruleId === 'no-restricted-syntax').length;
  }
  for (const path of ['src/view/a.ts', 'src/games/a.ts', '../client/src/a.ts']) assert.equal(await faults(path), 3);
  assert.equal(await faults('src/games/dots/a.ts'), 0);
});

test('outside its own folder, only the registry names Connect Four', () => {
  const src = join(APP, 'src');
  const naming = readdirSync(src, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.endsWith('connect-four'))
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => /connect.?four/i.test(readFileSync(file, 'utf8')));
  assert.deepEqual(
    naming.map((file) => relative(src, file)),
    ['games/registry.ts'],
  );
});
