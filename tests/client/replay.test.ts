// The engine keeps the board that it was last asked about. No answer may depend on that.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { type Edge, type GameRecord, loadEngine, loadRules } from 'dots-and-boxes-client/engine';

import { Replay } from '../../web/client/wasm/rules.js';
import { untyped } from './support/asserts.ts';

const engine = await loadRules();
const EMPTY: GameRecord<'dots'> = { game: 'dots', dots: [4, 4], moves: [] };
const EDGES = engine.legalMoves(EMPTY);
const after = (count: number): GameRecord<'dots'> => ({ ...EMPTY, moves: EDGES.slice(0, count) });
const columns = (...moves: number[]): GameRecord<'connect-four'> => ({ game: 'connect-four', moves });

function fromScratch<Answer>(question: () => Answer): Answer {
  engine.position({ game: 'dots', dots: [2, 2], moves: [] });
  return question();
}

test('a game that goes on is played through once, however much is asked about it', (context) => {
  const opened = context.mock.method(Replay, 'open');
  for (const [index, edge] of [...EDGES.entries()].slice(1)) {
    assert.equal(engine.check(after(index), edge), null);
    assert.deepEqual(engine.preview(after(index), [edge]).moves, after(index + 1).moves);
    assert.deepEqual(engine.readMoves(after(index), engine.moveName(edge)), [edge]);
    assert.equal(engine.legalMoves(after(index)).length, EDGES.length - index);
  }
  assert.equal(opened.mock.callCount(), 1);
});

test('any record gives the same position after any other', () => {
  const records: GameRecord[] = [
    ...[0, 1, 5, 6, EDGES.length].map(after),
    { ...after(6), firstSeat: 1 },
    { ...after(6), dots: [5, 4] },
    { ...EMPTY, moves: EDGES.slice(1, 8) },
    ...[columns(), columns(1), columns(1, 2), columns(2, 1, 2)],
  ];
  for (const record of records) {
    const expected = fromScratch(() => engine.position(record));
    for (const before of records) {
      engine.position(before);
      assert.deepEqual(engine.position(record), expected);
    }
  }
});

test('a record that its caller has changed is read again', () => {
  const moves = [3, 3];
  const record = { game: 'connect-four', moves } as const;
  engine.position(record);
  moves[0] = 4;
  assert.deepEqual(engine.position(record).moves, [4, 3]);
});

test('a longer record that is refused leaves none of its moves behind', () => {
  const expected = engine.position(after(3));
  const withLast = (last: unknown): GameRecord<'dots'> => ({ ...EMPTY, moves: [...after(4).moves, last as Edge] });
  assert.throws(() => engine.position(withLast(EDGES[0])), { reason: 'EdgeDrawn' });
  assert.throws(() => engine.position(withLast(untyped('A1'))), { kind: 'bad-input' });
  assert.deepEqual(engine.position(after(3)), expected);

  // As text, this begins with the other's one move.
  engine.position(columns(1));
  assert.throws(() => engine.position(columns(12)), { kind: 'refused' });
});

test('a game goes on when the whole engine takes over from the rules', async () => {
  const expected = engine.position(after(6));
  engine.position(after(5));
  await loadEngine();
  assert.deepEqual(engine.position(after(6)), expected);
});
