// Whole games by taps alone, for each game and kind of opponent. TAP_SEEDS is how many seeds each one gets.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { forThisFile } from '../support/fixture.ts';
import { startChainSite, withWildDots } from '../support/site.ts';
import { playByTaps, type TapGame } from '../support/tapper.ts';

const { site, browser } = await forThisFile(startChainSite().then(withWildDots));

const SEEDS = Number(process.env.TAP_SEEDS ?? 5);

const GAMES: TapGame[] = [
  { game: 'dots', against: 'bot', setup: { dots: [4, 4], options: ['Chain'] } },
  { game: 'dots', against: 'device', setup: { dots: [4, 4] } },
  { game: 'dots', against: 'chain', setup: { dots: [3, 3] } },
  { game: 'connect-four', against: 'bot', setup: { options: ['Easy'] } },
  { game: 'connect-four', against: 'device' },
  { game: 'connect-four', against: 'chain' },
  { game: 'wild-dots', against: 'bot', setup: { dots: [4, 4], options: ['Random'] } },
  { game: 'wild-dots', against: 'bot', setup: { dots: [4, 4], options: ['Chain', 'Characters'] } },
  { game: 'wild-dots', against: 'chain', setup: { dots: [3, 3], options: ['Characters'] } },
];

for (let seed = 11; seed < 11 + SEEDS; seed++) {
  for (const played of GAMES) {
    test(`${[played.game, played.against, ...(played.setup?.options ?? [])].join(', ')}, seed ${seed}`, async () => {
      assert.ok((await playByTaps(site, browser, played, seed)).length > 0);
    });
  }
}
