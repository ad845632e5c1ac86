// A network takes one transaction at a time from each account, so each account has a lane.

import type { ClientError } from '../engine/errors.ts';
import { Alarm } from '../network/time.ts';
import type { OutboxStore } from './api.ts';
import { URGENT_SECONDS } from './bid.ts';
import { stored } from './entries.ts';

/** A defence overtakes only what has this much more time than it: two ledgers. */
const OVERTAKING_SECONDS = 10;
/** Deadlines move, so a lane that has a queue is looked at again this often. */
const REVIEW_MILLISECONDS = 500;

export interface Traveller {
  /** To its deadline. */
  secondsLeft(): number;
  /** It needs no other transaction proved first, so it can take another's sequence number. */
  readonly isRepeatable: boolean;
  /** Told of what holds up the transaction that it waits behind. */
  readonly onTrouble?: (trouble: ClientError) => void;
}

class Lane {
  readonly #inside = new Set<Traveller>();
  readonly #waiting = new Map<Traveller, () => void>();
  readonly #alarm = new Alarm();
  #trouble: ClientError | undefined;

  get isEmpty(): boolean {
    return this.#inside.size + this.#waiting.size === 0;
  }

  enter(traveller: Traveller): Promise<void> {
    return new Promise((admit) => {
      this.#waiting.set(traveller, admit);
      this.#review();
      if (this.#trouble && this.#waiting.has(traveller)) traveller.onTrouble?.(this.#trouble);
    });
  }

  warn(trouble: ClientError): void {
    this.#trouble = trouble;
    for (const traveller of this.#waiting.keys()) traveller.onTrouble?.(trouble);
  }

  leave(traveller: Traveller): void {
    this.#inside.delete(traveller);
    this.#trouble = undefined;
    this.#review();
  }

  #review(): void {
    const next = [...this.#waiting.keys()]
      .map((traveller) => ({ traveller, left: traveller.secondsLeft() }))
      .sort((one, other) => (Math.abs(one.left - other.left) >= 0.5 ? one.left - other.left : 0))
      .find(({ traveller, left }) => this.#inside.size === 0 || (traveller.isRepeatable && this.#mayOvertake(left)));
    if (next) {
      this.#inside.add(next.traveller);
      this.#waiting.get(next.traveller)?.();
      this.#waiting.delete(next.traveller);
    }
    if (this.#waiting.size > 0) this.#alarm.set(REVIEW_MILLISECONDS, () => this.#review());
    else this.#alarm.clear();
  }

  #mayOvertake(left: number): boolean {
    const isAheadOf = (other: Traveller): boolean =>
      other.secondsLeft() < 0 || other.secondsLeft() > left + OVERTAKING_SECONDS;
    return left >= 0 && left <= URGENT_SECONDS && [...this.#inside].every(isAheadOf);
  }
}

/** By store and account. A lane is listed while anyone is in it. */
const lanes = new WeakMap<OutboxStore, Map<string, Lane>>();

/** What holds up an account's transaction holds up all that wait behind it. */
export function warnLane(store: OutboxStore, payer: string, trouble: ClientError): void {
  lanes.get(store)?.get(payer)?.warn(trouble);
}

/**
 * Waits for the account's lane, nearest deadline first and otherwise in order, and then for the store's lock. Gives the
 * way to leave. What is repeatable does not use the store, so neither a full one nor a frozen tab can hold it up.
 */
export async function enterLane(store: OutboxStore, payer: string, traveller: Traveller): Promise<() => void> {
  const accounts = lanes.get(store) ?? new Map<string, Lane>();
  const lane = accounts.get(payer) ?? new Lane();
  lanes.set(store, accounts.set(payer, lane));
  await lane.enter(traveller);

  return new Promise((entered, fail) => {
    const hold = (): Promise<void> => new Promise((leave) => entered(leave));
    const held = async (): Promise<void> =>
      (traveller.isRepeatable ? undefined : store.exclusively?.(`outbox:${payer}`, hold)) ?? hold();
    void stored(held)
      .catch(fail)
      .finally(() => {
        lane.leave(traveller);
        if (lane.isEmpty) accounts.delete(payer);
      });
  });
}
