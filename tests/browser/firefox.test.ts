// One pass through the app in a second browser engine. Playwright needs a patched Firefox, so Puppeteer drives it.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { launch } from 'puppeteer-core';

import { findProgram } from './support/browser.ts';
import { startSite } from './support/site.ts';

const PATIENCE_MILLISECONDS = 120_000;
/** With no names to look up, Firefox reaches only the address that it is given. */
const OFFLINE_PREFERENCES = { 'network.dns.disabled': true, 'network.proxy.type': 0 };

test('Firefox plays a bot, and with the host gone reopens the match, resigns and opens Chain Link', async (context) => {
  const site = await startSite();
  context.after(() => site.stop());
  const browser = await launch({
    browser: 'firefox',
    executablePath: findProgram('FIREFOX', ['firefox-esr', 'firefox']),
    extraPrefsFirefox: OFFLINE_PREFERENCES,
    timeout: PATIENCE_MILLISECONDS,
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const uncaught: unknown[] = [];
  page.on('pageerror', (error) => uncaught.push(error));
  const press = (label: string): Promise<void> => page.locator(`::-p-text(${label})`).click();
  const see = (text: string): Promise<unknown> =>
    page.waitForFunction((wanted) => document.body.innerText.includes(wanted), {}, text);

  await page.goto(site.url);
  await press('Play a bot');
  await press('Start match');
  // The middle of a board of 6 by 6 dots is the middle of a square, whose top side is C3-D3.
  const board = await (await page.waitForSelector('.board[data-open] .dots'))?.boundingBox();
  assert.ok(board);
  await page.mouse.click(board.x + board.width / 2, board.y + board.height * 0.4);
  await page.waitForSelector('.board[data-moves="2"]');
  assert.equal(await page.$eval('.history li', (move) => move.textContent), 'You: C3-D3');

  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  // Firefox reports a download that is cut short as an error of the page.
  await page.waitForFunction(async () => (await (await caches.open('opening-book')).keys()).length > 0);
  await site.stop();
  const match = page.url();
  await page.goto('about:blank');
  await page.goto(match);
  await page.waitForSelector('.board[data-moves="2"]');
  await press('Resign');
  await press('Yes, resign');
  await see('Greedy bot wins by resignation');

  await page.locator('.brand').click();
  await press('Chain Link');
  await press('Play level 1');
  await press('Hint');
  await see('Hint: ');
  assert.deepEqual(uncaught, []);
});
