// Plays Chain Link in a page, as a person would.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';

import type { Cell, Path, Run } from 'dots-and-boxes-client/chain-link';
import type { Page } from 'playwright-core';

export const SAVE_KEY = 'dots-and-boxes:chain-link';
export const SAVE_V1 = await readFile(new URL('../../chain-link/save-v1.json', import.meta.url), 'utf8');

const COLOURS = ['red', 'teal', 'yellow', 'purple', 'pink'];

/** For `prepare`: the browser starts with this save. */
export const withSave = (save: string) => (page: Page) =>
  page.addInitScript(
    ({ key, text }) => {
      if (location.protocol === 'http:' && localStorage.getItem(key) === null) localStorage.setItem(key, text);
    },
    { key: SAVE_KEY, text: save },
  );

export async function centresOf(page: Page, path: Path): Promise<{ x: number; y: number }[]> {
  const centreOf = async ([x, y]: Cell) => {
    const box = await page.getByRole('grid').getByRole('row').nth(y).getByRole('gridcell').nth(x).boundingBox();
    assert.ok(box);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  return Promise.all(path.map(centreOf));
}

/** Draws a path with the mouse, and keeps the button down. */
export async function hold(page: Page, path: Path): Promise<void> {
  for (const [index, { x, y }] of (await centresOf(page, path)).entries()) {
    await page.mouse.move(x, y);
    if (index === 0) await page.mouse.down();
  }
}

export async function drag(page: Page, path: Path): Promise<void> {
  await hold(page, path);
  await page.mouse.up();
}

export async function swipe(page: Page, path: Path): Promise<void> {
  const screen = await page.context().newCDPSession(page);
  for (const [index, point] of (await centresOf(page, path)).entries()) {
    await screen.send('Input.dispatchTouchEvent', {
      type: index === 0 ? 'touchStart' : 'touchMove',
      touchPoints: [point],
    });
  }
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await screen.detach();
}

/** Waits until the page shows this run's board. */
export async function seeBoard(page: Page, run: Run): Promise<void> {
  const names = run.board.map((piece) => (run.mode === 'colours' ? COLOURS[piece] : 2 ** piece)).join();
  await page.waitForFunction(
    (wanted) => [...document.querySelectorAll('[role=gridcell]')].map((cell) => cell.ariaLabel).join() === wanted,
    names,
  );
}
