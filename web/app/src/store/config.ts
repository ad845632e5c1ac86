// The network comes from `config.json` beside the page, so one build serves any network.

import { ClientError } from 'dots-and-boxes-client/engine';
import { parseSiteConfig, parseSiteRelays, type SiteNetwork as Network } from 'dots-and-boxes-client/site-config';

import { messageOf, Problem } from '../base/problem.ts';
import { GAMES } from '../games/registry.ts';

/** Only on a test network may the page keep a player's own key. */
export { isTestNetwork } from 'dots-and-boxes-client/site-config';
export { arenaOptionsOf, arenasOf, hashesOf } from 'dots-and-boxes-client/site-config';
export type { Network };

export const hasRelays = ({ relays = [] }: Network): boolean => relays.length > 0;

/** Gives no network for a site that offers local play only. */
export function parseConfig(config: unknown): Network | undefined {
  try {
    return parseSiteConfig(config, GAMES);
  } catch (cause) {
    throw new Problem(messageOf(cause), [], { cause });
  }
}

/** A connection that hangs is an outage like any other. */
const CONFIG_MILLISECONDS = 20_000;

export interface Site {
  network?: Network;
  /** For live games, which need no network. */
  relays: string[];
}

let loaded: Site | undefined;

/** An installed app opens with no connection, and then has to wait for one like any other read. */
async function fetchConfig(): Promise<unknown> {
  const signal = AbortSignal.timeout(CONFIG_MILLISECONDS);
  const response = await fetch('config.json', { cache: 'no-cache', signal }).catch((cause: unknown) => {
    throw new ClientError('unreachable', 'This site’s config.json cannot be reached.', { cause });
  });
  return response.json().catch((cause: unknown) => {
    throw new Problem(`This site’s config.json could not be read: ${messageOf(cause)}`, [], { cause });
  });
}

/** A site that has no network is asked again, in case it has been given one. */
export async function loadSite(): Promise<Site> {
  if (loaded?.network) return loaded;
  const config = await fetchConfig();
  return (loaded = { network: parseConfig(config), relays: parseSiteRelays(config, GAMES) });
}

/** The configured network. Throws a `Problem` when there is none. */
export async function loadNetwork(): Promise<Network> {
  const { network } = await loadSite();
  if (network === undefined) throw new Problem('This site is not set up for play on chain.');
  return network;
}

/**
 * For a screen that works without a network: it never waits for this. Where none can be had, the account page
 * says why.
 */
export const networkIfAny = (): Promise<Network | undefined> => loadNetwork().catch(() => undefined);
