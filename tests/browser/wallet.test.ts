// Playing with a wallet, and what can go wrong on the way to a match.

import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';

import { Keypair, Networks, StrKey } from '@stellar/stellar-sdk';
import { createClient } from 'dots-and-boxes-client';
import type { Page } from 'playwright-core';

import { edges, fillSetup, inviteLink, playByTurns, playMove, startMatch, waitForMoves } from './support/board.ts';
import { assertAccessible, press, see, seeNo } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { startChainSite } from './support/site.ts';
import { connectWallet, createWallet, type TestWallet } from './support/wallet.ts';

const { site, browser } = await forThisFile(startChainSite());
const { passphrase, friendbotUrl } = site.devnet;
afterEach(() => site.configure({ passphrase, friendbotUrl }));

const NEW_MATCH = `${site.url}#/new/connect-four?mode=chain`;

async function withWallet({ funded = true } = {}): Promise<[Page, TestWallet]> {
  const wallet = createWallet();
  const page = await browser.open(`${site.url}#/account`, { prepare: wallet.install });
  await connectWallet(page);
  if (funded) {
    await press(page, 'Get test coins');
    await see(page, /\d XLM$/);
  }
  await page.goto(NEW_MATCH);
  return [page, wallet];
}

const balanceOf = async (page: Page): Promise<number> =>
  parseFloat((await page.locator('.amount').first().innerText()).replaceAll(',', ''));

test('one approval funds a session key and one per match names it; moves need none; the rest comes back', async () => {
  const [page, wallet] = await withWallet();
  await startMatch(page);
  assert.equal(wallet.prompts, 1);
  await press(page, 'Use a session key');
  const guest = await browser.open(await inviteLink(page));
  await page
    .getByText(/session key/)
    .first()
    .waitFor({ state: 'detached' });
  assert.equal(wallet.prompts, 3);
  await playByTurns([page, guest], [0, 1]);
  await page.reload();
  await playMove(page, 2);
  await waitForMoves(guest, 3);
  assert.equal(wallet.prompts, 3);

  await page.goto(NEW_MATCH);
  await startMatch(page);
  await press(page, 'Use a session key');
  await page
    .getByText(/session key/)
    .first()
    .waitFor({ state: 'detached' });
  await playMove(page, 3);
  await waitForMoves(page, 1);
  assert.equal(wallet.prompts, 5);

  await press(page, 'Account');
  await see(page, 'Take back what is left');
  await assertAccessible(page);
  const before = await balanceOf(page);
  await press(page, 'Take back what is left');
  await see(page, 'No money is on a session key.');
  const returned = (await balanceOf(page)) - before;
  assert.ok(returned > 2.4 && returned < 2.5, `${returned} XLM`);
  assert.equal(wallet.prompts, 5);
});

test('the browser is asked to keep the session key, and if it does not, the wallet gets the money back', async () => {
  const [page] = await withWallet();
  await page.evaluate('void (navigator.storage.persist = async () => (window.wasAsked = true))');
  await startMatch(page);
  await press(page, 'Use a session key');
  await page
    .getByText(/session key/)
    .first()
    .waitFor({ state: 'detached' });
  assert.equal(await page.evaluate('window.wasAsked'), true);
  const saved = await page.evaluate(() => {
    const name = Object.keys(localStorage).find((key) => key.includes(':session-key:')) ?? '';
    const text = localStorage.getItem(name) ?? '';
    localStorage.removeItem(name);
    return JSON.parse(text) as { secret: string };
  });

  await press(page, 'Account');
  await page.getByText('Money on a lost key').click();
  await page.getByLabel('The lost key’s address').fill(Keypair.fromSecret(saved.secret).publicKey());
  await press(page, 'Recover the money');
  await see(page, /^2\.49\d+ XLM has been paid to your account/);
});

test('a key from before wallets were its signers gets one only if it can spare the reserve', async () => {
  const { rpcUrl } = site.devnet;
  const ledger = await createClient({ rpcUrl, networkPassphrase: passphrase });
  const payer = Keypair.random();
  await ledger.network.requestAirdrop(payer.publicKey());
  for (const [stroops, isOwned] of [
    [5_500_000n, false],
    [10_000_000n, true],
  ] as const) {
    const [page, wallet] = await withWallet();
    const key = ledger.sessionKey();
    await key.fund(stroops, payer);
    const name = `dots-and-boxes:session-key:${passphrase}:${wallet.address}`;
    await page.evaluate((all) => void Object.assign(localStorage, all), {
      [name]: JSON.stringify({ version: 1, secret: key.secret }),
    });
    await startMatch(page);
    await press(page, 'Use a session key');
    await seeNo(page, /session key/);
    assert.deepEqual([await key.hasOwner(wallet.address), wallet.prompts], [isOwned, 2]);
  }
});

test('a move is pending while the wallet asks, with its fee, and rolls back if it is rejected', async () => {
  const [page, wallet] = await withWallet();
  await startMatch(page);
  await press(page, 'Not now');
  const answer = Promise.withResolvers<boolean>();
  wallet.approve = () => answer.promise;
  await playMove(page, 3);
  await see(page, /Approve “drop piece” in your wallet\. The fee is at most 0\.\d+ XLM\./);
  assert.equal(await page.locator('.piece[data-pending]').count(), 1);

  answer.resolve(false);
  await see(page, /^That move was not played\. The wallet did not sign\. .* switch it back to G/);
  await page.locator('.piece').waitFor({ state: 'detached' });
  wallet.approve = () => true;
  await playMove(page, 4);
  await waitForMoves(page, 1);
  assert.equal(await page.getByRole('alert').count(), 0);
});

