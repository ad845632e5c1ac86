// The perfect bot and its book, hints with a reason, the review, and the lessons.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { Page } from 'playwright-core';

import {
  fillSetup,
  playAll,
  playMove,
  scores,
  startMatch,
  typeMove,
  waitForMoves,
  waitForTurn,
} from './support/board.ts';
import { assertAccessible, press, see, seeNo } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { startSite } from './support/site.ts';

const { site, browser, newMatch } = await forThisFile(startSite());
const BOOK = /book-.*\.bin$/;

test('a bot that lacks its book is not offered, and a match that has lost it says so until it is back', async () => {
  let online = false;
  const prepare = (fresh: Page): Promise<unknown> =>
    fresh.context().route(BOOK, (route) => (online ? route.continue() : route.abort()));
  const page = await browser.open(`${site.url}#/new/connect-four?mode=bot`, { prepare });
  await see(page, 'The perfect bot needs its opening book');
  assert.equal(await page.getByRole('radio', { name: 'Perfect' }).count(), 0);
  online = true;
  await press(page, 'Download the book');
  await fillSetup(page, { options: ['Perfect', 'The bot'] });

  online = false;
  await startMatch(page);
  await see(page, 'The perfect bot needs its opening book');
  await see(page, 'Perfect bot is held up');
  online = true;
  await page.getByRole('status').filter({ hasText: 'Perfect bot played column d.' }).waitFor();
  await seeNo(page, 'opening book');
});

test('without the book, the strongest bot that can play stands in', async () => {
  const prepare = (fresh: Page): Promise<unknown> => fresh.context().route(BOOK, (route) => route.abort());
  const page = await newMatch('connect-four?mode=bot', {}, { prepare });
  await press(page, 'Let a bot play for me');
  await page.locator('.stage .piece').first().waitFor({ state: 'attached' });
  assert.equal(await page.getByRole('alert').count(), 0);
});

test('a hint says why, and the review gives the same sentence for the move that ignored it', async () => {
  const why = /Column a blocks the opponent's four in a row; with best play no other column wins\./;
  const page = await newMatch('connect-four?mode=device');
  await playAll(page, [0, 3, 0, 3, 0]);
  await press(page, 'Hint');
  await see(page, why);
  await playMove(page, 3);
  await page.getByText(why).waitFor({ state: 'detached' });
  await playMove(page, 0);
  await press(page, 'Replay');
  await see(page, 'Move 6 lost the game: Diamond played column d, where column a would have saved it.');
  await see(page, 'Moves 1 to 7 are solved exactly.');
  await press(page, 'Previous mistake');
  await waitForMoves(page, 6);
  await see(page, 'A threat ignored. Diamond played column d, which turns a win into a loss.');
  await see(page, why);
  assert.match((await page.locator('.stage .hint').getAttribute('d')) ?? '', /^M-0.26 /);
  await assertAccessible(page);
  await page.getByRole('img', { name: 'Who was winning' }).click({ position: { x: 12, y: 40 } });
  await waitForMoves(page, 0);
});

test('a lesson refuses the move that loses, and is won by the double-deal', async () => {
  const page = await browser.open(site.url);
  await press(page, 'Learn Dots');
  await see(page, 'Puzzles');
  await assertAccessible(page);
  await press(page, 'The double-deal');
  await typeMove(page, 'take');
  await see(page, 'A double-deal missed: C1-C2 turns a win by 5 into a loss by 3.');
  await waitForMoves(page, 15);
  await assertAccessible(page);
  await press(page, 'Hint');
  await see(page, 'D1-D2 is a double-deal');
  await typeMove(page, 'D1-D2');
  await waitForMoves(page, 18);
  await waitForTurn(page);
  await typeMove(page, 'take');
  await see(page, 'Solved.');
  assert.deepEqual(await scores(page), ['7', '2']);
  await press(page, 'Next');
  await see(page, 'The long-chain rule');
  await page.reload();
  await see(page, 'The long-chain rule');
  await page.goto(`${site.url}#/learn/puzzle/41`);
  await see(page, 'There is no such lesson or puzzle.');
});
