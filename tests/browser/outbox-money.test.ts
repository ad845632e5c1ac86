// Whatever costs money happens once, and is reported as it happened, through outages, reloads and second tabs.

import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { openArena } from 'dots-and-boxes-client/arena';
import type { Page } from 'playwright-core';

import { fillSetup, inviteLink, playByTurns, waitForMoves } from './support/board.ts';
import { assertAccessible, press, see, seeNo, type OpenOptions } from './support/browser.ts';
import { openTab, startFaultySite, withoutWebLocks } from './support/faults.ts';
import { forThisFile } from './support/fixture.ts';
import { connectWallet, createWallet, OWNER_FEE } from './support/wallet.ts';

const XLM = 10_000_000n;
const OUTAGE = 'The network is not answering.';

const { site, browser, newMatch } = await forThisFile(startFaultySite());
const { network } = site.ledger;
const token = await site.cli.run('contract', 'id', 'asset', '--asset', 'native');
const arenaAddress = await site.deploy('arena', {
  token,
  dots_wasm: site.wasm.dots,
  connect_four_wasm: site.wasm.connectFour,
});
await site.configure({ arena: arenaAddress });
const arena = await openArena(network, arenaAddress);
afterEach(() => site.mend());

/** The key in the first stored value whose name holds `name`. */
async function storedKey(page: Page, name: string): Promise<Keypair> {
  const texts = await page.evaluate(() => Object.entries(localStorage) as [string, string][]);
  const [secret = ''] = /S[A-Z2-7]{55}/.exec(texts.find(([key]) => key.includes(name))?.[1] ?? '') ?? [];
  return Keypair.fromSecret(secret);
}

const balanceOf = async (key: Keypair): Promise<bigint> => (await network.balance(key.publicKey())) ?? 0n;

async function review(page: Page, stake: number): Promise<void> {
  await fillSetup(page, { fields: { 'Stake from each player': String(stake) } });
  await press(page, 'Review');
  await see(page, 'Before you sign');
}

/** A page that has reviewed a challenge, its key, and the whole lumens that the key has spent since. */
async function aboutToPost(stake: number, options?: OpenOptions): Promise<[Page, Keypair, () => Promise<bigint>]> {
  const page = await browser.open(`${site.url}#/arena/new`, options);
  await review(page, stake);
  const key = await storedKey(page, ':account:');
  const before = await balanceOf(key);
  return [page, key, async () => (before - (await balanceOf(key))) / XLM];
}

for (const [locks, prepare] of [
  ['Web Locks', undefined],
  ['leases', withoutWebLocks],
] as const) {
  test(`a challenge whose answer is lost is posted once, through a reload and a second post, with ${locks}`, async () => {
    const [page, key, spent] = await aboutToPost(200, { prepare });
    const home = await openTab(page, site.url);
    await site.loseAnswerTo(() => press(page, 'Stake 200 XLM and post'));
    await see(page, OUTAGE);
    await see(home, 'From another tab: Your challenge (Dots 6×6 · 200 XLM) is on its way.');
    await page.reload();
    await see(page, /^Your challenge .* is on its way\.$/);

    site.mend();
    await see(home, 'Waiting for an opponent');
    await review(page, 200);
    await press(page, 'Stake 200 XLM and post');
    const link = await page.getByLabel('Challenge link').inputValue();
    const posted = await arena.getChallenges(key.publicKey());
    assert.deepEqual(
      posted.map(({ id }) => id),
      [link.split('/').at(-1)],
    );
    assert.equal((await spent()) / 10n, 20n);
    await home.getByText('From another tab').waitFor({ state: 'detached' });
  });
}

