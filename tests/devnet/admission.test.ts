// What a transaction must satisfy to enter a ledger: signatures, sequence numbers, bounds and fees.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Asset, Keypair, Networks, Operation, TransactionBuilder, type Transaction } from '@stellar/stellar-sdk';

import { PASSPHRASE } from '../support/devnet.ts';
import { Chain, type BuildOptions } from './support/chain.ts';
import { reason } from './support/results.ts';
import { createAccount, feeBump, numbered, payment, signed, type Signed } from './support/transactions.ts';

const chain = await Chain.start();
const [alice, bob] = [await chain.fund(), await chain.fund()];
const PAID = ['txSuccess', 'paymentSuccess'];

function unsigned(options?: BuildOptions): Promise<Transaction> {
  return chain.build(alice, [payment(bob)], options);
}

async function assertRefusedFreely(tx: Signed, ...codes: string[]): Promise<void> {
  const before = [await chain.account(alice), await chain.account(bob)];
  assert.deepEqual(await chain.refusal(tx), codes);
  assert.deepEqual([await chain.account(alice), await chain.account(bob)], before);
  assert.equal((await chain.server.getTransaction(Buffer.from(tx.hash()).toString('hex'))).status, 'NOT_FOUND');
}

test('the source must sign this very transaction, for this network', async () => {
  await assertRefusedFreely(await unsigned(), 'txBadAuth');
  await assertRefusedFreely(signed(await unsigned(), bob), 'txBadAuth');
  await assertRefusedFreely(signed(await unsigned({ networkPassphrase: Networks.TESTNET }), alice), 'txBadAuth');

  const borrowed = await unsigned();
  borrowed.addDecoratedSignature(alice.signDecorated((await unsigned({ fee: '101' })).hash()));
  await assertRefusedFreely(borrowed, 'txBadAuth');
});

test('a signature that is not needed is refused', async () => {
  await assertRefusedFreely(signed(await unsigned(), alice, bob), 'txBadAuthExtra');
});

test("an operation's own source must sign too", async () => {
  const fromBob = Operation.payment({
    source: bob.publicKey(),
    destination: alice.publicKey(),
    asset: Asset.native(),
    amount: '5',
  });
  await assertRefusedFreely(signed(await chain.build(alice, [fromBob]), alice), 'txFailed', 'opBadAuth');
  assert.deepEqual(await chain.outcome(signed(await chain.build(alice, [fromBob]), alice, bob)), PAID);
});

test('only the next sequence number will do', async () => {
  const { sequence } = await chain.account(alice);
  await assertRefusedFreely(numbered(alice, sequence), 'txBadSeq');
  await assertRefusedFreely(numbered(alice, sequence + 2n), 'txBadSeq');
  const sent = await chain.server.sendTransaction(numbered(alice, sequence + 2n));
  assert.equal(reason(sent.diagnosticEvents), `the account's sequence number is ${sequence}`);
  assert.deepEqual(await chain.outcome(numbered(alice, sequence + 1n)), PAID);
});

test('a transaction that is sent again is put off for ten ledgers, then refused, and runs once', async () => {
  const tx = signed(await unsigned(), alice);
  await chain.succeed(tx);
  const after = await chain.account(alice);

  assert.equal((await chain.server.sendTransaction(tx)).status, 'TRY_AGAIN_LATER');
  await chain.devnet.advance({ ledgers: 10 });
  assert.deepEqual(await chain.refusal(tx), ['txBadSeq']);
  assert.deepEqual(await chain.account(alice), after);
});

test('an account that does not exist cannot send', async () => {
  await assertRefusedFreely(numbered(Keypair.random(), 1n), 'txNoAccount');
});

test('time bounds are judged by the clock, which can be moved', async () => {
  const now = Number((await chain.server.getLatestLedger()).closeTime);
  const between = async (minTime: number, maxTime: number): Promise<Transaction> =>
    signed(await unsigned({ timebounds: { minTime, maxTime } }), alice);

  await assertRefusedFreely(await between(0, now - 1), 'txTooLate');
  const later = await between(now + 3_600, now + 7_200);
  await assertRefusedFreely(later, 'txTooEarly');
  await chain.devnet.advance({ seconds: 3_600 });
  assert.deepEqual(await chain.outcome(later), PAID);
});

test('ledger bounds are judged by the next ledger', async () => {
  const { sequence } = await chain.server.getLatestLedger();
  const within = async (minLedger: number, maxLedger: number): Promise<Transaction> =>
    signed(await unsigned({ ledgerbounds: { minLedger, maxLedger } }), alice);

  await assertRefusedFreely(await within(0, sequence + 1), 'txTooLate');
  const later = await within(sequence + 1_000, 0);
  await assertRefusedFreely(later, 'txTooEarly');
  await chain.devnet.advance({ ledgers: 1_000 });
  assert.deepEqual(await chain.outcome(later), PAID);
});

test('each operation costs 100 stroops, however much is bid', async () => {
  await assertRefusedFreely(signed(await unsigned({ fee: '99' }), alice), 'txInsufficientFee');

  const before = await chain.account(alice);
  const tx = await chain.build(alice, [payment(alice), payment(alice)], { fee: '5000' });
  assert.equal((await chain.succeed(signed(tx, alice))).resultXdr.feeCharged, 200n);
  assert.deepEqual(await chain.account(alice), { balance: before.balance - 200n, sequence: before.sequence + 1n });
});

test('a fee cannot come out of the reserve, but a fee bump can pay it', async () => {
  const poor = Keypair.random();
  await chain.run(alice, createAccount(poor, '1'));
  const inner = signed(await chain.build(poor, [payment(poor, '0.0000001')]), poor);
  await assertRefusedFreely(inner, 'txInsufficientBalance');

  const [payerBefore, poorBefore] = [await chain.account(bob), await chain.account(poor)];
  const bumped = await chain.include(feeBump(inner, bob));
  assert.equal(bumped.feeBump, true);
  assert.deepEqual(await chain.account(bob), { ...payerBefore, balance: payerBefore.balance - 200n });
  assert.deepEqual(await chain.account(poor), { ...poorBefore, sequence: poorBefore.sequence + 1n });

  const byInnerHash = await chain.server.getTransaction(Buffer.from(inner.hash()).toString('hex'));
  assert.equal(byInnerHash.status, bumped.status);
});

test('a fee bump needs the signatures of both its payer and the source', async () => {
  const inner = signed(await unsigned(), alice);
  await assertRefusedFreely(TransactionBuilder.buildFeeBumpTransaction(bob, '100', inner, PASSPHRASE), 'txBadAuth');
  await assertRefusedFreely(feeBump(await unsigned(), bob), 'txFeeBumpInnerFailed', 'txBadAuth');
  assert.deepEqual(await chain.outcome(feeBump(inner, bob)), ['txFeeBumpInnerSuccess', ...PAID]);
});

test('what the devnet does not run is refused by name, never skipped', async () => {
  const data = signed(await chain.build(alice, [Operation.manageData({ name: 'a', value: 'b' })]), alice);
  await assertRefusedFreely(data, 'txFailed', 'opNotSupported');
  const sent = await chain.server.sendTransaction(data);
  assert.equal(reason(sent.diagnosticEvents), 'the devnet does not run ManageData operations');

  await assertRefusedFreely(signed(await unsigned({ minAccountSequenceLedgerGap: 1 }), alice), 'txNotSupported');
  await assertRefusedFreely(signed(await chain.build(alice, []), alice), 'txMissingOperation');
});
