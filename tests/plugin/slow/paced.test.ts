// A match at a public network's pace.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { moveEverywhere } from '../support/busy-account.ts';
import { playThroughSurge } from '../support/congested.ts';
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

test('one account moves in four matches at once on the shortest clock', async () => {
  assert.equal((await moveEverywhere(plugin, 4, '30s')).played, 4);
});

test('in eight such matches, the moves that no ledger has room for are reported as late', async (context) => {
  const result = await moveEverywhere(plugin, 8, '30s');
  context.diagnostic(JSON.stringify(result));
  // An account has one transaction in a ledger, and the clock lasts for six ledgers.
  assert.ok(result.played >= 5 && result.played <= 6 + Math.ceil(result.spreadSeconds / 5));
});

test('a match on the shortest clock is played out on a congested network', () => playThroughSurge(plugin));
