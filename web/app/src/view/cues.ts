// Which changes of a match are heard and felt.

import { every } from '../base/time.ts';
import { KITS } from '../games/registry.ts';
import type { Controller } from '../match/controller.ts';
import { HURRY_SECONDS, isPerson, isTimed, personMayMove, secondsLeft, type Scene } from '../match/scene.ts';
import { cue, type Cue } from './feedback.ts';

const CLOCK_MILLISECONDS = 250;

/** A move counts when it shows, and not again when it is confirmed. */
function cueBetween(before: Scene, now: Scene): Cue | undefined {
  const result = now.state.outcome ?? now.position.finish;
  if (result && !(before.state.outcome ?? before.position.finish)) {
    return result.winner !== null && isPerson(now, result.winner) ? 'win' : 'end';
  }
  const seen = before.position.moves.length;
  if (now.position.moves.length <= seen) return undefined;
  const gains = KITS[now.position.game].scoring?.(now.position).gains.slice(seen);
  return gains?.some((gain) => gain > 0) ? 'capture' : 'move';
}

export function followWithCues({ scene, match }: Controller, signal: AbortSignal): void {
  let before = scene.get();
  let isDue = false;
  scene.watch(() => {
    if (isDue) return;
    isDue = true;
    // A chain that is taken in one go makes one sound.
    queueMicrotask(() => {
      const due = cueBetween(before, scene.get());
      before = scene.get();
      isDue = false;
      if (due) cue(due);
    });
  }, signal);

  if (!isTimed(match.state)) return;
  let warnedAt: number | undefined;
  every(CLOCK_MILLISECONDS, signal, () => {
    const { state } = scene.get();
    const left = secondsLeft(state, match.now()) ?? Infinity;
    if (left > HURRY_SECONDS || left <= 0 || warnedAt === state.revision || !personMayMove(scene.get())) return;
    warnedAt = state.revision;
    cue('low-time');
  });
}
