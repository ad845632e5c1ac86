import type { Arena } from 'dots-and-boxes-client/arena';

import { Problem } from '../../../base/problem.ts';
import { href } from '../../../base/route.ts';
import { openSiteArena } from '../../../chain/arenas.ts';
import { connect, type Connection } from '../../../chain/connection.ts';

export const TO_LOBBY = { label: 'Back to the arena', href: href('arena') };

export const challengeRoute = (id: string): string => href(`arena/challenge/${id}`);
export const matchRoute = (address: string): string => href(`match/${address}`);

export interface Visit extends Connection {
  arena: Arena;
  /** The ledger's time. */
  now: () => number;
}

/** Never prompts. The arena is the one in the site's configuration: a link cannot name another. */
export async function visitArena(): Promise<Visit> {
  const connection = await connect();
  const { network, client } = connection;
  if (network.arena === undefined) throw new Problem('This site has no arena.');
  const arena = await openSiteArena(connection, network.arena);
  return { ...connection, arena, now: () => client.network.now() };
}
