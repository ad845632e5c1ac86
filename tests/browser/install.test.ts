// The installed app: offline play, a folder of a host, and a new version.

import assert from 'node:assert/strict';
import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';

import { loadRules } from 'dots-and-boxes-client/engine';
import type { Page } from 'playwright-core';

import { BUILT_SITE } from '../support/paths.ts';
import { labelOf, playMove, startMatch, waitForMoves } from './support/board.ts';
import { press, see } from './support/browser.ts';
import { until } from './support/faults.ts';
import { forThisFile } from './support/fixture.ts';
import { startSite, type Site } from './support/site.ts';

const { site, browser } = await forThisFile(startSite(), 'whole');

/** Puts the app in a folder of the host, and opens it once, which installs it. */
async function installFrom(host: Site, folder: string): Promise<Page> {
  await cp(BUILT_SITE, join(host.dir, folder), { recursive: true });
  const page = await browser.open(`${host.url}${folder}/`, { serviceWorkers: 'allow' });
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  return page;
}

/** Replaces the app in a folder as a new build would: every script has a new name, and the old ones are gone. */
async function release(dir: string): Promise<void> {
  const scripts = (await readdir(join(dir, 'assets'))).filter((name) => name.endsWith('.js'));
  const renamed = (text: string): string => scripts.reduce((all, name) => all.replaceAll(name, `new-${name}`), text);
  for (const file of ['index.html', 'sw.js', ...scripts.map((name) => `assets/${name}`)]) {
    const text = renamed(await readFile(join(dir, file), 'utf8'));
    await rm(join(dir, file));
    const changed = text.replace('Draw a line.', 'A new headline.').replace(/(?<="revision":")\w+/g, 'new');
    await writeFile(join(dir, renamed(file)), changed);
  }
}

test('Chromium finds the app installable, with icons of the sizes that it names', async () => {
  const page = await installFrom(site, 'icons');
  const devtools = await page.context().newCDPSession(page);
  const { errors, data = '' } = await devtools.send('Page.getAppManifest');
  assert.deepEqual(errors, []);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'),
    [],
  );

  const { icons } = JSON.parse(data) as { icons: { src: string; sizes: string; purpose?: string }[] };
  const apple = { src: (await page.locator('[rel=apple-touch-icon]').getAttribute('href')) ?? '', sizes: '180x180' };
  assert.ok(icons.some(({ purpose }) => purpose === 'maskable'));
  for (const { src, sizes } of [...icons, apple]) {
    const png = Buffer.from(await (await fetch(new URL(src, page.url()))).arrayBuffer());
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
});

test('with its host gone, the app opens and plays the perfect bot and Chain Link, and keeps no config.json', async (context) => {
  const host = await startSite();
  context.after(() => host.stop());
  const page = await installFrom(host, 'games/dots');
  const config = (): Promise<string> =>
    page.evaluate(() =>
      fetch('config.json', { cache: 'no-cache' }).then(
        (response) => response.text(),
        () => 'unreachable',
      ),
    );
  await writeFile(join(host.dir, 'games/dots/config.json'), '{ "version": 1, "changed": true }');
  assert.match(await config(), /changed/);

  await until(() => page.evaluate(async () => (await (await caches.open('opening-book')).keys()).length > 0));

  await host.stop();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await page.goto(`${host.url}games/dots/?from=home-screen`);
  assert.equal(await config(), 'unreachable');
  await page.getByRole('region', { name: 'Connect Four' }).getByRole('link', { name: 'Play a bot' }).click();
  await startMatch(page, { options: ['Perfect', 'The bot'] });
  await waitForMoves(page, 1);
  await press(page, 'Dots and Boxes');
  await press(page, 'Chain Link');
  await press(page, 'Daily board');
  await see(page, '20 moves left');
});

test('after a visit with no game, every level of Dots plays with the host gone', async (context) => {
  const host = await startSite();
  context.after(() => host.stop());
  const page = await installFrom(host, 'ladder');
  await host.stop();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await page.reload();
  for (const level of (await loadRules()).botLevels('dots')) {
    await page.goto(`${host.url}ladder/#/new/dots?mode=bot`);
    await startMatch(page, { options: [labelOf(level), 'The bot'], dots: [3, 3] });
    await waitForMoves(page, 1);
    await see(page, `${labelOf(level)} bot`);
  }
});

test('a new version waits for the match, for other tabs and for the player’s word', async () => {
  const page = await installFrom(site, 'versions');
  const home = page.url();
  await page.goto(`${home}#/new/connect-four?mode=device`);
  await startMatch(page);
  await playMove(page, 3);
  const match = page.url();
  const sameLoad = await page.evaluateHandle(() => ({ alive: true }));

  await release(join(site.dir, 'versions'));
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  const offer = page.getByText('A new version is ready.');
  await offer.waitFor({ state: 'attached' });
  assert.ok(await offer.isHidden());
  // The replay's script has not been loaded yet, and the host no longer has it.
  await press(page, 'Replay');
  await see(page, '1 / 1');

  const other = await page.context().newPage();
  await other.goto(home);
  await see(other, 'Draw a line.');
  await press(other, 'Update');
  await see(other, 'Close this app’s other tabs first');
  await other.close();
  await press(page, 'Dots and Boxes');
  await see(page, 'Draw a line.');
  assert.deepEqual(await sameLoad.jsonValue(), { alive: true });

  await press(page, 'Update');
  await see(page, 'A new headline.');
  await page.goto(match);
  await waitForMoves(page, 1);
});
