// My games, for matches on chain. The other player is the npm client.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { createClient } from 'dots-and-boxes-client';
import { openArena } from 'dots-and-boxes-client/arena';
import type { Page } from 'playwright-core';

import { variantOf } from '../plugin/support/variant.ts';
import { playMove, waitForMoves } from './support/board.ts';
import { assertAccessible, choose, press, see, type OpenOptions } from './support/browser.ts';
import { hostAndGuest } from './support/chain.ts';
import { openTab, until } from './support/faults.ts';
import { forThisFile } from './support/fixture.ts';
import { cutOff, goHome, openRow, rows, seeRow, waitForTitle } from './support/game-list.ts';
import { startChainSite } from './support/site.ts';
import { connectWallet, createWallet } from './support/wallet.ts';

const { site, browser } = await forThisFile(startChainSite(), 'whole');
const token = await site.cli.run('contract', 'id', 'asset', '--asset', 'native');
const address = await site.deploy('arena', {
  token,
  dots_wasm: site.wasm.dots,
  connect_four_wasm: site.wasm.connectFour,
});
await site.configure({ arena: address });
const { rpcUrl, passphrase } = site.devnet;
const client = await createClient({ rpcUrl, networkPassphrase: passphrase, pollMilliseconds: 50 });
const arena = await openArena(client.network, address);

const NARROW = { width: 320, height: 568 };
const STAKE = 1234_5000000n;
const short = (key: Keypair): string => `${key.publicKey().slice(0, 4)}…${key.publicKey().slice(-4)}`;

/** A page whose built-in key is `me`, and somebody else. */
async function signedIn(
  route: string,
  options: OpenOptions = {},
): Promise<{ page: Page; me: Keypair; rival: Keypair }> {
  const [me, rival] = [Keypair.random(), Keypair.random()];
  await Promise.all([me, rival].map((key) => client.network.requestAirdrop(key.publicKey())));
  const account = [
    `dots-and-boxes:account:${passphrase}`,
    JSON.stringify({ version: 1, kind: 'built-in', builtInSecret: me.secret() }),
  ] as const;
  const page = await browser.open(site.url + route, {
    ...options,
    async prepare(fresh) {
      await fresh.addInitScript(([key, value]) => localStorage.setItem(key, value), account);
      await options.prepare?.(fresh);
    },
  });
  return { page, me, rival };
}

const challenge = (creator: Keypair, opponent: Keypair | null): Promise<string> =>
  arena.challenge(
    {
      game: 'connect-four',
      stake: STAKE,
      moveSeconds: 600,
      expiresAt: client.network.now() + 3600,
      opponent: opponent?.publicKey(),
    },
    creator,
  );

/** Keeps the page's notifications in `window.shown`, and grants them when asked. */
function recordNotifications(): void {
  const shown: Notification[] = [];
  class Recorded extends EventTarget {
    static get permission(): string {
      return localStorage.getItem('permission') ?? 'default';
    }
    static requestPermission(): Promise<string> {
      localStorage.setItem('permission', 'granted');
      return Promise.resolve('granted');
    }
    constructor(title: string, { body }: NotificationOptions) {
      super();
      shown.push(Object.assign(this, { title, body }) as unknown as Notification);
    }
  }
  Object.assign(window, { Notification: Recorded, shown });
}

type Recording = Window & typeof globalThis & { shown: Notification[] };
const notified = (page: Page): Promise<string[]> =>
  page.evaluate(() => (window as Recording).shown.map(({ title, body }) => `${title}: ${body}`));

test('Home follows a friendly match for host and guest, through an outage and a loss on time', async () => {
  const [host, guest] = await hostAndGuest(site, browser, 'connect-four', { options: ['5 min'] });
  await playMove(host, 3);
  await waitForMoves(host, 1);
  await goHome(host);
  await seeRow(host, /G\w{3}…\w{4} to move \d:\d\d left/);
  await playMove(guest, 3);
  await waitForMoves(guest, 2);
  await goHome(guest);
  await seeRow(host, /Your turn \d:\d\d left/);
  await waitForTitle(host, '(1) Your turn · Dots and Boxes');
  await assertAccessible(host);

  await host.context().setOffline(true);
  await see(host, 'games on chain may have moved on');
  await site.devnet.advance({ seconds: 400 });
  await openRow(guest, 'is out of time');
  await press(guest, 'Claim the win');
  await see(guest, 'You win on time');
  await host.context().setOffline(false);
  await seeRow(host, 'You lost on time');
  await waitForTitle(host, 'Dots and Boxes');
  await host.reload();
  await openRow(host, 'You lost on time');
  await see(host, '2 / 2');
  await press(host, 'Back to the match');
  await see(host, 'wins on time');
});

