// What the app does to keep a stake safe in instant play, and what it says when it cannot.

import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { openArena } from 'dots-and-boxes-client/arena';
import type { Page, WebSocket } from 'playwright-core';

import { seeing } from '../client/support/instant.ts';
import { variantOf } from '../plugin/support/variant.ts';
import { secondWasmPath } from '../support/paths.ts';
import { playByTurns, playMove, waitForMoves } from './support/board.ts';
import { assertAccessible, press, see, seeNo } from './support/browser.ts';
import { openTab, until } from './support/faults.ts';
import { goHome, openRow, seeRow } from './support/game-list.ts';
import { asksBeforeClosing, asPhone, cutRpc, refuseWakeLocks, setHidden, waitForWakeLocks } from './support/phone.ts';
import { INSTANT, stakedForThisFile, XLM } from './support/staked.ts';
import { connectWallet, createWallet, OWNER_FEE } from './support/wallet.ts';

const staked = await stakedForThisFile();
const { site, browser, devnet, ledger, arena, funded, phoneOf, challenge, programAt } = staked;
const { stakedMatch, stakedPages, pageAndProgram, stored, untilStored, passDeadline } = staked;

const PHONES = { prepare: asPhone };
const KEEP_OPEN = 'Keep this page open until your win is on chain.';
const AT_RISK = 'If that lasts, you can lose your 50 XLM.';
const SETTINGS = `${site.url}#/settings`;

const inBanner = (page: Page, text: string) => page.getByRole('complementary', { name: 'News' }).getByText(text);

test('the screen is kept on while the match lasts, again after the page was hidden, and a refusal is told', async (t) => {
  const { page, his } = await pageAndProgram(t, {}, PHONES);
  await waitForWakeLocks(page, 1);
  await setHidden(page, true);
  await setHidden(page, false);
  await waitForWakeLocks(page, 1);
  await page.goto(SETTINGS);
  await setHidden(page, true);
  await setHidden(page, false);
  await waitForWakeLocks(page, 1);
  await his.resign(1);
  await waitForWakeLocks(page, 0);

  const other = await pageAndProgram(t, {}, PHONES);
  await refuseWakeLocks(other.page);
  await setHidden(other.page, true);
  await setHidden(other.page, false);
  await see(other.page, 'This browser will not keep the screen on for you.');
});

test('a clock on chain keeps the screen on for its player, until they leave it', async () => {
  const { alice, address } = await stakedMatch({ moveSeconds: 3600 });
  const page = await phoneOf(alice, `match/${address}`, PHONES);
  await waitForWakeLocks(page, 1);
  await page.goto(SETTINGS);
  await waitForWakeLocks(page, 0);
  assert.equal(await asksBeforeClosing(page), false);
});

test('a tab with signed turns asks before it closes, from any screen, until the round is over', async (t) => {
  const { page, his } = await pageAndProgram(t, {}, PHONES);
  assert.equal(await asksBeforeClosing(page), true);
  const tab = await openTab(page, SETTINGS);
  await waitForWakeLocks(tab, 1);
  assert.equal(await asksBeforeClosing(tab), true);

  await his.resign(1);
  await see(page, 'You win by resignation');
  await waitForWakeLocks(tab, 0);
  assert.deepEqual([await asksBeforeClosing(page), await asksBeforeClosing(tab)], [false, false]);
});

test('a winner is told to keep the page open until the win is on chain, and then that it is not final', async () => {
  const { alice, address, pages } = await stakedPages();
  const [hers, his] = pages;
  await playByTurns(pages, [0, 1, 0, 1, 0, 1]);
  await waitForMoves(hers, 6);
  await his.close();
  const mend = await cutRpc(hers, 'sendTransaction');
  await playMove(hers, 0);
  await see(hers, KEEP_OPEN);
  await hers.goto(SETTINGS);
  await inBanner(hers, KEEP_OPEN).waitFor();
  await press(hers, 'Go to the board');
  await hers.locator('.stage').getByText(KEEP_OPEN).waitFor();
  assert.equal((await stored(address)).moves.length, 0);

  await mend();
  await see(hers, 'Your win is on chain, but it is not final yet.');
  assert.equal((await stored(address)).moves.length, 7);
  assert.equal(await hers.getByText(KEEP_OPEN).count(), 0);
  await passDeadline();
  await staked.assertCollects(hers, alice);
});

test('a network that does not answer is told as a risk to the stake, on the match and in the banner', async (t) => {
  const { page } = await pageAndProgram(t);
  const mend = await cutRpc(page);
  await page.locator('.stage').getByRole('alert').getByText(AT_RISK).waitFor();
  await page.goto(SETTINGS);
  await inBanner(page, AT_RISK).waitFor();
  await assertAccessible(page);
  await page.reload();
  await inBanner(page, 'Your seat is not being defended.').waitFor();
  assert.equal(await asksBeforeClosing(page), true);
  await mend();
  await seeNo(page, 'you can lose');
});

