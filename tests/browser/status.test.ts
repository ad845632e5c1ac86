// Home, My games, the arena, a match and its replay say the same of each game. The other player is the npm client.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { Keypair } from '@stellar/stellar-sdk';
import type { ChainMatch } from 'dots-and-boxes-client';
import type { Page } from 'playwright-core';

import { fillSetup, playMove, waitForMoves } from './support/board.ts';
import { assertAccessible, press, see, seeNo } from './support/browser.ts';
import { openTab, until } from './support/faults.ts';
import { cutOff, goHome, openRow, rows, seeRow, waitForTitle } from './support/game-list.ts';
import { FOUR_ACROSS } from './support/games.ts';
import { asPhone, cutRpc, freeze } from './support/phone.ts';
import { stakedForThisFile, XLM } from './support/staked.ts';
import { connectWallet, createWallet } from './support/wallet.ts';

const { site, devnet, ledger, arena, funded, phoneOf, challenge, pageAndProgram, stored } = await stakedForThisFile();

const visit = (page: Page, route: string): Promise<unknown> => page.goto(`${site.url}#/${route}`);
const collectButtons = (page: Page): Promise<number> => page.getByRole('button', { name: 'Collect' }).count();

/** A staked match that a new opponent resigns. */
async function win(winner: Keypair, lumens: bigint): Promise<string> {
  const loser = await funded();
  const address = await arena.accept(await challenge(loser, { stake: lumens * XLM }), winner);
  await (await ledger.join(address, { signer: loser })).resign(0);
  return address;
}

/** Connect Four outside the arena, as each of its players holds it. */
async function friendly(players: readonly [Keypair, Keypair], moveSeconds?: number): Promise<[ChainMatch, ChainMatch]> {
  const [one, two] = players;
  const terms = { game: 'connect-four', moveSeconds, players: [one.publicKey(), two.publicKey()] } as const;
  const first = await ledger.create(terms, { signer: one });
  return [first, await ledger.join(first.address, { signer: two })];
}

async function playByTurns(seats: readonly [ChainMatch, ChainMatch], moves: readonly number[]): Promise<void> {
  for (const move of moves) {
    const mover = seats[(await seats[0].refresh()).turn];
    await mover.refresh();
    await mover.play(move);
  }
}

/** Holds back the pages' transactions until each has sent one, so that none is made in view of another. */
async function holdSends(pages: readonly Page[]): Promise<{ sent: Promise<unknown>; release: () => void }> {
  const released = Promise.withResolvers<undefined>();
  const arrivals = pages.map(() => Promise.withResolvers<undefined>());
  for (const [index, page] of pages.entries()) {
    await page.route('**/rpc', async (route) => {
      if (route.request().postData()?.includes('"sendTransaction"')) {
        arrivals[index]?.resolve(undefined);
        await released.promise;
      }
      await route.fallback();
    });
  }
  return { sent: Promise.all(arrivals.map(({ promise }) => promise)), release: () => released.resolve(undefined) };
}

test('a win is to collect until it is paid, on every screen, and ratings follow the order of play', async () => {
  const me = await funded();
  const [first, second] = [await win(me, 100n), await win(me, 7n)];
  const rating = async (): Promise<number> => (await arena.getPlayer(me.publicKey())).ratings['connect-four'].elo;
  const page = await phoneOf(me, '');
  await seeRow(page, 'Won 14 XLM, to collect');
  await openRow(page, 'Won 200 XLM, to collect');
  await see(page, 'You won 200 XLM.');
  await see(page, 'Collect 214 XLM');
  const tab = await openTab(page, `${site.url}#/games/${first}`);
  await see(tab, 'You win by resignation');
  await see(tab, 'Won 200 XLM, to collect');
  await press(page, 'Back to the arena');
  await seeRow(page, 'Won 200 XLM, to collect');
  await page.getByRole('button', { name: 'Collect' }).click();
  await see(page, '214 XLM has been paid to your account.');
  await see(tab, 'Won 200 XLM, paid');
  await goHome(page);
  await seeRow(page, 'Won 200 XLM, paid Rating 1516 (+16)');
  await seeRow(page, `Won 14 XLM, paid Rating ${await rating()} (+`);

  // Settled by somebody else, for more than the wins that were paid. The newer goes first, so neither total is in order.
  const [older, newer] = [await win(me, 150n), await win(me, 200n)];
  for (const address of [newer, older]) await arena.settle(address, await funded());
  await visit(page, 'games');
  await seeRow(page, /Won 300 XLM, to collect Rating \+1\d /);
  await seeRow(page, /Won 400 XLM, to collect Rating \+1\d /);
  assert.deepEqual(await cutOff(page), []);
  await assertAccessible(page);

  // Another browser, which has only the chain to go by.
  const other = await phoneOf(me, `match/${second}`);
  await see(other, 'You won 14 XLM. It has been paid to your account.');
  assert.equal(await collectButtons(other), 0);
  await goHome(other);
  await see(other, '700 XLM to collect');
  await seeRow(other, 'Won 400 XLM, to collect');
});

