// What the outbox records, when it lets go, and in what order it sends.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { xdr } from '@stellar/stellar-sdk';
import type { OutboxEntry } from 'dots-and-boxes-client';
import { openArena } from 'dots-and-boxes-client/arena';

import { STAKE, startArenaWorld } from '../arena/support.ts';
import { RpcError } from '../support/devnet.ts';
import { ledgerOf, rejection } from '../support/faults.ts';
import { readSource, wasmPath } from '../support/paths.ts';
import { cutAfterSend, type Rule } from '../support/relay.ts';
import { fails, refused } from './support/asserts.ts';
import { longRun } from './support/long-run.ts';
import { textStore } from './support/store.ts';
import { CONNECT_FOUR, XLM } from './support/world.ts';

const world = await startArenaWorld();
const { devnet, alice, bob, players } = world;

const repeatedLater: Rule = async ({ pass }) => {
  await pass();
  await devnet.advance({ ledgers: 11 });
  return pass();
};

test('a gateway that repeats a transaction and answers txBadSeq makes nothing happen twice', async (t) => {
  const { relay, hers } = await world.relayedMatch(t);
  const client = await world.client({ rpcUrl: relay.url });
  const [key, arena, news] = [
    client.sessionKey(),
    await openArena(client.network, world.arena.address),
    await ledgerOf(devnet),
  ];
  relay.on('sendTransaction', repeatedLater);
  await arena.challenge(world.terms(), alice);
  await key.fund(50n * XLM);
  await key.fund(50n * XLM);
  assert.deepEqual((await hers.play(3)).moves, [3]);
  assert.deepEqual(
    (await news()).map(({ what }) => what),
    ['challenge', 'createAccount', 'payment', 'drop_piece'],
  );
});

test('a match is recorded with its address before it is sent, and another client learns its fate', async (t) => {
  const [relay, outboxStore] = [await world.relay(t), textStore()];
  const first = await world.client({ rpcUrl: relay.url, outboxStore, pollMilliseconds: 1 });
  let recorded: readonly OutboxEntry[] = [];
  relay.on('sendTransaction', async () => ((recorded = await outboxStore.list()), 'drop' as const), 1);
  cutAfterSend(relay);
  const { id = '' } = await fails(first.create({ ...CONNECT_FOUR, players }), 'unconfirmed');
  assert.deepEqual(
    recorded.map(({ id, label, envelopes }) => [id, label, envelopes]),
    [[id, 'create', relay.sent()]],
  );

  const { outbox } = (await world.client({ outboxStore, signer: undefined })).network;
  assert.equal(await outbox.forget(id), false);
  const { value } = await outbox.settle(id);
  assert.deepEqual([value, (await world.host.join(value as string)).state.players], [recorded[0]?.creates, players]);
  assert.deepEqual([await outbox.forget(id), await outbox.list()], [true, []]);
  await fails(outbox.settle(id), 'not-found');
});

test('an id pays once, until it is forgotten, and names one action', async () => {
  const client = await world.client();
  const key = client.sessionKey();
  await Promise.all([1, 2, 3].map(() => key.fund(XLM, alice, { id: 'top-up' })));
  assert.equal(await key.balance(), XLM);
  await fails(client.create({ ...CONNECT_FOUR, players }, { id: 'top-up' }), 'bad-input', /another action: "pay"/);
  await client.network.outbox.forget('top-up');
  await key.fund(XLM, alice, { id: 'top-up' });
  await key.fund(XLM);
  assert.deepEqual([await key.balance(), (await client.network.outbox.list()).length], [3n * XLM, 1]);
  for (const id of ['', 'x'.repeat(129)]) await fails(key.fund(XLM, alice, { id }), 'bad-input');
});

test('an id that looks like a part of another is an action of its own', async () => {
  const client = await world.client();
  const [key, { outbox }] = [client.sessionKey(), client.network];
  for (const id of ['x', 'x#1']) await key.fund(XLM, alice, { id });
  await outbox.forget('x');
  await key.fund(XLM, alice, { id: 'x#1' });
  assert.deepEqual([await key.balance(), (await outbox.list()).map(({ id }) => id)], [2n * XLM, ['x#1']]);
});

