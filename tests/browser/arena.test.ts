import assert from 'node:assert/strict';
import { test } from 'node:test';

import { connect } from 'dots-and-boxes-client';
import type { Page } from 'playwright-core';

import { firstWasmPath } from '../support/paths.ts';
import { edges, fillSetup, playMove, type Setup, waitForMoves } from './support/board.ts';
import { assertAccessible, choose, press, see } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { waitForTitle } from './support/game-list.ts';
import { startChainSite } from './support/site.ts';
import { connectWallet, createWallet } from './support/wallet.ts';

const { site, browser } = await forThisFile(startChainSite());
const token = await site.cli.run('contract', 'id', 'asset', '--asset', 'native');
const deployArena = (dotsWasm: string): Promise<string> =>
  site.deploy('arena', { token, dots_wasm: dotsWasm, connect_four_wasm: site.wasm.connectFour });
const arena = await deployArena(site.wasm.dots);
await site.configure({ arena });

const STAKE_FIELD = 'Stake from each player';
const UNRELEASED_HASH = 'ab'.repeat(32);

async function heldStroops(): Promise<unknown> {
  return JSON.parse(
    await site.cli.run('contract', 'invoke', '--id', token, '--source', 'deployer', '--', 'balance', '--id', arena),
  );
}

async function review(page: Page, setup: Setup): Promise<void> {
  await fillSetup(page, setup);
  await press(page, 'Review');
}

/** Gives the challenge's link. */
async function post(page: Page): Promise<string> {
  await press(page, /^(Stake .* and post|Post the challenge)$/);
  return page.getByLabel('Challenge link').inputValue();
}

test('two browsers play a staked match, from the lobby to the payment', async () => {
  const [alice, bob] = await Promise.all([
    browser.open(site.url),
    browser.open(`${site.url}#/arena`, { colorScheme: 'dark' }),
  ]);
  await see(bob, 'Nobody else is waiting');
  await press(alice, 'Arena');
  await press(alice, 'New challenge');
  await review(alice, { options: ['3×3'], fields: { [STAKE_FIELD]: ' 12.5 XLM' } });
  await see(alice, /^The winner takes25 XLM$/);
  await see(alice, /^Network fee, at most\d+\.\d+ XLM$/);
  await assertAccessible(alice);
  assert.equal(await heldStroops(), '0', 'nothing is signed before the review is confirmed');
  const link = await post(alice);

  await press(bob, 'Dots 3×3 · 12.5 XLM');
  await press(bob, 'Accept…');
  assert.equal(bob.url(), link);
  await see(bob, /^Your stake12\.5 XLM$/);
  await see(bob, /^Network fee, at most\d+\.\d+ XLM$/);
  await assertAccessible(bob);
  await press(bob, 'Stake 12.5 XLM and play');
  await Promise.all([waitForMoves(alice, 0), waitForMoves(bob, 0)]);
  assert.equal(await heldStroops(), '250000000');
  await see(alice, '12.5 XLM each');

  await press(bob, 'Back to the arena');
  await see(bob, ' to move');
  const [opening, ...rest] = edges(
    '0,0-1,0 1,0-2,0 0,2-1,2 1,2-2,2 0,0-0,1 0,1-0,2 2,0-2,1 2,1-2,2 1,0-1,1 0,1-1,1 1,1-2,1 1,1-1,2',
  );
  assert.ok(opening);
  await playMove(alice, opening);
  await see(bob, 'Your turn');
  await waitForTitle(bob, '(1) Your turn · Arena · Dots and Boxes');
  await press(bob, 'Your turn');
  // Alice's fifth edge gives Bob all four squares.
  for (const [index, edge] of rest.entries()) await playMove(index % 2 === 1 && index < 8 ? alice : bob, edge);
  await Promise.all([waitForMoves(alice, 12), waitForMoves(bob, 12)]);

  await press(bob, 'Back to the arena');
  await see(bob, /^25 XLM$/);
  await assertAccessible(bob);
  await press(bob, 'Collect');
  await see(bob, '25 XLM has been paid to your account.');
  assert.equal(await heldStroops(), '0');
  await bob.getByRole('row', { name: '1 You 1516' }).waitFor();
  await choose(bob, 'King of the Chain');
  await bob.getByLabel('Board').selectOption('3');
  await bob.getByRole('row', { name: '1 You 4' }).waitFor();

  await press(alice, 'Back to the arena');
  await see(alice, '0 won, 0 drawn, 1 lost');
  assert.equal(await alice.getByRole('button', { name: 'Collect' }).count(), 0);
});

