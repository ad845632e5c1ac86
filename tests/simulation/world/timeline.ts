// Simulated time: one event at a time, each followed by all the promise callbacks that it leads to.

import { setImmediate as settled } from 'node:timers/promises';

export const SECOND = 1000;

interface Event {
  readonly at: number;
  readonly run: () => unknown;
}

export class Timeline {
  /** Milliseconds since the run began. */
  now = 0;
  readonly trace: string[] = [];
  /** The Unix time at which the run began, in seconds. */
  readonly epoch: number;
  /** The next is last. Of two at one time, the one that was added first runs first. */
  readonly #events: Event[] = [];

  constructor(epoch: number) {
    this.epoch = epoch;
  }

  /** A ledger's time, on this timeline. */
  fromUnix(seconds: number): number {
    return (seconds - this.epoch) * SECOND;
  }

  /** If `run` gives a promise, nothing else happens until it has resolved. So it must not wait for simulated time. */
  after(milliseconds: number, run: () => unknown): void {
    const at = this.now + Math.max(0, Math.ceil(milliseconds));
    this.#events.splice(this.#events.findLastIndex((event) => event.at > at) + 1, 0, { at, run });
  }

  note(who: string, what: string): void {
    this.trace.push(`${(this.now / SECOND).toFixed(3).padStart(9)}  ${who.padEnd(9)} ${what}`);
  }

  async runUntil(isOver: () => boolean): Promise<void> {
    for (let event = this.#events.pop(); event && !isOver(); event = this.#events.pop()) {
      this.now = event.at;
      await event.run();
    }
  }
}

/** Resolves once no promise callback is left to run. */
export const drain = (): Promise<void> => settled();
