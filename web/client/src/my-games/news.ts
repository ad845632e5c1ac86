// The events that concern a player. Each page is noted with its cursor, so a search that fails loses nothing.

import { addressTopic, ANY_TOPIC as ANY, type FoundEvent, type Pattern, searchEvents } from '../network/events.ts';
import { toHex } from '../network/hex.ts';
import type { Rpc } from '../network/rpc.ts';
import { type Known, LIMITS, type Memory, recall } from './memory.ts';
import type { Movement } from './payments.ts';

export interface Settled {
  readonly eventId: string;
  readonly address: string;
  readonly creatorElo: number;
  readonly opponentElo: number;
}

/** What the arena's events have told, and has yet to be acted on. */
export interface ArenaNews {
  /** Everybody's, since the event names no player. */
  readonly settled: Settled[];
  /** Oldest first, with everybody's settlements. */
  readonly movements: Movement[];
  /** Set if the arena may have anything new to say of the player: the ledger that an answer must have, or 0. */
  changedIn?: number;
}

const isUnread = ({ changedIn, summary, arena }: Known): boolean => (changedIn ?? summary ?? arena) === undefined;

/** Of a match's event only the sender counts: its code is checked later. */
export async function readMatchNews(rpc: Rpc, memory: Memory, player: string): Promise<void> {
  const me = addressTopic(player);
  const patterns: Pattern[] = [
    ['created', me, ANY],
    ['created', ANY, me],
  ];
  for await (const { events, cursor } of searchEvents(rpc, { patterns }, memory.cursor)) {
    for (const { contract, time } of events) recall(memory, contract).startedAt ??= time;
    let room: number = LIMITS.unlisted;
    memory.matches = memory.matches.filter((known) => !isUnread(known) || room-- > 0);
    memory.cursor = cursor;
  }
}

export interface ArenaSubject {
  readonly player: string;
  readonly arena: string;
  /** Other people's challenges that are listed. The events that close them need not name the player. */
  readonly invitations: readonly string[];
}

function arenaPatterns({ player, invitations }: ArenaSubject): Pattern[] {
  const me = addressTopic(player);
  const creator = invitations.length > 0 ? ANY : me;
  return [
    ['challenged', me, ANY],
    ['challenged', ANY, me],
    ['cancelled', creator],
    ['started', creator, ANY],
    ['started', ANY, me],
    ['settled', ANY],
    ['withdrawn', me],
  ];
}

/** Notes a settlement, a payment or an invitation. Says whether the event concerns the player. */
function note(event: FoundEvent, memory: Memory, news: ArenaNews, { player, invitations }: ArenaSubject): boolean {
  const [name, first, second] = event.topics();
  const value = event.value();
  const [id, , creatorElo, opponentElo] = Array.isArray(value) ? (value as unknown[]) : [];
  const moved = (subject: string | null): number =>
    news.movements.push({ subject, time: event.time, stretch: memory.stretch });
  if (name === 'withdrawn') moved(null);
  if (name === 'settled') {
    if (typeof first === 'string') moved(first);
    if (typeof first === 'string' && typeof creatorElo === 'number' && typeof opponentElo === 'number')
      news.settled.push({ eventId: event.id, address: first, creatorElo, opponentElo });
    return memory.matches.some(({ address }) => address === first);
  }
  const challenge = id instanceof Uint8Array ? toHex(id) : undefined;
  if (challenge !== undefined && name === 'cancelled' && first === player) moved(challenge);
  if (challenge !== undefined && name === 'challenged' && second === player)
    memory.invitations = [...new Set([challenge, ...memory.invitations])];
  return first === player || second === player || invitations.some((listed) => listed === challenge);
}

export async function readArenaNews(rpc: Rpc, memory: Memory, news: ArenaNews, subject: ArenaSubject): Promise<void> {
  const query = { contract: subject.arena, patterns: arenaPatterns(subject) };
  for await (const { events, cursor, isUnbroken } of searchEvents(rpc, query, memory.arenaCursor)) {
    if (!isUnbroken) {
      memory.stretch += 1;
      news.changedIn = 0;
    }
    for (const event of events) if (note(event, memory, news, subject)) news.changedIn = event.ledger;
    memory.arenaCursor = cursor;
  }
}
