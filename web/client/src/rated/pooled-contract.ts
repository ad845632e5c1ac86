// A pooled match's contract, as one round of it. Whatever plays an ordinary ranked match can then play that round, and
// can neither see nor touch a later one.

import type { Conclusion, LiveGame } from '../arena/live-types.ts';
import { type AnyContract, openGame } from '../chain/calls.ts';
import { isTransient } from '../channel/sender.ts';
import { ClientError, isRefusal, Refusal } from '../engine/errors.ts';
import type { Seat } from '../engine/state.ts';
import { toHex } from '../network/hex.ts';
import type { AnySigner, Wallet } from '../network/signer.ts';
import type { Receipt, SendOptions } from '../outbox/api.ts';
import type { Setting } from './setting.ts';
import { domainOf } from './terms.ts';

/**
 * Most calls name no round. A match rests for ten minutes between rounds, so a transaction is safe if it expires this
 * long after the round was seen to be unfinished. The rest allows for an RPC that lags.
 */
const SAFE_SECONDS = 540;
/** After this long, the round is looked at again before anything is sent. */
const FRESH_SECONDS = 240;
const GAME_OVER = { reason: 'GameOver', code: 100, message: 'The game is over.' };
const WRONG_ROUND = { reason: 'WrongRound', code: 436, message: 'That game is over, and its match holds another.' };

const noWallet = (): Promise<never> =>
  Promise.reject(
    new ClientError('no-signer', "This needs the player's wallet: the game key cannot sign or pay for it."),
  );

/** Stands for the player in a client that was given no signer. */
export const NO_WALLET: Wallet = { getAddress: noWallet, signTransaction: noWallet };

export const gameOver = (): Refusal => new Refusal(GAME_OVER);

interface StoredChannel {
  readonly domain?: Uint8Array | null;
  readonly revision: number;
}

interface StoredState {
  readonly revision: number;
  readonly table: { readonly outcome: { readonly reason: { readonly tag: string } } };
}

/** The arguments of `finish_channel` and `resign_channel`. */
interface Ending {
  readonly log: Uint8Array;
  readonly signature_one: Uint8Array;
  readonly signature_two: Uint8Array;
  readonly seat?: Seat;
}

const conclusionOf = ({ log, signature_one, signature_two, seat }: Ending): Conclusion => ({
  log,
  signatures: [signature_one, signature_two],
  resigned: seat,
});

/** Once the match has been seated again, it calls `passed`, and each use is refused as `WrongRound`. */
export function openRound(
  { network, arena }: Setting,
  game: LiveGame,
  passed: (refusal: Refusal) => void,
): AnyContract {
  const contract = openGame(network, game.terms.game, game.matchAddress);
  const domain = toHex(domainOf(network, game));
  let unfinishedAt = -Infinity;
  /** The latest at which the channel was this round's. A seating raises it. */
  let knownRevision: number | undefined;

  async function readChannel(): Promise<StoredChannel> {
    const channel = (await contract.read('get_channel', {})) as StoredChannel;
    if (channel.domain && toHex(channel.domain) === domain) {
      knownRevision = channel.revision;
      return channel;
    }
    if (channel.revision <= (knownRevision ?? game.round))
      throw new ClientError('unreachable', 'The RPC does not show this game yet.');
    const refusal = new Refusal(WRONG_ROUND, { address: game.matchAddress });
    passed(refusal);
    throw refusal;
  }

  /** The match says that it is not ranked, since anyone can be a host. This one's is the arena. */
  async function readState(): Promise<StoredState> {
    const askedAt = network.now();
    const state = (await contract.read('get_state', {})) as StoredState;
    if (state.revision !== knownRevision) await readChannel();
    if (state.table.outcome.reason.tag === 'NotOver') unfinishedAt = Math.max(unfinishedAt, askedAt);
    return { ...state, table: { ...state.table, ranked: true } } as StoredState;
  }

  async function withinRound(options: SendOptions | undefined): Promise<SendOptions> {
    const isStale = (): boolean => network.now() > unfinishedAt + FRESH_SECONDS;
    if (isStale()) await readState();
    if (isStale()) throw gameOver();
    return { ...options, notAfter: unfinishedAt + SAFE_SECONDS };
  }

  /** The arena ends the game and settles it at once. If that fails for a reason of its own, the match still ends it. */
  async function conclude(
    name: string,
    args: object,
    signer: AnySigner,
    options?: SendOptions,
  ): Promise<Receipt<unknown>> {
    try {
      return await arena.conclude(game, conclusionOf(args as Ending), signer, options);
    } catch (error) {
      if (isRefusal(error) || isTransient(error) || options?.signal?.aborted === true) throw error;
      return contract.send(name, args, signer, options);
    }
  }

  const views: Partial<Record<string, () => Promise<unknown>>> = { get_channel: readChannel, get_state: readState };
  return {
    ...contract,
    read: (name, args) => (views[name]?.() ?? contract.read(name, args)) as never,
    async send(name, args, signer, options) {
      if (signer === NO_WALLET) return noWallet();
      const isEnding = name === 'finish_channel' || name === 'resign_channel';
      return (
        isEnding ? conclude(name, args, signer, options) : contract.send(name, args, signer, await withinRound(options))
      ) as never;
    },
  };
}
