// What must be in place before a channel carries a stake.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test, type TestContext } from 'node:test';

import { xdr } from '@stellar/stellar-sdk';
import { SorobanDataBuilder } from '@stellar/stellar-sdk';
import {
  type ChainMatch,
  type ClientOptions,
  FeeNotAllowed,
  type JoinOptions,
  type Quote,
} from 'dots-and-boxes-client';
import { openArena } from 'dots-and-boxes-client/arena';
import { Client as Dots } from 'dots-and-boxes-client/bindings/dots';

import { startArenaWorld } from '../arena/support.ts';
import { until } from '../devnet/support/until.ts';
import { mapStore } from '../support/channel.ts';
import { startDevnet } from '../support/devnet.ts';
import { rejection } from '../support/faults.ts';
import { readSource, secondWasmPath } from '../support/paths.ts';
import type { Fields, Request } from '../support/relay.ts';
import { scratchFile } from '../support/scratch.ts';
import { fails, untyped } from './support/asserts.ts';
import { CLOCKED_DOTS, following, playOn } from './support/instant.ts';
import { textStore } from './support/store.ts';
import { walletOf } from './support/wallet.ts';
import { XLM } from './support/world.ts';

const world = await startArenaWorld();
const { devnet, alice, bob, players, host } = world;
const relays = [devnet.relayUrl];
const RANKED = { ...CLOCKED_DOTS, ranked: true };

async function seat(t: TestContext, options: Partial<ClientOptions>, given: JoinOptions = {}, terms: object = RANKED) {
  const client = await world.client({ relays, ...options });
  const match = following(
    t,
    await client.create({ ...CLOCKED_DOTS, ...terms, players }, { instant: 'on-request', ...given }),
  );
  assert.ok(match.instant);
  return { client, match, instant: match.instant };
}

const hasOpened = ({ state }: ChainMatch): boolean => state.channel?.opened[0] === true;

test('the session key must hold enough for each of its channels, and cannot be emptied while one is open', async (t) => {
  const channelStore = mapStore();
  const sessionKey = (await world.client({ channelStore })).sessionKey();
  const first = await seat(t, { channelStore }, { sessionKey, stake: 10n * XLM });
  assert.equal(await first.instant.shortfall(), 22_000_000n);
  await sessionKey.fund(XLM);
  await fails(first.instant.open(), 'unfunded', /needs 1\.2 XLM more/);
  assert.deepEqual([first.instant.canOpen, hasOpened(first.match)], [true, false]);
  await sessionKey.fund(await first.instant.shortfall());
  await first.instant.open();

  const second = await seat(t, { channelStore }, { sessionKey, stake: 1000n * XLM });
  assert.equal(await second.instant.shortfall(), 202_000_000n);
  assert.equal((await fails(sessionKey.takeBack(), 'bad-input', /defending/)).address, first.match.address);
  first.instant.close();
  await (await host.join(first.match.address, { signer: bob })).resign(1);
  assert.equal(await second.instant.shortfall(), 180_000_000n);
  assert.ok((await sessionKey.takeBack()) > 3n * XLM);
});

test('channels that open together do not count on the same lumens, and an open prompt keeps the key full', async (t) => {
  const { promise: approval, resolve: approve } = Promise.withResolvers<boolean>();
  const options = {
    channelStore: mapStore(),
    confirmFee: ({ purpose }: Quote) => purpose !== 'open_channel' || approval,
  };
  const sessionKey = (await world.client(options)).sessionKey();
  await sessionKey.fund(3n * XLM);
  const [first, second] = [await seat(t, options, { sessionKey }), await seat(t, options, { sessionKey })];
  const opening = first.instant.open();
  await fails(second.instant.open(), 'unfunded');
  await fails(sessionKey.takeBack(), 'bad-input', /defending/);
  approve(true);
  await opening;
  // Once its time is up, the match needs no defence.
  await devnet.advance({ seconds: RANKED.moveSeconds + 1 });
  await first.instant.done();
  await (await world.client(options)).sessionKey(sessionKey.secret).takeBack();
});

