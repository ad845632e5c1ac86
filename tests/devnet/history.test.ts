// Reading events, transactions and ledgers: filters, paging and retention.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { scValToNative, type Contract, type rpc } from '@stellar/stellar-sdk';

import { Chain } from './support/chain.ts';
import { deployProbe, symbol, u32 } from './support/contracts.ts';

const RETENTION_LEDGERS = 120_960;

const chain = await Chain.start();
const { server } = chain;
const alice = await chain.fund();
const [first, second] = [await deployProbe(chain, alice), await deployProbe(chain, alice)];

function emit(contract: Contract, ...topics: [string, string]): Promise<rpc.Api.GetSuccessfulTransactionResponse> {
  return chain.invoke(alice, contract.call('emit', ...topics.map(symbol), u32(3)));
}

const earliest = await emit(first, 'moved', 'a');
const sent = [earliest, await emit(second, 'moved', 'b'), await emit(first, 'ended', 'a')];
const startLedger = earliest.ledger;

const topic = (name: string): string => symbol(name).toXdr('base64');
const names = (page: rpc.Api.GetEventsResponse): string[] =>
  page.events.map((event) => event.topic.map((one) => String(scValToNative(one))).join(' '));
const found = async (...filters: rpc.Api.EventFilter[]): Promise<string[]> =>
  names(await server.getEvents({ startLedger, filters }));

test('an event names its contract, its transaction and its ledger', async () => {
  const [event] = (await server.getEvents({ startLedger, filters: [] })).events;
  assert.ok(event);
  assert.equal(event.contractId?.contractId(), first.contractId());
  assert.equal(event.txHash, earliest.txHash);
  assert.equal(event.ledger, earliest.ledger);
  assert.equal(String(Date.parse(event.ledgerClosedAt) / 1_000), String(earliest.createdAt));
  assert.deepEqual(earliest.events.contractEventsXdr[0]?.[0]?.body.value.data, event.value);
});

test('a degraded RPC times out on filters that have no index, and is unhealthy', async (t) => {
  await chain.devnet.degrade({ scansTimeOut: true, unhealthy: true });
  t.after(() => chain.devnet.degrade({}));
  const byContract = { contractIds: [second.contractId()] };
  const byName = { topics: [[topic('ended'), '*']] };
  assert.deepEqual([await found(byContract), await found(byName)], [['moved b'], ['ended a']]);
  for (const filters of [[], [byContract, byName], [{ topics: [['*', topic('a')]] }]]) {
    await assert.rejects(found(...filters), { code: -32001 });
  }
  await assert.rejects(server.getHealth(), { code: -32603 });
});

test('filters choose by contract, type and topic', async () => {
  assert.deepEqual(await found(), ['moved a', 'moved b', 'ended a']);
  assert.deepEqual(await found({ contractIds: [first.contractId()] }), ['moved a', 'ended a']);
  assert.deepEqual(await found({ type: 'system' }), []);
  assert.deepEqual(await found({ type: 'contract', topics: [['*', topic('a')]] }), ['moved a', 'ended a']);
  assert.deepEqual(await found({ topics: [[topic('moved')]] }), []);
  assert.deepEqual(await found({ topics: [[topic('moved'), '**']] }), ['moved a', 'moved b']);
  const either = [{ contractIds: [second.contractId()] }, { topics: [[topic('ended'), '*']] }];
  assert.deepEqual(await found(...either), ['moved b', 'ended a']);
});

test('endLedger is the first ledger left out', async () => {
  const until = async (endLedger: number): Promise<string[]> =>
    names(await server.getEvents({ startLedger, endLedger, filters: [] }));
  assert.deepEqual(await until(startLedger + 1), ['moved a']);
  assert.deepEqual(await until(startLedger), []);
  assert.deepEqual(await until(1), []);
});

test('transactions and ledgers come in pages that join up', async () => {
  const head = await server.getTransactions({ startLedger, pagination: { limit: 2 } });
  const tail = await server.getTransactions({ pagination: { cursor: head.cursor } });
  const hashes = (list: { txHash: string }[]): string[] => list.map(({ txHash }) => txHash);
  assert.deepEqual(hashes(head.transactions), hashes(sent.slice(0, 2)));
  assert.deepEqual(hashes(tail.transactions), hashes(sent.slice(2)));

  const one = await server.getLedgers({ startLedger, pagination: { limit: 1 } });
  const next = await server.getLedgers({ pagination: { cursor: one.cursor, limit: 1 } });
  assert.equal(next.ledgers[0]?.sequence, startLedger + 1);
  assert.equal(next.ledgers[0].headerXdr.header.previousLedgerHash.toXdr('hex'), one.ledgers[0]?.hash);
});

test('a cursor gives each event once, and waits at the end for more', async () => {
  const follow = (page: rpc.Api.GetEventsResponse): Promise<rpc.Api.GetEventsResponse> =>
    server.getEvents({ cursor: page.cursor, filters: [], limit: 2 });
  const head = await server.getEvents({ startLedger, filters: [], limit: 2 });
  const tail = await follow(head);
  const idle = await follow(tail);
  await emit(second, 'moved', 'c');
  const pages = [head, tail, idle, await follow(idle)];
  assert.deepEqual(pages.map(names), [['moved a', 'moved b'], ['ended a'], [], ['moved c']]);
});

test('one request searches 10,000 ledgers, so an empty page need not be the last', async () => {
  const { sequence } = await chain.devnet.advance({});
  await chain.devnet.advance({ ledgers: 10_000 });
  await emit(first, 'late', 'a');

  const empty = await server.getEvents({ startLedger: sequence, filters: [] });
  assert.deepEqual(names(empty), []);
  assert.deepEqual(names(await server.getEvents({ cursor: empty.cursor, filters: [] })), ['late a']);
});

test('history older than seven days of ledgers is gone, and asking for it is an error', async () => {
  const { cursor } = await server.getEvents({ startLedger, filters: [], limit: 1 });
  await chain.devnet.advance({ ledgers: RETENTION_LEDGERS });

  const health = await server.getHealth();
  assert.equal(health.latestLedger - health.oldestLedger + 1, RETENTION_LEDGERS);
  const outOfRange = { code: -32600, message: /within the ledger range/ };
  await assert.rejects(server.getEvents({ startLedger, filters: [] }), outOfRange);
  await assert.rejects(server.getEvents({ cursor, filters: [] }), outOfRange);
  await assert.rejects(server.getEvents({ startLedger: health.latestLedger + 1_000, filters: [] }), outOfRange);
  assert.equal((await server.getTransaction(earliest.txHash)).status, 'NOT_FOUND');
});
