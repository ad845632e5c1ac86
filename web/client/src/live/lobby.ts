// The shell of dots-channel's lobby. It is on the relays while this client seeks, or someone follows the seekers. It
// knows nothing of how a game begins: that is `attempt`'s business.

import { Lobby as Rules } from '../../wasm/channel.js';
import type { Pairing, Seeker } from '../../wasm/wire_model.js';
import type { Connection } from '../channel/judge.ts';
import { notify } from '../engine/errors.ts';
import { Feed } from '../engine/feed.ts';
import { badInput } from '../engine/input.ts';
import type { FollowOptions } from '../engine/match.ts';
import { askWasm, callWasm } from '../engine/wasm.ts';
import { toHex } from '../network/hex.ts';
import { Alarm } from '../network/time.ts';
import type { Relays, Room } from '../relay/room.ts';
import type { SeekOptions } from './api.ts';
import { cancelled, noRelay } from './errors.ts';
import { randomBytes } from './saved-games.ts';
import type { Found } from './venue.ts';

const SEEKING_TICK_MS = 100;
const LISTING_TICK_MS = 500;
/** As long as a seeker's date may be wrong by. */
const KEEP_SECONDS = 600;
const CHECKS_PER_SECOND = 50;

/**
 * Tries to begin a game with a partner until the signal aborts, and then leaves no trace. It calls `begun` in the same
 * instant that the game begins, so that no second partner can be taken. If it rejects, the seek fails.
 */
export type Attempt = (pairing: Pairing, signal: AbortSignal, begun: (found: Found) => void) => Promise<void>;

export interface LobbyOptions {
  readonly relays: Relays;
  readonly name: string;
  readonly secret: Uint8Array;
  readonly attempt: Attempt;
  readonly now: () => bigint;
}

interface Seeking {
  /** The pairing that is being tried, as JSON. */
  pairing: string;
  attempt: AbortController;
  resolve(found: Found): void;
  reject(error: unknown): void;
}

export class Lobby {
  readonly #options: LobbyOptions;
  readonly #rules: Rules;
  readonly #seekers = new Feed<readonly Seeker[]>([]);
  /** Whoever needs the room. */
  readonly #users = new Set<Connection>();
  readonly #ticks = new Alarm();
  readonly #closed = new AbortController();
  #room: Room | undefined;
  #seeking: Seeking | undefined;
  #isAway = false;

  constructor(options: LobbyOptions) {
    this.#options = options;
    this.#rules = callWasm(() => Rules.open(options.secret, options.name));
  }

  /** `presets` is JSON. Only a seek of rated games has a `rating`. */
  async seek(presets: string, { signal, onConnection }: SeekOptions, rating?: number): Promise<Found> {
    const ended = this.#until(signal);
    if (ended.aborted) throw cancelled();
    if (this.#seeking) throw badInput('This client is seeking already.');
    const leave = this.#enter(onConnection);
    const done = new AbortController();
    try {
      callWasm(() => this.#rules.seek(presets, randomBytes(8), this.#options.now()));
      if (rating !== undefined) this.#rules.rate(rating);
      return await new Promise<Found>((resolve, reject) => {
        const seeking = { pairing: 'null', attempt: new AbortController(), resolve, reject };
        this.#seeking = seeking;
        ended.addEventListener('abort', () => this.#withdraw(seeking, cancelled()), { signal: done.signal });
        this.#tick();
      });
    } finally {
      done.abort();
      leave();
    }
  }

  async *seekers({ signal, onConnection }: FollowOptions): AsyncGenerator<readonly Seeker[]> {
    const ended = this.#until(signal);
    if (ended.aborted) return;
    const leave = this.#enter(onConnection);
    try {
      this.#tick();
      yield* this.#seekers.follow(ended);
    } finally {
      leave();
    }
  }

  async close(): Promise<void> {
    this.#closed.abort();
    this.#users.clear();
    await this.#leaveIfUnused();
  }

  #until(signal: AbortSignal | undefined): AbortSignal {
    return signal ? AbortSignal.any([signal, this.#closed.signal]) : this.#closed.signal;
  }

  /** Keeps the room open until the returned function is called. */
  #enter(onConnection: Connection | undefined): () => void {
    this.#room ??= this.#openRoom();
    const user: Connection = (trouble) => notify(onConnection, trouble);
    this.#users.add(user);
    if (this.#isAway) user(noRelay());
    return () => {
      this.#users.delete(user);
      void this.#leaveIfUnused();
    };
  }

  async #leaveIfUnused(): Promise<void> {
    if (this.#users.size === 0) await this.#room?.delivered();
    if (this.#users.size > 0) return;
    this.#ticks.clear();
    this.#room?.close();
    this.#room = undefined;
    this.#isAway = false;
    this.#rules.relay(false);
  }

  #openRoom(): Room {
    return this.#options.relays.openRoom({
      topic: toHex(this.#rules.topic()),
      keepSeconds: KEEP_SECONDS,
      checksPerSecond: CHECKS_PER_SECOND,
      hear: (message) => {
        const isGenuine = this.#rules.hear(message, this.#options.now());
        if (isGenuine) this.#step();
        return isGenuine;
      },
      reach: (reachable) => {
        this.#rules.relay(reachable);
        if (this.#isAway === reachable) for (const user of this.#users) user(reachable ? null : noRelay());
        this.#isAway = !reachable;
      },
    });
  }

  #tick(): void {
    this.#ticks.set(this.#seeking ? SEEKING_TICK_MS : LISTING_TICK_MS, () => this.#tick());
    this.#step();
    this.#seekers.publish(askWasm(() => this.#rules.seekers(this.#options.now())) as Seeker[]);
  }

  #step(): void {
    const seeking = this.#seeking;
    if (seeking === undefined) return;
    this.#say(this.#rules.step(this.#options.now()));
    const json = this.#rules.pairing();
    if (json === seeking.pairing) return;
    seeking.attempt.abort();
    seeking.attempt = new AbortController();
    seeking.pairing = json;
    const pairing = JSON.parse(json) as Pairing | null;
    if (pairing === null) return;
    const begun = (found: Found): void => {
      this.#seeking = undefined;
      this.#rules.paired();
      seeking.resolve(found);
    };
    this.#options
      .attempt(pairing, seeking.attempt.signal, begun)
      .catch((error: unknown) => this.#withdraw(seeking, error));
  }

  #withdraw(seeking: Seeking, reason: unknown): void {
    if (this.#seeking !== seeking) return;
    this.#seeking = undefined;
    seeking.attempt.abort();
    this.#say(this.#rules.withdraw(this.#options.now()));
    seeking.reject(reason);
  }

  #say(message: Uint8Array | undefined): void {
    if (message) this.#room?.say(message, undefined);
  }
}