test('an opening that was sent keeps its key, although it is reported as failed', async (t) => {
  const [relay, channelStore] = [await world.relay(t), mapStore()];
  const { match, instant } = await seat(t, { rpcUrl: relay.url, channelStore });
  const held: Request[] = [];
  relay.on(
    'sendTransaction',
    (request) => (held.push(request), rejection(xdr.TransactionResultResult.txInsufficientBalance())),
  );
  await fails(instant.open(), 'unfunded');
  await held[0]?.pass();
  await until('it has landed', () => hasOpened(match));
  assert.deepEqual([match.state.channel?.holdsLog, channelStore.texts.size], [true, 1]);
});

test("in the default store, one account's id never passes for another's", async () => {
  const { network } = await world.client({ signer: undefined, outboxStore: undefined });
  const contract = network.contract(Dots, (await host.create({ ...CLOCKED_DOTS, players })).address);
  await contract.send('offer', { player: players[0], kind: { tag: 'Draw', values: undefined } }, alice, { id: 'mine' });
  const his = contract.send('offer', { player: players[1], kind: { tag: 'Draw', values: undefined } }, bob, {
    id: 'mine',
  });
  await fails(his, 'bad-input', /another account's/);
});

test("a stake is learnt from the client's arena, and a ranked match of unknown stake counts as 10 XLM", async (t) => {
  const sessionKey = host.sessionKey();
  const [staked, free] = [await world.start(alice, bob), await world.start(alice, bob, { stake: 0n })];
  const client = await world.client({ relays, instant: 'on-request' });
  const shortfall = async (address: string) =>
    following(t, await client.join(address, { sessionKey })).instant?.shortfall();
  assert.equal(await shortfall(staked), 22_000_000n);
  await openArena(client.network, world.arena.address);
  assert.deepEqual([await shortfall(staked), await shortfall(free)], [52_000_000n, 0n]);
  await fails(client.join(free, { stake: untyped(10) }), 'bad-input', /"stake"/);
});

test('a wallet needs a session key for a staked channel, and none for a friendly one', async (t) => {
  const signer = walletOf(alice);
  await fails((await seat(t, { signer })).instant.open(), 'no-signer', /session key/);
  const friendly = await seat(t, { signer }, {}, {});
  await friendly.instant.open();
  assert.ok(hasOpened(friendly.match));
});

test('no staked channel opens on the released code', async (t) => {
  const wasm = readFileSync(secondWasmPath('dots'));
  const { match, instant } = await seat(t, {}, { instant: true }, { ...RANKED, wasm });
  assert.equal(instant.canOpen, false);
  await fails(instant.open(), 'bad-input');
  assert.equal(
    (
      await match.play([
        [0, 0],
        [1, 0],
      ])
    ).channel,
    undefined,
  );
});

test('no staked channel opens where nothing can be stored, and the match is played on chain', async (t) => {
  const before = process.env.XDG_STATE_HOME;
  t.after(() => (process.env.XDG_STATE_HOME = before));
  process.env.XDG_STATE_HOME = await scratchFile('not-a-folder');
  writeFileSync(process.env.XDG_STATE_HOME, '');
  t.mock.method(process, 'emitWarning', () => undefined);
  const { match, instant } = await seat(t, { channelStore: undefined, outboxStore: undefined }, { instant: true });
  assert.match(instant.trouble?.message ?? '', /cannot be stored here/);
  await fails(instant.open(), 'bad-save');
  await match.play([
    [0, 0],
    [1, 0],
  ]);
  assert.equal((await host.join(match.address)).state.moves.length, 1);
});

test('a defence may cost twice the stake, whatever the limit on fees, and one that costs more is told', async (t) => {
  const relay = await world.relay(t);
  const options = { relays, rpcUrl: relay.url, maxFee: XLM };
  const { address } = await host.create({ ...RANKED, players });
  const hers = following(t, await (await world.client(options)).join(address));
  const his = following(t, await (await world.client({ ...options, signer: bob })).join(address));
  await until('it is open', () => [hers, his].every(({ state }) => state.channel?.stage === 'open'));
  let fee = 20n * XLM + 1n;
  relay.reset();
  relay.on('simulateTransaction', async ({ pass }) => {
    const result = await pass();
    if (typeof result.transactionData !== 'string') return result;
    const dearer = new SorobanDataBuilder(result.transactionData).setResourceFee(fee);
    return { ...result, transactionData: dearer.build().toXdr('base64') };
  });
  await playOn(world, { hers, his });
  await until('a seat is told', () => [hers, his].some(({ instant }) => instant?.trouble instanceof FeeNotAllowed));
  assert.deepEqual(relay.sent(), []);
  fee -= 1n;
  await until('the result is on chain', () => hers.state.outcome !== null);
  assert.equal((await host.join(address)).state.outcome?.reason, 'played');
});

test('a declined prompt leaves the channel to be opened later', async (t) => {
  let agrees = false;
  const { match, instant } = await seat(t, { confirmFee: ({ purpose }) => purpose !== 'open_channel' || agrees });
  await fails(instant.open(), 'signature-rejected');
  assert.equal(instant.canOpen, true);
  agrees = true;
  await instant.open();
  assert.ok(hasOpened(match));
});

test('a seat that has opened answers a first move on chain as soon as it shows', async (t) => {
  const { address } = await host.create({ ...CLOCKED_DOTS, players });
  const his = following(t, await (await world.client({ relays, signer: bob })).join(address));
  await until('he has opened', () => his.state.channel?.opened[1] === true);
  const moving = (await host.join(address)).play([
    [0, 0],
    [1, 0],
  ]);
  for await (const state of his.follow()) if (state.turn === 1) break;
  await Promise.all([
    his.play([
      [0, 1],
      [1, 1],
    ]),
    moving,
  ]);
  assert.equal((await host.join(address)).state.moves.length, 2);
});

test('a session key never begins again a round that it has signed for, whatever the RPC shows', async (t) => {
  const [relay, channelStore, sessionKey] = [await world.relay(t), mapStore(), host.sessionKey()];
  await sessionKey.fund(XLM);
  const { match: hers, instant } = await seat(t, { channelStore, rpcUrl: relay.url }, { sessionKey }, {});
  const reads = relay.seen.filter(({ method }) => method === 'simulateTransaction').slice(1);
  const fresh = new Map<unknown, Fields>();
  for (const { params, pass } of reads) fresh.set(params.transaction, await pass());
  await instant.open();
  const his = following(t, await (await world.client({ relays, signer: bob })).join(hers.address));
  await until('it is open', () => [hers, his].every(({ state }) => state.channel?.stage === 'open'));
  await playOn(world, { hers, his });
  await until('her turns are cleared away', () => channelStore.texts.size === 1);
  const sample = JSON.parse(readSource('tests/client/samples/key-rounds-v1.json')) as object;
  assert.deepEqual(JSON.parse(channelStore.texts.get(`key:${sessionKey.address}`) ?? ''), {
    ...sample,
    open: {},
    past: { [`${hers.address}:0`]: 0 },
  });

  relay.on('simulateTransaction', ({ params }) => fresh.get(params.transaction) ?? 'drop');
  const again = await (
    await world.client({ relays, channelStore, rpcUrl: relay.url })
  ).join(hers.address, { sessionKey });
  assert.equal(again.state.moves.length, 0);
  assert.match(again.instant?.trouble?.message ?? '', /already signed/);
  assert.equal(channelStore.texts.size, 1);
});

test("a key's list of version 1 is read", async (t) => {
  const [channelStore, sessionKey] = [mapStore(), host.sessionKey()];
  const { address } = await host.create({ ...CLOCKED_DOTS, players });
  const sample = readSource('tests/client/samples/key-rounds-v1.json').replace(/C\w{55}(?=:1)/, address);
  channelStore.texts.set(`key:${sessionKey.address}`, sample);
  const { instant } = await seat(t, { channelStore }, { sessionKey });
  assert.equal(await instant.shortfall(), 44_000_000n);
});

test('an id that was paid on a network that has been reset is paid again', async (t) => {
  const [outboxStore, other] = [textStore(), await startDevnet()];
  t.after(() => other.stop());
  const { secret } = host.sessionKey();
  for (const life of ['before the reset', 'after it']) {
    const client = await world.client({ rpcUrl: other.rpcUrl, outboxStore });
    await client.network.requestAirdrop(alice.publicKey());
    await client.sessionKey(secret).fund(XLM, alice, { id: 'top-up' });
    assert.equal(await client.sessionKey(secret).balance(), XLM, life);
    const paidAt = Math.ceil(client.network.now());
    await until('a second has passed', () => Date.now() / 1000 > paidAt + 1);
    await other.restart();
  }
});
