// A contract's answer as the JSON that the Stellar CLI prints, which is the form that the engine reads.

import { toHex } from './hex.ts';

/** Big integers and bytes become text, and a case of an enum becomes its name. */
export type Plain<Value> = Value extends bigint | Uint8Array
  ? string
  : Value extends { tag: infer Name }
    ? Name
    : { [Key in keyof Value]: Plain<Value[Key]> };

export function plain<Value>(value: Value): Plain<Value>;
export function plain(value: unknown): unknown {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (value instanceof Uint8Array) return toHex(value);
  if (Array.isArray(value)) return value.map(plain);
  return 'tag' in value
    ? value.tag
    : Object.fromEntries(Object.entries(value).map(([key, part]) => [key, plain(part)]));
}
