// What a watcher knows between reads, and between runs if it is saved.

import type { Settlement } from '../../wasm/wire_model.js';
import { ClientError } from '../engine/errors.ts';
import type { MatchSummary } from '../engine/summary.ts';

const VERSION = 1;
const MAX_SAVE_LENGTH = 2_000_000;

/** The newest so many of each kind are kept. Anybody can name a player, so strangers have a limit of their own. */
export const LIMITS = { finished: 200, unanswered: 50, unlisted: 200, invitations: 50 } as const;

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

export interface Memory {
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
}

export const emptyMemory = (subject: string): Memory => ({
  version: VERSION,
  subject,
  cursor: null,
  arenaCursor: null,
  stretch: 0,
  matches: [],
  invitations: [],
});

function parse(saved: string): Partial<Memory> | null {
  try {
    return saved.length > MAX_SAVE_LENGTH ? null : (JSON.parse(saved.trim()) as Partial<Memory> | null);
  } catch {
    return null;
  }
}

const isKnown = (known: unknown): boolean => typeof (known as Partial<Known> | null)?.address === 'string';

export function readMemory(saved: string, subject: string): Memory {
  const memory = parse(saved);
  const refuse = (why: string): ClientError => new ClientError('bad-save', `The saved list of games ${why}.`);
  if ((memory?.version ?? 0) > VERSION) throw refuse('is from a later version');
  const isWhole = Array.isArray(memory?.matches) && memory.matches.every(isKnown) && Array.isArray(memory.invitations);
  if (!isWhole || memory.version !== VERSION) throw refuse('is damaged');
  if (memory.subject !== subject) throw refuse('is for another player, network or arena');
  // A save with one cursor has read both kinds of event up to there.
  return { ...emptyMemory(subject), arenaCursor: memory.cursor ?? null, ...memory };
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