test('a store that fails is told, on the match and after a reload elsewhere', async (t) => {
  const { page, his } = await pageAndProgram(t);
  await playMove(page, 3);
  await seeing(1, his);
  const breakStore = `IDBDatabase.prototype.transaction = () => { throw new DOMException('Lost', 'UnknownError'); }`;
  await page.evaluate(`void (${breakStore})`);
  await his.play(4);
  await see(page, AT_RISK);
  await page.addInitScript(breakStore);
  await page.goto(SETTINGS);
  await page.reload();
  await see(page, /^Connect Four · .* cannot be read or written/);
});

test('a page’s matches share one client and one socket', async (t) => {
  const alice = await funded();
  const sockets: WebSocket[] = [];
  let clients = 0;
  function prepare(page: Page): Promise<void> {
    page.on('websocket', (socket) => sockets.push(socket));
    page.on('request', (request) => (clients += Number(request.postData()?.includes('"getNetwork"') === true)));
    return Promise.resolve();
  }
  const page = await phoneOf(alice, 'settings', { prepare });
  for (let matches = 0; matches < 2; matches++) {
    const bob = await funded();
    const address = await arena.accept(await challenge(alice), bob);
    await programAt(t, address, bob);
    await page.goto(`${site.url}#/match/${address}`);
    await page.locator('.stage').getByText(INSTANT).waitFor();
  }
  assert.deepEqual({ clients, sockets: sockets.length }, { clients: 1, sockets: 1 });
});

/** Alice's wallet at a staked match, before the offer of instant play. */
async function walletOffered(t: TestContext, before?: (page: Page, alice: Keypair) => Promise<void>) {
  const { alice, bob, address } = await stakedMatch();
  const wallet = createWallet(alice);
  const page = await browser.open(`${site.url}#/account`, { prepare: wallet.install });
  await connectWallet(page);
  await before?.(page, alice);
  const { match: his } = await programAt(t, address, bob);
  await page.goto(`${site.url}#/match/${address}`);
  await see(page, 'of yours on a key in this browser');
  return { alice, address, wallet, page, his };
}

/** The same, once she has taken the offer and each has moved. */
async function walletPlaying(t: TestContext) {
  const offered = await walletOffered(t);
  const { page, his } = offered;
  await press(page, 'Play instantly');
  await see(page, INSTANT);
  await playMove(page, 3);
  await seeing(1, his);
  await his.play(4);
  return offered;
}

const sessionKeyName = (owner: Keypair): string =>
  `dots-and-boxes:session-key:${devnet.passphrase}:${owner.publicKey()}`;

async function sessionKeyOf(page: Page, owner: Keypair) {
  const saved = await page.evaluate((name) => localStorage.getItem(name), sessionKeyName(owner));
  return ledger.sessionKey((JSON.parse(saved ?? '{}') as { secret: string }).secret);
}

test('the offer names the top-up that the stake needs, and comes back when a prompt is refused', async (t) => {
  const { alice, wallet, page } = await walletOffered(t);
  const [, lumens = ''] = /That puts ([\d.]+) XLM of yours/.exec(await page.locator('.stage').innerText()) ?? [];
  const said = BigInt(Math.round(Number(lumens) * Number(XLM)));
  // A fee bump pays the highest bid, a tenth of the stake, twice, and the account's reserve is 1.5 XLM.
  assert.ok(said > 11n * XLM, lumens);

  wallet.approve = () => false;
  await press(page, 'Play instantly');
  await see(page, 'Try again when you are ready.');
  await see(page, `That puts ${lumens} XLM`);
  wallet.approve = () => wallet.prompts === 2;
  await press(page, 'Play instantly');
  await seeNo(page, 'That puts');
  await until(() => Promise.resolve(wallet.prompts === 3));
  await see(page, 'Try again when you are ready.');
  assert.equal(await (await sessionKeyOf(page, alice)).balance(), said - (3n * XLM) / 2n - OWNER_FEE);

  wallet.approve = () => true;
  await press(page, 'Play instantly');
  await see(page, INSTANT);
  assert.equal(wallet.prompts, 4);
});

test('one top-up is enough for a key from before wallets were its signers', async (t) => {
  const key = ledger.sessionKey();
  const { alice, wallet, page } = await walletOffered(t, async (fresh, owner) => {
    await key.fund(XLM, owner);
    const saved = { [sessionKeyName(owner)]: JSON.stringify({ version: 1, secret: key.secret }) };
    await fresh.evaluate((all) => void Object.assign(localStorage, all), saved);
  });
  await press(page, 'Play instantly');
  await see(page, INSTANT);
  assert.deepEqual([wallet.prompts, await key.hasOwner(alice.publicKey())], [2, true]);
});

