// No stake rests on code that may lapse: restoring it in a dispute can cost more than the stake.

import { stake_lifetime } from '../../wasm/engine.js';
import { ClientError } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import { loadEngine } from '../engine/load.ts';
import { askWasm } from '../engine/wasm.ts';
import type { Network, Rented } from '../network/api.ts';
import { LEDGERS_PER_DAY } from '../network/lifetime.ts';
import type { AnySigner } from '../network/signer.ts';
import type { ArenaGame } from './games.ts';
import { formatAmount, LUMENS } from './token.ts';
import type { Arena } from './types.ts';

/** Code that a stake needs could be archived before its match is over. Nothing was signed. `arena.extend` cures it. */
export class CodeMayLapse extends ClientError {
  override readonly name = 'CodeMayLapse';
  /** The most that `arena.extend` would cost now, in stroops. */
  readonly fee: bigint;

  constructor(days: number, fee: bigint, address: string) {
    const finding = `This stake needs the code of the game and the arena to stay on the network for ${days} days`;
    const price = `which is not paid for. Extending it costs up to ${formatAmount(fee, LUMENS)}.`;
    super('untrusted-contract', `${finding}, ${price}`, { address });
    this.fee = fee;
  }
}

/** A call that stakes, or would with other terms. */
export interface Wager {
  readonly game: ArenaGame;
  readonly stake: bigint;
  readonly gridSize: number | null;
  readonly moveSeconds: number;
  /** How long from now the match may begin. */
  readonly openSeconds: number;
  /** Rejects as the contract would. */
  readonly rehearse: () => Promise<unknown>;
}

/** The entries that could be archived too soon, and the lifetime to give them. */
export interface Lapses {
  readonly entries: readonly Rented[];
  readonly ledgers: number;
  readonly days: number;
}

const NONE: Lapses = { entries: [], ledgers: 0, days: 0 };

export async function findLapses(network: Network, arena: Arena, wager: Wager): Promise<Lapses> {
  const { game, stake, gridSize, moveSeconds, openSeconds } = wager;
  if (stake <= 0n) return NONE;
  await loadEngine();
  const open = BigInt(Math.max(0, Math.ceil(openSeconds)));
  const needs = askWasm(stake_lifetime, JSON.stringify(game), gridSize, moveSeconds, open);
  if (needs === null) return NONE;
  const [least, wanted, includesInstance] = needs as [number, number, boolean];

  const hashes = [...arena.wasmHashes[game], await network.wasmHashOf(arena.address)];
  const rented: Rented[] = hashes.filter((hash) => hash !== null).map((wasmHash) => ({ wasmHash }));
  if (includesInstance) rented.push({ address: arena.address });
  const lives = await Promise.all(rented.map((entry) => network.lifetimes.left(entry)));
  const entries = rented.filter((_, index) => typeof lives[index] !== 'number' || lives[index] < least);
  if (entries.length === 0) return NONE;

  // Nobody should pay rent for a call that is refused anyway.
  await wager.rehearse();
  const [longest, days] = [await network.lifetimes.longest(), Math.ceil(least / LEDGERS_PER_DAY)];
  if (least > longest) {
    const finding = `This stake needs its code to stay on the network for ${days} days, which is longer than it allows.`;
    throw badInput(`${finding} Choose an earlier expiry or a shorter clock.`);
  }
  return { entries, ledgers: Math.min(wanted, longest), days };
}

export async function priceOf(network: Network, { entries, ledgers }: Lapses, signer: AnySigner): Promise<bigint> {
  const fees = await Promise.all(entries.map((entry) => network.lifetimes.quote(entry, ledgers, signer)));
  return fees.reduce((sum, fee) => sum + fee, 0n);
}

export async function requireLasting(network: Network, arena: Arena, wager: Wager, signer: AnySigner): Promise<void> {
  const lapses = await findLapses(network, arena, wager);
  if (lapses.entries.length > 0) {
    throw new CodeMayLapse(lapses.days, await priceOf(network, lapses, signer), arena.address);
  }
}
