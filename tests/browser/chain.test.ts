// Matches on the devnet, with the built-in key.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  inviteLink,
  playAll,
  playByTurns,
  playMove,
  scores,
  startMatch,
  typeMove,
  waitForMoves,
  waitForTurn,
} from './support/board.ts';
import { assertAccessible, press, see } from './support/browser.ts';
import { hostAndGuest, transactionsOf } from './support/chain.ts';
import { forThisFile } from './support/fixture.ts';
import { BORDER, CAPTURES, FOUR_ACROSS, GIVEAWAY } from './support/games.ts';
import { startChainSite } from './support/site.ts';

const { site, browser } = await forThisFile(startChainSite());

test('two browsers play Dots while a third watches, through a reload and a devnet restart', async () => {
  const matchId = '<img src=x onerror=alert(1)> & "final"';
  const [host, guest] = await hostAndGuest(site, browser, 'dots', { dots: [3, 3], fields: { 'Match name': matchId } });
  assert.doesNotMatch(guest.url(), /invite/);
  const watcher = await browser.open(host.url());
  await see(watcher, 'Watching');
  await see(watcher, matchId);
  assert.equal(await watcher.locator('main img:not(.face)').count(), 0);
  await assertAccessible(host);

  await playByTurns([host, guest], BORDER.slice(0, 4));
  await waitForMoves(watcher, 4);
  await Promise.all([host.reload(), guest.reload()]);
  await waitForMoves(host, 4);
  await waitForMoves(guest, 4);

  // A move made while the network is down waits, and is played once.
  await site.devnet.stop();
  await playAll(host, BORDER.slice(4, 5));
  await see(host, 'Your move is kept');
  await see(watcher, 'The network is not answering.');
  assert.equal(await host.locator('.edge[data-pending]').count(), 1);
  await site.devnet.restart();
  await playByTurns([guest, host], [...BORDER.slice(5), ...GIVEAWAY]);

  const sent = transactionsOf(guest);
  await playAll(guest, CAPTURES.slice(0, 2));
  await see(guest, 'Your captures go out together');
  assert.equal(await guest.locator('.square[data-pending]').count(), 2);
  await assertAccessible(guest);
  await playAll(guest, CAPTURES.slice(2));
  await see(guest, 'You win 4–0');
  assert.equal(sent.size, 1);
  for (const page of [host, watcher]) {
    await see(page, /^G\w{3}…\w{4} wins 4–0$/);
    assert.deepEqual(await scores(page), ['0', '4']);
    assert.equal(await page.locator('.notice').count(), 0);
  }
  assert.deepEqual(await watcher.locator('.tool:visible').allInnerTexts(), ['Replay', 'Export log']);
});

test('two browsers play Connect Four while a third watches, with offers and a rematch', async () => {
  const [host, guest] = await hostAndGuest(site, browser, 'connect-four');
  const watcher = await browser.open(host.url());
  await playMove(host, 6);
  await press(host, 'Take back');
  await see(guest, 'asks to take a move back.');
  await guest.reload();
  await press(guest, 'Accept');
  await waitForMoves(host, 0);
  await press(guest, 'Offer draw');
  await see(guest, 'You offer a draw.');
  await press(host, 'Decline');
  await see(guest, 'The offer was declined.');

  await playByTurns([host, guest], FOUR_ACROSS);
  await see(host, 'You win with four in a row');
  await see(watcher, 'wins with four in a row');
  await assertAccessible(watcher);
  await press(guest, 'Rematch');
  await press(host, 'Accept');
  await playMove(guest, 3);
  await waitForMoves(watcher, 1);
  await see(watcher, 'Series 1–0');
  await press(host, 'Resign');
  await press(host, 'Yes, resign');
  await see(guest, 'You win by resignation');
});

