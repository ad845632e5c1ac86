// One versioned JSON value in localStorage. Storage may be blocked, full, corrupt or written by a
// newer page; none of that may stop a game.
//
// A tab sees another's write a moment late, so two tabs that rewrite one value can undo each other.
// Things that change apart, such as two matches, therefore have a slot each.

import * as v from 'valibot';

import { cell } from '../base/cell.ts';
import { noteUnreadable, SET_ASIDE, setAside, storedKeys } from './unreadable.ts';

export interface Slot<Value> {
  /** Undefined when nothing readable is stored. */
  read(): Value | undefined;
  /** False when the browser refused it: the value then lasts only as long as the page. */
  write(value: Value): boolean;
  remove(): void;
  /** Removes it but keeps a copy, for a caller that finds a part of it unreadable. */
  setAside(): void;
}

const PREFIX = 'dots-and-boxes:';
const VERSION = 1;
const VERSIONED = v.looseObject({ version: v.literal(VERSION) });

/** What the browser refused to store, by key. */
const unsaved = new Map<string, string>();

/** Counts the changes to any slot, by this tab or another. */
export const slotChanges = cell(0);

export const noteSlotChange = (): void => slotChanges.set(slotChanges.get() + 1);

export function slot<Value extends object>(name: string, schema: v.GenericSchema<unknown, Value>): Slot<Value> {
  const key = PREFIX + name;

  /** It is not whole if a part, or all of it, had to be left out. */
  function parse(text: string): { value?: Value; isWhole: boolean } {
    try {
      const stored = v.parse(VERSIONED, JSON.parse(text));
      const value = v.parse(schema, stored);
      const isKept = ([field, part]: [string, unknown]): boolean =>
        part !== undefined || (stored[field] ?? null) === null;
      return { value, isWhole: Object.entries(value).every(isKept) };
    } catch {
      return { isWhole: false };
    }
  }

  function read(): Value | undefined {
    const text = unsaved.get(key) ?? storedText(key);
    if (text === null) return undefined;
    const { value, isWhole } = parse(text);
    if (!isWhole) noteUnreadable(key, text);
    return value;
  }

  /** Null removes the value. */
  function store(text: string | null, keepsOld = false): boolean {
    unsaved.delete(key);
    try {
      const old = localStorage.getItem(key);
      if (old !== null && (keepsOld || !parse(old).isWhole)) setAside(key, old);
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
    } catch {
      if (text !== null) unsaved.set(key, text);
    }
    noteSlotChange();
    return !unsaved.has(key);
  }

  return {
    read,
    write: (value) => store(JSON.stringify({ version: VERSION, ...value })),
    remove: () => void store(null),
    setAside: () => void store(null, true),
  };
}

function storedText(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export interface Slots<Value> {
  at(id: string): Slot<Value>;
  /** Those that can be read, in no order. */
  all(): Value[];
  ids(): string[];
}

/** A slot for each of some things of one kind, named `KIND:ID`. */
export function slots<Value extends object>(kind: string, schema: v.GenericSchema<unknown, Value>): Slots<Value> {
  const start = `${PREFIX}${kind}:`;
  const at = (id: string): Slot<Value> => slot(`${kind}:${id}`, schema);
  const ids = (): string[] =>
    [...new Set([...storedKeys(), ...unsaved.keys()])]
      .filter((key) => key.startsWith(start) && !key.endsWith(SET_ASIDE))
      .map((key) => key.slice(start.length));
  return { at, ids, all: () => ids().flatMap((id) => at(id).read() ?? []) };
}
