// Staked matches with signed turns. Whatever the opponent or the relay does, the winner only has to collect.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { seeing } from '../client/support/instant.ts';
import { hoard } from '../support/channel.ts';
import { edges, inviteLink, playAll, playByTurns, playMove, startMatch, waitForMoves } from './support/board.ts';
import { assertAccessible, assertInReach, press, see, SMALL_PHONE } from './support/browser.ts';
import { transactionsOf } from './support/chain.ts';
import { openTab, until } from './support/faults.ts';
import { INSTANT, stakedForThisFile } from './support/staked.ts';
import { connectWallet, createWallet } from './support/wallet.ts';

const staked = await stakedForThisFile();
const { site, browser, devnet, ledger, arena, funded, phoneOf, challenge, programAt } = staked;
const { stakedPages, stored, untilStored, passDeadline, assertCollects } = staked;

test('a staked match is played off chain before a spectator, through a reload, a second tab and an absence', async () => {
  const [alice, bob] = await Promise.all([funded(), funded()]);
  const his = await phoneOf(bob, `arena/challenge/${await challenge(alice, { game: 'dots', gridSize: 3 })}`);
  await press(his, 'Accept…');
  await see(his, 'while you are away, you have 10 minutes to answer, or you can lose your stake.');
  await press(his, 'Stake 50 XLM and play');
  await see(his, 'Waiting for your opponent to join instant play.');
  const address = his.url().split('/').at(-1) ?? '';
  const [hers, spectator] = await Promise.all([phoneOf(alice, `match/${address}`), browser.open(his.url())]);
  for (const page of [hers, his, spectator]) await see(page, INSTANT);
  await assertAccessible(hers);
  const sent = [transactionsOf(hers), transactionsOf(his)];

  await playByTurns([hers, his], edges('0,0-1,0 1,0-2,0 0,2-1,2'));
  await Promise.all([his.reload(), waitForMoves(spectator, 3)]);
  await playAll(his, edges('1,2-2,2'));
  const tab = await openTab(hers);
  await playAll(tab, edges('0,0-0,1'));
  await waitForMoves(hers, 5);
  await tab.close();
  await hers.context().setOffline(true);
  await playAll(his, edges('0,1-0,2'));
  await hers.context().setOffline(false);
  await playByTurns([hers, his], edges('2,0-2,1 2,1-2,2'));
  await playAll(hers, edges('1,0-1,1'));
  assert.equal((await stored(address)).moves.length, 0);

  // Each edge of his run shows before he draws the next.
  for (const [index, edge] of edges('0,1-1,1 1,1-2,1 1,1-1,2').entries()) {
    await playMove(his, edge);
    await Promise.all([hers, spectator].map((page) => waitForMoves(page, 10 + index)));
  }
  await see(hers, 'You lost your stake of 50 XLM.');
  await see(spectator, /wins 4–0$/);
  assert.deepEqual(
    sent.map(({ size }) => size),
    [0, 1],
  );
  await assertCollects(his, bob);
});

test('when the relay dies half way, the match goes on chain and says so', async () => {
  const { alice, address, pages } = await stakedPages();
  await playByTurns(pages, [0, 1, 0, 1]);
  await waitForMoves(pages[0], 4);
  await devnet.cutNostr();
  await see(pages[1], 'The relay is out of reach, so the match is now played on chain.');
  await see(pages[0], 'the match is now played on chain.');
  await playByTurns(pages, [0, 1, 0]);
  await untilStored(address, 7);
  await see(pages[0], /^You win.*, to be confirmed$/);
  await see(pages[1], 'the result is final by');
  await passDeadline();
  await assertCollects(pages[0], alice);
});

test('a loser who closes the tab loses on time', async () => {
  const { alice, address, pages } = await stakedPages();
  await playByTurns(pages, [0, 1, 0, 1]);
  await waitForMoves(pages[0], 4);
  await pages[1].close();
  await playMove(pages[0], 0);
  await passDeadline();
  await see(pages[0], 'Your opponent took too long, so the match is now played on chain.');
  await untilStored(address, 5);
  await passDeadline();
  await assertCollects(pages[0], alice);
});

