// What stands between a running clock and a lost stake: the order of sending, the store, the fees and the key.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test, type TestContext } from 'node:test';

import { FeeBumpTransaction } from '@stellar/stellar-sdk';
import type { ChainMatch, ClientError, ClientOptions, JoinOptions } from 'dots-and-boxes-client';
import { Client as ConnectFour } from 'dots-and-boxes-client/bindings/connect-four';

import { until } from '../devnet/support/until.ts';
import { hoard, mapStore } from '../support/channel.ts';
import { readSource, secondWasmPath } from '../support/paths.ts';
import { fails } from './support/asserts.ts';
import { CLOCKED_DOTS, following, playOn } from './support/instant.ts';
import { textStore } from './support/store.ts';
import { parseEnvelope } from './support/wallet.ts';
import { CONNECT_FOUR, startWorld, XLM } from './support/world.ts';

const world = await startWorld();
const { devnet, alice, bob, players } = world;
const relays = [devnet.relayUrl];
const RANKED = { ...CLOCKED_DOTS, ranked: true };

interface Dispute {
  readonly hers: ChainMatch;
  readonly told: ClientError[];
  /** Bob posts a log of two turns, where five have been played. */
  readonly cheat: () => Promise<unknown>;
  readonly isAnswered: () => Promise<void>;
}

async function dispute(
  t: TestContext,
  options: Partial<ClientOptions> = {},
  given: JoinOptions = {},
  wasm?: Uint8Array,
): Promise<Dispute> {
  const hisStore = mapStore();
  const hers = following(
    t,
    await (await world.client({ relays, ...options })).create({ ...RANKED, players, wasm }, given),
  );
  const hisClient = await world.client({ relays, signer: bob, channelStore: hisStore });
  const his = following(t, await hisClient.join(hers.address, { stake: 0n }));
  await until('it is open', () => [hers, his].every(({ state }) => state.channel?.stage === 'open'));
  await playOn(world, { hers, his }, 1);
  const postStale = hoard(hisStore, hers.address);
  await playOn(world, { hers, his }, 5);
  his.instant?.close();
  const told: ClientError[] = [];
  assert.ok(hers.instant);
  hers.instant.onTrouble = (trouble) => trouble && told.push(trouble);
  const onChain = await (await world.client()).join(hers.address);
  return {
    hers,
    told,
    cheat: () => postStale(hisClient, bob, [11]),
    isAnswered: () => until('her log is stored', async () => (await onChain.refresh()).moves.length === 5),
  };
}

function surge(t: TestContext, inclusionFee: number): Promise<void> {
  t.after(() => devnet.congest({ inclusionFee: 0 }));
  return devnet.congest({ inclusionFee, reported: 100 });
}

test('a post goes out while both stores are full, and she is told of the store', async (t) => {
  const [channelStore, outboxStore] = [mapStore(), textStore()];
  const { told, cheat, isAnswered } = await dispute(t, { channelStore, outboxStore });
  const full = () => Promise.reject(new Error('ENOSPC'));
  t.mock.method(channelStore, 'put', full);
  t.mock.method(outboxStore, 'put', full);
  await cheat();
  await isAnswered();
  assert.ok(told.some(({ kind }) => kind === 'bad-save'));
});

test('a move against a clock goes out while the outbox cannot record it, and nothing else does', async () => {
  const exclusively = () => Promise.reject(new Error('ENOSPC'));
  const [{ address }] = await world.match({ ...CONNECT_FOUR, moveSeconds: 600 });
  const hers = await (await world.client({ outboxStore: { ...textStore(), exclusively } })).join(address);
  await fails(hers.play(3, { id: 'named' }), 'bad-save');
  assert.deepEqual((await hers.play(3)).moves, [3]);
  await fails(hers.resign(0), 'bad-save');
});

test('a move against a clock goes out while the outbox is at its limit', async () => {
  const sample = JSON.parse(readSource('tests/client/samples/outbox-entry-v1.json')) as object;
  const texts = new Map(Array.from({ length: 256 }, (_, n) => [`${n}`, JSON.stringify({ ...sample, id: `${n}` })]));
  const [{ address }] = await world.match({ ...CONNECT_FOUR, moveSeconds: 600 });
  const hers = await (await world.client({ outboxStore: textStore(texts) })).join(address);
  assert.deepEqual((await hers.play(3)).moves, [3]);
});

