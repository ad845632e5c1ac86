// The arena: challenges, stakes and ratings. Its matches are played through `createClient(...).join`.

import { Client as Bindings } from '../bindings/arena/index.ts';
import type { AnyContract } from '../chain/calls.ts';
import { ClientError, isKind, isRefusal } from '../engine/errors.ts';
import { count, whole } from '../engine/input.ts';
import type { Args, FunctionName, Network, Returned } from '../network/api.ts';
import { toHex } from '../network/hex.ts';
import { accountOrContractOf, contractOf } from '../network/input.ts';
import { type Plain, plain } from '../network/plain.ts';
import { addressOf, type AnySigner } from '../network/signer.ts';
import { noteArena } from '../network/stakes.ts';
import { mayHaveApplied } from '../outbox/entries.ts';
import { agendaOf, collect, readPlan } from './agenda.ts';
import { byGame, gameOf, GAMES } from './games.ts';
import { findLapses, priceOf, requireLasting, type Wager } from './lapse.ts';
import { unratedUntil } from './pair.ts';
import { readToken } from './token.ts';
import type { Arena, NewChallenge } from './types.ts';
import { challengeFromWire, gameToWire, idToWire, matchFromWire, playerFromWire, termsToWire } from './wire.ts';

export type { ArenaGame } from './games.ts';
export { CodeMayLapse } from './lapse.ts';
export { formatAmount, parseAmount } from './token.ts';
export type * from './types.ts';

const optionalCount = (value: number | undefined, what: string): number | null =>
  value === undefined ? null : count(value, what);

