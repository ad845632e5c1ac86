import type { MatchState, Seat } from './state.ts';

/** A seat's time for the whole game at `now`, which is `match.now()`. Null if the match has no such clock. */
export function secondsLeft(state: Pick<MatchState, 'clock' | 'turn'>, seat: Seat, now: number): number | null {
  if (state.clock === undefined) return null;
  const { leftMs, runningSinceMs } = state.clock;
  const spentMs = seat === state.turn && runningSinceMs !== null ? Math.max(now * 1000 - runningSinceMs, 0) : 0;
  return Math.max(leftMs[seat] - spentMs, 0) / 1000;
}
