// Whole games by taps alone. `slow/taps.test.ts` has more seeds, and larger boards.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { see } from './support/browser.ts';
import { goHome, seeRow } from './support/game-list.ts';
import { withWildDots } from './support/site.ts';
import { stakedForThisFile } from './support/staked.ts';
import { playByTaps, tapToTheEnd, type TapGame } from './support/tapper.ts';

const { site, browser, stakedPages, stored, assertCollects } = await stakedForThisFile();
await withWildDots(site);

const GAMES: [TapGame, seed: number][] = [
  [{ game: 'dots', against: 'device', setup: { dots: [3, 3], options: ['5 min'] } }, 1],
  [{ game: 'connect-four', against: 'bot', setup: { options: ['Easy'] } }, 1],
  [{ game: 'wild-dots', against: 'bot', setup: { dots: [4, 3], options: ['Random', '5 min'] } }, 1],
  [{ game: 'wild-dots', against: 'bot', setup: { dots: [3, 3], options: ['Random', 'Characters'] } }, 2],
  [{ game: 'wild-dots', against: 'chain', setup: { dots: [3, 2], options: ['5 min'] } }, 1],
];

for (const [played, seed] of GAMES) {
  test(`${played.game} (${played.against}, seed ${seed}) is played to its end by taps, and every screen agrees`, async () => {
    assert.ok((await playByTaps(site, browser, played, seed)).length >= 4);
  });
}

test('a staked instant match is played to its end by taps, and every screen agrees on the money too', async () => {
  const { alice, bob, address, pages } = await stakedPages({ game: 'dots', gridSize: 4 }, { hasTouch: true });
  assert.ok((await tapToTheEnd(pages, 1)).length >= 4);
  const hasAliceWon = (await stored(address)).outcome?.winner === 0;
  const [winner, loser] = hasAliceWon ? pages : [pages[1], pages[0]];
  await assertCollects(winner, hasAliceWon ? alice : bob);
  await see(loser, 'You lost your stake of 50 XLM.');
  for (const page of pages) await goHome(page);
  await seeRow(winner, 'Won 100 XLM, paid');
  await seeRow(loser, 'Lost 50 XLM');
});
