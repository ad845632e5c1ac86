// One pooled match of Connect Four, and two players whose keys sign the terms by hand.

import { Keypair } from '@stellar/stellar-sdk';
import type { Arena, LiveGameId, LiveSeat } from 'dots-and-boxes-client/arena';

import type { Devnet } from './devnet.ts';
import { signedTerms, termsBetween } from './live-terms.ts';

const DAY_SECONDS = 86_400;
const REST_SECONDS = 600;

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
    const terms = termsBetween([await seatOf(seats[0]), await seatOf(seats[1])], stake, expiresAt);
    const signed = signedTerms(devnet.passphrase, arena.address, terms, [seats[0].key, seats[1].key]);
    return { matchAddress: address, round: await arena.start(signed, address, one) };
  }

  return { address, seats, start };
}
