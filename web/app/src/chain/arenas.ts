import { openArena, type Arena } from 'dots-and-boxes-client/arena';

import { arenaOptionsOf } from '../store/config.ts';
import type { Connection } from './connection.ts';

/** Refused unless its code and its games' are releases, or named in config.json. */
export const openSiteArena = ({ client, network }: Connection, address: string): Promise<Arena> =>
  openArena(client.network, address, arenaOptionsOf(network));
