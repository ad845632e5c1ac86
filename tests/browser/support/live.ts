// Getting two pages into a live game.

import type { Page } from 'playwright-core';

import { fillSetup, inviteLink, type Setup } from './board.ts';
import { press, see } from './browser.ts';

/** From the home page. Gives the link. */
export async function invite(page: Page, setup: Setup = {}): Promise<string> {
  await press(page, 'Invite a friend');
  await fillSetup(page, setup);
  await press(page, 'Make the link');
  return inviteLink(page);
}

/** Chance picks who starts. Gives the page that is on turn, and then the other. */
export async function inTurnOrder(one: Page, other: Page): Promise<[Page, Page]> {
  await Promise.all([one, other].map((page) => see(page, /^Your turn$|^[^.]+ to move$/)));
  return (await one.locator('.board[data-open]').count()) > 0 ? [one, other] : [other, one];
}
