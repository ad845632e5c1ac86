// A site whose config.json has other contracts than this run would deploy.

import type { Network } from 'dots-and-boxes-client';

import { SERVICES } from '../contracts.ts';
import { say } from './command.ts';
import { field, type Fields } from './site.ts';

const exists = async (network: Network, address: string): Promise<boolean> =>
  (await network.lifetimes.left({ address })) !== 'missing';

/** Replacing is never the default, since a forgotten `--token` or `--wasm-dir` would be enough to cause it. */
export function requireSameServices(folder: string, before: unknown, after: Fields): void {
  for (const { field: service } of SERVICES) {
    const earlier = field(before, service);
    if (typeof earlier !== 'string' || earlier === after[service]) continue;
    throw new Error(
      `${folder} has the ${service} ${earlier}, from another source, token or build; to renew an earlier build's, give its Wasm with --wasm-dir; for a new one, add --replace`,
    );
  }
}

/** The site's `earlierArenas` once `arena` is its own. Those that the network lacks, as after a reset, are left out. */
export async function earlierArenas(network: Network, before: unknown, arena: unknown): Promise<Fields[]> {
  const listed = field(before, 'earlierArenas') ?? [];
  if (!Array.isArray(listed)) throw new Error('"earlierArenas" in config.json is not a list');
  const kept: Fields[] = [];
  for (const earlier of [before, ...(listed as unknown[])]) {
    const address = field(earlier, 'arena');
    if (typeof address !== 'string' || address === arena) continue;
    if (await exists(network, address)) {
      kept.push({ arena: address, arenaWasm: await network.wasmHashOf(address), wasm: field(earlier, 'wasm') });
      say(`Players can still collect from the arena ${address}`);
    } else {
      say(`This network has no arena ${address}, so the site drops it. A test network may have been reset.`);
    }
  }
  return kept;
}
