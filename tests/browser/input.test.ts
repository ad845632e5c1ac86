// Touch, mouse, keyboard, layout and motion.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { Page } from 'playwright-core';

import { edges, history, playAll, playMove, pointOn, scores, startMatch, waitForMoves } from './support/board.ts';
import { assertAccessible, choose, press, see } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { GIVEAWAY } from './support/games.ts';
import { startSite } from './support/site.ts';
import { fingerOn } from './support/touch.ts';

const { site, browser, newMatch } = await forThisFile(startSite());

const viewBox = async (page: Page): Promise<number[]> =>
  ((await page.locator('.board > svg').getAttribute('viewBox')) ?? '').split(' ').map(Number);

test('an edge is drawn by a tap on it, by two dots and by a drag', async () => {
  const page = await newMatch('dots?mode=device', { options: ['4×4'] }, { hasTouch: true });
  const tap = async (x: number, y: number): Promise<void> => page.touchscreen.tap(...(await pointOn(page, [x, y])));
  async function drag(from: [number, number], to: [number, number]): Promise<void> {
    await page.mouse.move(...(await pointOn(page, from)));
    await page.mouse.down();
    await page.mouse.move(...(await pointOn(page, to)), { steps: 3 });
    await page.mouse.up();
  }

  await tap(0.5, 0.1);
  await waitForMoves(page, 1);
  // The first dot is too far from the second, which takes its place.
  for (const [x, y] of [
    [0, 3],
    [2, 1],
    [2, 2],
  ] as const)
    await tap(x, y);
  await waitForMoves(page, 2);
  await drag([3, 3], [2.8, 2.9]);
  await tap(1.5, 1.5);
  await drag([3, 3], [2.1, 3.05]);
  await waitForMoves(page, 3);
  await tap(0.5, 0);
  await see(page, /already/);
  assert.deepEqual(await history(page), ['Ring: A1-B1', 'Diamond: C2-C3', 'Ring: C4-D4']);
});

