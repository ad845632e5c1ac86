// Waits for a person: a wallet's prompts, WalletConnect, and the question before a restore.

import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, test } from 'node:test';

import { Networks } from '@stellar/stellar-sdk';
import type { Locator, Page } from 'playwright-core';

import { playMove, startMatch, waitForMoves } from './support/board.ts';
import {
  assertAccessible,
  assertGameInView,
  assertInReach,
  PHONE,
  press,
  see,
  seeNo,
  WINDOWS,
} from './support/browser.ts';
import { journalOf } from './support/databases.ts';
import { openTab, startFaultySite, until } from './support/faults.ts';
import { forThisFile } from './support/fixture.ts';
import { connectWallet, createWallet, type TestWallet } from './support/wallet.ts';

const { site, browser } = await forThisFile(startFaultySite());
const { relay, devnet } = site;
afterEach(async () => {
  site.mend();
  await site.configure({ passphrase: devnet.passphrase, walletConnectProjectId: undefined });
});

const [ACCOUNT, NEW_MATCH] = [`${site.url}#/account`, `${site.url}#/new/connect-four?mode=chain`];

const inBanner = (page: Page, text: string | RegExp): Locator => page.locator('.banner .notice', { hasText: text });
const cancel = (prompt: Locator): Promise<void> => prompt.getByRole('button', { name: 'Cancel' }).click();

async function walletMatch(): Promise<[Page, TestWallet]> {
  const wallet = createWallet();
  await site.ledger.network.requestAirdrop(wallet.address);
  const page = await browser.open(ACCOUNT, { prepare: wallet.install });
  await connectWallet(page);
  await page.goto(NEW_MATCH);
  await startMatch(page);
  return [page, wallet];
}

async function useSessionKey(page: Page): Promise<void> {
  await press(page, 'Use a session key');
  await page
    .getByText(/session key/)
    .first()
    .waitFor({ state: 'detached' });
}

async function takeBackInAnotherTab(page: Page): Promise<void> {
  const tab = await openTab(page, ACCOUNT);
  await press(tab, 'Take back what is left');
  await see(tab, 'No money is on a session key.');
  await tab.close();
}

test('an open prompt blocks nothing, each shows its own fee, and an answer after Cancel is not sent', async () => {
  const [page, wallet] = await walletMatch();
  const answer = Promise.withResolvers<boolean>();
  wallet.approve = () => answer.promise;
  relay.reset();
  await press(page, 'Use a session key');
  await playMove(page, 3);
  const [payment, move] = [inBanner(page, 'Approve sending 2.5 XLM'), inBanner(page, 'Approve “drop piece”')];
  const fees = [await payment.innerText(), await move.innerText()].map((text) => /at most [\d.]+ XLM/.exec(text)?.[0]);
  assert.ok(fees[0] && fees[1] && fees[0] !== fees[1], fees.join());
  await assertAccessible(page);
  // Three notices at once, each with buttons.
  assert.equal(await page.locator('.banner .notice').count(), 3);
  for (const size of [...WINDOWS, PHONE]) {
    await page.setViewportSize(size);
    await assertGameInView(page);
    await assertInReach(payment.getByRole('button', { name: 'Cancel' }));
  }

  await cancel(move);
  await see(page, 'That move was not played. The wallet did not sign. You cancelled');
  await cancel(payment);
  await payment.waitFor({ state: 'detached' });
  answer.resolve(true);
  await playMove(page, 4);
  await waitForMoves(page, 1);
  assert.equal(relay.sent().length, 1);
});

test('the reminder to send the link goes once that is copied, in every tab and for good', async () => {
  const page = await browser.open(NEW_MATCH);
  await page.context().grantPermissions(['clipboard-write']);
  await startMatch(page);
  const reminder = 'Send your opponent the link';
  const tab = await openTab(page, page.url());
  await see(tab, reminder);
  await page.bringToFront();
  await press(page, 'Copy invite');
  await see(page, 'Copied. Send it to your opponent.');
  await seeNo(tab, reminder);
  await playMove(page, 3);
  await waitForMoves(page, 1);
  await seeNo(page, 'Copied.');
  await page.reload();
  await waitForMoves(page, 1);
  assert.equal(await inBanner(page, reminder).count(), 0);
});

test('a prompt that gets no answer times out', async () => {
  const [page, wallet] = await walletMatch();
  await page.clock.install();
  wallet.approve = () => new Promise(() => undefined);
  await playMove(page, 3);
  await see(page, 'Approve “drop piece”');
  await page.clock.fastForward(171_000);
  await see(page, /That move was not played\..* in time/);
  await inBanner(page, 'Approve').waitFor({ state: 'detached' });
});

