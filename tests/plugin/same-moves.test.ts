// The plugin's bots are native code and the npm client's are Wasm. A level and a seed give the same turn in both.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { loadEngine, type GameRecord, type Position } from 'dots-and-boxes-client/engine';

import { PLUGIN_BINARY } from '../support/paths.ts';

const SEED = 7;
const engine = await loadEngine();

/** After the first turn that reaches this many moves, with a weak bot in both seats. */
function after(moves: number, empty: GameRecord, level: string): Position {
  let position = engine.position(empty);
  while (position.moves.length < moves)
    position = engine.preview(position, engine.botTurn(position, { level, seed: SEED }));
  return position;
}

function assertSameTurn(position: Position, level: string): void {
  const words = `hint --file - --json --bot ${level} --seed ${SEED}`.split(' ');
  const native = execFileSync(PLUGIN_BINARY, words, { input: engine.exportLog(position), encoding: 'utf8' });
  const { moves } = JSON.parse(native) as { moves: unknown };
  assert.deepEqual(engine.botTurn(position, { level, seed: SEED }), moves, `${level}, move ${position.moves.length}`);
}

test('the expert plays the same from the opening to the ending, on each common board', () => {
  const stages = { 5: [2, 12], 6: [12, 18, 24, 32], 7: [30, 38], 8: [46, 54] };
  for (const [size, counts] of Object.entries(stages)) {
    const empty: GameRecord = { game: 'dots', dots: [Number(size), Number(size)], moves: [] };
    for (const moves of counts) assertSameTurn(after(moves, empty, 'greedy'), 'expert');
  }
});

test('every level of Dots and of Connect Four plays the same', () => {
  const middle = after(26, { game: 'dots', dots: [6, 6], moves: [] }, 'greedy');
  for (const level of engine.botLevels('dots')) assertSameTurn(middle, level);
  // Past the opening book, which only the plugin has loaded.
  const four = after(14, { game: 'connect-four', moves: [] }, 'medium');
  for (const level of engine.botLevels('connect-four')) assertSameTurn(four, level);
});
