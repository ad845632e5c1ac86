// Instant play's public shapes: turns are signed off chain, carried by relays, and settled by the contract.

import type { ClientError } from '../engine/errors.ts';
import type { WasmSource } from '../engine/wasm.ts';

type Awaitable<Value> = Value | Promise<Value>;

/**
 * True opens a channel in each round that allows one. `on-request` leaves that to `match.instant.open()`. Both go
 * on with a channel that the store holds, and show a spectator the moves as they are made.
 */
export type InstantMode = boolean | 'on-request';

export interface InstantOptions {
  /** Up to four Nostr relays, of which both players must reach one. Giving any turns instant play on. */
  readonly relays?: readonly string[];
  /** Default: true with `relays`, and otherwise false. */
  readonly instant?: InstantMode;
  /** Where signed turns are kept. Default: files in the user's state folder, or IndexedDB in a page. */
  readonly channelStore?: ChannelStore | 'memory';
  /** Give it only if your bundler does not carry `channel.wasm` along. */
  readonly channelWasm?: WasmSource;
}

/** Text by name. It holds secret keys. A change must last once its promise has resolved. */
export interface ChannelStore {
  get(name: string): Awaitable<string | null | undefined>;
  put(name: string, text: string): Awaitable<unknown>;
  delete(name: string): Awaitable<unknown>;
  /** For a store that tabs or processes share: runs `task` while no other of them runs one of that name. */
  exclusively?<Result>(name: string, task: () => Promise<Result>): Promise<Result>;
}

/** `state.channel` says how the channel stands. */
export interface Instant {
  /** Whether the signer's seat could open a channel now. With a stake, it cannot on code that has no answer window. */
  readonly canOpen: boolean;
  /** Whether the match's code gives five minutes to answer when the clock first starts. Earlier code gives one allowance. */
  readonly hasAnswerWindow: boolean;
  /** The stroops that the session key, or without one the paying account, lacks to defend the stake. */
  shortfall(): Promise<bigint>;
  /**
   * Opens the seat's side, with one signature of the player's. The session key signs the turns, or else a new key. With
   * a stake, it rejects as `bad-save` where nothing can be stored, `no-signer` for a wallet without a session key, and
   * `unfunded` on a shortfall.
   */
  open(): Promise<void>;
  /**
   * Waits no longer for the opponent or the relay: what has been played goes on chain, and the clock starts. Without
   * the signed turns it only starts the clock, and needs `insist`.
   */
  goOnChain(): Promise<void>;
  /** What endangers the seat now: the RPC, the store, a fee or a prompt. The work is tried again by itself. */
  readonly trouble: ClientError | null;
  /** Told when `trouble` changes. */
  onTrouble: ((trouble: ClientError | null) => void) | undefined;
  /** Resolves when nothing is left to defend: the result is final, or the signer has no channel here. */
  done(): Promise<void>;
  /** Stops the background work for good. Until the match is joined again, nobody answers a stale log. */
  close(): void;
}
