// When each thing that a hosted site depends on expires.

import type { Game, Network, Rented } from 'dots-and-boxes-client';
import type { SiteNetwork } from 'dots-and-boxes-client/site-config';

import { GAMES, SERVICES } from '../contracts.ts';
import { LEDGERS_PER_DAY } from './command.ts';
import { ledgersLeft, POOLS, poolSize, RESERVED_DAYS, stockedMatches } from './pool.ts';
import { field, siteArena, siteNetwork } from './site.ts';
import { earlierPieces } from './succession.ts';

const DAY_SECONDS = 86_400;

/** Prints a line for each entry that a site's config.json leads to. False if any is not live, or a pool falls short. */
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
  const size = poolSize(field(field(config, 'network'), 'poolSize'));
  const arePoolsFit = size === 0 || lives.includes('missing') || (await reportPools(network, site, size));
  return arePoolsFit && lives.every((left) => typeof left === 'number');
}

/** False if a pool has fewer than `size` matches, or one in which no game can start until it is renewed. */
async function reportPools(network: Network, site: SiteNetwork | undefined, size: number): Promise<boolean> {
  const wasmHash = site?.arena === undefined ? null : await network.wasmHashOf(site.arena);
  const isPooled = wasmHash !== null && (await network.functionsOf(wasmHash)).includes('get_pool');
  const arena = isPooled ? await siteArena(network, site) : undefined;
  if (arena === undefined) return true;
  let isFit = true;
  for (const { name, board } of POOLS) {
    const matches = await stockedMatches(arena, board, size);
    const lapsed = matches.filter(({ needsRenewal }) => needsRenewal).length;
    const free = matches.filter(
      ({ freeAt, needsRenewal }) => !needsRenewal && freeAt !== null && freeAt <= network.now(),
    );
    const days = Math.min(...matches.map((match) => ledgersLeft(network, match))) / LEDGERS_PER_DAY - RESERVED_DAYS;
    const renewal = lapsed > 0 ? `${lapsed} to renew now` : `renew within ${Math.max(days, 0).toFixed(1)} days`;
    const counts = `${matches.length} of ${size} matches`;
    console.log(name.padEnd(20) + (matches.length > 0 ? `${counts}, ${free.length} free; ${renewal}` : counts));
    isFit &&= matches.length === size && lapsed === 0;
  }
  return isFit;
}

function expiry(days: number, now: number): string {
  const date = new Date((now + days * DAY_SECONDS) * 1000).toISOString().slice(0, 'YYYY-MM-DD'.length);
  return `expires in ${days.toFixed(1)} days, about ${date}`;
}
