// A seat in a contract's channel: its key, and its entry in the store from one round to the next.

import { Address, hash, Keypair } from '@stellar/stellar-sdk';

import { Player } from '../../wasm/channel.js';
import type { Seat } from '../engine/state.ts';
import { callWasm } from '../engine/wasm.ts';
import type { Network } from '../network/api.ts';
import { millisecondsOn, secondsOn } from '../network/clock.ts';
import type { ChannelStore } from './api.ts';
import { KeyRounds } from './key-rounds.ts';
import { type Entry, load, SavedSeat } from './seat.ts';
import { exclusively, stored } from './store.ts';

/** Where a seat's signed turns are kept, and the clock that they go by. */
export interface Place {
  readonly store: ChannelStore;
  readonly address: string;
  readonly seat: Seat;
  /** Only in a pooled match, where each round has an entry of its own, which stays as the game's signed log. */
  readonly round?: number;
  /** The network's id, then the contract's. */
  readonly site: Uint8Array;
  now(): bigint;
  nowMilliseconds(): bigint;
}

export type Change = (player: Player, now: bigint) => void;

export const nameOf = ({ address, seat, round }: Pick<Place, 'address' | 'seat' | 'round'>): string =>
  round === undefined ? `${address}:${seat}` : `${address}:${seat}:${round}`;

export const networkIdOf = ({ passphrase }: Network): Uint8Array => hash(new TextEncoder().encode(passphrase));

export const placeOf = (network: Network, where: Pick<Place, 'store' | 'address' | 'seat' | 'round'>): Place => ({
  ...where,
  site: Uint8Array.from([...networkIdOf(network), ...new Address(where.address).toBuffer()]),
  now: () => secondsOn(network),
  nowMilliseconds: () => millisecondsOn(network),
});

const entryOf = (place: Place): Entry => ({ store: place.store, name: nameOf(place), now: () => place.now() });

export class SignedSeat extends SavedSeat<Player> {
  /** The key that signs the turns. */
  readonly address: string;
  readonly place: Place;

  private constructor(place: Place, secret: string, record: string | undefined, chain: string) {
    const key = Keypair.fromSecret(secret);
    const player = callWasm(() => Player.open(place.seat, key.rawSecretKey(), record, chain, place.site, place.now()));
    super(entryOf(place), player, record, secret);
    this.place = place;
    this.address = key.publicKey();
  }

  /** The seat as the store holds it for this round. The entry of an earlier round is cleared away. */
  static async find(place: Place, chain: string): Promise<SignedSeat | undefined> {
    // Without the lock, which a frozen tab may hold.
    const found = await SignedSeat.read(place, chain);
    if (found?.player.is_obsolete() !== true) return found;
    if (place.round !== undefined) return undefined;
    return exclusively(place.store, nameOf(place), () => SignedSeat.#current(place, chain));
  }

  /** A new seat for this round, unless another client has just saved one. */
  static begin(place: Place, chain: string, key: Keypair): Promise<SignedSeat> {
    return exclusively(place.store, nameOf(place), async () => {
      const found = await SignedSeat.#current(place, chain);
      if (found) return found;
      const fresh = new SignedSeat(place, key.secret(), undefined, chain);
      await fresh.rounds.requireNew(nameOf(place), fresh.player.round());
      await fresh.create();
      return fresh;
    });
  }

  /** As it is saved, even if its round is over. */
  static read(place: Place, chain: string): Promise<SignedSeat | undefined> {
    return stored(async () => {
      const saved = await load(entryOf(place));
      if (saved === undefined) return undefined;
      if (saved.secret === undefined) throw new Error('Unknown format');
      return new SignedSeat(place, saved.secret, saved.record, chain);
    });
  }

  static async #current(place: Place, chain: string): Promise<SignedSeat | undefined> {
    const found = await SignedSeat.read(place, chain);
    if (found?.player.is_obsolete() !== true) return found;
    await found.#retire();
    return undefined;
  }

  get rounds(): KeyRounds {
    return new KeyRounds(this.place.store, this.address);
  }

  override hear(message: Uint8Array, since: bigint | undefined): boolean {
    this.player.tell_time(this.place.nowMilliseconds());
    return super.hear(message, since);
  }

  override commit(change: Change): Promise<void> {
    return super.commit((player, now) => {
      player.tell_time(this.place.nowMilliseconds());
      change(player, now);
    });
  }

  /** For a seat whose channel never opened, and which has played nothing. */
  forget(): Promise<void> {
    return exclusively(this.place.store, nameOf(this.place), () => this.#retire());
  }

  /** The round is marked as past before its entry is deleted, or a crash in between would let the key sign it again. */
  async #retire(): Promise<void> {
    await this.rounds.close(nameOf(this.place), this.player.has_domain() ? this.player.round() : undefined);
    await this.place.store.delete(nameOf(this.place));
  }
}
