// Move logs, and the screen that replays them.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';

import type { Page } from 'playwright-core';

import { ROOT } from '../support/paths.ts';
import { edges, playAll, pointOn, scores, startMatch, typeMove, waitForMoves } from './support/board.ts';
import { assertAccessible, press, see } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { BORDER, CAPTURES, GIVEAWAY } from './support/games.ts';
import { startSite } from './support/site.ts';
import { fingerOn } from './support/touch.ts';

const { site, browser, newMatch } = await forThisFile(startSite());

const GAME = [...BORDER, ...GIVEAWAY, ...CAPTURES];
/** Two squares. Diamond can take the left one for a draw, but lets it lie and loses both. */
const LOST = edges('0,0-1,0 1,0-2,0 0,0-0,1 2,0-2,1 0,1-1,1 1,1-2,1 1,0-1,1');

function importLog(page: Page, content: string): Promise<void> {
  return page
    .getByLabel('Move-log file')
    .setInputFiles({ name: 'game.json', mimeType: 'application/json', buffer: Buffer.from(content) });
}

test('an exported log is imported elsewhere, and the slider walks through it', async () => {
  const page = await browser.open(`${site.url}#/new/dots?mode=device`);
  await startMatch(page, { dots: [3, 3] });
  await playAll(page, GAME);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Export log')]);
  const file = await readFile(await download.path(), 'utf8');
  assert.deepEqual((JSON.parse(file) as { moves: unknown }).moves, GAME);
  await press(page, 'Replay');
  await press(page, 'Back to the match');
  await see(page, 'Rematch');

  const viewer = await browser.open(`${site.url}#/open`);
  await importLog(viewer, file);
  await see(viewer, 'Diamond wins 4–0');
  await viewer.getByRole('slider').fill('10');
  await see(viewer, 'Diamond played A2-B2 and closed 1 square.');
  assert.deepEqual(await scores(viewer), ['0', '1']);
  await press(viewer, 'Previous move');
  await waitForMoves(viewer, 9);
  await assertAccessible(viewer);
  await viewer.getByRole('button', { name: 'Play', exact: true }).click();
  await waitForMoves(viewer, 12);
});

test('the solver marks the move that lost the game', async () => {
  const moves = edges('0,0-1,0 0,0-0,1 0,1-1,1 1,0-2,0 1,0-1,1 1,1-2,1 2,0-2,1');
  const page = await browser.open(`${site.url}#/open`);
  await importLog(page, JSON.stringify({ version: 1, dots: [3, 2], moves: LOST }));
  await see(page, 'Move 6 lost the game: Diamond played B2-C2, where B1-B2 would have saved it.');
  await press(page, 'Show that move');
  await waitForMoves(page, 6);
  assert.equal(await page.locator('.blunder').getAttribute('d'), 'M1,1L2,1');

  await press(page, 'Import log');
  await importLog(page, JSON.stringify({ version: 1, dots: [3, 2], moves }));
  await see(page, 'It’s a draw');
  await see(page, 'Moves 1 to 7 are solved exactly.');
  assert.equal(await page.getByText('lost the game').count(), 0);
});

test('a bad log file is explained, and another can be chosen', async () => {
  const page = await browser.open(`${site.url}#/open`);
  const bad: [string, RegExp][] = [
    ['not a log', /JSON|move log/],
    [JSON.stringify({ version: 2, dots: [3, 3], moves: [] }), /version/],
    [JSON.stringify({ version: 1, dots: [3, 3], moves: [...GIVEAWAY, ...GIVEAWAY] }), /already/],
    [' '.repeat(2 ** 21 + 1), /at most 2 MiB/],
  ];
  for (const [content, reason] of bad) {
    await importLog(page, content);
    await page
      .getByRole('alert')
      .filter({ hasText: 'game.json cannot be replayed.' })
      .filter({ hasText: reason })
      .waitFor();
    await see(page, 'Choose another file');
  }
  await assertAccessible(page);

  const markup = '<img src=x onerror=alert(1)>';
  const log = JSON.stringify({ version: 1, game: 'connect-four', moves: [3], players: [markup, 'b'] });
  await importLog(page, log.padEnd(1.5 * 2 ** 20));
  await see(page, `${markup} played column d.`);
  assert.equal(await page.locator('main img:not(.face)').count(), 0);
});

