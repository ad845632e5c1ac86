// One pooled match of Connect Four, and two players whose keys sign the terms by hand, as docs/arena.md gives them.

import { hash, Keypair, StrKey } from '@stellar/stellar-sdk';
import type { Arena, LiveGameId, LiveSeat } from 'dots-and-boxes-client/arena';

import type { Devnet } from './devnet.ts';

const DAY_SECONDS = 86_400;
const REST_SECONDS = 600;
const MOVE_SECONDS = 60;

export interface KeyedPlayer {
  readonly player: Keypair;
  readonly key: Keypair;
}

export interface PooledMatch {
  readonly address: string;
  readonly seats: readonly [KeyedPlayer, KeyedPlayer];
  /** Lets the match rest, and begins its next round. */
  start(stake: bigint): Promise<LiveGameId>;
}

const littleEndian = (value: number | bigint, length: number): Uint8Array =>
  Uint8Array.from({ length }, (_, index) => Number((BigInt(value) >> BigInt(8 * index)) & 0xffn));

/** Each player gives the arena a key for 30 days, with this budget. */
export async function addPooledMatch(
  devnet: Devnet,
  arena: Arena,
  [one, two]: readonly [Keypair, Keypair],
  budget: bigint,
): Promise<PooledMatch> {
  const board = { game: 'connect-four', gridSize: null } as const;
  const address = await arena.addMatch(board, (await arena.getPool(board)).size, one);
  const seats = [
    { player: one, key: Keypair.random() },
    { player: two, key: Keypair.random() },
  ] as const;
  const keyExpiry = (await devnet.advance({ ledgers: 1 })).closeTime + 30 * DAY_SECONDS;
  for (const { player, key } of seats) {
    await arena.setKey({ key: key.publicKey(), expiresAt: keyExpiry, fromWallet: budget }, player);
  }

  async function seatOf({ player, key }: KeyedPlayer): Promise<LiveSeat> {
    const { starts } = await arena.getLivePlayer(player.publicKey());
    return { player: player.publicKey(), key: key.publicKey(), starts };
  }

  async function start(stake: bigint): Promise<LiveGameId> {
    const expiresAt = (await devnet.advance({ seconds: REST_SECONDS, ledgers: 1 })).closeTime + REST_SECONDS;
    const named = [await seatOf(seats[0]), await seatOf(seats[1])] as const;
    const text = Buffer.concat([
      Buffer.from('dots-live-terms-v1\0'),
      hash(Buffer.from(devnet.passphrase)),
      StrKey.decodeContract(arena.address),
      ...named.flatMap(({ player, key, starts }) => [
        Buffer.of(0),
        StrKey.decodeEd25519PublicKey(player),
        StrKey.decodeEd25519PublicKey(key),
        littleEndian(starts, 4),
      ]),
      Buffer.of(0),
      littleEndian(stake, 16),
      littleEndian(MOVE_SECONDS, 4),
      Buffer.alloc(8),
      littleEndian(expiresAt, 8),
    ]);
    const clock = { moveSeconds: MOVE_SECONDS, gameSeconds: 0, incrementSeconds: 0 };
    const terms = { ...board, ...clock, seats: named, stake, expiresAt };
    const signatures = [seats[0].key.sign(text), seats[1].key.sign(text)] as const;
    return { matchAddress: address, round: await arena.start({ terms, signatures }, address, one) };
  }

  return { address, seats, start };
}
