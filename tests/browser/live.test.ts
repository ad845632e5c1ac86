// Casual games, on a site that has a relay and no network.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { openLive } from 'dots-and-boxes-client/live';
import type { Page } from 'playwright-core';

import { edges, history, playByTurns, playMove, waitForMoves } from './support/board.ts';
import {
  assertAccessible,
  assertGameInView,
  assertInReach,
  press,
  see,
  seeNo,
  SMALL_PHONE,
} from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { goHome, openRow, rows, seeRow } from './support/game-list.ts';
import { inTurnOrder, invite } from './support/live.ts';
import { startRelaySite } from './support/site.ts';

const { site, browser } = await forThisFile(startRelaySite());

const openPhone = (url = site.url): Promise<Page> => browser.open(url, { viewport: SMALL_PHONE, hasTouch: true });

async function tap(page: Page, name: string | RegExp): Promise<void> {
  const target = page.getByRole('link', { name });
  await assertInReach(target);
  await target.tap();
}

async function newTab(page: Page, url: string): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

const allSee = (pages: readonly Page[], moves: number): Promise<unknown> =>
  Promise.all(pages.map((page) => waitForMoves(page, moves)));

test('two strangers with empty browsers are playing after a tap each, and the history keeps their rematch too', async () => {
  const [one, other] = await Promise.all([openPhone(), openPhone()]);
  await see(one, 'Nobody else is seeking just now.');
  assert.equal(await one.getByText('Play on chain').count(), 0);
  await tap(one, /^Connect Four/);
  await other.getByRole('link', { name: /^Guest \w{4} Seeks Connect Four$/ }).waitFor();
  await assertAccessible(other);
  await tap(other, 'Play now');

  const [first, second] = await inTurnOrder(one, other);
  await see(first, 'The clocks start once both have moved.');
  assert.deepEqual(await first.getByRole('timer').allInnerTexts(), ['3:00', '3:00']);
  assert.equal(await first.getByRole('button', { name: /Hint|bot/ }).count(), 0);
  await assertGameInView(first);
  await assertAccessible(first);
  await playByTurns([first, second], [0, 1, 0, 1, 0, 1, 0]);
  await see(first, /^You win/);
  await see(second, /^Guest \w{4} wins/);

  await press(second, 'Rematch');
  await press(first, 'Accept');
  await see(second, 'Your turn');
  await playByTurns([second, first], [3, 3]);
  for (const name of ['Resign', 'Yes, resign']) await press(first, name);
  await see(second, 'You win by resignation');
  await see(second, 'Series 1–1');

  await goHome(first);
  await seeRow(first, /Connect Four · Guest \w{4}You lost by resignation\s+Live/);
  await openRow(first, 'You won');
  await see(first, '7 / 7');
  await see(first, /^You win/);
  await first.locator('.review').waitFor();
  const files = await first.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const scripts = await Promise.all(files.map(async (url) => (await fetch(url)).text()));
  assert.ok(!scripts.some((script) => script.includes('simulateTransaction')));
});

test('a lone seeker is offered a bot, named as one, and the search goes on behind its game', async () => {
  const lone = await openPhone();
  await tap(lone, /^Dots 4×4/);
  await press(lone, /^Play the \w+ bot$/);
  await see(lone, 'Still looking for a person to play.');
  for (const edge of edges('0,0-1,0')) await playMove(lone, edge);
  await waitForMoves(lone, 2);
  await lone.reload();
  await waitForMoves(lone, 2);

  const tab = await newTab(lone, `${site.url}#/seek/any`);
  await see(tab, 'Another tab is looking for an opponent already.');
  await tab.close();

  const stranger = await openPhone();
  await press(stranger, 'Seeks Dots 4×4');
  await see(lone, 'Casual');
  await inTurnOrder(lone, stranger);
  await goHome(lone);
  await seeRow(lone, /Dots 4×4 · \w+ bot/);
  await see(lone, /^Your game with Guest \w{4} is under way/);
  await press(lone, 'Go to the board');
  await seeNo(lone, 'is under way');
});

