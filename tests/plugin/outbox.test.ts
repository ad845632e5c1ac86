// Commands that are cut short, repeated, or told lies about their transactions.

import assert from 'node:assert/strict';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeEach, test } from 'node:test';

import { scValToNative, xdr } from '@stellar/stellar-sdk';

import { ledgerOf, type Paid, rejection } from '../support/faults.ts';
import type { Fields } from '../support/relay.ts';
import { corridor } from './support/corridor.ts';
import { startPlugin } from './support/plugin.ts';
import { variantOf } from './support/variant.ts';

const CHALLENGE = 'arena challenge -s alice --stake 100';
const NEW = 'new -s alice --opponent bob --size 3';

const plugin = await startPlugin();
const { cli, devnet, relay, viaRelay } = plugin;
await plugin.newArena();
const paidSince = await ledgerOf(devnet);

const whatWasPaid = async (): Promise<string[]> => (await paidSince()).map(({ what }) => what);
const returned = (paid?: Paid): unknown => paid?.returned && scValToNative(paid.returned);
const killOnceApplied = (words: string): Promise<void> => plugin.killAt('sendTransaction', words, ({ pass }) => pass());

beforeEach(async () => {
  relay.reset();
  await paidSince();
});

test('a lost reply, ten ledgers and a lagging getTransaction make one stake', async () => {
  const before = await devnet.call<Fields>('getTransaction', { hash: '0'.repeat(64) });
  relay.on(
    'sendTransaction',
    async ({ pass }) => {
      await pass();
      await devnet.advance({ ledgers: 11 });
      relay.on('getTransaction', () => before, 3);
      return 'drop' as const;
    },
    1,
  );
  const id = await plugin.run(`${CHALLENGE} ${viaRelay}`);
  const paid = await paidSince();
  assert.deepEqual(
    paid.map((one) => Buffer.from(returned(one) as Uint8Array).toString('hex')),
    [id],
  );
});

test('a killed `new` gives its address when run again, and makes another match only after that', async () => {
  await killOnceApplied(`${NEW} --alias kept`);
  const [made] = await paidSince();
  assert.match(await plugin.run('pending -s alice'), /The deploy transaction of `new dots .*` is not confirmed yet\./);

  const again = await plugin.attempt(`${NEW} --alias kept --json`);
  assert.deepEqual([(JSON.parse(again.stdout) as Fields).address, await whatWasPaid()], [returned(made), []]);
  assert.match(
    again.stderr,
    /^Earlier: .* went through, for a fee of [\d.]+ XLM, and gave C\w+\. It is not sent again\./,
  );
  assert.equal(await cli.run('contract', 'alias', 'show', 'kept'), returned(made));

  const third = await plugin.attempt(`${NEW} --alias kept`);
  assert.deepEqual(await whatWasPaid(), ['create']);
  assert.equal(third.stderr, `The alias kept is replaced. It stood for ${String(returned(made))}.\n`);
});

test('a second try is known by its call, however it is spelled', async () => {
  const match = await plugin.newMatch('--size 3');
  await paidSince();
  for (const [killed, repeated, call] of [
    [CHALLENGE, 'arena challenge -s alice --stake 100.0XLM --size 6 --clock 300', 'challenge'],
    [NEW, `${NEW}x3 --alias named-later`, 'create'],
    [`move ${match} A1-B1 -s alice`, `move ${match} 0,0r -s alice`, 'play_turn'],
  ] as const) {
    await killOnceApplied(killed);
    await plugin.run('pending -s alice --settle');
    const { status, stderr } = await plugin.attempt(repeated);
    assert.deepEqual([status, await whatWasPaid()], [0, [call]], stderr);
    assert.match(stderr, /It is not sent again/);
  }
});

test("the account's next command tells what a killed one made, and a second try still pays nothing", async () => {
  await killOnceApplied(NEW);
  const [made] = await paidSince();
  assert.equal((await plugin.attempt('new -s bob --opponent alice')).stderr, '');
  const { status, stderr } = await plugin.attempt(CHALLENGE);
  assert.deepEqual([status, await whatWasPaid()], [0, ['create', 'challenge']]);
  assert.ok(stderr.includes(`and gave ${String(returned(made))}.`), stderr);
  assert.equal(await plugin.run('pending -s alice'), 'Nothing is pending.');

  assert.deepEqual([(await plugin.attempt(CHALLENGE)).stderr, await whatWasPaid()], ['', ['challenge']]);
  assert.deepEqual([await plugin.run(NEW), await whatWasPaid()], [returned(made), []]);
});

