import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

const APP = join(import.meta.dirname, '..');

const SOURCES = {
  'base/up.ts': "import '../view/down.ts';",
  'base/low.ts': '',
  'view/down.ts': "import '../base/low.ts';",
  'chain/rpc.ts': '',
  'screens/eager.ts': "import '../chain/rpc.ts';",
  'screens/lazy.ts': "void import('../chain/rpc.ts');",
};

test('the import rules fail on an upward import and on an eager import of the chain, and on nothing else', (context) => {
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
  assert.equal(status, 2);
});
