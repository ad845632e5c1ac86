// What runs in the background of a session: the judge's own news, the relay's messages, and a tick.

import type { ClientError } from '../engine/errors.ts';
import { Alarm, elapsed, watchVisibility } from '../network/time.ts';
import type { Relays, Room } from '../relay/room.ts';
import type { Connection } from './judge.ts';

const TICK_MILLISECONDS = 1000;
/** A longer gap between ticks means that this device was asleep or frozen, and has heard nothing meanwhile. */
const ABSENCE_MILLISECONDS = 5000;

export interface Watcher {
  /** As `Judge.follow`. */
  follow(signal: AbortSignal, connection: Connection): void;
  /** Each second, and when the page is hidden or shown. */
  tick(): void;
  hear(message: Uint8Array, since: bigint | undefined): boolean;
  reach(reachable: boolean): void;
  /** What was known of the relay and the judge no longer counts. */
  absent(): void;
  connection(trouble: ClientError | null): void;
}

export class Watch {
  readonly #stopped = new AbortController();
  readonly #ticks = new Alarm();
  readonly #relays: Relays;
  readonly #watcher: Watcher;
  #room: { readonly topic: string; readonly listener: unknown; readonly room: Room } | undefined;
  /** By both clocks: the monotonic one may stand still while the device sleeps. */
  #awakeAt = { elapsed: elapsed(), date: Date.now() };
  #isOffline = false;

  constructor(relays: Relays, watcher: Watcher) {
    this.#relays = relays;
    this.#watcher = watcher;
    watcher.follow(this.#stopped.signal, (trouble) => this.#connection(trouble));
    this.#scheduleTick();
    watchVisibility(() => watcher.tick(), this.#stopped.signal);
  }

  /** Listens to this topic, or to none. A new `listener` hears the stored messages again. True if the room is new. */
  listenTo(topic: string | undefined, listener: unknown): boolean {
    if (this.#room?.topic === topic && (topic === undefined || this.#room?.listener === listener)) return false;
    this.#room?.room.close();
    this.#room = undefined;
    if (topic === undefined) return false;
    const room = this.#relays.openRoom({
      topic,
      hear: (message, since) => this.#watcher.hear(message, since === undefined ? undefined : BigInt(since)),
      reach: (reachable) => this.#watcher.reach(reachable),
    });
    this.#room = { topic, listener, room };
    return true;
  }

  get room(): Room | undefined {
    return this.#room?.room;
  }

  /** Call it before any decision: after a freeze, any timer may be the first to run. */
  noticeAbsence(): void {
    const before = this.#awakeAt;
    this.#awakeAt = { elapsed: elapsed(), date: Date.now() };
    const gap = Math.max(this.#awakeAt.elapsed - before.elapsed, this.#awakeAt.date - before.date);
    if (gap > ABSENCE_MILLISECONDS) this.#comeBack();
  }

  stop(): void {
    this.#stopped.abort();
    this.#ticks.clear();
    this.listenTo(undefined, undefined);
  }

  #comeBack(): void {
    this.#watcher.absent();
    this.#room?.room.recheck();
  }

  #scheduleTick(): void {
    this.#ticks.set(TICK_MILLISECONDS, () => {
      this.#scheduleTick();
      this.#watcher.tick();
    });
  }

  /** A device that cannot reach the RPC may be what cannot reach the relay either. */
  #connection(trouble: ClientError | null): void {
    const wasOffline = this.#isOffline;
    this.#isOffline = trouble !== null;
    if (trouble !== null && !wasOffline) this.#watcher.absent();
    if (trouble === null && wasOffline) this.#comeBack();
    this.#watcher.connection(trouble);
  }
}
