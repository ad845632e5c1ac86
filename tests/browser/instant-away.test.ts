// What an instant match says when a player leaves, comes back, or agrees to a draw.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { Page } from 'playwright-core';

import { seeing } from '../client/support/instant.ts';
import { edges, playAll, playByTurns, playMove, scores, waitForMoves } from './support/board.ts';
import { assertAccessible, press, see, seeNo } from './support/browser.ts';
import { transactionsOf } from './support/chain.ts';
import { openTab, until } from './support/faults.ts';
import { asPhone, cutRpc, freeze, setHidden } from './support/phone.ts';
import { INSTANT, stakedForThisFile } from './support/staked.ts';

const { site, browser, devnet, stakedPages, pageAndProgram, stored, passDeadline } = await stakedForThisFile();

const PHONES = { prepare: asPhone };
const MOVED = 'While you were away, your opponent moved.';
const AT_STAKE = 'If your clock runs out, you lose the game and your 50 XLM.';

const pass = (seconds: number) => devnet.advance({ seconds, ledgers: 1 });
const text = (page: Page): Promise<string> => page.locator('body').innerText();

async function secondsOn(page: Page): Promise<number> {
  const [minutes = NaN, seconds = NaN] = (await page.getByRole('timer').innerText()).split(':').map(Number);
  return 60 * minutes + seconds;
}

/** Gives a tab of the same browser that is not in the app. */
async function closeApp(page: Page): Promise<Page> {
  const blank = await openTab(page, 'about:blank');
  await page.close();
  return blank;
}

test('a phone that was frozen for longer than a move blames nobody, and is told that the opponent moved', async (t) => {
  const { address, page, his } = await pageAndProgram(t, { moveSeconds: 60 }, PHONES);
  await playMove(page, 3);
  await seeing(1, his);
  const sent = transactionsOf(page);
  const thaw = await freeze(page);
  await devnet.cutNostr();
  await devnet.restoreNostr();
  await pass(20);
  await until(() => Promise.resolve((his.state.deadline ?? 0) - his.now() <= 40));
  await his.play(4);
  // Her page is frozen, so it is a spectator that shows when the relay has his move.
  await waitForMoves(await browser.open(page.url()), 2);
  await pass(44);
  await thaw(64);

  await see(page, MOVED);
  await playMove(page, 3);
  await seeing(3, his);
  await seeNo(page, MOVED);
  await see(page, INSTANT);
  assert.equal(sent.size, 0);
  assert.equal((await stored(address)).channel?.stage, 'open');
});

test('a hidden page that comes back says nothing until it has read the chain', async (t) => {
  const { page, his } = await pageAndProgram(t, {}, PHONES);
  await playMove(page, 3);
  await seeing(1, his);
  await setHidden(page, true);
  await his.play(4);
  await waitForMoves(page, 2);
  const mend = await cutRpc(page);
  await setHidden(page, false);
  await see(page, 'The network is not answering.');
  assert.doesNotMatch(await text(page), /While you were away/);

  await his.resign(1);
  await mend();
  await see(page, 'While you were away, you won by resignation.');
  await press(page, /^OK$/);
  await seeNo(page, 'While you were away');
});

test('captures that the opponent leaves unfinished go with a word, and their clock starts again', async () => {
  const { pages } = await stakedPages({ game: 'dots', gridSize: 3, moveSeconds: 60 });
  const [hers, his] = pages;
  await playByTurns(pages, edges('0,0-1,0 0,0-0,1 1,0-1,1'));
  await playAll(his, edges('0,1-1,1'));
  await waitForMoves(hers, 4);
  assert.deepEqual(await scores(hers), ['0', '1']);
  await his.close();
  await pass(61);

  await see(hers, 'Your opponent did not finish their turn, so 1 capture of theirs no longer counts.');
  await see(hers, 'Your opponent took too long');
  assert.deepEqual(await scores(hers), ['0', '0']);
  // The contract gives five minutes to answer, however short the clock.
  await until(async () => (await secondsOn(hers)) > 60);
});

