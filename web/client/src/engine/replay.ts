// A record as a board in the Wasm. A page asks several things of each position, and the next has one more move, so
// the last board is kept and only the new moves are played on it.

import type { Replay } from '../../wasm/rules.js';
import { toJson } from './input.ts';
import { rules } from './modules.ts';
import { bareRecord, movesOf, recordJson } from './record.ts';
import type { Game, GameRecord, Move, Position } from './state.ts';
import { askWasm } from './wasm.ts';

/** The record is held as JSON, since its caller may change it afterwards. */
interface Kept {
  /** All but the moves. */
  readonly start: string;
  readonly moves: string;
  readonly replay: Replay;
}

let kept: Kept | undefined;

/** Of two lists in JSON, what the second adds to the first. Undefined unless it begins with all of it, and has more. */
function addedTo(list: string, longer: string): string | undefined {
  return longer.startsWith(`${list.slice(0, -1)},`) ? `[${longer.slice(list.length)}` : undefined;
}

function replayOf(record: GameRecord): Replay {
  const { moves: list, ...rest } = bareRecord(record);
  const start = toJson(rest);
  const moves = toJson(list);
  const before = kept;
  // The whole engine takes over from the rules once it is loaded, and has boards of its own.
  const isSameGame = before?.start === start && before.replay instanceof rules.Replay;
  if (isSameGame && before.moves === moves) return before.replay;
  const added = isSameGame ? addedTo(before.moves, moves) : undefined;
  const replay = before && added ? before.replay.after(added) : rules.Replay.open(recordJson(record));
  kept = { start, moves, replay };
  before?.replay.free();
  return replay;
}

/** Asks the record's board something that it answers in JSON. */
export const askBoard = (record: GameRecord, question: (replay: Replay) => string): unknown =>
  askWasm(() => question(replayOf(record)));

export function positionOf<G extends Game>(record: GameRecord<G>, further: readonly Move<G>[] = []): Position<G> {
  const moves = toJson(movesOf(further));
  return askBoard(record, (board) => board.position(moves)) as Position<G>;
}
