// The live games in which this browser has a seat, as they were last seen. The client keeps their signed moves.

import * as v from 'valibot';

import { cell } from '../base/cell.ts';
import { slot, slots } from './slot.ts';
import { SEAT, SUMMARY } from './summary.ts';

const LIVE_GAME = v.object({
  room: v.pipe(v.string(), v.regex(/^[\w-]{1,70}$/)),
  /** In Unix milliseconds. */
  savedAt: v.number(),
  seat: SEAT,
  /** The game and its size, for an invitation that nobody has taken up. */
  invitation: v.optional(v.string()),
  state: v.optional(SUMMARY),
  /** Only for a game in the arena. Amounts are in words, and missing where they are nothing. */
  stakes: v.optional(
    v.object({ stake: v.optional(v.string()), pot: v.optional(v.string()), rated: v.boolean(), settled: v.boolean() }),
  ),
});

export type LiveGame = v.InferOutput<typeof LIVE_GAME>;

export const liveSlots = slots('live', LIVE_GAME);

/** A game in the arena has to be defended until it is settled. */
export const isUnderWay = ({ state, stakes }: LiveGame): boolean =>
  stakes ? !stakes.settled : state?.outcome === null;

/** Who has given the arena this browser's game key. A game may start on anything that the key has signed. */
export const savedBudget = slot('budget', v.object({ player: v.string() }));

/** The rooms from which this tab is getting news. */
export const followedRooms = cell<readonly string[]>([]);
