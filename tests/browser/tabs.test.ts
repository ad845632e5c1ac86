// Two tabs of one browser, with no network.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { loadChainLink } from 'dots-and-boxes-client/chain-link';
import type { Page } from 'playwright-core';

import { history, moveField, playAll, playMove, startMatch, waitForMoves } from './support/board.ts';
import { choose, press, see } from './support/browser.ts';
import { drag, seeBoard } from './support/chain-link.ts';
import { deafen, openTab } from './support/faults.ts';
import { forThisFile } from './support/fixture.ts';
import { FOUR_ACROSS } from './support/games.ts';
import { startSite } from './support/site.ts';

const { site, browser, newMatch } = await forThisFile(startSite());

test('two tabs play one match in step, through a reload and while offline', async () => {
  const page = await newMatch('connect-four?mode=device');
  const tab = await openTab(page);
  await waitForMoves(tab, 0);
  await page.reload();
  await waitForMoves(page, 0);
  await page.context().setOffline(true);
  for (const [index, move] of FOUR_ACROSS.entries()) {
    const mover = index % 2 === 0 ? page : tab;
    await waitForMoves(mover, index);
    await playMove(mover, move);
  }
  await press(tab, 'Rematch');
  for (const each of [page, tab]) await see(each, 'Series 1–0');
});

test('a stale tab overwrites neither a newer match nor its tally', async () => {
  const page = await newMatch('connect-four?mode=device');
  const stale = await openTab(page);
  await deafen(stale);
  await waitForMoves(stale, 0);
  await playAll(page, FOUR_ACROSS);
  await press(page, 'Rematch');
  await playAll(page, [5, 5]);
  await waitForMoves(page, 2);

  await (await moveField(stale)).fill('a');
  await stale.keyboard.press('Enter');
  await see(stale, 'That move was not played. The match has moved on in another tab.');
  await page.reload();
  for (const each of [page, stale]) {
    await waitForMoves(each, 2);
    await see(each, 'Series 1–0');
  }
});

/** Gives a count of the turns that the page has asked its workers for since now. */
async function countBotTurns(page: Page): Promise<() => Promise<number>> {
  const count = await page.evaluateHandle(() => {
    const asked = { turns: 0 };
    const post = Reflect.get(Worker.prototype, 'postMessage');
    Worker.prototype.postMessage = function (...args: unknown[]) {
      if (JSON.stringify(args[0]).includes('botTurn')) asked.turns++;
      Reflect.apply(post, this, args);
    };
    return asked;
  });
  return async () => (await count.jsonValue()).turns;
}

test('only the tab in use plays the bot, and the other takes over when it closes', async () => {
  const page = await newMatch('connect-four?mode=bot', { options: ['Easy'] });
  const tab = await openTab(page);
  await waitForMoves(tab, 0);
  const counts = await Promise.all([page, tab].map(countBotTurns));
  await playMove(page, 0);
  await waitForMoves(tab, 2);
  assert.deepEqual(await Promise.all(counts.map((count) => count())), [1, 0]);
  assert.deepEqual(await history(tab), await history(page));

  await page.close();
  await playMove(tab, 6);
  await waitForMoves(tab, 4);
});

test('tabs that save different matches at once lose nothing of either', async () => {
  const page = await newMatch('dots?mode=bot', { options: ['4×4', 'Random'] });
  const tab = await openTab(page, `${site.url}#/new/dots?mode=bot`);
  await startMatch(tab, { options: ['4×4', 'Random'] });
  const home = await openTab(page, site.url);
  await Promise.all([page, tab].map((each) => press(each, 'Let a bot play for me')));
  for (const each of [page, tab]) await waitForMoves(each, 24);
  await home
    .locator('.tile', { hasText: / won \d/ })
    .nth(1)
    .waitFor();
  for (const each of [page, tab]) await each.reload().then(() => waitForMoves(each, 24));
});

test('a stale tab does not overwrite a Chain Link run', async () => {
  const rules = await loadChainLink();
  const noon = Date.UTC(2027, 0, 1, 12);
  const prepare = (fresh: Page): Promise<void> => fresh.clock.setSystemTime(noon);
  const page = await browser.open(`${site.url}#/chain-link/daily`, { prepare });
  const stale = await openTab(page);
  const dealt = rules.start({ type: 'daily', day: rules.dayOf(noon / 1000) });
  await seeBoard(stale, dealt);
  let run = dealt;
  for (let moves = 0; moves < 2; moves++) {
    await seeBoard(page, run);
    const path = rules.hint(run) ?? [];
    await drag(page, path);
    ({ run } = rules.link(run, path));
  }
  await page.reload();
  await seeBoard(page, run);

  await drag(stale, rules.hint(dealt) ?? []);
  await see(stale, 'This puzzle has moved on in another tab.');
  await seeBoard(stale, run);
  await page.reload();
  await seeBoard(page, run);
});

test('a setting changed in one tab is not undone by another', async () => {
  const page = await browser.open(`${site.url}#/settings`);
  const tab = await openTab(page);
  await choose(page, 'Dark');
  await tab.locator('html[data-theme=dark]').waitFor();
  await choose(tab, 'Reduced');
  await page.locator('html[data-theme=dark][data-motion=reduced]').waitFor();
});
