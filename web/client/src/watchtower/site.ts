// A site's network as a watchtower sees it: which contracts are its matches, and what is staked on each.

import { openArena } from '../arena/index.ts';
import type { Arena } from '../arena/types.ts';
import type { Seating } from '../bindings/dots/index.ts';
import { RELEASED_HASHES } from '../bindings/hashes.ts';
import { type AnyContract, openGame } from '../chain/calls.ts';
import { ContractMatch } from '../chain/chain-match.ts';
import { read, readIfThere } from '../chain/reading.ts';
import type { Engine } from '../engine/engine.ts';
import { isRefusal } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import { loadRules } from '../engine/load.ts';
import { GAME_NAMES } from '../games.ts';
import type { Network } from '../network/api.ts';
import { networkOf, openTransactions } from '../network/network.ts';
import { type Plain, plain } from '../network/plain.ts';
import type { Rpc } from '../network/rpc.ts';
import {
  arenaOptionsOf,
  arenasOf,
  hashesOf,
  isTestNetwork,
  parseSiteConfig,
  type SiteNetwork,
} from '../site-config.ts';

export interface Site {
  readonly config: SiteNetwork & { readonly relays: string[] };
  readonly rpc: Rpc;
  readonly network: Network;
  readonly engine: Engine;
  /** Those that the site has replaced too, since their matches go on. */
  readonly arenas: readonly Arena[];
}

export interface FoundMatch {
  readonly chain: ContractMatch;
  /** From each player. Undefined unless an arena of the site's has yet to settle the match. */
  readonly stake?: bigint;
  /** That arena. */
  readonly arena?: Arena;
  /** Only for a pooled match. `abandonedAt` is when anyone may start its clock, while that is stopped. */
  readonly round?: { readonly number: number; readonly abandonedAt: bigint | undefined };
}

export async function openSite(json: unknown, pollMilliseconds: number | undefined): Promise<Site> {
  const config = parseSiteConfig(json, GAME_NAMES);
  if (config === undefined) throw badInput('This site’s config.json names no “network”.');
  const { rpcUrl, passphrase: networkPassphrase, headers, relays = [] } = config;
  if (relays.length === 0) throw badInput('This site’s config.json names no “relays”, so it has no instant play.');
  const options = { rpcUrl, networkPassphrase, headers, pollMilliseconds, allowHttp: isTestNetwork(config) };
  const [transactions, engine] = await Promise.all([
    openTransactions({ ...options, outboxStore: 'memory' }),
    loadRules(),
  ]);
  const network = networkOf(transactions);
  const arenas = await Promise.all(arenasOf(config).map((arena) => openArena(network, arena, arenaOptionsOf(config))));
  return { config: { ...config, relays }, rpc: transactions.rpc, network, engine, arenas };
}

async function unsettledStake(arenas: readonly Arena[], address: string): Promise<Omit<FoundMatch, 'chain'>> {
  for (const arena of arenas) {
    try {
      const match = await arena.getMatch(address);
      return match.stage === 'accepted' ? { stake: match.stake, arena } : {};
    } catch (error) {
      if (!isRefusal(error, 'ForeignMatch')) throw error;
    }
  }
  return {};
}

/** Undefined unless one of these arenas has seated the match, and has yet to settle that round. */
async function unsettledRound(
  arenas: readonly Arena[],
  matchAddress: string,
  { host, round, abandoned_at: time }: Plain<Seating>,
): Promise<Omit<FoundMatch, 'chain'> | undefined> {
  const arena = arenas.find(({ address }) => address === host);
  if (arena === undefined || round === null) return undefined;
  const { settled, terms } = await arena.getLiveGame({ matchAddress, round });
  const abandonedAt = time === null ? undefined : BigInt(time);
  return settled ? undefined : { stake: terms.stake, arena, round: { number: round, abandonedAt } };
}

const readSeating = async (contract: AnyContract): Promise<Plain<Seating> | null> =>
  plain((await readIfThere(contract, 'get_seating')) as Seating | null);

/**
 * Undefined unless the contract has code that the site's app trusts. Nothing else of it is read before that is known.
 * Anyone can host a pooled match and seat it for nothing, so only the site's own count.
 */
export async function findMatch(
  { config, network, engine, arenas }: Site,
  address: string,
): Promise<FoundMatch | undefined> {
  const hash = await network.wasmHashOf(address);
  const game = GAME_NAMES.find((name) =>
    [...hashesOf(config, name), ...RELEASED_HASHES[name]].some((trusted) => trusted === hash),
  );
  if (game === undefined) return undefined;
  const contract = openGame(network, game, address);
  // The arena refuses a round that has passed, so the reading between the two is of the seating's round.
  const seating = await readSeating(contract);
  const reading = await read(contract, true);
  const staked = await (seating ? unsettledRound(arenas, address, seating) : unsettledStake(arenas, address));
  return staked && { chain: new ContractMatch(reading, { engine, network, contract, signers: {} }), ...staked };
}
