// What is said in the room of a rated game, written from crates/channel/src/live.

import { hash } from 'node:crypto';

import { type Keypair, StrKey } from '@stellar/stellar-sdk';
import type { LiveSeat, LiveTerms } from 'dots-and-boxes-client/arena';

import { keyBytes, littleEndian, playerBytes, termsBytes } from '../../support/live-terms.ts';

const TAG = Buffer.from('dots-live-message-v1, which no contract accepts\0');
const ROOM_AT = 91;
const SEAT_BYTES = 69;
const SIGNATURE_BYTES = 64;

export interface Offer {
  readonly terms: LiveTerms;
  readonly signature: Uint8Array;
}

export interface Greeting {
  /** The room's terms. */
  readonly room: Buffer;
  readonly offer?: Offer;
}

const part = (bytes: Uint8Array): Buffer => Buffer.concat([Buffer.of(bytes.length), bytes]);

export const topicOf = (room: Buffer): Buffer =>
  hash('sha256', Buffer.concat([Buffer.from('dots-live-room-v1\0'), room]), 'buffer');

/** The terms of a room for a game with no clock but the one for each move. */
export function roomFor(
  host: Keypair,
  nonce: Buffer,
  hostStarts: boolean,
  arena: string,
  { game, gridSize, stake, moveSeconds }: Omit<LiveTerms, 'seats'>,
): Buffer {
  const numbers = [gridSize ?? 0, gridSize ?? 0, moveSeconds, 0, 0].map((number) => littleEndian(number, 4));
  const preset = [Buffer.of(1), StrKey.decodeContract(arena), littleEndian(stake, 16), ...numbers, Buffer.from(game)];
  return Buffer.concat([host.rawPublicKey(), nonce, Buffer.of(hostStarts ? 0 : 1), ...preset]);
}

/** From a key that wants the game. */
export function writeGreeting({ room, offer }: Greeting, key: Keypair, player: string, dateMs: number): string {
  const isHost = room.subarray(0, 32).equals(key.rawPublicKey());
  const body = Buffer.concat([
    ...[Buffer.of(1, isHost ? 0 : 1), key.rawPublicKey(), playerBytes(player)],
    ...[dateMs, 1, 0].map((number) => littleEndian(number, 8)),
    part(room),
    part(Buffer.concat(offer ? [termsBytes(offer.terms), offer.signature] : [])),
  ]);
  return Buffer.concat([body, key.sign(Buffer.concat([TAG, topicOf(room), body]))]).toString('base64');
}

function readTerms(bytes: Buffer): LiveTerms {
  const seat = (at: number): LiveSeat => ({
    player: StrKey.encodeEd25519PublicKey(bytes.subarray(at + 1, at + 33)),
    key: StrKey.encodeEd25519PublicKey(bytes.subarray(at + 33, at + 65)),
    starts: bytes.readUInt32LE(at + 65),
  });
  const rest = bytes.subarray(2 * SEAT_BYTES);
  const gridSize = rest.readUInt8() || null;
  return {
    ...{
      seats: [seat(0), seat(SEAT_BYTES)],
      game: gridSize ? 'dots' : 'connect-four',
      gridSize,
      stake: rest.readBigInt64LE(1),
    },
    ...{
      moveSeconds: rest.readUInt32LE(17),
      gameSeconds: rest.readUInt32LE(21),
      incrementSeconds: rest.readUInt32LE(25),
    },
    expiresAt: Number(rest.readBigUInt64LE(29)),
  };
}

/** Undefined unless it is a greeting of this key's. */
export function readGreeting(content: string, key: string): Greeting | undefined {
  const bytes = Buffer.from(content, 'base64');
  if (!bytes.subarray(2, 34).equals(keyBytes(key))) return undefined;
  const partAt = (at: number): Buffer => bytes.subarray(at + 1, at + 1 + bytes.readUInt8(at));
  const room = partAt(ROOM_AT);
  const offer = partAt(ROOM_AT + 1 + room.length);
  return offer.length === 0
    ? { room }
    : { room, offer: { terms: readTerms(offer), signature: offer.subarray(-SIGNATURE_BYTES) } };
}
