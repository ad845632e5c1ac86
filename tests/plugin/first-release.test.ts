// Matches and an arena on the first release's code, which has no channel.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { connect, createClient } from 'dots-and-boxes-client';
import { openArena } from 'dots-and-boxes-client/arena';

import { firstWasmPath } from '../support/paths.ts';
import { startPlugin } from './support/plugin.ts';

const plugin = await startPlugin();
const { cli, devnet } = plugin;
const arenaAddress = await plugin.newArena(firstWasmPath);
const run = (words: string): Promise<string> => plugin.run(`${words} --released-only`);

test('a match plays to its end, even with a delegate that never expires', async () => {
  const match = await plugin.newMatch(`--size 2 --clock 1h --wasm ${firstWasmPath('dots')}`);
  const forever = ['--player=alice', `--delegate=${Keypair.random().publicKey()}`, `--expires_at=${2n ** 64n - 1n}`];
  await cli.run('contract', 'invoke', `--id=${match}`, '-s=alice', '--', 'set_delegate', ...forever);
  assert.match(await run(`show ${match}`), /\(delegate G...…....\)\n.*\nalice to move, /);
  assert.equal((await plugin.attempt(`start-clock ${match} --source alice --insist`)).status, 3);

  await plugin.playTurns(match, ['A1-B1', 'A2-B2', 'A1-A2', 'B1-B2']);
  const { outcome, channel } = await plugin.state(match);
  assert.deepEqual([outcome?.winner, outcome?.reason, channel], [1, 'Played', null]);
  assert.match(await run('games bob'), new RegExp(`Finished:\n${match}\n.*\n  Won`));
});

test("the arena's matches play, settle and pay from the plugin", async () => {
  const id = await run('arena challenge --source alice --stake 5 --size 2');
  const match = await run(`arena accept ${id} --source bob --stake 5`);
  await plugin.playTurns(match, ['A1-B1', 'A2-B2', 'A1-A2', 'B1-B2']);
  assert.equal(await run('arena collect --source bob'), 'Paid 10 XLM to bob.');
});

test("the arena's matches play, settle and pay from a client that would play instantly", async () => {
  const settings = { rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase, pollMilliseconds: 20 };
  const client = await createClient({ ...settings, relays: [devnet.relayUrl] });
  const [carol, dave] = [Keypair.random(), Keypair.random()];
  for (const key of [carol, dave]) await client.network.requestAirdrop(key.publicKey());
  const arena = await openArena(client.network, arenaAddress);
  const terms = {
    game: 'connect-four',
    stake: 70n,
    moveSeconds: 600,
    expiresAt: client.network.now() + 3_600,
  } as const;
  const address = await arena.accept(await arena.challenge(terms, carol), dave);

  const [hers, his] = [await client.join(address, { signer: carol }), await client.join(address, { signer: dave })];
  assert.deepEqual([hers.instant, his.instant], [undefined, undefined]);
  for (const column of [0, 1, 0, 1, 0, 1, 0]) {
    const mover = column === 0 ? hers : his;
    await mover.refresh();
    await mover.play(column);
  }
  assert.equal(await arena.collect(carol), 140n);
});

test('an arena without live games says what it lacks, and is asked about them only once', async () => {
  for (const command of ['revoke-key', 'challenge --stake 1 --from-credit']) {
    const { status, stderr } = await plugin.attempt(`arena ${command} --source alice`);
    assert.match(stderr, /This arena is of an earlier release/);
    assert.equal(status, 1);
  }
  const status = JSON.parse(await run('arena status bob --json')) as { key: unknown; live_games: unknown };
  assert.deepEqual([status.key, status.live_games], [null, []]);
  const network = await connect({ rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase });
  assert.equal((await (await openArena(network, arenaAddress)).getAgenda(plugin.bob)).livePlayer, null);

  await run('games bob');
  plugin.relay.reset();
  await run(`games bob ${plugin.viaRelay}`);
  assert.equal(plugin.relay.seen.length, 5);
});
