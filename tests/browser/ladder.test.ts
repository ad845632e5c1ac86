// The bots' levels: the picker, and the suggestion after a game.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { loadRules } from 'dots-and-boxes-client/engine';
import type { Page } from 'playwright-core';

import { labelOf, startMatch, waitForMoves, waitForTurn } from './support/board.ts';
import {
  assertAccessible,
  assertGameInView,
  assertInReach,
  choose,
  press,
  see,
  SMALL_PHONE,
} from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { startSite } from './support/site.ts';

const { site, browser, newMatch } = await forThisFile(startSite());
const engine = await loadRules();

async function resign(page: Page): Promise<void> {
  await press(page, 'Resign');
  await press(page, 'Yes, resign');
  await see(page, 'wins by resignation');
}

/** On 2x2 dots, whoever starts loses the only square. */
async function playOut(page: Page): Promise<void> {
  await press(page, 'Let a bot play for me');
  await waitForMoves(page, 4);
}

const suggestions = (page: Page): Promise<number> => page.getByRole('button', { name: /^Try / }).count();

test('on a small phone every level is in reach, has words of its own, and opens a game', async () => {
  const page = await browser.open(site.url, { viewport: SMALL_PHONE });
  for (const game of ['dots', 'wild-dots', 'connect-four'] as const) {
    const levels = engine.botLevels(game);
    const words = new Set<string>();
    await page.goto(`${site.url}#/new/${game}?mode=bot`);
    await page.reload();
    for (const name of levels.map(labelOf)) {
      await choose(page, name);
      const radio = page.getByRole('radio', { name, exact: true });
      await assertInReach(radio);
      const about = await page.locator('.choice .note').innerText();
      assert.equal(await radio.getAttribute('aria-description'), about);
      words.add(about);
    }
    assert.ok(words.size === levels.length && !words.has(''), game);
    await assertAccessible(page);
  }
  for (const name of ['Easy', 'Medium', 'Hard']) {
    await page.goto(`${site.url}#/new/connect-four?mode=bot`);
    await Promise.all([page.waitForEvent('worker'), startMatch(page, { options: [name, 'The bot'] })]);
    await waitForMoves(page, 1);
    await see(page, `${name} bot`);
  }
});

test('a win suggests the next level up, and one tap starts it on the same terms', async () => {
  const options = ['Chain', 'The bot', 'Whole game', '10 min'];
  const page = await newMatch('dots?mode=bot', { options, dots: [2, 2] }, { viewport: SMALL_PHONE });
  assert.equal(await suggestions(page), 0);
  await playOut(page);
  await see(page, 'One level up?');
  await assertGameInView(page);
  await assertInReach(page.getByRole('button', { name: 'Rematch' }));
  await assertAccessible(page);
  await press(page, 'Try Club bot');
  await waitForMoves(page, 1);
  await waitForTurn(page);
  for (const text of ['Club bot', 'Dots 2×2', '10:00']) await see(page, text);
});

test('a loss suggests the next level down, as far as the foot of the ladder', async () => {
  const page = await newMatch('dots?mode=bot', { options: ['Novice'] });
  await resign(page);
  await see(page, 'One level down?');
  await press(page, 'Try Greedy bot');
  await waitForTurn(page);
  await resign(page);
  await see(page, 'Greedy bot wins');
  assert.equal(await suggestions(page), 0);
});

test('a win against the expert suggests nothing', async () => {
  const page = await newMatch('dots?mode=bot', { options: ['Expert', 'The bot'], dots: [2, 2] });
  await playOut(page);
  await see(page, 'You win');
  assert.equal(await suggestions(page), 0);
});

test('the suggestion keeps a game’s mode', async () => {
  const mode = labelOf(engine.modes('wild-dots').at(-1) ?? '');
  const page = await newMatch('wild-dots?mode=bot', { options: ['Amateur', mode] });
  await resign(page);
  const lost = page.url();
  await press(page, 'Try Novice bot');
  await page.waitForURL((url) => url.href !== lost);
  const key = `dots-and-boxes:match:${page.url().split('/').at(-1) ?? ''}`;
  const { local } = JSON.parse(await page.evaluate((name) => localStorage.getItem(name) ?? '', key)) as {
    local: string;
  };
  const { state } = engine.restoreMatch(local);
  assert.equal('mode' in state && labelOf(state.mode), mode);
});
