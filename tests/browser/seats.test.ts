// A player keeps their seat and their money through a change of account, and a stranger gets neither.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';

import { fillSetup, inviteLink, playMove, startMatch, waitForMoves } from './support/board.ts';
import { assertAccessible, assertInReach, choose, press, see } from './support/browser.ts';
import { openTab, startFaultySite, until } from './support/faults.ts';
import { forThisFile } from './support/fixture.ts';
import { connectWallet, createWallet } from './support/wallet.ts';

const { site, browser, newMatch } = await forThisFile(startFaultySite());

test('seats stay with their keys when wallets are connected, and a used invite only watches', async () => {
  const host = await newMatch('connect-four?mode=chain', {}, { prepare: createWallet().install });
  const [match, invite] = [host.url(), await inviteLink(host)];
  await press(host, 'Account');
  await connectWallet(host);
  await host.goto(match);
  await see(host, 'You play this match with the built-in key, not your wallet.');
  await playMove(host, 0);

  const guest = await browser.open(`${site.url}#/account`, { prepare: createWallet().install });
  await connectWallet(guest);
  await guest.goto(invite);
  await see(guest, 'You play this match with the invite’s throwaway key, not your wallet.');
  await playMove(guest, 1);

  const third = await browser.open(invite);
  await see(third, 'This invite has been opened before, so you are watching.');
  await assertAccessible(third);
  assert.equal(await third.getByRole('button', { name: 'Resign' }).count(), 0);
  assert.doesNotMatch(third.url(), /invite/);
  await press(third, 'Take the seat');
  await see(third, 'Resign');
  await press(third, 'Only watch');
  await see(third, /^Watching$/);
});

test('a wallet is told what it sends, to switch back, and of money left on its session key', async () => {
  const wallet = createWallet();
  await site.cli.run('keys', 'fund', wallet.address);
  const short = `${wallet.address.slice(0, 4)}…${wallet.address.slice(-4)}`;
  const page = await browser.open(`${site.url}#/account`, { prepare: wallet.install });
  await connectWallet(page);
  const friend = await browser.open(await page.getByLabel('A link for others').inputValue());
  await fillSetup(friend, { fields: { 'Match name': 'я'.repeat(38) } });
  await press(friend, 'Start match');
  await see(friend, `That name is too long. This much of it fits: “${'я'.repeat(32)}”.`);
  await choose(friend, 'Connect Four');
  await startMatch(friend);
  await playMove(friend, 0);

  await page.goto(friend.url());
  const answer = Promise.withResolvers<boolean>();
  wallet.approve = () => answer.promise;
  wallet.signsAs = Keypair.random();
  await playMove(page, 1);
  await see(page, 'Approve “drop piece”');
  const offer = page.getByRole('button', { name: 'Use a session key' });
  await offer.waitFor({ state: 'detached' });
  answer.resolve(true);
  await see(page, `so switch it back to ${short}.`);
  wallet.signsAs = undefined;
  await assertInReach(offer);

  const funding = Promise.withResolvers<boolean>();
  wallet.approve = () => funding.promise;
  await press(page, 'Use a session key');
  await see(page, /^Approve sending 2\.5 XLM to G\w{3}…\w{4} in your wallet\. The fee is at most/);
  funding.resolve(true);
  await until(async () => (await site.ledger.join(page.url().split('/').at(-1) ?? '')).state.delegates[1] !== null);

  const tab = await openTab(page, `${site.url}#/account`);
  await press(tab, 'Disconnect');
  await see(tab, `It belongs to ${short}, which is not connected.`);
  await press(tab, 'Send it back');
  await see(tab, /^2\.4\d+ XLM has been paid to your account\.$/);
  await press(tab, 'Use the built-in key');
  await see(tab, 'Your built-in key');
  await tab.goto(page.url());
  await see(tab, new RegExp(`To play on, switch back to .*${short}`));
  await tab.close();

  const { prompts } = wallet;
  await playMove(page, 1);
  await waitForMoves(friend, 2);
  assert.equal(wallet.prompts, prompts + 1, 'the key is gone, so the wallet signs');
});
