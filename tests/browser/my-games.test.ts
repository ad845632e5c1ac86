// My games, for matches on this device.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { loadEngine } from 'dots-and-boxes-client/engine';
import type { Page } from 'playwright-core';

import { readSource } from '../support/paths.ts';
import { middleOf, playAll, playMove, pointOn, startMatch, waitForMoves } from './support/board.ts';
import { assertAccessible, press, see } from './support/browser.ts';
import { deafen, openTab } from './support/faults.ts';
import { forThisFile } from './support/fixture.ts';
import { cutOff, goHome, openRow, rows, seeRow } from './support/game-list.ts';
import { BORDER, CAPTURES, FOUR_ACROSS, GIVEAWAY } from './support/games.ts';
import { startSite } from './support/site.ts';

const { site, browser, newMatch } = await forThisFile(startSite());

async function openWith(values: Record<string, unknown>): Promise<Page> {
  const page = await browser.open(site.url, { viewport: { width: 320, height: 568 } });
  await page.evaluate((all) => {
    for (const [key, value] of Object.entries(all)) localStorage.setItem(key, JSON.stringify(value));
  }, values);
  await page.reload();
  return page;
}

test('a local match is at the top of Home with its turn, stopped clock, score and date, and then in the history', async () => {
  const prepare = (fresh: Page): Promise<void> => fresh.clock.setSystemTime(new Date(2027, 2, 14, 12));
  const page = await newMatch('dots?mode=device', { dots: [3, 3], options: ['5 min'] }, { prepare });
  await playAll(page, [...BORDER, ...GIVEAWAY, ...CAPTURES.slice(0, 1)]);
  await goHome(page);
  const row = await seeRow(
    page,
    /Dots 3×3 · Ring and DiamondDiamond to move \d:\d\d left, paused0–1 On this device 14 Mar/,
  );
  const [list, hero] = [await row.boundingBox(), await page.getByRole('heading', { level: 1 }).boundingBox()];
  assert.ok(list && hero && list.y < hero.y);
  assert.equal(await page.title(), 'Dots and Boxes', 'nobody waits on a local match');
  await assertAccessible(page);

  await openRow(page, 'Diamond to move');
  await playAll(page, CAPTURES.slice(1));
  await goHome(page);
  await press(page, /^History$/);
  await page.getByRole('region', { name: 'History' }).waitFor();
  await openRow(page, /Diamond won 0–4/);
  await see(page, '12 / 12');
  await page.goBack();
  await seeRow(page, 'Diamond won');
});

test('a 41st match is a choice, and removing a match asks first', async () => {
  const local = (await loadEngine()).createMatch({ game: 'connect-four', players: ['Ring', 'Diamond'] }).save();
  const saves = Array.from({ length: 44 }, (_, index): [string, unknown] => [
    `dots-and-boxes:match:m${index}`,
    index < 40
      ? { version: 1, id: `m${index}`, savedAt: index + 1, local }
      : { version: 1, id: `C${'ABCD'.charAt(index - 40).repeat(55)}`, over: true, summary: 'You win 3–1' },
  ]);
  const page = await openWith(Object.fromEntries(saves));
  await see(page, 'See all 44');
  await press(page, 'Play a bot');
  await press(page, 'Start match');
  await see(page, 'This device keeps 40 unfinished matches.');
  await press(page, 'Choose one to remove');
  await seeRow(page, 'You win');
  assert.deepEqual([await rows(page, 'Ring to move').count(), await rows(page, 'You win').count()], [40, 4]);

  await press(page, 'Remove Connect Four');
  await see(page, 'deleted from this device for good');
  await page.keyboard.press('Escape');
  assert.equal(await rows(page).count(), 44);
  await press(page, 'Remove Connect Four');
  await press(page, 'Remove it');
  await page.reload();
  await seeRow(page, 'You win');
  assert.equal(await rows(page, 'Ring to move').count(), 39);
  await page.goto(`${site.url}#/new/connect-four?mode=device`);
  await startMatch(page);
  await playMove(page, 3);
  await waitForMoves(page, 1);
});

test('the released app’s saves are all listed, and none repeats a turn that may have passed', async () => {
  const page = await openWith(
    JSON.parse(readSource('web/app/samples/browser-save-v1.json')) as Record<string, unknown>,
  );
  await seeRow(page, 'Not read yet');
  assert.deepEqual(
    (await rows(page).allTextContents()).map((text) => text.trim()),
    [
      'Dots 3×3 · GC43…7WC5 and YouNot read yet On chain',
      'Connect Four · Medium botYour turn On this device',
      'Dots 3×3 · Ring and DiamondDiamond to move 0–1 On this device',
      'Connect Four · You and Medium botNot read yet On chain',
    ],
  );
  assert.deepEqual(await cutOff(page), []);
  await openRow(page, 'Diamond to move');
  await waitForMoves(page, 10);
});

test('each game of a local series stays in the history, with its replay and review, and is removed alone', async () => {
  const page = await newMatch('connect-four?mode=device');
  await playAll(page, FOUR_ACROSS);
  await press(page, 'Rematch');
  await waitForMoves(page, 0);
  await playAll(page, [6, ...FOUR_ACROSS]);
  await press(page, 'Rematch');
  await waitForMoves(page, 0);
  await page.goto(`${site.url}#/games`);
  await page.reload();
  await seeRow(page, 'Ring to move');
  assert.equal(await rows(page, 'Ring won').count(), 2);
  for (const [place, moves] of ['8 / 8', '7 / 7'].entries()) {
    await rows(page, 'Ring won').nth(place).getByRole('link').click();
    await see(page, moves);
    await page.locator('.review').waitFor();
    await page.goBack();
  }

  for (const text of ['Ring won', 'Ring to move']) {
    await (await seeRow(page, text)).getByRole('button').click();
    await press(page, 'Remove it');
  }
  assert.equal(await rows(page).count(), 1);
  await openRow(page, 'Ring won');
  await see(page, '7 / 7');
});

test('a local match that is removed in one tab ends in the others, even one that has not heard', async () => {
  const page = await newMatch('connect-four?mode=device', { options: ['5 min'] });
  const deaf = await openTab(page);
  await deafen(deaf);
  await waitForMoves(deaf, 0);
  const home = await openTab(page, site.url);
  await press(home, 'Remove Connect Four');
  await press(home, 'Remove it');
  await see(page, 'This match has been removed from this browser.');
  assert.equal(await page.locator('body > .banner').count(), 1, 'notices still have their place');
  await deaf.mouse.click(...(await pointOn(deaf, middleOf(3))));
  await see(deaf, 'This match has been removed from this browser.');
  await deaf.goto(site.url);
  assert.deepEqual(await deaf.evaluate(() => Object.keys(localStorage)), ['dots-and-boxes:settings']);
});
