// Rated live games, with a wallet that counts its prompts.

import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';

import type { Page } from 'playwright-core';

import { edges, inviteLink, playByTurns, playMove, waitForMoves } from './support/board.ts';
import { assertAccessible, assertGameInView, choose, press, see, seeNo, SMALL_PHONE } from './support/browser.ts';
import { goHome, openRow, rows, seeRow } from './support/game-list.ts';
import { inTurnOrder } from './support/live.ts';
import { stakedForThisFile, XLM } from './support/staked.ts';
import { connectWallet, createWallet, type TestWallet } from './support/wallet.ts';

const { site, browser, devnet, ledger, arena, token, funded, phoneOf } = await stakedForThisFile();

const FIRST_WINS = [0, 1, 0, 1, 0, 1, 0];

async function withWallet(): Promise<{ page: Page; wallet: TestWallet }> {
  const wallet = createWallet(await funded());
  const page = await browser.open(`${site.url}#/account`, { viewport: SMALL_PHONE, prepare: wallet.install });
  await connectWallet(page);
  await goHome(page);
  await press(page, 'Rated games');
  return { page, wallet };
}

async function setBudget(page: Page): Promise<void> {
  await see(page, 'can lose its budget, and any winnings that refill the budget');
  await press(page, 'Review the budget');
  await press(page, 'Set a budget of 20 XLM');
}

test('a staked game, its rematch and the payout need no prompt but the budget and the last withdrawal', async () => {
  const sponsor = await funded();
  for (const number of [0, 1]) await arena.addMatch({ game: 'connect-four' }, number, sponsor);
  const players = await Promise.all([withWallet(), withWallet()]);
  const [one, other] = players;
  const prompts = (): number[] => players.map(({ wallet }) => wallet.prompts);
  await Promise.all(players.map(({ page }) => setBudget(page)));
  await see(one.page, 'Winnings refill it up to 20 XLM.');
  await assertAccessible(one.page);
  for (const option of ['Connect Four', '5 XLM']) await choose(one.page, option);
  await press(one.page, 'Find an opponent');
  await press(other.page, 'Seeks Connect Four · 5 XLM');
  await see(other.page, 'Each stakes 5 XLM');
  await press(other.page, 'Find an opponent');

  const [winner, loser] = await inTurnOrder(one.page, other.page);
  await see(winner, '5 XLM each');
  await assertGameInView(winner);
  await playByTurns([winner, loser], FIRST_WINS);
  await see(winner, 'You won 10 XLM. It refills your budget');
  await see(loser, 'You lost your stake of 5 XLM.');

  await press(loser, 'Rematch');
  await press(winner, 'Accept');
  await see(loser, /^Your turn$/);
  await playByTurns([loser, winner], [3, 3]);
  await waitForMoves(loser, 2);
  loser.once('dialog', (dialog) => void dialog.accept());
  await loser.reload();
  await playMove(loser, 4);
  await waitForMoves(winner, 3);
  for (const name of ['Resign', 'Yes, resign']) await press(loser, name);
  await see(winner, 'You won 10 XLM. It refills your budget');
  assert.deepEqual(prompts(), [1, 1]);

  await goHome(winner);
  await seeRow(winner, /You won by resignation\s+Won 10 XLM Unrated/);
  await seeRow(winner, /You won\s+Won 10 XLM Rated/);
  assert.equal(await rows(winner).count(), 2);
  await openRow(winner, /You won\s+Won/);
  await see(winner, '7 / 7');

  const { wallet } = winner === one.page ? one : other;
  const balance = async (): Promise<bigint> => (await ledger.network.balance(wallet.address)) ?? 0n;
  const before = await balance();
  await winner.goto(`${site.url}#/rated`);
  await press(winner, 'Withdraw 10 XLM');
  await see(winner, '10 XLM has been paid to your account.');
  assert.equal(((await balance()) - before + XLM / 2n) / XLM, 10n);
  assert.deepEqual(prompts().toSorted(), [1, 2]);

  await press(winner, 'Revoke the key');
  await press(winner, 'Withdraw 20 XLM');
  await see(winner, '20 XLM has been paid to your account.');
  await press(winner, 'Take back the key’s lumens');
  await seeNo(winner, 'Take back the key’s lumens');
  assert.equal((await arena.getLivePlayer(wallet.address)).key, null);
  assert.ok((await balance()) - before > 34n * XLM);
});

