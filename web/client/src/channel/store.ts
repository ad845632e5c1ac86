// Uses of a channel store. Any failure of it, or of its lock, is `bad-save`.

import { ClientError } from '../engine/errors.ts';
import { Queue } from '../engine/queue.ts';
import type { ChannelStore } from './api.ts';

export async function stored<Result>(use: () => Promise<Result>): Promise<Result> {
  try {
    return await use();
  } catch (cause) {
    if (cause instanceof ClientError) throw cause;
    throw new ClientError('bad-save', "This match's signed turns cannot be read or written.", { cause });
  }
}

/** By store and name, since matches in one process may share a store that has no lock. */
const queues = new WeakMap<ChannelStore, Map<string, { readonly queue: Queue; users: number }>>();

/** Runs `task` while nobody else runs one for this entry. */
export async function exclusively<Result>(
  store: ChannelStore,
  name: string,
  task: () => Promise<Result>,
): Promise<Result> {
  const names = queues.get(store) ?? new Map<string, { readonly queue: Queue; users: number }>();
  const line = names.get(name) ?? { queue: new Queue(), users: 0 };
  queues.set(store, names.set(name, line));
  line.users += 1;
  try {
    return await stored(() => line.queue.run(() => store.exclusively?.(`channel:${name}`, task) ?? task()));
  } finally {
    if (--line.users === 0) names.delete(name);
  }
}

export function memoryStore(): ChannelStore {
  const texts = new Map<string, string>();
  return {
    get: (name) => texts.get(name),
    put: (name, text) => texts.set(name, text),
    delete: (name) => texts.delete(name),
  };
}
