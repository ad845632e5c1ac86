// The on-chain side's public shapes. Amounts are stroops: 10,000,000 to a lumen.

import type { Instant, InstantMode, InstantOptions } from '../channel/api.ts';
import type { Engine } from '../engine/engine.ts';
import type { ActionOptions, Guard, Match } from '../engine/match.ts';
import type { BySeat, Game, MatchState, Move, OfferKind, Seat, Terms } from '../engine/state.ts';
import type { GameWatcher, WatchOptions } from '../my-games/api.ts';
import type { Network, NetworkOptions, Quote } from '../network/api.ts';
import type { AnySigner } from '../network/signer.ts';

export interface ClientOptions extends NetworkOptions, InstantOptions {
  /** Signs and pays. Without one, the client can only watch. */
  readonly signer?: AnySigner;
  /** The Wasm hashes, in hex, that count as each game. `create` deploys the first. Default: `RELEASED_HASHES`. */
  readonly wasmHashes?: Partial<Record<Game, readonly string[]>>;
  /**
   * For a game with secrets: 32 random bytes in hex, which seal this device's cards and find them again in any match. Keep it
   * secret, and keep it: under another key, sealed cards cannot be played. A function is called when it is first needed.
   */
  readonly cardKey?: string | (() => string | Promise<string>);
  /** Default: `await loadEngine()`. A page that runs no bot on its own thread gives `await loadRules()`. */
  readonly engine?: Engine;
}

export type NewMatch<G extends Game = Game> = Terms<G> & {
  /** Addresses; the first starts. The signer need not be either. */
  readonly players: BySeat<string>;
  /** The game's code, which is uploaded unless the network has it. This client trusts it from then on. */
  readonly wasm?: Uint8Array;
};

export interface JoinOptions {
  /** Default: the client's. */
  readonly signer?: AnySigner;
  /** Signs moves in place of `signer` whenever it is the delegate of the seat on turn. Null drops it. */
  readonly sessionKey?: SessionKey | null;
  /**
   * For a delegate in a game with secrets: whose cards it holds. Needed only if both seats have named it, which the
   * opponent can do at any time.
   */
  readonly seat?: Seat;
  /** For `create` and `join`. Default: the client's. */
  readonly instant?: InstantMode;
  /** Moves on chain even though the match's signed turns are elsewhere, which can fork the game. Default: false. */
  readonly insist?: boolean;
  /**
   * What each player has at stake, in stroops, which sets what instant play may bid to defend it. Default: what an
   * arena that this client has opened says; failing that, 10 XLM in a ranked match, and otherwise nothing.
   */
  readonly stake?: bigint;
}

export interface Client {
  readonly engine: Engine;
  /** Transactions and reads for any contract; also `balance`, `requestAirdrop` and ledger time. */
  readonly network: Network;
  create<G extends Game>(terms: NewMatch<G>, options?: JoinOptions & ActionOptions): Promise<ChainMatch<G>>;
  /** The fee of `create`, once the code is on the network. */
  quoteCreate(terms: NewMatch, options?: JoinOptions): Promise<Quote>;
  /** Opens a match, to play or to watch. It sends nothing, unless instant play opens a channel. */
  join(address: string, options?: JoinOptions): Promise<ChainMatch>;
  /** The key with this secret, or a new one. */
  sessionKey(secret?: string): SessionKey;
  /**
   * Closes the account of a session key whose secret is lost, and gives the amount returned. The signer, by default the
   * client's, must be its owner: see `addOwner`.
   */
  recoverSessionKey(address: string, signer?: AnySigner, options?: ActionOptions): Promise<bigint>;
  /** Finds a player's matches and challenges. For null, it lists only the matches that it is given. */
  watchGames(player: string | null, options?: WatchOptions): GameWatcher;
}

export type Action<G extends Game = Game> =
  | ({ readonly type: 'play'; readonly moves: readonly Move<G>[] } & Guard)
  | ({ readonly type: 'accept'; readonly kind: OfferKind } & Guard)
  | { readonly type: 'offer'; readonly kind: OfferKind }
  | { readonly type: 'set-delegate'; readonly delegate: string; readonly expiresAt: number }
  | { readonly type: 'resign' | 'claim-timeout' | 'decline' | 'reset' | 'revoke-delegate' };

export interface ChainMatch<G extends Game = Game> extends Match<G> {
  readonly address: string;
  /** The signer's seat; null for a spectator. */
  readonly seat: Seat | null;
  /** Whether the session key would sign the signer's next move, without a prompt. For a spectator: either seat's. */
  readonly delegated: boolean;
  /** Present if instant play was asked for, the match has a clock, and its code has channels. */
  readonly instant?: Instant;
  /** Whether the contract would take a claim on time now. It reads `state` afresh, to say whose time is up. */
  isOverdue(): Promise<boolean>;
  /** Changes who signs; what is left out stays. */
  use(options: JoinOptions): Promise<void>;
  /** What the action would cost now. It signs nothing, and is refused as the action would be. */
  quote(action: Action<G>): Promise<Quote>;
  /**
   * Lets a session key, which then signs this match's moves, or any other address move for the signer.
   * Default: for a week.
   */
  setDelegate(
    delegate: SessionKey | string,
    options?: ActionOptions & { readonly expiresAt?: number },
  ): Promise<MatchState<G>>;
  revokeDelegate(options?: ActionOptions): Promise<MatchState<G>>;
}

/** An account of its own that pays for and signs moves. Whoever has `secret` has its balance. */
export interface SessionKey {
  readonly address: string;
  readonly secret: string;
  /** What it can spend on fees, above the reserve. Null until it is funded. */
  balance(): Promise<bigint | null>;
  /** Gives it `amount` to spend, and its reserve the first time. Default payer: the client's signer. */
  fund(amount: bigint, payer?: AnySigner, options?: ActionOptions): Promise<void>;
  /**
   * Lets `owner` sign for the funded key's account too, with no prompt, so that `client.recoverSessionKey` can return its
   * balance without the secret. That moves 0.5 XLM of the balance into the reserve, once. Default: the client's signer.
   */
  addOwner(owner?: string): Promise<void>;
  /** Whether `addOwner` has been done for this address. */
  hasOwner(owner: string): Promise<boolean>;
  /**
   * Closes its account, with no prompt, and gives the amount returned. Default: to the client's signer. Refused as
   * `bad-input`, with the match's address, while the key has a channel open.
   */
  takeBack(to?: string, options?: ActionOptions): Promise<bigint>;
}
