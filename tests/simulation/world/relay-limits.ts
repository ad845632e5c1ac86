// The rate limits of public relays, as they apply to one IP address.

import { SECOND } from './timeline.ts';

/** Counts one more thing at this time, in milliseconds, and says whether it is allowed. */
export type Limit = (now: number) => boolean;

export interface Limits {
  readonly events: Limit;
  readonly filters: Limit;
}

const MINUTE = 60 * SECOND;
const unlimited: Limit = () => true;

/** `burst` at once, and `more` at the end of each `period`. */
function bucket(burst: number, more: number, period: number): Limit {
  let used = 0;
  let periods = 0;
  return (now) => {
    used = Math.max(used - more * (Math.floor(now / period) - periods), 0);
    periods = Math.floor(now / period);
    if (used >= burst) return false;
    used += 1;
    return true;
  };
}

/** It rounds down what each gap between two events earns, and wants one event to spare. So quick ones earn nothing. */
function noteguard(perMinute: number): Limit {
  let left = perMinute + 1;
  let keptAt: number | undefined;
  return (now) => {
    const seconds = Math.min(Math.floor((now - (keptAt ?? now)) / SECOND), 60);
    left = Math.max(left + Math.floor((seconds * perMinute) / 60) - 1, 0);
    if (keptAt !== undefined) left = Math.min(left, perMinute - 1);
    if (left > 0) keptAt = now;
    return left > 0;
  };
}

export const LIMITS = {
  none: (): Limits => ({ events: unlimited, filters: unlimited }),
  /** The devnet's switch, and the least that docs/deploying.md asks of a relay. */
  least: (): Limits => ({ events: bucket(10, 1, MINUTE / 8), filters: bucket(100, 1, MINUTE / 20) }),
  /** Others at the address have just used up its filters. */
  shared: (): Limits => {
    let askedAt: number | undefined;
    return { events: unlimited, filters: (now) => now > (askedAt ??= now) + 2 * SECOND };
  },
  noteguard: (): Limits => ({ events: noteguard(8), filters: unlimited }),
  /** Its `ApplySaneDefaults`. */
  khatru: (): Limits => ({ events: bucket(10, 2, 3 * MINUTE), filters: bucket(100, 20, MINUTE) }),
};