test('a dots-engine log asks for its grid size, in any spelling', async () => {
  const page = await browser.open(`${site.url}#/open`);
  await page.getByLabel('Move-log file').setInputFiles(join(ROOT, 'crates/move-log/samples/dots-engine.json'));
  await see(page, 'How many dots were on each side?');
  assert.equal(await page.locator('input:focus').getAttribute('placeholder'), '5×5');
  await page.getByLabel('Grid size').fill('3x4');
  await press(page, 'Open the log');
  await see(page, 'grid is square');
  await page.getByLabel('Grid size').fill(' 3×3 ');
  await press(page, 'Open the log');
  await see(page, 'Dots 3×3');
});

test("other programs' games open from a file or from pasted text, and the page asks which of several", async () => {
  const page = await browser.open(`${site.url}#/open`);
  const paste = async (text: string): Promise<void> => {
    await page.getByLabel('Or paste it').fill(text);
    await press(page, 'Open the text');
  };
  await paste('3340');
  await see(page, 'counted from 1 to 7');
  await paste('44 -1\n4453 2');
  await page.getByLabel('Game number').fill('2');
  await assertAccessible(page);
  await press(page, 'Open the log');
  await see(page, 'played column c.');
  for (const [name, words] of [
    ['little-golem.txt', 'Dots 3×3'],
    ['ksquares.dbl', 'Dots 4×3'],
  ] as const) {
    await page.goBack();
    await page.getByLabel('Move-log file').setInputFiles(join(ROOT, 'crates/move-log/samples', name));
    await see(page, words);
  }
});

test('a phone shows the board and the verdict together, and a swipe on the board scrolls', async () => {
  const page = await browser.open(`${site.url}#/open`, { hasTouch: true });
  await importLog(page, JSON.stringify({ version: 1, dots: [3, 2], moves: LOST }));
  await see(page, 'Move 6 lost the game:');
  for (const [width, height] of [
    [390, 844],
    [844, 390],
    [320, 568],
  ] as const) {
    await page.setViewportSize({ width, height });
    const verdict = await page.getByText('Move 6 lost the game:').boundingBox();
    assert.ok(verdict && verdict.y + verdict.height <= height, `${width}x${height}`);
  }
  await (await fingerOn(page)).drag(await pointOn(page, [1, 1]), [0, -80]);
  await page.waitForFunction(() => scrollY > 0);
});

test('the review says whether the game was beyond it, or no move was to blame', async () => {
  for (const [dots, verdict] of [
    [[20, 20], 'too early for the game to be judged'],
    [[2, 2], 'Diamond resigned, though best play would still have given a win by 1.'],
  ] as const) {
    const page = await newMatch('dots?mode=device', { dots });
    await typeMove(page, 'A1-B1');
    await waitForMoves(page, 1);
    for (const button of ['Resign', 'Yes, resign']) await press(page, button);
    await see(page, 'wins by resignation');
    await press(page, 'Replay');
    await see(page, verdict);
  }
});

test('Back returns to the game that was replayed, whatever was imported since', async () => {
  const page = await newMatch('connect-four?mode=device');
  await playAll(page, [3]);
  await press(page, 'Replay');
  await press(page, 'Import log');
  await importLog(page, JSON.stringify({ version: 1, dots: [3, 3], moves: GAME, players: [' ', ''] }));
  await see(page, 'Diamond wins 4–0');
  await page.goBack();
  await page.goBack();
  await see(page, 'Ring played column d.');
  await page.reload();
  await see(page, 'Ring played column d.');
});

test('Play becomes Pause while the replay runs', async () => {
  const page = await browser.open(`${site.url}#/open`, { prepare: (fresh) => fresh.clock.install() });
  await importLog(page, JSON.stringify({ version: 1, dots: [3, 3], moves: GAME }));
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const playIcon = await button('Play').innerHTML();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await button('Play').dispatchEvent('click');
  assert.notEqual(await button('Pause').innerHTML(), playIcon);
  await button('Pause').dispatchEvent('click');
  assert.equal(await button('Play').innerHTML(), playIcon);
});
