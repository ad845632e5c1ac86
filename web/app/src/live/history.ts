// Writes live games into My games, and each finished one into the history.

import { summaryOf, type MatchState, type Seat } from 'dots-and-boxes-client/engine';
import type { LiveMatch } from 'dots-and-boxes-client/live';

import { isUnderWay, liveSlots, type LiveGame } from '../store/live-games.ts';
import { forgetRound, keepRound, roundId } from '../store/rounds.ts';

type Ending = Pick<MatchState, 'revision' | 'outcome'>;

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

/** Actions that crossed can change an end or undo it, and a contract has its own last word. */
function forgetOverturned(room: string, earlier: Ending | undefined, now: Ending): void {
  const text = ({ revision, outcome }: Ending): string => JSON.stringify([revision, outcome?.winner, outcome?.reason]);
  if (earlier?.outcome && text(earlier) !== text(now)) forgetRound(roundId(room, earlier));
}

export interface Noting {
  seat: Seat;
  /** The state that this tab last noted. */
  before: MatchState | undefined;
  stakes: LiveGame['stakes'];
}

/** False when the browser refuses to store it. */
export function noteState(match: LiveMatch, { seat, before, stakes }: Noting): boolean {
  const { room, state } = match;
  const saved = liveSlots.at(room).read();
  const isRemoved = before !== undefined && saved === undefined && state.outcome !== null;
  const isOtherTabAhead = stakes
    ? saved?.stakes?.settled && !stakes.settled
    : (saved?.state?.revision ?? -1) > state.revision;
  if (isRemoved || isOtherTabAhead) return true;
  // A rated room has one game. In a casual one, a rematch has the other first seat.
  forgetOverturned(room, stakes ? saved?.state : before?.firstSeat === state.firstSeat ? before : undefined, state);
  keepRound(match, { match: room, kind: 'live', seat });
  return save({ room, seat, state: summaryOf(state), stakes });
}
