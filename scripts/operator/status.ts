// When each thing that a hosted site depends on expires.

import type { xdr } from '@stellar/stellar-sdk';

import { codeKey, instanceKey, wasmHashOf } from '../../web/client/src/network/code.ts';
import { contractOf, hashOf } from '../../web/client/src/network/input.ts';
import { LEDGERS_PER_DAY, ledgersLeft } from '../../web/client/src/network/lifetime.ts';
import type { Rpc } from '../../web/client/src/network/rpc.ts';
import { field } from './site.ts';

const DAY_SECONDS = 86_400;
const GAMES = { dots: 'dots.wasm', connectFour: 'connect_four.wasm' };
/** A site may leave these out. */
const OTHER_GAMES = { wildDots: 'wild_dots.wasm' };
const SERVICES = [
  { key: 'arena', name: 'the arena', code: 'arena.wasm' },
  { key: 'chainLink', name: 'Chain Link', code: 'chain_link.wasm' },
];

/** Prints a line for each entry that config.json's `network` leads to. False if any is not live. */
export async function reportExpiry(rpc: Rpc, network: unknown): Promise<boolean> {
  const lives: Awaited<ReturnType<typeof ledgersLeft>>[] = [];
  async function report(name: string, key: xdr.LedgerKey): Promise<void> {
    const left = await ledgersLeft(rpc, key);
    lives.push(left);
    console.log(name.padEnd(20) + (typeof left === 'number' ? expiry(left / LEDGERS_PER_DAY, rpc.clock.now()) : left));
  }
  const hashFor = (game: string): unknown => field(field(network, 'wasm'), game);
  const others = Object.entries(OTHER_GAMES).filter(([game]) => hashFor(game) !== undefined);
  for (const [game, name] of [...Object.entries(GAMES), ...others]) await report(name, codeKey(hashOf(hashFor(game))));
  for (const { key, name, code } of SERVICES.filter(({ key }) => field(network, key) !== undefined)) {
    const address = contractOf(field(network, key));
    await report(name, instanceKey(address));
    const wasmHash = lives.at(-1) === 'missing' ? null : await wasmHashOf(rpc, address);
    if (wasmHash !== null) await report(code, codeKey(wasmHash));
  }
  return lives.every((left) => typeof left === 'number');
}

function expiry(days: number, now: number): string {
  const date = new Date((now + days * DAY_SECONDS) * 1000).toISOString().slice(0, 'YYYY-MM-DD'.length);
  return `expires in ${days.toFixed(1)} days, about ${date}`;
}
