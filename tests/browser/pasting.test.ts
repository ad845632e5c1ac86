// Addresses, links and settings as people paste them, and secret keys in the wrong place.

import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';

import { fillSetup, inviteLink, startMatch, typeMove, waitForMoves } from './support/board.ts';
import { press, see } from './support/browser.ts';
import { transactionsOf } from './support/chain.ts';
import { forThisFile } from './support/fixture.ts';
import { startChainSite } from './support/site.ts';

const { site, browser, newMatch } = await forThisFile(startChainSite());

test('a match opens from its address or link, whatever blanks came with it', async () => {
  const host = await newMatch('dots?mode=chain');
  const [link, invite] = [host.url(), await inviteLink(host)];
  const address = link.slice(-56);
  const page = await browser.open(`${link}%20%0D%0A`);
  await see(page, 'Watching');
  async function open(text: string): Promise<void> {
    await page.goto(`${site.url}#/open`);
    await page.getByLabel('Match address or link').fill(text);
    await press(page, 'Open match');
    await waitForMoves(page, 0);
  }
  for (const text of [` ${address}\r\n`, address.toLowerCase(), `Play me at <${link}>.`]) {
    await open(text);
    assert.equal(page.url(), link);
  }
  await open(`${invite.slice(0, -20)}\n  ${invite.slice(-20)}\n`);
  await see(page, 'Resign');
});

test('an opponent’s address is read with a line end', async () => {
  const address = Keypair.random().publicKey();
  const page = await newMatch('dots?mode=chain', {
    options: ['An address'],
    fields: { 'Opponent’s address': ` ${address}\n` },
  });
  await see(page, `${address.slice(0, 4)}…${address.slice(-4)}`);
});

test('a secret key in the wrong field, whole or short of a letter, is not printed, linked or sent', async () => {
  const secret = Keypair.random().secret();
  const page = await browser.open(site.url);
  const sent = transactionsOf(page);
  const setup = (text: string, field: string, ...options: string[]) =>
    fillSetup(page, { options, fields: { [field]: text } });

  async function refused(route: string, button: string, enter: () => Promise<unknown>): Promise<void> {
    await page.goto(`${site.url}#/settings`);
    await see(page, 'Look and feel');
    await page.goto(`${site.url}#/${route}`);
    await enter();
    await press(page, button);
    await page.locator('[role=alert], .typed-move [aria-live]').filter({ hasText: /\w/ }).waitFor();
    assert.ok(!`${page.url()} ${await page.locator('body').innerText()}`.includes(secret.slice(2, 12)), route);
  }

  for (const text of [secret, secret.slice(0, -1), secret.slice(1)]) {
    await refused('open', 'Open match', () => setup(text, 'Match address or link'));
    await refused('new/dots?mode=chain', 'Start match', () => setup(text, 'Opponent’s address', 'An address'));
    await refused('new/dots?mode=chain', 'Start match', () => setup(text, 'Match name'));
    await refused('new/dots', 'Start match', () => setup(text, 'Size, across by down', 'Other'));
    await refused('new/dots', 'Move', () => startMatch(page).then(() => typeMove(page, text)));
    await refused('open', 'Choose another file', () =>
      page.getByLabel('Move-log file').setInputFiles({ name: text, mimeType: 'text/plain', buffer: Buffer.from(text) }),
    );
  }
  assert.equal(sent.size, 0);
});

test('a config.json with a byte-order mark and other spellings gives the same network', async (context) => {
  const file = join(site.dir, 'config.json');
  context.after(() => site.configure({}));
  const respelled = (await readFile(file, 'utf8')).replaceAll('Url"', '_url"').replace('connectFour', 'connect_four');
  await writeFile(file, `\uFEFF${respelled}\r\n`);
  // Only a network with a friendbot has invite links.
  assert.match(await inviteLink(await newMatch('connect-four?mode=chain')), /invite=S/);
});
