// The checks behind `make lint` fail on each kind of bad import, and on nothing else.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';

import { ROOT } from '../support/paths.ts';
import { scratchFile } from '../support/scratch.ts';
import { breaches } from './crates.ts';
import { circlesIn } from './modules.ts';

type Files = Record<string, string>;

async function treeOf(files: Files): Promise<string> {
  const root = await scratchFile('tree');
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

const FOLDERS = {
  rules: 'contracts/game/rules',
  game: 'contracts/game',
  bots: 'crates/bots',
  plugin: 'cli',
  engine: 'web/engine',
  kit: 'tools/kit',
  suite: 'tests/suite',
};
type Crate = keyof typeof FOLDERS;

function crateFiles(name: string, folder: string, manifest = ''): Files {
  return {
    [`${folder}/Cargo.toml`]: `package = { name = "${name}", edition = "2024" }\n${manifest}`,
    [`${folder}/src/lib.rs`]: '',
  };
}

/** The breaches in a workspace with a crate in each layer, after these files are added or replaced. */
async function breachesWith(changes: Files, ...moreMembers: string[]): Promise<string[]> {
  const members = JSON.stringify([...Object.values(FOLDERS), ...moreMembers]);
  const files: Files = { 'Cargo.toml': `workspace = { resolver = "3", members = ${members} }` };
  for (const [name, folder] of Object.entries(FOLDERS)) Object.assign(files, crateFiles(name, folder));
  return breaches(await treeOf({ ...files, ...changes }));
}

function depending(user: Crate, used: Crate[], table = 'dependencies'): Files {
  const lines = used.map((name) => `${name}.path = "${relative(FOLDERS[user], FOLDERS[name])}"`);
  return crateFiles(user, FOLDERS[user], `[${table}]\n${lines.join('\n')}`);
}

const FORBIDDEN: [Crate, Crate[]][] = [
  ['rules', ['bots', 'engine', 'game', 'kit', 'plugin', 'suite']],
  ['game', ['bots', 'engine', 'kit', 'plugin', 'suite']],
  ['bots', ['engine', 'game', 'kit', 'plugin', 'suite']],
  ['plugin', ['engine', 'kit', 'suite']],
  ['engine', ['kit', 'plugin', 'suite']],
  ['kit', []],
];

for (const [user, forbidden] of FORBIDDEN) {
  test(`a crate in ${FOLDERS[user]} may depend on all but [${forbidden.join(', ')}], and its tests on all`, async () => {
    const others = (Object.keys(FOLDERS) as Crate[]).filter((name) => name !== user);
    for (const table of ['dependencies', 'build-dependencies', 'target."cfg(windows)".dependencies']) {
      const found = await breachesWith(depending(user, others, table));
      assert.deepEqual(found.map((breach) => /must not depend on (\w+)/.exec(breach)?.[1]).sort(), forbidden);
    }
    assert.deepEqual(await breachesWith(depending(user, others, 'dev-dependencies')), []);
  });
}

test('rules may not use the Soroban SDK, under any name', async () => {
  const manifest = '[dependencies]\nsdk = { package = "soroban-sdk", version = "28" }';
  const found = await breachesWith({
    ...crateFiles('rules', FOLDERS.rules, manifest),
    ...crateFiles('game', FOLDERS.game, manifest),
  });
  assert.deepEqual(found, ['rules (rules) must not depend on soroban-sdk']);
});

test('a crate in no known layer fails', async () => {
  assert.match(
    (await breachesWith(crateFiles('stray', 'lib/stray'), 'lib/stray')).join(),
    /^stray is in no known layer/,
  );
});

test('Rust source is not shared by #[path] or include!', async () => {
  for (const source of ['#[path = "a.rs"]\nmod a;', '#[cfg_attr(test, path = "a.rs")]\nmod a;', 'include!("a.rs");']) {
    assert.match((await breachesWith({ 'tools/kit/tests/a.rs': source })).join(), /^tools\/kit\/tests\/a\.rs takes in/);
  }
  const harmless = '// No #[path = "a.rs"] here.\nconst SAMPLE: &str = include_str!("a.json");';
  assert.deepEqual(await breachesWith({ 'cli/src/lib.rs': harmless, 'target/made.rs': 'include!("a.rs");' }), []);
});

test('a circle of modules fails a crate that ships, and not a tool', async () => {
  const files = ['cli', 'tools/kit'].flatMap((folder): [string, string][] => [
    [`${folder}/src/a.rs`, 'use crate::b::B;'],
    [`${folder}/src/b.rs`, 'use crate::a::A;'],
  ]);
  const found = await breachesWith(Object.fromEntries(files));
  assert.deepEqual(found, ['plugin has a circle of imports: a -> b::{B} -> a::{A}']);
});

test('sibling modules may not use each other, however the import is written', async () => {
  const circles = async (inB: string): Promise<string[]> =>
    circlesIn(
      await treeOf({
        'lib.rs': 'mod a; mod b; pub use a::A; pub use b::{inner::Inner, B}; pub struct Root;',
        'a.rs': 'use crate::b::B;',
        'b/mod.rs': 'mod inner; use inner::Inner;',
        'b/inner.rs': inB,
      }),
    );
  for (const source of [
    'use crate::a::A;',
    'use crate::A as Other;',
    'use super::super::a::A;',
    'use crate::{\n    Root,\n    a::{A},\n};',
    'fn f(quote: char) { quote == \'"\'; crate::a::A; "" }',
  ]) {
    assert.deepEqual(await circles(source), ['a -> b::{B} -> a::{A}'], source);
  }
  for (const source of [
    'use super::B; use crate::{B, Root};',
    '/// See [`crate::A`].\nconst TEXT: &str = "use crate::A;";',
    '#[cfg(test)]\nmod tests {\n    use crate::A;\n}',
  ]) {
    assert.deepEqual(await circles(source), [], source);
  }
});

test('a circle is found through three modules, inside another', async () => {
  const src = await treeOf({
    'main.rs': '',
    'top/mod.rs': '',
    'top/a.rs': 'use super::b::B;',
    'top/b.rs': 'use crate::top::c::C;',
    'top/c.rs': 'use super::a::{A, Also};',
  });
  assert.deepEqual(circlesIn(src), ['top::a -> top::b::{B} -> top::c::{C} -> top::a::{A, Also}']);
});

function cruise(cwd: string, ...folders: string[]): { status: number | null; stdout: string } {
  const args = ['--config', join(ROOT, '.dependency-cruiser.js'), ...folders];
  return spawnSync(join(ROOT, 'node_modules/.bin/depcruise'), args, { cwd, encoding: 'utf8' });
}

test('TypeScript files may not import each other, even for types alone', async () => {
  const folders = ['web/client/src', 'web/app/src', 'scripts', 'tests'];
  const files = folders.flatMap((folder): [string, string][] => [
    [`${folder}/a.ts`, "import type { B } from './b.ts'; export type A = B;"],
    [`${folder}/b.ts`, "import type { A } from './a.ts'; export type B = A[];"],
  ]);
  const { status, stdout } = cruise(await treeOf(Object.fromEntries(files)), ...folders);
  for (const folder of folders) assert.ok(stdout.includes(`circular: ${folder}/a.ts`), stdout);
  assert.equal(status, folders.length);
});

test('the client may not import the app, and neither may import tests or tools', async () => {
  const cwd = await treeOf({
    'web/client/src/low.ts': 'export type Low = 1;',
    'web/client/src/up.ts': "import type { High } from '../../app/src/high.ts';",
    'web/client/src/lazy.ts': "void import('../../../tools/tool.ts');",
    'web/app/src/high.ts': "import '../../client/src/low.ts'; export type High = 1;",
    'web/app/src/rigged.ts': "import '../../../tests/rig.ts';",
    'tests/rig.ts': '',
    'tools/tool.ts': '',
  });
  const { status, stdout } = cruise(cwd, 'web');
  assert.match(stdout, /client-imports-app.*up\.ts/);
  assert.match(stdout, /web-imports-tests-or-tools.*lazy\.ts/);
  assert.match(stdout, /web-imports-tests-or-tools.*rigged\.ts/);
  assert.equal(status, 3);
});
