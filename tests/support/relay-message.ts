// The bytes that a relay carries, written from docs/instant-play.md and crates/channel/src/message.rs.

import type { Keypair } from '@stellar/stellar-sdk';
import type { Seat } from 'dots-and-boxes-client';

/** A game's packed log: one number for each move. */
type Log = readonly number[];

const VERSION = 1;
const POOLED_VERSION = 2;
const RESIGNS = 1 << 6;
const ASKS_DRAW = 1 << 3;
const AGREES_DRAW = 1 << 5;
const SIGNATURE_BYTES = 64;
const SIGNATURES = ['last', 'previous', 'endorsement'] as const;

export const EVENT_KIND = 36_866;
export const roomOf = (domain: Uint8Array): string => `dots-and-boxes/1/${Buffer.from(domain).toString('hex')}`;

export type Message = {
  readonly seat: Seat;
  readonly log: Log;
  readonly asksDraw?: boolean;
  readonly agreesDraw?: boolean;
  /** Only in a pooled match. */
  readonly resignation?: Uint8Array;
} & Partial<Record<(typeof SIGNATURES)[number], Uint8Array>>;

export const signLog = (key: Keypair, domain: Uint8Array, log: Log): Uint8Array =>
  key.sign(Buffer.concat([domain, Buffer.from(log)]));

export const signResignation = (key: Keypair, domain: Uint8Array, log: Log): Uint8Array =>
  key.sign(Buffer.concat([Buffer.from('dots-resignation-v1\0'), domain, Buffer.from(log)]));

export function writeMessage(message: Message, key: Keypair, domain: Uint8Array): string {
  const flags = SIGNATURES.reduce((sum, name, bit) => sum + (message[name] ? 1 << bit : 0), 0);
  const head = Buffer.from([
    message.resignation ? POOLED_VERSION : VERSION,
    message.seat,
    flags +
      (message.asksDraw ? ASKS_DRAW : 0) +
      (message.agreesDraw ? AGREES_DRAW : 0) +
      (message.resignation ? RESIGNS : 0),
  ]);
  const signatures = [...SIGNATURES, 'resignation' as const].flatMap((name) => message[name] ?? []);
  const body = Buffer.concat([head, ...signatures, Buffer.from(message.log)]);
  const seal = key.sign(Buffer.concat([Buffer.from('dots-channel-message-v1\0'), domain, body]));
  return Buffer.concat([body, seal]).toString('base64');
}

export function readMessage(content: string): Message {
  const bytes = Buffer.from(content, 'base64');
  const [version, seat, flags = 0] = bytes;
  if (version !== VERSION) throw new Error(`The client sent a message of version ${String(version)}.`);
  const present = SIGNATURES.filter((_, bit) => (flags >> bit) & 1);
  const offset = (index: number): number => 3 + index * SIGNATURE_BYTES;
  return {
    seat: seat as Seat,
    log: [...bytes.subarray(offset(present.length), -SIGNATURE_BYTES)],
    asksDraw: (flags & ASKS_DRAW) !== 0,
    ...Object.fromEntries(present.map((name, index) => [name, bytes.subarray(offset(index), offset(index + 1))])),
  };
}
