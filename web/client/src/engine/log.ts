// The move-log file, which the Wasm reads, checks and writes.

import { export_log, import_log, max_log_bytes } from '../../wasm/engine.js';
import type { LogSource } from './engine.ts';
import { badInput, checkOptions, nameOf, playersOf, toJson, whole } from './input.ts';
import { bareRecord, positionOf } from './record.ts';
import type { BySeat, MoveLog, Outcome, Position } from './state.ts';
import { askWasm, callWasm } from './wasm.ts';

type Imported = [position: Position, matchId: string | null, players: BySeat<string> | null, outcome: Outcome | null];

export function importLog(file: string | Uint8Array, options: { readonly gridSize?: number } = {}): MoveLog {
  checkOptions(options, 'The options', ['gridSize']);
  const gridSize = options.gridSize === undefined ? undefined : whole(options.gridSize, 'A grid size');
  // One byte too many is enough for a refusal, and spares copying a huge file.
  const enough = max_log_bytes() + 1;
  const bytes = typeof file === 'string' ? new TextEncoder().encode(file.slice(0, enough)) : file;
  if (!(bytes instanceof Uint8Array)) throw badInput('A move log must be text or bytes.');
  const [position, matchId, players, outcome] = askWasm(import_log, bytes.subarray(0, enough), gridSize) as Imported;
  return { ...position, ...(matchId === null ? {} : { matchId }), ...(players && { players }), outcome };
}

export function exportLog(source: LogSource): string {
  checkOptions(source, 'A game record', ['matchId']);
  const record = bareRecord(positionOf(source));
  const matchId = source.matchId ? nameOf(source.matchId, 'A match id') : undefined;
  const file = toJson({ ...record, matchId, players: source.players && playersOf(source.players), outcome: source.outcome });
  return callWasm(() => export_log(file));
}
