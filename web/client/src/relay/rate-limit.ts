// How often a thing may be done, and how soon it is tried again.

import { elapsed } from '../network/time.ts';

/** Allows `burst` things at once, and then `perSecond`. */
export class RateLimit {
  readonly #burst: number;
  readonly #perMs: number;
  #left: number;
  #countedAt = elapsed();

  constructor(burst: number, perSecond: number) {
    this.#burst = burst;
    this.#perMs = perSecond / 1000;
    this.#left = burst;
  }

  /** Takes `amount` and gives 0, or takes nothing and gives the milliseconds until it could. */
  take(amount = 1): number {
    const now = elapsed();
    this.#left = Math.min(this.#burst, this.#left + (now - this.#countedAt) * this.#perMs);
    this.#countedAt = now;
    if (this.#left < amount) return Math.ceil((amount - this.#left) / this.#perMs);
    this.#left -= amount;
    return 0;
  }
}

/** A quarter of a second, doubling up to eight, less a random part so that clients do not return together. */
export const backOffMs = (failures: number): number => Math.min(250 * 2 ** failures, 8000) * (1 - Math.random() / 4);
