// A player's casual games in the store.
//
//   key:PROFILE     {version, secret}: the profile's key
//   PLAYER:rooms    {version, rooms}: newest first
//   PLAYER:ROOM     a seat, as channel/seat.ts writes it

import { CasualPlayer, key_of } from '../../wasm/channel.js';
import type { Seating } from '../../wasm/wire_model.js';
import type { ChannelStore } from '../channel/api.ts';
import { type Entry, load, SavedSeat } from '../channel/seat.ts';
import { exclusively, stored } from '../channel/store.ts';
import { isKind } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import type { MatchState } from '../engine/state.ts';
import { askWasm, callWasm } from '../engine/wasm.ts';
import { fromHex, toHex } from '../network/hex.ts';
import { HEX_64 } from '../relay/wire.ts';
import type { Preset, SavedGame } from './api.ts';

const MAX_GAMES = 100;

export type CasualSeat = SavedSeat<CasualPlayer>;

type CasualSeating = Omit<Seating, 'preset'> & { readonly preset: Preset };

export const randomBytes = (length: number): Uint8Array => crypto.getRandomValues(new Uint8Array(length));

export const seatingOf = (player: CasualPlayer): CasualSeating => askWasm(() => player.seating()) as CasualSeating;

const isHex64 = (value: unknown): value is string => typeof value === 'string' && HEX_64.test(value);

/** The fields of an entry of version 1, if there is an entry. */
async function fieldsOf(store: ChannelStore, name: string): Promise<Record<string, unknown> | undefined> {
  const text = await store.get(name);
  if (text === undefined || text === null) return undefined;
  const fields = JSON.parse(text) as Record<string, unknown>;
  if (fields.version !== 1) throw new Error('Unknown format');
  return fields;
}

/** Makes the profile's key if it has none. */
export function secretOf(store: ChannelStore, profile: string): Promise<Uint8Array> {
  const name = `key:${profile}`;
  return exclusively(store, name, async () => {
    const saved = await fieldsOf(store, name);
    const secret = saved ? saved.secret : toHex(randomBytes(32));
    if (!isHex64(secret)) throw new Error('Unknown format');
    if (!saved) await store.put(name, JSON.stringify({ version: 1, secret }));
    return fromHex(secret);
  });
}

export class SavedGames {
  /** The public key. */
  readonly key: Uint8Array;
  readonly now: () => bigint;
  readonly #store: ChannelStore;
  readonly #secret: Uint8Array;
  readonly #listName: string;

  constructor(store: ChannelStore, secret: Uint8Array, now: () => bigint) {
    this.key = callWasm(() => key_of(secret));
    this.now = now;
    this.#store = store;
    this.#secret = secret;
    this.#listName = `${toHex(this.key)}:rooms`;
  }

  async find(room: string): Promise<CasualSeat | undefined> {
    const entry = this.#entryOf(room);
    const saved = await load(entry);
    if (saved === undefined) return undefined;
    const player = callWasm(() => CasualPlayer.resume(this.#secret, saved.record));
    return new SavedSeat(entry, player, saved.record);
  }

  /** A new seat on these terms, unless another client has just saved one. See `CasualPlayer::begin`. */
  async begin(terms: Uint8Array, guest?: Uint8Array): Promise<CasualSeat> {
    const player = callWasm(() => CasualPlayer.begin(this.#secret, terms, guest, this.now()));
    const { room } = seatingOf(player);
    const entry = this.#entryOf(room);
    // The list comes first, so that a crash leaves no game that cannot be found.
    return this.#withList(async (rooms) => {
      if (!rooms.includes(room)) await this.#writeList([room, ...(await this.#withSpace(rooms))]);
      return exclusively(this.#store, entry.name, async () => {
        const found = await this.find(room);
        if (found) return found;
        const fresh = new SavedSeat(entry, player, undefined);
        await fresh.create();
        return fresh;
      });
    });
  }

  async list(): Promise<SavedGame[]> {
    const games = await Promise.all((await this.#readList()).map((room) => this.#describe(room)));
    return games.filter((game) => typeof game === 'object');
  }

  /** Give the `seat` if one is open, or it could save itself again. */
  forget(room: string, seat?: CasualSeat): Promise<void> {
    return this.#withList(async (rooms) => {
      await this.#delete(room, seat);
      if (rooms.includes(room)) await this.#writeList(rooms.filter((other) => other !== room));
    });
  }

  #entryOf(room: string): Entry {
    return { store: this.#store, name: `${toHex(this.key)}:${room}`, now: this.now };
  }

  #delete(room: string, seat?: CasualSeat): Promise<unknown> {
    const { store, name } = this.#entryOf(room);
    return exclusively(store, name, async () => await (seat ? seat.remove() : store.delete(name)));
  }

  /** One damaged game does not hide the others. It is left as it is, and `join` says what is wrong. */
  async #describe(room: string): Promise<SavedGame | 'missing' | 'damaged'> {
    let player: CasualPlayer | undefined;
    try {
      player = (await this.find(room))?.player;
      if (player === undefined) return 'missing';
      const { seat, preset } = seatingOf(player);
      return { room, seat, preset, state: JSON.parse(player.view(this.now()) ?? 'null') as MatchState | null };
    } catch (error) {
      if (!isKind(error, 'bad-save')) throw error;
      console.warn(`The saved game ${room} cannot be read, and is left as it is.`);
      return 'damaged';
    } finally {
      player?.free();
    }
  }

  /** A full list loses its oldest game that is over, or else its oldest that never began. */
  async #withSpace(rooms: readonly string[]): Promise<readonly string[]> {
    if (rooms.length < MAX_GAMES) return rooms;
    let spare: string | undefined;
    for (const room of rooms.toReversed()) {
      const game = await this.#describe(room);
      if (game === 'damaged') continue;
      if (game === 'missing' || game.state?.outcome) {
        spare = room;
        break;
      }
      if (game.state === null) spare ??= room;
    }
    if (spare === undefined)
      throw badInput(`A player has at most ${MAX_GAMES} unfinished games. Finish or forget one.`);
    await this.#delete(spare);
    return rooms.filter((room) => room !== spare);
  }

  #readList(): Promise<readonly string[]> {
    return stored(async () => {
      const { rooms } = (await fieldsOf(this.#store, this.#listName)) ?? { rooms: [] };
      if (!Array.isArray(rooms) || rooms.length > MAX_GAMES || !rooms.every(isHex64)) throw new Error('Unknown format');
      return rooms;
    });
  }

  async #writeList(rooms: readonly string[]): Promise<void> {
    await this.#store.put(this.#listName, JSON.stringify({ version: 1, rooms }));
  }

  #withList<Result>(task: (rooms: readonly string[]) => Promise<Result>): Promise<Result> {
    return exclusively(this.#store, this.#listName, async () => task(await this.#readList()));
  }
}