test('a cancelled stake has a row, and is refunded only once it has been collected', async () => {
  const me = await funded();
  const id = await challenge(me, { stake: 5n * XLM });
  const page = await phoneOf(me, `arena/challenge/${id}`);
  await press(page, 'Cancel the challenge');
  await openRow(page, /Cancelled 5 XLM to collect/);
  await see(page, 'Your 5 XLM is ready to collect.');
  const tab = await openTab(page, site.url);
  assert.equal(await (await seeRow(tab, '5 XLM to collect')).getByRole('button').count(), 0);
  await press(page, 'Collect 5 XLM');
  await seeRow(tab, /Cancelled 5 XLM refunded/);

  await arena.cancel(await challenge(me, { stake: 9n * XLM }), me);
  await seeRow(tab, '9 XLM to collect');
  await page.reload();
  await see(page, 'Refunded: your 5 XLM is back in your account.');
  assert.equal(await collectButtons(page), 0);
});

test('the arena lists an instant match by its turn and time, and a challenge that names me', async (t) => {
  const { alice, page, his } = await pageAndProgram(t);
  await arena.accept(await challenge(alice, { stake: 0n, moveSeconds: 1500, game: 'dots' }), await funded());
  await challenge(await funded(), { stake: 3n * XLM, opponent: alice.publicKey() });
  await playMove(page, 3);
  await until(() => Promise.resolve(his.state.moves.length === 1));
  await press(page, 'Back to the arena');
  await seeRow(page, /Connect Four.* to move \d+:\d\d left/);
  await seeRow(page, /Dots 6×6.*Your turn 2\d:\d\d left/);
  await seeRow(page, /Challenges you .*3 XLM each/);
  assert.equal(await page.getByText('Nobody else is waiting').isVisible(), false);
  await his.play(3);
  await seeRow(page, /Connect Four.*Your turn \d+:\d\d left/);
  const listed = async (): Promise<string[]> =>
    (await rows(page).allTextContents()).map((text) => text.replace(/\d+:\d\d|\dh \d\dm/, 'TIME'));
  const inArena = await listed();
  assert.match(inArena.join('\n'), /^Connect Four.*Your turn TIME left50 XLM each.*\nDots.*\n.*Challenges you.*$/);
  await assertAccessible(page);
  await goHome(page);
  await page.getByRole('region', { name: 'My games' }).waitFor();
  assert.deepEqual(await listed(), inArena);
});

test('a staked match offers no help, and a draw only once the last move has gone through', async () => {
  const [me, rival] = await Promise.all([funded(), funded()]);
  const page = await phoneOf(me, `match/${await arena.accept(await challenge(me), rival)}`);
  await see(page, 'Waiting for your opponent to join instant play.');
  await playMove(page, 3);
  await see(page, 'Play on chain now');
  assert.deepEqual(await page.locator('.tool').allInnerTexts(), ['Offer draw', 'Resign', 'Replay', 'Export log']);
  const draw = page.getByRole('button', { name: 'Offer draw' });
  await draw.dispatchEvent('click');
  await see(page, 'Your move has to go through first.');
  await press(page, 'Play on chain now');
  await draw.click();
  await see(page, 'Waiting for an answer.');
  await seeNo(page, 'Asking…');
  await draw.dispatchEvent('click');
  await see(page, 'Your offer awaits its answer.');
});

