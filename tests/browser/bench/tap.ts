// Times a casual move between two Chromium pages on loopback: from the finger's lift to the frame that draws the edge
// on the opponent's screen.
// Usage: tap.ts [DOTS_EACH_WAY]...

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

import { loadEngine, type Edge } from 'dots-and-boxes-client/engine';
import type { Page } from 'playwright-core';

import { percentile } from '../../bench/percentile.ts';
import { middleOf, pointOn, typeMove, waitForMoves, waitForTurn } from '../support/board.ts';
import { DESKTOP, startBrowser } from '../support/browser.ts';
import { inTurnOrder, invite } from '../support/live.ts';
import { startRelaySite } from '../support/site.ts';

/** Timed at each end of the game. */
const TAPS = 20;
/** A client sends about one message a second at most, which a person seldom reaches. */
const THINK_MILLISECONDS = 600;
/** Enough for both clients to be under that limit again. */
const REST_MILLISECONDS = 8000;

/** A page that has just loaded may send about 30 messages at once, so reloading hurries the middle of a long game. */
const TURNS_BETWEEN_RELOADS = 56;

/** Unix milliseconds, which two pages of one machine agree on. */
declare const stamps: { tapped: number; drawn: Promise<number> };

function stampEvents(): void {
  const now = (): number => performance.timeOrigin + performance.now();
  const edges = (): number => document.querySelectorAll('.stage .edge').length;
  const before = edges();
  const drawn = new Promise<number>((resolve) => {
    const observer = new MutationObserver(() => {
      if (edges() === before) return;
      observer.disconnect();
      // The page draws in an animation frame, and this task runs after that frame is painted.
      setTimeout(() => resolve(now()));
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  Object.assign(globalThis, { stamps: { tapped: NaN, drawn } });
  addEventListener('pointerup', ({ timeStamp }) => (stamps.tapped = performance.timeOrigin + timeStamp), {
    once: true,
    capture: true,
  });
}

async function timeTap(mover: Page, opponent: Page, edge: Edge): Promise<number> {
  const point = await pointOn(mover, middleOf(edge));
  await Promise.all([mover, opponent].map((page) => page.evaluate(stampEvents)));
  await sleep(THINK_MILLISECONDS);
  await mover.mouse.click(...point);
  const drawn = await opponent.evaluate(() => stamps.drawn);
  return drawn - (await mover.evaluate(() => stamps.tapped));
}

/** Every edge across, and then every edge down. */
function everyEdge(size: number): Edge[] {
  const all: Edge[] = [];
  for (let y = 0; y < size; y++)
    for (let x = 0; x + 1 < size; x++)
      all.push([
        [x, y],
        [x + 1, y],
      ]);
  for (let y = 0; y + 1 < size; y++)
    for (let x = 0; x < size; x++)
      all.push([
        [x, y],
        [x, y + 1],
      ]);
  return all;
}

const figure = (delays: number[], share: number): string => `${percentile(delays, share).toFixed(0)} ms`;

const [engine, site, browser] = await Promise.all([loadEngine(), startRelaySite(), startBrowser()]);

async function playGame(size: number): Promise<void> {
  const host = await browser.open(site.url, { viewport: DESKTOP });
  const link = await invite(host, { dots: [size, size], options: ['10 min'] });
  const pages = await inTurnOrder(host, await browser.open(link, { viewport: DESKTOP }));
  const moves = everyEdge(size);
  const { movers } = engine.position({ game: 'dots', dots: [size, size], moves });
  const late = moves.length - TAPS;
  let turns = 0;
  const delays: number[] = [];
  for (const [index, edge] of moves.entries()) {
    const [mover, opponent] = movers[index] === 0 ? pages : [pages[1], pages[0]];
    if (movers[index] !== movers[index - 1] && ++turns % TURNS_BETWEEN_RELOADS === 0 && index < late - TAPS) {
      await Promise.all(pages.map((page) => waitForMoves(page, index).then(() => page.reload())));
    }
    if (index === late) await sleep(REST_MILLISECONDS);
    await waitForMoves(mover, index);
    await waitForTurn(mover);
    if (index < TAPS || index >= late) delays.push(await timeTap(mover, opponent, edge));
    else await typeMove(mover, engine.moveName(edge));
  }
  assert.ok(delays.every(Number.isFinite));
  for (const [stage, part] of [
    ['First', delays.slice(0, TAPS)],
    ['Last', delays.slice(TAPS)],
  ] as const) {
    console.log(`| ${size}×${size} | ${stage} ${TAPS} | ${figure(part, 0.5)} | ${figure(part, 0.9)} |`);
  }
  await browser.closePages();
}

try {
  console.log('| Dots | Moves | Median | 90th percentile |\n|---|---|--:|--:|');
  for (const size of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [6, 20]) await playGame(size);
} finally {
  await Promise.all([site.stop(), browser.stop()]);
}
