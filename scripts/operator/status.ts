// When each thing that a hosted site depends on expires.

import type { Game, Network, Rented } from 'dots-and-boxes-client';

import { GAMES, SERVICES } from '../contracts.ts';
import { LEDGERS_PER_DAY } from './command.ts';
import { field, siteNetwork } from './site.ts';
import { earlierPieces } from './succession.ts';

const DAY_SECONDS = 86_400;

/** Prints a line for each entry that a site's config.json leads to. False if any is not live. */
export async function reportExpiry(network: Network, config: unknown): Promise<boolean> {
  const site = siteNetwork(config);
  const lives: (number | 'archived' | 'missing')[] = [];
  async function report(name: string, entry: Rented): Promise<void> {
    const left = await network.lifetimes.left(entry);
    lives.push(left);
    console.log(name.padEnd(20) + (typeof left === 'number' ? expiry(left / LEDGERS_PER_DAY, network.now()) : left));
  }
  for (const { name, file } of GAMES) {
    const wasmHash = site?.wasm[name as Game];
    if (wasmHash !== undefined) await report(file, { wasmHash });
  }
  for (const service of SERVICES) {
    const address = field(site, service.field);
    if (typeof address !== 'string') continue;
    await report(service.title, { address });
    const wasmHash = lives.at(-1) === 'missing' ? null : await network.wasmHashOf(address);
    if (wasmHash !== null) await report(service.file, { wasmHash });
  }
  for (const piece of await earlierPieces(network, site)) await report(piece.name, piece);
  return lives.every((left) => typeof left === 'number');
}

function expiry(days: number, now: number): string {
  const date = new Date((now + days * DAY_SECONDS) * 1000).toISOString().slice(0, 'YYYY-MM-DD'.length);
  return `expires in ${days.toFixed(1)} days, about ${date}`;
}
