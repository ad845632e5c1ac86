// Live games, keys and pooled matches, as the plugin and the npm client's agenda see them.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { connect } from 'dots-and-boxes-client';
import { type Arena, openArena } from 'dots-and-boxes-client/arena';

import { addPooledMatch } from '../support/pooled-match.ts';
import { startPlugin } from './support/plugin.ts';

const XLM = 10_000_000n;
const HOUR_SECONDS = 3_600;
const DAY_SECONDS = 24 * HOUR_SECONDS;

const plugin = await startPlugin();
const { cli, devnet, relay, viaRelay } = plugin;
const arenaAddress = await plugin.newArena();
const options = { rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase, outboxStore: 'memory' } as const;
const open = async (): Promise<Arena> => openArena(await connect(options), arenaAddress);
const arena = await open();
const secretOf = async (name: string): Promise<Keypair> => Keypair.fromSecret(await cli.run('keys', 'secret', name));
const alice = await secretOf('alice');
const bob = await secretOf('bob');
const pooled = await addPooledMatch(devnet, arena, [alice, bob], 20n * XLM);
const match = pooled.address;

async function refused(words: string, status: number, message: RegExp): Promise<void> {
  const finished = await plugin.attempt(words);
  assert.match(finished.stderr, message);
  assert.equal(finished.status, status);
}

async function listed(words: string): Promise<Record<string, Record<string, unknown>>[]> {
  const lines = (await plugin.run(`games ${words} --json`)).split('\n');
  return lines.map((line) => JSON.parse(line) as Record<string, Record<string, unknown>>);
}

const pass = (seconds: number): Promise<unknown> => devnet.advance({ seconds, ledgers: 1 });

test('a live game is shown with its round, and its payout refills the budget before it is collected', async () => {
  assert.match(await plugin.run(`show ${match}`), new RegExp(`\nA vacant match in the pool of ${arena.address}\\.$`));
  assert.match(
    await plugin.run('games alice'),
    /^For live games:\nKey: G\w{55} starts live games for (29|30)days.*\nBudget: 20 XLM of 20 XLM$/,
  );

  const { round } = await pooled.start(5n * XLM);
  const lines = `${match} round ${round}\n  Live Connect Four, 5 XLM each, 1m a move, rated; against G...…....\n  Instant play, off chain`;
  assert.match(await plugin.run('arena status alice'), new RegExp(`Budget: 15 XLM of 20 XLM\n${lines}`));
  assert.match(await plugin.run('games alice'), new RegExp(`^Live:\n${lines}`));
  assert.match(
    await plugin.run(`show ${match}`),
    new RegExp(`Round ${round} of a pooled match.* host, ${arena.address}`),
  );
  const { seating, ranked } = JSON.parse(await plugin.run(`show ${match} --json`)) as {
    seating: { host: string; round: number };
    ranked: boolean;
  };
  assert.deepEqual([seating.host, seating.round, ranked], [arena.address, round, false]);
  assert.equal(await plugin.run('arena collect --source alice'), 'There is nothing to withdraw.');

  await refused(`move ${match} 3 --source alice`, 1, /--insist/);
  await plugin.run(`resign ${match} --round ${round} --source bob`);
  const [live, key, credit] = await listed('alice');
  assert.deepEqual(
    [live?.live?.situation, key?.key?.key, key?.key?.budget, credit?.collectable],
    ['won', pooled.seats[0].key.publicKey(), String(15n * XLM), String(5n * XLM)],
  );
  assert.equal(await plugin.run('arena collect --source alice'), 'Paid 5 XLM to alice.');
  const status = JSON.parse(await plugin.run('arena status alice --json')) as {
    key: { budget: string };
    live_games: [];
  };
  assert.deepEqual([status.key.budget, status.live_games], [String(20n * XLM), []]);
});

test('games notices a settlement that names no player, and is then idle at five requests', async () => {
  await plugin.run(`resign ${await plugin.newMatch('--game connect-four')} --source bob`);
  await pooled.start(0n);
  await plugin.run(`resign ${match} --source alice`);
  const kinds = async (words: string): Promise<unknown[]> => (await listed(words)).map(({ kind }) => kind);
  assert.deepEqual(await kinds('bob'), ['live', 'match', 'key', 'credit']);
  await arena.settle(match, alice);
  assert.deepEqual(await kinds('bob'), ['match', 'key', 'credit']);
  relay.reset();
  assert.deepEqual([await kinds(`bob ${viaRelay}`), relay.seen.length], [['match', 'key', 'credit'], 5]);
});

