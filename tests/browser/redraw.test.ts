// The board and the list of moves draw only what has changed, and end up as if they had been drawn afresh.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { loadRules } from 'dots-and-boxes-client/engine';
import type { Page } from 'playwright-core';

import { history, playMove, typeMove, waitForMoves } from './support/board.ts';
import { DESKTOP, press } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { inTurnOrder, invite } from './support/live.ts';
import { startRelaySite } from './support/site.ts';

const { site, browser, newMatch } = await forThisFile(startRelaySite());
const engine = await loadRules();
const DOTS = [9, 9] as const;
const EDGES = engine.legalMoves({ game: 'dots', dots: DOTS, moves: [] });

/** A match on one device, whose list of moves is long enough to fold its earlier rows away. */
async function after(count: number): Promise<Page> {
  const page = await newMatch('dots?mode=device', { dots: DOTS }, { viewport: DESKTOP });
  for (const [index, edge] of EDGES.slice(0, count).entries()) {
    await typeMove(page, engine.moveName(edge));
    await waitForMoves(page, index + 1);
  }
  return page;
}

/** Without entrances, and the order in which the squares were won. */
function drawing(page: Page): Promise<string[][]> {
  return page.evaluate(() => {
    const all = (selector: string): string[] =>
      [...document.querySelectorAll(selector)].map(({ outerHTML }) => outerHTML.replace(' data-enters=""', ''));
    return [all('.stage .edge'), all('.stage .square').sort(), all('.history > div')];
  });
}

test('a late move touches only its own edge, square and row, and a replay can go back and forth', async () => {
  const page = await after(EDGES.length - 2);
  const touched = await page.evaluateHandle(() => {
    const nodes = new Set<Node>();
    const observer = new MutationObserver((changes) => {
      for (const { type, target, addedNodes, removedNodes } of changes)
        for (const node of type === 'attributes' ? [target] : [...addedNodes, ...removedNodes]) nodes.add(node);
    });
    for (const part of document.querySelectorAll('.stage .claims, .history'))
      observer.observe(part, { subtree: true, childList: true, attributes: true });
    return nodes;
  });
  for (const edge of EDGES.slice(-2, -1)) await playMove(page, edge);
  await waitForMoves(page, EDGES.length - 1);
  const { closed, movers } = engine.position({ game: 'dots', dots: DOTS, moves: EDGES.slice(0, -1) });
  assert.deepEqual(await touched.evaluate((nodes) => [...nodes].map(({ nodeName }) => nodeName).sort()), [
    'LI',
    ...Array<string>(closed.at(-1) ?? 0).fill('g'),
    'path',
  ]);
  const rows = await history(page);
  assert.deepEqual(
    rows.map((row) => row.replace(/\+\d$/, '')),
    movers.map((seat, index) => `${seat === 0 ? 'Ring' : 'Diamond'}: ${engine.moveName(EDGES[index] ?? 0)}`),
  );

  const played = await drawing(page);
  await page.reload();
  await waitForMoves(page, rows.length);
  assert.deepEqual(await drawing(page), played);

  await page.locator('.history li').first().scrollIntoViewIfNeeded();
  await page.locator('.history li').first().waitFor();

  await press(page, 'Replay');
  for (const count of [rows.length, 100, 30, 0, 75, rows.length]) {
    await page.getByRole('slider').fill(String(count));
    await waitForMoves(page, count);
    const [edges, squares] = await drawing(page);
    const won = closed.slice(0, count).reduce((sum, each) => sum + each, 0);
    assert.deepEqual([edges, squares?.length], [played[0]?.slice(0, count), won]);
  }
  assert.deepEqual((await drawing(page))[1], played[1]);
});

test('a takeback unfolds the rows that it brings near the end', async () => {
  const page = await after(97);
  assert.equal(await page.locator('.history .earlier li').count(), 48);
  for (const name of ['Take back', 'Accept']) await press(page, name);
  await page.locator('.history li').nth(96).waitFor({ state: 'detached' });
  assert.equal(await page.locator('.history .earlier li').count(), 24);
  const takenBack = await drawing(page);
  await page.reload();
  await page.locator('.history .earlier').waitFor({ state: 'attached' });
  assert.deepEqual(await drawing(page), takenBack);
});

test('a live move whose save is held up shows as pending, and is not sent until it is saved', async () => {
  const host = await browser.open(site.url);
  const link = await invite(host, { dots: [3, 3], options: ['10 min'] });
  const [mover, opponent] = await inTurnOrder(host, await browser.open(link));
  const release = await mover.evaluateHandle(async () => {
    const name = (await indexedDB.databases()).find((each) => each.name?.endsWith(':casual'))?.name ?? '';
    const opening = indexedDB.open(name);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    // A transaction holds the others up for as long as it has a request.
    const store = opening.result.transaction('values', 'readwrite').objectStore('values');
    let isHeld = true;
    const hold = (): void => void (isHeld && store.count().addEventListener('success', hold));
    hold();
    return (): void => void (isHeld = false);
  });
  for (const edge of EDGES.slice(0, 1)) await playMove(mover, edge);
  await mover.locator('.edge[data-pending]').waitFor({ state: 'attached' });
  assert.equal(await opponent.locator('.stage .edge').count(), 0);
  await release.evaluate((letGo) => letGo());
  await Promise.all([mover, opponent].map((page) => waitForMoves(page, 1)));
  assert.equal(await mover.locator('[data-pending]').count(), 0);
});
