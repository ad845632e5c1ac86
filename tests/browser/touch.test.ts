// What a thumb does by accident, and what fits a small phone.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { loadEngine } from 'dots-and-boxes-client/engine';
import type { Page } from 'playwright-core';

import { edges, fillSetup, history, playAll, pointOn, typeMove, waitForMoves, waitForTurn } from './support/board.ts';
import { assertAccessible, press, see } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { startSite } from './support/site.ts';
import { fingerOn, middleOfButton } from './support/touch.ts';

const { site, browser, newMatch } = await forThisFile(startSite());

const TOUCH = { hasTouch: true };
const SMALL_PHONE = { hasTouch: true, viewport: { width: 320, height: 568 } };

const view = (page: Page): Promise<string | null> => page.locator('.board > svg').getAttribute('viewBox');

test('a double tap zooms and plays nothing, and a pan from a dot draws nothing', async () => {
  const page = await newMatch('dots?mode=device', { dots: [20, 20] }, TOUCH);
  const finger = await fingerOn(page);
  await finger.doubleTap(await pointOn(page, [10.5, 10]));
  await page.locator('[data-zoomed]').waitFor();

  for (const pixels of [48, -60, 160]) {
    const [x, y] = await pointOn(page, [10, 10]);
    await finger.drag([x, y], [pixels, 0]);
    assert.equal(Math.round((await pointOn(page, [10, 10]))[0] - x), pixels);
  }
  assert.deepEqual(await history(page), []);
});

test('on a whole board a finger drags an edge from a dot, and any other swipe scrolls the page', async () => {
  const page = await newMatch('dots?mode=device', { options: ['4×4'] }, SMALL_PHONE);
  const finger = await fingerOn(page);
  const [from, to] = [await pointOn(page, [1, 2]), await pointOn(page, [1, 1])];
  await finger.drag(from, [0, to[1] - from[1]]);
  await waitForMoves(page, 1);
  assert.equal(await page.evaluate(() => scrollY), 0);

  await finger.drag(await pointOn(page, [2, 2.5]), [0, -100]);
  await page.waitForFunction(() => scrollY > 0);
  assert.deepEqual(await history(page), ['Ring: B2-B3']);
});

test('a zoomed board stays put for a move at its frame, and points to one out of view', async () => {
  const page = await newMatch('dots?mode=device', { dots: [20, 20] }, TOUCH);
  const finger = await fingerOn(page);
  await finger.tap(await pointOn(page, [10, 10]));
  const zoomed = await view(page);
  await finger.doubleTap(await pointOn(page, [12.5, 13]));
  assert.deepEqual(await history(page), ['Ring: M14-N14']);
  assert.ok(await page.locator('.last-move-arrow').isHidden());

  await typeMove(page, 'A1-B1');
  await page.locator('.last-move-arrow').waitFor();
  assert.equal(await view(page), zoomed);
});

test('a bot’s replies do not move a zoomed board', async () => {
  const page = await newMatch('dots?mode=bot', { dots: [20, 20], options: ['Random'] }, TOUCH);
  const finger = await fingerOn(page);
  await finger.tap(await pointOn(page, [10, 10]));
  const zoomed = await view(page);
  for (const moves of [2, 4, 6]) {
    await waitForTurn(page);
    await page
      .getByText('Pick a move from a list')
      .evaluate((summary) => summary.parentElement?.setAttribute('open', ''));
    await page.getByLabel('Open moves').selectOption({ index: 100 * moves });
    await press(page, 'Play this move');
    await waitForMoves(page, moves);
    assert.equal(await view(page), zoomed);
  }
});

test('a double tap or a double click drops one piece, and two taps drop two', async () => {
  const page = await newMatch('connect-four?mode=device', {}, TOUCH);
  const finger = await fingerOn(page);
  await finger.doubleTap(await pointOn(page, [3, 2]));
  await finger.tap(await pointOn(page, [3, 2]));
  await page.mouse.dblclick(...(await pointOn(page, [0, 2])), { delay: 50 });
  await finger.drag(await pointOn(page, [5, 2]), [48, 0]);
  await waitForMoves(page, 4);
  assert.deepEqual(await history(page), ['Ring: column d', 'Diamond: column d', 'Ring: column a', 'Diamond: column g']);
});

