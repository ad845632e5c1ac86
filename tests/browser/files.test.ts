// What the app reads: its own saves and its configuration.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';

import type { Page } from 'playwright-core';

import { ROOT } from '../support/paths.ts';
import { playAll, startMatch, waitForMoves } from './support/board.ts';
import { press, see } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { CAPTURES, GIVEAWAY } from './support/games.ts';
import { startSite } from './support/site.ts';

const { site, browser } = await forThisFile(startSite());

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
  await press(page, 'Connect Four · Medium bot');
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
    await page.goto(`${site.url}#/settings`);
    await see(page, `${key}:unreadable`);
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