test('posting the same terms again posts them, unless it was a retry, which says so', async () => {
  const me = await funded();
  const page = await phoneOf(me, 'arena/new');
  const posted = async (): Promise<number> => (await arena.getPlayer(me.publicKey())).challenges;
  async function post(): Promise<void> {
    await fillSetup(page, { fields: { 'Stake from each player': '2,5' } });
    await press(page, 'Review');
    await press(page, 'Stake 2.5 XLM and post');
  }
  // The player leaves before the result, and so may not know of it.
  const { sent, release } = await holdSends([page]);
  await post();
  await sent;
  await visit(page, 'settings');
  release();
  await see(page, 'went through');
  await visit(page, 'arena/new');
  await post();
  await see(page, 'Your earlier try at these terms went through, so nothing more was posted or paid.');
  assert.equal(await posted(), 1);

  await press(page, 'Post another');
  await post();
  await see(page, 'The arena holds your 2.5 XLM.');
  await seeNo(page, 'Your earlier try');
  assert.equal(await posted(), 2);
  for (const { id } of await arena.getChallenges(me.publicKey())) await arena.cancel(id, me);
});

test('a cancellation that comes too late says so at the board, until the first move', async () => {
  const [me, rival] = await Promise.all([funded(), funded()]);
  const id = await challenge(me, { moveSeconds: 3600 });
  const page = await phoneOf(me, `arena/challenge/${id}`);
  const { sent, release } = await holdSends([page]);
  await press(page, 'Cancel the challenge');
  await sent;
  await arena.accept(id, rival);
  release();
  const told = 'Your challenge was accepted before you could cancel it. The match is on, with your 50 XLM at stake.';
  await see(page, told);
  await playMove(page, 3);
  await seeNo(page, told);
});

test('with a wallet connected, the built-in key’s money is shown and collected', async () => {
  const [me, wallet] = [await funded(), createWallet()];
  await win(me, 20n);
  const page = await phoneOf(me, 'account', { prepare: wallet.install });
  await connectWallet(page);
  await goHome(page);
  await press(page, /^40 XLM to collect/);
  await see(page, 'This is for the built-in key of this browser');
  await page.getByRole('button', { name: 'Collect' }).click();
  await see(page, '40 XLM has been paid');
  assert.deepEqual([(await arena.getAgenda(me.publicKey())).collectable, wallet.prompts], [0n, 0]);
});

test('with a wallet connected, a challenge that names the built-in key is accepted by that key', async () => {
  const [me, wallet] = [await funded(), createWallet(await funded())];
  const id = await challenge(await funded(), { stake: 0n, opponent: me.publicKey() });
  const page = await phoneOf(me, 'account', { prepare: wallet.install });
  await connectWallet(page);
  await goHome(page);
  await openRow(page, 'Challenges you');
  await press(page, 'Accept…');
  await press(page, /^Play$/);
  await waitForMoves(page, 0);
  assert.deepEqual([(await arena.getChallenge(id)).stage, wallet.prompts], ['accepted', 0]);
});

test('a wallet’s challenge is still the player’s own once the built-in key is in use', async () => {
  const wallet = createWallet(await funded());
  const page = await phoneOf(await funded(), 'account', { prepare: wallet.install });
  await connectWallet(page);
  await visit(page, 'arena/new');
  await press(page, 'Review');
  await press(page, 'Post the challenge');
  await see(page, 'Waiting for an opponent');
  await visit(page, 'account');
  await press(page, 'Use the built-in key');
  await see(page, 'Your built-in key');
  await page.evaluate(() => localStorage.removeItem('dots-and-boxes:games'));
  await goHome(page);
  await page.reload();
  await seeRow(page, 'Waiting for an opponent');
  assert.equal(await page.title(), 'Dots and Boxes');
  const [{ id } = assert.fail('none')] = await arena.getChallenges(wallet.address);
  await devnet.advance({ seconds: 3700, ledgers: 1 });
  await arena.cancel(id, await funded());
});

