// A room's messages as Nostr events (NIP-01). docs/instant-play.md describes the format.

import { finalizeEvent, generateSecretKey, getPublicKey } from 'nostr-tools/pure';

import { fromBase64, toBase64 } from '../engine/base64.ts';

export const MAX_MESSAGE_BYTES = 4352;
export const MAX_FRAME_LENGTH = 16_384;
export const HEX_64 = /^[0-9a-f]{64}$/;
const MAX_CONTENT_LENGTH = 4 * Math.ceil(MAX_MESSAGE_BYTES / 3);
/** Ours alone, so that no relay has rules for it. In this range, one keeps the newest for each key and `d` tag. */
const KIND = 36_866;
const NAME_PREFIX = 'dots-and-boxes/1/';
const KEEP_SECONDS = 30 * 86_400;

export interface Payload {
  /** The message, in base64. */
  readonly content: string;
  /** The ledger time at which the sender's position arose. No player has signed it. */
  readonly since: number | undefined;
  /** It may use the event that is saved up under a relay's rate limit. */
  readonly isUrgent?: boolean;
}

/** A message as a relay shows it. Nothing in it is verified: `sender` is only that relay's word. */
export interface RoomEvent extends Payload {
  readonly topic: string;
  readonly sender: string;
  readonly createdAt: number;
}

export type Verdict = 'kept' | 'bad-time' | 'rate-limited' | 'refused';

export type Frame =
  | { readonly type: 'event'; readonly subscription: unknown; readonly event: RoomEvent }
  | { readonly type: 'stored'; readonly subscription: unknown }
  | { readonly type: 'closed'; readonly subscription: unknown; readonly isRateLimited: boolean }
  | { readonly type: 'receipt'; readonly id: unknown; readonly verdict: Verdict };

export interface SignedEvent {
  readonly id: string;
  readonly frame: string;
}

/** One visit to one topic, under a throwaway key. */
export interface Wire {
  readonly topic: string;
  readonly sender: string;
  sign(payload: Payload, createdAt: number): SignedEvent;
}

function listIn(text: string): unknown[] {
  try {
    const parsed: unknown = JSON.parse(text);
    return Array.isArray(parsed) ? parsed : [];
  } catch {
    return [];
  }
}

function tagIn(tags: unknown, name: string): string {
  const isNamed = (tag: unknown): tag is unknown[] => Array.isArray(tag) && tag[0] === name;
  const value = Array.isArray(tags) ? tags.find(isNamed)?.[1] : undefined;
  return typeof value === 'string' ? value : '';
}

function eventIn(json: unknown): RoomEvent | undefined {
  const { kind, tags, pubkey: sender, created_at: createdAt, content } = (json ?? {}) as Record<string, unknown>;
  const name = tagIn(tags, 'd');
  if (kind !== KIND || !name.startsWith(NAME_PREFIX)) return undefined;
  if (typeof sender !== 'string' || !HEX_64.test(sender) || typeof createdAt !== 'number') return undefined;
  if (typeof content !== 'string' || content.length > MAX_CONTENT_LENGTH) return undefined;
  const since = tagIn(tags, 'since');
  const topic = name.slice(NAME_PREFIX.length);
  return { topic, sender, createdAt, content, since: /^\d{1,15}$/.test(since) ? Number(since) : undefined };
}

const isAboutRate = (reason: unknown): boolean => typeof reason === 'string' && reason.startsWith('rate-limited');

/** Only the prefix of a refusal is standard. The rest is each relay's own wording. */
const isAboutTime = (reason: unknown): boolean =>
  typeof reason === 'string' && /creat|timestamp|future|too (old|early|late|far)|expired/i.test(reason);

/** Takes only the one standard spelling of the bytes, or a replay could pass for news. */
export function messageIn(content: string): Uint8Array | undefined {
  try {
    const message = fromBase64(content);
    return message.length <= MAX_MESSAGE_BYTES && toBase64(message) === content ? message : undefined;
  } catch {
    return undefined;
  }
}

/** Gives nothing for junk, or for what a room has no use for. */
export function frameIn(text: string): Frame | undefined {
  const [type, subject, body, reason] = listIn(text);
  if (type === 'EOSE') return { type: 'stored', subscription: subject };
  if (type === 'CLOSED') return { type: 'closed', subscription: subject, isRateLimited: isAboutRate(body) };
  if (type === 'OK') {
    const refusal = isAboutRate(reason) ? 'rate-limited' : isAboutTime(reason) ? 'bad-time' : 'refused';
    return { type: 'receipt', id: subject, verdict: body === true ? 'kept' : refusal };
  }
  const event = type === 'EVENT' ? eventIn(body) : undefined;
  return event && { type: 'event', subscription: subject, event };
}

export interface Filter {
  readonly kinds: number[];
  readonly '#d': string[];
  readonly authors?: string[];
  /** How many stored events it asks for. */
  readonly limit: number;
}

export function filterOf(topics: readonly string[], limit: number): Filter {
  return { kinds: [KIND], '#d': topics.map((topic) => NAME_PREFIX + topic), limit };
}

export function openWire(topic: string, keepSeconds = KEEP_SECONDS): Wire {
  const secret = generateSecretKey();
  // Relays that are in step share one signature.
  let last: (SignedEvent & { payload: Payload; createdAt: number }) | undefined;
  return {
    topic,
    // This also builds the curve's tables, which the first move would otherwise wait for.
    sender: getPublicKey(secret),
    sign(payload, createdAt) {
      if (last?.payload === payload && last.createdAt === createdAt) return last;
      const tags = [
        ['d', NAME_PREFIX + topic],
        ['expiration', String(createdAt + keepSeconds)],
        ...(payload.since === undefined ? [] : [['since', String(payload.since)]]),
      ];
      const event = finalizeEvent({ kind: KIND, created_at: createdAt, tags, content: payload.content }, secret);
      last = { id: event.id, frame: JSON.stringify(['EVENT', event]), payload, createdAt };
      return last;
    },
  };
}
