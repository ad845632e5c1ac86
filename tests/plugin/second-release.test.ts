// Matches and an arena on the second release's code, whose channel has no answer window.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { createClient } from 'dots-and-boxes-client';
import { openArena } from 'dots-and-boxes-client/arena';

import { secondWasmPath } from '../support/paths.ts';
import { startPlugin } from './support/plugin.ts';

const plugin = await startPlugin();
const { cli, devnet } = plugin;
const arenaAddress = await plugin.newArena(secondWasmPath);
const run = (words: string): Promise<string> => plugin.run(`${words} --released-only`);
const client = await createClient({
  rpcUrl: devnet.rpcUrl,
  networkPassphrase: devnet.passphrase,
  pollMilliseconds: 20,
  cardKey: '07'.repeat(32),
});
const [carol, dave] = [Keypair.random(), Keypair.random()];
for (const key of [carol, dave]) await client.network.requestAirdrop(key.publicKey());

/** A seeded bot plays both seats. Gives the winner's seat. */
async function playOut(address: string): Promise<number | null> {
  const seats = [await client.join(address, { signer: carol }), await client.join(address, { signer: dave })];
  for (let turn = 0; ;) {
    const mover = seats[turn] ?? assert.fail('nobody is on turn');
    await mover.refresh();
    await mover.playTurn(
      client.engine.botTurn(mover.state, { level: client.engine.botLevels(mover.state.game)[0] ?? '', seed: 1 }),
    );
    const { outcome } = mover.state;
    if (outcome) return outcome.reason === 'played' ? outcome.winner : assert.fail(outcome.reason);
    turn = mover.state.turn;
  }
}

test("the arena's matches of both games play, settle and pay from the plugin", async () => {
  const games = [
    ['--size 2', ['A1-B1', 'A2-B2', 'A1-A2', 'B1-B2']],
    ['--game connect-four', ['a', 'b', 'a', 'b', 'a', 'b', 'c', 'b']],
  ] as const;
  for (const [terms, turns] of games) {
    const id = await run(`arena challenge --source alice --stake 5 ${terms}`);
    await plugin.playTurns(await run(`arena accept ${id} --source bob --stake 5`), [...turns]);
    assert.equal(await run('arena collect --source bob'), 'Paid 10 XLM to bob.');
  }
});

test("the plugin tells a channel's old rules, and claims by them", async () => {
  const match = await plugin.newMatch(`--size 2 --clock 1m --wasm ${secondWasmPath('dots')}`);
  for (const player of ['alice', 'bob']) {
    const key = Buffer.from(Keypair.random().rawPublicKey()).toString('hex');
    await cli.run(
      'contract',
      'invoke',
      `--id=${match}`,
      `-s=${player}`,
      '--',
      'open_channel',
      `--player=${player}`,
      `--key=${key}`,
    );
  }
  const { stderr } = await plugin.attempt(`start-clock ${match} --source alice --insist --released-only`);
  assert.match(stderr, /your opponent can post them.* within 1m, `claim`/);
  await devnet.advance({ seconds: 61 });
  assert.match(await run(`claim ${match} --source alice`), /Aborted/);
});

test("the arena's matches of both games play, settle and pay from the client", async () => {
  const arena = await openArena(client.network, arenaAddress);
  for (const board of [{ game: 'dots', gridSize: 2 }, { game: 'connect-four' }] as const) {
    assert.equal(await arena.hasAnswerWindow(board.game), false);
    const terms = { ...board, stake: 70n, moveSeconds: 600, expiresAt: client.network.now() + 3_600 };
    const winner = await playOut(await arena.accept(await arena.challenge(terms, carol), dave));
    assert.equal(await arena.collect(winner === 0 ? carol : dave), winner === null ? 70n : 140n);
  }
});

test('Wild Dots plays to its end from the plugin and from the client', async () => {
  const terms = `--game wild-dots --size 2 --wasm ${secondWasmPath('wild-dots')}`;
  const match = await plugin.newMatch(terms);
  const bots = ['alice', 'bob'].map((name) =>
    plugin.startAlone(`autoplay ${match} --source ${name} --bot random --seed 1 --released-only`),
  );
  for (const bot of bots) assert.equal(await bot.finished(), 0, bot.output);
  assert.equal((await plugin.state(match)).outcome?.reason, 'Played');

  const players = [carol.publicKey(), dave.publicKey()] as const;
  const wasmHashes = { 'wild-dots': [(await client.network.wasmHashOf(match)) ?? ''] };
  const host = await createClient({ rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase, wasmHashes });
  await playOut((await host.create({ game: 'wild-dots', dots: [2, 2], players }, { signer: carol })).address);
});
