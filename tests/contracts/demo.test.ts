// scripts/demo.sh without the Stellar CLI. docs.test.ts runs it with one.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';

import { ROOT } from '../support/paths.ts';
import { scratchFile } from '../support/scratch.ts';

const LAST_BOARD = `
    0   1   2
 0  •───•───•
    │ O │ X │
 1  •───•───•
    │ X │ X │
 2  •───•───•

X alice  3
O bob    1
`;

const FOURTH_BOARD = `
    0   1   2
 0  •───•   •
    │ O │
 1  •───•   •

 2  •   •   •
`;

test('with no Stellar CLI that is new enough, the demo plays through the JS SDK and says so', async () => {
  const [cache, own] = [await scratchFile('cache'), await scratchFile('bin')];
  await mkdir(own);
  await writeFile(join(own, 'stellar'), "#!/bin/sh\necho 'stellar 23.0.0'\n", { mode: 0o755 });
  const env = { DOTS_CACHE: cache, PATH: [own, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter) };
  const { stdout, stderr } = await promisify(execFile)(join(ROOT, 'scripts/demo.sh'), { env });

  assert.match(stderr, /played through Stellar's JS SDK/);
  assert.match(stdout, /^Score: {2}alice 3, bob 1\nWinner: alice\nFees: {3}0\.0*[1-9]\d* XLM for all the moves$/m);
  assert.equal(stdout.match(/^> match\.play/gm)?.length, 10);
  assert.ok(stdout.includes(FOURTH_BOARD) && stdout.includes(LAST_BOARD), stdout);
});
