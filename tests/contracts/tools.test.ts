// scripts/env.sh.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';

import { ROOT } from '../support/paths.ts';
import { scratchFile } from '../support/scratch.ts';

const [cache, own] = [await scratchFile('cache'), await scratchFile('bin')];

function afterSourcing(commands: string): { status: number | null; stdout: string; stderr: string } {
  const env = { DOTS_CACHE: cache, PATH: [own, '/usr/bin', '/bin'].join(delimiter) };
  return spawnSync('bash', ['-c', `source scripts/env.sh; ${commands}`], { cwd: ROOT, env, encoding: 'utf8' });
}

function installCli(folder: string, version: string): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'stellar'), `#!/bin/sh\necho 'stellar ${version}'\n`, { mode: 0o755 });
}

test("our Stellar CLI never shadows the user's own, which only the sandbox passes over when it is too old", () => {
  installCli(afterSourcing('printf %s "$DOTS_STELLAR_BIN"').stdout, '28.1.0 ours');
  const bothWays = 'stellar; prefer_fit_stellar; stellar';
  installCli(own, '28.0.0 own');
  assert.equal(afterSourcing(bothWays).stdout, 'stellar 28.0.0 own\nstellar 28.0.0 own\n');
  installCli(own, '23.0.0 own');
  assert.equal(afterSourcing(bothWays).stdout, 'stellar 23.0.0 own\nstellar 28.1.0 ours\n');
});

test('a long step shows its latest line as it goes, and all of its output only if it fails', async () => {
  // The step ends once its line has been shown. The ticker's pause is cut short, so that this is soon.
  const shown = await scratchFile('shown');
  const going = afterSourcing(`
    sleep() { command sleep 0.05; }
    step() { printf 'first\\n  Compiling second\\n'; until grep -q second '${shown}'; do sleep; done; }
    with_progress step 2>'${shown}' && cat '${shown}'`);
  assert.match(going.stdout, /^ +\d+ s {2}Compiling second$/m);
  assert.doesNotMatch(going.stdout, /first/);

  const failed = afterSourcing("with_progress bash -c 'echo why; exit 3'");
  assert.deepEqual([failed.status, failed.stderr.endsWith('why\n')], [3, true]);
});