test('a killed command that a later one may have undone is neither paid again nor passed off as done', async () => {
  const match = await plugin.newMatch('--size 2');
  const [grant, revoke] = [
    `delegate ${match} ${await cli.fund('helper')} -s alice`,
    `delegate ${match} --revoke -s alice`,
  ];
  await plugin.run(grant);
  await killOnceApplied(revoke);
  await plugin.run(grant);
  await paidSince();
  const { status, stderr } = await plugin.attempt(revoke);
  assert.match(stderr, /went through[^]*The match has moved on since then/);
  assert.deepEqual([status, await whatWasPaid()], [3, []]);
  await plugin.run(revoke);
  assert.equal((await paidSince()).length, 1);
});

test('`pending --settle` sends what is still valid, and proves that the rest cost nothing', async () => {
  await plugin.killAt('sendTransaction', NEW);
  const settled = JSON.parse(await plugin.run('pending -s alice --settle --json')) as Fields & { fate: Fields };
  const [made] = await paidSince();
  assert.deepEqual(
    [settled.hash, settled.creates, settled.fate.value, settled.fate.fee_stroops],
    [made?.hash, returned(made), returned(made), Number(made?.fee)],
  );
  assert.deepEqual([await plugin.run(NEW), await whatWasPaid()], [returned(made), []]);

  await plugin.killAt('sendTransaction', NEW);
  await devnet.advance({ seconds: 31 });
  assert.match(await plugin.run('pending -s alice --settle'), /never reached a ledger, and cost nothing\.$/);
  assert.deepEqual([await plugin.run('pending -s alice'), await whatWasPaid()], ['Nothing is pending.', []]);

  await plugin.killAt('sendTransaction', NEW);
  const { hash } = JSON.parse(await plugin.run('pending -s alice --json')) as { hash: string };
  await plugin.run(`pending -s alice --forget ${hash}`);
  assert.equal(await plugin.run('pending -s alice'), 'Nothing is pending.');
});

test('a server that answers txBadSeq for ten seconds gets the same bytes until it takes them', async () => {
  let until: number | undefined;
  relay.on('sendTransaction', ({ pass }) =>
    Date.now() < (until ??= Date.now() + 10_000) ? rejection(xdr.TransactionResultResult.txBadSeq()) : pass(),
  );
  const { status, stderr } = await plugin.attempt(`${CHALLENGE} ${viaRelay}`);
  assert.deepEqual([status, stderr, relay.sent().length, await whatWasPaid()], [0, '', 1, ['challenge']]);
});

test('a run of 81 captures rides out a 429, and says how far it came when it is stopped', async () => {
  const match = await plugin.newMatch('--size 10');
  await plugin.playTurns(match, corridor(10));
  await paidSince();
  const take = `move ${match} ${await plugin.run(`hint ${match} --bot greedy`)} -s alice ${viaRelay}`;

  // Between its two transactions come more 429s than one request is tried for, and then a fault that lasts.
  relay.on(
    'sendTransaction',
    ({ pass }) => {
      relay.on('getLedgerEntries', () => 429, 6);
      relay.on('simulateTransaction', () => ({ error: 'Out of order.', latestLedger: 0 }));
      return pass();
    },
    1,
  );
  const stopped = await plugin.attempt(take);
  assert.match(stopped.stderr, /^error: 64 of the 80 moves were played\. .*Out of order/);

  relay.reset();
  await plugin.run(take);
  assert.deepEqual(
    [(await plugin.state(match)).score, await whatWasPaid()],
    [
      [81, 0],
      ['play_turn', 'play_turn'],
    ],
  );
});