test('a player’s own move voids their offer, and offering a draw that is on offer accepts it', async () => {
  const [host, guest] = await hostAndGuest(site, browser, 'connect-four');
  await press(host, 'Offer draw');
  await see(host, 'You offer a draw. Any move voids the offer, even your own.');
  await see(guest, 'Accept draw');
  await typeMove(guest, 'd');
  await see(guest, 'It is not your move.');
  await typeMove(host, 'd');
  await see(guest, 'Offer draw');
  await waitForMoves(host, 1);
  assert.equal(await host.getByText('You offer a draw.').count(), 0);

  await press(host, 'Offer draw');
  await press(guest, 'Accept draw');
  for (const page of [host, guest]) await see(page, 'Drawn by agreement');
  await press(host, 'Rematch');
  await see(guest, 'asks for a rematch.');
  await press(guest, 'Rematch');
  await waitForMoves(host, 0);
});

test('held captures survive a reload, and leave when the screen is locked', async () => {
  const [host, guest] = await hostAndGuest(site, browser, 'dots', { dots: [3, 3] });
  await playByTurns([host, guest], [...BORDER, ...GIVEAWAY]);
  await playAll(guest, CAPTURES.slice(0, 1));
  await guest.reload();
  await guest.locator('.square').waitFor();
  await playAll(guest, CAPTURES.slice(1, 2));
  await guest.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await waitForMoves(host, 11);
});

test('a bot on chain plays a whole match against a stand-in', async () => {
  const page = await browser.open(`${site.url}#/new/dots?mode=chain`);
  await startMatch(page, { options: ['A bot'], dots: [3, 2] });
  await see(page, 'Greedy bot');
  await press(page, 'Let a bot play for me');
  await waitForMoves(page, 7);
  await see(page, /wins? 2–0|It’s a draw/);
});

test('a loss to a bot on chain leads in one tap to a match against the level below', async () => {
  const page = await browser.open(`${site.url}#/new/dots?mode=chain`);
  await startMatch(page, { options: ['A bot', 'Club'], dots: [3, 2] });
  const lost = page.url();
  await press(page, 'Resign');
  await press(page, 'Yes, resign');
  await press(page, 'Try Chain bot');
  await page.waitForURL((url) => url.href !== lost);
  await waitForTurn(page);
  await see(page, 'Chain bot');
  await see(page, 'Dots 3×2');
});

test('the host can try the invite in a second tab, and a damaged invite only watches', async () => {
  const host = await browser.open(`${site.url}#/new/connect-four?mode=chain`);
  await startMatch(host);
  await host.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press(host, 'Copy invite');
  await see(host, 'Copied.');
  const invite = await inviteLink(host);
  assert.equal(await host.evaluate(() => navigator.clipboard.readText()), invite);

  const tab = await host.context().newPage();
  await tab.goto(invite);
  await host.reload();
  await playByTurns([host, tab], [0, 1]);
  await waitForMoves(host, 2);

  const stranger = await browser.open(invite.slice(0, -1));
  await see(stranger, 'This invite link is damaged.');
  await press(stranger, 'Watch the match');
  await see(stranger, 'Watching');
});

test('a player who lets the clock run out loses on time, and their late move rolls back', async () => {
  const [host, guest] = await hostAndGuest(site, browser, 'dots', { options: ['5 min'] });
  await playByTurns([host, guest], BORDER.slice(0, 2));
  await waitForMoves(host, 2);
  assert.match(await host.getByRole('timer').innerText(), /^[45]:\d\d$/);

  // The page has yet to hear that its time is up.
  const late = Promise.withResolvers<undefined>();
  await host.route('**/rpc', (route) => late.promise.then(() => route.fallback()));
  await site.devnet.advance({ seconds: 301, ledgers: 1 });
  await playAll(host, BORDER.slice(2, 3));
  late.resolve(undefined);
  await see(host, 'That move was not played. The deadline has passed.');
  await see(host, 'You are out of time.');
  assert.deepEqual([await host.locator('.edge').count(), await host.locator('.board[data-open]').count()], [2, 0]);
  await press(guest, 'Claim the win');
  await see(guest, 'You win on time');
  await see(host, 'wins on time');
});