test('the sample of a later transaction is settled under its action’s id', async () => {
  const sample = JSON.parse(readSource('tests/client/samples/outbox-part-v1.json')) as OutboxEntry;
  const { id, fate } = sample;
  // Its stamp would show it to be from before this devnet began.
  const text = JSON.stringify({ ...sample, madeAfter: undefined });
  const { outbox } = (await world.client({ outboxStore: textStore(new Map([[id, text]])) })).network;
  assert.equal((await outbox.settle('turn')).hash, fate?.hash);
});

test('later transactions that a release stored under a suffix alone are settled and forgotten', async () => {
  const sample = JSON.parse(readSource('tests/client/samples/outbox-entry-v1.json')) as OutboxEntry;
  const longest = `${'y'.repeat(128)}#1`;
  const entries = ['x\u241f10', 'x', 'x\u241f2', longest].map((id) => ({
    ...sample,
    id,
    fate: { ...sample.fate, hash: id },
  }));
  const outboxStore = textStore(new Map(entries.map((entry) => [entry.id, JSON.stringify(entry)])));
  const client = await world.client({ outboxStore });
  const { outbox } = client.network;
  const hashes = [];
  for (const id of ['x', 'x\u241f2', longest]) hashes.push((await outbox.settle(id)).hash);
  assert.deepEqual(hashes, ['x\u241f10', 'x\u241f2', longest]);
  assert.deepEqual([await outbox.forget('x'), await outbox.forget(longest), await outbox.list()], [true, true, []]);
  for (const id of ['x\u241f2', longest]) {
    await fails(client.sessionKey().fund(XLM, alice, { id }), 'bad-input');
    await fails(outbox.settle(id), 'bad-input');
  }
});

test("an unconfirmed upload or step of collect is told under the caller's id, which carries on", async (t) => {
  const [relay, winner] = [await world.relay(t), await world.fundedKey()];
  const client = await world.client({ rpcUrl: relay.url, pollMilliseconds: 1 });
  const arena = await openArena(client.network, world.arena.address);
  await (await world.host.join(await world.start(bob, winner), { signer: bob })).resign(0);
  // An empty custom section named "x" makes it code that the network lacks.
  const wasm = Buffer.concat([readFileSync(wasmPath('connect_four')), Buffer.from([0, 2, 1, 120])]);
  const news = await ledgerOf(devnet);
  const actions = {
    made: (id: string) => client.create({ ...CONNECT_FOUR, players, wasm }, { id, signer: winner }),
    paid: (id: string) => arena.collect(winner, { id }),
  };
  for (const [id, act] of Object.entries(actions)) {
    const mend = cutAfterSend(relay);
    assert.equal((await fails(act(id), 'unconfirmed')).id, id);
    mend();
    await fails(client.network.outbox.settle(id), 'not-found');
    await act(id);
  }
  assert.deepEqual(
    (await news()).map(({ what }) => what),
    ['upload', 'create', 'settle', 'withdraw'],
  );
});

test('nothing is sent that could not be recorded, and a later failure of the store hides no payment', async (t) => {
  const [relay, healthy] = [await world.relay(t), textStore()];
  const full = (): never => assert.fail('The disk is full.');
  const keyWith = async (change: object) =>
    (await world.client({ rpcUrl: relay.url, outboxStore: { ...healthy, ...change } })).sessionKey();
  await fails((await keyWith({ put: full })).fund(XLM), 'bad-save');
  assert.equal(relay.sent().length, 0);
  const key = await keyWith({ delete: full });
  await key.fund(XLM);
  assert.equal(await key.balance(), XLM);
});

