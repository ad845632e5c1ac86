// How fast one relay takes events, from all of a client's rooms together. Relays do not publish their limits, so each
// gets turns as they come until it says `rate-limited:`. From then on it is taken to allow what strict ones commonly do.

import { elapsed } from '../network/time.ts';

/** Just under eight a minute. Some relays count whole seconds. */
const STRICT_GAP_MS = 8000;
/** The limit is forgotten once this many events have been saved up, or this long after the last refusal. */
const STRICT_BURST = 10;
const STRICT_MS = 600_000;
/** After each refusal in a row, in gaps. The last goes on applying. */
const WAITS = [1, 1, 2, 4];

export class Pace {
  /** When the relay's allowance was, or will be, used up. It grows by one event in each gap. */
  #emptyAt = -Infinity;
  #keptAt = -Infinity;
  #refusedAt = -Infinity;
  #refusals = 0;

  get isStrict(): boolean {
    const now = elapsed();
    return now - this.#emptyAt < STRICT_BURST * STRICT_GAP_MS && now - this.#refusedAt < STRICT_MS;
  }

  /** The milliseconds until an event may go. One is saved up for an urgent event, except to follow a refusal. */
  waitFor(isUrgent: boolean): number {
    if (!this.isStrict || (isUrgent && this.#refusals === 0)) return 0;
    return Math.max(this.#emptyAt + (this.#refusals > 0 ? 1 : 2) * STRICT_GAP_MS - elapsed(), 0);
  }

  noteSent(): void {
    if (this.isStrict) this.#emptyAt += STRICT_GAP_MS;
  }

  noteKept(): void {
    this.#keptAt = elapsed();
    this.#refusals = 0;
  }

  /** Events that were in flight together count as one refusal. */
  noteLimited(sentAt: number): void {
    if (sentAt <= this.#refusedAt) return;
    const now = (this.#refusedAt = elapsed());
    // The last event that was kept took what was left, so the wait counts from there.
    const from = this.#refusals === 0 && now - this.#keptAt < STRICT_GAP_MS ? this.#keptAt : now;
    const gaps = WAITS[Math.min(this.#refusals++, WAITS.length - 1)] ?? 1;
    this.#emptyAt = from + (gaps - 1) * STRICT_GAP_MS;
  }
}
