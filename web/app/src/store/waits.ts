// What this tab is waiting for, as the frame around the screens needs to know it.

import { cell, type Cell } from '../base/cell.ts';

type Names = Cell<readonly string[]>;

/** Whatever has asked the network and had no answer: a match's address, or a name of its own. */
export const unanswered: Names = cell<readonly string[]>([]);

/** What the open screen reports by itself: actions by id, matches by address, and `OUTAGE`. */
export const shownByScreen: Names = cell<readonly string[]>([]);
export const OUTAGE = 'outage';

/** The matches on screen in which a clock runs for the player. */
export const runningClocks: Names = cell<readonly string[]>([]);
/** Whether the browser has refused to keep the screen on. */
export const mayDoze = cell(false);

export function mark(names: Names, name: string, isIn: boolean): void {
  const before = names.get();
  if (before.includes(name) !== isIn) names.set(isIn ? [...before, name] : before.filter((each) => each !== name));
}

export function markUntil(names: Names, name: string, signal: AbortSignal): void {
  if (signal.aborted) return;
  mark(names, name, true);
  signal.addEventListener('abort', () => mark(names, name, false));
}
