// A local match's clock runs only while the match is on screen.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';

import type { Page } from 'playwright-core';

import { ROOT } from '../support/paths.ts';
import { playAll, startMatch, waitForMoves } from './support/board.ts';
import { press, see } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { goHome, openRow, seeRow } from './support/game-list.ts';
import { startSite } from './support/site.ts';

const { site, browser, newMatch } = await forThisFile(startSite());

const FAKE_TIME = { prepare: (page: Page) => page.clock.install() };
const AN_HOUR = '01:00:00';

/** Real time passes too, so a clock is judged by the minute that it shows. */
const seeMinutesLeft = (page: Page, minutes: number): Promise<void> =>
  page
    .getByRole('timer')
    .filter({ hasText: new RegExp(`^${minutes}:`) })
    .waitFor();

/** A headless browser shows every tab, so the page is told that it is hidden. */
function setHidden(page: Page, hidden: boolean): Promise<unknown> {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    return document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}

test('the clock stands still in Replay, in a hidden tab and on a page that was left, and runs on screen', async () => {
  const page = await newMatch('connect-four?mode=device', { options: ['5 min'] }, FAKE_TIME);
  const match = page.url();
  await playAll(page, [3, 3]);
  await waitForMoves(page, 2);
  await page.clock.fastForward('01:02');
  await seeMinutesLeft(page, 3);

  await press(page, 'Replay');
  await see(page, '2 / 2');
  await page.clock.fastForward(AN_HOUR);
  await press(page, 'Back to the match');
  await seeMinutesLeft(page, 3);

  await setHidden(page, true);
  await page.clock.fastForward(AN_HOUR);
  await setHidden(page, false);
  await page.clock.fastForward('01:00');
  await seeMinutesLeft(page, 2);
  await page.clock.fastForward('01:00');

  await page.goto(`${site.url}icon.svg`);
  await page.clock.fastForward(AN_HOUR);
  await page.goto(match);
  await seeMinutesLeft(page, 1);
  await page.clock.fastForward('02:00');
  await press(page, 'Claim the win');
  await see(page, 'Diamond wins on time');
});

test('a late first move is welcome in the list as at the board, in a rematch too', async () => {
  const page = await newMatch('connect-four?mode=device', { options: ['5 min'] }, FAKE_TIME);
  for (const name of ['Resign', 'Yes, resign', 'Rematch']) await press(page, name);
  await see(page, 'Diamond to move');
  await page.clock.fastForward('05:02');
  await see(page, 'A first move is still welcome.');
  await goHome(page);
  await openRow(page, /Diamond to move\s+On this device/);
  await playAll(page, [3, 3]);
  await waitForMoves(page, 2);
  await page.clock.fastForward('05:02');
  await see(page, 'Claim the win');
  await goHome(page);
  await seeRow(page, 'Diamond is out of time');
});

test('a bot that was left on its turn moves when the player is back', async () => {
  const page = await browser.open(`${site.url}#/new/connect-four?mode=bot`, FAKE_TIME);
  await page.context().route(/adviser\.worker/, (route) => route.abort());
  await startMatch(page, { options: ['5 min'] });
  const match = page.url();
  await playAll(page, [3]);
  await waitForMoves(page, 1);
  await page.goto(`${site.url}icon.svg`);
  await page.context().unroute(/adviser\.worker/);
  await page.clock.fastForward(AN_HOUR);
  await page.goto(match);
  await waitForMoves(page, 2);
  assert.equal(await page.locator('.notice').count(), 0);
});

test('a released save whose clock ran out long ago opens with a whole turn, and a stopped clock as it stopped', async () => {
  const sample = await readFile(join(ROOT, 'web/app/samples/browser-clocks-v1.json'), 'utf8');
  const page = await browser.open(`${site.url}icon.svg`);
  await page.evaluate((text) => {
    for (const [key, value] of Object.entries(JSON.parse(text) as object))
      localStorage.setItem(key, JSON.stringify(value));
  }, sample);
  await page.goto(`${site.url}#/local/released`);
  await seeMinutesLeft(page, 4);
  await playAll(page, [0]);
  await waitForMoves(page, 4);

  await page.goto(`${site.url}#/local/stopped`);
  await seeMinutesLeft(page, 1);
});

test('a clock for the whole game counts each player’s turns, adds the increment, stops off screen, and falls', async () => {
  const options = ['Whole game', '3 min', '10 s'];
  const page = await newMatch('connect-four?mode=device', { options }, FAKE_TIME);
  const [ring, diamond] = [page.getByRole('timer').first(), page.getByRole('timer').last()];
  await see(page, 'The clocks start once both have moved.');
  await playAll(page, [3, 3]);
  await waitForMoves(page, 2);
  await page.clock.fastForward('01:20');
  await playAll(page, [2]);
  await waitForMoves(page, 3);
  await ring.filter({ hasText: /^1:/ }).waitFor();
  await playAll(page, [2]);
  await diamond.filter({ hasText: /^3:(0[1-9]|[12]\d)/ }).waitFor();

  await goHome(page);
  await page.clock.fastForward(AN_HOUR);
  await openRow(page, /Ring to move 1:\d\d left, paused/);
  // As after a crash, there is no record of when the clock stopped.
  await page.goto(`${site.url}icon.svg`);
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (key.includes(':clock:')) localStorage.removeItem(key);
  });
  await page.goBack();
  await ring.filter({ hasText: /^1:/ }).waitFor();
  await page.clock.fastForward('02:05');
  await press(page, 'Claim the win');
  await see(page, 'Diamond wins on time');
});
