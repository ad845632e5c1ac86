// Checks the shape of what callers pass. Whether it is allowed is for the rules to say.

import { ClientError } from './errors.ts';
import { rules } from './modules.ts';
import type { BySeat, Seat } from './state.ts';

const MAX_U32 = 0xffff_ffff;
/** Well above the longest text that the engine reads, so that it can name its own limit. */
const MAX_TEXT_LENGTH = 1 << 20;
/** The year 5000: far enough for anyone, and near enough to catch `Date.now()`. */
const MAX_UNIX_SECONDS = Date.UTC(5000, 0) / 1000;

const plainLetters = (name: string): string => name.replace(/[-_ ]/g, '').toLowerCase();

export function badInput(message: string): ClientError {
  return new ClientError('bad-input', message);
}

export function checkObject(value: unknown, what: string): asserts value is object {
  if (typeof value !== 'object' || value === null) throw badInput(`${what} must be an object.`);
}

/**
 * An object with no field such as `move_seconds` in the place of `moveSeconds`. Callers' objects hold fields of
 * their own too, so `fields` should name only those that are read.
 */
export function checkOptions(value: unknown, what: string, fields: readonly string[]): void {
  checkObject(value, what);
  for (const key of Object.keys(value)) {
    const meant = fields.find((name) => plainLetters(name) === plainLetters(key));
    if (meant !== undefined && !(meant in value)) throw badInput(`${what}: write "${meant}", not "${key}".`);
  }
}

export const CLOCK_FIELDS = ['moveSeconds', 'gameSeconds', 'incrementSeconds'] as const;

/** JSON would turn a number that is not finite into null, which means no clock. */
export function checkClock(clock: Partial<Record<(typeof CLOCK_FIELDS)[number], number | null>>): void {
  for (const field of CLOCK_FIELDS) {
    if (!Number.isFinite(clock[field] ?? 0)) throw badInput(`"${field}" must be a whole number.`);
  }
}

export function toJson(value: unknown): string {
  try {
    return JSON.stringify(value ?? null);
  } catch {
    throw badInput('An argument must be plain data.');
  }
}

export function textOf(value: unknown, what: string): string {
  if (typeof value !== 'string' || value.length > MAX_TEXT_LENGTH) throw badInput(`${what} must be a short text.`);
  return value;
}

/** A time in whole Unix seconds. */
export function secondsOf(value: unknown, what: string): number {
  if (typeof value === 'number' && value >= 0 && value < MAX_UNIX_SECONDS) return Math.floor(value);
  throw badInput(`${what} is a time in Unix seconds, not milliseconds, and before the year 5000.`);
}

/**
 * A whole number as a `u32`. One that does not fit becomes the largest, which the rules refuse by
 * name, where Wasm would wrap it around to a legal one.
 */
export function whole(value: unknown, what: string): number {
  if (typeof value !== 'number' || !Number.isInteger(value)) throw badInput(`${what} must be a whole number.`);
  return value < 0 || value > MAX_U32 ? MAX_U32 : value;
}

/** A `u32` of which every value is allowed. */
export function count(value: unknown, what: string): number {
  const fitted = whole(value, what);
  if (fitted !== value) throw badInput(`${what} must be from 0 to ${MAX_U32}.`);
  return fitted;
}

export function pair(value: unknown, what: string): readonly [unknown, unknown] {
  if (!Array.isArray(value) || value.length !== 2) throw badInput(`${what} must be a list of two.`);
  return [value[0], value[1]];
}

export function wholePair(value: unknown, what: string): [number, number] {
  const [first, second] = pair(value, what);
  const each = `Each number in ${what.toLowerCase()}`;
  return [whole(first, each), whole(second, each)];
}

export function seatOf(value: unknown): Seat {
  if (value !== 0 && value !== 1) throw badInput('A seat is 0 or 1.');
  return value;
}

/** Text that a move log can hold. */
export function nameOf(value: unknown, what: string): string {
  const most = rules.max_name_bytes();
  if (typeof value !== 'string' || value.length > most || new TextEncoder().encode(value).length > most) {
    throw badInput(`${what} must be text of at most ${most} bytes.`);
  }
  return value.toWellFormed();
}

export function playersOf(value: unknown): BySeat<string> {
  const [one, two] = pair(value, 'The players');
  return [nameOf(one, 'A player'), nameOf(two, 'A player')];
}

export function checkStore(given: unknown, option: string, functions: readonly string[]): void {
  const store = given as Partial<Record<string, unknown>> | null;
  if (given === undefined || given === 'memory' || functions.every((name) => typeof store?.[name] === 'function'))
    return;
  throw badInput(`"${option}" is "memory", or must have the functions ${functions.join(', ')}.`);
}
