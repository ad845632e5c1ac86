// No stake rests on code that may lapse: restoring it in a dispute can cost more than the stake.

import type { CodeLifetime } from '../../wasm/wire_model.js';
import { formatAmount, LUMENS } from '../engine/amount.ts';
import { ClientError } from '../engine/errors.ts';
import { toJson } from '../engine/input.ts';
import type { ActionOptions } from '../engine/match.ts';
import { rules } from '../engine/modules.ts';
import { askWasm, callWasm } from '../engine/wasm.ts';
import type { Network, Quote, Rented } from '../network/api.ts';
import type { AnySigner } from '../network/signer.ts';
import type { ArenaGame } from './games.ts';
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
  /** The fee of the call. It rejects as the contract would. */
  readonly quote: () => Promise<Quote>;
}

/** A live game has no call to quote before its terms are signed. */
export type Bet = Omit<Wager, 'quote'> & Partial<Pick<Wager, 'quote'>>;

/** The entries that could be archived too soon, and the lifetime to give them. */
export interface Lapses {
  readonly entries: readonly Rented[];
  readonly ledgers: number;
  readonly days: number;
}

const NONE: Lapses = { entries: [], ledgers: 0, days: 0 };

export async function findLapses(network: Network, arena: Arena, wager: Bet): Promise<Lapses> {
  const { game, stake, gridSize, moveSeconds, openSeconds } = wager;
  if (stake <= 0n) return NONE;
  const open = BigInt(Math.max(0, Math.ceil(openSeconds)));
  const needed = askWasm(rules.code_lifetime, toJson(game), gridSize, moveSeconds, open) as CodeLifetime | null;
  if (needed === null) return NONE;

  const hashes = [...arena.wasmHashes[game], await network.wasmHashOf(arena.address)];
  const rented: Rented[] = hashes.filter((hash) => hash !== null).map((wasmHash) => ({ wasmHash }));
  if (needed.includesInstance) rented.push({ address: arena.address });
  const lives = await Promise.all(rented.map((entry) => network.lifetimes.left(entry)));
  const entries = rented.filter((_, index) => typeof lives[index] !== 'number' || lives[index] < needed.leastLedgers);
  if (entries.length === 0) return NONE;

  // Nobody should pay rent for a call that is refused anyway.
  await wager.quote?.();
  const longest = await network.lifetimes.longest();
  return { entries, ledgers: callWasm(() => rules.extend_to(toJson(needed), longest)), days: needed.days };
}

export async function priceOf(network: Network, { entries, ledgers }: Lapses, signer: AnySigner): Promise<bigint> {
  const fees = await Promise.all(entries.map((entry) => network.lifetimes.quote(entry, ledgers, signer)));
  return fees.reduce((sum, fee) => sum + fee, 0n);
}

/** Gives the fees charged. */
export async function extendAll(
  network: Network,
  { entries, ledgers }: Lapses,
  signer: AnySigner,
  options?: Pick<ActionOptions, 'signal'>,
): Promise<bigint> {
  let paid = 0n;
  for (const entry of entries) paid += await network.lifetimes.extend(entry, ledgers, signer, options);
  return paid;
}

export async function requireLasting(network: Network, arena: Arena, wager: Bet, signer: AnySigner): Promise<void> {
  const lapses = await findLapses(network, arena, wager);
  if (lapses.entries.length > 0) {
    throw new CodeMayLapse(lapses.days, await priceOf(network, lapses, signer), arena.address);
  }
}
