// The bytes that two keys sign to start a live game, written from docs/arena.md.

import { hash } from 'node:crypto';

import { type Keypair, StrKey } from '@stellar/stellar-sdk';
import type { LiveSeat, LiveTerms, SignedTerms } from 'dots-and-boxes-client/arena';

export function littleEndian(value: number | bigint, length: number): Buffer {
  return Buffer.from(
    BigInt(value)
      .toString(16)
      .padStart(2 * length, '0'),
    'hex',
  ).reverse();
}

export const keyBytes = (key: string): Uint8Array => StrKey.decodeEd25519PublicKey(key);

/** For a player that is an account. */
export const playerBytes = (player: string): Buffer => Buffer.concat([Buffer.of(0), keyBytes(player)]);

export const termsBytes = ({ seats, gridSize, stake, expiresAt, ...clock }: LiveTerms): Buffer =>
  Buffer.concat([
    ...seats.flatMap(({ player, key, starts }) => [playerBytes(player), keyBytes(key), littleEndian(starts, 4)]),
    Buffer.of(gridSize ?? 0),
    littleEndian(stake, 16),
    ...[clock.moveSeconds, clock.gameSeconds, clock.incrementSeconds].map((seconds) => littleEndian(seconds, 4)),
    littleEndian(expiresAt, 8),
  ]);

/** Connect Four, at a minute a move. */
export const termsBetween = (seats: readonly [LiveSeat, LiveSeat], stake: bigint, expiresAt: number): LiveTerms => ({
  ...{ seats, game: 'connect-four', gridSize: null, stake },
  ...{ moveSeconds: 60, gameSeconds: 0, incrementSeconds: 0, expiresAt },
});

export function signTerms(passphrase: string, arena: string, terms: LiveTerms, key: Keypair): Uint8Array {
  const site = [hash('sha256', passphrase, 'buffer'), StrKey.decodeContract(arena)];
  return key.sign(Buffer.concat([Buffer.from('dots-live-terms-v1\0'), ...site, termsBytes(terms)]));
}

export function signedTerms(
  passphrase: string,
  arena: string,
  terms: LiveTerms,
  [one, two]: readonly [Keypair, Keypair],
): SignedTerms {
  return { terms, signatures: [signTerms(passphrase, arena, terms, one), signTerms(passphrase, arena, terms, two)] };
}
