// Before each choice the page says what it does to a stake, and afterwards what became of it.

import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { openArena, type NewChallenge } from 'dots-and-boxes-client/arena';
import type { Page } from 'playwright-core';

import { edges, fillSetup, playMove, waitForMoves } from './support/board.ts';
import { assertAccessible, assertInReach, choose, press, see, SMALL_PHONE } from './support/browser.ts';
import { startFaultySite } from './support/faults.ts';
import { forThisFile } from './support/fixture.ts';
import { seeRow } from './support/game-list.ts';
import { fingerOn, middleOfButton } from './support/touch.ts';

const XLM = 10_000_000n;
const STAKE_FIELD = 'Stake from each player';

const { site, browser } = await forThisFile(startFaultySite());
const { network } = site.ledger;
const token = await site.cli.run('contract', 'id', 'asset', '--asset', 'native');
const games = { dots_wasm: site.wasm.dots, connect_four_wasm: site.wasm.connectFour };
const arena = await openArena(network, await site.deploy('arena', { token, ...games }));
await site.configure({ arena: arena.address });
afterEach(() => site.mend());

async function funded(): Promise<Keypair> {
  const key = Keypair.random();
  await network.requestAirdrop(key.publicKey());
  return key;
}

/** A small phone whose built-in key is this one. */
function phoneOf(key: Keypair, route: string): Promise<Page> {
  const account = JSON.stringify({ version: 1, kind: 'built-in', builtInSecret: key.secret() });
  const stored = JSON.stringify({ [`dots-and-boxes:account:${network.passphrase}`]: account });
  const prepare = (page: Page): Promise<unknown> => page.addInitScript(`Object.assign(localStorage, ${stored})`);
  return browser.open(`${site.url}#/${route}`, { viewport: SMALL_PHONE, hasTouch: true, prepare });
}

async function post(creator: Keypair, terms: Partial<NewChallenge>): Promise<string> {
  const expiresAt = (await site.devnet.advance({ ledgers: 1 })).closeTime + 3600;
  return arena.challenge({ game: 'connect-four', moveSeconds: 300, expiresAt, ...terms }, creator);
}

const buttons = (page: Page, name: string): Promise<number> => page.getByRole('button', { name }).count();
const lumensOf = async (key: Keypair): Promise<bigint> => ((await network.balance(key.publicKey())) ?? 0n) / XLM;

test('a win on time is promised, paid through a reload, and the loser is offered no money', async () => {
  const [alice, bob] = await Promise.all([funded(), funded()]);
  const address = await arena.accept(await post(alice, { stake: 50n * XLM }), bob);
  const [late, winner] = await Promise.all([phoneOf(alice, `match/${address}`), phoneOf(bob, `match/${address}`)]);
  await see(late, 'The winner takes 100 XLM. A draw refunds both stakes.');
  assert.equal(await buttons(late, 'Let a bot play'), 0);
  await press(late, 'Resign');
  await see(late, 'You lose your 50 XLM. To get it back instead, make no move');
  await assertAccessible(late);
  await press(late, 'Keep playing');
  await playMove(late, 0);
  await playMove(winner, 1);
  await waitForMoves(late, 2);
  await press(late, 'Offer draw');
  await see(winner, 'offers a draw. It would refund both stakes.');
  await press(winner, 'Decline');
  await see(late, 'The offer was declined.');
  assert.equal(await late.locator('.status').innerText(), 'Your turn');

  await site.devnet.advance({ seconds: 301, ledgers: 1 });
  await see(late, 'You are out of time. You lose your 50 XLM.');
  assert.equal(await late.locator('.status').innerText(), 'Time is up');
  await see(winner, 'is out of time. You win 100 XLM.');
  await assertInReach(winner.getByRole('button', { name: 'Claim the win' }));
  await winner.goto(`${site.url}#/`);
  await Promise.all([press(late, 'Back to the arena'), press(winner, '100 XLM to collect')]);
  await see(late, 'Your time is up');
  await see(late, 'There is nothing to collect.');
  assert.equal(await buttons(late, 'Collect'), 0);
  await seeRow(winner, /is out of time Won 100 XLM, to collect/);
  await see(winner, /^100 XLM$/);

  // The claim goes through. Settling and the withdrawal are left to the page that comes after.
  const before = await lumensOf(bob);
  await site.loseAnswerTo(() => press(winner, 'Collect'));
  await winner.reload();
  assert.equal((await arena.getMatch(address)).stage, 'accepted');
  site.mend();
  await see(winner, '100 XLM has been paid to your account.');
  assert.ok([99n, 100n].includes((await lumensOf(bob)) - before));
  await Promise.all([winner, late].map((page) => page.goto(`${site.url}#/match/${address}`)));
  await see(winner, 'You won 100 XLM. It has been paid to your account.');
  await see(late, 'You lost your stake of 50 XLM.');
});

