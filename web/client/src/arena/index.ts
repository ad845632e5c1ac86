// The arena: challenges, stakes and ratings. Its matches are played through `createClient(...).join`.

import { Client as Bindings } from '../bindings/arena/index.ts';
import type { AnyContract } from '../chain/calls.ts';
import { ClientError, isKind, isRefusal } from '../engine/errors.ts';
import { whole } from '../engine/input.ts';
import { loadRules } from '../engine/load.ts';
import type { ActionOptions } from '../engine/match.ts';
import type { Args, FunctionName, Network, Quote, Returned } from '../network/api.ts';
import { toHex } from '../network/hex.ts';
import { accountOrContractOf, contractOf } from '../network/input.ts';
import { type Plain, plain } from '../network/plain.ts';
import { addressOf, type AnySigner } from '../network/signer.ts';
import { noteArena } from '../network/stakes.ts';
import { mayHaveApplied } from '../outbox/entries.ts';
import { agendaOf, collect, readPlan } from './agenda.ts';
import { type ArenaGame, byGame, gameOf, GAMES, NAMES } from './games.ts';
import { extendAll, findLapses, type Lapses, priceOf, requireLasting, type Wager } from './lapse.ts';
import { liveCallsOf } from './live-calls.ts';
import { unratedUntil } from './pair.ts';
import { inStroops, readToken } from './token.ts';
import { namedHashes, notAnArena, requireTrusted } from './trust.ts';
import type { Arena, ArenaOptions, Funding, NewChallenge } from './types.ts';
import { amountToWire, gameToWire, idToWire, optionalCount, termsToWire } from './wire.ts';
import { challengeFromWire, matchFromWire, playerFromWire } from './wire.ts';

export { formatAmount, parseAmount, payoutOf } from '../engine/amount.ts';
export type { ArenaGame } from './games.ts';
export { CodeMayLapse } from './lapse.ts';
export type * from './live-types.ts';
export { inStroops, readToken } from './token.ts';
export type * from './types.ts';

/** A call that takes a stake. `send` gives the challenge's id, or the match's address. */
interface StakingCall {
  readonly wager: () => Promise<Wager>;
  readonly send: (options?: ActionOptions) => Promise<string>;
}

/** Null if the wallet pays it all: arenas of earlier releases have only the calls that take no credit. */
const creditOf = ({ fromCredit = 0n }: Funding = {}): { from_credit: bigint } | null =>
  fromCredit === 0n ? null : { from_credit: amountToWire(fromCredit, '"fromCredit"') };

/**
 * Loads the engine, and reads the arena's token and games. Refused as `untrusted-contract` unless the arena's code and
 * its games' are releases, or among `trustedHashes`.
 */
export async function openArena(network: Network, address: string, options: ArenaOptions = {}): Promise<Arena> {
  const contract = network.contract(Bindings, address);
  const named = namedHashes(options);
  const [wasmHash] = await Promise.all([network.wasmHashOf(address), loadRules()]);
  if (wasmHash === null) throw notAnArena(contract.address);
  requireTrusted(contract.address, 'arena', wasmHash, named);
  const config = await contract.read('get_config', {}).catch((cause: unknown) => {
    throw isKind(cause, 'transaction-failed') ? notAnArena(contract.address, cause) : cause;
  });
  const codeOf = (game: ArenaGame): string => toHex(config[`${GAMES[game].field}_wasm`]);
  for (const game of NAMES) requireTrusted(contract.address, game, codeOf(game), named);

  const read = async <Name extends FunctionName<Bindings>>(
    name: Name,
    args: Args<Bindings[Name]>,
  ): Promise<Plain<Returned<Bindings[Name]>>> => plain(await contract.read(name, args));
  const planOf = (player: string): ReturnType<typeof readPlan> =>
    readPlan(contract as unknown as AnyContract, network, accountOrContractOf(player));

  async function posting(terms: NewChallenge, signer: AnySigner, funding?: Funding): Promise<StakingCall> {
    const args = termsToWire(terms, await addressOf(signer));
    const credit = creditOf(funding);
    const name = credit ? 'challenge_with_credit' : 'challenge';
    const quote = (): Promise<Quote> => contract.quote(name, { ...args, ...credit }, signer);
    return {
      wager: () =>
        Promise.resolve({
          game: gameOf(terms.game),
          stake: args.stake,
          gridSize: args.grid_size ?? null,
          moveSeconds: args.move_seconds,
          openSeconds: Number(args.expires_at) - network.now(),
          quote,
        }),
      send: async (options) => toHex((await contract.send(name, { ...args, ...credit }, signer, options)).value),
    };
  }

  async function acceptance(id: string, signer: AnySigner, funding?: Funding): Promise<StakingCall> {
    const args = { id: idToWire(id), player: await addressOf(signer) };
    const credit = creditOf(funding);
    const name = credit ? 'accept_with_credit' : 'accept';
    const quote = (): Promise<Quote> => contract.quote(name, { ...args, ...credit }, signer);
    return {
      wager: async () => ({ ...(await arena.getChallenge(id)), openSeconds: 0, quote }),
      send: async (options) => (await contract.send(name, { ...args, ...credit }, signer, options)).value,
    };
  }

  async function sendStake({ wager, send }: StakingCall, signer: AnySigner, options?: ActionOptions): Promise<string> {
    // A repeat of an action that may have staked must give that one's result, so it is let through.
    if (!(await mayHaveApplied(network.outbox, options?.id)))
      await requireLasting(network, arena, await wager(), signer);
    return send(options);
  }

  async function quoteStake(call: StakingCall, signer: AnySigner): Promise<Quote> {
    const wager = await call.wager();
    await requireLasting(network, arena, wager, signer);
    return wager.quote();
  }

  /** `stake` is a new challenge's terms, or the id of one to accept. */
  async function lapsesOf(stake: NewChallenge | string, signer: AnySigner): Promise<Lapses> {
    const call = await (typeof stake === 'string' ? acceptance(stake, signer) : posting(stake, signer));
    return findLapses(network, arena, await call.wager());
  }

  const arena: Arena = {
    ...liveCallsOf(contract),
    address: contract.address,
    token: await readToken(network, config.token),
    wasmHashes: byGame((game) => [codeOf(game)]),

    challenge: async (terms, signer, options) => sendStake(await posting(terms, signer, options), signer, options),
    quoteChallenge: async (terms, signer, funding) => quoteStake(await posting(terms, signer, funding), signer),
    accept: async (id, signer, options) => sendStake(await acceptance(id, signer, options), signer, options),
    quoteAccept: async (id, signer, funding) => quoteStake(await acceptance(id, signer, funding), signer),

    extend: async (stake, signer, options) => extendAll(network, await lapsesOf(stake, signer), signer, options),
    quoteExtend: async (stake, signer) => priceOf(network, await lapsesOf(stake, signer), signer),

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

    hasAnswerWindow: async (game) => (await network.functionsOf(codeOf(gameOf(game)))).includes('get_answer_seconds'),
    getAgenda: async (player) => agendaOf(await planOf(player)),
    getPlayer: async (player) => playerFromWire(await read('get_player', { player: accountOrContractOf(player) })),
    getUnratedUntil: (one, two) => unratedUntil(network, contract.address, one, two),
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
      return inStroops((await arena.getMatch(match)).stake, arena.token);
    } catch (error) {
      if (isRefusal(error, 'ForeignMatch')) return undefined;
      throw error;
    }
  });
  return arena;
}
