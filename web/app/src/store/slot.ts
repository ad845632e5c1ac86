// One versioned JSON value in localStorage. Storage may be blocked, full, corrupt or written by a
// newer page; none of that may stop a game.

import * as v from 'valibot';

export interface Slot<Value> {
  /** Undefined when nothing readable is stored. */
  read(): Value | undefined;
  /** False when the browser refused it: the value then lasts only as long as the page. */
  write(value: Value): boolean;
}

const VERSION = 1;
const VERSIONED = v.looseObject({ version: v.literal(VERSION) });

/** What the browser refused to store, by key. */
const unsaved = new Map<string, string>();

export function slot<Value extends object>(name: string, schema: v.GenericSchema<unknown, Value>): Slot<Value> {
  const key = `dots-and-boxes:${name}`;

  function read(stored: () => string | null): Value | undefined {
    try {
      return v.parse(schema, v.parse(VERSIONED, JSON.parse(stored() ?? '')));
    } catch {
      return undefined;
    }
  }

  return {
    read: () => read(() => unsaved.get(key) ?? localStorage.getItem(key)),
    write(value) {
      const text = JSON.stringify({ version: VERSION, ...value });
      try {
        // What cannot be read may still hold a key that somebody wants back.
        const old = localStorage.getItem(key);
        if (old !== null && read(() => old) === undefined) localStorage.setItem(`${key}:unreadable`, old);
        localStorage.setItem(key, text);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, text);
      }
      return !unsaved.has(key);
    },
  };
}
