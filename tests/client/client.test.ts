// Connecting, creating, joining and pricing.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';

import { Keypair, StrKey } from '@stellar/stellar-sdk';
import { type Quote, RELEASED_HASHES } from 'dots-and-boxes-client';
import { Client as DotsBindings } from 'dots-and-boxes-client/bindings/dots';

import { readSource } from '../support/paths.ts';
import { fails, refused, untyped } from './support/asserts.ts';
import { CONNECT_FOUR, SMALL_DOTS, startWorld, wasmOf, XLM } from './support/world.ts';

const world = await startWorld();
const { alice, players } = world;
const client = await world.client();
const NOWHERE = StrKey.encodeContract(new Uint8Array(32));

/** The same contract under another hash: an empty custom section is added. */
const OTHER_BUILD = Uint8Array.from([...wasmOf('connect_four'), 0, 2, 1, 120]);

test('bad settings are refused before anything is sent', async (t) => {
  const relay = await world.relay(t);
  const settings = [
    { rpcUrl: 'not a URL' },
    { rpcUrl: relay.url.replace('http', 'ftp') },
    { networkPassphrase: untyped(undefined) },
    { pollMilliseconds: 0 },
    { confirmFee: untyped(true) },
    { wasmHashes: { dots: ['abc'] } },
  ];
  for (const setting of settings) await fails(world.client({ rpcUrl: relay.url, ...setting }), 'bad-input');
  assert.deepEqual(relay.seen, []);
});

test('plain HTTP beyond this machine must be asked for', async (t) => {
  const fetch = t.mock.method(globalThis, 'fetch', () => Promise.reject(new Error('no request leaves this test')));
  await fails(world.client({ rpcUrl: 'http://rpc.invalid' }), 'bad-input', /allowHttp/);
  assert.equal(fetch.mock.callCount(), 0);
});

test('an RPC that is down, is no RPC, or serves another network', async (t) => {
  await fails(world.client({ networkPassphrase: 'Another' }), 'wrong-network');
  const relay = await world.relay(t);
  for (const answer of ['drop', 503, 200] as const) {
    const mend = relay.on('*', () => answer);
    await fails(world.client({ rpcUrl: relay.url }), 'unreachable');
    mend();
  }
});

test('an airdrop happens once, and only where a friendbot works', async (t) => {
  const [relay, address] = [await world.relay(t), Keypair.random().publicKey()];
  const { network } = await world.client({ rpcUrl: relay.url });
  relay.on('getNetwork', () => ({}), 1);
  await fails(network.requestAirdrop(address), 'unfunded', /no free lumens/);
  relay.on('getNetwork', () => ({ friendbotUrl: relay.url }), 1);
  await fails(network.requestAirdrop(address), 'unreachable', /friendbot/);
  assert.equal(await network.balance(address), null);
  await network.requestAirdrop(address);
  await network.requestAirdrop(address);
  assert.equal(await network.balance(address), 9_999n * XLM);
});

