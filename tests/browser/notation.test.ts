// The names of moves: on the board, in the page's words, and as a player types them.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { Page } from 'playwright-core';

import { history, playAll, pointOn, typeMove, waitForMoves } from './support/board.ts';
import { assertAccessible, press, see } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { BORDER, GIVEAWAY } from './support/games.ts';
import { startSite } from './support/site.ts';

const { newMatch } = await forThisFile(startSite());

const SMALL_PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true };

/** The labels that show along the top or down the side, each checked to be legible and in line with its place. */
async function labelsOn(page: Page, axis: 0 | 1): Promise<string[]> {
  const [origin, next] = [await pointOn(page, [0, 0]), await pointOn(page, [1, 1])];
  const frame = (await page.locator('.board').boundingBox()) ?? assert.fail('no board');
  const [start, length] = axis === 0 ? [frame.x, frame.width] : [frame.y, frame.height];
  const labels = await page
    .locator('.rulers > div')
    .nth(axis)
    .locator('span')
    .evaluateAll(
      (spans, along) =>
        spans.map((span) => {
          const { left, right, top, bottom } = span.getBoundingClientRect();
          const [from, to] = along === 0 ? [left, right] : [top, bottom];
          const isVisible = span.checkVisibility({ visibilityProperty: true });
          return { text: span.textContent, from, to, isVisible, pixels: parseFloat(getComputedStyle(span).fontSize) };
        }),
      axis,
    );
  const shown = [...labels.entries()].filter(
    ([, { from, to, isVisible }]) => isVisible && from >= start && to <= start + length,
  );
  let end = start;
  for (const [index, { text, from, to, pixels }] of shown) {
    const place = origin[axis] + index * (next[axis] - origin[axis]);
    assert.ok(Math.abs((from + to) / 2 - place) < 2, `${text} is out of line`);
    assert.ok(pixels >= 11 && from >= end, `${text} is not legible`);
    end = to;
  }
  return shown.map(([, { text }]) => text);
}

test('both boards carry their labels on the smallest phone', async () => {
  const dots = await newMatch('dots?mode=device', { dots: [12, 5] }, SMALL_PHONE);
  assert.equal((await labelsOn(dots, 0)).join(''), 'ABCDEFGHIJKL');
  assert.equal((await labelsOn(dots, 1)).join(''), '12345');
  const rack = await newMatch('connect-four?mode=device', {}, SMALL_PHONE);
  assert.equal((await labelsOn(rack, 0)).join(''), 'abcdefg');
  assert.deepEqual(await labelsOn(rack, 1), []);
});

test('the largest board thins its labels on a phone, and shows each one when zoomed or on a desktop', async () => {
  const page = await newMatch('dots?mode=device', { dots: [32, 32] }, SMALL_PHONE);
  assert.equal((await labelsOn(page, 0)).join(' '), 'A D G J M P S V Y AB AE');
  await page.touchscreen.tap(...(await pointOn(page, [26, 20])));
  await page.locator('[data-zoomed]').waitFor();
  assert.match((await labelsOn(page, 0)).join(' '), /X Y Z AA AB/);
  assert.match((await labelsOn(page, 1)).join(' '), /19 20 21 22 23/);
  await press(page, 'Show the whole board');
  await page.setViewportSize({ width: 1440, height: 900 });
  assert.equal((await labelsOn(page, 0)).length, 32);
  assert.equal((await labelsOn(page, 1)).length, 32);
});

test('an edge is typed in any spelling, and is printed in one', async () => {
  const page = await newMatch('dots?mode=device');
  for (const [index, text] of ['A1-B1', ' c1 to b1 ', '[[2, 0], [3, 0]]', '3,0r'].entries()) {
    await typeMove(page, text);
    await waitForMoves(page, index + 1);
  }
  assert.deepEqual(await history(page), ['Ring: A1-B1', 'Diamond: B1-C1', 'Ring: C1-D1', 'Diamond: D1-E1']);
  assert.equal(await page.getByLabel('Type a move').inputValue(), '');
});

test('a whole turn can be typed, and a turn with a slip in it plays nothing', async () => {
  const page = await newMatch('dots?mode=device', { dots: [3, 3] });
  await playAll(page, [...BORDER, ...GIVEAWAY]);
  await typeMove(page, 'A2-B2 A1-B1');
  await see(page, /already/);
  assert.equal(await page.locator('.edge').count(), 9);
  await typeMove(page, 'take');
  await see(page, 'Diamond wins 4–0');
  assert.equal(await page.getByLabel('Type a move').isVisible(), false);
  await page.locator('.board:focus').waitFor();
});

test('a column is a letter, and a digit means what it means to the plugin', async () => {
  const page = await newMatch('connect-four?mode=device');
  for (const [index, text] of ['d', 'Column D', '3', '0'].entries()) {
    await typeMove(page, text);
    await waitForMoves(page, index + 1);
  }
  assert.deepEqual(await history(page), ['Ring: column d', 'Diamond: column d', 'Ring: column d', 'Diamond: column a']);
});

test('a refusal stands beside the field, keeps the text to correct, and goes when it is edited', async () => {
  const page = await newMatch('connect-four?mode=device');
  const [field, refusal] = [page.getByLabel('Type a move'), page.locator('.typed-move [aria-live]')];
  await typeMove(page, 'h');
  await refusal.filter({ hasText: '"h" is not a move.' }).waitFor();
  assert.deepEqual([await field.inputValue(), await field.getAttribute('aria-invalid')], ['h', 'true']);
  await assertAccessible(page);
  await field.fill('g');
  assert.deepEqual([await refusal.textContent(), await field.getAttribute('aria-invalid')], ['', null]);
  assert.deepEqual(await history(page), []);
});
