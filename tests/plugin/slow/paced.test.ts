// A match at a public network's pace.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { followHints } from '../support/person.ts';
import { startPlugin } from '../support/plugin.ts';

const plugin = await startPlugin({ ledgerSeconds: 5 });

test('a person beats a bot on the shortest clock, with five seconds to a ledger', async () => {
  const match = await plugin.newMatch('--size 3 --clock 30s --ranked');
  const bot = plugin.start(`autoplay ${match} -s bob --bot expert --claim`);
  const terminal = plugin.terminal(`play ${match} -s alice`);
  await followHints(terminal);
  assert.deepEqual([await terminal.finished(), await bot.finished()], [0, 0]);
  const end = await plugin.state(match);
  assert.deepEqual([end.score, end.outcome?.reason], [[3, 1], 'Played']);
});
