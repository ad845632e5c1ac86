// The shell of dots-channel's handshake: one stay in the room where a rated game is agreed. The game itself is not found
// here but in the arena's record, since a partner can start it without a word.

import type { Handshake } from '../../wasm/channel.js';
import type { HandshakeStep, Offer, Unfit } from '../../wasm/wire_model.js';
import { keyOf } from '../arena/pair.ts';
import { requireSigner } from '../chain/signers.ts';
import { isTransient } from '../channel/sender.ts';
import { askWasm, callWasm } from '../engine/wasm.ts';
import type { WirePreset } from '../live/preset.ts';
import { millisecondsOn } from '../network/clock.ts';
import { fromHex, toHex } from '../network/hex.ts';
import { Alarm, sleep } from '../network/time.ts';
import type { Room } from '../relay/room.ts';
import { type Fitness, refusalOf } from './fitness.ts';
import type { OwnGames } from './own-games.ts';
import { freeMatch } from './pool.ts';
import type { Setting } from './setting.ts';
import { sendStart } from './start.ts';
import { accountOf, addressIn, termsOf } from './terms.ts';

const TICK_MILLISECONDS = 500;
/** How long the partner has to land the start, before this side sends it too: three ledgers. */
const COURTESY_MILLISECONDS = 15_000;
/** A link to an invitation leads to its game for as long as a relay keeps this. */
const KEEP_SECONDS = 7 * 86_400;

/** What a meeting needs of its client. */
export interface Services {
  readonly setting: Setting;
  readonly games: OwnGames;
  readonly fitness: Fitness;
}

/** Rejects unless the player could start a game of this preset now. */
export async function requireReady({ setting, games, fitness }: Services, preset: WirePreset): Promise<void> {
  await fitness.require(preset, games.refresh());
  await freeMatch(setting, preset);
}

export interface MeetingListener {
  /** After any news. */
  stepped(step: HandshakeStep): void;
  /** An agreed game has not started, and the meeting goes on. */
  notStarted?(): void;
  /** This side cannot play, and no longer asks to. */
  failed(error: unknown): void;
}

export class Meeting {
  readonly handshake: Handshake;
  readonly topic: string;
  /** Undefined until the relays' first verdict. */
  isReachable: boolean | undefined;
  readonly #services: Services;
  readonly #listener: MeetingListener;
  readonly #room: Room;
  readonly #ticks = new Alarm();
  readonly #left = new AbortController();
  #isBusy = false;

  constructor(services: Services, handshake: Handshake, listener: MeetingListener) {
    this.handshake = handshake;
    this.topic = toHex(handshake.name());
    this.#services = services;
    this.#listener = listener;
    this.#room = services.setting.relays.openRoom({
      topic: this.topic,
      keepSeconds: KEEP_SECONDS,
      hear: (message) => {
        const isGenuine = handshake.hear(message, this.#now);
        if (isGenuine) this.#step();
        return isGenuine;
      },
      reach: (isReachable) => {
        this.isReachable = isReachable;
        this.#step();
      },
    });
    this.#ticks.set(0, () => this.#tick());
    services.setting.closed.addEventListener('abort', () => void this.leave(), { signal: this.#left.signal });
  }

  /** Null until the room's terms are known. */
  get preset(): WirePreset | null {
    return askWasm(() => this.handshake.preset()) as WirePreset | null;
  }

  /** Whether this side wants the game, and whether a partner does. */
  get wishes(): readonly [own: boolean, theirs: boolean] {
    return askWasm(() => this.handshake.wishes(this.#now)) as [boolean, boolean];
  }

  want(): void {
    callWasm(() => this.handshake.want(this.#player, this.#now));
    this.#step();
  }

  decline(): void {
    callWasm(() => this.handshake.decline(this.#player));
    this.#step();
  }

  withdraw(): void {
    this.handshake.withdraw();
    this.#step();
  }

  /** Withdraws, and resolves once a relay has that or ten seconds have passed. */
  async leave(): Promise<void> {
    if (this.#left.signal.aborted) return;
    this.#left.abort();
    this.#ticks.clear();
    this.handshake.withdraw();
    this.#say();
    if (this.isReachable !== false) await this.#room.delivered();
    this.#room.close();
  }

  get #now(): bigint {
    return millisecondsOn(this.#services.setting.network);
  }

  get #player(): Uint8Array {
    return keyOf(requireSigner(this.#services.setting.player));
  }

  #tick(): void {
    this.#ticks.set(TICK_MILLISECONDS, () => this.#tick());
    this.#step();
  }

  #step(): void {
    if (this.#hasLeft()) return;
    const step = askWasm(() => this.handshake.step(this.#now)) as HandshakeStep;
    this.#say();
    const { preset } = this;
    if (preset && step.type === 'check') void this.#work(() => this.#check(preset, addressIn(step.player)));
    if (preset && step.type === 'start') void this.#work(() => this.#start(preset, step));
    this.#listener.stepped(step);
  }

  #say(): void {
    const message = this.handshake.message(this.#now);
    if (message) this.#room.say(message, undefined, true);
  }

  #hasLeft(): boolean {
    return this.#left.signal.aborted;
  }

  /** One task at a time. After an outage, the next tick asks for it again. */
  async #work(task: () => Promise<void>): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      await task();
    } catch (error) {
      if (isTransient(error) || this.#hasLeft()) return;
      this.handshake.withdraw();
      this.#listener.failed(error);
    } finally {
      this.#isBusy = false;
    }
    this.#step();
  }

  async #check(preset: WirePreset, partner: string): Promise<void> {
    const { setting, games, fitness } = this.#services;
    const [own, theirs, { ratings }] = await Promise.all([
      fitness.require(preset, games.refresh()),
      setting.arena.getLivePlayer(partner),
      setting.arena.getPlayer(partner),
    ]);
    if (this.#hasLeft()) return;
    const elos = Object.values(ratings).map(({ elo }) => elo);
    const accounts = [accountOf(requireSigner(setting.player), own), accountOf(partner, theirs, elos)] as const;
    const answer = askWasm(() => this.handshake.propose(...accounts, this.#now)) as
      { Ok: Offer | null } | { Err: Unfit };
    if ('Err' in answer) throw refusalOf(answer.Err);
    if (answer.Ok === null) return;
    await games.offer({ topic: this.topic, terms: termsOf(preset, answer.Ok) });
    if (!this.#hasLeft()) this.handshake.sign();
  }

  /** Whoever waits for the game leaves the meeting as soon as the record lists it. */
  async #start(
    preset: WirePreset,
    { offer, signatures, sends }: Extract<HandshakeStep, { type: 'start' }>,
  ): Promise<void> {
    const { setting, games } = this.#services;
    const { signal } = this.#left;
    const signed = {
      terms: termsOf(preset, offer),
      signatures: [fromHex(signatures[0]), fromHex(signatures[1])] as const,
    };
    if (!sends) await sleep(COURTESY_MILLISECONDS, signal);
    try {
      await sendStart(setting, preset, signed, signal);
    } finally {
      if (!this.#hasLeft()) await games.refresh();
    }
    if (this.#hasLeft()) return;
    this.handshake.start_over(this.#now);
    this.#listener.notStarted?.();
  }
}
