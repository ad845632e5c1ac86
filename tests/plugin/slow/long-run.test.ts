// A run of captures too long for one transaction, on a board whose log has two bytes to a move.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { corridor } from '../support/corridor.ts';
import { startPlugin } from '../support/plugin.ts';

const DOTS = 12;

const plugin = await startPlugin();

test('120 captures go in two transactions', async () => {
  const match = await plugin.newMatch(`--size ${DOTS}`);
  await plugin.playTurns(match, corridor(DOTS));
  plugin.relay.reset();
  await plugin.run(`move ${match} take -s alice ${plugin.viaRelay}`);
  assert.equal(plugin.relay.count('sendTransaction'), 2);
  assert.deepEqual((await plugin.state(match)).score, [121, 0]);
});
