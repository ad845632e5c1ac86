// What a phone does to a page: it hides it, freezes it, keeps its screen on, and loses its connection.

import type { Page, Route } from 'playwright-core';

interface Phone {
  /** How far its clocks have been put forward. */
  skipped: number;
  isHidden: boolean;
  grantsLocks: boolean;
  locks: { released: boolean }[];
}

declare const phone: Phone;

/** Headless Chromium has no screen to keep on, and never hides a page. */
function actAsPhone(): void {
  const own: Phone = { skipped: 0, isHidden: false, grantsLocks: true, locks: [] };
  Object.assign(globalThis, { phone: own });
  for (const clock of [Date, performance]) {
    const now = clock.now.bind(clock);
    clock.now = () => now() + own.skipped;
  }
  Object.defineProperty(document, 'hidden', { get: () => own.isHidden });
  Object.defineProperty(document, 'visibilityState', { get: () => (own.isHidden ? 'hidden' : 'visible') });
  function request(type: string): Promise<object> {
    if (type !== 'screen' || own.isHidden || !own.grantsLocks)
      return Promise.reject(new DOMException('No lock', 'NotAllowedError'));
    const lock = { released: false, release: () => Promise.resolve(void (lock.released = true)) };
    own.locks.push(lock);
    return Promise.resolve(lock);
  }
  Object.defineProperty(navigator, 'wakeLock', { value: { request } });
}

/** For `prepare`. `setHidden`, `freeze` and the functions on wake locks need it. */
export const asPhone = (page: Page): Promise<unknown> => page.context().addInitScript(actAsPhone);

/** As a browser does, it takes a hidden page's wake locks away. */
export const setHidden = (page: Page, isHidden: boolean): Promise<void> =>
  page.evaluate((hidden) => {
    phone.isHidden = hidden;
    if (hidden) for (const lock of phone.locks) lock.released = true;
    document.dispatchEvent(new Event('visibilitychange'));
  }, isHidden);

export const refuseWakeLocks = (page: Page): Promise<unknown> => page.evaluate(() => (phone.grantsLocks = false));

export const waitForWakeLocks = (page: Page, count: number): Promise<unknown> =>
  page.waitForFunction((wanted) => phone.locks.filter(({ released }) => !released).length === wanted, count);

/** Stops all of the page's code. Gives the way to let it go on, with its clocks that many seconds further. */
export async function freeze(page: Page): Promise<(seconds: number) => Promise<void>> {
  const session = await page.context().newCDPSession(page);
  await session.send('Debugger.enable');
  const paused = new Promise((resolve) => session.once('Debugger.paused', resolve));
  await session.send('Debugger.pause');
  await paused;
  return async (seconds) => {
    await session.send('Runtime.evaluate', { expression: `phone.skipped += ${seconds * 1000}` });
    await session.send('Debugger.resume');
    await session.detach();
  };
}

/** Fails the page's requests for these RPC methods, or for all. Gives the way to mend that. */
export async function cutRpc(page: Page, ...methods: string[]): Promise<() => Promise<void>> {
  function decide(route: Route): Promise<void> {
    const { method = '' } = (route.request().postDataJSON() ?? {}) as { method?: string };
    return methods.length === 0 || methods.includes(method) ? route.abort() : route.fallback();
  }
  await page.route('**/rpc', decide);
  return () => page.unroute('**/rpc', decide);
}

/** Closes the tab as a person would, and answers no if it asks. Says whether it asked. */
export async function asksBeforeClosing(page: Page): Promise<boolean> {
  const asked = new Promise<boolean>((resolve, reject) => {
    page.once(
      'dialog',
      (dialog) => void dialog.dismiss().then(() => resolve(dialog.type() === 'beforeunload'), reject),
    );
    page.once('close', () => resolve(false));
  });
  // A browser lets only a page that has been touched ask.
  await page.locator('h1').first().click();
  await page.close({ runBeforeUnload: true });
  return asked;
}
