// The move-log file, which the Wasm reads, checks and writes.

import type { ImportOptions, LogSource } from './engine.ts';
import { badInput, checkOptions, nameOf, playersOf, toJson, whole } from './input.ts';
import { rules } from './modules.ts';
import { bareRecord } from './record.ts';
import { positionOf } from './replay.ts';
import type { MoveLog } from './state.ts';
import { askWasm, callWasm } from './wasm.ts';

const MAX_FILE_NAME = 255;

export function importLog(file: string | Uint8Array, options: ImportOptions = {}): MoveLog {
  checkOptions(options, 'The options', ['gridSize', 'record', 'fileName']);
  const gridSize = options.gridSize === undefined ? undefined : whole(options.gridSize, 'A grid size');
  const record = options.record === undefined ? undefined : whole(options.record, "A game's number");
  const { fileName = '' } = options;
  if (typeof fileName !== 'string') throw badInput("A file's name must be text.");
  // One byte too many is enough for a refusal, and spares copying a huge file.
  const enough = rules.max_log_bytes() + 1;
  const bytes = typeof file === 'string' ? new TextEncoder().encode(file.slice(0, enough)) : file;
  if (!(bytes instanceof Uint8Array)) throw badInput('A move log must be text or bytes.');
  return askWasm(
    rules.import_log,
    bytes.subarray(0, enough),
    gridSize,
    record,
    fileName.slice(-MAX_FILE_NAME),
  ) as MoveLog;
}

export function exportLog(source: LogSource): string {
  checkOptions(source, 'A game record', ['matchId']);
  const record = bareRecord(positionOf(source));
  const matchId = source.matchId ? nameOf(source.matchId, 'A match id') : undefined;
  const players = source.players && playersOf(source.players);
  const provisional = source.provisional ?? source.channel?.provisional;
  const file = toJson({ ...record, matchId, players, outcome: source.outcome, provisional });
  return callWasm(() => rules.export_log(file));
}
