// Records and moves, as the Wasm takes them.

import type { RecordRequest } from '../../wasm/wire_model.js';
import { badInput, checkOptions, seatOf, toJson } from './input.ts';
import { rules } from './modules.ts';
import type { GameRecord, Move } from './state.ts';

/** A copy, so that the caller can reuse the list. The Wasm checks each move. */
export function movesOf<Item>(moves: readonly Item[]): Item[] {
  const [given, most]: [unknown, number] = [moves, rules.max_moves()];
  if (!Array.isArray(given) || given.length > most) throw badInput(`Moves must be a list of at most ${most}.`);
  return [...moves];
}

/** Without the other fields that a state or a caller's own object has. */
export function bareRecord(record: GameRecord): GameRecord {
  checkOptions(record, 'A game record', ['firstSeat']);
  const { game, mode, firstSeat, moves } = record;
  const dots = 'dots' in record ? record.dots : undefined;
  return {
    game,
    dots,
    ...(mode !== undefined && { mode }),
    firstSeat: seatOf(firstSeat ?? 0),
    moves: movesOf<Move>(moves),
  } as GameRecord;
}

export const recordJson = (record: GameRecord): string => toJson(bareRecord(record) satisfies RecordRequest);
