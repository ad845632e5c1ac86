// A local match as text: its record, its names, and the referee packed as a contract stores it.

import { fromBase64, toBase64 } from './base64.ts';
import { ClientError, isKind } from './errors.ts';
import { badInput, nameOf, playersOf } from './input.ts';
import { bareRecord } from './record.ts';
import { positionOf } from './replay.ts';
import type { GameRecord, MatchState, Table } from './state.ts';

/** Only a match with a clock for the whole game is saved as version 2, so earlier clients still read any other. */
const VERSION = 2;
/** Twice what the largest board needs. */
const MAX_LENGTH = 80_000;

export type Names = Pick<Table, 'matchId' | 'players'>;
type SaveFile = GameRecord & Names & { readonly version: number; readonly referee: string; readonly clock?: string };

export interface Save {
  readonly record: GameRecord;
  readonly names: Names;
  readonly packedReferee: Uint8Array;
  readonly packedClock: Uint8Array | undefined;
}

export function writeSave(state: MatchState, packedReferee: Uint8Array, packedClock: Uint8Array | undefined): string {
  const [{ moves, ...board }, { matchId, players }] = [bareRecord(state), state];
  const referee = toBase64(packedReferee);
  const clock = packedClock && toBase64(packedClock);
  return JSON.stringify({ version: clock ? VERSION : 1, ...board, matchId, players, referee, clock, moves });
}

function parse(text: string): Save {
  if (text.length > MAX_LENGTH) throw new ClientError('bad-save', 'The text is too long to be a saved match.');
  // `trim` also drops the byte-order mark that some editors add.
  const file = JSON.parse(text.trim()) as SaveFile;
  if (file.version > VERSION) throw new ClientError('bad-save', 'The match was saved by a later version.');
  if (file.version !== 1 && file.version !== VERSION) throw badInput('It names no version.');
  return {
    record: positionOf(file),
    names: { matchId: nameOf(file.matchId, 'A match id'), players: playersOf(file.players) },
    packedReferee: fromBase64(file.referee),
    packedClock: file.version === 1 ? undefined : fromBase64(file.clock ?? ''),
  };
}

export function readSave(text: string): Save {
  try {
    return parse(text);
  } catch (cause) {
    if (isKind(cause, 'bad-save')) throw cause;
    const detail = cause instanceof ClientError ? cause.message : 'It is not the text that was saved.';
    throw new ClientError('bad-save', `The saved match is damaged. ${detail}`, { cause });
  }
}
