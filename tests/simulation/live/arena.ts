// The arena's calls for live games, as everyone but the client makes them.

import { type Keypair, nativeToScVal, type xdr } from '@stellar/stellar-sdk';
import type { LiveSeat, LiveTerms, SignedTerms } from 'dots-and-boxes-client/arena';

import { STAKE } from '../story.ts';
import {
  addressOf,
  BYSTANDER,
  callOf,
  type Chain,
  cheatAt,
  cheatsKeyAt,
  MAX_MATCHES,
  type Venue,
} from '../world/chain.ts';
import { keyBytes } from '../../support/live-terms.ts';

export const BUDGET = 4n * STAKE;
/** Enough for three games, the rivals of each, and a thief. */
const POOL_SIZE = 7;
const BOARDS = [3, 4, null];
const KEY_SECONDS = 86_400;

export interface Account {
  readonly budget: bigint;
  readonly starts: number;
  readonly games: readonly { readonly match_address: string; readonly round: number }[];
}

export const u32 = (value: number | null): xdr.ScVal => nativeToScVal(value, { type: 'u32' });
const i128 = (value: bigint): xdr.ScVal => nativeToScVal(value, { type: 'i128' });
const u64 = (value: number): xdr.ScVal => nativeToScVal(value, { type: 'u64' });
const gameOf = (dots: number | null): xdr.ScVal =>
  nativeToScVal([dots === null ? 'ConnectFour' : 'Dots'], { type: 'symbol' });
/** The fields must be in alphabetical order. */
const struct = (fields: Record<string, xdr.ScVal>): xdr.ScVal =>
  nativeToScVal(fields, { type: Object.fromEntries(Object.keys(fields).map((name) => [name, ['symbol', null]])) });

export async function giveKey(chain: Chain, { arena }: Venue, player: Keypair, key: Keypair): Promise<void> {
  const args = [
    addressOf(player),
    nativeToScVal(key.rawPublicKey()),
    u64(chain.closeTime + KEY_SECONDS),
    i128(0n),
    i128(BUDGET),
  ];
  await chain.invoke(player, callOf(arena, 'set_key', ...args));
  chain.closeLedger();
}

/** Stocks the pools, and gives each cheat a key. */
export async function furnish(chain: Chain, venue: Venue): Promise<void> {
  for (let index = 0; index < MAX_MATCHES; index++) await giveKey(chain, venue, cheatAt(index), cheatsKeyAt(index));
  for (const dots of BOARDS) {
    for (let number = 0; number < POOL_SIZE; number++) {
      await chain.invoke(BYSTANDER, callOf(venue.arena, 'add_match', gameOf(dots), u32(dots), u32(number)));
      chain.closeLedger();
    }
  }
}

export const accountOf = (chain: Chain, { arena }: Venue, player: Keypair): Promise<Account> =>
  chain.read(callOf(arena, 'get_live_player', addressOf(player))) as Promise<Account>;

export const seatOf = async (chain: Chain, venue: Venue, player: Keypair, key: Keypair): Promise<LiveSeat> => ({
  player: player.publicKey(),
  key: key.publicKey(),
  starts: (await accountOf(chain, venue, player)).starts,
});

/** The last one that has never been seated. */
export async function vacantMatch(chain: Chain, { arena }: Venue, dots: number | null): Promise<string> {
  const pool = await chain.read(callOf(arena, 'get_pool', gameOf(dots), u32(dots), u32(null), u32(null)));
  const { matches } = pool as { matches: { match_address: string; round: number | null }[] };
  const vacant = matches.findLast(({ round }) => round === null);
  if (vacant === undefined) throw new Error('The pool is used up.');
  return vacant.match_address;
}

function termsToScVal({ seats, gridSize, ...terms }: LiveTerms): xdr.ScVal {
  const seat = ({ key, player, starts }: LiveSeat): xdr.ScVal =>
    struct({ key: nativeToScVal(keyBytes(key)), player: addressOf(player), starts: u32(starts) });
  return struct({
    ...{ expires_at: u64(terms.expiresAt), game: gameOf(gridSize), game_seconds: u32(terms.gameSeconds) },
    ...{
      grid_size: u32(gridSize),
      increment_seconds: u32(terms.incrementSeconds),
      move_seconds: u32(terms.moveSeconds),
    },
    ...{ one: seat(seats[0]), stake: i128(terms.stake), two: seat(seats[1]) },
  });
}

export const startOf = ({ arena }: Venue, { terms, signatures }: SignedTerms, match: string): xdr.Operation =>
  callOf(arena, 'start', termsToScVal(terms), addressOf(match), ...signatures.map((each) => nativeToScVal(each)));

/** Whether the arena takes the call. Any failure but one of its own refusals is the simulation's. */
export const isTaken = (attempt: Promise<unknown>): Promise<boolean> =>
  attempt.then(
    () => true,
    (error: unknown) => (String(error).includes('Error(Contract, #4') ? false : Promise.reject(error as Error)),
  );
