// Writes live games into My games, and each finished one into the history.

import { summaryOf, type MatchState, type Seat } from 'dots-and-boxes-client/engine';
import type { LiveMatch } from 'dots-and-boxes-client/live';

import { isUnderWay, liveSlots, type LiveGame } from '../store/live-games.ts';
import { forgetRound, keepRound, roundId } from '../store/rounds.ts';

/** As many as the client keeps the moves of. The history has its own copies. */
const MAX_LISTED = 100;

/** False when the browser refuses to store it. */
function save(game: Omit<LiveGame, 'savedAt'>): boolean {
  const slot = liveSlots.at(game.room);
  const isNew = slot.read() === undefined;
  const isStored = slot.write({ ...game, savedAt: Date.now() });
  if (isNew) trim();
  return isStored;
}

/** The oldest go first, and a game that is under way last. */
function trim(): void {
  const games = liveSlots.all();
  games.sort((one, other) => Number(isUnderWay(other)) - Number(isUnderWay(one)) || other.savedAt - one.savedAt);
  for (const { room } of games.slice(MAX_LISTED)) liveSlots.at(room).remove();
}

export function noteInvitation(room: string, board: string): void {
  if (liveSlots.at(room).read() === undefined) save({ room, seat: 0, invitation: board });
}

/** Actions that crossed can change an end, or undo it. A rematch has the other first seat. */
const isOverturned = (before: MatchState, now: MatchState): boolean =>
  before.outcome !== null &&
  before.firstSeat === now.firstSeat &&
  JSON.stringify([before.revision, before.outcome]) !== JSON.stringify([now.revision, now.outcome]);

/** `before` is the state that this tab last noted. False when the browser refuses to store it. */
export function noteState(match: LiveMatch, seat: Seat, before: MatchState | undefined): boolean {
  const { room, state } = match;
  const saved = liveSlots.at(room).read();
  const isRemoved = before !== undefined && saved === undefined && state.outcome !== null;
  // Another tab may be ahead of this one.
  if (isRemoved || (saved?.state?.revision ?? -1) > state.revision) return true;
  if (before && isOverturned(before, state)) forgetRound(roundId(room, before));
  keepRound(match, { match: room, kind: 'live', seat });
  return save({ room, seat, state: summaryOf(state) });
}
