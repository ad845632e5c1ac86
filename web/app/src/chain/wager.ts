// What rides on a match of the arena's.

import { isRefusal, type ChainMatch } from 'dots-and-boxes-client';
import { formatAmount, inStroops, openArena, payoutOf, type Arena, type ArenaMatch } from 'dots-and-boxes-client/arena';

import type { Stake } from '../match/scene.ts';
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

/** Undefined for a match that is not the arena's. Any other failure rejects: a stake must not pass for none. */
export async function readWager({ client, network }: Connection, match: ChainMatch): Promise<Wager | undefined> {
  if (!match.state.ranked || network.arena === undefined) return undefined;
  const arena = await openArena(client.network, network.arena);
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
