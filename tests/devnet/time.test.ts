// The clock, and the mode in which transactions wait for a ledger.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Keypair, scValToNative } from '@stellar/stellar-sdk';

import { scratchFile } from '../support/scratch.ts';
import { Chain } from './support/chain.ts';
import { deployProbe, read } from './support/contracts.ts';
import { createAccount, feeBump, numbered, payment, signed, type Signed } from './support/transactions.ts';
import { until } from './support/until.ts';

/** With this long between ledgers, only `advance` closes one. */
const A_DAY = 86_400;

test('contracts see the clock, moved or not', async () => {
  const chain = await Chain.start();
  const alice = await chain.fund();
  const earliest = Math.floor(Date.now() / 1_000);
  const now = (await deployProbe(chain, alice)).call('now');
  const before = Number(await read<bigint>(chain, alice, now));
  assert.ok(earliest <= before && before <= Date.now() / 1_000);

  const { closeTime } = await chain.devnet.advance({ seconds: A_DAY });
  assert.ok(closeTime >= before + A_DAY);
  const { returnValue, createdAt } = await chain.invoke(alice, now);
  assert.ok(returnValue && createdAt >= closeTime);
  assert.equal(String(scValToNative(returnValue)), String(createdAt));
});

test('time passes without transactions, for a client that only follows events', async () => {
  const { server } = await Chain.start();
  const time = async (): Promise<string> =>
    (await server.getEvents({ startLedger: 1, filters: [] })).latestLedgerCloseTime;
  const start = Number(await time());
  await until('the close time moves', async () => Number(await time()) > start);
});

test('with --ledger-seconds, ledgers close by themselves and take what waits', async () => {
  const chain = await Chain.start({ ledgerSeconds: 1 });
  const alice = await chain.fund();
  assert.deepEqual(await chain.run(alice, payment(alice)), ['txSuccess', 'paymentSuccess']);

  const { sequence } = await chain.server.getLatestLedger();
  await until('an empty ledger closes', async () => (await chain.server.getLatestLedger()).sequence > sequence);
});

test('an account has one transaction waiting, which only a fee bump of ten times its rate replaces', async () => {
  const chain = await Chain.start({ ledgerSeconds: A_DAY });
  const [alice, bob] = [await chain.fund(), await chain.fund()];
  const status = async (tx: Signed): Promise<string> => (await chain.server.sendTransaction(tx)).status;
  const first = signed(await chain.build(alice, [payment(bob, '1')]), alice);
  const second = signed(await chain.build(alice, [payment(bob, '2')]), alice);

  const { hash } = await chain.server.sendTransaction(first);
  assert.equal((await chain.server.getTransaction(hash)).status, 'NOT_FOUND');
  assert.equal(await status(first), 'DUPLICATE');
  assert.equal(await status(second), 'TRY_AGAIN_LATER');
  assert.deepEqual(await chain.refusal(feeBump(second, bob, '999')), ['txInsufficientFee']);
  const replacement = await chain.server.sendTransaction(feeBump(second, bob, '1000'));
  assert.equal(replacement.status, 'PENDING');
  assert.equal(await status(second), 'DUPLICATE');

  await chain.devnet.advance({});
  assert.equal((await chain.server.getTransaction(hash)).status, 'NOT_FOUND');
  assert.equal((await chain.server.getTransaction(replacement.hash)).status, 'SUCCESS');
});

test('at most 1,000 transactions wait', async () => {
  const chain = await Chain.start({ ledgerSeconds: A_DAY });
  const crowd: Keypair[] = [];
  for (let batch = 0; batch < 10; batch++) {
    const [sponsor, keys] = [await chain.fund(), Array.from({ length: 100 }, () => Keypair.random())];
    const creations = keys.map((key) => createAccount(key, '3'));
    await chain.server.sendTransaction(signed(await chain.build(sponsor, creations), sponsor));
    crowd.push(...keys);
  }
  // An account's sequence numbers start from that of the ledger that created it.
  const next = (BigInt((await chain.devnet.advance({})).sequence) << 32n) + 1n;
  for (const key of crowd) assert.equal((await chain.server.sendTransaction(numbered(key, next))).status, 'PENDING');

  const latecomer = await chain.fund();
  const late = signed(await chain.build(latecomer, [payment(latecomer)]), latecomer);
  assert.equal((await chain.server.sendTransaction(late)).status, 'TRY_AGAIN_LATER');
  await chain.devnet.advance({});
  assert.equal((await chain.server.sendTransaction(late)).status, 'PENDING');
});

test('transactions share a ledger in order of arrival, and one that expired is dropped for free', async () => {
  const chain = await Chain.start({ ledgerSeconds: A_DAY });
  const [alice, bob, carol] = [await chain.fund(), await chain.fund(), await chain.fund()];
  const before = await chain.account(carol);
  const timebounds = { minTime: 0, maxTime: Math.floor(Date.now() / 1_000) + 3_600 };
  const queue = [
    signed(await chain.build(bob, [payment(alice)]), bob),
    signed(await chain.build(carol, [payment(alice)], { timebounds }), carol),
    signed(await chain.build(alice, [payment(bob)]), alice),
  ];
  const sent = [];
  for (const tx of queue) sent.push(await chain.server.sendTransaction(tx));
  assert.deepEqual(
    sent.map(({ status }) => status),
    ['PENDING', 'PENDING', 'PENDING'],
  );

  const { sequence } = await chain.devnet.advance({ seconds: 3_601 });
  const { transactions } = await chain.server.getTransactions({ startLedger: sequence });
  const placed = transactions.map(({ txHash, ledger, applicationOrder }) => [txHash, ledger, applicationOrder]);
  assert.deepEqual(placed, [
    [sent[0]?.hash, sequence, 1],
    [sent[2]?.hash, sequence, 2],
  ]);
  assert.deepEqual(await chain.account(carol), before);
});

test('with --ledger-seconds, simulation runs at the time of the last ledger, as on a network', async () => {
  const stateFile = await scratchFile('state');
  const instant = await Chain.start({ stateFile });
  const alice = await instant.fund();
  const now = (await deployProbe(instant, alice)).call('now');
  await instant.devnet.stop();

  const timed = await Chain.start({ stateFile, ledgerSeconds: A_DAY });
  const { closeTime } = await timed.server.getLatestLedger();
  await until('the wall clock has moved on', () => Date.now() / 1_000 > Number(closeTime) + 1);
  assert.equal(await read<bigint>(timed, alice, now), BigInt(closeTime));
});