test('a match or a challenge that names me appears if its code is trusted, and can be dismissed', async () => {
  const { page, me, rival } = await signedIn('');
  const tab = await openTab(page);
  const players = [rival.publicKey(), me.publicKey()] as const;
  const wasm = await readFile(await variantOf('dots', 'other rules'));
  const other = await createClient({ rpcUrl, networkPassphrase: passphrase, signer: rival });
  await other.create({ game: 'dots', dots: [5, 5], players, wasm });
  const match = await client.create({ game: 'dots', dots: [3, 3], players }, { signer: rival });
  await challenge(rival, me);
  await seeRow(page, /Challenges you .*left1,234\.5 XLM each/);
  await seeRow(page, `Dots 3×3 · ${short(rival)}${short(rival)} to move Invitation On chain`);
  assert.equal(await rows(page).count(), 2);
  await waitForTitle(page, '(2) Invitation · Dots and Boxes');

  await press(page, 'Dismiss Dots 3×3');
  await rows(tab, 'Dots 3×3').waitFor({ state: 'detached' });
  await match.play([
    [0, 0],
    [1, 0],
  ]);
  await page.reload();
  await client.create({ game: 'dots', dots: [4, 4], players }, { signer: rival });
  await seeRow(page, 'Dots 4×4');
  assert.equal(await rows(page, 'Dots 3×3').count(), 0);
  await page.goto(`${site.url}#/match/${match.address}`);
  await waitForMoves(page, 1);
  await seeRow(tab, /Dots 3×3.*Your turn/);
  await openRow(tab, 'Challenges you');
  await see(tab, 'Accept…');
});

test('on another screen, the title, the badge and a notification tell of an accepted challenge and of my turn', async () => {
  const prepare = (fresh: Page): Promise<unknown> => fresh.context().addInitScript(recordNotifications);
  const { page, me, rival } = await signedIn('', { prepare });
  const id = await challenge(me, null);
  await seeRow(page, 'Waiting for an opponent');
  await press(page, 'Notify me of my turn');
  await page.goto(`${site.url}#/settings`);
  await see(page, 'Turn notifications off');

  const match = await client.join(await arena.accept(id, rival), { signer: rival });
  await waitForTitle(page, '(1) Challenge accepted · Settings · Dots and Boxes');
  await page.getByRole('link', { name: /Dots and Boxes ?, 1 game waiting/ }).waitFor();
  await see(page, 'Your challenge was accepted');
  await assertAccessible(page);
  const name = `Connect Four · ${short(rival)}`;
  await until(async () => (await notified(page)).length > 0);
  await press(page, 'Go to the board');
  await playMove(page, 3);
  await waitForMoves(page, 1);
  await page.locator('.waiting').waitFor({ state: 'hidden' });

  // No tab announces a match that is in view.
  const tab = await openTab(page, `${site.url}#/settings`);
  await see(tab, 'Turn notifications off');
  const reply = async (): Promise<unknown> => (await match.refresh(), match.play(0));
  await reply();
  await waitForTitle(tab, '(1) Your turn · Settings · Dots and Boxes');
  await playMove(page, 3);
  await waitForMoves(page, 3);
  assert.deepEqual([await notified(page), await notified(tab)], [[`Challenge accepted: ${name}`], []]);

  await page.goto(`${site.url}#/chain-link`);
  await reply();
  await until(async () => (await notified(page)).length > 1);
  assert.equal((await notified(page))[1], `Your turn: ${name}`);
  await page.evaluate(() => (window as Recording).shown[1]?.dispatchEvent(new Event('click')));
  await waitForMoves(page, 4);
});

