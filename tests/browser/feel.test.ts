// What makes a match on one device feel like a game: sounds, gestures, honest controls, and a screen that fits.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { Page } from 'playwright-core';

import { edges, history, playAll, playMove, pointOn, scores, startMatch, typeMove } from './support/board.ts';
import { waitForMoves } from './support/board.ts';
import { assertAccessible, assertGameInView, assertInReach, choose, press, see, seeNo } from './support/browser.ts';
import { DESKTOP, SMALL_PHONE, WINDOWS } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { startSite } from './support/site.ts';
import { fingerOn, middleOfButton } from './support/touch.ts';

const { site, browser, newMatch } = await forThisFile(startSite());

const TOUCH = { hasTouch: true };
/** On 5×2 dots, these leave a chain of four squares that opens to the right, with Diamond to move. */
const CHAIN = edges('0,0-1,0 1,0-2,0 2,0-3,0 3,0-4,0 0,1-1,1 1,1-2,1 2,1-3,1 3,1-4,1 0,0-0,1');

const tools = (page: Page): Promise<string[]> => page.locator('.tool').allInnerTexts();

declare const felt: { notes: number[]; buzzes: unknown[] };

/** The notes still go to the browser's own audio. */
function record(): void {
  const own: typeof felt = { notes: [], buzzes: [] };
  Object.assign(globalThis, { felt: own });
  globalThis.OscillatorNode = class extends OscillatorNode {
    override start(when?: number): void {
      own.notes.push(this.frequency.value);
      super.start(when);
    }
  };
  navigator.vibrate = (pattern) => own.buzzes.push(pattern) > 0;
}

/** What has been heard and felt since the last call. */
const taken = (page: Page): Promise<[number[], unknown[]]> =>
  page.evaluate((): [number[], unknown[]] => [felt.notes.splice(0), felt.buzzes.splice(0)]);

test('a move, a capture, low time and the end each have a sound and a vibration, until those are turned off', async () => {
  async function prepare(fresh: Page): Promise<void> {
    await fresh.addInitScript(record);
    // As the first release saved them.
    await fresh.addInitScript(() => void (localStorage['dots-and-boxes:settings'] ??= '{"version":1,"theme":"dark"}'));
    await fresh.clock.install();
  }
  const page = await newMatch('dots?mode=device', { dots: [5, 2], options: ['5 min'] }, { motion: 'system', prepare });
  assert.equal(await page.locator('html').getAttribute('data-theme'), 'dark');
  await playAll(page, CHAIN);
  assert.deepEqual(await taken(page), [CHAIN.map(() => 392), CHAIN.map(() => [8])]);
  await playAll(page, edges('1,0-1,1'));
  assert.deepEqual(await taken(page), [[587, 784], [[22]]]);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 200_000));
  const left = /(\d):(\d+)/.exec(await page.clock.runFor(500).then(() => page.getByRole('timer').innerText())) ?? [];
  await page.clock.fastForward((Number(left[1]) * 60 + Number(left[2]) - 14) * 1000);
  await page.clock.runFor(1000);
  assert.deepEqual(await taken(page), [[988, 988, 988], [[50, 80, 50, 80, 50]]]);
  await page.getByRole('button', { name: 'Take 3' }).dispatchEvent('click');
  await page.clock.resume();
  await see(page, 'Diamond wins 4–0');
  assert.deepEqual(await taken(page), [[523, 659, 784, 1047], [[30, 60, 30, 60, 90]]]);

  await press(page, 'Settings');
  await choose(page, 'Silent');
  await choose(page, 'None');
  await assertAccessible(page);
  await page.goto(`${site.url}#/new/connect-four?mode=device`);
  await page.reload();
  await startMatch(page);
  await playMove(page, 3);
  assert.deepEqual(await taken(page), [[], []]);
});

test('a swipe takes the squares of a chain that it enters, and a swipe across the chain takes none', async () => {
  const page = await newMatch('dots?mode=device', { dots: [5, 2] }, TOUCH);
  const finger = await fingerOn(page);
  await playAll(page, CHAIN);
  const [first, second] = [await pointOn(page, [0.5, 0.5]), await pointOn(page, [1.5, 0.5])];
  const unit = second[0] - first[0];
  await finger.drag(first, [0, -unit]);
  assert.deepEqual(await scores(page), ['0', '0']);
  await finger.drag(first, [unit, 0]);
  await waitForMoves(page, 11);
  assert.deepEqual(await scores(page), ['0', '2']);
  await finger.drag(await pointOn(page, [2.5, 0.5]), [unit, 0]);
  await see(page, 'Diamond wins 4–0');
  assert.equal(await page.locator('[data-take]').isVisible(), false);
});

