import type { Page } from 'playwright-core';

import { inviteLink, startMatch, waitForMoves, type Setup } from './board.ts';
import type { Browser } from './browser.ts';
import type { Site } from './site.ts';

/** A host who has created a match, and a guest in another browser who has opened its invite link. */
export async function hostAndGuest(
  site: Site,
  browser: Browser,
  game: string,
  setup: Setup = {},
): Promise<[Page, Page]> {
  const host = await browser.open(`${site.url}#/new/${game}?mode=chain`);
  await startMatch(host, setup);
  const guest = await browser.open(await inviteLink(host), { colorScheme: 'dark' });
  await waitForMoves(guest, 0);
  return [host, guest];
}

/** Collects the transactions that the page sends from now on. One that is sent twice counts once. */
export function transactionsOf(page: Page): Set<string> {
  const sent = new Set<string>();
  page.on('request', (request) => {
    if (!request.url().endsWith('/rpc') || request.method() !== 'POST') return;
    const { method, params } = request.postDataJSON() as { method: string; params: { transaction: string } };
    if (method === 'sendTransaction') sent.add(params.transaction);
  });
  return sent;
}