test('an invitation stakes nothing until its guest has a budget and accepts, and an empty pool is priced first', async () => {
  const host = await phoneOf(await funded(), 'rated');
  await setBudget(host);
  await choose(host, '1 XLM');
  await press(host, 'Invite a friend');
  await see(host, 'The arena has no free match for this board now.');
  await press(host, 'Pay it');
  const link = await inviteLink(host);

  const guest = await browser.open(link, { viewport: SMALL_PHONE });
  await see(guest, 'Dots 4×4 · 1 XLM');
  await press(guest, 'Set a budget');
  await setBudget(guest);
  await see(guest, 'Stake 1 XLM and play');
  assert.equal((await arena.getPool({ game: 'dots', gridSize: 4 })).matches[0]?.round, null);
  await press(guest, 'Stake 1 XLM and play');
  const [first, second] = await inTurnOrder(host, guest);
  const watcher = await browser.open(link, { viewport: SMALL_PHONE });
  await see(watcher, 'Watching');

  await press(first, 'Offer draw');
  await press(second, 'Accept');
  await Promise.all([first, second].map((page) => see(page, 'You keep your 1 XLM.')));
  await see(watcher, 'Drawn by agreement');
  await goHome(host);
  await seeRow(host, /Drawn 0–0 1 XLM kept/);
  assert.equal(await rows(host).count(), 1);
});

test('with the relay down and the opponent gone, a game is played on chain, and is won from the home page', async () => {
  await arena.addMatch({ game: 'dots', gridSize: 6 }, 0, await funded());
  const players = await Promise.all([withWallet(), withWallet()]);
  for (const { page } of players) {
    await setBudget(page);
    await choose(page, 'Dots 6×6');
    await press(page, 'Find an opponent');
  }
  const [first, second] = await inTurnOrder(players[0].page, players[1].page);
  assert.deepEqual(await first.getByRole('timer').allInnerTexts(), ['5:00', '5:00']);
  await playByTurns([first, second], edges('0,0-1,0 1,0-2,0'));
  await waitForMoves(first, 2);
  await second.context().close();
  await devnet.cutNostr();
  await playByTurns([first, second], edges('2,0-3,0'));
  await see(first, 'the match is now played on chain');
  await first.waitForFunction(() => JSON.stringify(localStorage).includes('on-chain'));

  await goHome(first);
  first.once('dialog', (dialog) => void dialog.accept());
  await first.reload();
  await see(first, /^Your game with .* is under way/);
  await devnet.advance({ seconds: 1000, ledgers: 1 });
  await seeRow(first, /You won on time 0–0 Rated/);
  assert.deepEqual(
    players.map(({ wallet }) => wallet.prompts),
    [1, 1],
  );
});

async function replaceArena(t: TestContext): Promise<void> {
  const code = { dots_wasm: site.wasm.dots, connect_four_wasm: site.wasm.connectFour };
  const earlierArenas = [{ arena: arena.address, wasm: site.wasm }];
  await site.configure({ arena: await site.deploy('arena', { token, ...code }), earlierArenas });
  t.after(() => site.configure({ arena: arena.address, earlierArenas: undefined }));
}

test('a staked game in an arena that the site has replaced is shown and defended, and has no rematch', async (t) => {
  const board = { game: 'connect-four' } as const;
  await arena.addMatch(board, (await arena.getPool(board)).size, await funded());
  const pages = await Promise.all([phoneOf(await funded(), 'rated'), phoneOf(await funded(), 'rated')]);
  await Promise.all(pages.map(setBudget));
  for (const page of pages) {
    for (const option of ['Connect Four', '5 XLM']) await choose(page, option);
    await press(page, 'Find an opponent');
  }
  const [first, second] = await inTurnOrder(...pages);
  await playByTurns([first, second], [0, 1]);
  await waitForMoves(first, 2);

  await replaceArena(t);
  await goHome(second);
  for (const page of pages) page.once('dialog', (dialog) => void dialog.accept());
  await Promise.all(pages.map((page) => page.reload()));
  await see(second, /^Your game with .* is under way/);
  await waitForMoves(first, 2);
  for (const name of ['Resign', 'Yes, resign']) await press(first, name);
  await seeRow(second, /You won by resignation\s+Won 10 XLM/);
  await openRow(second, /You won by resignation/);
  await see(second, 'You won 10 XLM. It refills your budget');
  await see(second, 'Export log');
  assert.equal(await second.getByRole('button', { name: 'Rematch' }).count(), 0);
});

test('a budget in an arena that the site has replaced can be freed and collected', async (t) => {
  const page = await phoneOf(await funded(), 'rated');
  await setBudget(page);
  await see(page, 'Winnings refill it up to 20 XLM.');
  await replaceArena(t);
  await page.goto(`${site.url}#/arena`);
  await page.reload();
  await press(page, 'Free the budget of 20 XLM');
  await press(page, 'Collect 20 XLM');
  await see(page, '20 XLM has been paid to your account.');
});