test('a list of games that cannot be read is set aside, beside an earlier release’s', async () => {
  const me = await funded();
  await win(me, 2n);
  const page = await phoneOf(me, '');
  await seeRow(page, 'Won 4 XLM');
  const released = `dots-and-boxes:watcher:${me.publicKey()}`;
  const name = `dots-and-boxes:watcher:${devnet.passphrase}:${me.publicKey()}:${arena.address}`;
  const read = (key: string): Promise<string | null> => page.evaluate((it) => localStorage.getItem(it), key);
  await page.goto(`${site.url}icon.svg`);
  const later = JSON.stringify({ version: 1, saved: '{"version":99}' });
  await page.evaluate((all) => void Object.assign(localStorage, all), { [released]: await read(name), [name]: later });
  await page.goto(site.url);
  await until(async () => (await read(name))?.includes(me.publicKey()) === true);
  assert.equal(await read(`${name}:unreadable`), later);
  await seeRow(page, 'Won 4 XLM');
});

test('a deadline that passes unread is not a loss on time', async () => {
  const [me, rival] = await Promise.all([funded(), funded()]);
  const seats = await friendly([rival, me], 3600);
  await playByTurns(seats, [0, 1]);
  const page = await phoneOf(me, '', { prepare: asPhone });
  await seeRow(page, / to move .* left/);
  const mend = await cutRpc(page);
  await devnet.advance({ seconds: 3000, ledgers: 1 });
  await playByTurns(seats, [0]);
  await devnet.advance({ seconds: 700, ledgers: 1 });
  await (
    await freeze(page)
  )(3700);
  await seeRow(page, /Last seen: G\w{3}…\w{4} to move On chain/);
  await see(page, 'games on chain may have moved on');
  await mend();
  await seeRow(page, /Your turn 4\d:\d\d left/);
  await devnet.advance({ seconds: 3000, ledgers: 1 });
  await seeRow(page, 'Your time is up');
});

test('a rematch is announced, starts when both ask at once, and leaves each game in the history', async () => {
  const [me, rival] = await Promise.all([funded(), funded()]);
  const seats = await friendly([me, rival]);
  const { address } = seats[0];
  await playByTurns(seats, FOUR_ACROSS.slice(0, -1));
  const page = await phoneOf(me, '');
  await seeRow(page, 'Your turn');

  // The first game is never opened here.
  await playByTurns(seats, FOUR_ACROSS.slice(-1));
  await seeRow(page, 'You won');
  await seats[1].refresh();
  await seats[1].offer(1, 'rematch');
  await waitForTitle(page, '(1) Rematch offered · Dots and Boxes');
  await seeRow(page, 'You won Offers a rematch');
  await seats[0].offer(0, 'rematch');
  await playByTurns(seats, [6, 6]);
  await seats[0].resign(0);

  const his = await phoneOf(rival, `match/${address}`);
  await visit(page, `match/${address}`);
  const { sent, release } = await holdSends([page, his]);
  await Promise.all([page, his].map((each) => press(each, 'Rematch')));
  await sent;
  release();
  await Promise.all([page, his].map((each) => waitForMoves(each, 0)));
  assert.equal((await stored(address)).outcome, null);

  await visit(page, 'games');
  await page.reload();
  await seeRow(page, 'Your turn');
  const history = await page.getByRole('region', { name: 'History' }).locator('strong').allTextContents();
  assert.deepEqual(history, ['You lost by resignation', 'You won']);
  await cutRpc(page);
  await openRow(page, 'You won');
  await see(page, '7 / 7');
  await page.locator('.review').waitFor();
  await page.goBack();
  await openRow(page, 'You lost');
  await see(page, '2 / 2');
});

test('a match on chain that is removed in one tab comes back only if it is played on in another', async () => {
  const [me, rival] = await Promise.all([funded(), funded()]);
  const [hers] = await friendly([rival, me]);
  const page = await phoneOf(me, `match/${hers.address}`);
  await waitForMoves(page, 0);
  const tab = await openTab(page, site.url);
  await press(tab, 'Remove Connect Four');
  await press(tab, 'Remove it');
  const isSaved = (): Promise<boolean> =>
    page.evaluate((address) => `dots-and-boxes:match:${address}` in localStorage, hers.address);
  await until(async () => !(await isSaved()));
  await hers.play(3);
  await waitForMoves(page, 1);
  assert.deepEqual([await isSaved(), await rows(tab).count()], [false, 0]);
  await playMove(page, 3);
  await seeRow(tab, 'to move');
});