test('only a trusted game can be joined', async () => {
  await fails(client.join(alice.secret()), 'bad-input', /^That is not a contract's address[^S]*$/);
  assert.equal((await fails(client.join(NOWHERE), 'not-found')).address, NOWHERE);

  const maker = await world.client();
  const { address } = await maker.create({ ...CONNECT_FOUR, players, wasm: OTHER_BUILD });
  assert.equal((await maker.join(address)).seat, 0);
  await fails(client.join(address), 'untrusted-contract');
  const hash = (await client.network.wasmHashOf(address)) ?? '';
  const trusting = await world.client({ wasmHashes: { 'connect-four': [hash.toUpperCase()] } });
  assert.equal((await trusting.join(address)).state.game, 'connect-four');
});

test('the code of every release is trusted', () => {
  const released = JSON.parse(readSource('contracts/released-hashes.json')) as typeof RELEASED_HASHES;
  for (const game of ['dots', 'connect-four'] as const) {
    const bundled = createHash('sha256')
      .update(wasmOf(game.replace('-', '_')))
      .digest('hex');
    assert.deepEqual(RELEASED_HASHES[game], [...new Set([bundled, ...released[game]])]);
  }
});

test('bad terms are refused by name, and cost nothing', async () => {
  const before = await client.network.balance(players[0]);
  await refused(client.create({ game: 'dots', dots: [33, 3], players }), 'InvalidGridSize');
  await refused(client.create({ ...SMALL_DOTS, players, ranked: true }), 'RankedNeedsClock');
  await refused(client.create({ ...SMALL_DOTS, players, matchId: 'x'.repeat(65) }), 'MatchIdTooLong');
  const matchId = 'Error(Contract, #100)';
  await refused(client.create({ ...SMALL_DOTS, matchId, players: [players[0], players[0]] }), 'SamePlayer');
  await fails(client.create({ ...SMALL_DOTS, players: [players[0], 'bob'] }), 'bad-input');
  await fails(client.create({ ...SMALL_DOTS, players, wasm: new Uint8Array(8) }), 'bad-input');
  await fails(client.create({ ...SMALL_DOTS, players, wasm: wasmOf('chain_link') }), 'bad-input', /not the contract/);
  const elsewhere = await world.client({ wasmHashes: { dots: ['0'.repeat(64)] } });
  await fails(elsewhere.create({ ...SMALL_DOTS, players }), 'not-found', /code/);
  assert.equal(await client.network.balance(players[0]), before);
});

test('a spectator, a stranger, the wrong seat and an empty account', async () => {
  const [hers] = await world.match(CONNECT_FOUR);
  const watching = await (await world.client({ signer: undefined })).join(hers.address);
  assert.equal(watching.seat, null);
  await fails(watching.play(0), 'no-signer');
  await watching.use({ signer: await world.fundedKey() });
  await refused(watching.play(0), 'NotAPlayer');
  await fails(hers.resign(1), 'no-signer');
  await fails(client.join(hers.address, untyped(world.bob)), 'bad-input', /\{ signer \}/);
  await fails(hers.play(0, untyped(7)), 'bad-input', /\{ revision \}/);

  const newcomer = Keypair.random();
  const error = await fails(client.create({ ...CONNECT_FOUR, players }, { signer: newcomer }), 'unfunded');
  assert.equal(error.address, newcomer.publicKey());
  await hers.use({ signer: Keypair.fromPublicKey(players[0]) });
  await fails(hers.play(0), 'no-signer', /secret/);
});

test('the fee is known before signing, and is never exceeded', async () => {
  const asked: Quote[] = [];
  let answer = false;
  const careful = await world.client({ confirmFee: (quote) => asked.push(quote) > 0 && answer });
  const balance = async (): Promise<bigint> => (await careful.network.balance(players[0])) ?? 0n;

  const opening = await balance();
  const creation = await careful.quoteCreate({ ...CONNECT_FOUR, players });
  await fails(careful.create({ ...CONNECT_FOUR, players }), 'signature-rejected');
  assert.deepEqual([await balance(), asked], [opening, [creation]]);

  answer = true;
  const match = await careful.create({ ...CONNECT_FOUR, players });
  const [before, quote] = [await balance(), await match.quote({ type: 'play', moves: [3] })];
  await match.play(3);
  assert.deepEqual(asked.at(-1), { fee: quote.fee, payer: players[0], purpose: 'drop_piece', restores: false });
  const paid = before - (await balance());
  assert.ok(paid <= quote.fee && paid > 0n, `paid ${paid} of ${quote.fee}`);
  await refused(match.quote({ type: 'play', moves: [3] }), 'NotYourTurn');
  await fails(match.quote(untyped({ type: 'cheat' })), 'bad-input');
});

test('any function of a contract can be read or sent, by name', async () => {
  const [{ address }] = await world.match(SMALL_DOTS);
  const dots = client.network.contract(DotsBindings, address);
  assert.equal(await client.network.wasmHashOf(address), RELEASED_HASHES.dots[0]);
  assert.deepEqual(await dots.read('get_score', {}), new Map(players.map((player) => [player, 0])));
  assert.equal(await dots.read('get_square_id', { row: 1, col: 1 }), 3);
  await refused(dots.read('get_square_id', { row: 2, col: 0 }), 'InvalidSquare');
  await fails(dots.read('get_square_id', untyped({ row: 1 })), 'bad-input');
  await fails(client.network.contract(DotsBindings, NOWHERE).read('is_over', {}), 'not-found');

  assert.equal((await fails(dots.send('resign', { player: players[1] }, alice), 'no-signer')).address, players[1]);
  const before = (await client.network.balance(players[0])) ?? 0n;
  const { value, fee } = await dots.send('play', { submitter: players[0], from: [0, 0], to: [0, 1] }, alice);
  assert.deepEqual(value, { squares_closed: 0, status: 2, submitter: players[0] });
  assert.equal(await client.network.balance(players[0]), before - fee);
});

test('a salt fixes the address, so deploying again pays nothing', async () => {
  const { network } = client;
  const args = { grid_size: 2, player_one: players[0], player_two: players[1], match_id: 'salted' };
  const options = { grid_rows: null, move_seconds: null, ranked: null };
  const salt = new Uint8Array(32).fill(7);
  const deployment = { wasmHash: RELEASED_HASHES.dots[0] ?? '', args: { ...args, ...options }, salt };
  const address = await network.deploy(DotsBindings, deployment, alice);
  assert.equal(address, network.contractAddress(players[0], salt));
  assert.equal((await network.contract(DotsBindings, address).read('get_state', {})).match_id, 'salted');

  const before = await network.balance(players[0]);
  assert.equal(await network.deploy(DotsBindings, deployment, alice), address);
  await fails(network.deploy(DotsBindings, { ...deployment, salt: salt.subarray(1) }, alice), 'bad-input');
  await fails(network.quoteUpload(salt, alice), 'bad-input');
  assert.equal(await network.balance(players[0]), before);
});

test("time goes by the ledger's clock, not the device's", async () => {
  const [hers] = await world.match(CONNECT_FOUR);
  const { closeTime } = await world.devnet.advance({ seconds: 86_400 });
  await hers.play(0);
  assert.ok(hers.now() >= closeTime && hers.now() < closeTime + 3600);
});
