// Two players who offer the same thing at once have agreed, but the contract keeps only the later offer.

import type { OfferKind, Seat } from 'dots-and-boxes-client/engine';

import type { Controller } from './controller.ts';
import { hasSignedTurns, other } from './scene.ts';

/** Call it once `seat`'s offer at `revision` has gone through. If the opponent's same offer replaces it, that is accepted. */
export function acceptIfCrossed(
  { match, scene, act }: Pick<Controller, 'match' | 'scene' | 'act'>,
  seat: Seat,
  kind: OfferKind,
  revision: number,
): void {
  // Two takebacks undo different moves, and instant play agrees its own draws.
  if (kind === 'takeback' || (kind === 'draw' && hasSignedTurns(match.state))) return;
  const watching = new AbortController();
  scene.watch(({ state, doing }) => {
    if (doing !== undefined) return;
    const stands = state.revision === revision && state.offer?.kind === kind;
    if (stands && state.offer.by !== other(seat)) return;
    watching.abort();
    if (stands) void act('Accepting…', () => match.accept(seat, kind, { revision }));
  }, watching.signal);
}
