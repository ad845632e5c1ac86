import type { OutboxEntry, OutboxStore } from 'dots-and-boxes-client';

/** Keeps entries as text, as a file or a browser would. `around` may fail or delay any use of it. */
export function textStore(
  texts = new Map<string, string>(),
  around: <Result>(use: () => Result) => Result | Promise<Result> = (use) => use(),
): OutboxStore {
  return {
    list: () => around(() => [...texts.values()].map((text) => JSON.parse(text) as OutboxEntry)),
    put: (entry) => around(() => texts.set(entry.id, JSON.stringify(entry))),
    delete: (id) => around(() => texts.delete(id)),
  };
}
