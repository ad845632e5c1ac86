// Moves on chain reach their match from any screen and any tab, and a clock is judged only on a fresh read.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import type { ChainMatch, Move } from 'dots-and-boxes-client';
import type { Page } from 'playwright-core';

import { ROOT } from '../support/paths.ts';
import { playAll, playMove, waitForMoves } from './support/board.ts';
import { press, see } from './support/browser.ts';
import { openTab, startFaultySite, until } from './support/faults.ts';
import { forThisFile } from './support/fixture.ts';
import { BORDER, CAPTURES, GIVEAWAY } from './support/games.ts';

const { site, browser, newMatch } = await forThisFile(startFaultySite());
afterEach(() => site.mend());

const opponent = Keypair.random();
await site.ledger.network.requestAirdrop(opponent.publicKey());

interface Table {
  /** The opponent's side of the match, which starts. */
  match: ChainMatch;
  own: Keypair;
}

/** A match of 3x3 dots with these moves played, each of which passes the turn. */
async function setTable(moves: readonly Move[]): Promise<Table> {
  const own = Keypair.random();
  await site.ledger.network.requestAirdrop(own.publicKey());
  const players = [opponent.publicKey(), own.publicKey()] as const;
  const match: ChainMatch = await site.ledger.create(
    { game: 'dots', dots: [3, 3], moveSeconds: 300, players },
    { signer: opponent },
  );
  for (const [index, move] of moves.entries()) {
    await match.use({ signer: index % 2 === 0 ? opponent : own });
    await match.play(move);
  }
  await match.use({ signer: opponent });
  return { match, own };
}

/** A browser that starts out with these values stored. */
function openStoring(url: string, values: Record<string, unknown>): Promise<Page> {
  const preset = (given: Record<string, unknown>): void => {
    if (location.protocol !== 'http:' || localStorage.getItem('preset') !== null) return;
    for (const [key, value] of Object.entries({ ...given, preset: 1 }))
      localStorage.setItem(key, JSON.stringify(value));
  };
  return browser.open(url, { prepare: (page) => page.addInitScript(preset, values) });
}

/** The second seat, in two tabs. */
async function sitDown({ match, own }: Table): Promise<[Page, Page]> {
  const account = { version: 1, kind: 'built-in', builtInSecret: own.secret() };
  const page = await openStoring(`${site.url}#/match/${match.address}`, {
    [`dots-and-boxes:account:${site.devnet.passphrase}`]: account,
  });
  await waitForMoves(page, match.state.moves.length);
  const tab = await openTab(page);
  await waitForMoves(tab, match.state.moves.length);
  return [page, tab];
}

const played = ({ match }: Table, count: number): Promise<void> =>
  until(async () => (await match.refresh()).moves.length === count);

const pendingEdges = (page: Page, count: number): Promise<unknown> =>
  page.waitForFunction((wanted) => document.querySelectorAll('.edge[data-pending]').length === wanted, count);

test('captures show in both tabs, and outlast an idle tab, an outage and a reload', async () => {
  const table = await setTable([...BORDER, ...GIVEAWAY]);
  const [page, idle] = await sitDown(table);
  await playAll(page, CAPTURES.slice(0, 1));
  await pendingEdges(idle, 1);
  // The idle tab saves the match when it changes.
  await table.match.offer(0, 'draw');
  await see(idle, 'offers a draw');
  site.cut();
  await playAll(idle, CAPTURES.slice(1, 2));
  await pendingEdges(page, 2);
  await Promise.all([page.reload(), idle.reload()]);
  await see(page, 'The network is not answering.');
  assert.equal((await table.match.refresh()).moves.length, 9);

  site.mend();
  for (const each of [page, idle]) await waitForMoves(each, 11);
  assert.equal((await table.match.refresh()).moves.length, 11);
  assert.equal(site.relay.sent().length, 1);
});

test('a move made in an outage goes out from the home page of another tab', async () => {
  const table = await setTable(BORDER.slice(0, 1));
  const [page, tab] = await sitDown(table);
  site.cut();
  await playAll(page, BORDER.slice(1, 2));
  await see(page, 'Your move is kept');
  await page.close();
  await tab.goto(site.url);
  await tab.reload();
  await see(tab, 'A move of yours is still to be played.');
  await see(tab, 'The network is not answering.');

  site.mend();
  await played(table, 2);
  await tab.locator('.notice').first().waitFor({ state: 'detached' });
  assert.equal(site.relay.sent().length, 1);
});

test('a reload that gets the app but not its config.json, as when offline, recovers and sends the move', async () => {
  const table = await setTable(BORDER.slice(0, 1));
  const [page, tab] = await sitDown(table);
  await tab.close();
  site.cut();
  await playAll(page, BORDER.slice(1, 2));
  await page.route('**/config.json', (route) => route.abort());
  await page.reload();
  await see(page, 'The network is not answering.');

  await page.unrouteAll();
  site.mend();
  await waitForMoves(page, 2);
  assert.equal((await table.match.refresh()).moves.length, 2);
});