test('the store has a limit, and an entry of version 1 is read', async () => {
  const sample = JSON.parse(readSource('tests/client/samples/outbox-entry-v1.json')) as OutboxEntry;
  const texts = new Map(Array.from({ length: 256 }, (_, n) => [`${n}`, JSON.stringify({ ...sample, id: `${n}` })]));
  const client = await world.client({ outboxStore: textStore(texts) });
  assert.equal((await client.network.outbox.settle('0')).value, sample.creates);
  await fails(client.sessionKey().fund(XLM), 'bad-input', /holds 256/);
  texts.set('0', JSON.stringify({ ...sample, id: '0', version: 2 }));
  await fails(client.sessionKey().fund(XLM, alice, { id: '0' }), 'bad-save', /later version/);
  texts.set(
    '1',
    JSON.stringify({ ...sample, id: '1', named: false, payer: players[0], fate: undefined, envelopes: ['damaged'] }),
  );
  await client.sessionKey().fund(XLM);
});

test('a node that says txBadSeq for a while gets the same bytes until it takes them', async (t) => {
  const { relay, hers } = await world.relayedMatch(t, { pollMilliseconds: 5 });
  relay.on('sendTransaction', () => rejection(xdr.TransactionResultResult.txBadSeq()), 12);
  assert.deepEqual([(await hers.play(3)).moves, relay.sent().length], [[3], 1]);
});

test("without the ledgers' lists, a taken sequence number counts only once the time is up", async (t) => {
  const { relay, hers } = await world.relayedMatch(t);
  relay.on('getTransactions', () => new RpcError(-32601, 'method not found'), 3);
  relay.on(
    'getTransactions',
    async () => (
      assert.equal(relay.sent().length, 1),
      await devnet.advance({ seconds: 60 }),
      new RpcError(-32601, 'method not found')
    ),
  );
  relay.on('sendTransaction', ({ pass }) => world.host.sessionKey().fund(XLM).then(pass), 1);
  assert.deepEqual([(await hers.play(3)).moves, relay.sent().length], [[3], 2]);
});

test("a stranger's envelope that cannot be decoded does not hide who took a sequence number", async (t) => {
  const { relay, hers } = await world.relayedMatch(t, { pollMilliseconds: 5 });
  relay.on('getTransactions', async ({ pass }) => {
    const page = await pass();
    const listed = page.transactions as object[];
    return { ...page, transactions: listed.flatMap((each) => [{ ...each, envelopeXdr: 'AAAAAv////8=' }, each]) };
  });
  relay.on('sendTransaction', ({ pass }) => world.host.sessionKey().fund(XLM).then(pass), 1);
  assert.deepEqual([(await hers.play(3)).moves, relay.sent().length], [[3], 2]);
  assert.ok(relay.count('getTransactions') > 0);
});

test("a gateway that bars the ledgers' lists does not block an account that lost a race", async (t) => {
  const { relay, hers } = await world.relayedMatch(t, { pollMilliseconds: 5 });
  relay.on('getTransactions', () => devnet.advance({ seconds: 60 }).then(() => 403), 1);
  relay.on('getTransactions', () => 403);
  relay.on('sendTransaction', ({ pass }) => world.host.sessionKey().fund(XLM).then(pass), 1);
  assert.deepEqual([(await hers.play(3)).moves, relay.sent().length], [[3], 2]);
});

test("an account's moves go out nearest deadline first", async () => {
  const client = await world.client();
  const matches = [];
  for (const moveSeconds of [null, 3000, 1000, 2000])
    matches.push(await client.create({ ...CONNECT_FOUR, players, moveSeconds }));
  const order: (number | null)[] = [];
  const busy = client.sessionKey().fund(XLM);
  await Promise.all([
    busy,
    ...matches.map((match) => match.play(0).then(({ moveSeconds }) => order.push(moveSeconds))),
  ]);
  assert.deepEqual(order, [1000, 2000, 3000, null]);
});

test('clients that share nothing but an account all get their moves in', async () => {
  const matches = [];
  for (let count = 0; count < 6; count++) matches.push((await world.match(CONNECT_FOUR))[0]);
  const states = await Promise.all(matches.map((match) => match.play(3)));
  assert.deepEqual(
    states.map(({ moves }) => moves),
    new Array(6).fill([3]),
  );
});