test('a challenge link names the opponent, who takes the seat by the match’s link', async () => {
  const [challenged] = await withWallet();
  await press(challenged, 'Account');
  const challenger = await browser.open(await challenged.getByLabel('A link for others').inputValue());
  await startMatch(challenger, { dots: [2, 2] });
  await press(challenged, 'Dots and Boxes');
  await press(challenged, 'Watch or replay');
  await challenged.getByLabel('Match address or link').fill(challenger.url());
  await press(challenged, 'Open match');
  await playByTurns([challenger, challenged], edges('0,0-1,0 0,0-0,1'));
  await waitForMoves(challenger, 2);
});

test('an opponent who opens the match before connecting a wallet is led to the seat', async () => {
  const wallet = createWallet();
  const host = await browser.open(NEW_MATCH);
  await startMatch(host, { options: ['An address'], fields: { 'Opponent’s address': wallet.address } });
  await playMove(host, 3);

  const page = await browser.open(host.url(), { prepare: wallet.install });
  await press(page, 'Is a seat yours?');
  await connectWallet(page);
  await press(page, 'Back to the match');
  await see(page, 'Your turn');
});

test('an unfunded wallet is sent to the account page, which funds it', async () => {
  const [page] = await withWallet({ funded: false });
  await press(page, 'Start match');
  await page.getByRole('alert').getByRole('link', { name: 'Account' }).click();
  await see(page, 'This account is not funded yet.');
  await press(page, 'Get test coins');
  await see(page, /\d XLM$/);
  await page.goBack();
  await startMatch(page);
});

test('a wallet on the wrong network is asked to sign nothing', async () => {
  const [page, wallet] = await withWallet();
  wallet.passphrase = Networks.TESTNET;
  await press(page, 'Start match');
  await see(page, 'The wallet is on another network.');
  assert.equal(wallet.prompts, 0);
  wallet.passphrase = passphrase;
  await press(page, 'Try again');
  await waitForMoves(page, 0);
});

test('an RPC that is down, or serves another network, is explained', async () => {
  const page = await browser.open(NEW_MATCH);
  await site.devnet.stop();
  await press(page, 'Start match');
  await see(page, 'The network cannot be reached.');
  await assertAccessible(page);
  await site.devnet.restart();
  await press(page, 'Try again');
  await waitForMoves(page, 0);

  await site.configure({ passphrase: Networks.TESTNET });
  await page.reload();
  await see(page, 'The RPC serves another network.');
});

test('a link to anything but one of our games is refused, with a way on', async () => {
  const foreign = await site.deploy('chain_link', null);
  const page = await browser.open(site.url);
  const links: [string, string][] = [
    [foreign, 'That contract is not one of these games.'],
    [StrKey.encodeContract(Buffer.alloc(32, 7)), 'No contract on this network has that address.'],
    ['nonsense', 'This link does not hold a match’s address.'],
  ];
  for (const [address, message] of links) {
    await page.goto(`${site.url}#/match/${address}`);
    await see(page, message);
    await press(page, 'Open another match');
    await see(page, 'Match address or link');
  }
  await page.goto(NEW_MATCH);
  await fillSetup(page, {
    options: ['An address'],
    fields: { 'Opponent’s address': Keypair.random().publicKey().slice(1) },
  });
  await press(page, 'Start match');
  await see(page, 'That is not an address');
  await page.getByLabel('Opponent’s address').fill(foreign.toLowerCase());
  await press(page, 'Start match');
  await see(page, 'That is a contract’s address, which cannot play in this app.');
});

test('a saved match that the network no longer has can be forgotten', async () => {
  const page = await browser.open(site.url);
  const matches = [{ id: StrKey.encodeContract(Buffer.alloc(32, 7)), title: 'From an earlier devnet' }];
  await page.evaluate(
    (text) => localStorage.setItem('dots-and-boxes:matches', text),
    JSON.stringify({ version: 1, matches }),
  );
  await page.reload();
  await press(page, 'From an earlier devnet');
  await press(page, 'Forget this match');
  await see(page, 'Draw a line.');
  assert.equal(await page.getByText('From an earlier devnet').count(), 0);
});

test('a network that gives no coins away has no built-in key and no invite keys', async () => {
  const host = await browser.open(NEW_MATCH);
  await startMatch(host);
  const invite = await inviteLink(host);
  await site.configure({ friendbotUrl: undefined });

  await host.reload();
  await see(host, 'Watching');
  await press(host, 'Account');
  await see(host, 'Connect a wallet');
  assert.equal(await host.getByText('built-in key').count(), 0);
  await host.goto(NEW_MATCH);
  await see(host, 'Opponent’s address');
  assert.equal(await host.getByRole('radio', { name: 'Invite link' }).count(), 0);
  await host.goto(invite);
  await see(host, 'works on test networks only');
});
