// Anyone can try to drain a watchtower, or to fill it.

import assert from 'node:assert/strict';
import { globSync, rmSync } from 'node:fs';
import { test } from 'node:test';

import { runWatchtower } from 'dots-and-boxes-client/watchtower';

import { fails } from '../client/support/asserts.ts';
import { XLM } from '../client/support/world.ts';
import { until } from '../devnet/support/until.ts';
import { type Channel, passTimeUntil, startTowerWorld } from './support.ts';

async function needsDefence(match: Channel): Promise<void> {
  await match.say(7);
  await match.post(6);
  await match.advanceToDeadline(-140);
}

test('a stake takes the place of a free match, which gets it back afterwards', async (t) => {
  const world = await startTowerWorld();
  const tower = await world.tower(t, { maxMatches: 1 });
  const free = await world.free();
  await tower.says(`${free.address}: watching`);
  const staked = await world.staked(XLM);
  await tower.says(`${free.address}: no longer watched: another match has taken its place`);
  const lesser = await world.staked(XLM / 2n);
  await tower.says(`${lesser.address}: not watched, since every place is taken`);

  for (const match of [staked, lesser]) await match.say(7, true);
  const watched = (): string[] => tower.lines.flatMap((line) => /^(\w+): watching/.exec(line)?.[1] ?? []);
  await passTimeUntil(world.devnet, 'each has had its turn', () => watched().length === 4);
  assert.deepEqual(watched(), [free.address, staked.address, lesser.address, free.address]);
});

test('it signs nothing that could pass the cap for a match', async (t) => {
  const world = await startTowerWorld();
  const match = await world.staked(XLM);
  await needsDefence(match);
  const between = await world.relay(t);
  const tower = await world.tower(t, { maxPerMatch: 1000n, config: world.config({ rpcUrl: between.url }) });
  await tower.says(/could not post: \(signature-rejected\) It may cost 0\.\d+ XLM, and the caps leave 0\.0001 XLM/);
  assert.deepEqual(between.sent(), []);
});

test("the day's cap holds over all matches and across a restart, until the next day", async (t) => {
  const world = await startTowerWorld();
  // Begin at midnight, so that none falls within the test.
  const toMidnight = async (): Promise<unknown> =>
    world.devnet.advance({
      seconds: 86_400 - ((await world.devnet.advance({ ledgers: 1 })).closeTime % 86_400),
      ledgers: 1,
    });
  await toMidnight();
  const first = await world.free();
  await needsDefence(first);
  await world.devnet.congest({ inclusionFee: 500_000 });
  const generous = await world.tower(t);
  const { key } = generous;
  await generous.says(/posted/);
  await generous.stop();
  await world.devnet.congest({ inclusionFee: 0 });
  const fee = BigInt(Math.round(1e7 * Number(/for ([\d.]+) XLM, in/.exec(generous.lines.join())?.[1])));

  const second = await world.staked(XLM);
  await second.say(7, true);
  const frugal = await world.tower(t, { key, maxPerDay: fee + 1n });
  await passTimeUntil(world.devnet, 'it is refused', () =>
    frugal.lines.some((line) => line.includes(`${second.address}: could not`)),
  );
  await frugal.says(/could not finish: .* the caps leave 0\.0000001 XLM/);
  await frugal.stop();

  await toMidnight();
  const rested = await world.tower(t, { key, maxPerDay: fee + 1n });
  await passTimeUntil(world.devnet, 'it has a new day', () => rested.lines.some((line) => line.includes(': finished')));
  assert.equal((await second.state()).outcome?.reason, 'played');
});

test('in a surge it raises its bid, within the cap', async (t) => {
  const world = await startTowerWorld();
  const match = await world.staked(10n * XLM);
  await needsDefence(match);
  // The most that a player would bid for this stake.
  await world.devnet.congest({ inclusionFee: 10_000_000, reported: 100, queueFull: true });
  const tower = await world.tower(t);
  await tower.says(/posted the best signed log, for 2\.0\d+ XLM/);
  assert.equal((await match.state()).moves.length, 7);
});

test('it pays for no restore, whatever its caps', async (t) => {
  const world = await startTowerWorld();
  const match = await world.free();
  const between = await world.relay(t);
  const caps = { maxPerDay: 9000n * XLM, maxPerMatch: 9000n * XLM };
  const tower = await world.tower(t, { ...caps, config: world.config({ rpcUrl: between.url }) });
  await tower.says(/watching/);
  await world.devnet.advance({ ledgers: 4_000_000 });
  await match.say(7, true);
  await passTimeUntil(world.devnet, 'it declines', () => tower.lines.some((line) => line.includes('could not finish')));
  await tower.says(/It would have to restore entries/);
  assert.deepEqual(between.sent(), []);
});

test('a second one with the same key waits for the first, so that the caps hold for both', async (t) => {
  const world = await startTowerWorld();
  const first = await world.tower(t);
  let isStarted = false;
  const starting = world.tower(t, { key: first.key }).finally(() => (isStarted = true));
  const match = await world.free();
  await needsDefence(match);
  await first.says(/posted/);
  assert.equal(isStarted, false);
  await first.stop();
  await (await starting).says(`${match.address}: watching`);
});

test('one whose lock has been taken over ends, and spends nothing more', async (t) => {
  const world = await startTowerWorld();
  const key = await world.fundedKey();
  const between = await world.relay(t);
  const lines = new Array<string>();
  const log = (line: string): void => void lines.push(line);
  const running = runWatchtower({ config: world.config({ rpcUrl: between.url }), key, log, pollMilliseconds: 50 });
  await until('it has started', () => lines.some((line) => line.startsWith('Watching')));
  for (const ticket of globSync(`${process.env.XDG_STATE_HOME ?? ''}/**/locks/watchtower*`)) rmSync(ticket);
  await Promise.all([fails(running, 'bad-save', /another took its lock/), world.staked(XLM)]);
  assert.deepEqual(between.sent(), []);
});

test('of the posts that wait, the greatest stake goes first, whatever the deadlines', async (t) => {
  const world = await startTowerWorld();
  const between = await world.relay(t);
  const matches = [
    await world.staked(1n),
    await world.staked(2n),
    await world.staked(3n),
    await world.staked(100n * XLM),
  ];
  const tower = await world.tower(t, { config: world.config({ rpcUrl: between.url }) });
  for (const match of matches) {
    await tower.says(`${match.address}: watching`);
    await match.say(7);
    await match.post(6);
  }
  // The first post is held until the watchtower has looked again, and all the others wait behind it.
  between.on(
    'sendTransaction',
    async ({ pass }) => {
      const polls = between.count('getEvents');
      await until('it has looked again', () => between.count('getEvents') > polls + 10);
      return pass();
    },
    1,
  );
  await matches[0]?.advanceToDeadline(-135);
  const posted = () => tower.lines.filter((line) => line.includes('posted')).map((line) => line.split(':')[0]);
  await until('all are posted', () => posted().length === matches.length);
  assert.ok(posted().slice(0, 2).includes(matches.at(-1)?.address));
});