test('two programs that pay the same amount at the same moment both pay', async () => {
  const key = world.host.sessionKey();
  await key.fund(XLM);
  const clients = await Promise.all([world.client(), world.client()]);
  await Promise.all(clients.map((client) => client.sessionKey(key.secret).fund(XLM)));
  assert.equal(await key.balance(), 3n * XLM);
});

test('a long run rides out a rate limit, and says how far it came when it cannot', async (t) => {
  const [{ dots, setUp, run }, relay] = [longRun(world.host.engine), await world.relay(t)];
  const seats = await world.match({ game: 'dots', dots });
  for (const [revision, edge] of setUp.entries()) await seats[revision % 2]?.play(edge, { revision });
  let asked = 0;
  const hers = await (
    await world.client({ rpcUrl: relay.url, confirmFee: () => ++asked !== 2 })
  ).join(seats[0].address);
  relay.on('sendTransaction', ({ pass }) => (relay.on('simulateTransaction', () => 429, 4), pass()), 1);
  await fails(
    hers.playTurn(run),
    'signature-rejected',
    /^The first 64 of these moves were played\. The fee was declined/,
  );
  assert.equal(hers.state.moves.length, setUp.length + 64);
});

test('a long run that is repeated with its id after a restart is reported as played', async () => {
  const [{ dots, setUp, run }, outboxStore] = [longRun(world.host.engine), textStore()];
  const seats = await world.match({ game: 'dots', dots });
  for (const [revision, edge] of setUp.entries()) await seats[revision % 2]?.play(edge, { revision });
  for (const life of ['first', 'second']) {
    const hers = await (await world.client({ outboxStore })).join(seats[0].address);
    assert.equal((await hers.playTurn(run, { id: 'turn' })).moves.length, setUp.length + run.length, life);
  }
  const { outbox } = (await world.client({ outboxStore })).network;
  const hashes = (await outbox.list()).map(({ fate }) => fate?.hash);
  assert.deepEqual([hashes.length, (await outbox.settle('turn')).hash], [2, hashes[1]]);
  assert.deepEqual(
    (await outbox.list()).map(({ part }) => part),
    [undefined, { of: 'turn', index: 1 }],
  );
  assert.deepEqual([await outbox.forget('turn'), await outbox.list()], [true, []]);
});

test("a claim made on a stale state is not the claimant's own loss", async () => {
  const [hers, his] = await world.match({ ...CONNECT_FOUR, moveSeconds: 600 });
  await hers.play(0);
  assert.equal(await hers.isOverdue(), false);
  await his.play(0, { revision: 1 });
  await devnet.advance({ seconds: 601 });
  await refused(hers.claimTimeout(), 'StaleRevision');
  assert.deepEqual([await hers.isOverdue(), hers.state.turn, hers.state.outcome], [true, 0, null]);
});

test('collect pays what it can when one win is in archived code, and says what it left', async () => {
  const [winner, skipped] = [await world.fundedKey(), new Array<string[]>()];
  const addresses = [];
  for (const game of ['dots', 'connect-four', 'dots'] as const) {
    addresses.push(await world.start(bob, winner, { game, gridSize: game === 'dots' ? 2 : null }));
    await (await world.host.join(addresses.at(-1) ?? '', { signer: bob })).resign(0);
  }
  // Everything is archived. Other players then bring the arena's code and that of Dots back.
  await devnet.advance({ ledgers: 4_000_000 });
  await world.arena.extend(world.terms(), alice);
  const restoring = await openArena((await world.client({ restore: true })).network, world.arena.address);
  await restoring.accept(await restoring.challenge(world.terms(), alice), bob);
  const client = await world.client({ confirmFee: ({ fee }) => fee < 50n * XLM });
  const arena = await openArena(client.network, world.arena.address);
  const paid = await arena.collect(winner, {
    onSkip: (step, subject, { kind }) => skipped.push([step, subject, kind]),
  });
  assert.deepEqual([paid, skipped], [4n * STAKE, [['settle', addresses[1], 'signature-rejected']]]);
  await fails(arena.collect(winner), 'signature-rejected');
});
