// What a watcher knows between reads, and between runs if it is saved.

import type { Settlement } from '../../wasm/wire_model.js';
import type { Challenge } from '../arena/types.ts';
import { ClientError } from '../engine/errors.ts';
import type { MatchSummary } from '../engine/summary.ts';
import type { Stamps } from '../network/clock.ts';

const VERSION = 1;
const MAX_SAVE_LENGTH = 2_000_000;

/** The newest so many of each kind are kept. Anybody can name a player, so strangers have a limit of their own. */
export const LIMITS = { finished: 200, unanswered: 50, unlisted: 200, invitations: 50, refunds: 100 } as const;

export interface Known {
  readonly address: string;
  startedAt?: number;
  /** The ledger of its last change, when it was last read. 0 if it was not found. */
  changedIn?: number;
  /** Missing for code that is not trusted, and for a match that was not found. */
  summary?: MatchSummary;
  arena?: { challengeId: string; creator: string; stake: string; rated: boolean; settled: boolean };
  settlement?: Settlement;
}

/** Where the player's part of one stake is: with its match or challenge, in their credit, or in their account. */
export interface Share {
  stage: 'held' | 'credited' | 'paid';
  /** The stretch of events in which that was learnt. */
  readonly stretch: number;
  readonly creditedAt?: number;
}

export interface Memory extends Stamps {
  readonly version: number;
  /** The network, the player and the arena. */
  readonly subject: string;
  /** Of the matches' events, and of the arena's. */
  cursor: string | null;
  arenaCursor: string | null;
  stretch: number;
  /** Newest first. */
  matches: Known[];
  /** The ids of challenges that name the player, newest first. */
  invitations: string[];
  /** The player's staked challenges that were cancelled, newest first. */
  refunds: (Omit<Challenge, 'stake'> & { stake: string })[];
  /** Of the player's own challenges when they were last read: how many had closed, and the first that had not. */
  posted: { closed: number; firstOpen: number };
  /** By a match's address, or a challenge's id. */
  shares: Record<string, Share>;
  /** The stretch that holds the player's latest withdrawal. */
  withdrawnIn?: number;
}

export const emptyMemory = (subject: string): Memory => ({
  version: VERSION,
  subject,
  cursor: null,
  arenaCursor: null,
  stretch: 0,
  matches: [],
  invitations: [],
  refunds: [],
  posted: { closed: 0, firstOpen: 0 },
  shares: {},
});

function parse(saved: string): Partial<Memory> | null {
  try {
    return saved.length > MAX_SAVE_LENGTH ? null : (JSON.parse(saved.trim()) as Partial<Memory> | null);
  } catch {
    return null;
  }
}

const isKnown = (known: unknown): boolean => typeof (known as Partial<Known> | null)?.address === 'string';

/** A subject without its last part, the arena. */
const ownerOf = (subject: string): string => subject.replace(/,[^,]*$/, '');

/** What holds whatever the arena: the matches, but not what rides on them. */
function forAnotherArena({ cursor, matches, madeAfter, historyFrom }: Memory, subject: string): Memory {
  const bare = matches.map((known) => ({ ...known, arena: undefined, settlement: undefined }));
  return { ...emptyMemory(subject), cursor, matches: bare, madeAfter, historyFrom };
}

export function readMemory(saved: string, subject: string): Memory {
  const memory = parse(saved);
  const refuse = (why: string): ClientError => new ClientError('bad-save', `The saved list of games ${why}.`);
  if ((memory?.version ?? 0) > VERSION) throw refuse('is from a later version');
  const isWhole = Array.isArray(memory?.matches) && memory.matches.every(isKnown) && Array.isArray(memory.invitations);
  if (!isWhole || memory.version !== VERSION || typeof memory.subject !== 'string') throw refuse('is damaged');
  if (ownerOf(memory.subject) !== ownerOf(subject)) throw refuse('is for another player or network');
  // A save with one cursor has read both kinds of event up to there.
  const read = { ...emptyMemory(subject), arenaCursor: memory.cursor ?? null, ...memory };
  return read.subject === subject ? read : forAnotherArena(read, subject);
}

/** Adds the match if it is new. */
export function recall(memory: Memory, address: string): Known {
  const known = memory.matches.find((each) => each.address === address) ?? { address };
  if (!memory.matches.includes(known)) memory.matches.unshift(known);
  return known;
}

/** Undefined for a match that is never let go: one in play that the player has joined, or one with stakes to settle. */
function kindOf({ summary, arena }: Known, player: string | null): keyof typeof LIMITS | undefined {
  if (arena?.settled === false) return undefined;
  if (summary === undefined) return arena ? 'finished' : 'unlisted';
  const hasJoined = arena !== undefined || summary.hasPlayed[summary.players.indexOf(player ?? '')] === true;
  if (!hasJoined) return 'unanswered';
  return summary.outcome ? 'finished' : undefined;
}

export function prune(memory: Memory, player: string | null, wanted: ReadonlySet<string>): void {
  const room: Record<keyof typeof LIMITS, number> = { ...LIMITS };
  memory.matches = memory.matches.filter((known) => {
    const kind = kindOf(known, player);
    return kind === undefined || wanted.has(known.address) || room[kind]-- > 0;
  });
  memory.invitations = memory.invitations.slice(0, LIMITS.invitations);
}
