// The live games in which this browser has a seat, as they were last seen. The client keeps their signed moves.

import * as v from 'valibot';

import { cell } from '../base/cell.ts';
import { HEX_64 } from './schemas.ts';
import { slots } from './slot.ts';
import { SEAT, SUMMARY } from './summary.ts';

const LIVE_GAME = v.object({
  room: HEX_64,
  /** In Unix milliseconds. */
  savedAt: v.number(),
  seat: SEAT,
  /** The game and its size, for an invitation that nobody has taken up. */
  invitation: v.optional(v.string()),
  state: v.optional(SUMMARY),
});

export type LiveGame = v.InferOutput<typeof LIVE_GAME>;

export const liveSlots = slots('live', LIVE_GAME);

export const isUnderWay = ({ state }: LiveGame): boolean => state?.outcome === null;

/** The rooms from which this tab is getting news. */
export const followedRooms = cell<readonly string[]>([]);