/** Reads the arena's token and games. Whoever chooses `address` is trusted with the stakes. */
export async function openArena(network: Network, address: string): Promise<Arena> {
  const contract = network.contract(Bindings, address);
  const config = await contract.read('get_config', {}).catch((cause: unknown) => {
    if (!isKind(cause, 'transaction-failed')) throw cause;
    throw new ClientError('untrusted-contract', 'That contract is not an arena.', { address, cause });
  });

  const read = async <Name extends FunctionName<Bindings>>(
    name: Name,
    args: Args<Bindings[Name]>,
  ): Promise<Plain<Returned<Bindings[Name]>>> => plain(await contract.read(name, args));
  const planOf = (player: string): ReturnType<typeof readPlan> =>
    readPlan(contract as unknown as AnyContract, network, accountOrContractOf(player));

  async function acceptance(id: string, signer: AnySigner): Promise<{ id: Uint8Array; player: string }> {
    return { id: idToWire(id), player: await addressOf(signer) };
  }

  /** `stake` is a new challenge's terms, or the id of one to accept. */
  async function wagerOf(stake: NewChallenge | string, signer: AnySigner): Promise<Wager> {
    if (typeof stake === 'string') {
      const rehearse = async (): Promise<unknown> => contract.quote('accept', await acceptance(stake, signer), signer);
      return { ...(await arena.getChallenge(stake)), openSeconds: 0, rehearse };
    }
    const terms = termsToWire(stake, await addressOf(signer));
    return {
      game: gameOf(stake.game),
      stake: terms.stake,
      gridSize: terms.grid_size ?? null,
      moveSeconds: terms.move_seconds,
      openSeconds: Number(terms.expires_at) - network.now(),
      rehearse: () => contract.quote('challenge', terms, signer),
    };
  }

  /** A repeat of an action that may have staked must give that one's result, so it is let through. */
  async function vet(stake: NewChallenge | string, signer: AnySigner, actionId?: string): Promise<void> {
    if (await mayHaveApplied(network.outbox, actionId)) return;
    await requireLasting(network, arena, await wagerOf(stake, signer), signer);
  }

  const arena: Arena = {
    address: contract.address,
    token: await readToken(network, config.token),
    wasmHashes: byGame((game) => [toHex(config[`${GAMES[game].field}_wasm`])]),

    async challenge(terms, signer, options) {
      const args = termsToWire(terms, await addressOf(signer));
      await vet(terms, signer, options?.id);
      return toHex((await contract.send('challenge', args, signer, options)).value);
    },
    async quoteChallenge(terms, signer) {
      const args = termsToWire(terms, await addressOf(signer));
      await vet(terms, signer);
      return contract.quote('challenge', args, signer);
    },
    async accept(id, signer, options) {
      const args = await acceptance(id, signer);
      await vet(id, signer, options?.id);
      return (await contract.send('accept', args, signer, options)).value;
    },
    async quoteAccept(id, signer) {
      const args = await acceptance(id, signer);
      await vet(id, signer);
      return contract.quote('accept', args, signer);
    },

    async extend(stake, signer, options) {
      const { entries, ledgers } = await findLapses(network, arena, await wagerOf(stake, signer));
      let paid = 0n;
      for (const entry of entries) paid += await network.lifetimes.extend(entry, ledgers, signer, options);
      return paid;
    },
    quoteExtend: async (stake, signer) =>
      priceOf(network, await findLapses(network, arena, await wagerOf(stake, signer)), signer),

    async cancel(id, signer, options) {
      // The contract asks for a signature here, which would fail without saying whose.
      const { stage, creator } = await arena.getChallenge(id);
      if (stage === 'open' && creator !== (await addressOf(signer))) {
        throw new ClientError('no-signer', 'Only its creator can cancel a challenge before it expires.', {
          address: creator,
        });
      }
      await contract.send('cancel', { id: idToWire(id) }, signer, options);
    },
    async settle(matchAddress, signer, options) {
      await contract.send('settle', { match_address: contractOf(matchAddress) }, signer, options);
    },
    withdraw: async (signer, options) =>
      (await contract.send('withdraw', { player: await addressOf(signer) }, signer, options)).value,
    collect: async (signer, options) => collect(arena, network, await planOf(await addressOf(signer)), signer, options),

    hasAnswerWindow: async (game) =>
      (await network.functionsOf(toHex(config[`${GAMES[gameOf(game)].field}_wasm`]))).includes('get_answer_seconds'),
    getAgenda: async (player) => agendaOf(await planOf(player)),
    getPlayer: async (player) => playerFromWire(await read('get_player', { player: accountOrContractOf(player) })),
    getUnratedUntil: (one, two) => unratedUntil(network, contract.address, [one, two]),
    getChallenge: async (id) => challengeFromWire(await read('get_challenge', { id: idToWire(id) })),
    getMatch: async (match) => matchFromWire(await read('get_match', { match_address: contractOf(match) })),
    getLobby: async () => (await read('get_lobby', {})).map(challengeFromWire),

    async getChallenges(creator, { start, limit } = {}) {
      const page = { start: optionalCount(start, '"start"'), limit: optionalCount(limit, '"limit"') };
      return (await read('get_challenges', { creator: accountOrContractOf(creator), ...page })).map(challengeFromWire);
    },
    async getMatches(player, { before, limit } = {}) {
      const page = { before: before === undefined ? null : contractOf(before), limit: optionalCount(limit, '"limit"') };
      return (await read('get_matches', { player: accountOrContractOf(player), ...page })).map(matchFromWire);
    },
    getTopRatings: async (game) => contract.read('get_top_ratings', { game: gameToWire(game) }),
    getTopChains: async (gridSize) => contract.read('get_top_chains', { grid_size: whole(gridSize, 'A grid size') }),
    follow: (reader, options) => contract.follow(reader, options),
  };

  noteArena(network, arena.address, async (match) => {
    try {
      const { stake } = await arena.getMatch(match);
      return stake === 0n || arena.token.symbol === 'XLM' ? stake : undefined;
    } catch (error) {
      if (isRefusal(error, 'ForeignMatch')) return undefined;
      throw error;
    }
  });
  return arena;
}
