// Chain Link on chain. Scores and boards come from the contract; `loadChainLink` previews them.

import { Client as Bindings } from '../bindings/chain-link/index.ts';
import { count } from '../engine/input.ts';
import type { ActionOptions } from '../engine/match.ts';
import type { Network, Quote } from '../network/api.ts';
import { accountOrContractOf } from '../network/input.ts';
import { addressOf, type AnySigner } from '../network/signer.ts';
import { pathsOf } from './input.ts';
import { loadChainLink } from './rules.ts';
import type { ChainPuzzle, ChainRun, Path, Standing, Summary } from './types.ts';
import { puzzleToWire, runFromWire, summaryFromWire } from './wire.ts';

export type * from './types.ts';

/** The signer is the player, and pays. A refusal rejects with a `Refusal` and costs nothing. */
export interface ChainLinkContract {
  readonly address: string;
  /** Replaces the player's run. */
  start(puzzle: ChainPuzzle, signer: AnySigner, options?: ActionOptions): Promise<ChainRun>;
  /** Plays 1 to 64 paths in one transaction, all or nothing. */
  linkMany(paths: readonly Path[], signer: AnySigner, options?: ActionOptions): Promise<Summary>;
  /** Plays and ranks a run on today's board in one transaction. The player's own run stays as it is. */
  submitDaily(day: number, paths: readonly Path[], signer: AnySigner, options?: ActionOptions): Promise<Summary>;
  /** What `submitDaily` would cost now. It signs nothing. */
  quoteDaily(day: number, paths: readonly Path[], signer: AnySigner): Promise<Quote>;
  getRun(player: string): Promise<ChainRun>;
  /** The highest level won, or 0. */
  getProgress(player: string): Promise<number>;
  /** Today, by the ledger's clock. */
  getDay(): Promise<number>;
  /** At most ten, best first. */
  getLeaderboard(day: number): Promise<Standing[]>;
}

export function openChainLink(network: Network, address: string): ChainLinkContract {
  const contract = network.contract(Bindings, address);

  async function submission(day: number, paths: readonly Path[], signer: AnySigner) {
    return { day: count(day, 'A day'), paths: pathsOf(paths), player: await addressOf(signer) };
  }

  return {
    address: contract.address,
    async start(puzzle, signer, options) {
      const rules = await loadChainLink();
      const args = { puzzle: puzzleToWire(rules, puzzle), player: await addressOf(signer) };
      return runFromWire(rules, (await contract.send('start', args, signer, options)).value);
    },
    async linkMany(paths, signer, options) {
      const args = { paths: pathsOf(paths), player: await addressOf(signer) };
      return summaryFromWire((await contract.send('link_many', args, signer, options)).value);
    },
    async submitDaily(day, paths, signer, options) {
      return summaryFromWire(
        (await contract.send('submit_daily', await submission(day, paths, signer), signer, options)).value,
      );
    },
    quoteDaily: async (day, paths, signer) =>
      contract.quote('submit_daily', await submission(day, paths, signer), signer),
    getRun: async (player) =>
      runFromWire(await loadChainLink(), await contract.read('get_run', { player: accountOrContractOf(player) })),
    getProgress: async (player) => contract.read('get_progress', { player: accountOrContractOf(player) }),
    getDay: () => contract.read('get_day', {}),
    getLeaderboard: async (day) => contract.read('get_leaderboard', { day: count(day, 'A day') }),
  };
}
