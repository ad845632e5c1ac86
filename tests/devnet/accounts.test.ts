// Friendbot, the classic operations, and the contracts of assets.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Address, Asset, Contract, Keypair, Operation, nativeToScVal, type xdr } from '@stellar/stellar-sdk';

import { PASSPHRASE } from '../support/devnet.ts';
import { Chain, LUMEN, STARTING_BALANCE } from './support/chain.ts';
import { address, read } from './support/contracts.ts';
import { createAccount, payment } from './support/transactions.ts';

const chain = await Chain.start();
const lumens = new Contract(Asset.native().contractId(PASSPHRASE));

const mergeInto = (heir: Keypair): xdr.Operation => Operation.accountMerge({ destination: heir.publicKey() });
const transfer = (token: Contract, from: Keypair, to: Keypair, amount: bigint): xdr.Operation =>
  token.call('transfer', address(from), address(to), nativeToScVal(amount, { type: 'i128' }));

test('friendbot creates an account, tops it up, and says when it is full', async () => {
  const [alice, bob] = [await chain.fund(), await chain.fund()];
  assert.equal((await chain.account(alice)).balance, STARTING_BALANCE);
  await assert.rejects(chain.server.fundAddress(alice.publicKey()), /already funded/);

  await chain.run(alice, payment(bob, '9000'));
  await chain.server.fundAddress(alice.publicKey());
  assert.equal((await chain.account(alice)).balance, STARTING_BALANCE);
});

test('friendbot funds a contract', async () => {
  const wallet = Address.contract(Buffer.alloc(32, 7)).toString();
  await chain.server.fundAddress(wallet);
  const { balanceEntry } = await chain.server.getAssetBalance(wallet, Asset.native());
  assert.equal(balanceEntry?.amount, String(STARTING_BALANCE));
  await assert.rejects(chain.server.fundAddress(wallet), /already funded/);
});

test('a session key is created, pays its own fee, and is swept back', async () => {
  const [owner, session] = [await chain.fund(), Keypair.random()];
  assert.deepEqual(await chain.run(owner, createAccount(session, '5')), ['txSuccess', 'createAccountSuccess']);
  assert.equal((await chain.account(session)).balance, 5n * LUMEN);

  assert.deepEqual(await chain.run(session, mergeInto(owner)), ['txSuccess', 'accountMergeSuccess']);
  assert.equal((await chain.account(owner)).balance, STARTING_BALANCE - 200n);
  await assert.rejects(chain.account(session), /Account not found/);
});

test('accounts keep their reserve, and exist once', async () => {
  const [alice, bob, nobody] = [await chain.fund(), await chain.fund(), Keypair.random()];
  const failures: [xdr.Operation, string][] = [
    [createAccount(nobody, '0.9999999'), 'createAccountLowReserve'],
    [createAccount(nobody, '9999'), 'createAccountUnderfunded'],
    [createAccount(bob, '5'), 'createAccountAlreadyExist'],
    [payment(bob, '9999'), 'paymentUnderfunded'],
    [payment(nobody), 'paymentNoDestination'],
    [mergeInto(nobody), 'accountMergeNoAccount'],
  ];
  for (const [operation, code] of failures) assert.deepEqual(await chain.run(alice, operation), ['txFailed', code]);
});

test('when one operation fails, the others are undone and only the fee and sequence number change', async () => {
  const [alice, bob] = [await chain.fund(), await chain.fund()];
  const before = await chain.account(alice);

  const codes = await chain.run(alice, payment(bob), payment(Keypair.random()));
  assert.deepEqual(codes, ['txFailed', 'paymentSuccess', 'paymentNoDestination']);
  assert.deepEqual(await chain.account(alice), { balance: before.balance - 200n, sequence: before.sequence + 1n });
  assert.equal((await chain.account(bob)).balance, STARTING_BALANCE);
});

for (const code of ['USD', 'DOTSCOIN']) {
  test(`${code} moves only along trustlines, within their limits`, async () => {
    const [issuer, holder] = [await chain.fund(), await chain.fund()];
    const asset = new Asset(code, issuer.publicKey());
    const trust = (limit: string): xdr.Operation => Operation.changeTrust({ asset, limit });
    const story: [Keypair, xdr.Operation, string][] = [
      [issuer, payment(holder, '10', asset), 'paymentNoTrust'],
      [holder, payment(issuer, '10', asset), 'paymentSrcNoTrust'],
      [holder, trust('10'), 'changeTrustSuccess'],
      [issuer, payment(holder, '11', asset), 'paymentLineFull'],
      [issuer, payment(holder, '10', asset), 'paymentSuccess'],
      [holder, trust('0'), 'changeTrustInvalidLimit'],
      [holder, mergeInto(issuer), 'accountMergeHasSubEntries'],
      [holder, payment(issuer, '11', asset), 'paymentUnderfunded'],
      [holder, payment(issuer, '10', asset), 'paymentSuccess'],
      [holder, trust('0'), 'changeTrustSuccess'],
      [holder, mergeInto(issuer), 'accountMergeSuccess'],
    ];
    for (const [source, operation, result] of story) assert.equal((await chain.run(source, operation))[1], result);
  });
}

test("the native asset's contract is there from the start, and moves the accounts' own lumens", async () => {
  const [alice, bob] = [await chain.fund(), await chain.fund()];
  const { resultXdr } = await chain.invoke(alice, transfer(lumens, alice, bob, 7n));

  assert.equal((await chain.account(alice)).balance, STARTING_BALANCE - 7n - resultXdr.feeCharged);
  assert.equal((await chain.account(bob)).balance, STARTING_BALANCE + 7n);
  assert.equal(await read(chain, alice, lumens.call('balance', address(bob))), STARTING_BALANCE + 7n);
});

test("an issued asset's contract and its trustlines are one balance", async () => {
  const [issuer, holder] = [await chain.fund(), await chain.fund()];
  const asset = new Asset('USD', issuer.publicKey());
  const token = new Contract(asset.contractId(PASSPHRASE));
  await chain.invoke(issuer, Operation.createStellarAssetContract({ asset }));
  await assert.rejects(chain.invoke(issuer, transfer(token, issuer, holder, 1n)), /trustline entry is missing/);

  await chain.run(holder, Operation.changeTrust({ asset }));
  await chain.run(issuer, payment(holder, '3', asset));
  await chain.invoke(holder, transfer(token, holder, issuer, LUMEN));
  const { balanceEntry } = await chain.server.getAssetBalance(holder.publicKey(), asset);
  assert.equal(balanceEntry?.amount, String(2n * LUMEN));
});
