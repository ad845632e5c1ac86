// How moves that are still pending relate to a match that has moved on.

import type { MatchState, Move } from 'dots-and-boxes-client/engine';

import { KITS } from '../games/registry.ts';
import type { Run } from '../store/runs.ts';

export const runOn = (state: MatchState, moves: readonly Move[]): Run => ({
  revision: state.revision,
  after: state.moves.length,
  moves,
});

/** How many of the run's moves, from its first, the match now holds. */
export function landed(run: Run, state: MatchState): number {
  const kit = KITS[state.game];
  const missing = run.moves.findIndex((move, index) => {
    const there = state.moves[run.after + index];
    return there === undefined || kit.keyOf(there) !== kit.keyOf(move);
  });
  return missing === -1 ? run.moves.length : missing;
}

/** What is left to play of the run: nothing once the match has ended or gone another way. */
export function remainder(run: Run, state: MatchState): Run | undefined {
  if (state.outcome !== null) return undefined;
  if (state.revision === run.revision) return run;
  const done = landed(run, state);
  const onCourse = done > 0 && state.moves.length === run.after + done;
  return onCourse && done < run.moves.length ? runOn(state, run.moves.slice(done)) : undefined;
}