test('neither a listener that throws nor a read that is refused once ends the watch on an overrun', async (t) => {
  const relay = await world.relay(t);
  const { hers, isAnswered } = await dispute(t, { rpcUrl: relay.url });
  const logged = t.mock.method(console, 'error', () => undefined);
  assert.ok(hers.instant);
  hers.instant.onTrouble = () => assert.fail('A bug of the caller.');
  const mend = relay.on('getEvents', () => 'drop');
  relay.on(
    'simulateTransaction',
    async ({ pass }) => ({
      error: 'HostError: Error(Storage, MissingValue)',
      latestLedger: (await pass()).latestLedger,
    }),
    1,
  );
  await until('the read has failed', () => logged.mock.callCount() > 0);
  mend();
  await devnet.advance({ seconds: RANKED.moveSeconds + 1 });
  await isAnswered();
});

test('once the clock runs, a turn that cannot be saved is made on chain, and the trouble stays until a write works', async (t) => {
  const channelStore = mapStore();
  const { hers, cheat, isAnswered } = await dispute(t, { channelStore });
  await cheat();
  await isAnswered();
  const his = await (await world.client({ signer: bob })).join(hers.address, { insist: true });
  const { engine } = await world.client();
  await his.playTurn(engine.botTurn(his.state, { level: 'random', seed: 1 }));
  const record = () => [...channelStore.texts.values()].join();
  const { revision } = his.state;
  await until('she has saved his turn', () => record().includes(`revision\\":${revision}`));

  const put = t.mock.method(channelStore, 'put', () => Promise.reject(new Error('ENOSPC')));
  await fails(hers.offer(0, 'draw'), 'bad-save');
  await until('it has tried again', () => put.mock.callCount() > 2);
  assert.equal(hers.instant?.trouble?.kind, 'bad-save');
  const { moves } = await hers.playTurn(engine.botTurn(hers.state, { level: 'random', seed: 1 }));
  assert.ok(moves.length > his.state.moves.length);
  assert.deepEqual((await his.refresh()).moves, moves);
  put.mock.restore();
  await until('the trouble is over', () => hers.instant?.trouble === null);
});

test('a post goes out while both stores hang', async (t) => {
  let hangs = false;
  const exclusively = <Result>(_: string, task: () => Promise<Result>) =>
    hangs ? new Promise<Result>(() => undefined) : task();
  const { cheat, isAnswered } = await dispute(t, {
    channelStore: { ...mapStore(), exclusively },
    outboxStore: { ...textStore(), exclusively },
  });
  hangs = true;
  await cheat();
  await isAnswered();
});

test('a session key that cannot outbid a surge is reported, and her own account pays what the stake is worth', async (t) => {
  const relay = await world.relay(t);
  const sessionKey = (await world.client()).sessionKey();
  await sessionKey.fund(XLM / 50n);
  const { hers, told, cheat, isAnswered } = await dispute(t, { rpcUrl: relay.url }, { sessionKey, stake: 0n });
  await hers.use({ stake: 10n * XLM });
  const mend = relay.on('*', () => 'drop');
  await cheat();
  // Five times what a match without a stake may bid.
  await surge(t, 5_000_000);
  relay.reset();
  mend();
  await isAnswered();
  const last = parseEnvelope(relay.sent().at(-1));
  assert.ok(last instanceof FeeBumpTransaction);
  assert.equal(last.feeSource, alice.publicKey());
  assert.ok(told.some(({ kind, address }) => kind === 'unfunded' && address === sessionKey.address));
});

test('a match on the released code is still defended', async (t) => {
  const { hers, cheat, isAnswered } = await dispute(t, {}, { stake: 0n }, readFileSync(secondWasmPath('dots')));
  assert.equal(hers.instant?.hasAnswerWindow, false);
  await cheat();
  await isAnswered();
});

test("a seat that has lost its store posts the relay's copy", async (t) => {
  const { hers, cheat, isAnswered } = await dispute(t);
  hers.instant?.close();
  const again = following(t, await (await world.client({ relays })).join(hers.address));
  assert.equal(again.state.channel?.holdsLog, false);
  await cheat();
  await isAnswered();
});

test('with no options, a program that starts again finds its signed turns', async (t) => {
  const { hers } = await dispute(t, { channelStore: undefined, outboxStore: undefined });
  hers.instant?.close();
  const again = following(t, await (await world.client({ relays, channelStore: undefined })).join(hers.address));
  assert.deepEqual([again.state.channel?.holdsLog, again.state.moves], [true, hers.state.moves]);
});

test('a request that hangs is made again long before its twenty seconds, if a clock is short', async (t) => {
  const relay = await world.relay(t);
  const [[{ address }], { network }] = [await world.match(CONNECT_FOUR), await world.client({ rpcUrl: relay.url })];
  const told: string[] = [];
  relay.on('sendTransaction', () => new Promise(() => undefined), 1);
  const onTrouble = ({ cause }: ClientError) => told.push(String(cause));
  const deadline = () => network.now() + 30;
  await network.contract(ConnectFour, address).send('resign', { player: players[0] }, alice, { deadline, onTrouble });
  // The SDK's own limit has other words.
  assert.deepEqual([told[0], relay.sent().length], ['Error: The request timed out.', 1]);
});