test('an action for one round is not signed once the match holds the next', async () => {
  const { round } = await pooled.start(0n);
  relay.reset();
  // The command has read the match by the time that it asks for its account's sequence number.
  const stopWaiting = relay.on('getLedgerEntries', async ({ params, pass }) => {
    const isAccount = (params.keys as string[]).some((key) => key.startsWith('AAAAAAAAAA'));
    if (!isAccount) return pass();
    stopWaiting();
    await plugin.run(`resign ${match} --source bob`);
    await arena.settle(match, bob);
    await pooled.start(0n);
    return pass();
  });
  await refused(`resign ${match} --source alice ${viaRelay}`, 3, /does not hold this game any more/);
  assert.deepEqual([relay.sent(), (await plugin.state(match)).outcome], [[], undefined]);

  for (const command of ['show', 'resign --source alice']) {
    await refused(`${command} ${match} --round ${round}`, 3, /does not hold this game any more/);
  }
  await refused(`show ${await plugin.newMatch('--game connect-four')} --round 1`, 3, /pooled/);
  await plugin.run(`resign ${match} --source bob`);
  await plugin.run(`arena settle ${match} --source bob`);
});

test('collect starts an abandoned game’s clock, and later calls it off', async () => {
  const before = (await arena.getLivePlayer(plugin.bob)).budget;
  await pooled.start(2n * XLM);
  await pass(HOUR_SECONDS);
  assert.match(await plugin.run('arena status bob'), /Unfinished after an hour; collect to start its clock/);
  assert.match((await plugin.attempt('arena collect --source bob')).stderr, /Started the clock; collect again in 5m/);
  await pass(301);
  assert.match((await plugin.attempt('arena collect --source bob')).stderr, /Ended on time: C\w+\nSettled/);
  const { budget, games } = await arena.getLivePlayer(plugin.bob);
  assert.deepEqual([budget, games], [before, []]);
});

test('the npm client collects live games by the same agenda', async () => {
  const game = await pooled.start(3n * XLM);
  await pass(HOUR_SECONDS);
  // A client that was open during that jump would not know the time yet.
  const arena = await open();
  const steps: string[] = [];
  const onStep = (step: string): number => steps.push(step);
  const [found] = (await arena.getAgenda(plugin.alice)).liveGames;
  assert.deepEqual([found?.game.round, found?.situation, found?.abandoned], [game.round, 'off-chain', true]);
  assert.equal(await arena.collect(alice, { onStep }), 0n);

  for (const [index, player] of ['alice', 'bob', 'alice'].entries()) {
    await plugin.run(`move ${match} ${index} --insist --source ${player}`);
  }
  await pass(301);
  assert.equal((await arena.getAgenda(plugin.alice)).collectable, 3n * XLM);
  assert.equal(await arena.collect(alice, { onStep }), 3n * XLM);
  assert.deepEqual(steps, ['start-clock', 'claim-timeout', 'settle', 'withdraw']);
});

test('a change of rating is not guessed across a live game', async () => {
  async function beatBob(): Promise<void> {
    await pass(DAY_SECONDS);
    const id = await plugin.run('arena challenge --source alice --game connect-four');
    await plugin.run(`resign ${await plugin.run(`arena accept ${id} --source bob`)} --source bob`);
    await plugin.run('arena collect --source alice');
  }
  await beatBob();
  await pass(DAY_SECONDS);
  await pooled.start(0n);
  await plugin.run(`resign ${match} --source bob`);
  await arena.settle(match, alice);
  await beatBob();
  const { elo } = (await arena.getPlayer(plugin.alice)).ratings['connect-four'];
  const newest = (await listed('alice')).find(({ arena: record }) => record);
  assert.deepEqual([newest?.arena?.elo, newest?.arena?.elo_change], [elo, null]);
});

test('a revoked key’s budget is credit, which a challenge and an acceptance can stake', async () => {
  await pass(31 * DAY_SECONDS);
  assert.match(await plugin.run('arena status alice'), /Key: G\w+ has expired; `stellar dots arena revoke-key`/);
  for (const player of ['alice', 'bob'])
    assert.match(await plugin.run(`arena revoke-key --source ${player}`), /^Revoked/);
  await refused('arena revoke-key --source bob', 3, /key/);
  const credits = (): Promise<bigint[]> =>
    Promise.all([plugin.alice, plugin.bob].map(async (player) => (await arena.getPlayer(player)).credit));
  assert.deepEqual(await credits(), [20n * XLM, 12n * XLM]);
  assert.doesNotMatch(await plugin.run('games alice'), /Key:/);

  const id = await plugin.run('arena challenge --source alice --stake 15 --from-credit');
  await plugin.run(`arena accept ${id} --source bob --stake 15 --from-credit`);
  assert.deepEqual(await credits(), [5n * XLM, 0n]);
});
