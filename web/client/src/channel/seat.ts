// A seat's honest player, tied to its place in the store. What it commits to is saved before the player itself knows
// of it. What it hears and reads counts at once and is saved afterwards, so no store can hold up its defence.

import { Keypair } from '@stellar/stellar-sdk';

import { Player } from '../../wasm/channel.js';
import { ClientError, isKind } from '../engine/errors.ts';
import type { Seat } from '../engine/state.ts';
import { callWasm } from '../engine/wasm.ts';
import type { ChannelStore } from './api.ts';
import { KeyRounds } from './key-rounds.ts';
import { exclusively, stored } from './store.ts';

/** Only a turn, its captures and a word about a draw can change the record between two saves. */
const MAX_UNSAVED_MESSAGES = 16;

/** Where a seat's signed turns are kept, and the clock that they go by. */
export interface Place {
  readonly store: ChannelStore;
  readonly address: string;
  readonly seat: Seat;
  /** The network's id, then the contract's. */
  readonly site: Uint8Array;
  now(): bigint;
}

export type Change = (player: Player, now: bigint) => void;

/** The stored format. `record` is the JSON of dots-channel's `Record`. */
interface Saved {
  readonly version: 1;
  readonly secret: string;
  readonly record: string;
}

interface Heard {
  readonly message: Uint8Array;
  readonly since: bigint | undefined;
}

export const nameOf = ({ address, seat }: Pick<Place, 'address' | 'seat'>): string => `${address}:${seat}`;

function load(place: Place): Promise<Saved | undefined> {
  return stored(async () => {
    const text = await place.store.get(nameOf(place));
    if (text === undefined || text === null) return undefined;
    const { version, secret, record } = JSON.parse(text) as Record<string, unknown>;
    if (version !== 1 || typeof secret !== 'string' || typeof record !== 'string') throw new Error('Unknown format');
    return { version, secret, record };
  });
}

export class SignedSeat {
  /** Tell it news directly. A commitment must go through `commit`. */
  readonly player: Player;
  /** The key that signs the turns. */
  readonly address: string;
  readonly place: Place;
  readonly #secret: string;
  /** The record as the store last held it. */
  #saved: string;
  /** The messages that have changed the record since then, and the latest of all. The relay will not repeat them. */
  #unsaved: Heard[] = [];
  #latest: Heard | undefined;
  /** The last change could not be saved, and only a write can show that the store works again. */
  #lastSaveFailed = false;

  private constructor(place: Place, secret: string, record: string | undefined, chain: string) {
    const key = Keypair.fromSecret(secret);
    this.place = place;
    this.address = key.publicKey();
    this.#secret = secret;
    this.player = callWasm(() => Player.open(place.seat, key.rawSecretKey(), record, chain, place.site, place.now()));
    this.#saved = record ?? this.player.record();
  }

  /** The seat as the store holds it for this round. The entry of an earlier round is cleared away. */
  static async find(place: Place, chain: string): Promise<SignedSeat | undefined> {
    // Without the lock, which a frozen tab may hold.
    const found = await SignedSeat.#read(place, chain);
    if (found?.player.is_obsolete() !== true) return found;
    return exclusively(place.store, nameOf(place), () => SignedSeat.#current(place, chain));
  }

  /** A new seat for this round, unless another client has just saved one. */
  static begin(place: Place, chain: string, key: Keypair): Promise<SignedSeat> {
    return exclusively(place.store, nameOf(place), async () => {
      const found = await SignedSeat.#current(place, chain);
      if (found) return found;
      const fresh = new SignedSeat(place, key.secret(), undefined, chain);
      await fresh.rounds.requireNew(nameOf(place), fresh.player.round());
      await fresh.#write(fresh.#saved);
      return fresh;
    });
  }

  static #read(place: Place, chain: string): Promise<SignedSeat | undefined> {
    return stored(async () => {
      const saved = await load(place);
      return saved && new SignedSeat(place, saved.secret, saved.record, chain);
    });
  }

