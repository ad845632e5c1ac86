// Matches on one device.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import type { Response } from 'playwright-core';

import {
  edges,
  middleOf,
  playAll,
  playMove,
  pointOn,
  scores,
  startMatch,
  waitForMoves,
  waitForTurn,
} from './support/board.ts';
import { assertAccessible, choose, press, see } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { BORDER, CAPTURES, FOUR_ACROSS, GIVEAWAY } from './support/games.ts';
import { startSite } from './support/site.ts';

const { site, browser, newMatch } = await forThisFile(startSite());

test('two people play Dots to the end across a reload, and then a rematch', async () => {
  const page = await newMatch('dots?mode=device', { dots: [3, 3] });
  await playAll(page, [...BORDER, ...GIVEAWAY]);
  await page.reload();
  await waitForMoves(page, 9);
  await see(page, 'Diamond to move');
  await playAll(page, CAPTURES);
  await see(page, 'Diamond wins 4–0');
  await see(page, 'Longest chain 4');
  assert.deepEqual(await scores(page), ['0', '4']);
  await assertAccessible(page);

  await press(page, 'Rematch');
  await waitForMoves(page, 0);
  await see(page, 'Diamond to move');
  await see(page, 'Series 0–1');
});

test('Connect Four refuses a full column, and ends with four in a row', async () => {
  const page = await newMatch('connect-four?mode=device', {}, { colorScheme: 'dark' });
  await playAll(page, [6, 6, 6, 6, 6, 6]);
  await page.mouse.click(...(await pointOn(page, middleOf(6))));
  await see(page, /column is full/i);
  await playAll(page, FOUR_ACROSS);
  await see(page, 'Ring wins with four in a row');
  await waitForMoves(page, 13);
  await assertAccessible(page);
});

test('a bot that cannot be loaded says so, and is fetched again at the next question', async () => {
  const page = await newMatch('dots?mode=device');
  await page.context().route(/adviser\.worker/, (route) => route.abort(), { times: 1 });
  await press(page, 'Hint');
  await see(page, 'The bot could not be loaded.');
  await press(page, 'OK');
  await page.context().route(/engine_bg/, (route) => route.abort(), { times: 1 });
  await press(page, 'Hint');
  await see(page, 'The bot could not be loaded.');
  await press(page, 'Hint');
  await page.getByRole('status').filter({ hasText: 'Hint: ' }).waitFor();
});

test('a hint is the move that takes the square', async () => {
  const page = await newMatch('dots?mode=device', { dots: [2, 2] });
  await playAll(page, edges('0,0-1,0 0,0-0,1 1,0-1,1'));
  await press(page, 'Hint');
  await page.getByRole('status').filter({ hasText: 'Hint: A2-B2.' }).waitFor();
  assert.equal(await page.locator('.hint').getAttribute('d'), 'M0,1L1,1');
});

test('a bot grants a takeback, turns down a draw and accepts a resignation', async () => {
  const page = await newMatch('connect-four?mode=bot');
  await playMove(page, 3);
  await waitForMoves(page, 2);
  await press(page, 'Offer draw');
  await see(page, 'The offer was declined.');
  await press(page, 'Take back');
  await waitForMoves(page, 0);
  await press(page, 'Resign');
  await press(page, 'Keep playing');
  await press(page, 'Resign');
  await press(page, 'Yes, resign');
  await see(page, 'Medium bot wins by resignation');
});

test('a stand-in plays until the player comes back to the page', async () => {
  const page = await newMatch('dots?mode=bot', { options: ['8×8'] }, { motion: 'full' });
  await press(page, 'Let a bot play for me');
  await page.locator('.edge').nth(2).waitFor({ state: 'attached' });
  assert.equal(await page.locator('.board[data-open]').count(), 0);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await waitForTurn(page);
  assert.equal(await page.getByRole('button', { name: 'Let a bot play' }).getAttribute('aria-pressed'), 'false');
});

test('an offer outlives a reload, and a clock tick changes nothing but the clock', async () => {
  const page = await newMatch('dots?mode=device', { options: ['5 min'] });
  await playAll(page, BORDER.slice(0, 2));
  await press(page, 'Offer draw');
  await see(page, 'Ring offers a draw. Any move voids the offer, even Ring’s own.');
  await page.reload();
  await page.getByRole('button', { name: 'Accept' }).focus();

  const touched = await page.evaluate(
    () =>
      new Promise<string[]>((resolve) => {
        const changed: string[] = [];
        new MutationObserver((records) => {
          changed.push(...records.map(({ target }) => (target as Element).className));
          if (changed.length >= 2) resolve(changed);
        }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
      }),
  );
  assert.deepEqual(touched, ['badge', 'badge']);
  await page.keyboard.press('Enter');
  await see(page, 'Drawn by agreement');
});

test('a size that the rules refuse is explained, and can be corrected', async () => {
  const page = await browser.open(`${site.url}#/new/dots`);
  await choose(page, 'Other');
  const size = page.getByLabel('Size, across by down');
  const slips = { '33x5': /2 to 32/, many: /like 6 or 8x5/, '1': /2 to 32/, '1e1': /like 6 or 8x5/ };
  for (const [text, reason] of Object.entries(slips)) {
    await size.fill(text);
    await press(page, 'Start match');
    await see(page, reason);
    assert.equal(await page.getByRole('button', { name: 'Try again' }).count(), 0);
  }
  await startMatch(page, { fields: { 'Size, across by down': ' 32 × 2 ' } });
  await see(page, 'Dots 32×2');
});

test('a local game loads at most 260 KB gzipped, with no bot and nothing of the Stellar SDK', async (context) => {
  const responses = new Map<string, Promise<Buffer>>();
  const note = (response: Response): unknown =>
    responses.set(
      response.url(),
      fetch(response.url()).then(async (again) => Buffer.from(await again.arrayBuffer())),
    );
  const page = await browser.open(site.url, {
    prepare: (opened) => Promise.resolve(opened.context().on('response', note)),
  });
  await see(page, 'Draw a line.');
  await assertAccessible(page);
  await press(page, 'Play a bot');
  await startMatch(page, { options: ['A friend beside me'] });
  await playAll(page, BORDER.slice(0, 1));

  const files = await Promise.all(responses.values());
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  context.diagnostic(`${files.length} files, ${bytes} bytes gzipped`);
  assert.ok(bytes <= 260_000, `${bytes} bytes`);
  assert.ok(!files.some((file) => file.includes('simulateTransaction')));

  const before = new Set(responses.keys());
  await page.goto(`${site.url}#/new/dots?mode=bot`);
  await startMatch(page, { options: ['The bot'] });
  await waitForMoves(page, 1);
  const forBots = [...responses.keys()].filter((url) => !before.has(url));
  assert.deepEqual(forBots.map((url) => /assets\/([^-]+)/.exec(url)?.[1]).sort(), ['adviser.worker', 'engine_bg']);
});
