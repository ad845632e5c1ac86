// The public shapes of live games.

import type * as Model from '../../wasm/wire_model.js';
import type { ChannelStore } from '../channel/api.ts';
import type { Engine } from '../engine/engine.ts';
import type { ClientError } from '../engine/errors.ts';
import type { FollowOptions, Match } from '../engine/match.ts';
import type { Game, MatchState, Seat } from '../engine/state.ts';
import type { WasmSource } from '../engine/wasm.ts';

/** A game, its size and its clock. Without `moveSeconds` or `gameSeconds`, there is no clock. */
export type Preset = Omit<Model.Preset, 'game' | 'rated'> & {
  readonly game: Game;
  /** Plays it in the arena that `openRated` was given. It needs a clock. */
  readonly rated?: boolean;
  /** For a rated game: from each player's budget, in the token's smallest unit. Default: none. */
  readonly stake?: bigint;
};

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
  /** Default: `await loadEngine()`. A page that runs no bot on its own thread gives `await loadRules()`. */
  readonly engine?: Engine;
  /** Give it only if your bundler does not carry `channel.wasm` along. */
  readonly channelWasm?: WasmSource;
}

/**
 * What `join` is waiting for. `relay`: none answers. `invitation`: nothing has been heard in the room. `guest`: this
 * is the host. `host`: this guest has asked for the seat. `players`: this visitor can only watch, once both have signed.
 * `start`: both have signed for a rated game, whose transaction is on its way.
 */
export interface Waiting {
  readonly for: 'relay' | 'invitation' | 'guest' | 'host' | 'players' | 'start';
  /** Known to the host, and to a guest who has asked. */
  readonly preset: Preset | null;
}

export interface JoinRoomOptions {
  /** Ends the wait, as `cancelled`. It has no effect once the game has begun. */
  readonly signal?: AbortSignal;
  /** Never asks for the free seat. */
  readonly watch?: boolean;
  /** Asked once before the free seat of a rated game is taken. Unless it gives true, the visitor watches. */
  readonly confirm?: (preset: Preset) => boolean | Promise<boolean>;
  /** In a rated game whose signed turns are elsewhere: moves on chain all the same, which can fork the game. */
  readonly insist?: boolean;
  /** Told whenever the reason for the wait changes. */
  readonly onWaiting?: (waiting: Waiting) => void;
}

export interface SeekOptions {
  /** Withdraws the seek, as `cancelled`. It has no effect once the game has begun. */
  readonly signal?: AbortSignal;
  /** Told when no relay answers, and with null when one does again. */
  readonly onConnection?: FollowOptions['onConnection'];
  /** Told with true when both have signed for a rated game, and with false if it has not started and the seek goes on. */
  readonly onStarting?: (isStarting: boolean) => void;
}

/** What only a rated game has. */
export interface RatedDetails {
  readonly matchAddress: string;
  readonly round: number;
  readonly preset: Preset;
  /** False if the pair has had its rated game of the day, or the game was called off. */
  readonly countsForRating: boolean;
  /** False if `openRated` was given `rematches: false`. */
  readonly hasRematch: boolean;
  /** Whether the arena has paid the stakes out. */
  readonly isSettled: boolean;
  /** Resolves once it has. Rejects as `cancelled` if the client, or a spectator's match, is closed first. */
  settled(): Promise<void>;
  /** As `Instant.goOnChain`. */
  goOnChain(): Promise<void>;
}

/** In a casual game, `state.players` are public keys in hex, and `state.address` is null. */
export interface LiveMatch extends Match {
  /** Who judges it. A casual game is judged by both clients, and a rated one by a contract. */
  readonly kind: 'casual' | 'rated';
  /** Null in a casual game. */
  readonly rated: RatedDetails | null;
  /** For `Live.join`, and no secret. A casual game's rematches share it. A rated game's names one round of its match. */
  readonly room: string;
  /** Null for a spectator. In a casual game the host has seat 0, and in a rated one whoever starts. */
  readonly seat: Seat | null;
  /** What holds the game up now: the store, the relays, the RPC or a fee. The client keeps trying. */
  readonly trouble: ClientError | null;
  /** Told when `trouble` changes. */
  onTrouble: ((trouble: ClientError | null) => void) | undefined;
  /**
   * Offers a rematch, or accepts the one on offer, and gives the match that it is played in: this one if it is casual,
   * and a new one if it is rated. Rejects as `cancelled` if it is declined.
   */
  rematch(options?: { readonly signal?: AbortSignal }): Promise<LiveMatch>;
  /**
   * Leaves the room and ends `follow`, after up to ten seconds for a relay to take the last message. It does not resign.
   * A rated game is still defended until it is settled, or the client is closed.
   */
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
  /** Rated games and then casual ones, each newest first. It asks no relay. */
  games(): Promise<SavedGame[]>;
  /** Leaves a room, and deletes what is saved of it. It does not resign, and refuses an unsettled rated game. */
  forget(room: string): Promise<void>;
  /** Withdraws any seek, and closes every match. Nothing defends a rated game from then on. */
  close(): Promise<void>;
}