test('a tab never takes another tab’s challenge for its own', async () => {
  const [first, key, spent] = await aboutToPost(30);
  const second = await openTab(first);
  await review(second, 70);
  await site.loseAnswerTo(() => press(first, 'Stake 30 XLM and post'));
  await press(second, 'Stake 70 XLM and post');
  await see(second, 'is still on its way from another tab, so this one was not sent.');
  await first.reload();

  site.mend();
  await see(second, 'From another tab: Your challenge (Dots 6×6 · 30 XLM) went through.');
  await assertAccessible(second);
  await press(second, 'Try again');
  await see(second, /^Stake from each70 XLM$/);
  await press(first, /^Open$/);
  await see(first, /^Stake from each30 XLM$/);
  const posted = await arena.getChallenges(key.publicKey());
  assert.deepEqual(
    posted.map(({ stake }) => stake / XLM),
    [30n, 70n],
  );
  assert.equal((await spent()) / 10n, 10n);
});

test('a duplicated tab is another tab, though it has a copy of the first one’s session', async () => {
  const [first, key] = await aboutToPost(30);
  const [second] = await Promise.all([first.waitForEvent('popup'), first.evaluate(() => void open(location.href))]);
  await review(second, 30);
  await site.loseAnswerTo(() => press(first, 'Stake 30 XLM and post'));
  await press(second, 'Stake 30 XLM and post');
  await see(second, 'is still on its way from another tab, so this one was not sent.');
  site.mend();
  await see(first, /^Stake from each30 XLM$/);
  assert.equal((await arena.getChallenges(key.publicKey())).length, 1);
});

test('a match whose tab dies after paying gets its address and its guest’s key in another tab', async () => {
  const page = await browser.open(`${site.url}#/new/connect-four?mode=chain`);
  const home = await openTab(page, site.url);
  await site.loseAnswerTo(() => press(page, 'Start match'));
  await page.reload();
  await see(page, 'Your new match (Connect Four) is on its way.');
  await page.close();
  const key = await storedKey(home, ':account:');
  const afterOne = await balanceOf(key);

  site.mend();
  await press(home, /^Connect Four.*Your turn/);
  const guest = await browser.open(await inviteLink(home));
  assert.equal(await balanceOf(key), afterOne);
  await playByTurns([home, guest], [0, 1]);
  await waitForMoves(home, 2);
  const { state } = await site.ledger.join(home.url().split('/').at(-1) ?? '');
  assert.deepEqual(state.moves, [0, 1]);
});

test('starting a match again after a reload opens the one that was paid for', async () => {
  const page = await browser.open(`${site.url}#/new/connect-four?mode=chain`);
  await site.loseAnswerTo(() => press(page, 'Start match'));
  const key = await storedKey(page, ':account:');
  const afterOne = await balanceOf(key);
  await page.reload();
  await press(page, 'Start match');
  await see(page, 'The network cannot be reached.');
  site.mend();
  await press(page, 'Try again');
  await see(page, 'Your earlier try went through, so nothing more was paid. This is that match.');
  await waitForMoves(page, 0);
  assert.equal(await balanceOf(key), afterOne);
});

test('a session key is topped up once, and its withdrawal is reported, when their answers are lost', async () => {
  const wallet = createWallet();
  await network.requestAirdrop(wallet.address);
  const page = await browser.open(`${site.url}#/account`, { prepare: wallet.install });
  await connectWallet(page);
  await page.goto(`${site.url}#/new/connect-four?mode=chain`);
  await press(page, 'Start match');
  await press(page, 'Use a session key');
  await page
    .getByText(/session key/)
    .first()
    .waitFor({ state: 'detached' });
  await press(page, 'Account');
  const [key, home] = [await storedKey(page, ':session-key:'), await openTab(page, site.url)];

  await site.loseAnswerTo(() => press(page, 'Add 1 XLM'));
  const prompts = wallet.prompts;
  await page.reload();
  await see(page, OUTAGE);
  site.mend();
  await press(page, 'Add 1 XLM');
  await see(page, 'That was your earlier try, so nothing was paid twice.');
  assert.deepEqual([await balanceOf(key), wallet.prompts], [2n * XLM - OWNER_FEE, prompts]);

  const before = (await network.balance(wallet.address)) ?? 0n;
  await site.loseAnswerTo(() => press(page, 'Take back what is left'));
  await page.close();
  site.mend();
  const returned = Number(((await network.balance(wallet.address)) ?? 0n) - before) / Number(XLM);
  assert.ok(returned > 3.4);
  await see(home, `From another tab: ${returned} XLM has been paid to your account.`);
});