test('the history has the arena’s stakes, rating changes and money, and players have faces and nicknames', async () => {
  const { page, me, rival } = await signedIn('', { viewport: NARROW });
  async function resignedBy(loser: Keypair): Promise<string> {
    const match = await client.join(await arena.accept(await challenge(me, rival), rival), { signer: loser });
    await match.resign(loser === me ? 0 : 1);
    return match.address;
  }
  await arena.settle(await resignedBy(me), rival);
  await seeRow(page, /You lost by resignation Lost 1,234\.5 XLM Rating 1484 \(−16\) Arena \d+ \w+/);
  await resignedBy(rival);
  await seeRow(page, /You won by resignation Won 2,469 XLM, to collect Unrated/);
  await see(page, '2,469 XLM to collect');
  assert.deepEqual(await cutOff(page), []);
  await arena.collect(me);
  await page.getByText('to collect').first().waitFor({ state: 'detached' });

  await press(page, /^History$/);
  const face = await rows(page).first().locator('.face').getAttribute('src');
  await page
    .getByRole('region', { name: 'Players' })
    .getByRole('link', { name: short(rival) })
    .click();
  for (const [typed, answer] of [
    ['x'.repeat(25), 'at most 24'],
    [' you', 'what the app calls you'],
    [' <b>Zoë</b>\t', 'Saved.'],
  ] as const) {
    await page.getByLabel('Nickname').fill(typed);
    await press(page, 'Save');
    await see(page, answer);
  }
  await assertAccessible(page);
  await press(page, 'My games');
  await openRow(page, /^Connect Four · <b>Zoë<\/b>You won/);
  await see(page, '<b>Zoë</b> ');
  await press(page, 'Back to the match');
  await page.getByText('Give a nickname to').waitFor();
  const faces = await page.locator('.plate .face').evaluateAll((all) => all.map((each) => each.getAttribute('src')));
  assert.deepEqual([await page.locator('.plate .name').allInnerTexts(), faces[1]], [['You', '<b>Zoë</b>'], face]);
  await page.goto(`${site.url}#/arena`);
  await choose(page, 'Connect Four');
  await page.getByRole('row', { name: '<b>Zoë</b> 1516' }).locator('.face').waitFor();

  await goHome(page);
  await (await seeRow(page, 'You lost')).getByRole('button').click();
  await press(page, 'Remove it');
  await page.reload();
  await seeRow(page, 'You won');
  assert.equal(await rows(page).count(), 1);
});

test('a wallet’s matches join the built-in key’s, and the service worker shows their notifications', async () => {
  const wallet = createWallet();
  const { page, me, rival } = await signedIn('#/account', { prepare: wallet.install, serviceWorkers: 'allow' });
  await page.context().grantPermissions(['notifications']);
  await connectWallet(page);
  await press(page, 'Settings');
  await press(page, 'Turn notifications on');
  await see(page, 'Turn notifications off');
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  await client.create({ game: 'connect-four', players: [wallet.address, rival.publicKey()] }, { signer: rival });
  await client.create({ game: 'connect-four', players: [rival.publicKey(), me.publicKey()] }, { signer: rival });

  const shown = (): Promise<string[]> =>
    page.evaluate(async () => {
      const all = await (await navigator.serviceWorker.ready).getNotifications();
      return all.map(({ title }) => title).sort();
    });
  await until(async () => (await shown()).length === 2);
  assert.deepEqual([await shown(), wallet.prompts], [['Invitation', 'Your turn'], 0]);
  await waitForTitle(page, '(2) Your turn · Settings · Dots and Boxes');
});

test('Home does not wait for a config.json that hangs', async () => {
  const arrival = Promise.withResolvers<undefined>();
  const prepare = (fresh: Page): Promise<unknown> =>
    fresh.route('**/config.json', (route) => arrival.promise.then(() => route.continue()));
  const page = await browser.open(site.url, { prepare });
  await see(page, 'Play a bot');
  assert.equal(await page.getByText('Play on chain').count(), 0);
  arrival.resolve(undefined);
  await see(page, 'Play on chain');
});
