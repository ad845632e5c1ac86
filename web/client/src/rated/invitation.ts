// One visit to a rated invitation, as its host, as a guest or to watch, until its game has started.

import { StrKey } from '@stellar/stellar-sdk';

import { Handshake } from '../../wasm/channel.js';
import type { HandshakeStep } from '../../wasm/wire_model.js';
import type { LiveGameId } from '../arena/live-types.ts';
import { networkIdOf } from '../channel/signed-seat.ts';
import { ClientError, isRefusal, notify } from '../engine/errors.ts';
import { callWasm } from '../engine/wasm.ts';
import type { JoinRoomOptions, Waiting } from '../live/api.ts';
import { cancelled } from '../live/errors.ts';
import { presetFromWire, type WirePreset } from '../live/preset.ts';
import { fromHex } from '../network/hex.ts';
import { Meeting, requireReady, type Services } from './meeting.ts';
import type { RatedGame } from './rated-game.ts';
import { arenaIdOf } from './terms.ts';

class InvitationVisit {
  readonly #services: Services;
  readonly #options: JoinRoomOptions;
  readonly #isHost: boolean;
  readonly #meeting: Meeting;
  readonly #result = Promise.withResolvers<RatedGame | LiveGameId>();
  readonly #left = new AbortController();
  #role: 'new' | 'deciding' | 'player' | 'spectator' = 'new';
  #leadingOn: Promise<void> | undefined;
  #waitsFor: Waiting['for'] | undefined;

  constructor(services: Services, topic: string, hosted: string | undefined, options: JoinRoomOptions) {
    const { key, network, closed } = services.setting;
    const identity = [key.rawSecretKey(), networkIdOf(network)] as const;
    const handshake = callWasm(() =>
      hosted === undefined ? Handshake.visit(...identity, fromHex(topic)) : Handshake.on(...identity, fromHex(hosted)),
    );
    this.#services = services;
    this.#options = options;
    this.#isHost = hosted !== undefined;
    this.#meeting = new Meeting(services, handshake, {
      stepped: (step) => this.#stepped(step),
      failed: this.#result.reject,
    });
    const { signal } = this.#left;
    for (const ending of [closed, options.signal])
      ending?.addEventListener('abort', () => this.#result.reject(cancelled()), { signal });
    services.games.expect(topic, signal, (game) => {
      const { matchAddress, round } = game.record;
      if (this.#isHost) callWasm(() => handshake.announce(StrKey.decodeContract(matchAddress), round));
      this.#end(game);
    });
  }

  async wait(): Promise<RatedGame | LiveGameId> {
    try {
      return await this.#result.promise;
    } finally {
      this.#left.abort();
      void this.#meeting.leave();
    }
  }

  #end(result: RatedGame | LiveGameId): void {
    this.#result.resolve(result);
    void this.#meeting.leave();
  }

  #stepped(step: HandshakeStep): void {
    const { preset, isReachable } = this.#meeting;
    if (preset && preset.rated?.arena !== arenaIdOf(this.#services.setting)) {
      this.#result.reject(new ClientError('wrong-network', 'That invitation is for another arena.'));
    } else if (step.type === 'watch') {
      const game = { matchAddress: StrKey.encodeContract(fromHex(step.contract)), round: step.round };
      this.#leadingOn ??= this.#leadTo(game).catch(this.#result.reject);
    } else {
      // What the relay had stored comes first, since it may show that the game has started.
      if (preset && isReachable === true && this.#role === 'new') this.#decide(preset).catch(this.#result.reject);
      const waitsFor = this.#reasonToWait(step);
      if (waitsFor !== this.#waitsFor)
        notify(this.#options.onWaiting, { for: waitsFor, preset: preset && presetFromWire(preset) });
      this.#waitsFor = waitsFor;
    }
  }

  #reasonToWait({ type }: HandshakeStep): Waiting['for'] {
    if (this.#meeting.isReachable === false) return 'relay';
    if (type === 'start') return 'start';
    if (this.#isHost) return 'guest';
    return ({ new: 'invitation', deciding: 'invitation', player: 'host', spectator: 'players' } as const)[this.#role];
  }

  /** A guest who has signed may be in that game, and the host's RPC may have shown it sooner than this one. */
  async #leadTo(game: LiveGameId): Promise<void> {
    const { setting, games } = this.#services;
    const { signal } = this.#left;
    const isShown = (): Promise<boolean> =>
      setting.arena.getLiveGame(game).then(
        () => true,
        (error: unknown) => (isRefusal(error, 'WrongRound') ? false : Promise.reject(error as Error)),
      );
    while (games.hasOffers && !signal.aborted && !(await isShown())) await setting.network.pause(signal);
    if (this.#role === 'player') await games.refresh();
    this.#end(game);
  }

  /** A stake is never made for a link alone. */
  async #decide(preset: WirePreset): Promise<void> {
    const { watch, confirm } = this.#options;
    this.#role = 'deciding';
    const mayAsk = watch !== true && !this.#meeting.handshake.is_host() && this.#services.setting.player !== undefined;
    const answer: unknown = this.#isHost || (mayAsk && (await confirm?.(presetFromWire(preset))));
    if (answer === true) await requireReady(this.#services, preset);
    this.#role = answer === true ? 'player' : 'spectator';
    if (answer === true) this.#meeting.want();
  }
}

/** Gives the player's game, or where the host says that its game is played. `hosted` are a host's terms, in hex. */
export async function visitInvitation(
  services: Services,
  topic: string,
  hosted: string | undefined,
  options: JoinRoomOptions,
): Promise<RatedGame | LiveGameId> {
  if (options.signal?.aborted === true || services.setting.closed.aborted) throw cancelled();
  return new InvitationVisit(services, topic, hosted, options).wait();
}
