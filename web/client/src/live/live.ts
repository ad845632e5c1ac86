// Checks what callers pass, and ties a player's lobby, rooms and saved games together.

import bundled from 'dots-and-boxes-client/wasm-source/channel';

import init, { terms_of } from '../../wasm/channel.js';
import { memoryStore } from '../channel/store.ts';
import type { Engine } from '../engine/engine.ts';
import { isKind } from '../engine/errors.ts';
import { badInput, checkObject, checkOptions, checkStore } from '../engine/input.ts';
import { nameOf, seatOf, toJson } from '../engine/input.ts';
import { loadEngine } from '../engine/load.ts';
import type { FollowOptions } from '../engine/match.ts';
import type { Seat } from '../engine/state.ts';
import { callWasm, loadWasm } from '../engine/wasm.ts';
import { fromHex, toHex } from '../network/hex.ts';
import { steadyDate } from '../network/time.ts';
import { openRelays, type Relays } from '../relay/room.ts';
import { checkRelays } from '../relay/urls.ts';
import { lastingCasualStore } from '../store/index.ts';
import type { JoinRoomOptions, Live, LiveMatch, LiveOptions, Preset, SavedGame, Seeker, SeekOptions } from './api.ts';
import { cancelled } from './errors.ts';
import { type Attempt, Lobby } from './lobby.ts';
import { presetFromWire, presetIn, presetToWire, type WirePreset } from './preset.ts';
import { kindOfRoom, roomOf } from './room-name.ts';
import { type CasualSeat, randomBytes, SavedGames, seatingOf, secretOf } from './saved-games.ts';
import { type Found, homes, type Venue } from './venue.ts';
import { Visit } from './visit.ts';

/** Well above the lobby's limit, so that it can name that. */
const MAX_PRESETS_READ = 64;

class LiveClient implements Live {
  readonly player: string;
  readonly engine: Engine;
  readonly #relays: Relays;
  readonly #games: SavedGames;
  readonly #lobby: Lobby;
  readonly #visits = new Set<Visit>();
  #venue: Venue | undefined;
  #isClosed = false;

  constructor(engine: Engine, relays: Relays, games: SavedGames, lobby: { name: string; secret: Uint8Array }) {
    this.player = toHex(games.key);
    this.engine = engine;
    this.#relays = relays;
    this.#games = games;
    this.#lobby = new Lobby({ ...lobby, relays, now: games.now, attempt: this.#attempt });
  }

