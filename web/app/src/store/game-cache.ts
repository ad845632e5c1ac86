// What the watcher last saw on chain. It is apart from the saved matches, so the watcher can never undo a write
// that holds a seat's key.

import * as v from 'valibot';

import { cell } from '../base/cell.ts';
import { CHALLENGE, CONTRACT } from './schemas.ts';
import { slot, slots } from './slot.ts';
import { SEAT, SUMMARY } from './summary.ts';

const MAX_HIDDEN = 1000;

const PAYMENT = v.picklist(['owed', 'paid']);

/** Amounts are in words, such as `12.5 XLM`, and missing where they are nothing. */
const STAKES = v.object({
  challengeId: CHALLENGE,
  isMyChallenge: v.boolean(),
  stake: v.optional(v.string()),
  /** What the winner is paid. An earlier release's cache lacks it until the next read. */
  pot: v.optional(v.string()),
  rated: v.boolean(),
  settled: v.boolean(),
  /** What collecting settles it as, once it has ended or its time is up. */
  result: v.optional(v.picklist(['won', 'lost', 'drawn', 'aborted'])),
  payment: v.optional(PAYMENT),
  elo: v.nullable(v.number()),
  eloChange: v.nullable(v.number()),
});

const TERMS = v.object({
  id: CHALLENGE,
  /** The game and its size. */
  board: v.string(),
  isMine: v.boolean(),
  /** Null while anybody may accept. */
  opponent: v.nullable(v.string()),
  stake: v.optional(v.string()),
  expiresAt: v.number(),
  stage: v.optional(v.picklist(['open', 'expired', 'cancelled']), 'open'),
  /** These two are for a cancelled one. */
  cancelledAt: v.optional(v.number()),
  payment: v.optional(PAYMENT),
});

const GAME_CACHE = v.object({
  /** The ledger's time less the device's, in seconds. */
  skew: v.number(),
  /** When the read began, by the device's clock in milliseconds. */
  readAt: v.optional(v.number()),
  /** What the site's arenas owe this browser's keys: in all, and by `owedKey`. */
  collectable: v.optional(v.string()),
  owed: v.optional(v.record(v.string(), v.string())),
  matches: v.array(
    v.object({
      id: CONTRACT,
      state: SUMMARY,
      seat: v.nullable(SEAT),
      startedAt: v.nullable(v.number()),
      /** The deadline, if it had passed when the match was read. */
      missed: v.optional(v.number()),
      stakes: v.optional(STAKES),
    }),
  ),
  challenges: v.array(TERMS),
  /** Saved matches that the network does not have, or whose code is not trusted. */
  gone: v.array(v.string()),
});

type AllStakes = v.InferOutput<typeof STAKES>;

export type Payment = v.InferOutput<typeof PAYMENT>;
/** A live game has no challenge. */
export type Stakes = Pick<AllStakes, 'rated' | 'settled'> & Partial<AllStakes>;
export type ChallengeTerms = v.InferOutput<typeof TERMS>;
export type GameCache = v.InferOutput<typeof GAME_CACHE>;

export const owedKey = (arena: string, player: string): string => `${arena}:${player}`;

export const savedGameCache = slot('games', GAME_CACHE);

export const gameCache = (): GameCache => savedGameCache.read() ?? { skew: 0, matches: [], challenges: [], gone: [] };

/** The client's own memory of an address's games, for each network and arena. */
export const watcherSlots = slots('watcher', v.object({ saved: v.string() }));

/** Whether the watcher's last read failed. */
export const isBehind = cell(false);

const hidden = slot('hidden', v.object({ ids: v.array(v.union([CONTRACT, CHALLENGE])) }));

/** Matches and challenges that the player has removed. One that is opened again is saved, and so listed again. */
export const hiddenIds = (): string[] => hidden.read()?.ids ?? [];

export const hide = (id: string): boolean =>
  hidden.write({ ids: [...new Set([id, ...hiddenIds()])].slice(0, MAX_HIDDEN) });