test('a seek that is stopped leaves the list of seekers', async () => {
  const [seeker, onlooker] = await Promise.all([openPhone(), openPhone()]);
  await tap(seeker, /^Dots 6×6/);
  await see(onlooker, 'Seeks Dots 6×6');
  await press(seeker, 'Stop looking');
  await seeNo(onlooker, 'Seeks Dots 6×6');
});

test('an invitation outlasts a reload, a second tab and a dropped connection, and a latecomer watches', async (context) => {
  const host = await openPhone();
  const link = await invite(host, { options: ['Connect Four', '10 min'] });
  await assertAccessible(host);
  await goHome(host);
  await host.reload();
  await openRow(host, 'Connect Four · Your invitation');
  await see(host, 'Connect Four · 10 min + 2 s');
  const [first, second] = await inTurnOrder(host, await openPhone(link));
  await playByTurns([first, second], [3, 2]);
  await waitForMoves(first, 2);

  await first.reload();
  await waitForMoves(first, 2);
  const tab = await newTab(first, link);
  await playMove(tab, 3);
  await allSee([first, second], 3);
  await playMove(second, 2);
  await playMove(first, 4);
  await allSee([tab, second], 5);

  context.after(() => site.devnet.restoreNostr());
  await site.devnet.cutNostr();
  await see(second, 'The network is not answering.');
  await playMove(second, 6);
  await waitForMoves(second, 6);
  await second.reload();
  await waitForMoves(second, 6);
  await site.devnet.restoreNostr();
  const watcher = await openPhone(link);
  await allSee([first, tab, watcher], 6);
  await see(watcher, 'Watching');
  assert.equal(await watcher.getByRole('button', { name: 'Resign' }).count(), 0);
  for (const page of [tab, watcher]) assert.equal((await history(page)).map((line) => line.at(-1)).join(''), 'dcdceg');

  await press(second, 'Take back');
  await press(tab, 'Accept');
  await allSee([first, second, watcher], 5);
  await tab.close();
  await goHome(first);
  await first.reload();
  await seeRow(first, /Four · Guest \w{4}Guest \w{4} to move \d+:\d\d left/);
  await playMove(second, 5);
  await openRow(first, /Your turn \d+:\d\d left/);
  await press(first, 'Offer draw');
  await press(second, 'Accept');
  await Promise.all([first, second, watcher].map((page) => see(page, 'Drawn by agreement')));
  await goHome(first);
  await seeRow(first, 'Drawn');
  await goHome(watcher);
  await see(watcher, 'Play now');
  assert.equal(await rows(watcher).count(), 0);
});

test('a flag falls by itself', async (context) => {
  const friend = await openLive({ relays: [site.devnet.relayUrl], store: 'memory' });
  context.after(() => friend.close());
  const room = await friend.invite({ game: 'connect-four', gameSeconds: 15 }, { firstSeat: 1 });
  const [match, page] = await Promise.all([friend.join(room), openPhone(`${site.url}#/live/${room}`)]);
  await playMove(page, 3);
  for await (const state of match.follow()) {
    if (state.outcome) break;
    if (state.turn === match.seat) await match.play(3);
  }
  assert.deepEqual(match.state.outcome, { winner: 0, reason: 'timeout' });
  await see(page, `Guest ${friend.player.slice(0, 4)} wins on time`);
  await goHome(page);
  await seeRow(page, 'You lost on time');
});

test('a link that names no game or no preset says so', async () => {
  const page = await openPhone(`${site.url}#/live/abc`);
  await see(page, 'This link does not name a game.');
  await page.goto(`${site.url}#/seek/chess`);
  await see(page, 'There is no page at this address.');
  await page.goto(`${site.url}#/new/wild-dots?mode=invite`);
  await see(page, 'This site does not offer Wild Dots live.');
});
