// A network takes one transaction at a time from each account, so each account has a queue.

import type { ClientError } from '../engine/errors.ts';
import { Alarm } from '../network/time.ts';
import type { OutboxStore } from './api.ts';
import { URGENT_SECONDS } from './bid.ts';
import { stored } from './entries.ts';

/** A defence overtakes only what has this much more time than it: two ledgers. */
const OVERTAKING_SECONDS = 10;
/** Deadlines move, so a queue in which something waits is looked at again this often. */
const REVIEW_MILLISECONDS = 500;

export interface QueuedAction {
  /** To its deadline. */
  secondsLeft(): number;
  /** It needs no other transaction proved first, so it can take another's sequence number. */
  readonly isRepeatable: boolean;
  /** Told of what holds up the transaction that it waits behind. */
  readonly onTrouble?: (trouble: ClientError) => void;
}

class AccountQueue {
  readonly #inside = new Set<QueuedAction>();
  readonly #waiting = new Map<QueuedAction, () => void>();
  readonly #alarm = new Alarm();
  #trouble: ClientError | undefined;

  get isEmpty(): boolean {
    return this.#inside.size + this.#waiting.size === 0;
  }

  enter(action: QueuedAction): Promise<void> {
    return new Promise((admit) => {
      this.#waiting.set(action, admit);
      this.#review();
      if (this.#trouble && this.#waiting.has(action)) action.onTrouble?.(this.#trouble);
    });
  }

  warn(trouble: ClientError): void {
    this.#trouble = trouble;
    for (const action of this.#waiting.keys()) action.onTrouble?.(trouble);
  }

  leave(action: QueuedAction): void {
    this.#inside.delete(action);
    this.#trouble = undefined;
    this.#review();
  }

  #review(): void {
    const next = [...this.#waiting.keys()]
      .map((action) => ({ action, left: action.secondsLeft() }))
      .sort((one, other) => (Math.abs(one.left - other.left) >= 0.5 ? one.left - other.left : 0))
      .find(({ action, left }) => this.#inside.size === 0 || (action.isRepeatable && this.#mayOvertake(left)));
    if (next) {
      this.#inside.add(next.action);
      this.#waiting.get(next.action)?.();
      this.#waiting.delete(next.action);
    }
    if (this.#waiting.size > 0) this.#alarm.set(REVIEW_MILLISECONDS, () => this.#review());
    else this.#alarm.clear();
  }

  #mayOvertake(left: number): boolean {
    const isAheadOf = (other: QueuedAction): boolean =>
      other.secondsLeft() < 0 || other.secondsLeft() > left + OVERTAKING_SECONDS;
    return left >= 0 && left <= URGENT_SECONDS && [...this.#inside].every(isAheadOf);
  }
}

/** By store and account. A queue is listed while anyone is in it. */
const queues = new WeakMap<OutboxStore, Map<string, AccountQueue>>();

/** What holds up an account's transaction holds up all that wait behind it. */
export function warnQueue(store: OutboxStore, payer: string, trouble: ClientError): void {
  queues.get(store)?.get(payer)?.warn(trouble);
}

/**
 * Waits in the account's queue, nearest deadline first and otherwise in order, and then for the store's lock. Gives the
 * way to leave. What is repeatable does not use the store, so neither a full one nor a frozen tab can hold it up.
 */
export async function enterQueue(store: OutboxStore, payer: string, action: QueuedAction): Promise<() => void> {
  const accounts = queues.get(store) ?? new Map<string, AccountQueue>();
  const queue = accounts.get(payer) ?? new AccountQueue();
  queues.set(store, accounts.set(payer, queue));
  await queue.enter(action);

  return new Promise((entered, fail) => {
    const hold = (): Promise<void> => new Promise((leave) => entered(leave));
    const held = async (): Promise<void> =>
      (action.isRepeatable ? undefined : store.exclusively?.(`outbox:${payer}`, hold)) ?? hold();
    void stored(held)
      .catch(fail)
      .finally(() => {
        queue.leave(action);
        if (queue.isEmpty) accounts.delete(payer);
      });
  });
}
