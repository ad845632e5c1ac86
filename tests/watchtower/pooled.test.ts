// What a watchtower does for the arena's live games, one round after another.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Asset } from '@stellar/stellar-sdk';

import { holdings, invited, regulars } from '../arena/rated-support.ts';
import { drop } from '../client/support/live.ts';
import { XLM } from '../client/support/world.ts';
import { until } from '../devnet/support/until.ts';
import { addPooledMatch } from '../support/pooled-match.ts';
import { advanceToDeadline, channelOf, passTimeUntil, startTowerWorld } from './support.ts';

const BUDGET = 20n * XLM;
const STAKE = 5n * XLM;
const HOUR_SECONDS = 3_600;

async function setUp() {
  const world = await startTowerWorld();
  const { devnet, arena, alice, bob, players } = world;
  const pooled = await addPooledMatch(devnet, arena, [alice, bob], BUDGET);
  const budgets = () => Promise.all(players.map(async (player) => (await arena.getLivePlayer(player)).budget));
  return { world, pooled, budgets };
}

const paidFor = (lines: readonly string[]): string[] =>
  lines.flatMap((line) => /: (\w+) .* XLM, in /.exec(line)?.[1] ?? []);

test('it answers an old log by round: a longer log from the round before does not count', async (t) => {
  const { world, pooled, budgets } = await setUp();
  const tower = await world.tower(t);
  // The first seat wins the first round on the board, and is on turn after four moves of the second.
  for (const [stake, said, posted] of [
    [STAKE, 7, 6],
    [2n * STAKE, 4, 3],
  ] as const) {
    const game = await pooled.start(stake);
    await tower.says(`watching round ${game.round}, with ${stake / XLM} XLM from each player`);
    const channel = await channelOf(world, pooled.address, pooled.seats);
    await channel.say(said);
    await channel.post(posted);
    await channel.advanceToDeadline(-19);
    await until('it has posted', async () => (await channel.state()).moves.length === said);
    await channel.advanceToDeadline(31);
    await until('it has settled', async () => (await world.arena.getLiveGame(game)).settled);
  }
  assert.deepEqual(await budgets(), [BUDGET - 2n * STAKE, BUDGET]);
});

test('it returns an abandoned match to the pool, and leaves another host’s alone', async (t) => {
  const { world, pooled, budgets } = await setUp();
  const { devnet, arena } = world;
  const other = await world.deploy(Asset.native().contractId(devnet.passphrase));
  const foreign = await addPooledMatch(devnet, other, [world.alice, world.bob], BUDGET);
  await foreign.start(STAKE);
  const tower = await world.tower(t);
  await pooled.start(STAKE);
  await tower.says(`${pooled.address}: watching round`);

  await devnet.advance({ seconds: HOUR_SECONDS, ledgers: 1 });
  await tower.says(/started the clock of an abandoned game/);
  await devnet.advance({ seconds: 331, ledgers: 1 });
  await tower.says(/no longer watched/);
  assert.deepEqual(paidFor(tower.lines), ['started', 'claimed', 'settled']);
  assert.deepEqual(await budgets(), [BUDGET, BUDGET]);
  assert.notEqual((await arena.getPool({ game: 'connect-four' })).matches[0]?.freeAt, null);
  assert.ok(tower.lines.every((line) => !line.includes(foreign.address)));
});

test('its caps hold for an abandoned game too', async (t) => {
  const { world, pooled } = await setUp();
  const tower = await world.tower(t, { maxPerMatch: 1_000n });
  await pooled.start(STAKE);
  await tower.says(/watching round/);
  await world.devnet.advance({ seconds: HOUR_SECONDS, ledgers: 1 });
  await tower.says(/could not start-clock: .*the caps leave/);
  assert.equal((await world.host.join(pooled.address)).state.channel?.stage, 'open');
});

test('after an outage in which the match was seated again, it takes up the new round and its stake', async (t) => {
  const { world, pooled } = await setUp();
  const between = await world.relay(t);
  const tower = await world.tower(t, { config: world.config({ rpcUrl: between.url }) });
  await pooled.start(0n);
  await tower.says(/watching round \d+, with no stake/);
  const endOutage = between.on('*', () => 503);
  await (await channelOf(world, pooled.address, pooled.seats)).resign();
  await world.arena.settle(pooled.address, world.alice);
  const { round } = await pooled.start(STAKE);
  endOutage();
  await tower.says(`watching round ${round}, with 5 XLM from each player`);
  assert.deepEqual(between.sent(), []);
});

test('it holds a seat to its resignation, though the winner is away and on turn', async (t) => {
  const { world, pooled, budgets } = await setUp();
  const tower = await world.tower(t);
  await pooled.start(STAKE);
  await tower.says(/watching round/);
  await (await channelOf(world, pooled.address, pooled.seats)).sayAndResign(3);
  await passTimeUntil(world.devnet, 'it has settled', () => paidFor(tower.lines).includes('settled'));
  assert.deepEqual(
    [paidFor(tower.lines), await budgets()],
    [
      ['ended', 'settled'],
      [BUDGET - STAKE, BUDGET],
    ],
  );
});

test('a rated game that both clients leave goes to the player who was not on turn', async (t) => {
  const world = await startTowerWorld();
  const { devnet, arena } = world;
  const address = await arena.addMatch({ game: 'connect-four' }, 0, world.alice);
  const tower = await world.tower(t);
  const [alice, bob] = await regulars(world, t);
  await drop(await invited(alice, bob), 3, 3, 4);
  await Promise.all([alice.live.close(), bob.live.close(), tower.says(/watching round/)]);

  await devnet.advance({ seconds: HOUR_SECONDS, ledgers: 1 });
  await passTimeUntil(devnet, 'it has started the clock', () => paidFor(tower.lines).includes('started'));
  await advanceToDeadline(world, address, -19);
  await tower.says(/posted the best signed log/);
  await advanceToDeadline(world, address, 31);
  await tower.says(/settled in the arena/);
  assert.deepEqual(await holdings(alice), [BUDGET, STAKE]);
});
