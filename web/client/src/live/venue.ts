// Where rated games plug in. They need the Stellar SDK, so this side knows them only by these shapes.

import type { Pairing } from '../../wasm/wire_model.js';
import type { SeatStore } from '../channel/options.ts';
import type { Relays } from '../relay/room.ts';
import type { JoinRoomOptions, Live, LiveMatch, SavedGame, SeekOptions } from './api.ts';
import type { WirePreset } from './preset.ts';

/** Both keys have signed for a rated game. */
export interface Starting {
  /** Resolves if that comes to nothing, and rejects if this client cannot go on. */
  readonly failed: Promise<void>;
}

/** What a seek finds in the lobby. */
export type Found = LiveMatch | Starting;

export interface Venue {
  /** The 32 bytes of the arena's address, in hex. */
  readonly arena: string;
  /** `rated` are the seek's rated presets. `inLobby` seeks them all, and may be called again once it has ended. */
  seek(
    rated: readonly WirePreset[],
    options: SeekOptions,
    inLobby: (signal: AbortSignal, rating: number) => Promise<Found>,
  ): Promise<LiveMatch>;
  /** As the lobby's `Attempt`. */
  attempt(pairing: Pairing, signal: AbortSignal, begun: (found: Found) => void): Promise<void>;
  invite(terms: Uint8Array): Promise<string>;
  join(room: string, options: JoinRoomOptions): Promise<LiveMatch>;
  games(): Promise<SavedGame[]>;
  forget(room: string): Promise<void>;
  close(): Promise<void>;
}

/** What a client lends to its venue. */
export interface Home {
  readonly secret: Uint8Array;
  /** False if the key was made in memory only because the default store would not open. */
  readonly isKeyKept: boolean;
  readonly seatStore: SeatStore;
  readonly relays: Relays;
  /** Gives the way to leave again. */
  admit(venue: Venue): () => void;
}

export const homes = new WeakMap<Live, Home>();
