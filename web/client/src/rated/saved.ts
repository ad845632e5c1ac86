// A player's rated games in the store. NAME is `rated:ARENA:PLAYER`.
//
//   NAME:offers        {version, items}: the terms that this client has signed, and has not seen start
//   NAME:invitations   {version, items}: the rooms that it hosts
//   NAME:games         {version, items}: the arena's record of each game, newest first
//   NAME:ROOM          {version, stored}: the contract's last answers about that game
//   MATCH:SEAT:ROUND   its signed turns, as channel/seat.ts writes them

import * as v from 'valibot';

import { Player } from '../../wasm/channel.js';
import { NAMES } from '../arena/games.ts';
import type { LiveGame, LiveTerms } from '../arena/live-types.ts';
import { openAs } from '../chain/reading.ts';
import type { ChannelStore } from '../channel/api.ts';
import { load, write } from '../channel/seat.ts';
import { nameOf, type Place, placeOf, SignedSeat } from '../channel/signed-seat.ts';
import { exclusively, stored } from '../channel/store.ts';
import { badInput } from '../engine/input.ts';
import type { MatchState } from '../engine/state.ts';
import { askWasm, callWasm } from '../engine/wasm.ts';
import { gameRoom } from '../live/room-name.ts';
import type { Setting } from './setting.ts';
import { seatOf, textOf } from './terms.ts';

const MAX_OFFERS = 64;
const MAX_INVITATIONS = 20;
const MAX_GAMES = 100;

const whole = v.pipe(v.number(), v.safeInteger());
const SEAT = v.object({ player: v.string(), key: v.string(), starts: whole });
const TERMS = v.object({
  seats: v.tuple([SEAT, SEAT]),
  game: v.picklist(NAMES),
  gridSize: v.nullable(whole),
  stake: v.pipe(
    v.string(),
    v.digits(),
    v.transform((digits) => BigInt(digits)),
  ),
  ...{ moveSeconds: whole, gameSeconds: whole, incrementSeconds: whole, expiresAt: whole },
});
const OFFER = v.object({ topic: v.string(), terms: TERMS });
const INVITATION = v.object({ topic: v.string(), terms: v.pipe(v.string(), v.hexadecimal()) });
const GAME = v.object({
  ...{ matchAddress: v.string(), round: whole, terms: TERMS },
  ...{ rated: v.boolean(), settled: v.boolean(), winner: v.nullable(v.string()), topic: v.optional(v.string()) },
});
const READING = v.object({ version: v.literal(1), stored: v.string() });

/** `topic` is of the room in which the terms were signed. */
export interface SavedOffer {
  readonly topic: string;
  readonly terms: LiveTerms;
}

/** `terms` are the room's, in hex. */
export type Invitation = v.InferOutput<typeof INVITATION>;
export type KeptGame = LiveGame & { readonly topic?: string | undefined };

async function readEntry<Value>(
  store: ChannelStore,
  name: string,
  schema: v.GenericSchema<unknown, Value>,
): Promise<Value | undefined> {
  return stored(async () => {
    const text = await store.get(name);
    return text === undefined || text === null ? undefined : v.parse(schema, JSON.parse(text));
  });
}

class SavedList<Item> {
  readonly #store: ChannelStore;
  readonly #name: string;
  readonly #schema: v.GenericSchema<unknown, { items: Item[] }>;

  constructor(store: ChannelStore, name: string, item: v.GenericSchema<unknown, Item>, most: number) {
    this.#store = store;
    this.#name = name;
    this.#schema = v.object({ version: v.literal(1), items: v.pipe(v.array(item), v.maxLength(most)) });
  }

  async read(): Promise<readonly Item[]> {
    return (await readEntry(this.#store, this.#name, this.#schema))?.items ?? [];
  }

  /** `change` gives nothing if nothing is to be written. */
  change(change: (items: readonly Item[]) => Promise<readonly Item[] | undefined> | readonly Item[]): Promise<void> {
    const withAmounts = (_: string, value: unknown): unknown => (typeof value === 'bigint' ? String(value) : value);
    return exclusively(this.#store, this.#name, async () => {
      const items = await change(await this.read());
      if (items) await this.#store.put(this.#name, JSON.stringify({ version: 1, items }, withAmounts));
    });
  }
}

export class Saved {
  readonly #setting: Setting;
  readonly #store: ChannelStore;
  readonly #name: string;
  readonly #offers: SavedList<SavedOffer>;
  readonly #invitations: SavedList<Invitation>;
  readonly #games: SavedList<KeptGame>;

  constructor(setting: Setting) {
    const { store } = setting.seatStore;
    const name = `rated:${setting.arena.address}:${setting.player ?? ''}`;
    this.#setting = setting;
    this.#store = store;
    this.#name = name;
    this.#offers = new SavedList<SavedOffer>(store, `${name}:offers`, OFFER, MAX_OFFERS);
    this.#invitations = new SavedList(store, `${name}:invitations`, INVITATION, MAX_INVITATIONS);
    this.#games = new SavedList<KeptGame>(store, `${name}:games`, GAME, MAX_GAMES);
  }

  offers(): Promise<readonly SavedOffer[]> {
    return this.#offers.read();
  }

