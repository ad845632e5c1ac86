// What a client does when it is told nothing.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Keypair, SorobanDataBuilder, xdr } from '@stellar/stellar-sdk';
import { DEFAULT_MAX_FEE, type OutboxEntry, type OutboxStore } from 'dots-and-boxes-client';

import { startDevnet } from '../support/devnet.ts';
import { ledgerOf } from '../support/faults.ts';
import type { Fields } from '../support/relay.ts';
import { fails, untyped } from './support/asserts.ts';
import { walletOf } from './support/wallet.ts';
import { CONNECT_FOUR, startWorld, XLM } from './support/world.ts';

const world = await startWorld();
const { alice, bob, devnet } = world;

test('a fee above 50 XLM is refused, and paid once maxFee covers it', async (t) => {
  const { relay, hers } = await world.relayedMatch(t);
  relay.on('simulateTransaction', async ({ pass }) => {
    const result = await pass();
    const dearer = new SorobanDataBuilder(result.transactionData as string).setResourceFee(DEFAULT_MAX_FEE + 1n);
    return { ...result, transactionData: dearer.build().toXdr('base64') };
  });
  await fails(hers.play(3), 'signature-rejected', /^This could cost up to 50\.0000101 XLM.*"maxFee: 500000101n"/);
  assert.deepEqual(relay.sent(), []);
  const allowed = await (await world.client({ rpcUrl: relay.url, maxFee: 500000101n })).join(hers.address);
  assert.deepEqual((await allowed.play(3)).moves, [3]);
  for (const options of [{ maxFee: 50 }, { maxFee: -1n }, { max_fee: 1n }, { restore: 'yes' }])
    await fails(world.client(untyped(options)), 'bad-input');
});

test("a wallet's one signature gets through a surge that the statistics do not show, and costs no more in calm", async (t) => {
  const wallet = walletOf(alice);
  const client = await world.client({ signer: wallet });
  const before = (await client.network.balance(alice.publicKey())) ?? 0n;
  await client.sessionKey().fund(XLM);
  assert.equal(await client.network.balance(alice.publicKey()), before - 2n * XLM - 100n);

  await devnet.congest({ inclusionFee: 50_000, reported: 100, dropAfter: 4 });
  t.after(() => devnet.congest({ inclusionFee: 0 }));
  await client.sessionKey().fund(XLM);
  assert.deepEqual(
    wallet.prompts.map(({ fee }) => fee),
    ['1000000', '1000000'],
  );
});

