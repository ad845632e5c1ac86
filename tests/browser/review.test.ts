// The review of a whole game, from a pasted list of moves, on a phone.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { loadEngine, type GameRecord } from 'dots-and-boxes-client/engine';
import type { Page } from 'playwright-core';

import { waitForMoves } from './support/board.ts';
import { assertAccessible, press, see } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { startSite } from './support/site.ts';

const { site, browser } = await forThisFile(startSite());
const engine = await loadEngine();

async function paste(text: string): Promise<Page> {
  const page = await browser.open(`${site.url}#/open`);
  await page.getByLabel('Or paste it').fill(text);
  await press(page, 'Open the text');
  return page;
}

function numberedGame(seed: number): string {
  const empty: GameRecord<'dots'> = { game: 'dots', dots: [6, 6], moves: [] };
  let position = engine.position(empty);
  while (position.finish === null) {
    position = engine.preview(position, engine.botTurn(position, { level: 'chain', seed }));
  }
  return position.moves.map((move, index) => `${index + 1}. ${engine.moveName(move).toLowerCase()}`).join(' ');
}

test('a pasted game is reviewed from its first move, with progress, and estimates are called so', async () => {
  const page = await paste(numberedGame(3));
  await see(page, /Looking for the mistakes… [1-9]\d?%/);
  await see(page, /Moves 1 to \d+ are only estimated\. Moves \d+ to 60 are solved exactly\./);
  const summary = page.locator('.review .notice p').first();
  assert.match(await summary.innerText(), /lost the game|fell behind|started behind/);
  const place = await summary.boundingBox();
  assert.ok(place && place.y + place.height <= (page.viewportSize()?.height ?? 0));
  assert.equal(await page.locator('.plot .estimated').innerText(), 'Estimate');
  assert.equal(await page.locator('.plot .unjudged').count(), 0);
  await assertAccessible(page);
});

test('a short list opens on the usual board, in each style', async () => {
  for (const text of ['b1-c1 b1-b2 d2-d3', '1. b1-c1 2. b1-b2 3. d2-d3', 'd1c2g4']) {
    const page = await paste(text);
    await see(page, 'Dots 6×6');
    await see(page, 'Ring played D2-D3.');
    await waitForMoves(page, 3);
  }
});

test('a list that goes past the usual board asks for its size', async () => {
  const page = await paste('g1-g2');
  await page.getByLabel('Grid size').fill('8');
  await press(page, 'Open the log');
  await see(page, 'Dots 8×8');
});
