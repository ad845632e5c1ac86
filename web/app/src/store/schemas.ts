// The pieces that saves and the configuration are described with.

import * as v from 'valibot';

export const CONTRACT = v.pipe(v.string(), v.trim(), v.regex(/^C[A-Z2-7]{55}$/));
/** A casual player's public key. */
export const HEX_64 = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));
export const CHALLENGE = HEX_64;
export const SECRET = v.pipe(v.string(), v.regex(/^S[A-Z2-7]{55}$/));
export const WHOLE = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(0xffff_ffff));

/** A part of a save that is dropped when it cannot be read, so that the rest is kept. */
export const ifReadable = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);
