// The journal takes over what an earlier release left in flight, even while a tab of that release is open.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, test } from 'node:test';

import { Keypair, TransactionBuilder } from '@stellar/stellar-sdk';
import { createClient, type Client, type OutboxEntry, type Wallet } from 'dots-and-boxes-client';
import { openArena } from 'dots-and-boxes-client/arena';
import type { Page } from 'playwright-core';

import { ROOT } from '../support/paths.ts';
import { fillSetup, middleOf, playMove, pointOn, waitForMoves } from './support/board.ts';
import { press, see } from './support/browser.ts';
import { journalOf, useDatabase, type JournalEntry } from './support/databases.ts';
import { openTab, startFaultySite, until } from './support/faults.ts';
import { forThisFile } from './support/fixture.ts';
import { connectWallet, createWallet } from './support/wallet.ts';

const XLM = 10_000_000n;

const { site, browser, newMatch } = await forThisFile(startFaultySite());
const { network } = site.ledger;
const { rpcUrl, passphrase } = site.devnet;
const arenaAddress = await site.deploy('arena', {
  token: await site.cli.run('contract', 'id', 'asset', '--asset', 'native'),
  dots_wasm: site.wasm.dots,
  connect_four_wasm: site.wasm.connectFour,
});
await site.configure({ arena: arenaAddress });
const arena = await openArena(network, arenaAddress);
afterEach(() => site.mend());

type Stored = Record<string, unknown> & { id: string };

async function sample(name: string, part: string): Promise<Stored[]> {
  const text = await readFile(join(ROOT, `web/app/samples/${name}.json`), 'utf8');
  return Object.values((JSON.parse(text) as Record<string, Record<string, Stored>>)[part] ?? {});
}

// These are as the released app wrote them, on a devnet that is gone. The tests put in their own accounts and bytes.
const [CHALLENGE, MATCH] = (await sample('browser-outbox-v1', 'actions')) as [Stored, Stored];
const [TRANSACTION] = (await sample('browser-outbox-v1', 'transactions')) as [Stored];
const [, RUN] = (await sample('browser-outbox-v1', 'localStorage')) as [Stored, Stored];
const [COLLECT] = (await sample('browser-collect-v1', 'actions')) as [Stored];

async function funded(): Promise<Keypair> {
  const key = Keypair.random();
  await network.requestAirdrop(key.publicKey());
  return key;
}

/** A wallet's transaction stays valid for minutes, so a slow machine does not let it expire. */
const walletOf = (key: Keypair): Wallet => ({
  getAddress: () => Promise.resolve({ address: key.publicKey() }),
  signTransaction(xdr) {
    const transaction = TransactionBuilder.fromXdr(xdr, passphrase);
    transaction.sign(key);
    return Promise.resolve({ signedTxXdr: transaction.toXdr() });
  },
});

/** The record of a transaction whose fate its page never learned. */
async function inFlight(
  id: string,
  fate: 'sent' | 'unsent',
  act: (client: Client) => Promise<unknown>,
): Promise<Stored> {
  const recorded: OutboxEntry[] = [];
  function put(entry: OutboxEntry): void {
    recorded.push(entry);
    if (fate === 'unsent') throw new Error('The page has gone.');
  }
  const outboxStore = { list: () => [], put, delete: () => undefined };
  const acting = act(await createClient({ rpcUrl, networkPassphrase: passphrase, outboxStore, pollMilliseconds: 50 }));
  await (fate === 'sent' ? acting : assert.rejects(acting, { kind: 'bad-save' }));
  const { payer, label, contract, creates, sinceLedger, envelopes } = recorded[0] ?? assert.fail('nothing was signed');
  return { ...TRANSACTION, id, payer, label, contract, creates, sinceLedger, envelopes };
}

const terms = (stake: bigint) =>
  ({ game: 'dots', stake, moveSeconds: 300, expiresAt: Math.ceil(network.now()) + 3600 }) as const;

