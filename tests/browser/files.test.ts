// What the app reads: move logs, its own saves and its configuration.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';

import type { Page } from 'playwright-core';

import { ROOT } from '../support/paths.ts';
import { edges, playAll, scores, startMatch, waitForMoves } from './support/board.ts';
import { assertAccessible, press, see } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { BORDER, CAPTURES, GIVEAWAY } from './support/games.ts';
import { startSite } from './support/site.ts';

const { site, browser } = await forThisFile(startSite());

const GAME = [...BORDER, ...GIVEAWAY, ...CAPTURES];

function importLog(page: Page, content: string): Promise<void> {
  return page
    .getByLabel('Move-log file')
    .setInputFiles({ name: 'game.json', mimeType: 'application/json', buffer: Buffer.from(content) });
}

/** Opens the home page in a browser whose storage holds these texts. */
async function openWithStorage(entries: Record<string, string>): Promise<Page> {
  const page = await browser.open(site.url);
  await page.evaluate(
    (stored) => Object.entries(stored).forEach(([key, text]) => localStorage.setItem(key, text)),
    entries,
  );
  await page.reload();
  return page;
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
  // Two squares. Diamond can take the left one for a draw, or let it lie and lose both.
  const moves = edges('0,0-1,0 0,0-0,1 0,1-1,1 1,0-2,0 1,0-1,1 1,1-2,1 2,0-2,1');
  const lost = edges('0,0-1,0 1,0-2,0 0,0-0,1 2,0-2,1 0,1-1,1 1,1-2,1 1,0-1,1');
  const page = await browser.open(`${site.url}#/open`);
  await importLog(page, JSON.stringify({ version: 1, dots: [3, 2], moves: lost }));
  await see(page, 'Move 6 lost the game. Diamond played B2-C2; B1-B2 would have saved it.');
  await press(page, 'Show that move');
  await waitForMoves(page, 6);
  assert.equal(await page.locator('.blunder').getAttribute('d'), 'M1,1L2,1');

  await press(page, 'Import log');
  await importLog(page, JSON.stringify({ version: 1, dots: [3, 2], moves }));
  await see(page, 'It’s a draw');
  assert.equal(await page.locator('.notice').count(), 0);
});

test('a bad log file is explained, and another can be chosen', async () => {
  const page = await browser.open(`${site.url}#/open`);
  const bad: [string, RegExp][] = [
    ['not a log', /JSON|move log/],
    [JSON.stringify({ version: 2, dots: [3, 3], moves: [] }), /version/],
    [JSON.stringify({ version: 1, dots: [3, 3], moves: [...GIVEAWAY, ...GIVEAWAY] }), /already/],
    [' '.repeat(2 ** 20 + 1), /larger than 1 MiB/],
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
  await importLog(page, JSON.stringify({ version: 1, game: 'connect-four', moves: [3], players: [markup, 'b'] }));
  await see(page, `${markup} played column d.`);
  assert.equal(await page.locator('main img').count(), 0);
});

test('a dots-engine log asks for its grid size, in any spelling', async () => {
  const page = await browser.open(`${site.url}#/open`);
  await page.getByLabel('Move-log file').setInputFiles(join(ROOT, 'crates/move-log/samples/dots-engine.json'));
  await see(page, 'needs its grid size');
  await page.getByLabel('Grid size').fill('3x4');
  await press(page, 'Try again');
  await see(page, 'grid is square');
  await page.getByLabel('Grid size').fill(' 3×3 ');
  await press(page, 'Try again');
  await see(page, 'Dots 3×3');
});

test('the released sample of a browser save still opens', async () => {
  const sample = JSON.parse(await readFile(join(ROOT, 'web/app/samples/browser-save-v1.json'), 'utf8')) as Record<
    string,
    object
  >;
  const page = await openWithStorage(
    Object.fromEntries(Object.entries(sample).map(([key, value]) => [key, JSON.stringify(value)])),
  );
  await see(page, /^Dots 3×3 · G.* and You$/);
  assert.equal(await page.locator('html').getAttribute('data-theme'), 'dark');

  await press(page, 'Dots 3×3 · Ring and Diamond');
  await waitForMoves(page, 10);
  await playAll(page, CAPTURES.slice(1));
  await see(page, 'Diamond wins 4–0');

  await page.goto(site.url);
  await press(page, 'Connect Four · You and Medium bot');
  await playAll(page, [0]);
  await waitForMoves(page, 4);

  await page.goto(`${site.url}#/replay`);
  await see(page, '10 / 10');
});

test('a damaged or newer save stops nothing, and is set aside, not destroyed', async () => {
  const key = 'dots-and-boxes:matches';
  for (const text of ['{"version":1,"mat', '{"version":2,"matches":"of another shape"}']) {
    const page = await openWithStorage({ [key]: text });
    await press(page, 'Two players');
    await startMatch(page);
    assert.equal(await page.evaluate((name) => localStorage.getItem(name), `${key}:unreadable`), text);
  }
  const page = await openWithStorage({
    [key]: JSON.stringify({ version: 1, matches: [{ id: 'a', title: 'Torn', local: '{}' }] }),
  });
  await press(page, 'Torn');
  await press(page, 'Start a new match');
  await startMatch(page);
});

test('a browser that stores nothing still plays, and says so', async () => {
  const refuse = 'Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError") }';
  const page = await browser.open(`${site.url}#/new/dots?mode=device`, {
    motion: 'system',
    prepare: (opened) => opened.addInitScript(refuse),
  });
  await startMatch(page);
  await playAll(page, GIVEAWAY);
  await see(page, 'This browser will not save the match');
});

test('an address that leads nowhere, or a site without a network, gets a message and a way on', async () => {
  const page = await browser.open(site.url);
  const dead: [string, string][] = [
    ['nowhere', 'There is no page at this address.'],
    ['new/conect-four', 'There is no page at this address.'],
    ['new/dots?mode=chian', 'There is no page at this address.'],
    ['local/unknown', 'This match is not saved in this browser.'],
    ['replay', 'No game is open for replay.'],
    ['account', 'This site is not set up for play on chain.'],
  ];
  for (const [route, message] of dead) {
    await page.goto(`${site.url}#/${route}`);
    await see(page, message);
    await page.getByRole('link', { name: 'Home' }).click();
    await see(page, 'Draw a line.');
  }
  assert.equal(await page.getByText('Play on chain').count(), 0);
});
