// Whatever the network does to a transaction, it takes effect once or not at all.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { FeeBumpTransaction, xdr } from '@stellar/stellar-sdk';

import { rejection } from '../support/faults.ts';
import { type Fields, passThenDrop, type Rule } from '../support/relay.ts';
import { fails, refused } from './support/asserts.ts';
import { parseEnvelope } from './support/wallet.ts';
import { CONNECT_FOUR, startWorld, XLM } from './support/world.ts';

const world = await startWorld();
const { devnet, players } = world;

const notYetFound: Rule = async ({ pass }) => ({ ...(await pass()), status: 'NOT_FOUND' });

function bidOf(sent: string): bigint {
  const outer = parseEnvelope(sent);
  const [inner, operations] = outer instanceof FeeBumpTransaction ? [outer.innerTransaction, 2n] : [outer, 1n];
  const { ext } = inner.tx as xdr.Transaction;
  return (BigInt(outer.fee) - (ext.type === 'sorobanData' ? ext.value.resourceFee : 0n)) / operations;
}

const HICCUPS: Record<string, [method: string, rule: Rule, times: number][]> = {
  'the request is lost': [['sendTransaction', () => 'drop', 2]],
  'the answer is lost': [['sendTransaction', passThenDrop, 1]],
  'the node says to try again later': [['sendTransaction', () => ({ status: 'TRY_AGAIN_LATER' }), 3]],
  'the node queues it and forgets it': [['sendTransaction', () => ({ status: 'PENDING' }), 1]],
  'the node has it already': [['sendTransaction', async ({ pass }) => ({ ...(await pass()), status: 'DUPLICATE' }), 1]],
  'the result is slow to show': [['getTransaction', notYetFound, 8]],
  'the RPC limits the rate': [
    ['simulateTransaction', () => 429, 2],
    ['getTransaction', () => 429, 5],
  ],
  'the RPC has no fee statistics': [['getFeeStats', () => 404, 1]],
};

for (const [name, rules] of Object.entries(HICCUPS)) {
  test(`a move is signed and played once when ${name}`, async (t) => {
    const { relay, hers } = await world.relayedMatch(t);
    for (const rule of rules) relay.on(...rule);
    assert.deepEqual((await hers.play(3)).moves, [3]);
    assert.equal(relay.sent().length, 1);
  });
}

test('a payment is not made again when its own sequence number is said to be used', async (t) => {
  const relay = await world.relay(t);
  const key = (await world.client({ rpcUrl: relay.url })).sessionKey();
  await key.fund(XLM);
  relay.on('sendTransaction', passThenDrop, 1);
  relay.on('sendTransaction', () => rejection(xdr.TransactionResultResult.txBadSeq()), 2);
  relay.on('getTransaction', notYetFound, 8);
  await key.fund(XLM);
  assert.equal(await key.balance(), 2n * XLM);
});

test('a new transaction is made only once the first has expired, and bids more', async (t) => {
  const { relay, hers } = await world.relayedMatch(t);
  const mend = relay.on('sendTransaction', () => ({ status: 'PENDING' }));
  relay.on('getTransaction', ({ pass }) => pass(), 10);
  const expire: Rule = async ({ pass }) => {
    assert.equal(relay.sent().length, 1);
    await devnet.advance({ seconds: 60 });
    mend();
    return pass();
  };
  relay.on('getTransaction', expire, 1);
  assert.deepEqual((await hers.play(3)).moves, [3]);
  assert.deepEqual(relay.sent().map(bidOf), [100n, 1000n]);
});

test('a busy network is outbid, up to a limit', async (t) => {
  const { relay, hers } = await world.relayedMatch(t);
  relay.on('getFeeStats', async ({ pass }) => ({ ...(await pass()), sorobanInclusionFee: { p90: '2000' } }));
  const tooLow = (): Fields => rejection(xdr.TransactionResultResult.txInsufficientFee());
  // Another node may hold a refused transaction, so the failure is certain only once its time is up.
  relay.on('sendTransaction', tooLow, 4);
  relay.on('sendTransaction', () => devnet.advance({ seconds: 60 }).then(tooLow));
  await fails(hers.play(3), 'transaction-failed', /too busy/);
  assert.deepEqual(relay.sent().map(bidOf), [4000n, 40_000n, 1_000_000n]);
});

test('a move whose fate is unknown says so, and trying it again cannot play it twice', async (t) => {
  const { relay, hers, his } = await world.relayedMatch(t, { pollMilliseconds: 1 });
  const mend = relay.on('getTransaction', () => 'drop');
  const { hash } = await fails(hers.play(3), 'unconfirmed');
  assert.equal((await devnet.call<Fields>('getTransaction', { hash })).status, 'SUCCESS');
  mend();
  await his.refresh();
  await his.play(0);
  await refused(hers.play(3), 'StaleRevision');
  assert.deepEqual(hers.state.moves, [3, 0]);
});

test('a transaction that the RPC has forgotten is not taken to have expired', async (t) => {
  const { relay, hers } = await world.relayedMatch(t);
  const sleepForWeeks: Rule = async ({ pass }) => {
    await devnet.advance({ seconds: 1_500_000, ledgers: 300_000 });
    return pass();
  };
  relay.on('getTransaction', sleepForWeeks, 1);
  await fails(hers.play(3), 'unconfirmed');
  assert.equal(relay.sent().length, 1);
});

test('a move that fails in the ledger is refused by name', async (t) => {
  const { relay, hers, his } = await world.relayedMatch(t);
  relay.on('sendTransaction', ({ pass }) => his.resign(1).then(pass), 1);
  const { hash } = await refused(hers.play(3), 'GameOver');
  assert.equal((await devnet.call<Fields>('getTransaction', { hash })).status, 'FAILED');
  assert.equal(hers.state.status, 'won');
});

test('another tab may use the account at the same moment', async (t) => {
  const { relay, hers } = await world.relayedMatch(t);
  const otherTab = (await world.client()).sessionKey();
  relay.on('sendTransaction', ({ pass }) => otherTab.fund(XLM).then(pass), 1);
  assert.deepEqual((await hers.play(3)).moves, [3]);
  assert.equal(relay.sent().length, 2);
});

test("one account's transactions wait for each other", async (t) => {
  const relay = await world.relay(t);
  const client = await world.client({ rpcUrl: relay.url });
  const matches = await Promise.all([1, 2, 3].map(() => client.create({ ...CONNECT_FOUR, players })));
  assert.deepEqual([new Set(matches.map(({ address }) => address)).size, relay.sent().length], [3, 3]);
});

test('a node that lags never takes the match back in time', async (t) => {
  const { relay, hers } = await world.relayedMatch(t);
  const before = await relay.seen.findLast(({ method }) => method === 'simulateTransaction')?.pass();
  assert.ok(before);
  await hers.play(3);
  relay.on('simulateTransaction', () => before, 12);
  assert.deepEqual((await hers.refresh()).moves, [3]);
  relay.on('simulateTransaction', () => before);
  await fails(hers.refresh(), 'unreachable', /behind/);
});