const unsentChallenge = (key: Keypair): Promise<Stored> =>
  inFlight(CHALLENGE.id, 'unsent', async (client) =>
    (await openArena(client.network, arenaAddress)).challenge(terms(200n * XLM), walletOf(key)),
  );

const store = (page: Page, database: string, ...values: Stored[]): Promise<unknown> =>
  useDatabase(page, database, Object.fromEntries(values.map((value) => [value.id, value])));

const storeLocally = (page: Page, name: string, value: object): Promise<void> =>
  page.evaluate(([key, text]) => localStorage.setItem(key, text), [
    `dots-and-boxes:${name}`,
    JSON.stringify(value),
  ] as const);

/** A page of the site that does not run the app, in a browser whose player is `key`. */
async function openBlank(key: Keypair): Promise<Page> {
  const page = await browser.open(`${site.url}config.json`);
  await storeLocally(page, `account:${passphrase}`, { version: 1, kind: 'built-in', builtInSecret: key.secret() });
  return page;
}

const stakesOf = async (key: Keypair): Promise<bigint[]> =>
  (await arena.getChallenges(key.publicKey())).map(({ stake }) => stake / XLM);

test('what a released save has in flight happens once, is told, and is then cleared away', async () => {
  const [own, poster, creator] = await Promise.all([funded(), funded(), funded()]);
  const players = [own.publicKey(), creator.publicKey()] as const;
  const game = { game: 'connect-four', players } as const;
  const match = await site.ledger.create(game, { signer: creator });
  await arena.cancel(await arena.challenge(terms(5n * XLM), own), own);
  const transactions = [
    await unsentChallenge(poster),
    await inFlight(MATCH.id, 'sent', (client) => client.create(game, { signer: creator })),
    await inFlight(`${match.address}:${RUN.id}:0`, 'unsent', async (client) =>
      (await client.join(match.address, { signer: walletOf(own) })).play(3, { id: 'move' }),
    ),
  ];
  const collect = { arena: arenaAddress, player: own.publicKey() };

  const page = await openBlank(own);
  await storeLocally(page, `run:${RUN.id}`, { ...RUN, match: match.address });
  await store(page, 'transactions', ...transactions);
  await store(
    page,
    'actions',
    CHALLENGE,
    { ...MATCH, outcome: undefined },
    { ...COLLECT, sequel: { ...(COLLECT.sequel as object), collect } },
    { ...CHALLENGE, id: 'unsigned', name: 'Your other challenge' },
  );
  await page.goto(site.url);
  await until(async () => (await journalOf(page)).filter(({ outcome }) => outcome).length === 5);

  const news = [
    'Your challenge (Dots 6×6 · 200 XLM) went through.',
    'Your new match (Connect Four) went through.',
    '5 XLM has been paid to your account.',
    'Your other challenge did not go through. It was cut short before it was sent.',
  ];
  // The banner holds three at a time, in the order of their ids.
  for (const text of [news[2], news[0], news[1], news[3]]) {
    await page.locator('.notice', { hasText: text }).getByRole('button', { name: 'OK' }).click();
  }
  assert.deepEqual([await stakesOf(poster), (await match.refresh()).moves], [[200n], [3]]);
  const signed = transactions.map(({ envelopes }) => (envelopes as string[])[0]);
  const fresh = site.relay.sent().filter((envelope) => !signed.includes(envelope));
  assert.equal(fresh.length, 1, 'only the withdrawal is signed anew');
  const saved = await page.evaluate(
    (key) => localStorage.getItem(key),
    `dots-and-boxes:match:${String(transactions[1]?.creates)}`,
  );
  assert.deepEqual((JSON.parse(saved ?? '') as Stored).guest, (MATCH.sequel as Stored).guest);

  await until(async () => (await journalOf(page)).every(({ outcome }) => outcome?.seen));
  await page.clock.setSystemTime(Date.now() + 120_000);
  await page.goto(`${site.url}#/new/connect-four?mode=chain`);
  await press(page, 'Start match');
  await waitForMoves(page, 0);
  const left = ['journal', 'actions', 'transactions'].map(async (name) => (await useDatabase(page, name)).length);
  assert.deepEqual(await Promise.all(left), [1, 0, 0]);
});

