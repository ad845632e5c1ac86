// The public shapes of live games.

import type * as Model from '../../wasm/wire_model.js';
import type { ChannelStore } from '../channel/api.ts';
import type { Engine } from '../engine/engine.ts';
import type { ClientError } from '../engine/errors.ts';
import type { FollowOptions, Match } from '../engine/match.ts';
import type { Game, MatchState, Seat } from '../engine/state.ts';
import type { WasmSource } from '../engine/wasm.ts';

/** A game, its size and its clock. Without `moveSeconds` or `gameSeconds`, there is no clock. */
export type Preset = Omit<Model.Preset, 'game'> & { readonly game: Game };

export type Seeker = Omit<Model.Seeker, 'presets'> & { readonly presets: readonly Preset[] };

export interface LiveOptions {
  /** One to four Nostr relays, of which both players must reach one. */
  readonly relays: readonly string[];
  /** Seekers meet only those who name the same lobby, in up to 256 bytes. Default: the empty name. */
  readonly lobby?: string;
  /** The 32-byte seed of any ed25519 key, which is then not stored. Default: the profile's key. */
  readonly secret?: Uint8Array;
  /** Names a key that is made at first use and kept in the store, in up to 256 bytes. Default: the empty name. */
  readonly profile?: string;
  /** Where the key and the games are kept. Default: files in the user's state folder, or IndexedDB in a page. */
  readonly store?: ChannelStore | 'memory';
  /** Give it only if your bundler does not carry `channel.wasm` along. */
  readonly channelWasm?: WasmSource;
}

/**
 * What `join` is waiting for. `relay`: none answers. `invitation`: nothing has been heard in the room. `guest`: this
 * is the host. `host`: this guest has asked for the seat. `players`: this visitor can only watch, once both have signed.
 */
export interface Waiting {
  readonly for: 'relay' | 'invitation' | 'guest' | 'host' | 'players';
  /** Known to the host, and to a guest who has asked. */
  readonly preset: Preset | null;
}

export interface JoinRoomOptions {
  /** Ends the wait, as `cancelled`. It has no effect once the game has begun. */
  readonly signal?: AbortSignal;
  /** Never asks for the free seat. */
  readonly watch?: boolean;
  /** Told whenever the reason for the wait changes. */
  readonly onWaiting?: (waiting: Waiting) => void;
}

export interface SeekOptions {
  /** Withdraws the seek, as `cancelled`. It has no effect once the game has begun. */
  readonly signal?: AbortSignal;
  /** Told when no relay answers, and with null when one does again. */
  readonly onConnection?: FollowOptions['onConnection'];
}

/** `state.players` are the players' public keys in hex, and `state.address` is null. */
export interface LiveMatch extends Match {
  /** Who judges it. A casual game is judged by both clients. */
  readonly kind: 'casual';
  /** 64 hex digits, for `Live.join`. They are no secret. Rematches are played in the same room. */
  readonly room: string;
  /** Null for a spectator. The host has seat 0. */
  readonly seat: Seat | null;
  /** What holds the game up now: the store or the relays. The client keeps trying. */
  readonly trouble: ClientError | null;
  /** Told when `trouble` changes. */
  onTrouble: ((trouble: ClientError | null) => void) | undefined;
  /** Leaves the room and ends `follow`, after up to ten seconds for a relay to take the last message. It does not resign. */
  close(): Promise<void>;
}

/** A room in which this player has a seat, or waits for one. */
export interface SavedGame {
  readonly room: string;
  readonly seat: Seat;
  readonly preset: Preset;
  /** As it was last known. Null until the game has begun. */
  readonly state: MatchState | null;
}

export interface Live {
  /** This player's public key, in hex. */
  readonly player: string;
  readonly engine: Engine;
  /** Finds an opponent for one of up to eight presets, the most wanted first. A client has one seek at a time. */
  seek(presets: readonly Preset[], options?: SeekOptions): Promise<LiveMatch>;
  /** Gives the others who are seeking, now and after each change. */
  seekers(options?: FollowOptions): AsyncIterable<readonly Seeker[]>;
  /** Makes a room, and gives its name. `join` it to wait for a guest. By default, chance picks who starts. */
  invite(preset: Preset, options?: { readonly firstSeat?: Seat }): Promise<string>;
  /** Goes on with a saved game, takes a room's free seat, or else watches. Resolves once the game has begun. */
  join(room: string, options?: JoinRoomOptions): Promise<LiveMatch>;
  /** Newest first. It asks no relay. */
  games(): Promise<SavedGame[]>;
  /** Leaves a room, and deletes what is saved of it. It does not resign. */
  forget(room: string): Promise<void>;
  /** Withdraws any seek, and closes every match. */
  close(): Promise<void>;
}
