// What rides on a match of the arena's.

import { isRefusal, type ChainMatch } from 'dots-and-boxes-client';
import { formatAmount, inStroops, payoutOf, type Arena, type ArenaMatch } from 'dots-and-boxes-client/arena';

import type { Stake } from '../match/scene.ts';
import { arenasOf } from '../store/config.ts';
import { openSiteArena } from './arenas.ts';
import type { Connection } from './connection.ts';

export interface Wager {
  arena: Arena;
  challenge: ArenaMatch;
  /** Only if there is money on it. */
  stake: Stake | undefined;
  /** The client's `stake`, which sets its highest bid. */
  stroops: bigint | undefined;
  /** For the match's heading. */
  facts: string[];
}

/** Undefined for a match of none of the site's arenas. Any other failure rejects: a stake must not pass for none. */
export async function readWager(connection: Connection, match: ChainMatch): Promise<Wager | undefined> {
  if (!match.state.ranked) return undefined;
  for (const address of arenasOf(connection.network)) {
    const wager = await wagerIn(await openSiteArena(connection, address), match);
    if (wager) return wager;
  }
  return undefined;
}

async function wagerIn(arena: Arena, match: ChainMatch): Promise<Wager | undefined> {
  const challenge = await arena.getMatch(match.address).catch((error: unknown) => {
    if (!isRefusal(error, 'ForeignMatch')) throw error;
  });
  if (!challenge) return undefined;
  const each = formatAmount(challenge.stake, arena.token);
  const pot = formatAmount(payoutOf('won', challenge.stake), arena.token);
  const stake = challenge.stake > 0n ? { each, pot } : undefined;
  const facts = [stake ? `${stake.each} each` : '', challenge.rated ? 'Rated' : 'Unrated'];
  return { arena, challenge, stake, stroops: inStroops(challenge.stake, arena.token), facts };
}
