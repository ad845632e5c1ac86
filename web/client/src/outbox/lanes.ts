// A network takes one transaction at a time from each account, so each account has a lane.

import type { OutboxStore } from './api.ts';

interface Waiter {
  readonly deadline: number;
  readonly admit: () => void;
}

/** By store and account, those who wait. A lane is listed while someone holds it. */
const lanes = new WeakMap<OutboxStore, Map<string, Waiter[]>>();

/** Waits for the account's lane, nearest deadline first and otherwise in order. Gives the way to leave it. */
export async function enterLane(store: OutboxStore, payer: string, deadline = Infinity): Promise<() => void> {
  const accounts = lanes.get(store) ?? new Map<string, Waiter[]>();
  lanes.set(store, accounts);
  const waiters = accounts.get(payer) ?? [];
  if (accounts.has(payer)) await new Promise<void>((admit) => waiters.push({ deadline, admit }));
  accounts.set(payer, waiters);

  function admitNext(): void {
    const next = waiters.sort((one, other) => one.deadline - other.deadline || 0).shift();
    if (next === undefined) accounts.delete(payer);
    next?.admit();
  }

  return new Promise((entered, fail) => {
    const hold = (): Promise<void> => new Promise((leave) => entered(leave));
    const held = async (): Promise<void> => store.exclusively?.(`outbox:${payer}`, hold) ?? hold();
    void held().catch(fail).finally(admitNext);
  });
}