/** Playwright's own calls count as gestures, so here a gesture lasts for one click. Albedo's window never opens. */
function standInForPopUps(address: string): void {
  localStorage.setItem('@StellarWalletsKit/selectedModuleId', 'albedo');
  localStorage.setItem('@StellarWalletsKit/activeAddress', address);
  const userActivation = { isActive: false };
  Object.defineProperty(navigator, 'userActivation', { value: userActivation });
  function noteClick(): void {
    userActivation.isActive = true;
    setTimeout(() => (userActivation.isActive = false));
  }
  addEventListener('click', noteClick, { capture: true });
  window.open = () => {
    document.body.dataset.opened = userActivation.isActive ? 'by a click' : 'with no gesture';
    return window;
  };
}

test('a pop-up wallet is opened by a click on the banner', async () => {
  const [page, wallet] = await walletMatch();
  await page.addInitScript(standInForPopUps, wallet.address);
  await page.reload();
  await playMove(page, 3);
  await inBanner(page, 'Open wallet').waitFor();
  assert.equal(await page.locator('[data-opened]').count(), 0);
  await press(page, 'Open wallet');
  assert.equal(await page.locator('[data-opened]').getAttribute('data-opened'), 'by a click');
  await cancel(inBanner(page, 'Approve'));
  await see(page, 'You cancelled');
});

test('a session key that another tab took back leaves the move to the wallet', async () => {
  const [page, wallet] = await walletMatch();
  await useSessionKey(page);
  await takeBackInAnotherTab(page);
  wallet.prompts = 0;
  await playMove(page, 3);
  await waitForMoves(page, 1);
  assert.equal(wallet.prompts, 1);
});

test('so it does for a move that is sent with its match closed', async () => {
  const [page, wallet] = await walletMatch();
  const address = page.url().split('/').at(-1) ?? '';
  await useSessionKey(page);
  await takeBackInAnotherTab(page);
  wallet.prompts = 0;
  site.cut();
  await playMove(page, 3);
  await page.goto(`${site.url}#/`);
  await page.reload();
  site.mend();
  await until(async () => (await site.ledger.join(address)).state.moves.length === 1);
  assert.equal(wallet.prompts, 1);
});

test('WalletConnect is offered only when configured, loads only when picked, and can be cancelled', async () => {
  const fetched: string[] = [];
  const projectId = '0'.repeat(32);
  const sockets: string[] = [];
  async function prepare(page: Page): Promise<void> {
    page.on('request', (request) => fetched.push(request.url()));
    // Its relay is stood in for by a socket that never answers.
    await page.routeWebSocket(/./, (socket) => void sockets.push(socket.url()));
  }
  const page = await browser.open(ACCOUNT, { prepare });
  const entry = page.getByText('WalletConnect', { exact: true });
  await press(page, 'Connect a wallet');
  await see(page, 'Freighter');
  assert.equal(await entry.count(), 0);

  relay.on('getNetwork', async ({ pass }) => ({ ...(await pass()), passphrase: Networks.TESTNET }));
  await site.configure({ passphrase: Networks.TESTNET, walletConnectProjectId: projectId });
  await page.reload();
  await press(page, 'Connect a wallet');
  await entry.waitFor();
  assert.deepEqual(
    fetched.filter((url) => url.includes('wallet-connect')),
    [],
  );
  assert.equal(sockets.length, 0);
  await entry.click();
  await until(() => Promise.resolve(sockets.some((url) => url.includes(`projectId=${projectId}`))));
  await cancel(inBanner(page, 'Connecting to WalletConnect'));
  await see(page, 'WalletConnect did not connect. You cancelled');
});

test('the service worker keeps no copy of WalletConnect', async () => {
  const worker = await readFile(join(site.dir, 'sw.js'), 'utf8');
  const names = await readdir(join(site.dir, 'assets'));
  const kept = (pattern: RegExp): boolean[] => [
    ...new Set(names.filter((name) => pattern.test(name)).map((name) => worker.includes(name))),
  ];
  assert.deepEqual(kept(/^(wallet-connect|w3m)-/), [false]);
  assert.deepEqual(kept(/^wallet-(?!connect)/), [true]);
});

// Last, since it leaves the devnet's code archived.
test('a restore is asked about even for the built-in key, and a no pays nothing and is final', async () => {
  const page = await browser.open(NEW_MATCH);
  await startMatch(page);
  await devnet.advance({ ledgers: 4_000_000 });
  await page.reload();
  relay.reset();
  await playMove(page, 3);
  const question = inBanner(page, /Restore it\? The fee is at most [\d.,]+ XLM/);
  await question.waitFor();
  await cancel(question);
  await see(page, 'That move was not played. The fee was declined.');
  const hasNoDrafts = (): boolean => !Object.keys(localStorage).some((key) => key.includes(':run:'));
  await page.waitForFunction(hasNoDrafts);
  await until(async () => (await journalOf(page)).every(({ outcome }) => outcome));
  assert.deepEqual([relay.sent(), await question.count()], [[], 0]);

  await playMove(page, 3);
  await press(page, 'Restore and pay');
  await waitForMoves(page, 1);
});
