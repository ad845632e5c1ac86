// This tab among the others of its browser.

import { cell, type Cell } from '../base/cell.ts';

const KEY = 'dots-and-boxes:tab';

/** `crypto.randomUUID` is missing on plain HTTP. */
export const randomId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('');

function handOn(id: string): void {
  try {
    sessionStorage.setItem(KEY, id);
  } catch {
    // Storage is full or forbidden: the next page counts as a new tab.
  }
}

/** It is in storage only between pages, since a duplicated tab gets a copy of that and must have an id of its own. */
function lastingId(): string {
  const fresh = randomId();
  try {
    const id = sessionStorage.getItem(KEY) ?? fresh;
    sessionStorage.removeItem(KEY);
    addEventListener('pagehide', () => handOn(id));
    addEventListener('pageshow', () => sessionStorage.removeItem(KEY));
    return id;
  } catch {
    return fresh;
  }
}

/** It outlives a reload. */
export const THIS_TAB = lastingId();

/** Of the tabs that have one match open, the one that was last opened or used leads. Only it plays the bot. */
export function contendForLead(match: string, signal: AbortSignal): Cell<boolean> {
  const leads = cell(false);
  const channel = new BroadcastChannel(`dots-and-boxes:lead:${match}`);
  let claimedAt = 0;

  function claim(): void {
    // The fraction settles a tie.
    claimedAt = Date.now() + Math.random();
    channel.postMessage(claimedAt);
    leads.set(true);
  }

  /** Null says that a tab has left. */
  channel.onmessage = ({ data }: MessageEvent<number | null>) => {
    if (data === null) claim();
    else if (data > claimedAt) leads.set(false);
  };
  for (const use of ['pointerdown', 'keydown', 'focus', 'pageshow']) {
    addEventListener(use, claim, { signal, capture: true });
  }
  addEventListener('pagehide', () => channel.postMessage(null), { signal });
  signal.addEventListener('abort', () => {
    channel.postMessage(null);
    channel.close();
  });
  claim();
  return leads;
}
