import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { connect } from 'dots-and-boxes-client';
import { loadChainLink } from 'dots-and-boxes-client/chain-link';
import { openChainLink } from 'dots-and-boxes-client/chain-link/contract';

import { createCli } from '../support/cli.ts';
import { startDevnet } from '../support/devnet.ts';
import { wasmPath } from '../support/paths.ts';
import { EXAMPLE, followHints, randomPuzzle } from './puzzles.ts';

const WASM = wasmPath('chain-link');

const devnet = await startDevnet();
const cli = await createCli(devnet);
after(() => Promise.all([devnet.stop(), cli.remove()]));
await cli.fund('alice');
const address = await cli.run('contract', 'deploy', '--wasm', WASM, '--source', 'alice');

const rules = await loadChainLink();
const network = await connect({ rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase, pollMilliseconds: 20 });
const contract = openChainLink(network, address);

async function newPlayer(): Promise<Keypair> {
  const player = Keypair.random();
  await network.requestAirdrop(player.publicKey());
  return player;
}

test('a seed replays to the same bytes in the contract and in the browser’s Wasm', async () => {
  const player = await newPlayer();
  for (let number = 0; number < 12; number++) {
    const [puzzle, seed] = [randomPuzzle(number), 2n ** 64n - 1n - BigInt(number)];
    const { run, paths } = followHints(rules, rules.start(puzzle, seed), 10);
    await contract.start({ ...puzzle, seed }, player);
    const { moves, score, status } = run;
    assert.deepEqual(await contract.linkMany(paths, player), { moves, score, status, rank: null });
    assert.deepEqual(await contract.getRun(player.publicKey()), { ...run, origin: { type: 'custom' }, seed });
  }
});

test('a level is previewed locally and won on chain, which opens the next', async () => {
  const player = Keypair.fromRawEd25519Seed(new Uint8Array(32).fill(1));
  await network.requestAirdrop(player.publicKey());
  await assert.rejects(contract.getRun(player.publicKey()), { reason: 'NoRun', code: 540 });
  await assert.rejects(contract.start({ type: 'level', level: 2 }, player), { reason: 'LevelLocked' });

  const run = await contract.start({ type: 'level', level: 1 }, player);
  assert.equal(run.packed, rules.start({ type: 'level', level: 1 }, run.seed).packed);
  assert.equal((await contract.linkMany(followHints(rules, run).paths, player)).status, 'won');
  assert.equal(await contract.getProgress(player.publicKey()), 1);
  assert.deepEqual((await contract.start({ type: 'level', level: 2 }, player)).origin, { type: 'level', level: 2 });
});

test('a refusal has the same name, number and words on chain and off', async () => {
  const player = await newPlayer();
  const run = await contract.start({ ...EXAMPLE, width: 2, height: 2, board: [0, 0, 1, 2] }, player);
  for (const path of [
    [],
    [
      [0, 0],
      [-1, 0],
    ],
    [
      [0, 0],
      [1, 1],
    ],
    [
      [0, 0],
      [0, 1],
    ],
    [
      [0, 0],
      [1, 0],
      [0, 0],
    ],
  ] as const) {
    const { ok, ...refusal } = rules.check(run, path);
    assert.equal(ok, false);
    await assert.rejects(contract.linkMany([path], player), refusal);
  }
  await assert.rejects(contract.start({ type: 'chess' } as never, player), { kind: 'bad-input' });
  await assert.rejects(contract.start({ ...EXAMPLE, onStuck: 'wait' } as never, player), { kind: 'bad-input' });
});

test('the CLI starts a puzzle and plays a link', async () => {
  const invoke = async (...args: string[]): Promise<unknown> =>
    JSON.parse(
      await cli.run('contract', 'invoke', '--id', address, '--source', 'alice', '--', ...args, '--player', 'alice'),
    );
  const { packed } = (await invoke('start', '--puzzle', 'Numbers')) as { packed: string };
  const { run, paths } = followHints(rules, rules.open(packed), 1);
  const linked = await invoke('link', '--path', JSON.stringify(paths[0]));
  assert.partialDeepStrictEqual(linked, { summary: { moves: 1, score: run.score, status: 'Playing' } });
});

test('daily runs are ranked until the day ends', async () => {
  await devnet.advance({ seconds: 86_400 - (Math.floor(network.now()) % 86_400) + 3_600 });
  const [first, second, day] = [await newPlayer(), await newPlayer(), await contract.getDay()];
  const { run, paths } = followHints(rules, rules.start({ type: 'daily', day }));
  assert.equal((await contract.start({ type: 'daily' }, first)).packed, rules.start({ type: 'daily', day }).packed);

  const { score } = run;
  assert.deepEqual(await contract.submitDaily(day, paths, first), {
    moves: 20,
    score,
    status: 'out-of-moves',
    rank: 1,
  });
  assert.ok((await contract.quoteDaily(day, paths, second)).fee < 100_000n, 'a later entry pays no rent');
  assert.equal((await contract.submitDaily(day, paths, second)).rank, 2);

  await devnet.advance({ seconds: 86_400 });
  await assert.rejects(contract.submitDaily(day, paths, first), { reason: 'WrongDay' });
  assert.deepEqual(
    await contract.getLeaderboard(day),
    [first, second].map((key) => ({ player: key.publicKey(), score })),
  );
});