test('a second match of the day is unrated before it is paid for, and winnings and refunds show at the board', async () => {
  const [alice, bob] = await Promise.all([funded(), funded()]);
  const first = await post(alice, { game: 'dots', gridSize: 2 });
  const page = await phoneOf(bob, `arena/challenge/${first}`);
  await press(page, 'Accept…');
  await see(page, /^The match isRated$/);
  await press(page, /^Play$/);
  await waitForMoves(page, 0);
  const rated = await site.ledger.join(page.url().split('/').at(-1) ?? '');
  for (const [index, edge] of edges('0,0-1,0 0,1-1,1 0,0-0,1 1,0-1,1').entries()) {
    await rated.use({ signer: index % 2 === 0 ? alice : bob });
    await rated.play(edge);
  }
  await press(page, 'Back to the arena');
  await press(page, 'Record the results');
  await see(page, 'Your results are recorded.');
  await choose(page, 'King of the Chain');
  await page.getByRole('row', { name: '1 You 1', exact: true }).waitFor();

  await page.goto(`${site.url}#/arena/challenge/${await post(alice, { stake: 7n * XLM })}`);
  await press(page, 'Accept…');
  await see(page, /^The match isUnrated$/);
  await press(page, 'Stake 7 XLM and play');
  await waitForMoves(page, 0);
  await see(page, /^Unrated$/);
  await (await site.ledger.join(page.url().split('/').at(-1) ?? '', { signer: alice })).resign(0);
  await see(page, 'You won 14 XLM.');
  await assertInReach(page.getByRole('button', { name: 'Collect 14 XLM' }));
  await press(page, 'Collect 14 XLM');
  await see(page, '14 XLM has been paid to your account.');

  await site.devnet.advance({ seconds: 86_400, ledgers: 1 });
  await page.goto(`${site.url}#/arena/challenge/${await post(alice, { stake: 2n * XLM })}`);
  await press(page, 'Accept…');
  await see(page, /^The match isRated$/);
  await press(page, 'Stake 2 XLM and play');
  await waitForMoves(page, 0);
  await site.devnet.advance({ seconds: 301, ledgers: 1 });
  await see(page, 'Calling it off refunds your 2 XLM.');
  await press(page, 'Call the match off');
  await see(page, 'Your 2 XLM is ready to collect.');
  await see(page, 'Collect 2 XLM');
});

test('a challenge is refused at Review, reports in reach, is posted once, and is refunded', async () => {
  const alice = await funded();
  const page = await phoneOf(alice, 'arena/new');
  const alert = page.getByRole('alert');
  await fillSetup(page, { fields: { [STAKE_FIELD]: String(await lumensOf(alice)) } });
  await press(page, 'Review');
  await see(page, 'which is too little for the 9,999 XLM stake');
  await assertInReach(alert);
  await fillSetup(page, { options: ['12×12'], fields: { [STAKE_FIELD]: '5' } });
  assert.equal(await alert.count(), 0, 'an edit takes the failure away');
  await page.getByRole('group', { name: 'Time for each move' }).getByRole('radio', { name: '1 day' }).check();
  await press(page, 'Review');
  await see(page, 'Choose less time for each move, a smaller board, or no stake.');
  assert.deepEqual([await buttons(page, 'Try again'), site.relay.count('sendTransaction')], [0, 0]);

  await choose(page, '3×3');
  // A second tap lands on the button that signs, the moment that it appears.
  await page.evaluate(() => {
    const watcher = new MutationObserver(() => {
      const sign = [...document.querySelectorAll('button')].find(({ textContent }) => textContent.startsWith('Stake'));
      if (sign) watcher.disconnect();
      sign?.click();
    });
    watcher.observe(document.body, { subtree: true, childList: true });
  });
  await press(page, 'Review');
  await page.getByRole('button', { name: 'Stake 5 XLM and post', disabled: false }).waitFor();
  assert.equal(await page.locator('.banner .notice').count(), 0);
  const slow = Promise.withResolvers<'drop'>();
  site.relay.on('simulateTransaction', () => slow.promise);
  const finger = await fingerOn(page);
  await finger.tap(await middleOfButton(page, 'Stake 5 XLM and post'));
  await assertInReach(page.getByText('Posting the challenge…'));
  assert.equal(await page.locator('[data-busy]').innerText(), 'Stake 5 XLM and post');
  slow.resolve('drop');
  await assertInReach(alert.getByRole('button', { name: 'Try again' }));
  site.mend();
  await finger.doubleTap(await middleOfButton(page, 'Try again'));
  await see(page, 'The arena holds your 5 XLM.');
  assert.equal((await arena.getChallenges(alice.publicKey())).length, 1);

  await site.devnet.advance({ seconds: 3700, ledgers: 1 });
  await see(page, 'This challenge has expired.');
  await press(page, 'Collect 5 XLM');
  await see(page, '5 XLM has been paid to your account.');
  await page.reload();
  await see(page, 'Refunded: your 5 XLM is back in your account.');
  await see(page, 'This challenge closed without a match.');
});
