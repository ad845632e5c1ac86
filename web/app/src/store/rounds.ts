// Finished games with their moves. A rematch clears the board, on this device and on chain, so the history keeps a copy.

import { summaryOf, type MatchState, type Seat } from 'dots-and-boxes-client/engine';
import * as v from 'valibot';

import { MAX_FINISHED } from './matches.ts';
import { ifReadable } from './schemas.ts';
import { slots } from './slot.ts';
import { SEAT, SUMMARY } from './summary.ts';

/** About a fifth of what a browser allows, so that long games leave room for keys and saves. */
export const MAX_LOG_CHARACTERS = 1_000_000;

const ROUND = v.object({
  /** The id of its match. */
  match: v.pipe(v.string(), v.regex(/^[\w-]{1,70}$/)),
  kind: v.picklist(['local', 'chain', 'live']),
  /** In Unix milliseconds. */
  endedAt: v.number(),
  state: SUMMARY,
  seat: ifReadable(SEAT),
  botLevel: ifReadable(v.string()),
  /** A move-log file. */
  log: v.string(),
});

export type Round = v.InferOutput<typeof ROUND>;

const roundSlots = slots('round', ROUND);

/** A match's revision only rises, so that at the end of a game names it. */
export const roundId = (match: string, { revision }: { revision: number }): string => `${match}/${revision}`;

export const savedRound = (id: string): Round | undefined => roundSlots.at(id).read();

/** Newest first. */
export const savedRounds = (): Round[] => roundSlots.all().sort((one, other) => other.endedAt - one.endedAt);

export const forgetRound = (id: string): void => roundSlots.at(id).remove();

function trimRounds(): void {
  let characters = 0;
  for (const [index, { match, state, log }] of savedRounds().entries()) {
    characters += log.length;
    if (index >= MAX_FINISHED || characters > MAX_LOG_CHARACTERS) forgetRound(roundId(match, state));
  }
}

interface Ended {
  readonly state: MatchState;
  exportLog(): string;
}

export type Seating = Pick<Round, 'match' | 'kind' | 'botLevel'> & { seat?: Seat; endedAt?: number };

/** Does nothing for a game that goes on, or is kept already. */
export function keepRound(game: Ended, { endedAt = Date.now(), ...seating }: Seating): void {
  const { state } = game;
  const id = roundId(seating.match, state);
  if (state.outcome === null || savedRound(id) !== undefined) return;
  roundSlots.at(id).write({ ...seating, endedAt, state: summaryOf(state), log: game.exportLog() });
  trimRounds();
}