test('a session key cannot be taken back from an open channel, and defends it with the wallet away', async (t) => {
  const { alice, address, wallet, page, his } = await walletPlaying(t);
  await playMove(page, 3);
  await seeing(3, his);
  his.instant?.close();

  await press(page, 'Account');
  await press(page, 'Take back what is left');
  await page.getByRole('alert').getByText('The session key is defending an instant match.').waitFor();
  const key = await sessionKeyOf(page, alice);
  assert.notEqual(await key.balance(), null);

  // It is all but emptied, and another account is connected.
  const spare = ((await key.balance()) ?? 0n) - XLM / 20n;
  await ledger.sessionKey(alice.secret()).fund(spare, Keypair.fromSecret(key.secret));
  await press(page, 'Use the built-in key');
  await see(page, 'Your built-in key');
  await page.goto(`${site.url}#/match/${address}`);
  await page.reload();
  await see(page, 'Watching');
  const { prompts } = wallet;
  await passDeadline();
  await untilStored(address, 3);
  // The store's entry for the session key is not taken for a seat.
  assert.equal(await inBanner(page, 'not being defended').count(), 0);
  await passDeadline();
  await until(async () => (await stored(address)).outcome?.winner === 0);
  assert.equal(wallet.prompts, prompts);
});

test('an asker who refuses the prompt that confirms an agreed draw can still confirm it', async (t) => {
  const { wallet, page, his } = await walletPlaying(t);
  await waitForMoves(page, 2);
  wallet.approve = () => false;
  await press(page, 'Offer draw');
  await until(() => Promise.resolve(his.state.offer !== null));
  await his.accept(1, 'draw');
  await see(page, 'Confirm the draw');
  wallet.approve = () => true;
  await press(page, 'Confirm the draw');
  await see(page, 'Drawn by agreement');
});

test('a seat that no key here can defend is named in the banner, until its wallet is back', async (t) => {
  const { alice, page } = await walletOffered(t);
  await press(page, 'Play instantly');
  await see(page, INSTANT);
  await press(page, 'Account');
  await press(page, 'Disconnect');
  await page.evaluate((name) => localStorage.removeItem(name), sessionKeyName(alice));
  await page.reload();
  await inBanner(page, 'No key here can defend your seat.').waitFor();
  await connectWallet(page);
  await seeNo(page, 'No key here can defend your seat.');
});

test("a new arena's site pays out of the one before it, which may be the operator's own build", async (t) => {
  const arenaWasm = await site.cli.run(
    'contract',
    'upload',
    '--source',
    'deployer',
    '--wasm',
    await variantOf('arena', 'own'),
  );
  const terms = ['--token', staked.token, '--dots_wasm', site.wasm.dots, '--connect_four_wasm', site.wasm.connectFour];
  const address = await site.cli.run(
    'contract',
    'deploy',
    '--source',
    'deployer',
    '--wasm-hash',
    arenaWasm,
    '--',
    ...terms,
  );
  const old = await openArena(ledger.network, address, { trustedHashes: [arenaWasm] });
  await site.configure({ earlierArenas: [{ arena: address, arenaWasm, wasm: site.wasm }] });
  t.after(() => site.configure({ earlierArenas: undefined }));
  const [alice, bob] = await Promise.all([funded(), funded()]);
  const won = await old.accept(await challenge(alice, {}, old), bob);
  await (await ledger.join(won, { signer: bob })).resign(1);
  await old.accept(await challenge(alice, { stake: 7n * XLM }, old), bob);

  const open = await challenge(alice, { stake: 3n * XLM }, old);
  await arena.cancel(await challenge(alice, { stake: 20n * XLM }), alice);

  const page = await phoneOf(alice, 'games');
  await page.evaluate((id) => (localStorage[`dots-and-boxes:match:${id}`] = JSON.stringify({ version: 1, id })), open);
  await seeRow(page, 'Won 100 XLM, to collect');
  assert.equal(await (await seeRow(page, '7 XLM each')).getByRole('button').count(), 0, 'a stake cannot be removed');
  await press(page, /^120 XLM to collect/);
  await press(page, 'Collect 100 XLM');
  await see(page, '100 XLM has been paid to your account.');
  assert.equal((await old.getMatch(won)).stage, 'settled');
  await openRow(page, /Waiting for an opponent.*3 XLM each/);
  await press(page, 'Cancel the challenge');
  await openRow(page, '3 XLM to collect');
  await press(page, 'Collect 3 XLM');
  await see(page, 'Refunded: your 3 XLM is back in your account.');
  await goHome(page);
  await openRow(page, '7 XLM each');
  await waitForMoves(page, 0);
  await see(page, '7 XLM each');
});

test('a stake on code without the five minutes to answer is played on chain, with no offer', async (t) => {
  const upload = (game: string): Promise<string> =>
    site.cli.run('contract', 'upload', '--source', 'deployer', '--wasm', secondWasmPath(game));
  const games = { dots_wasm: await upload('dots'), connect_four_wasm: await upload('connect_four') };
  const old = await openArena(ledger.network, await site.deploy('arena', { token: staked.token, ...games }));
  await site.configure({ arena: old.address });
  t.after(() => site.configure({ arena: arena.address }));
  const [alice, bob] = await Promise.all([funded(), funded()]);
  const address = await old.accept(await challenge(alice, {}, old), bob);

  const page = await phoneOf(alice, `match/${address}`);
  await see(page, '50 XLM each');
  assert.doesNotMatch(await page.locator('.stage').innerText(), /instant/i);
  await playMove(page, 3);
  await untilStored(address, 1);
  assert.equal((await stored(address)).channel, undefined);
});
