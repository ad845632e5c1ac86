// A match on chain as it stood when it was last read, so that it can be listed without the network.

import type { Game, MatchSummary } from 'dots-and-boxes-client/engine';
import * as v from 'valibot';

import { GAMES } from '../games/registry.ts';
import { WHOLE } from './schemas.ts';

export const SEAT = v.picklist([0, 1]);

const pair = <Schema extends v.GenericSchema>(schema: Schema) => v.tuple([schema, schema]);

export const SUMMARY: v.GenericSchema<unknown, MatchSummary> = v.object({
  game: v.picklist<readonly Game[]>(GAMES),
  dots: v.nullable(pair(WHOLE)),
  players: pair(v.string()),
  turn: SEAT,
  hasPlayed: pair(v.boolean()),
  hasBegun: v.optional(v.boolean()),
  score: v.nullable(pair(WHOLE)),
  finish: v.nullable(v.object({ winner: v.nullable(SEAT) })),
  outcome: v.nullable(
    v.object({ winner: v.nullable(SEAT), reason: v.picklist(['played', 'resigned', 'timeout', 'agreed', 'no-show']) }),
  ),
  offer: v.nullable(v.object({ by: SEAT, kind: v.picklist(['draw', 'takeback', 'rematch']) })),
  revision: WHOLE,
  moveSeconds: v.nullable(WHOLE),
  deadline: v.nullable(v.number()),
  ranked: v.boolean(),
  channel: v.optional(
    v.object({ stage: v.picklist(['closed', 'waiting', 'open', 'on-chain']), holdsLog: v.boolean() }),
  ),
});

/** Greater for the later of two readings of one match, and then for one made with its signed turns. */
export const progress = (state: MatchSummary | undefined): number =>
  state === undefined ? -1 : 3 * state.revision + (state.outcome ? 2 : Number(state.channel?.holdsLog === true));
