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

/** Each edge and each emblem as its colour and outline, whether it is merged or not, and then the list of moves. */
function drawing(page: Page): Promise<string[][]> {
  return page.evaluate(() => {
    const outlines = (selector: string, paint: 'stroke' | 'fill'): string[] =>
      [...document.querySelectorAll(`.stage :is(${selector})`)]
        .flatMap(
          (path) =>
            path
              .getAttribute('d')
              ?.match(/M[^M]+/g)
              ?.map((d) => `${getComputedStyle(path)[paint]} ${d}`) ?? [],
        )
        .sort();
    return [
      outlines('.edge, .merged-edges', 'stroke'),
      outlines('.square path, .merged-emblems', 'fill'),
      [...document.querySelectorAll('.history > div')].map(({ outerHTML }) => outerHTML),
    ];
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
  async function at(count: number): Promise<string[][]> {
    await page.getByRole('slider').fill(String(count));
    await waitForMoves(page, count);
    return (await drawing(page)).slice(0, 2);
  }
  const unmerged = await at(127);
  assert.equal(await page.locator('.stage :is(.merged-edges, .merged-squares)').count(), 0);
  for (const count of [128, 100, 30, 0, 75, rows.length, 130]) {
    const [edges = [], emblems = []] = await at(count);
    // A ring has two outlines, and a diamond one.
    const outlines = closed.slice(0, count).reduce((sum, won, index) => sum + won * (movers[index] === 0 ? 2 : 1), 0);
    assert.deepEqual([new Set(edges).size, edges.length, emblems.length], [count, count, outlines]);
    const [fewer, more] =
      count < 127 ? [[...edges, ...emblems], unmerged.flat()] : [unmerged.flat(), [...edges, ...emblems]];
    assert.deepEqual(
      fewer.filter((outline) => !more.includes(outline)),
      [],
    );
  }
  assert.equal(await page.locator('.stage .edge').count(), 130 - 96);
  assert.deepEqual(await at(rows.length), played.slice(0, 2));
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
