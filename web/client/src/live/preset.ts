// Between a caller's preset and the Wasm's, which names its arena and holds its stake as text.

import { checked_preset, preset_in } from '../../wasm/channel.js';
import type * as Model from '../../wasm/wire_model.js';
import { badInput, checkClock, checkOptions, CLOCK_FIELDS, toJson } from '../engine/input.ts';
import type { Game } from '../engine/state.ts';
import { askWasm } from '../engine/wasm.ts';
import type { Preset } from './api.ts';

export type WirePreset = Model.Preset;

/** Checked, and without the other fields of a caller's own object. `arena` gives that of a rated one, in hex. */
export function presetToWire(given: Preset, arena: () => string): WirePreset {
  checkOptions(given, 'A preset', [...CLOCK_FIELDS, 'rated', 'stake']);
  checkClock(given);
  const { game, dots, moveSeconds, gameSeconds, incrementSeconds, rated = false, stake = 0n } = given;
  if (typeof rated !== 'boolean') throw badInput('"rated" must be true or false.');
  if (typeof stake !== 'bigint') throw badInput("A stake is a bigint of the token's smallest unit.");
  if (!rated && stake !== 0n) throw badInput('Only a rated game can have a stake.');
  const where = rated ? { arena: arena(), stake: String(stake) } : undefined;
  const preset = { game, dots, moveSeconds, gameSeconds, incrementSeconds, rated: where };
  return askWasm(checked_preset, toJson(preset)) as WirePreset;
}

export const stakeOf = ({ rated }: WirePreset): bigint => BigInt(rated?.stake ?? 0);

export function presetFromWire(preset: WirePreset): Preset {
  const { game, rated, ...rest } = preset;
  return { game: game as Game, ...rest, ...(rated && { rated: true, stake: stakeOf(preset) }) };
}

/** Of a room with these terms. */
export const presetIn = (terms: Uint8Array): WirePreset => askWasm(preset_in, terms) as WirePreset;