  /** The oldest makes way, and has expired long since. */
  addOffer(offer: SavedOffer): Promise<void> {
    return this.#offers.change((offers) => [offer, ...offers].slice(0, MAX_OFFERS));
  }

  invitations(): Promise<readonly Invitation[]> {
    return this.#invitations.read();
  }

  addInvitation(invitation: Invitation): Promise<void> {
    return this.#invitations.change((invitations) => [invitation, ...invitations].slice(0, MAX_INVITATIONS));
  }

  async dropInvitation(topic: string | undefined): Promise<void> {
    if ((await this.invitations()).some((each) => each.topic === topic))
      await this.#invitations.change((invitations) => invitations.filter((each) => each.topic !== topic));
  }

  games(): Promise<readonly KeptGame[]> {
    return this.#games.read();
  }

  /**
   * Lists a game of the player's, unless that has been done. It gets a seat to sign turns in only if its terms were
   * signed here, and only once: a key that signed two lines in one round could be made to lose with either.
   * Gives the topic of the room in which they were signed, by any client that shares the store.
   */
  async adopt(game: LiveGame, reading: string): Promise<string | undefined> {
    const text = textOf(game.terms);
    const isThis = ({ terms }: { terms: LiveTerms }): boolean => textOf(terms) === text;
    const listed = (await this.games()).find(isThis);
    if (listed) return listed.topic;
    // A network that was reset gives out the same rooms again.
    await this.#games.change(async (games) => {
      const namesake = games.find((other) => gameRoom(other) === gameRoom(game) && !isThis(other));
      if (namesake) await this.#delete(namesake);
      return namesake && games.filter((other) => other !== namesake);
    });
    await this.#games.change(async (games) => {
      if (games.some(isThis)) return undefined;
      const topic = (await this.offers()).find(isThis)?.topic;
      if (topic !== undefined) await this.#beginSeat(game);
      await this.#keepReading(game, reading);
      await this.dropInvitation(topic);
      return [{ ...game, topic }, ...(await this.#withSpace(games))];
    });
    await this.#offers.change((offers) => offers.filter((offer) => !isThis(offer)));
    return (await this.games()).find(isThis)?.topic;
  }

  /** Notes how a listed game stands. */
  update(game: LiveGame, reading: string | undefined): Promise<void> {
    const isThis = (other: LiveGame): boolean => gameRoom(other) === gameRoom(game);
    return this.#games.change(async (games) => {
      if (!games.some(isThis)) return undefined;
      if (reading !== undefined) await this.#keepReading(game, reading);
      return games.map((other) => (isThis(other) ? { ...other, ...game } : other));
    });
  }

  /** As it was last known: the contract's state, or the signed turns if the contract was not seen to end it. */
  async stateOf(game: LiveGame): Promise<MatchState | null> {
    const reading = (await readEntry(this.#store, this.#readingName(game), READING))?.stored;
    if (reading === undefined) return null;
    const seat = await SignedSeat.read(this.#placeOf(game), reading);
    if (seat === undefined) return openAs(reading, { address: game.matchAddress });
    try {
      return askWasm(() => seat.player.view(game.matchAddress)) as MatchState;
    } finally {
      seat.player.free();
    }
  }

  forget(room: string): Promise<void> {
    return this.#games.change(async (games) => {
      const game = games.find((each) => gameRoom(each) === room);
      if (game === undefined) return undefined;
      if (!game.settled) throw badInput('That game is not settled, and its signed turns may yet be needed.');
      await this.#delete(game);
      return games.filter((other) => other !== game);
    });
  }

  async #beginSeat(game: LiveGame): Promise<void> {
    const { key } = this.#setting;
    const { gameSeconds, incrementSeconds } = game.terms;
    const place = this.#placeOf(game);
    // Another key of this player's may share the store.
    if (game.terms.seats[place.seat].key !== key.publicKey()) return;
    const record = callWasm(() =>
      Player.seated(key.rawSecretKey(), game.round, gameSeconds, incrementSeconds, place.now()),
    );
    const entry = { store: this.#store, name: nameOf(place) };
    // An earlier try may have got this far, and the seat may have signed turns since.
    if ((await load(entry)) === undefined) await write(entry, key.secret(), record);
  }

  async #keepReading(game: LiveGame, reading: string): Promise<void> {
    await this.#store.put(this.#readingName(game), JSON.stringify({ version: 1, stored: reading }));
  }

  /** A full list loses its oldest settled game. The arena allows too few others to fill it. */
  async #withSpace(games: readonly KeptGame[]): Promise<readonly KeptGame[]> {
    const spare = games.length < MAX_GAMES ? undefined : (games.findLast(({ settled }) => settled) ?? games.at(-1));
    if (spare) await this.#delete(spare);
    return games.filter((game) => game !== spare);
  }

  async #delete(game: LiveGame): Promise<void> {
    await this.#store.delete(this.#readingName(game));
    await this.#store.delete(nameOf(this.#placeOf(game)));
  }

  #readingName(game: LiveGame): string {
    return `${this.#name}:${gameRoom(game)}`;
  }

  #placeOf({ matchAddress: address, round, terms }: LiveGame): Place {
    const { network, player } = this.#setting;
    return placeOf(network, { store: this.#store, address, round, seat: seatOf(terms, player) ?? 0 });
  }
}
