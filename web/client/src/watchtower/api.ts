// The watchtower's public shapes. Money is in stroops.

import type { Keypair } from '@stellar/stellar-sdk';

export interface WatchtowerCaps {
  /** How many matches it watches at once, from 1 to 512. A greater stake takes the place of a lesser. Default: 200. */
  readonly maxMatches?: number;
  /** What it may pay in fees from one midnight to the next, by UTC. Default: 50 XLM. */
  readonly maxPerDay?: bigint;
  /** What it may pay in fees for one round of one match. Default: 10 XLM. */
  readonly maxPerMatch?: bigint;
}

export interface WatchtowerOptions extends WatchtowerCaps {
  /** A site's `config.json`, as `JSON.parse` gives it. */
  readonly config: unknown;
  /** Pays the fees. Nothing else should send with it. */
  readonly key: Keypair;
  /** Gets a line for each thing that it does, and for each failure that it will try to get past. */
  readonly log: (line: string) => void;
  /** Stops it. */
  readonly signal?: AbortSignal;
  /** The least time between polls. Default: 1000. */
  readonly pollMilliseconds?: number;
}
