// A seek with rated presets. The lobby finds a partner; this has both sign, and seeks again if no game comes of it.

import { Handshake } from '../../wasm/channel.js';
import type { Pairing } from '../../wasm/wire_model.js';
import { gameOf } from '../arena/games.ts';
import { requireSigner } from '../chain/signers.ts';
import { networkIdOf } from '../channel/signed-seat.ts';
import { notify } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import { callWasm } from '../engine/wasm.ts';
import type { LiveMatch, SeekOptions } from '../live/api.ts';
import { cancelled } from '../live/errors.ts';
import type { WirePreset } from '../live/preset.ts';
import type { Found } from '../live/venue.ts';
import { fromHex } from '../network/hex.ts';
import { Meeting, type Services } from './meeting.ts';
import { freeMatch } from './pool.ts';
import type { RatedGame } from './rated-game.ts';

/** What a seek's two bytes hold. */
const MAX_RATING = 0xffff;

export type InLobby = (signal: AbortSignal, rating: number) => Promise<Found>;

export class Seeking {
  readonly #services: Services;
  readonly #matchOf: (game: RatedGame) => LiveMatch;
  /** Set during a seek, and aborts at its end. */
  #done: AbortSignal | undefined;

  constructor(services: Services, matchOf: (game: RatedGame) => LiveMatch) {
    this.#services = services;
    this.#matchOf = matchOf;
  }

  /** Any game that starts on the key's signature ends it, be it that of a partner who was skipped. */
  async seek(presets: readonly WirePreset[], options: SeekOptions, inLobby: InLobby): Promise<LiveMatch> {
    if (this.#done) throw badInput('This client is seeking already.');
    const { setting, games } = this.#services;
    const done = new AbortController();
    this.#done = done.signal;
    try {
      return await new Promise<LiveMatch>((resolve, reject) => {
        games.expect(undefined, done.signal, (game) => {
          resolve(this.#matchOf(game));
          done.abort();
        });
        setting.closed.addEventListener('abort', () => reject(cancelled()), { signal: done.signal });
        const ended = AbortSignal.any([done.signal, ...(options.signal ? [options.signal] : [])]);
        this.#untilCasual(presets, options, inLobby, ended).then(resolve, reject);
      });
    } finally {
      done.abort();
      this.#done = undefined;
    }
  }

  /** As the lobby's `Attempt`. Once both have signed, the meeting lasts as long as the seek. */
  attempt({ terms, guest, rating }: Pairing, signal: AbortSignal, begun: (found: Found) => void): Promise<void> {
    const { key, network } = this.#services.setting;
    const done = this.#done ?? AbortSignal.abort();
    const handshake = callWasm(() =>
      Handshake.on(key.rawSecretKey(), networkIdOf(network), fromHex(terms), fromHex(guest), rating),
    );
    const attempt = Promise.withResolvers<undefined>();
    const start = Promise.withResolvers<undefined>();
    const left = new AbortController();
    let isAgreed = false;
    const leave = (): void => {
      left.abort();
      attempt.resolve(undefined);
      start.resolve(undefined);
      void meeting.leave();
    };
    const meeting = new Meeting(this.#services, handshake, {
      stepped({ type }) {
        if (type !== 'start' || isAgreed) return;
        isAgreed = true;
        begun({ failed: start.promise });
      },
      notStarted: leave,
      failed(error) {
        (isAgreed ? start : attempt).reject(error);
        leave();
      },
    });
    signal.addEventListener('abort', leave, { signal: left.signal });
    done.addEventListener('abort', leave, { signal: left.signal });
    meeting.want();
    return attempt.promise;
  }

  /** Ends only with a casual game, or a failure. */
  async #untilCasual(
    presets: readonly WirePreset[],
    options: SeekOptions,
    inLobby: InLobby,
    ended: AbortSignal,
  ): Promise<LiveMatch> {
    for (;;) {
      if (ended.aborted) throw cancelled();
      const found = await inLobby(ended, await this.#prepare(presets));
      if (!('failed' in found)) return found;
      notify(options.onStarting, true);
      await found.failed;
      if (this.#done?.aborted === false) notify(options.onStarting, false);
    }
  }

  /** Rejects unless each preset could start now. Gives the player's rating in the first. */
  async #prepare(presets: readonly WirePreset[]): Promise<number> {
    const { setting, games, fitness } = this.#services;
    const rating = setting.arena.getPlayer(requireSigner(setting.player));
    const account = games.refresh();
    const [{ ratings }] = await Promise.all([rating, ...presets.map((preset) => fitness.require(preset, account))]);
    await Promise.all(presets.map((preset) => freeMatch(setting, preset)));
    return Math.min(ratings[gameOf(presets[0]?.game)].elo, MAX_RATING);
  }
}