  static async #current(place: Place, chain: string): Promise<SignedSeat | undefined> {
    const found = await SignedSeat.#read(place, chain);
    if (found?.player.is_obsolete() !== true) return found;
    await found.#remove();
    return undefined;
  }

  get rounds(): KeyRounds {
    return new KeyRounds(this.place.store, this.address);
  }

  get saved(): string {
    return this.#saved;
  }

  /** Whether the player knows of nothing that the store does not. */
  get isSaved(): boolean {
    return this.player.record() === this.#saved;
  }

  /** Says whether a seat of the channel signed it. */
  hear(message: Uint8Array, since: bigint | undefined): boolean {
    const before = this.player.record();
    if (!this.player.hear(message, since, this.place.now())) return false;
    this.#latest = { message, since };
    if (this.player.record() !== before) this.#unsaved = [...this.#unsaved, this.#latest].slice(-MAX_UNSAVED_MESSAGES);
    return true;
  }

  /** Takes in what other clients have saved, and saves the change. Rejects, changing nothing, if either fails. */
  async commit(change: Change): Promise<void> {
    try {
      await this.#commit(change);
      this.#lastSaveFailed = false;
    } catch (error) {
      this.#lastSaveFailed ||= isKind(error, 'bad-save');
      throw error;
    }
  }

  #commit(change: Change): Promise<void> {
    return exclusively(this.place.store, nameOf(this.place), async () => {
      const isMissing = !(await this.#takeIn());
      const draft = this.player.fork();
      let record: string;
      try {
        callWasm(() => change(draft, this.place.now()));
        record = draft.record();
      } finally {
        draft.free();
      }
      const isCommitment = record !== this.player.record();
      const covered = this.#unsaved;
      // A client whose own prompt was turned down forgets a record that this one may still need.
      const isOwed = (isMissing || this.#lastSaveFailed) && !this.player.is_obsolete();
      if (record !== this.#saved || isOwed) await this.#write(record);
      this.#saved = record;
      this.#unsaved = this.#unsaved.filter((heard) => !covered.includes(heard));
      if (isCommitment) this.#adopt(record, this.#unsaved);
    });
  }

  /** Saves what the player has learnt, and takes in what other clients have saved. */
  async save(): Promise<void> {
    if (this.isSaved && !this.#lastSaveFailed && (await load(this.place))?.record === this.#saved) return;
    do await this.commit(() => undefined);
    while (!this.isSaved);
  }

  /** For a seat whose channel never opened, and which has played nothing. */
  forget(): Promise<void> {
    return exclusively(this.place.store, nameOf(this.place), () => this.#remove());
  }

  /** False if the store has no entry. */
  async #takeIn(): Promise<boolean> {
    const saved = await load(this.place);
    if (saved === undefined) return false;
    // Another key's record is of a later round, which the next read of the contract will show.
    if (saved.secret !== this.#secret) throw new ClientError('bad-save', 'This round has been overtaken.');
    if (saved.record !== this.#saved) {
      // The latest message may answer a turn that only the other client knew of.
      this.#adopt(saved.record, this.#latest ? [...this.#unsaved, this.#latest] : this.#unsaved);
      this.#saved = saved.record;
    }
    return true;
  }

  #adopt(record: string, heard: readonly Heard[]): void {
    callWasm(() => this.player.adopt(record, this.place.now()));
    for (const { message, since } of heard) this.hear(message, since);
  }

  async #write(record: string): Promise<void> {
    const saved: Saved = { version: 1, secret: this.#secret, record };
    await this.place.store.put(nameOf(this.place), JSON.stringify(saved));
  }

  /** The round is marked as past before its entry is deleted, or a crash in between would let the key sign it again. */
  async #remove(): Promise<void> {
    await this.rounds.close(nameOf(this.place), this.player.has_domain() ? this.player.round() : undefined);
    await this.place.store.delete(nameOf(this.place));
  }
}
