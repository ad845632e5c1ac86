// Rated games, as `Live` asks for them.

import { Handshake } from '../../wasm/channel.js';
import type { Pairing } from '../../wasm/wire_model.js';
import type { LiveGameId } from '../arena/live-types.ts';
import { networkIdOf } from '../channel/signed-seat.ts';
import { isKind, notify } from '../engine/errors.ts';
import { callWasm } from '../engine/wasm.ts';
import type { JoinRoomOptions, LiveMatch, SavedGame, SeekOptions } from '../live/api.ts';
import { cancelled } from '../live/errors.ts';
import { presetFromWire, presetIn, type WirePreset } from '../live/preset.ts';
import { gameOfRoom, gameRoom, invitationRoom, topicIn } from '../live/room-name.ts';
import type { Found, Venue } from '../live/venue.ts';
import { fromHex, toHex } from '../network/hex.ts';
import type { RatedOptions } from './api.ts';
import { Fitness } from './fitness.ts';
import { visitInvitation } from './invitation.ts';
import { requireReady, type Services } from './meeting.ts';
import { OwnGames } from './own-games.ts';
import { RatedGame } from './rated-game.ts';
import { RatedMatch } from './rated-match.ts';
import { type KeptGame, Saved } from './saved.ts';
import { type InLobby, Seeking } from './seeking.ts';
import type { Setting } from './setting.ts';
import { arenaIdOf, presetOf, seatOf } from './terms.ts';

export class RatedVenue implements Venue {
  readonly arena: string;
  readonly services: Services;
  readonly #closed = new AbortController();
  readonly #saved: Saved;
  readonly #seeking: Seeking;
  readonly #onGame: RatedOptions['onGame'];

  constructor(given: Omit<Setting, 'closed'>, { onGame, onTrouble }: RatedOptions) {
    const setting = { ...given, closed: this.#closed.signal };
    this.arena = arenaIdOf(setting);
    this.#saved = new Saved(setting);
    this.#onGame = onGame;
    const games = new OwnGames(setting, this.#saved, {
      unexpected: (game) => onGame && notify(onGame, this.#matchOf(game)),
      trouble: (trouble) => notify(onTrouble, trouble),
    });
    this.services = { setting, games, fitness: new Fitness(setting) };
    this.#seeking = new Seeking(this.services, (game) => this.#matchOf(game));
  }

  seek(presets: readonly WirePreset[], options: SeekOptions, inLobby: InLobby): Promise<LiveMatch> {
    return this.#seeking.seek(presets, options, inLobby);
  }

  attempt(pairing: Pairing, signal: AbortSignal, begun: (found: Found) => void): Promise<void> {
    return this.#seeking.attempt(pairing, signal, begun);
  }

  async invite(terms: Uint8Array): Promise<string> {
    const { key, network } = this.services.setting;
    await requireReady(this.services, presetIn(terms));
    const handshake = callWasm(() => Handshake.on(key.rawSecretKey(), networkIdOf(network), terms));
    const topic = toHex(handshake.name());
    handshake.free();
    await this.#saved.addInvitation({ topic, terms: toHex(terms) });
    return invitationRoom(topic);
  }

  async join(room: string, options: JoinRoomOptions): Promise<LiveMatch> {
    const topic = topicIn(room);
    const found = topic === undefined ? gameOfRoom(room) : await this.#gameOfInvitation(topic, options);
    const game = found instanceof RatedGame ? found : await this.#open(found);
    if (options.insist === true) await game.match?.use({ insist: true });
    if (!this.#closed.signal.aborted) return this.#matchOf(game);
    game.stop();
    throw cancelled();
  }

  async games(): Promise<SavedGame[]> {
    const invitations = (await this.#saved.invitations()).map(({ topic, terms }): SavedGame => ({
      room: invitationRoom(topic),
      seat: 0,
      preset: presetFromWire(presetIn(fromHex(terms))),
      state: null,
    }));
    const games = await Promise.all((await this.#saved.games()).map((game) => this.#describe(game)));
    return [...invitations, ...games.flat()];
  }

  forget(room: string): Promise<void> {
    const topic = topicIn(room);
    return topic === undefined ? this.#saved.forget(room) : this.#saved.dropInvitation(topic);
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await this.services.games.close();
  }

  #matchOf(game: RatedGame): LiveMatch {
    const onGame = this.#onGame;
    return new RatedMatch(this.services, game, (match) => (onGame ? notify(onGame, match) : void match.close()));
  }

  async #gameOfInvitation(topic: string, options: JoinRoomOptions): Promise<RatedGame | LiveGameId> {
    const hosted = (await this.#saved.invitations()).find((invitation) => invitation.topic === topic);
    // Read last, so that a game which is taken up meanwhile is either found here or given to the visit.
    const played = (await this.#saved.games()).find((game) => game.topic === topic);
    return played ?? visitInvitation(this.services, topic, hosted?.terms, options);
  }

  /** A settled game that is saved here needs no RPC, and outlasts its round. */
  async #open(id: LiveGameId): Promise<RatedGame> {
    const { setting, games } = this.services;
    const room = gameRoom(id);
    const followed = games.find(room);
    if (followed) return followed;
    const kept = (await this.#saved.games()).find((game) => gameRoom(game) === room && game.settled);
    const state = kept && (await this.#saved.stateOf(kept));
    if (kept && state) return RatedGame.past(setting, this.#saved, kept, state);
    const record = await setting.arena.getLiveGame(id);
    return seatOf(record.terms, setting.player) === null
      ? RatedGame.open(setting, this.#saved, record)
      : games.open(record);
  }

  /** One damaged game does not hide the others. It is left as it is, and `join` says what is wrong. */
  async #describe(game: KeptGame): Promise<SavedGame[]> {
    const room = gameRoom(game);
    const seat = seatOf(game.terms, this.services.setting.player) ?? 0;
    try {
      return [{ room, seat, preset: presetOf(game.terms), state: await this.#saved.stateOf(game) }];
    } catch (error) {
      if (!isKind(error, 'bad-save')) throw error;
      console.warn(`The saved game ${room} cannot be read, and is left as it is.`);
      return [];
    }
  }
}