test('a sponsored player whose account does not exist is told that', async () => {
  const player = Keypair.random();
  const client = await world.client({ signer: { player, feePayer: alice } });
  const match = await client.create({ ...CONNECT_FOUR, players: [player.publicKey(), bob.publicKey()] });
  const { address } = await fails(match.play(3), 'unfunded', /player's account does not exist/);
  assert.equal(address, player.publicKey());
});

test('the owner of a session key takes its money back without its secret, and nobody else can', async () => {
  const client = await world.client();
  const key = client.sessionKey();
  await key.fund(XLM);
  await fails(client.recoverSessionKey(key.address), 'bad-input', /not a session key that this account owns/);
  await key.addOwner();
  await key.addOwner();
  assert.equal(await key.balance(), XLM / 2n - 100n);
  await fails(client.recoverSessionKey(key.address, bob), 'bad-input');

  const wallet = walletOf(alice);
  assert.equal(await (await world.client()).recoverSessionKey(key.address, wallet), 2n * XLM - 100n);
  assert.deepEqual([wallet.prompts.map(({ signatures }) => signatures.length), await key.balance()], [[1], null]);
});

/** An account's entry as stellar-core keeps it, with the ledger that last used its sequence number. */
function withSequenceLedger(entry: Fields, seqLedger: number): Fields {
  const data = xdr.LedgerEntryData.fromXdr(entry.xdr as string, 'base64');
  if (data.type !== 'account') return entry;
  const v3 = new xdr.AccountEntryExtensionV3({ ext: xdr.ExtensionPoint.v0(), seqLedger, seqTime: 0n });
  const sponsorship = { numSponsored: 0, numSponsoring: 0, signerSponsoringIDs: [] };
  const v2 = new xdr.AccountEntryExtensionV2({ ...sponsorship, ext: xdr.AccountEntryExtensionV2Ext.v3(v3) });
  const liabilities = new xdr.Liabilities({ buying: 0n, selling: 0n });
  const v1 = new xdr.AccountEntryExtensionV1({ liabilities, ext: xdr.AccountEntryExtensionV1Ext.v2(v2) });
  const account = new xdr.AccountEntry(Object.assign({}, data.value, { ext: xdr.AccountEntryExt.v1(v1) }));
  return { ...entry, xdr: xdr.LedgerEntryData.account(account).toXdr('base64') };
}

test('who took a sequence number is looked for in the ledger that the account names', async (t) => {
  const [relay, rival] = [await world.relay(t), await world.client()];
  const key = (await world.client({ rpcUrl: relay.url })).sessionKey();
  let usedIn = 0;
  relay.on(
    'sendTransaction',
    async ({ pass }) => {
      await devnet.advance({ ledgers: 3 });
      await rival.sessionKey().fund(XLM);
      usedIn = (await devnet.call<{ sequence: number }>('getLatestLedger')).sequence;
      return pass();
    },
    1,
  );
  relay.on('getLedgerEntries', async ({ pass }) => {
    const result = (await pass()) as { entries: Fields[] };
    return { ...result, entries: result.entries.map((entry) => withSequenceLedger(entry, usedIn)) };
  });
  await key.fund(XLM);
  const scans = relay.seen.filter(({ method }) => method === 'getTransactions');
  assert.deepEqual(
    scans.map(({ params }) => params.startLedger),
    [usedIn],
  );
  assert.equal(await key.balance(), XLM);
});

test('two servers with one passphrase and one store neither take nor drop each other’s actions', async (t) => {
  const other = await startDevnet();
  t.after(() => other.stop());
  const entries = new Map<string, OutboxEntry>();
  const outboxStore: OutboxStore = {
    list: () => [...entries.values()],
    put: (entry) => entries.set(entry.id, entry),
    delete: (id) => entries.delete(id),
  };
  const [here, there] = [
    await world.client({ outboxStore }),
    await world.client({ outboxStore, rpcUrl: other.rpcUrl }),
  ];
  await there.network.requestAirdrop(alice.publicKey());
  const [key, news] = [here.sessionKey(), await ledgerOf(devnet)];
  await key.fund(XLM, alice, { id: 'here' });
  await there.sessionKey().fund(XLM, alice, { id: 'there' });
  const listed = await Promise.all([here, there].map(({ network }) => network.outbox.list()));
  assert.deepEqual(
    listed.map((list) => list.map(({ id }) => id)),
    [['here'], ['there']],
  );
  await fails(here.network.outbox.settle('there'), 'not-found');

  // One id names an action on each.
  const theirs = there.sessionKey();
  await theirs.fund(XLM, alice, { id: 'here' });
  await key.fund(XLM, alice, { id: 'here' });
  await theirs.fund(XLM, alice, { id: 'here' });
  assert.deepEqual([(await news()).length, await theirs.balance()], [1, XLM]);
  assert.deepEqual(
    (await there.network.outbox.list()).map(({ id, part }) => [id, part]),
    [
      ['there', undefined],
      ['here', undefined],
    ],
  );
  assert.equal(await there.network.outbox.forget('here'), true);
  assert.deepEqual([...entries.keys()], ['here', 'there']);
});

test('an id means one action, whether its signer is given to the client or to the call', async () => {
  const [hers, bare] = [
    await world.client({ outboxStore: undefined }),
    await world.client({ outboxStore: undefined, signer: undefined }),
  ];
  const { secret } = hers.sessionKey();
  await hers.sessionKey(secret).fund(XLM, undefined, { id: 'once' });
  await bare.sessionKey(secret).fund(XLM, walletOf(alice), { id: 'once' });
  await hers.sessionKey(secret).fund(XLM, undefined, { id: 'once' });
  assert.equal(await hers.sessionKey(secret).balance(), XLM);
  assert.equal(await hers.network.outbox.forget('once'), true);
  await bare.sessionKey(secret).fund(XLM, alice, { id: 'once' });
  assert.equal(await hers.sessionKey(secret).balance(), 2n * XLM);
});
