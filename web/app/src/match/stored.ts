// A local match whose truth is its save, so that every tab that has it open plays the same one.

import type { LocalMatch, Match, MatchState } from 'dots-and-boxes-client/engine';

import { cell, nextChange } from '../base/cell.ts';
import { Problem } from '../base/problem.ts';
import { savedMatch } from '../store/matches.ts';
import { slotChanges } from '../store/slot.ts';
import type { SharedMatch } from './controller.ts';
import { isLate } from './scene.ts';

export const REMOVED = 'This match has been removed from this browser.';

export interface StoredOptions {
  open: (save: string) => LocalMatch;
  id: string;
  /** Just restored from the save. */
  match: LocalMatch;
  /** Is given the match before each action on it. */
  beforeAction: (match: LocalMatch) => void;
  /** Stores the match. Only the tab that changed it does. */
  save: (local: string, state: MatchState) => void;
  signal: AbortSignal;
}

export function storedMatch({
  open,
  id,
  match,
  beforeAction,
  save,
  signal,
}: StoredOptions): SharedMatch & Pick<Match, 'playTurn'> {
  const latest = cell(match.state);
  let known = savedMatch(id)?.local;

  /** Takes up another tab's save, and says whether there was one. */
  function catchUp(): boolean {
    const stored = savedMatch(id)?.local;
    if (stored === undefined) throw new Problem(REMOVED);
    if (stored === known) return false;
    match = open(stored);
    known = stored;
    latest.set(match.state);
    return true;
  }

  async function change(action: () => Promise<MatchState>): Promise<MatchState> {
    if (catchUp()) throw new Problem('The match has moved on in another tab.');
    beforeAction(match);
    const state = await action();
    known = match.save();
    save(known, state);
    latest.set(state);
    return state;
  }

  async function refresh(): Promise<MatchState> {
    catchUp();
    await match.refresh();
    latest.set(match.state);
    return latest.get();
  }

  // A save that cannot be read is reported by the next action, which it also stops.
  slotChanges.watch(() => void refresh().catch(() => undefined), signal);
  return {
    get state() {
      return latest.get();
    },
    now: () => match.now(),
    refresh,
    async *follow() {
      while (!signal.aborted) {
        const changed = nextChange(latest, signal);
        yield latest.get();
        await changed;
      }
    },
    isOverdue: async () => isLate(await refresh(), match.now()),
    playTurn: (...args) => change(() => match.playTurn(...args)),
    resign: (seat) => change(() => match.resign(seat)),
    claimTimeout: () => change(() => match.claimTimeout()),
    offer: (...args) => change(() => match.offer(...args)),
    accept: (...args) => change(() => match.accept(...args)),
    decline: (seat) => change(() => match.decline(seat)),
    reset: (seat) => change(() => match.reset(seat)),
    exportLog: () => match.exportLog(),
  };
}
