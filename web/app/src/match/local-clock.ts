// A local match keeps a time of its own, which passes only while the match is on screen.

import type { Engine, LocalMatch, MatchState } from 'dots-and-boxes-client/engine';

import { clockSlots } from '../store/clocks.ts';
import { savedMatch } from '../store/matches.ts';

/** What a first move may take, before a clock for the whole game has started. */
const FIRST_MOVE_SECONDS = 30;

function turnBegan({ clock, deadline, moveSeconds }: MatchState): number {
  if (clock && clock.runningSinceMs !== null) return clock.runningSinceMs / 1000;
  return deadline === null ? 0 : deadline - (moveSeconds ?? FIRST_MOVE_SECONDS);
}

/** The time of a match that is not on screen. With no record of it, the turn has only just begun. */
export function stoppedTime(id: string, state: MatchState): number {
  return Math.max(turnBegan(state), clockSlots.at(id).read()?.stoppedAt ?? 0);
}

/** Gives a function that opens a save of the match, on a clock that stops for good when `signal` aborts. */
export function onPausingClock(engine: Engine, id: string, signal: AbortSignal): (save: string) => LocalMatch {
  let match: LocalMatch | undefined;
  let reading = 0;
  /** When `reading` was taken, if the clock has run since. Changes to the device's date do not affect it. */
  let runningSince: number | undefined;

  const now = (): number => reading + (runningSince === undefined ? 0 : (performance.now() - runningSince) / 1000);

  /** Another tab may have had the match on screen meanwhile, so the later of the two times holds. */
  function setRunning(running: boolean): void {
    if (match === undefined) return;
    reading = Math.max(now(), stoppedTime(id, match.state));
    runningSince = running ? performance.now() : undefined;
  }

  const followVisibility = (): void => (document.hidden ? stop() : setRunning(true));

  function stop(): void {
    if (runningSince === undefined) return;
    setRunning(false);
    if (match?.state.deadline && savedMatch(id)) clockSlots.at(id).write({ stoppedAt: reading });
  }

  document.addEventListener('visibilitychange', followVisibility, { signal });
  addEventListener('pageshow', followVisibility, { signal });
  addEventListener('pagehide', stop, { signal });
  signal.addEventListener('abort', stop);
  return (save) => {
    match = engine.restoreMatch(save, { now });
    setRunning(!document.hidden && !signal.aborted);
    return match;
  };
}