test('bad terms are explained, a change voids the review, and a cancelled stake comes back', async () => {
  const page = await browser.open(`${site.url}#/arena/new`);
  await review(page, { fields: { [STAKE_FIELD]: '1,500' } });
  await see(page, '1,500 could be 1500 or 1.500.');
  await review(page, { fields: { [STAKE_FIELD]: '1,5' } });
  await see(page, 'Stake 1.5 XLM and post');
  await review(page, { options: ['12×12'], fields: { [STAKE_FIELD]: '5' } });
  await see(page, 'Before you sign');
  await page.getByRole('group', { name: 'Time for each move' }).getByRole('radio', { name: '1 day' }).check();
  assert.equal(await page.getByText('Before you sign').count(), 0);
  await press(page, 'Review');
  await see(page, 'within 90 days');

  const invited = await site.cli.run('keys', 'address', 'deployer');
  await review(page, { options: ['Connect Four'], fields: { 'Opponent’s address': ` ${invited}\n` } });
  const id = (await post(page)).split('/').at(-1) ?? '';
  const stranger = await browser.open(`${site.url}#/open`);
  await stranger.getByLabel('Match address or link').fill(` ${id.toUpperCase()}\n`);
  await press(stranger, 'Open match');
  await see(stranger, /^Only G\w{3}…\w{4} can accept this challenge\.$/);
  assert.equal(await stranger.getByRole('button', { name: 'Accept' }).count(), 0);
  await press(stranger, 'Is that you?');
  await press(stranger, 'Back to the challenge');

  await press(page, 'Cancel the challenge');
  await see(stranger, 'This challenge was cancelled.');
  await press(page, 'Collect');
  await see(page, '5 XLM has been paid to your account.');
});

test('a wallet is asked only after the review, and declining stakes nothing', async () => {
  const wallet = createWallet();
  await site.cli.run('keys', 'fund', wallet.address);
  const page = await browser.open(`${site.url}#/account`, { prepare: wallet.install });
  await connectWallet(page);
  await page.goto(`${site.url}#/arena/new`);
  await review(page, { fields: { [STAKE_FIELD]: '2' } });
  await see(page, 'Before you sign');
  assert.equal(wallet.prompts, 0);

  wallet.approve = () => false;
  await press(page, 'Stake 2 XLM and post');
  await see(page, 'The wallet did not sign.');
  assert.equal(await heldStroops(), '0');
  wallet.approve = () => true;
  await press(page, 'Try again');
  await see(page, 'Waiting for an opponent');
  assert.deepEqual([wallet.prompts, await heldStroops()], [2, '20000000']);
});

async function playsAFirstMove(): Promise<void> {
  const alice = await browser.open(`${site.url}#/arena/new`);
  await review(alice, { options: ['Connect Four'] });
  const bob = await browser.open(await post(alice));
  await press(bob, 'Accept…');
  await press(bob, /^Play$/);
  await playMove(alice, 3);
  await waitForMoves(bob, 1);
}

test('a site that has moved on to newer games still opens a released arena and its matches', async (context) => {
  await site.configure({ wasm: { dots: UNRELEASED_HASH, connectFour: UNRELEASED_HASH } });
  context.after(() => site.configure({ wasm: site.wasm }));
  await playsAFirstMove();
});

test("a site whose config.json and arena are the first release's plays on", async (context) => {
  const upload = (name: string): Promise<string> =>
    site.cli.run('contract', 'upload', '--source', 'deployer', '--wasm', firstWasmPath(name));
  const wasm = { dots: await upload('dots'), connectFour: await upload('connect-four') };
  const games = { dots_wasm: wasm.dots, connect_four_wasm: wasm.connectFour };
  await site.configure({
    wasm,
    arena: await site.deploy('arena', { token, ...games }),
    relays: [site.devnet.relayUrl],
  });
  context.after(() => site.configure({ wasm: site.wasm, arena, relays: undefined }));
  await playsAFirstMove();
});

test('code that could lapse in the match is extended by a button that names the price, and never unasked', async () => {
  const leave = async (days: number): Promise<void> => {
    const network = await connect({ rpcUrl: site.devnet.rpcUrl, networkPassphrase: site.devnet.passphrase });
    const left = Number(await network.lifetimes.left({ wasmHash: site.wasm.dots }));
    await site.devnet.advance({ seconds: 1, ledgers: left - days * 17_280 });
  };
  const [alice, bob] = await Promise.all([browser.open(`${site.url}#/arena/new`), browser.open(site.url)]);
  const held = BigInt(String(await heldStroops()));
  await leave(1);
  await review(alice, { options: ['3×3'], fields: { [STAKE_FIELD]: '5' } });
  await see(alice, /^Rent, at most\d+\.\d+ XLM$/);
  await assertAccessible(alice);
  await press(alice, /^Extend it for up to [\d.]+ XLM$/);
  await see(alice, 'Before you sign');
  assert.equal(await heldStroops(), String(held));
  const link = await post(alice);

  await leave(1);
  await bob.goto(link);
  await press(bob, 'Accept…');
  await press(bob, /^Extend it for up to [\d.]+ XLM$/);
  await press(bob, 'Stake 5 XLM and play');
  await waitForMoves(bob, 0);
  assert.equal(await heldStroops(), String(held + 100_000_000n));
});

test('a broken link, a lost connection and a mismatched site each say what is wrong', async () => {
  const page = await browser.open(`${site.url}#/arena/challenge/12ab`);
  await see(page, 'There is no such challenge.');
  await press(page, 'Back to the arena');
  await see(page, 'Top ten');
  await page.context().setOffline(true);
  await see(page, 'This page keeps trying.');
  await page.context().setOffline(false);
  await page.getByText('This page keeps trying.').waitFor({ state: 'detached' });

  await site.configure({ arena: await deployArena(UNRELEASED_HASH) });
  await page.reload();
  await see(page, 'plays unreleased code');
});
