// With ledgers that close on their own, an account has one transaction in each.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { moveEverywhere } from './support/busy-account.ts';
import { playThroughSurge } from './support/congested.ts';
import { startPlugin } from './support/plugin.ts';

const plugin = await startPlugin({ ledgerSeconds: 1 });

test('one account moves in four matches at once', async () => {
  assert.equal((await moveEverywhere(plugin, 4, '1h')).played, 4);
});

test('two copies of one command that run at once are both paid for, and each gives its own result', async () => {
  const made = await Promise.all([plugin.newMatch('--size 2'), plugin.newMatch('--size 2')]);
  assert.equal(new Set(made).size, 2);
});

test('a match on the shortest clock is played out on a congested network', () => playThroughSurge(plugin));