test('a cancellation and a payout whose answers are lost are each reported after a reload', async () => {
  const [page, key, spent] = await aboutToPost(40);
  await press(page, 'Stake 40 XLM and post');
  await see(page, 'Waiting for an opponent');
  await site.loseAnswerTo(() => press(page, 'Cancel the challenge'));
  await page.reload();
  site.mend();
  await see(page, 'Your cancellation (Dots 6×6 · 40 XLM) went through.');
  // The news goes when the player, having had time to read it, does something else.
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 5000;
  });
  await page.getByRole('heading', { level: 1 }).click();
  await seeNo(page, 'went through');

  await page.goto(`${site.url}#/arena`);
  await site.loseAnswerTo(() => press(page, 'Collect'));
  await page.goto(site.url);
  await page.reload();
  await see(page, 'Your payout from the arena is on its way.');
  site.mend();
  await see(page, '40 XLM has been paid to your account.');
  await see(page, '40 XLM refunded');
  assert.deepEqual([(await arena.getPlayer(key.publicKey())).credit, (await spent()) / 10n], [0n, 0n]);
});

test('a payout says which step it left, and pays the rest', async () => {
  const [page, key] = await aboutToPost(1);
  const post = (stake: bigint): Promise<string> =>
    arena.challenge({ game: 'dots', stake, moveSeconds: 300, expiresAt: Math.ceil(network.now()) + 600 }, key);
  await post(3n * XLM);
  await arena.cancel(await post(5n * XLM), key);
  await site.devnet.advance({ seconds: 700, ledgers: 1 });
  site.relay.on('simulateTransaction', async ({ params, pass }) => {
    const answer = await pass();
    const cancels = Buffer.from(params.transaction as string, 'base64').includes('cancel');
    return cancels ? { error: 'HostError: Error(Budget, ExceededLimit)', latestLedger: answer.latestLedger } : answer;
  });
  await page.goto(`${site.url}#/arena`);
  await press(page, 'Collect');
  await see(page, '5 XLM has been paid to your account. An expired challenge was not closed');
  assert.equal((await arena.getAgenda(key.publicKey())).collectable, 3n * XLM);
});

test('an action that a reload cut short before it was signed is reported as not sent', async () => {
  const wallet = createWallet();
  await network.requestAirdrop(wallet.address);
  const before = await network.balance(wallet.address);
  const page = await browser.open(`${site.url}#/account`, { prepare: wallet.install });
  await connectWallet(page);
  await page.goto(`${site.url}#/new/dots?mode=chain`);
  wallet.approve = () => new Promise(() => undefined);
  await press(page, 'Start match');
  await see(page, 'in your wallet');
  await page.reload();
  await see(page, 'Your new match (Dots 6×6) did not go through. It was cut short before it was sent.');
  assert.equal(await network.balance(wallet.address), before);
});

test('every screen that waits for an RPC that hangs says so, and goes on when it answers', async () => {
  const host = await newMatch('dots?mode=chain');
  const back = Promise.withResolvers<undefined>();
  site.relay.on('*', ({ pass }) => back.promise.then(pass));
  const screens = {
    [host.url()]: 'Your turn',
    [`${site.url}#/arena`]: 'Top ten',
    [`${site.url}#/account`]: 'Your built-in key',
  };
  // A browser keeps six connections to a host, which these would otherwise share.
  const storage = await host.evaluate(() => JSON.stringify(localStorage));
  const prepare = (page: Page): Promise<unknown> => page.addInitScript(`Object.assign(localStorage, ${storage})`);
  const pages = await Promise.all(Object.keys(screens).map((url) => browser.open(url, { prepare })));
  for (const page of [host, ...pages]) await see(page, OUTAGE);
  back.resolve(undefined);
  for (const page of pages) await see(page, screens[page.url()] ?? '');
  for (const page of [host, ...pages]) await page.getByText(OUTAGE).waitFor({ state: 'detached' });
});