for (const game of ['dots', 'connect-four'])
  test(`in ${game} the clocks, the board and the turn line fit one screen, with an offer and its answers below them`, async () => {
    const page = await newMatch(`${game}?mode=device`, { options: ['5 min'] }, TOUCH);
    assert.equal(await page.getByLabel('Type a move').isVisible(), false);
    await press(page, 'Offer draw');
    await see(page, 'Ring offers a draw.');
    for (const size of WINDOWS) {
      await page.setViewportSize(size);
      await assertGameInView(page);
      await assertInReach(page.getByRole('button', { name: 'Decline' }));
    }
  });

test('a disabled tool says why until that is over, and none is offered that time has ruled out', async () => {
  const prepare = (fresh: Page): Promise<void> => fresh.clock.install();
  const page = await newMatch('connect-four?mode=bot', { options: ['5 min', 'Easy'] }, { ...TOUCH, prepare });
  await (await fingerOn(page)).tap(await middleOfButton(page, 'Take back'));
  await see(page, 'You have no move to take back yet.');
  await playMove(page, 3);
  await waitForMoves(page, 2);
  await seeNo(page, 'no move to take back');
  const always = ['Replay', 'Export log'];
  assert.deepEqual(await tools(page), [
    'Hint',
    'Take back',
    'Offer draw',
    'Resign',
    'Let a bot play for me',
    ...always,
  ]);

  await page.clock.fastForward('05:02');
  await see(page, 'You are out of time.');
  assert.deepEqual(await tools(page), always);
  assert.equal(await page.locator('.board[data-open]').count(), 0);
  await press(page, 'Accept the loss');
  await see(page, 'Easy bot wins on time');
  assert.deepEqual(await tools(page), ['Rematch', ...always]);
});

test('a tap that zooms leaves row 1 and column A clear of the rulers, and the arrow goes to the last move', async () => {
  const page = await newMatch('dots?mode=device', { dots: [20, 20] }, { ...TOUCH, viewport: SMALL_PHONE });
  const finger = await fingerOn(page);
  await finger.tap(await pointOn(page, [0.7, 0.7]));
  await page.locator('[data-zoomed]').waitFor();
  await finger.tap(await pointOn(page, [0.5, 0]));
  await finger.tap(await pointOn(page, [0, 0.5]));
  await typeMove(page, 'S20-T20');
  await waitForMoves(page, 3);

  await page.evaluate(() => scrollTo(0, 0));
  const arrow = page.locator('.last-move-arrow');
  const { x, y, width, height } = (await arrow.boundingBox()) ?? assert.fail('no arrow');
  await finger.tap([x + width / 2, y + height / 2]);
  await arrow.waitFor({ state: 'hidden' });
  assert.deepEqual(await history(page), ['Ring: A1-B1', 'Diamond: A1-A2', 'Ring: S20-T20']);
});

test('the letter O is not drawn like a zero, on the ruler or in a move', async () => {
  const page = await newMatch('dots?mode=device', { dots: [16, 12] }, { viewport: DESKTOP });
  await typeMove(page, 'O10-O11');
  await waitForMoves(page, 1);
  const letters = await page
    .locator('.rulers, .history')
    .getByText('O', { exact: true })
    .evaluateAll((all) => all.map((letter) => getComputedStyle(letter).fontFamily));
  assert.deepEqual(letters, Array(3).fill('Georgia, serif'));
  assert.deepEqual(await history(page), ['Ring: O10-O11']);
});

test('with the connection hanging, the home page, the daily board and the replays open', async () => {
  async function prepare(fresh: Page): Promise<void> {
    await fresh.route('**/config.json', () => undefined);
    // The page never gives the request up either.
    await fresh.addInitScript(() => (AbortSignal.timeout = () => new AbortController().signal));
  }
  const page = await browser.open(site.url, { prepare });
  await press(page, 'Replay a game');
  await see(page, 'Open a game');
  await page.goto(`${site.url}#/chain-link/daily`);
  await see(page, '20 moves left');
});

test('every row of the home page is full', async () => {
  const page = await browser.open(site.url);
  await see(page, 'More ways to play');
  for (const size of [...WINDOWS, { ...DESKTOP, width: 1024 }]) {
    await page.setViewportSize(size);
    const holes = await page.locator('.games, .modes, .ways .tiles').evaluateAll((grids) =>
      grids.flatMap((grid) => {
        const cells = [...grid.children].map((cell) => cell.getBoundingClientRect());
        const rowEnds = cells.filter((cell, index) => cells[index + 1]?.top !== cell.top);
        return rowEnds.some(({ right }) => right < grid.getBoundingClientRect().right - 1)
          ? [grid.classList.value]
          : [];
      }),
    );
    assert.deepEqual(holes, [], JSON.stringify(size));
  }
});
