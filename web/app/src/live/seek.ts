// One seek for all of a browser's tabs, which share a key.

import type { LiveMatch, Preset, SeekOptions } from 'dots-and-boxes-client/live';

import { Problem } from '../base/problem.ts';
import { liveClient } from './connection.ts';

const LOCK = 'dots-and-boxes:seek';

/** Settles once this tab's last seek has let go of the lock. */
let released: Promise<unknown> = Promise.resolve();

export function seek(presets: readonly Preset[], options: SeekOptions): Promise<LiveMatch> {
  async function run(isFree: boolean): Promise<LiveMatch> {
    if (!isFree) throw new Problem('Another tab is looking for an opponent already.');
    return (await liveClient()).seek(presets, options);
  }
  // A page on plain HTTP has no locks.
  const seeking = released.then(() =>
    'locks' in navigator
      ? navigator.locks.request(LOCK, { ifAvailable: true }, (lock) => run(lock !== null))
      : run(true),
  );
  released = Promise.allSettled([seeking]);
  return seeking;
}
