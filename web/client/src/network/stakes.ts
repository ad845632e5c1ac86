// A match does not know what rides on it, so a client remembers the arenas that it has opened, and asks them.

import type { Network } from './api.ts';

const MAX_ARENAS = 8;

/** Each player's stake in stroops. Undefined if the match is not this arena's, or its stake is not in lumens. */
export type StakeFinder = (match: string) => Promise<bigint | undefined>;

const finders = new WeakMap<Network, Map<string, StakeFinder>>();

export function noteArena(network: Network, address: string, find: StakeFinder): void {
  const others = [...(finders.get(network) ?? [])].filter(([known]) => known !== address);
  finders.set(network, new Map([[address, find] as const, ...others].slice(0, MAX_ARENAS)));
}

export async function stakeIn(network: Network, match: string): Promise<bigint | undefined> {
  for (const find of finders.get(network)?.values() ?? []) {
    const stake = await find(match);
    if (stake !== undefined) return stake;
  }
  return undefined;
}
