// Clocked matches on a network that is slow or full, played by clients that only follow and move.

import type { ChainMatch, MatchState } from 'dots-and-boxes-client';

/** Drops pieces in its own column until the match ends, so whoever starts wins with the seventh. */
export async function playOn(match: ChainMatch): Promise<MatchState> {
  for await (const state of match.follow()) {
    if (state.outcome) break;
    if (state.turn === match.seat) await match.play(state.turn);
  }
  return match.state;
}