test('a bid that was recorded before a restart is raised', async (t) => {
  const [relay, outboxStore] = [await world.relay(t), textStore()];
  const key = (await world.client({ rpcUrl: relay.url, outboxStore, pollMilliseconds: 1 })).sessionKey();
  await devnet.congest({ inclusionFee: 500, reported: 100, queueFull: true });
  t.after(() => devnet.congest({ inclusionFee: 0 }));
  relay.on('sendTransaction', () => (relay.on('*', () => 'drop'), 'drop'), 1);
  await fails(key.fund(XLM, alice, { id: 'top-up' }), 'unconfirmed');
  const again = await world.client({ outboxStore });
  await again.sessionKey(key.secret).fund(XLM, alice, { id: 'top-up' });
  const [entry] = await again.network.outbox.list();
  const [first, raised] = entry?.envelopes.map(parseEnvelope) ?? [];
  assert.ok(raised instanceof FeeBumpTransaction);
  assert.deepEqual(raised.innerTransaction.hash(), first?.hash());
});

test("a defence overtakes the account's stuck transaction, and both apply once", async (t) => {
  const [relay, [stuck], [urgent]] = [
    await world.relay(t),
    await world.match(CONNECT_FOUR),
    await world.match(CONNECT_FOUR),
  ];
  const { network } = await world.client({ rpcUrl: relay.url });
  const order: string[] = [];
  const resign = ({ address }: ChainMatch, options: object) =>
    network
      .contract(ConnectFour, address)
      .send('resign', { player: players[0] }, alice, options)
      .then(() => order.push(address));
  await surge(t, 50_000);
  const waiting = resign(stuck, { highestBid: 100n });
  await until('it is queued', () => relay.sent().length === 1);
  await resign(urgent, { isRepeatable: true, deadline: () => network.now() + 30 });
  await devnet.congest({ inclusionFee: 0 });
  await waiting;
  assert.deepEqual(order, [urgent.address, stuck.address]);
});

test('whoever waits behind a transaction that is outbid is told so', async (t) => {
  const [[first], [second], { network }] = [
    await world.match(CONNECT_FOUR),
    await world.match(CONNECT_FOUR),
    await world.client(),
  ];
  await devnet.congest({ inclusionFee: 500, reported: 100, queueFull: true });
  t.after(() => devnet.congest({ inclusionFee: 0 }));
  const told: string[] = [];
  const resign = ({ address }: ChainMatch, options: object) =>
    network.contract(ConnectFour, address).send('resign', { player: players[0] }, alice, options);
  const both = [
    resign(first, { highestBid: 100n }),
    resign(second, { onTrouble: ({ message }: ClientError) => told.push(message) }),
  ];
  await until('the second is told', () => told.length > 0);
  await devnet.congest({ inclusionFee: 0 });
  await Promise.all(both);
  assert.deepEqual(told, ['The network is too busy for the fee offered.']);
});

test("a client's matches share one poll", async (t) => {
  const relay = await world.relay(t);
  const client = await world.client({ rpcUrl: relay.url });
  const addresses = [];
  for (let count = 0; count < 7; count++)
    addresses.push(following(t, await client.create({ ...CONNECT_FOUR, players })).address);
  const from = relay.seen.length;
  await until('it has polled', () => relay.seen.slice(from).filter(({ method }) => method === 'getEvents').length > 2);
  const { filters } = relay.seen.findLast(({ method }) => method === 'getEvents')?.params as {
    filters: { contractIds: string[] }[];
  };
  assert.deepEqual(
    filters.flatMap(({ contractIds }) => contractIds),
    addresses,
  );
});

test("setting the device's clock back changes neither a wait nor the ledger's time", async (t) => {
  const relay = await world.relay(t);
  const { network } = await world.client({ rpcUrl: relay.url });
  const fast = t.mock.method(Date, 'now', () => performance.timeOrigin + performance.now() + 3_600_000);
  relay.on('getLedgerEntries', () => 'drop', 1);
  await network.balance(players[0]);
  fast.mock.restore();
  const timers = t.mock.method(globalThis, 'setTimeout');
  await network.balance(players[0]);
  assert.deepEqual(
    timers.mock.calls.filter(({ arguments: [, wait] }) => wait === 60_000),
    [],
  );
  const { closeTime } = await devnet.advance({});
  assert.ok(Math.abs(network.now() - closeTime) < 1800);
});
