// A run of captures too long for one transaction, on a board whose log has two bytes to a move.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startPlugin } from '../support/plugin.ts';

const DOTS = 12;

const plugin = await startPlugin();

/** The walls of one corridor that winds through every square. */
function walls(): string[] {
  const edges: string[] = [];
  for (let y = 0; y < DOTS; y += 1) {
    const isBorder = y === 0 || y === DOTS - 1;
    const gap = isBorder ? null : (y % 2) * (DOTS - 2);
    for (let x = 0; x < DOTS - 1; x += 1) if (x !== gap) edges.push(`${x},${y}r`);
    if (y < DOTS - 1) edges.push(`0,${y}d`, `${DOTS - 1},${y}d`);
  }
  return edges;
}

test('120 captures go in two transactions', async () => {
  const match = await plugin.newMatch(`--size ${DOTS}`);
  await plugin.playTurns(match, walls());
  plugin.relay.reset();
  await plugin.run(`move ${match} take -s alice ${plugin.viaRelay}`);
  assert.equal(plugin.relay.count('sendTransaction'), 2);
  assert.deepEqual((await plugin.state(match)).score, [121, 0]);
});
