// Wallets and session keys.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Keypair, Networks, type Transaction, TransactionBuilder } from '@stellar/stellar-sdk';
import type { Wallet } from 'dots-and-boxes-client';

import { fails, refused, untyped } from './support/asserts.ts';
import { parseEnvelope, walletOf } from './support/wallet.ts';
import { CONNECT_FOUR, startWorld, XLM } from './support/world.ts';

const world = await startWorld();
const { alice, devnet, players } = world;

test('two approvals set up a session key, and moves need no more', async () => {
  const [{ address }, his] = await world.match({ ...CONNECT_FOUR, moveSeconds: 3600 });
  const wallet = walletOf(alice);
  const client = await world.client({ signer: wallet });
  const [match, key] = [await client.join(address), client.sessionKey()];
  assert.deepEqual([await key.balance(), await key.takeBack()], [null, 0n]);
  await key.fund(XLM);
  assert.equal(await key.balance(), XLM);
  assert.equal((await match.setDelegate(key)).delegates[0]?.address, key.address);
  assert.deepEqual((await match.play(0)).movers, [0]);

  await his.refresh();
  await his.play(1);
  const reloaded = await client.join(address, { sessionKey: client.sessionKey(key.secret) });
  assert.equal(reloaded.delegated, true);
  await reloaded.play(0);
  await devnet.advance({ seconds: 3601 });
  assert.equal((await reloaded.claimTimeout()).outcome?.winner, 0);

  const [left, before] = [(await key.balance()) ?? 0n, (await client.network.balance(players[0])) ?? 0n];
  const returned = await key.takeBack();
  // What it could spend, and its reserve, less the fee.
  assert.equal(returned, left + XLM - 100n);
  assert.deepEqual([await client.network.balance(players[0]), await key.balance()], [before + returned, null]);
  assert.equal(wallet.prompts.length, 2);
});

test('an empty, expired or revoked session key', async () => {
  const [hers, his] = await world.match(CONNECT_FOUR);
  const key = (await world.client()).sessionKey();
  await key.fund(1n);
  await refused(hers.setDelegate(key, { expiresAt: 1 }), 'InvalidExpiry');
  for (const expiresAt of [NaN, Date.now(), untyped(new Date())]) {
    await fails(hers.setDelegate(key, { expiresAt }), 'bad-input');
  }
  await hers.setDelegate(key, { expiresAt: hers.now() + 3600 });
  const keyOnly = await (await world.client({ signer: undefined })).join(hers.address, { sessionKey: key });
  assert.equal((await fails(keyOnly.play(0), 'unfunded')).address, key.address);
  // With a player behind it, a key that cannot pay gives way.
  await hers.play(6);
  await his.play(6, { revision: 1 });
  await hers.refresh();
  await key.fund(XLM);
  assert.equal(await key.balance(), XLM + 1n);
  const payer = async (): Promise<string> => (await hers.quote({ type: 'play', moves: [0] })).payer;
  assert.equal(await payer(), key.address);
  await hers.use({ sessionKey: null });
  assert.equal(await payer(), players[0]);

  await hers.use({ sessionKey: key });
  await devnet.advance({ seconds: 3601 });
  await hers.play(0);
  assert.deepEqual([hers.delegated, await key.balance()], [false, XLM + 1n]);
  assert.deepEqual((await hers.revokeDelegate()).delegates, [null, null]);
  await refused(his.revokeDelegate(), 'NoDelegate');
});

test('a session key that only the opponent has named does not count as delegated', async () => {
  const [hers, his] = await world.match(CONNECT_FOUR);
  const key = (await world.client()).sessionKey();
  await his.setDelegate(key.address);
  await hers.use({ sessionKey: key });
  assert.equal((await hers.refresh()).delegates[1]?.address, key.address);
  assert.equal(hers.delegated, false);
});

test("a bot's own account can be the delegate", async () => {
  const [[hers], bot] = await Promise.all([world.match(CONNECT_FOUR), world.fundedKey()]);
  await hers.setDelegate(bot.publicKey());
  const played = await (await (await world.client({ signer: bot })).join(hers.address)).play(6);
  assert.deepEqual(played.movers, [0]);
});

test('a session key takes only sound input', async () => {
  const client = await world.client();
  await fails(() => client.sessionKey(players[0]), 'bad-input');
  const key = client.sessionKey();
  for (const amount of [0n, -1n, 2n ** 63n - 1n, untyped(5)]) await fails(key.fund(amount), 'bad-input');
  await fails(key.fund(1_000_000n * XLM), 'unfunded');
  await fails((await world.client({ signer: undefined })).sessionKey().fund(XLM), 'no-signer');
  await key.fund(XLM);
  await fails(key.takeBack(key.address), 'bad-input');
  await fails(key.takeBack(Keypair.random().publicKey()), 'not-found');
});

test('a wallet that declines, is locked, is elsewhere or returns something else', async () => {
  const [match] = await world.match(CONNECT_FOUR);
  const honest = walletOf(alice);
  const playWith = async (change: Partial<Wallet>): Promise<unknown> => {
    await match.use({ signer: { ...honest, ...change } });
    return match.play(0);
  };
  const error = { code: -4, message: 'The user rejected this request.' };
  const elsewhere = { networkPassphrase: Networks.TESTNET };
  const signsAs = (change: (xdr: string) => string): Partial<Wallet> => ({
    signTransaction: (xdr, options) => honest.signTransaction(change(xdr), options),
  });
  const postpone = (xdr: string): string =>
    TransactionBuilder.cloneFrom(parseEnvelope(xdr) as Transaction, { timebounds: { minTime: 0, maxTime: 0 } })
      .build()
      .toXdr();

  await fails(playWith({ getAddress: () => Promise.resolve({ address: '' }) }), 'no-signer');
  await fails(playWith({ getNetwork: () => Promise.resolve(elsewhere) }), 'wrong-network');
  const refusals: Partial<Wallet>[] = [
    { signTransaction: () => Promise.resolve({ signedTxXdr: '', error }) },
    { signTransaction: () => Promise.reject(new Error(error.message)) },
    { signTransaction: () => Promise.resolve({ signedTxXdr: 'nonsense' }) },
    { signTransaction: (xdr, options) => honest.signTransaction(xdr, { ...options, ...elsewhere }) },
    signsAs(postpone),
  ];
  for (const change of refusals) await fails(playWith(change), 'signature-rejected');
  await fails(match.use({ signer: untyped(alice.secret()) }), 'bad-input');
  await fails(match.use(untyped(undefined)), 'bad-input');
  assert.equal((await match.refresh()).revision, 0);

  await playWith({ getNetwork: () => Promise.reject(new Error('not supported')) });
  assert.equal(match.state.revision, 1);
});

test('a wallet may have a sponsor pay, in a fee bump', async () => {
  const [[match], sponsor, { network }] = await Promise.all([
    world.match(CONNECT_FOUR),
    world.fundedKey(),
    world.client(),
  ]);
  const honest = walletOf(alice);
  const signTransaction: Wallet['signTransaction'] = async (xdr, options) => {
    const inner = parseEnvelope((await honest.signTransaction(xdr, options)).signedTxXdr) as Transaction;
    const bump = TransactionBuilder.buildFeeBumpTransaction(sponsor, inner.fee, inner, devnet.passphrase);
    bump.sign(sponsor);
    return { signedTxXdr: bump.toXdr() };
  };
  const before = await network.balance(players[0]);
  await match.use({ signer: { ...honest, signTransaction } });
  assert.deepEqual((await match.play(2)).moves, [2]);
  assert.equal(await network.balance(players[0]), before);
});
