// A finger on the screen. Each touch carries its own time, so a double tap is one however busy the machine is.

import type { Page } from 'playwright-core';

type Point = readonly [x: number, y: number];

export interface Finger {
  /** Long after the touch before it. */
  tap(at: Point): Promise<void>;
  /** The second tap lands a few pixels aside. */
  doubleTap(at: Point): Promise<void>;
  drag(from: Point, by: Point): Promise<void>;
}

const DRAG_STEPS = 6;

/** The page must have been opened with `hasTouch`. */
export async function fingerOn(page: Page): Promise<Finger> {
  const screen = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;

  function send(type: 'touchStart' | 'touchMove' | 'touchEnd', afterSeconds: number, at?: Point): Promise<unknown> {
    timestamp += afterSeconds;
    return screen.send('Input.dispatchTouchEvent', {
      type,
      timestamp,
      touchPoints: at ? [{ x: at[0], y: at[1] }] : [],
    });
  }

  const drawn = (): Promise<unknown> =>
    page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

  async function tap(at: Point, afterSeconds = 1): Promise<void> {
    // Sent together, so that no delay between them can make a long press.
    await Promise.all([send('touchStart', afterSeconds, at), send('touchEnd', 0.04)]);
    await drawn();
  }

  return {
    tap: (at) => tap(at),
    async doubleTap([x, y]) {
      await tap([x, y]);
      await tap([x + 3, y + 2], 0.15);
    },
    async drag([x, y], [across, down]) {
      const along = (step: number): Point => [x + (across * step) / DRAG_STEPS, y + (down * step) / DRAG_STEPS];
      const start = send('touchStart', 1, [x, y]);
      const moves = Array.from({ length: DRAG_STEPS }, (_, step) => send('touchMove', 0.05, along(step + 1)));
      await Promise.all([start, ...moves]);
      // It rests before it lifts, so that nothing is flung.
      await send('touchEnd', 0.5);
      await drawn();
    },
  };
}

/** The middle of a button, scrolled into view. */
export function middleOfButton(page: Page, name: string): Promise<Point> {
  return page.getByRole('button', { name, exact: true }).evaluate((button): Point => {
    button.scrollIntoView({ block: 'nearest' });
    const { x, y, width, height } = button.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
}
