// Whole games by taps alone. `slow/taps.test.ts` has more seeds, and larger boards.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { forThisFile } from './support/fixture.ts';
import { startChainSite, withWildDots } from './support/site.ts';
import { playByTaps, type TapGame } from './support/tapper.ts';

const { site, browser } = await forThisFile(startChainSite().then(withWildDots));

const GAMES: [TapGame, seed: number][] = [
  [{ game: 'dots', against: 'device', setup: { dots: [3, 3] } }, 1],
  [{ game: 'connect-four', against: 'bot', setup: { options: ['Random'] } }, 1],
  [{ game: 'wild-dots', against: 'bot', setup: { dots: [4, 3], options: ['Random'] } }, 1],
  [{ game: 'wild-dots', against: 'bot', setup: { dots: [3, 3], options: ['Random', 'Characters'] } }, 2],
  [{ game: 'wild-dots', against: 'chain', setup: { dots: [3, 2] } }, 1],
];

for (const [played, seed] of GAMES) {
  test(`${played.game} (${played.against}, seed ${seed}) is played to its end by taps, and every screen agrees`, async () => {
    assert.ok((await playByTaps(site, browser, played, seed)).length >= 4);
  });
}