test('an action of an old tab that is still open is left to it, and finished once it closes', async () => {
  const own = await funded();
  // It does as the released app does while a wallet is asked: it has stored the action, and holds its lock.
  const old = await openBlank(own);
  await old.evaluate(
    (name) => new Promise((held) => void navigator.locks.request(name, () => new Promise(() => held(null)))),
    `dots-and-boxes:action:${CHALLENGE.id}`,
  );
  await store(old, 'actions', { ...CHALLENGE, topic: `challenge ${own.publicKey()}` });

  const page = await openTab(old, `${site.url}#/arena/new`);
  await see(page, 'From another tab: Your challenge (Dots 6×6 · 200 XLM) is on its way.');
  await fillSetup(page, { fields: { 'Stake from each player': '70' } });
  await press(page, 'Review');
  await press(page, 'Stake 70 XLM and post');
  await see(page, 'is still on its way from another tab, so this one was not sent.');
  assert.deepEqual(await journalOf(page), []);

  await store(old, 'transactions', await unsentChallenge(own));
  await old.close();
  await see(page, 'From another tab: Your challenge (Dots 6×6 · 200 XLM) went through.');
  assert.deepEqual(await stakesOf(own), [200n]);
  const [forOldTabs] = await useDatabase<JournalEntry>(page, 'actions');
  assert.equal(forOldTabs?.outcome?.applied, true);
});

test('one entry holds a move with its signed bytes, until its outcome takes their place', async () => {
  const page = await newMatch('connect-four?mode=chain');
  const runs = async (): Promise<unknown[]> =>
    (await journalOf(page)).flatMap(({ kind, transactions, outcome }) =>
      kind === 'run' ? [[transactions.length, outcome?.applied]] : [],
    );
  await site.loseAnswerTo(() => playMove(page, 3));
  assert.deepEqual(await runs(), [[1, undefined]]);
  assert.doesNotMatch(await page.evaluate(() => Object.keys(localStorage).join()), /:run:/);
  await page.reload();
  site.mend();
  await until(async () => (await journalOf(page)).every(({ outcome }) => outcome));
  assert.deepEqual(await runs(), [[0, true]]);
});

test('a move that cannot be recorded is not sent, and the player is told', async () => {
  const page = await newMatch('connect-four?mode=chain');
  await waitForMoves(page, 0);
  site.mend();
  await page.evaluate(
    `void (IDBObjectStore.prototype.put = () => { throw new DOMException('Full', 'QuotaExceededError'); })`,
  );
  // The move may be gone again before any frame has shown it.
  await page.mouse.click(...(await pointOn(page, middleOf(3))));
  await see(page, 'That move was not played. This browser will not keep a record of what is paid for');
  assert.deepEqual(site.relay.sent(), []);
  await page.reload();
  await playMove(page, 4);
  await waitForMoves(page, 1);
  assert.deepEqual((await site.ledger.join(page.url().split('/').at(-1) ?? '')).state.moves, [4]);
});

test('a signature that comes after another tab has called the action off is not sent', async () => {
  const wallet = createWallet();
  await network.requestAirdrop(wallet.address);
  const page = await browser.open(`${site.url}#/account`, { prepare: wallet.install });
  await connectWallet(page);
  await page.goto(`${site.url}#/new/dots?mode=chain`);
  const approval = Promise.withResolvers<boolean>();
  wallet.approve = () => approval.promise;
  await press(page, 'Start match');
  await see(page, 'in your wallet');

  // This is what a tab writes that has taken the lease of a frozen one.
  const [entry = assert.fail('no entry')] = await journalOf(page);
  const outcome = { applied: false, text: 'It was called off.', at: Date.now(), seen: true };
  await store(page, 'journal', { ...entry, outcome });
  approval.resolve(true);
  await see(page, outcome.text);
  assert.deepEqual(site.relay.sent(), []);
});
