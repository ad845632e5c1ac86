// The arena's pools of matches for live games: stocking them, and renewing the matches that the operator stocked.

import { type Network, Refusal } from 'dots-and-boxes-client';
import type { Arena, Board, PooledMatch } from 'dots-and-boxes-client/arena';
import { STOCKED_BOARDS } from 'dots-and-boxes-client/site-config';

import { LEDGERS_PER_DAY } from './command.ts';
import { BID, type Cost, isDue, type Operator, type Payment } from './operator.ts';
import type { Code } from './pieces.ts';

/** A match rests for ten minutes after its game, so even one pair of players needs a few. */
const DEFAULT_SIZE = 4;
const MAX_SIZE = 1_000;
/** What `add_match` and `renew_match` give. */
const RENEWED_DAYS = 100;
/** A game needs seven days and its own length, which is under a day on these boards. */
export const RESERVED_DAYS = 8;
/** A match, with the lists that the first of a board brings, costs under this share of the arena's code. */
const CODE_PER_MATCH = 100n;
/** A custom section with an empty name. It makes code that nobody has uploaded, whose quote is the whole rent. */
const EMPTY_SECTION = Uint8Array.of(0, 1, 0);

export const POOLS = STOCKED_BOARDS.map(({ title, ...board }) => ({ name: `pool, ${title}`, board }));

/** What each pool should have: this many matches, which last this long if the arena allows. */
export interface Stock {
  readonly size: number;
  readonly days: number;
}

/** From `--pool`, or the field that keeps it in config.json. */
export function poolSize(given: unknown = DEFAULT_SIZE): number {
  const size = typeof given === 'string' && /^\s*\d+\s*$/.test(given) ? Number(given) : given;
  if (typeof size === 'number' && Number.isInteger(size) && size >= 0 && size <= MAX_SIZE) return size;
  throw new Error(`--pool, or "poolSize" in config.json, must be from 0 to ${MAX_SIZE}`);
}

export const hasPools = ({ spec }: Code): boolean => spec.funcs().some(({ name }) => name.toString() === 'add_match');

/** The first `size` at most. Anyone can add more, and those are not the operator's to pay for. */
export async function stockedMatches(arena: Arena, board: Board, size: number): Promise<PooledMatch[]> {
  const matches: PooledMatch[] = [];
  while (matches.length < size) {
    const page = await arena.getPool(board, { start: matches.length });
    matches.push(...page.matches);
    if (page.matches.length === 0 || matches.length >= page.size) break;
  }
  return matches.slice(0, size);
}

export const ledgersLeft = (network: Network, { liveUntil }: PooledMatch): number => liveUntil - network.latestLedger();

/** Those that expire first come first. */
async function dueMatches(operator: Operator, matches: readonly PooledMatch[], days: number): Promise<PooledMatch[]> {
  const wanted = await operator.ledgersIn(Math.min(days, RENEWED_DAYS));
  const due = matches.filter((match) => match.needsRenewal || isDue(ledgersLeft(operator.network, match), wanted));
  return due.sort((one, other) => one.liveUntil - other.liveUntil);
}

/** The most that adding or renewing one match costs, for when the call cannot be simulated at its own price. */
async function feeFromRent(operator: Operator, { wasm }: Code): Promise<bigint> {
  const { network, signer } = operator;
  const { fee } = await network.quoteUpload(Buffer.concat([wasm, EMPTY_SECTION]), signer);
  const initial = await network.lifetimes.initial();
  return (fee * BigInt(Math.max(initial, RENEWED_DAYS * LEDGERS_PER_DAY))) / BigInt(initial) / CODE_PER_MATCH;
}

interface Arrangement {
  /** Undefined until it is deployed. */
  readonly arena: Arena | undefined;
  readonly code: Code;
  /** Whether the arena and all code are live. A quote would otherwise fail, or count their restoration again. */
  readonly isReady: boolean;
}

/** What `stockPools` would do, for each pool that needs anything. */
export async function estimatePools(
  operator: Operator,
  { arena, code, isReady }: Arrangement,
  { size, days }: Stock,
): Promise<Cost[]> {
  const { signer } = operator;
  const costs: Cost[] = [];
  for (const { name, board } of POOLS) {
    const matches = arena ? await stockedMatches(arena, board, size) : [];
    const due = await dueMatches(operator, matches, days);
    const missing = size - matches.length;
    const steps = [...(missing > 0 ? [`add ${missing}`] : []), ...(due.length > 0 ? [`renew ${due.length}`] : [])];
    if (steps.length === 0) continue;

    const count = BigInt(missing + due.length);
    let fee = count * BID;
    if (arena && isReady) {
      // The first call of each kind is the dearest, since it also pays for what the matches share.
      if (missing > 0) fee += BigInt(missing) * (await arena.quoteAddMatch(board, matches.length, signer)).fee;
      if (due[0]) fee += BigInt(due.length) * (await arena.quoteRenewMatch(due[0].matchAddress, signer)).fee;
    } else {
      fee += count * (await feeFromRent(operator, code));
    }
    costs.push({ name, steps, fee });
  }
  return costs;
}

/** An interrupted run's transaction, or a player's, may add that number first. */
function unlessAdded(error: unknown): void {
  if (!(error instanceof Refusal && error.reason === 'StalePoolSize')) throw error;
}

export async function stockPools(operator: Operator, arena: Arena, { size, days }: Stock): Promise<void> {
  const { signer } = operator;
  for (const { name, board } of POOLS) {
    const matches = await stockedMatches(arena, board, size);
    const renewals = (await dueMatches(operator, matches, days)).map(
      ({ matchAddress }): Payment =>
        (options) =>
          arena.renewMatch(matchAddress, signer, options),
    );
    const additions = Array.from(
      { length: size - matches.length },
      (_, index): Payment =>
        (options) =>
          arena.addMatch(board, matches.length + index, signer, options).catch(unlessAdded),
    );
    if (renewals.length > 0) await operator.pay(`Renewed ${renewals.length} in the ${name},`, renewals);
    if (additions.length > 0) await operator.pay(`Added ${additions.length} to the ${name},`, additions);
  }
}
