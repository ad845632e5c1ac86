// The system's Chromium, kept to loopback.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import axe from 'axe-core';
import { chromium, type BrowserContextOptions, type Locator, type Page } from 'playwright-core';

/** Generous, because a wait ends as soon as its condition holds. */
const PATIENCE_MILLISECONDS = 60_000;
/** Features that use the network by themselves, and the address bar's popups, which take half of a test's CPU. */
const UNWANTED_FEATURES = [
  ...['AimEnabled', 'MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PreconnectToSearch'],
  ...['WebUIOmniboxAimPopup', 'WebUIOmniboxPopup'],
];
const OFFLINE_FLAGS = [
  `--disable-features=${UNWANTED_FEATURES.join(',')}`,
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--no-pings',
  '--no-proxy-server',
  // This covers numeric addresses too. Routing each request through Playwright instead would turn the HTTP cache off.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export const PHONE = { width: 390, height: 844 };
export const SMALL_PHONE = { width: 320, height: 568 };
export const DESKTOP = { width: 1440, height: 900 };
export const WINDOWS = [SMALL_PHONE, PHONE, { width: 844, height: 390 }, DESKTOP];

export interface OpenOptions extends Pick<
  BrowserContextOptions,
  'viewport' | 'colorScheme' | 'hasTouch' | 'deviceScaleFactor' | 'serviceWorkers'
> {
  /** The app's Motion setting. Default: off, so that bots do not pause. Sound is off too, unless `system` leaves all unset. */
  motion?: 'full' | 'reduced' | 'off' | 'system';
  /** Runs before the page loads. */
  prepare?: (page: Page) => Promise<unknown>;
}

export interface Browser {
  /** Opens a page in a context of its own, which shares no storage with any other. */
  open(url: string, options?: OpenOptions): Promise<Page>;
  closePages(): Promise<void>;
  /** Fails if any page had an uncaught error. */
  stop(): Promise<void>;
}

/** The program that an environment variable names, or else the first of these names on the PATH. */
export function findProgram(variable: string, names: readonly string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const places = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? places.find((place) => existsSync(place));
  if (found === undefined) throw new Error(`install ${names.join(' or ')}, or set ${variable} to its path`);
  return found;
}

function presetMotion(motion: string): void {
  const key = 'dots-and-boxes:settings';
  if (location.protocol === 'http:' && localStorage.getItem(key) === null)
    localStorage.setItem(key, JSON.stringify({ version: 1, motion, sound: false }));
}

/**
 * Chromium's headless shell draws and runs pages as the whole browser does, in half the CPU time.
 * It cannot install an app or show a notification. Where it is missing, the whole browser stands in.
 */
export type Build = 'shell' | 'whole';

export async function startBrowser(build: Build = 'shell'): Promise<Browser> {
  const shells = build === 'shell' ? ['chromium-headless-shell', 'chrome-headless-shell'] : [];
  const executablePath = findProgram('CHROMIUM', [...shells, 'chromium', 'chromium-browser', 'google-chrome']);
  const browser = await chromium.launch({ executablePath, args: OFFLINE_FLAGS });
  const uncaught: string[] = [];
  return {
    async open(url, { motion = 'off', prepare, ...options } = {}) {
      // A service worker would answer requests before a test's routes saw them.
      const context = await browser.newContext({ viewport: PHONE, serviceWorkers: 'block', ...options });
      context.setDefaultTimeout(PATIENCE_MILLISECONDS);
      context.on('weberror', (failure) => uncaught.push(failure.error().stack ?? failure.error().message));
      if (motion !== 'system') await context.addInitScript(presetMotion, motion);
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(url);
      return page;
    },
    async closePages() {
      await Promise.all(browser.contexts().map((context) => context.close()));
    },
    async stop() {
      await browser.close();
      assert.deepEqual(uncaught, []);
    },
  };
}

/** Waits until the text is on show. A timeout says what the page held instead. */
export async function see(page: Page, text: string | RegExp): Promise<void> {
  const shown = page.getByText(text).and(page.locator(':visible:not(.unseen)'));
  await shown
    .first()
    .waitFor()
    .catch(async (cause: unknown) => {
      throw new Error(`never saw ${String(text)} in:\n${await page.locator('body').innerText()}`, { cause });
    });
}

/** Clicks the first button or link whose name holds `name`, once it is enabled. */
export function press(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole('button', { name }).or(page.getByRole('link', { name })).first().click();
}

export const choose = (page: Page, option: string): Promise<void> =>
  page.getByRole('radio', { name: option, exact: true }).check();

/** Waits until the element is wholly in the window and nothing covers its middle. It scrolls nothing. */
export async function assertInReach(target: Locator): Promise<void> {
  await target.page().waitForFunction(
    (element) => {
      const { top, bottom, left, right } = element.getBoundingClientRect();
      const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      return top >= 0 && bottom <= innerHeight && element.contains(onTop);
    },
    await target.elementHandle(),
  );
}

/** With the page unscrolled, the clocks, the board and the turn line are in the window, and no notice lies over them. */
export async function assertGameInView(page: Page): Promise<void> {
  const hidden = await page.evaluate(() => {
    scrollTo(0, 0);
    const notices = [...document.querySelectorAll('.notice')].map((notice) => notice.getBoundingClientRect());
    return ['.scoreboard', '.stage-board', '.status'].filter((part) => {
      const box = document.querySelector(part)?.getBoundingClientRect();
      if (box === undefined || box.top < 0 || box.bottom > innerHeight || box.right > innerWidth) return true;
      return notices.some(
        (it) => it.top < box.bottom && it.bottom > box.top && it.left < box.right && it.right > box.left,
      );
    });
  });
  assert.deepEqual(hidden, [], JSON.stringify(page.viewportSize()));
}

/** Fails on any violation that axe rates serious or critical. */
export async function assertAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => (globalThis as unknown as { axe: typeof axe }).axe.run());
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary ?? ''}`)),
    [],
  );
}

/** Waits until the text is nowhere on the page. */
export const seeNo = (page: Page, text: string | RegExp): Promise<void> =>
  page.getByText(text).first().waitFor({ state: 'detached' });