  async seek(presets: readonly Preset[], options: SeekOptions = {}): Promise<LiveMatch> {
    checkObject(options, 'The options');
    const given: unknown = presets;
    if (!Array.isArray(given)) throw badInput('The presets must be a list.');
    const wanted = presets.slice(0, MAX_PRESETS_READ).map((preset) => this.#toWire(preset));
    const inLobby = (signal?: AbortSignal, rating?: number): Promise<Found> =>
      this.#lobby.seek(toJson(wanted), { ...options, signal }, rating);
    const rated = wanted.filter((preset) => preset.rated);
    if (rated.length > 0) return this.#rated.seek(rated, options, inLobby);
    // Only a rated game has to be started.
    return (await inLobby(options.signal)) as LiveMatch;
  }

  async *seekers(options: FollowOptions = {}): AsyncGenerator<readonly Seeker[]> {
    const isHere = ({ rated }: WirePreset): boolean => !rated || rated.arena === (this.#venue ?? rated).arena;
    for await (const seekers of this.#lobby.seekers(options)) {
      yield seekers
        .map((seeker) => ({ ...seeker, presets: seeker.presets.filter(isHere).map(presetFromWire) }))
        .filter(({ presets }) => presets.length > 0);
    }
  }

  async invite(preset: Preset, options: { readonly firstSeat?: Seat } = {}): Promise<string> {
    checkOptions(options, 'The options', ['firstSeat']);
    const firstSeat = options.firstSeat === undefined ? undefined : seatOf(options.firstSeat);
    const terms = callWasm(() => terms_of(this.#games.key, randomBytes(16), toJson(this.#toWire(preset)), firstSeat));
    if (preset.rated === true) return this.#rated.invite(terms);
    return seatingOf((await this.#games.begin(terms)).player).room;
  }

  async join(name: string, options: JoinRoomOptions = {}): Promise<LiveMatch> {
    checkOptions(options, 'The options', ['onWaiting']);
    const room = roomOf(name);
    if (kindOfRoom(room) === 'rated') return this.#rated.join(room, options);
    return this.#visit(room, await this.#games.find(room), options);
  }

  async games(): Promise<SavedGame[]> {
    return [...((await this.#venue?.games()) ?? []), ...(await this.#games.list())];
  }

  async forget(name: string): Promise<void> {
    const room = roomOf(name);
    if (kindOfRoom(room) === 'rated') return this.#rated.forget(room);
    const visits = [...this.#visits].filter((visit) => visit.room === room);
    for (const visit of visits) visit.leave();
    for (const { seat } of visits) await this.#games.forget(room, seat);
    if (visits.length === 0) await this.#games.forget(room);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const visits = [...this.#visits].map((visit) => visit.close());
    await Promise.all([this.#lobby.close(), this.#venue?.close(), ...visits]);
  }

  /** Gives the way to take the venue out again. */
  admit(venue: Venue): () => void {
    if (this.#isClosed) throw cancelled();
    if (this.#venue) throw badInput('This client has rated games open already. Close those first.');
    this.#venue = venue;
    return () => {
      if (this.#venue === venue) this.#venue = undefined;
    };
  }

  get #rated(): Venue {
    if (this.#venue === undefined) throw badInput('That is a rated game. Call openRated first.');
    return this.#venue;
  }

  #toWire(preset: Preset): WirePreset {
    return presetToWire(preset, () => this.#rated.arena);
  }

  #visit(
    room: string,
    seat: CasualSeat | undefined,
    { signal, watch, onWaiting }: JoinRoomOptions,
    onBegun?: (match: LiveMatch) => void,
  ): Promise<LiveMatch> {
    if (this.#isClosed) return Promise.reject(cancelled());
    return new Promise((resolve, failed) => {
      const visit: Visit = new Visit({
        ...{ relays: this.#relays, games: this.#games, room, seat, signal, watch, onWaiting, failed },
        begun(match) {
          onBegun?.(match);
          resolve(match);
        },
        left: () => this.#visits.delete(visit),
      });
      this.#visits.add(visit);
      visit.start();
    });
  }

  /** A casual game begins as an invitation that is for one guest. */
  readonly #attempt: Attempt = async (pairing, signal, begun) => {
    const { terms, guest } = pairing;
    if (presetIn(fromHex(terms)).rated) return this.#rated.attempt(pairing, signal, begun);
    const seat = await this.#games.begin(fromHex(terms), fromHex(guest));
    const { room } = seatingOf(seat.player);
    try {
      const match = await this.#visit(room, seat, { signal }, (match) => match.seat !== null && begun(match));
      // The host has seated someone else.
      if (match.seat === null) await match.close();
    } catch (error) {
      await this.#games.forget(room, seat);
      if (!isKind(error, 'cancelled')) throw error;
    }
  };
}

/** Loads the engine and the player's key. It connects to no relay until there is a room to be in. */
export async function openLive(options: LiveOptions): Promise<Live> {
  checkOptions(options, 'The options', ['relays', 'engine', 'channelWasm']);
  checkStore(options.store, 'store', ['get', 'put', 'delete']);
  const relays = checkRelays(options.relays);
  if (relays.length === 0) throw badInput('Live games need at least one relay.');
  const given: unknown = options.secret;
  if (given !== undefined && !(given instanceof Uint8Array && given.length === 32))
    throw badInput('A secret is the 32 bytes of an ed25519 seed.');

  const [engine] = await Promise.all([
    options.engine ?? loadEngine(),
    loadWasm(init, options.channelWasm ?? bundled()),
  ]);
  const name = nameOf(options.lobby ?? '', "A lobby's name");
  const profile = nameOf(options.profile ?? '', "A profile's name");
  const chosen = options.store ?? (await lastingCasualStore());
  const store = typeof chosen === 'object' ? chosen : memoryStore();
  const secret = given ? Uint8Array.from(given) : await secretOf(store, profile);
  const date = steadyDate();
  const games = new SavedGames(store, secret, () => BigInt(date()));
  const opened = openRelays(relays);
  const live = new LiveClient(engine, opened, games, { name, secret });
  const seatStore = { store, isFitForStakes: chosen !== undefined };
  const isKeyKept = seatStore.isFitForStakes || given !== undefined;
  homes.set(live, { secret, isKeyKept, seatStore, relays: opened, admit: (venue) => live.admit(venue) });
  return live;
}