test('a player who overran their turn while away is told that this clock loses the game, on any screen', async (t) => {
  const { address, page, his } = await pageAndProgram(t);
  await playMove(page, 3);
  await seeing(1, his);
  const tab = await closeApp(page);
  await his.play(4);
  await passDeadline();
  await until(async () => (await stored(address)).moves.length === 2);

  const news = `While you were away, your opponent moved and the match went on chain. ${AT_STAKE}`;
  await tab.goto(site.url);
  await tab.getByRole('complementary', { name: 'News' }).getByText(news).waitFor();
  await press(tab, 'Go to the board');
  await tab.locator('.stage').getByText(news).waitFor();
  await see(tab, /^You have \d+:\d\d\.$/);
  await assertAccessible(tab);
  await press(tab, /^OK$/);
  await see(tab, `the match is now played on chain. ${AT_STAKE}`);
  await playMove(tab, 3);
  await seeNo(tab, AT_STAKE);
});

test('a player who overruns their turn with the page open is told so, before and after it goes on chain', async () => {
  const { pages } = await stakedPages({}, PHONES);
  await playByTurns(pages, [3, 4]);
  await waitForMoves(pages[0], 2);
  const mend = await cutRpc(pages[1], 'sendTransaction');
  await passDeadline();
  await see(pages[0], 'You are over your time. Move now.');
  await mend();
  await see(pages[0], `Your opponent stopped waiting, so the match is now played on chain. ${AT_STAKE}`);
});

test('an app that is reopened 30 seconds after the opponent moved shows the clock that they see', async () => {
  const { address, pages } = await stakedPages();
  await playMove(pages[0], 3);
  await waitForMoves(pages[1], 1);
  const hers = await closeApp(pages[0]);
  await playMove(pages[1], 4);
  await waitForMoves(pages[1], 2);
  await pass(30);
  await hers.goto(`${site.url}#/match/${address}`);
  await see(hers, MOVED);
  await until(async () => (await secondsOn(pages[1])) <= 570);
  await until(async () => {
    const [her, his] = await Promise.all([secondsOn(hers), secondsOn(pages[1])]);
    return Math.abs(her - his) <= 2;
  });
});

test('a result that came while the app was closed is told on the home page', async (t) => {
  const { page, his } = await pageAndProgram(t);
  await playMove(page, 3);
  await seeing(1, his);
  const tab = await closeApp(page);
  await his.resign(1);
  await tab.goto(site.url);
  await see(tab, 'While you were away, you won by resignation.');
  await press(tab, /^OK$/);
  await seeNo(tab, 'While you were away');
});

/** Bob asks for a draw on Alice's turn. */
async function drawAsked(): Promise<{ address: string; hers: Page; his: Page }> {
  const { address, pages } = await stakedPages({}, PHONES);
  await playByTurns(pages, [3, 4]);
  await waitForMoves(pages[1], 2);
  await press(pages[1], 'Offer draw');
  await see(pages[0], 'offers a draw.');
  return { address, hers: pages[0], his: pages[1] };
}

test('while an agreed draw is being confirmed, neither player is shown an offer', async () => {
  const { hers, his } = await drawAsked();
  const mend = await cutRpc(his, 'sendTransaction');
  await press(hers, /^Accept$/);
  await see(his, 'Your opponent agreed to the draw. It counts once this page has confirmed it on chain.');
  await see(hers, 'You agreed to a draw.');
  for (const page of [hers, his]) {
    assert.doesNotMatch(await text(page), /offers? a draw|Waiting for an answer|declined/);
    assert.equal(await page.getByRole('button', { name: 'Accept' }).count(), 0);
  }
  await setHidden(hers, true);
  await mend();
  await see(his, 'Drawn by agreement');
  await see(hers, 'Your 50 XLM is ready to collect.');
  await setHidden(hers, false);
  await see(hers, 'While you were away, the match ended in a draw.');
});

test('a draw that the asker does not confirm is said to be none, with the clock, and play goes on', async () => {
  const { address, hers, his } = await drawAsked();
  await his.close();
  await press(hers, /^Accept$/);
  await see(hers, 'You agreed to a draw.');
  await until(async () => (await stored(address)).offer?.kind === 'draw');
  await pass(16);
  await see(hers, `Your opponent has not confirmed the draw, so the game goes on, on chain. ${AT_STAKE}`);
  await see(hers, /^You have \d+:\d\d\.$/);
  assert.doesNotMatch(await text(hers), /Waiting for an answer/);
  await playMove(hers, 3);
  await until(async () => (await stored(address)).moves.length === 3);
  await seeNo(hers, 'has not confirmed the draw');
});