test('a stale log is answered from any screen, and the cheat loses', async (t) => {
  const [alice, bob] = await Promise.all([funded(), funded()]);
  const address = await arena.accept(await challenge(alice, { game: 'dots', gridSize: 3 }), bob);
  const [page, cheat] = await Promise.all([phoneOf(alice, `match/${address}`), programAt(t, address, bob)]);
  await see(page, INSTANT);
  await playAll(page, edges('0,0-1,0'));
  await seeing(1, cheat.match);
  const postStale = hoard(cheat.channelStore, address);
  await cheat.match.play([
    [1, 0],
    [2, 0],
  ]);
  await playAll(page, edges('0,2-1,2'));
  await seeing(3, cheat.match);

  await page.goto(`${site.url}#/`);
  await page.reload();
  await cheat.match.play([
    [1, 2],
    [2, 2],
  ]);
  await until(async () => (await page.title()).includes('Your turn'));
  await page.goto(`${site.url}#/match/${address}`);
  await playAll(page, edges('0,0-0,1'));
  await seeing(5, cheat.match);
  const { moves } = cheat.match.state;
  cheat.match.instant?.close();

  await page.goto(`${site.url}#/settings`);
  await postStale(ledger, bob, [11]);
  await untilStored(address, 5);
  assert.deepEqual((await stored(address)).moves, moves);
  await passDeadline();
  await until(async () => (await stored(address)).outcome !== null);
  await page.goto(`${site.url}#/match/${address}`);
  await assertCollects(page, alice);
});

test('another device is warned off the match, and can still end it', async () => {
  const { alice, address, pages } = await stakedPages();
  await Promise.all(pages.map((page) => page.context().close()));
  const page = await phoneOf(alice, `match/${address}`);
  await see(page, 'This match’s signed turns are in the browser where you began it');
  await playMove(page, 0);
  await see(page, 'Go on where you began it.');
  assert.equal((await stored(address)).channel?.stage, 'open');
  await press(page, 'Go on here anyway');
  await until(async () => (await stored(address)).channel?.stage === 'on-chain');
  await passDeadline();
  await press(page, 'Call the match off');
  await see(page, 'Your 50 XLM is ready to collect.');
});

test('a wallet is asked twice for its first instant match, and once for a rematch', async () => {
  const wallet = createWallet(await funded());
  const host = await browser.open(`${site.url}#/account`, { prepare: wallet.install, viewport: SMALL_PHONE });
  await connectWallet(host);
  await host.goto(`${site.url}#/new/connect-four?mode=chain`);
  await startMatch(host, { options: ['A bot', '5 min'] });
  wallet.prompts = 0;
  // The offer is drawn anew, with its buttons, when the bot has opened its side.
  await see(host, 'Your opponent wants to play instantly.');
  await assertInReach(host.getByRole('button', { name: 'Play instantly' }));
  await press(host, 'Play instantly');
  await see(host, INSTANT);
  await playMove(host, 3);
  await waitForMoves(host, 2);
  assert.equal(wallet.prompts, 2);
  assert.equal(await host.getByRole('button', { name: 'Take back' }).count(), 0);

  await press(host, 'Resign');
  await press(host, 'Yes, resign');
  await see(host, 'by resignation');
  await press(host, 'Rematch');
  await see(host, INSTANT);
  await waitForMoves(host, 1);
  assert.equal(wallet.prompts, 2 + ['resign', 'rematch', 'open'].length);
});

test('a long clock only offers it, and a match whose opponent declines goes on chain', async () => {
  const host = await browser.open(`${site.url}#/new/connect-four?mode=chain`);
  await startMatch(host);
  await press(host, 'Play instantly');
  await see(host, 'Waiting for your opponent to join instant play.');
  const guest = await browser.open(await inviteLink(host));
  await see(guest, 'Your opponent wants to play instantly.');
  await press(guest, 'Not now');
  await playMove(host, 3);
  await devnet.advance({ seconds: 30, ledgers: 1 });
  await playMove(guest, 4);
  await waitForMoves(host, 2);
  await see(host, 'Instant play did not start, so the match is played on chain.');
});