test("an upload's fee is told as its own transaction paid it", async () => {
  const { stderr } = await plugin.attempt(`${NEW} --wasm ${await variantOf('dots', 'another')}`);
  const [upload] = await paidSince();
  const told = /Uploaded the game's code, for a fee of ([\d.]+) XLM/.exec(stderr)?.[1];
  assert.equal(Math.round(Number(told) * 1e7), Number(upload?.fee));
});

test('nothing is sent that cannot be written down, or while an entry cannot be read', async () => {
  await writeFile(join(cli.dir, 'a-file'), '');
  const blocked = plugin.startAlone(NEW, { DOTS_STATE_DIR: join(cli.dir, 'a-file') });
  assert.deepEqual([await blocked.finished(), blocked.output.includes('Cannot make')], [1, true]);

  const outbox = join(cli.dir, 'config/stellar/dots/outbox');
  const folder = join(outbox, ...(await readdir(outbox)), plugin.alice);
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'torn.json'), '{"version": 1');
  assert.match((await plugin.attempt(NEW)).stderr, /torn\.json is damaged/);
  await rm(join(folder, 'torn.json'));
  assert.deepEqual(await whatWasPaid(), []);
});

test('the same move, typed after the opponent has answered a killed one, is not swallowed', async () => {
  const match = await plugin.run('new -s alice --opponent bob --game connect-four');
  await killOnceApplied(`move ${match} d -s alice`);
  await plugin.run(`move ${match} d -s bob`);
  const { status, stderr } = await plugin.attempt(`move ${match} d -s alice`);
  assert.equal(status, 3);
  assert.match(stderr, /went through[^]*The match has moved on since then/);
  const { moves } = JSON.parse(await plugin.run(`move ${match} d -s alice --json`)) as Fields;
  assert.deepEqual(moves, [3, 3, 3]);
});

test('a command that was killed days ago is reported, and the same words are then a new one', async () => {
  await killOnceApplied(NEW);
  await devnet.advance({ seconds: 2 * 86_400 });
  assert.match((await plugin.attempt(NEW)).stderr, /^Earlier: .* went through/);
  assert.deepEqual(await whatWasPaid(), ['create', 'create']);
});

test("a lost race is proved though a gateway bars the ledgers' lists", async () => {
  await plugin.killAt('sendTransaction', NEW);
  await cli.run('tx', 'new', 'payment', '--source', 'alice', '--destination', 'bob', '--amount', '1');
  await devnet.advance({ seconds: 600 });
  relay.on('getTransactions', () => 403);
  await plugin.run(`${NEW} ${viaRelay}`);
  assert.deepEqual(await whatWasPaid(), ['payment', 'create']);
});

test("a proof starts at the ledger that used the account's number, and reads past what it cannot decode", async () => {
  await plugin.killAt('sendTransaction', NEW, ({ pass }) => devnet.advance({ ledgers: 3 }).then(pass));
  const [made] = await paidSince();
  const { ledger } = await devnet.call<Fields>('getTransaction', { hash: made?.hash });
  relay.on('getTransaction', async ({ pass }) => ({ ...(await pass()), status: 'NOT_FOUND' }));
  relay.on('getTransactions', async ({ pass }) => {
    const page = await pass();
    const listed = page.transactions as Fields[];
    return { ...page, transactions: [{ ...listed[0], envelopeXdr: 'AAAAYw==', resultMetaXdr: 'AAAAYw==' }, ...listed] };
  });
  assert.deepEqual([await plugin.run(`${NEW} ${viaRelay}`), await whatWasPaid()], [returned(made), []]);
  const scans = relay.seen.filter(({ method }) => method === 'getTransactions');
  assert.deepEqual(
    scans.map(({ params }) => params.startLedger),
    [ledger],
  );
});

// Last, since it moves past all of the ledger's history.
test('a fate that the history no longer shows is called unknown, and is not paid again unasked', async () => {
  await killOnceApplied(NEW);
  const [made] = await paidSince();
  await devnet.advance({ ledgers: 130_000, seconds: 60 });
  const { status, stderr } = await plugin.attempt(`${NEW} ${viaRelay}`);
  assert.match(stderr, new RegExp(`too old for this server .* would have made ${String(returned(made))}`));
  assert.deepEqual([status, relay.sent().length], [4, 1]);
});