test('the second tap of a double tap presses nothing, except a button that counts steps', async () => {
  const page = await browser.open(`${site.url}#/new/dots?mode=device`, TOUCH);
  const finger = await fingerOn(page);
  await fillSetup(page, { options: ['4×4'] });
  await finger.tap(await middleOfButton(page, 'Start match'));
  await playAll(page, edges('0,0-1,0 1,0-2,0 2,0-3,0'));
  const clicks = await page.evaluateHandle(() => {
    const seen: string[] = [];
    document.body.addEventListener('click', ({ type }) => seen.push(type));
    return seen;
  });
  await finger.doubleTap(await middleOfButton(page, 'Offer draw'));
  await see(page, 'Diamond offers a draw.');
  assert.deepEqual(await clicks.jsonValue(), ['click']);

  await press(page, 'Replay');
  await finger.doubleTap(await middleOfButton(page, 'Previous move'));
  await see(page, '1 / 3');
});

test('a double tap on Resign only asks, at any width, and no answer lies under the finger', async () => {
  const page = await newMatch('dots?mode=device', {}, TOUCH);
  const [finger, question] = [await fingerOn(page), page.getByRole('alertdialog')];
  for (const [width, height] of [
    [320, 568],
    [390, 844],
    [640, 900],
    [820, 1180],
    [640, 360],
  ] as const) {
    await page.setViewportSize({ width, height });
    const at = await middleOfButton(page, 'Resign');
    await finger.doubleTap(at);
    await see(page, 'Resign? Diamond wins this game.');
    await finger.tap(at);
    await question.waitFor({ state: 'hidden' });
    await see(page, 'Ring to move');
  }
});

test('a question keeps the keyboard until Escape, and goes when its player moves', async () => {
  const page = await newMatch('dots?mode=bot', { options: ['12×12'] }, { motion: 'full' });
  const focused = (): Promise<string> => page.locator(':focus').innerText();
  await press(page, 'Resign');
  await see(page, 'Resign?');
  const stops = [await focused()];
  for (const key of ['Tab', 'Tab', 'Shift+Tab']) {
    await page.keyboard.press(key);
    stops.push(await focused());
  }
  assert.deepEqual(stops, ['Keep playing', 'Yes, resign', 'Keep playing', 'Yes, resign']);
  await page.keyboard.press('Escape');
  await page.getByRole('alertdialog').waitFor({ state: 'hidden' });
  assert.equal(await focused(), 'Resign');

  await press(page, 'Let a bot play for me');
  const closed = await page.locator('dialog').evaluateHandle((dialog) => ({
    event: new Promise((resolve) => dialog.addEventListener('close', resolve)),
  }));
  await press(page, 'Resign');
  await closed.evaluate(({ event }) => event.then(() => true));
});

test('no message moves the board, even on a page scrolled to its end', async () => {
  const page = await newMatch('connect-four?mode=device', {}, { ...TOUCH, viewport: { width: 320, height: 700 } });
  const place = (): Promise<unknown> => page.locator('.board').boundingBox();
  const click = (name: string): Promise<void> => page.getByRole('button', { name, exact: true }).dispatchEvent('click');
  await playAll(page, [3, 3]);
  await click('Offer draw');
  await see(page, 'Ring offers a draw.');
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener('scroll', resolve);
        scrollTo(0, document.body.scrollHeight);
      }),
  );
  const before = await place();
  for (const [button, then] of [
    ['Decline', 'The offer was declined.'],
    ['Resign', 'Resign?'],
    ['Yes, resign', 'Diamond wins by resignation'],
    ['Rematch', 'Series 0–1'],
  ] as const) {
    await click(button);
    await see(page, then);
    assert.deepEqual(await place(), before, then);
  }
});

test('no name or figure is cut off or broken at 320 px', async () => {
  const engine = await loadEngine();
  const match = engine.createMatch({ game: 'dots', dots: [20, 20], players: ['Random bot', 'Greedy bot'] });
  while (!match.state.outcome) await match.playTurn(engine.botTurn(match.state, { level: 'greedy' }));
  const page = await browser.open(site.url, SMALL_PHONE);
  const save = JSON.stringify({ version: 1, matches: [{ id: 'long', local: match.save() }] });
  await page.evaluate((text) => localStorage.setItem('dots-and-boxes:matches', text), save);
  await page.goto(`${site.url}#/local/long`);
  await page.reload();
  await page.getByText('Moves', { exact: true }).click();
  await see(page, /wins \d{3}–\d+/);
  await page.evaluate(() => document.fonts.ready.then(() => true));

  const cut = await page
    .locator('.plate > :not(.unseen, svg), .status, .history li, .tool')
    .evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent));
  assert.deepEqual(cut, []);
  assert.equal(await page.locator('.figure').evaluate((figure) => figure.getClientRects().length), 1);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  await page.getByText('Moves', { exact: true }).click();
  await assertAccessible(page);
});
