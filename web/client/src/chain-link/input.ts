// Checks the shape of what callers pass. Whether it is allowed is for the rules to say.

import { badInput, wholePair } from '../engine/input.ts';

/** Above any link or batch that the rules allow, so that they can name the fault in the others. */
const MAX_LIST = 200;

function listOf<Item>(value: unknown, what: string, item: (value: unknown) => Item): Item[] {
  if (!Array.isArray(value) || value.length > MAX_LIST)
    throw badInput(`${what} must be a list of at most ${MAX_LIST}.`);
  return Array.from(value, item);
}

export const pathOf = (value: unknown): [number, number][] =>
  listOf(value, 'A path', (cell) => wholePair(cell, 'A cell'));

export const pathsOf = (value: unknown): [number, number][][] => listOf(value, 'Paths', pathOf);

export function seedOf(value: unknown): bigint {
  if (typeof value !== 'bigint' || BigInt.asUintN(64, value) !== value) {
    throw badInput('A seed must be a bigint from 0 to 2^64 - 1.');
  }
  return value;
}