test('a game against a bot is played by keyboard alone, and is spoken', async () => {
  const page = await browser.open(site.url);
  async function tabTo(name: string): Promise<void> {
    const target = page
      .getByRole('link', { name })
      .or(page.getByRole('button', { name }))
      .or(page.getByLabel(name))
      .first();
    await target.waitFor();
    for (let presses = 0; presses < 30; presses++) {
      await page.keyboard.press('Tab');
      if (await target.evaluate((element) => element.matches(':focus'))) return;
    }
    assert.fail(`Tab never reached ${name}`);
  }

  await tabTo('Play a bot');
  await page.keyboard.press('Enter');
  await tabTo('6×6');
  await page.keyboard.press('ArrowLeft');
  await tabTo('Start match');
  await page.keyboard.press('Enter');
  await tabTo('Dots 4×4 board');
  const cursor = page.locator('.board [aria-live]');
  for (const key of ['ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
  assert.equal(await cursor.textContent(), 'B1-B2, open. Left: 0 of 4 sides. Right: 0 of 4 sides.');
  await page.keyboard.press('Space');
  await page
    .getByRole('status')
    .filter({ hasText: /Greedy bot played [A-D]\d-[A-D]\d\.\s+Your turn/ })
    .waitFor();

  for (;;) {
    const settled = page.locator('.board[data-open], .status[data-over]');
    if (await settled.evaluate((element) => element.matches('.status'))) break;
    const drawn = await page.locator('.edge').count();
    for (const key of ['n', 'Enter']) await page.keyboard.press(key);
    await page.locator('.edge').nth(drawn).waitFor({ state: 'attached' });
  }
  await waitForMoves(page, 24);
  assert.equal(
    (await scores(page)).map(Number).reduce((sum, score) => sum + score),
    9,
  );
});

test('a move can be picked from a list, and Space after a click plays nothing unseen', async () => {
  const page = await newMatch('connect-four?mode=device');
  await playMove(page, 0);
  await page.keyboard.press('Space');
  await page.getByText('Pick a move from a list').click();
  await page.getByLabel('Open moves').selectOption({ label: 'Column a, from the bottom: Ring.' });
  await press(page, 'Play this move');
  await waitForMoves(page, 2);
  assert.deepEqual(await history(page), ['Ring: column a', 'Diamond: column a']);
  await assertAccessible(page);
});

test('a move picked from the list stays picked while the board changes, and never becomes another', async () => {
  const page = await newMatch('dots?mode=device', { dots: [3, 3] });
  const list = page.getByLabel('Open moves');
  await page.getByText('Pick a move from a list').click();
  await list.selectOption({ label: 'B3-C3, open. Above: 0 of 4 sides.' });
  await playAll(page, edges('0,0-1,0'));
  await press(page, 'Play this move');
  await waitForMoves(page, 2);

  // The picked edge is drawn now, so a second press has nothing to play.
  await press(page, 'Play this move');
  await see(page, 'Pick an open move first.');
  assert.deepEqual(await history(page), ['Ring: A1-B1', 'Diamond: B3-C3']);
});

test('a key that is held down plays one move', async () => {
  const page = await newMatch('connect-four?mode=device');
  await page.locator('.board').press('ArrowRight');
  await page.keyboard.down('Enter');
  await waitForMoves(page, 1);
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  for (const key of ['ArrowRight', 'Enter']) await page.keyboard.press(key);
  await page.locator('.history li', { hasText: 'column f' }).waitFor({ state: 'attached' });
  assert.deepEqual(await history(page), ['Ring: column e', 'Diamond: column f']);
});

test('a large board zooms at the first tap, pans, and then takes a move', async () => {
  const page = await newMatch('dots?mode=device', { dots: [32, 32] }, { hasTouch: true });
  const [, , whole = 0] = await viewBox(page);
  const finger = await fingerOn(page);
  await finger.tap(await pointOn(page, [20.5, 20]));
  await page.locator('[data-zoomed]').waitFor();
  const [left = 0, , across = 0] = await viewBox(page);
  assert.ok(across < whole / 4);
  await waitForMoves(page, 0);

  const [x, y] = await pointOn(page, [20.5, 20.5]);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 60, y, { steps: 3 });
  await page.mouse.up();
  assert.ok(((await viewBox(page))[0] ?? 0) > left + 1);
  await finger.tap(await pointOn(page, [20.5, 20]));
  await waitForMoves(page, 1);
  assert.equal(await page.locator('.history li').textContent(), 'Ring: U21-V21');

  await press(page, 'Show the whole board');
  const touch = await page.context().newCDPSession(page);
  const fingers = (gap: number) => [
    { x: 195 - gap, y: 340 },
    { x: 195 + gap, y: 340 },
  ];
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(40) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(80) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  assert.equal(Math.round(whole / ((await viewBox(page))[2] ?? 0)), 2);
});

test('the whole board is in view on a phone either way up, and on a desktop', async () => {
  for (const route of ['dots', 'connect-four']) {
    const page = await newMatch(`${route}?mode=device`);
    for (const [width, height] of [
      [390, 844],
      [844, 390],
      [320, 568],
      [568, 320],
      [1440, 900],
    ] as const) {
      await page.setViewportSize({ width, height });
      const box = await page.locator('.board').boundingBox();
      assert.ok(
        box && box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
        `${width}x${height}`,
      );
      assert.ok(box.width > 0.7 * Math.min(width, height));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  }
});

test('motion follows the system unless it is chosen, and settings are kept', async () => {
  const prepare = (page: Page): Promise<void> => page.emulateMedia({ reducedMotion: 'reduce' });
  const page = await browser.open(`${site.url}#/settings`, { motion: 'system', prepare });
  const motionIs = (motion: string): Promise<void> => page.locator(`html[data-motion=${motion}]`).waitFor();
  await motionIs('reduced');
  await choose(page, 'Off');
  await motionIs('off');
  await page.getByRole('group', { name: 'Motion' }).getByRole('radio', { name: 'System' }).check();
  await motionIs('reduced');
  await choose(page, 'Dark');
  await assertAccessible(page);

  for (const [motion, animation] of [
    ['Reduced', 'fade'],
    ['Full', 'draw'],
    ['Off', 'none'],
  ] as const) {
    await page.goto(`${site.url}#/settings`);
    await choose(page, motion);
    await page.goto(`${site.url}#/new/dots?mode=device`);
    await page.reload();
    await startMatch(page);
    await playAll(page, GIVEAWAY);
    assert.equal(await page.locator('.edge').evaluate((edge) => getComputedStyle(edge).animationName), animation);
    assert.equal(await page.locator('html').getAttribute('data-theme'), 'dark');
  }
});
