// A match at a public network's pace: a ledger every five seconds.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { playAll, playByTurns, waitForMoves } from '../support/board.ts';
import { see } from '../support/browser.ts';
import { hostAndGuest } from '../support/chain.ts';
import { forThisFile } from '../support/fixture.ts';
import { BORDER, CAPTURES, GIVEAWAY } from '../support/games.ts';
import { startChainSite } from '../support/site.ts';

const { site, browser } = await forThisFile(startChainSite({ ledgerSeconds: 5 }));

test('two browsers play a clocked match, and a reload between sending a move and its ledger plays it once', async () => {
  const [host, guest] = await hostAndGuest(site, browser, 'dots', { dots: [3, 3], options: ['1 min'] });
  await playByTurns([host, guest], BORDER);
  await waitForMoves(host, 8);

  const sent = host.waitForResponse((response) => response.request().postData()?.includes('sendTransaction') ?? false);
  await playAll(host, GIVEAWAY);
  await sent;
  await host.reload();
  await playAll(guest, CAPTURES);
  await see(guest, 'You win 4–0');
  await see(host, 'wins 4–0');
  await waitForMoves(host, 12);
  assert.equal(await host.getByRole('alert').count(), 0);
});
