// Checks what callers pass, and ties a player's lobby, rooms and saved games together.

import bundled from 'dots-and-boxes-client/wasm-source/channel';

import init, { terms_of } from '../../wasm/channel.js';
import { memoryStore } from '../channel/store.ts';
import type { Engine } from '../engine/engine.ts';
import { isKind } from '../engine/errors.ts';
import { badInput, checkClock, checkObject, checkOptions, checkStore, CLOCK_FIELDS } from '../engine/input.ts';
import { nameOf, seatOf, toJson } from '../engine/input.ts';
import { loadEngine } from '../engine/load.ts';
import type { FollowOptions } from '../engine/match.ts';
import type { Seat } from '../engine/state.ts';
import { callWasm, loadWasm } from '../engine/wasm.ts';
import { fromHex, toHex } from '../network/hex.ts';
import { steadyDate } from '../network/time.ts';
import { openRelays, type Relays } from '../relay/room.ts';
import { checkRelays } from '../relay/urls.ts';
import { HEX_64 } from '../relay/wire.ts';
import { lastingCasualStore } from '../store/index.ts';
import type { JoinRoomOptions, Live, LiveMatch, LiveOptions, Preset, SavedGame, Seeker, SeekOptions } from './api.ts';
import { cancelled } from './errors.ts';
import { type Attempt, Lobby } from './lobby.ts';
import { type CasualSeat, randomBytes, SavedGames, seatingOf, secretOf } from './saved-games.ts';
import { Visit } from './visit.ts';

/** Well above the lobby's limit, so that it can name that. */
const MAX_PRESETS_READ = 64;

/** Without the other fields of a caller's own object. The Wasm checks the values. */
function presetOf(given: Preset): Preset {
  checkOptions(given, 'A preset', CLOCK_FIELDS);
  checkClock(given);
  const { game, dots, moveSeconds, gameSeconds, incrementSeconds } = given;
  return { game, dots, moveSeconds, gameSeconds, incrementSeconds };
}

function roomOf(given: unknown): string {
  const room = typeof given === 'string' ? given.trim().toLowerCase() : '';
  if (!HEX_64.test(room)) throw badInput("A room's name is 64 hexadecimal digits.");
  return room;
}

class LiveClient implements Live {
  readonly player: string;
  readonly engine: Engine;
  readonly #relays: Relays;
  readonly #games: SavedGames;
  readonly #lobby: Lobby;
  readonly #visits = new Set<Visit>();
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
    return this.#lobby.seek(toJson(presets.slice(0, MAX_PRESETS_READ).map(presetOf)), options);
  }

  seekers(options: FollowOptions = {}): AsyncIterable<readonly Seeker[]> {
    return this.#lobby.seekers(options);
  }

  async invite(preset: Preset, options: { readonly firstSeat?: Seat } = {}): Promise<string> {
    checkOptions(options, 'The options', ['firstSeat']);
    const firstSeat = options.firstSeat === undefined ? undefined : seatOf(options.firstSeat);
    const terms = callWasm(() => terms_of(this.#games.key, randomBytes(16), toJson(presetOf(preset)), firstSeat));
    return seatingOf((await this.#games.begin(terms)).player).room;
  }

  async join(name: string, options: JoinRoomOptions = {}): Promise<LiveMatch> {
    checkOptions(options, 'The options', ['onWaiting']);
    const room = roomOf(name);
    return this.#visit(room, await this.#games.find(room), options);
  }

  games(): Promise<SavedGame[]> {
    return this.#games.list();
  }

  async forget(name: string): Promise<void> {
    const room = roomOf(name);
    const visits = [...this.#visits].filter((visit) => visit.room === room);
    for (const visit of visits) visit.leave();
    for (const { seat } of visits) await this.#games.forget(room, seat);
    if (visits.length === 0) await this.#games.forget(room);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([this.#lobby.close(), ...[...this.#visits].map((visit) => visit.close())]);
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
  readonly #attempt: Attempt = async ({ terms, guest }, signal, begun) => {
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
  checkOptions(options, 'The options', ['relays', 'channelWasm']);
  checkStore(options.store, 'store', ['get', 'put', 'delete']);
  const relays = checkRelays(options.relays);
  if (relays.length === 0) throw badInput('Live games need at least one relay.');
  const given: unknown = options.secret;
  if (given !== undefined && !(given instanceof Uint8Array && given.length === 32))
    throw badInput('A secret is the 32 bytes of an ed25519 seed.');

  const [engine] = await Promise.all([loadEngine(), loadWasm(init, options.channelWasm ?? bundled())]);
  const name = nameOf(options.lobby ?? '', "A lobby's name");
  const profile = nameOf(options.profile ?? '', "A profile's name");
  const chosen = options.store ?? (await lastingCasualStore());
  const store = typeof chosen === 'object' ? chosen : memoryStore();
  const secret = given ? Uint8Array.from(given) : await secretOf(store, profile);
  const date = steadyDate();
  const games = new SavedGames(store, secret, () => BigInt(date()));
  return new LiveClient(engine, openRelays(relays), games, { name, secret });
}
