// What a watchtower does for players who are away, and what it leaves alone.

import assert from 'node:assert/strict';
import fs, { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { wasmOf, XLM } from '../client/support/world.ts';
import { until } from '../devnet/support/until.ts';
import { secondWasmPath } from '../support/paths.ts';
import type { Fields, Request } from '../support/relay.ts';
import { passTimeUntil, startTowerWorld } from './support.ts';

const STAKE = 25n * XLM;

/** Each test has a network of its own, since a watchtower takes up every match that it finds. */
async function setUp() {
  const world = await startTowerWorld();
  const credits = () => Promise.all(world.players.map(async (player) => (await world.arena.getPlayer(player)).credit));
  return { world, credits };
}

test('it answers an old log near the deadline, claims, and settles, so that the absent winner is paid', async (t) => {
  const { world, credits } = await setUp();
  const between = await world.relay(t);
  const tower = await world.tower(t, { config: world.config({ rpcUrl: between.url }) });
  const before = await world.host.network.balance(tower.key.publicKey());
  const match = await world.staked(STAKE);
  await tower.says(`${match.address}: watching, with 25 XLM from each player.`);
  await match.say(7);
  await match.post(6);

  // With a third of the clock left, a player who is present may still act.
  await match.advanceToDeadline(-200);
  const polls = between.count('getEvents');
  await until('it has looked again', () => between.count('getEvents') > polls + 20);
  assert.deepEqual(between.sent(), []);

  await match.advanceToDeadline(-100);
  await tower.says(/posted the best signed log/);
  assert.equal((await match.state()).moves.length, 7);
  await match.advanceToDeadline(31);
  await tower.says(/no longer watched: nothing is left to do/);
  assert.deepEqual(await credits(), [2n * STAKE, 0n]);

  const paid = tower.lines.flatMap(
    (line) => /: (posted|claimed|settled) .* for ([\d.]+) XLM/.exec(line)?.slice(1).join(' ') ?? [],
  );
  t.diagnostic(paid.join(', '));
  assert.deepEqual(
    paid.map((each) => each.split(' ')[0]),
    ['posted', 'claimed', 'settled'],
  );
  const told = paid.reduce((sum, each) => sum + Math.round(Number(each.split(' ')[1]) * 1e7), 0);
  assert.equal((before ?? 0n) - ((await world.host.network.balance(tower.key.publicKey())) ?? 0n), BigInt(told));
});

test('it finishes a game that both signed before it started, and settles', async (t) => {
  const { world, credits } = await setUp();
  const match = await world.staked(STAKE);
  await match.say(7, true);
  const tower = await world.tower(t);
  await passTimeUntil(world.devnet, 'it has settled', () => tower.lines.some((line) => line.includes('settled')));
  await tower.says(/finished the game that both players signed/);
  assert.deepEqual([(await match.state()).outcome?.reason, await credits()], ['played', [2n * STAKE, 0n]]);
});

test('it posts nothing that would leave the result the same, and claims outside the arena too', async (t) => {
  const { world } = await setUp();
  const match = await world.free();
  await match.say(5);
  await match.post(3);
  await match.advanceToDeadline(-30);
  const tower = await world.tower(t);
  await tower.says(/watching, with no stake/);
  await passTimeUntil(world.devnet, 'it has claimed', () => tower.lines.some((line) => line.includes('claimed')));
  const { moves, outcome } = await match.state();
  assert.deepEqual([moves.length, outcome?.reason, outcome?.winner], [3, 'timeout', 0]);
});

test("it passes over a stranger's code, and events that cannot be read or followed up", async (t) => {
  const { world } = await setUp();
  // A custom section makes it other code, which behaves the same.
  const impostor = await world.free(Buffer.concat([wasmOf('connect_four'), Buffer.of(0, 2, 1, 0x78)]));
  const between = await world.relay(t);
  between.on('getEvents', async ({ params, pass }) => {
    const page = await pass();
    const [event] = page.events as Fields[];
    if (event === undefined || JSON.stringify(params).includes('contractIds')) return page;
    const bad = [
      { ...event, value: '////', topic: ['////'] },
      { ...event, contractId: 'nobody' },
    ];
    return { ...page, events: [...bad, ...(page.events as Fields[])] };
  });
  const tower = await world.tower(t, { config: world.config({ rpcUrl: between.url }) });
  await tower.says(/^nobody: could not be read: \(bad-input\)/);
  const match = await world.free();
  await tower.says(`${match.address}: watching`);
  assert.ok(!tower.lines.join().includes(impostor.address));
});

test('on released code, which refuses its post, it pays nothing and asks ever more seldom', async (t) => {
  const { world } = await setUp();
  const match = await world.free(readFileSync(secondWasmPath('connect-four')));
  await match.say(7);
  await match.post(6);
  await match.advanceToDeadline(-140);
  const between = await world.relay(t);
  const began = performance.now();
  const tower = await world.tower(t, { config: world.config({ rpcUrl: between.url }) });
  await tower.says(/could not post: \(NotAPlayer\)/);
  const tries = (): number =>
    between.seen.filter(({ params }) =>
      atob(((params as Fields | null)?.transaction as string | undefined) ?? '').includes('post_turns'),
    ).length;
  await until('it has tried three times', () => tries() >= 3);
  assert.ok(tries() <= 1 + Math.log2(1 + (performance.now() - began) / 1000));

  // Nor does it claim for the cheat.
  await match.advanceToDeadline(60);
  await tower.says(/no longer watched/);
  assert.deepEqual([between.sent(), tower.lines.filter((line) => line.includes('could not')).length], [[], 1]);
});

test('it sits out an RPC and a relay that are away, and says so once', async (t) => {
  const { world } = await setUp();
  const between = await world.relay(t);
  const tower = await world.tower(t, { config: world.config({ rpcUrl: between.url }) });
  const mend = between.on('*', () => 'drop');
  await world.devnet.cutNostr();
  const match = await world.staked(STAKE);
  await tower.says(/Cannot look for new channels: \(unreachable\)/);
  mend();
  await tower.says(/No relay answers/);
  await world.devnet.restoreNostr();
  await match.say(7);
  await match.post(6);
  await match.advanceToDeadline(-140);
  await tower.says(/posted the best signed log/);
  await tower.says(/A relay answers again/);
  assert.equal(tower.lines.filter((line) => line.startsWith('Cannot look')).length, 1);
});

test('with a full disk it says so, and defends from memory', async (t) => {
  const { world } = await setUp();
  const tower = await world.tower(t);
  t.mock.method(fs, 'writeFileSync', () => assert.fail('No space left'));
  const match = await world.staked(STAKE);
  await match.say(7);
  await match.post(6);
  await match.advanceToDeadline(-140);
  await tower.says(/posted the best signed log/);
  assert.equal(
    tower.lines.filter((line) => /^Going on from memory: \(bad-save\) .* No space left/.test(line)).length,
    1,
  );
});

test('a node that has yet to see an opening does not make it pass the match over', async (t) => {
  const { world } = await setUp();
  const between = await world.relay(t);
  const { sequence } = await world.devnet.advance({});
  const match = await world.free();
  const beforeTheOpening = async ({ pass }: Request) => ({ ...(await pass()), latestLedger: sequence, entries: [] });
  between.on('getEvents', ({ pass }) => (between.on('getLedgerEntries', beforeTheOpening, 2), pass()), 1);
  const tower = await world.tower(t, { config: world.config({ rpcUrl: between.url }) });
  await tower.says(`${match.address}: watching`);
  assert.deepEqual(
    tower.lines.filter((line) => line.includes('could not')),
    [],
  );
});