test('held captures go out when the player goes home, and when the clock runs low', async () => {
  const table = await setTable([...BORDER, ...GIVEAWAY]);
  const [page, tab] = await sitDown(table);
  await playAll(page, CAPTURES.slice(0, 1));
  await see(tab, 'Your captures go out together');
  await press(page, 'Dots and Boxes');
  await played(table, 10);

  await waitForMoves(tab, 10);
  await playAll(tab, CAPTURES.slice(1, 2));
  await see(tab, 'Your captures go out together');
  // The app's own margin would be too little for a loaded machine, so the page's clock moves and the ledger's stays.
  await tab.clock.setSystemTime(Date.now() + 290_000);
  await played(table, 11);
});

test('a move that loses to another of the same player’s is reported, after a reload too', async () => {
  const table = await setTable(BORDER.slice(0, 1));
  const [page, tab] = await sitDown(table);
  site.cut();
  await playAll(page, BORDER.slice(1, 2));
  await pendingEdges(tab, 1);
  await table.match.use({ signer: table.own });
  await table.match.playTurn(BORDER.slice(2, 3));
  await page.reload();

  site.mend();
  for (const each of [page, tab])
    await see(each, /Your move in “Dots 3×3 · .*” was not played\. The match had moved on/);
  assert.deepEqual((await table.match.refresh()).moves, [BORDER[0], BORDER[2]]);
});

test('a page that is cut off gives no verdict on the opponent’s clock', async () => {
  const table = await setTable(BORDER.slice(0, 2));
  const [page, tab] = await sitDown(table);
  site.cut();
  await table.match.playTurn(BORDER.slice(2, 3));
  // The client counts the ledger's time on from its last answer by this clock, which a user cannot set.
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 400_000;
  });
  await page.getByRole('timer').filter({ hasText: '0:00' }).waitFor();
  await see(page, 'The board and the clock may be out of date.');
  assert.equal(await page.getByText('out of time').count(), 0);
  await tab.reload();

  site.mend();
  await waitForMoves(page, 3);
  assert.equal(await page.getByText('out of time').count(), 0);
  await playAll(tab, BORDER.slice(3, 4));
  await played(table, 4);
  assert.equal(table.match.state.outcome, null);
});

test('a claim on a position that has gone never records the player’s own loss', async () => {
  // A late first move is still welcome, so this match can move on after its deadline.
  const table = await setTable(BORDER.slice(0, 1));
  const [page] = await sitDown(table);
  await site.devnet.advance({ seconds: 301, ledgers: 1 });
  await see(page, 'Call the match off');
  // From now on the page hears of no event, and so of no move.
  const { latestLedger } = await site.devnet.call<{ latestLedger: number }>('getHealth');
  site.relay.on('getEvents', async ({ pass }) => ({ ...(await pass()), events: [], latestLedger }));
  await table.match.use({ signer: table.own });
  await table.match.playTurn(BORDER.slice(1, 2));
  await table.match.use({ signer: opponent });
  await table.match.playTurn(BORDER.slice(2, 3));
  await site.devnet.advance({ seconds: 301, ledgers: 1 });

  await press(page, 'Call the match off');
  await see(page, 'The match has moved on, so nothing was claimed.');
  await see(page, 'Accept the loss');
  assert.equal((await table.match.refresh()).outcome, null);
});

test('the pending move of a released save is sent from the home page', async () => {
  const table = await setTable([...BORDER, ...GIVEAWAY]);
  const sample = await readFile(join(ROOT, 'web/app/samples/browser-save-v1.json'), 'utf8');
  // The sample's first match is this position, on a devnet that is gone.
  const here = sample.replace(/CATSI\w+/, table.match.address).replace(/SCCBK\w+/, table.own.secret());
  await openStoring(site.url, JSON.parse(here) as Record<string, unknown>);
  await played(table, 10);
});

test('a damaged pending move is reported, and the match goes on', async () => {
  const table = await setTable(BORDER.slice(0, 1));
  const { address, state } = table.match;
  const run = { revision: state.revision, after: 1, moves: ['nonsense'] };
  const matches = [{ id: address, guest: { secret: table.own.secret(), holder: 'me' }, run }];
  const page = await openStoring(`${site.url}#/match/${address}`, {
    'dots-and-boxes:matches': { version: 1, matches },
  });
  await see(page, 'was not played.');
  await playAll(page, BORDER.slice(1, 2));
  await played(table, 2);
});

test('of two tabs with a bot on chain, one plays its moves', async () => {
  const page = await newMatch('connect-four?mode=chain', { options: ['A bot'] });
  const tab = await openTab(page);
  await waitForMoves(tab, 0);
  site.mend();
  await playMove(page, 0);
  await waitForMoves(tab, 2);
  await page.close();
  await playMove(tab, 6);
  await waitForMoves(tab, 4);
  assert.equal(site.relay.sent().length, 4);
  assert.equal(await tab.getByRole('alert').count(), 0);
});
