// Instant play when the opponent cheats or leaves, or the relay does.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { ChainMatch } from 'dots-and-boxes-client';

import { until } from '../devnet/support/until.ts';
import { hoard } from '../support/channel.ts';
import { CLOCKED_DOTS, openTable, playOn, seeing } from './support/instant.ts';
import { startWorld } from './support/world.ts';

const world = await startWorld();
const { bob, devnet } = world;
const RANKED = { ...CLOCKED_DOTS, ranked: true };
const PAST_THE_DEADLINE = { seconds: RANKED.moveSeconds + 1 };

const isStored = (match: ChainMatch) =>
  until('the contract has caught up', () => match.state.channel?.stage === 'on-chain' && !match.state.channel.ahead);

test('a stale log is outranked, and a cheat who then stops loses on time', async (t) => {
  const table = await openTable(world, t, RANKED);
  await playOn(world, table, 1);
  const postStale = hoard(table.stores[1], table.hers.address);
  await playOn(world, table, 5);
  const { moves } = table.hers.state;
  table.his.instant?.close();

  await postStale(await world.client(), bob, [11]);
  await isStored(table.hers);
  assert.deepEqual(table.hers.state.moves, moves);
  await devnet.advance(PAST_THE_DEADLINE);
  await table.hers.instant?.done();
  assert.deepEqual([table.hers.state.outcome, table.hers.state.moves], [{ winner: 0, reason: 'timeout' }, moves]);
});

test('a signed blunder cannot be taken back on chain', async (t) => {
  const table = await openTable(world, t, RANKED);
  await playOn(world, table, 3);
  const postOther = hoard(table.stores[1], table.hers.address);
  await playOn(world, table, 4);
  const { moves } = table.hers.state;
  table.his.instant?.close();

  await postOther(await world.client(), bob, [11]);
  await until('she sees the clock', () => table.hers.state.channel?.stage === 'on-chain');
  assert.deepEqual(table.hers.state.moves, moves);
  await table.hers.play([
    [0, 2],
    [1, 2],
  ]);
  await isStored(table.hers);
  assert.deepEqual(table.hers.state.moves.slice(0, 4), moves);
});

test('an opponent who goes silent is put on the clock, and loses when it runs out', async (t) => {
  const table = await openTable(world, t, RANKED);
  await playOn(world, table, 3);
  table.his.instant?.close();
  await devnet.advance(PAST_THE_DEADLINE);
  await isStored(table.hers);
  assert.equal(table.hers.state.channel?.retreat, 'overrun');
  await devnet.advance(PAST_THE_DEADLINE);
  await table.hers.instant?.done();
  assert.deepEqual(table.hers.state.outcome, { winner: 0, reason: 'timeout' });
});

test('a finished game that the loser does not sign is provisional, exports, and is won at the deadline', async (t) => {
  const table = await openTable(world, t, { game: 'connect-four', moveSeconds: 600, ranked: true });
  for (const [index, column] of [0, 1, 0, 1, 0, 1].entries()) {
    await (index % 2 === 0 ? table.hers : table.his).play(column);
    await seeing(index + 1, table.hers, table.his);
  }
  table.his.instant?.close();
  await table.hers.play(0);
  await devnet.advance({ seconds: 20 });
  await isStored(table.hers);
  const { status, outcome, channel } = table.hers.state;
  assert.deepEqual([status, outcome, channel?.provisional, channel?.retreat], ['in-progress', null, true, 'unsigned']);
  assert.equal((await world.client()).engine.importLog(table.hers.exportLog()).moves.length, 7);

  await devnet.advance(PAST_THE_DEADLINE);
  await table.hers.instant?.done();
  assert.deepEqual(table.hers.state.outcome, { winner: 0, reason: 'played' });
});

test('without its relay a match goes on chain, and ends there', async (t) => {
  const table = await openTable(world, t, RANKED);
  await playOn(world, table, 5);
  await devnet.cutNostr();
  t.after(() => devnet.restoreNostr());
  await playOn(world, table, 6);
  assert.ok([table.hers, table.his].some(({ state }) => state.channel?.retreat === 'relay-away'));
  await playOn(world, table);
  await Promise.all([isStored(table.hers), isStored(table.his)]);
  const { winner } = table.hers.state.finish ?? {};
  await devnet.advance(PAST_THE_DEADLINE);
  await until('it ends', () => table.hers.state.outcome !== null);
  assert.deepEqual(table.hers.state.outcome, { winner, reason: 'played' });
});
