// The opening book and the coach, as the browser gets them. The tests run in order: the first has no book yet.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { loadCoach } from 'dots-and-boxes-client/coach';
import { type GameRecord, loadBook, loadEngine } from 'dots-and-boxes-client/engine';

import { fails, refused, untyped } from './support/asserts.ts';
import { SOLVED_CONNECT_FOUR } from './support/vectors.ts';

const [engine, coach] = [await loadEngine(), await loadCoach()];
const four = (...moves: number[]): GameRecord<'connect-four'> => ({ game: 'connect-four', moves });

test('without the book a hint is the hard bot’s move, and a bad book changes nothing', async () => {
  await fails(loadBook(new TextEncoder().encode('<html>')), 'no-engine', /opening book/);
  await fails(loadBook(new URL('no-such-book.bin', import.meta.url)), 'no-engine', /opening book/);
  const record = four(3, 3, 3, 3, 3, 0);
  assert.deepEqual([engine.hint(record)], engine.botTurn(record, { level: 'hard' }));
  assert.equal(engine.hint(four()), 3);
  assert.equal(engine.solve(record, { nodes: 1000 }), null);
  assert.equal(coach.review(four(3, 3, 3, 3, 3, 0, 2), { nodes: 1000 }).unreached, 7);
});

test('with the book the solver, the hint and the perfect bot agree with the outside answers', async () => {
  await loadBook();
  assert.equal(engine.botLevels('connect-four').at(-1), 'perfect');
  for (const { moves, value, keep } of SOLVED_CONNECT_FOUR) {
    const record = four(...moves);
    assert.deepEqual(engine.solve(record), { value, best: keep });
    const played = [engine.hint(record), ...engine.botTurn(record, { level: 'perfect', seed: 9 })];
    assert.ok(played.every((column) => keep.includes(column)));
  }
});

test('both reviews blame the threat that was ignored, and a hint of the better move says the same', () => {
  const game = four(0, 3, 0, 3, 0, 3, 0);
  assert.deepEqual(engine.review(game), { type: 'blames', mistake: { index: 5, seat: 1, better: 0 } });
  const { values, unreached, mistakes } = coach.review(game);
  assert.deepEqual([values.length, values[0], values.at(-1), unreached], [8, 1, 1, 0]);
  const [last, before] = [mistakes.at(-1), engine.position(game, 5)];
  assert.deepEqual([last?.index, last?.fault], [5, 'A threat ignored']);
  assert.equal(coach.explain(before, engine.hint(before)), last?.why);
  assert.deepEqual(coach.judge(before, 3), last);
});

test('a review takes the names and the outcome, and tells its progress', async () => {
  const told: number[] = [];
  const resigned = { ...four(0, 3, 0, 3, 0, 3), outcome: { winner: 1, reason: 'resigned' } } as const;
  const { summary } = coach.review(resigned, { names: ['Ann', 'Bo'], onProgress: (percent) => told.push(percent) });
  assert.equal(summary, 'Ann resigned, though best play would still have given a win.');
  assert.deepEqual([told[0], told.at(-1)], [0, 100]);
  assert.throws(() => coach.review(resigned, { onProgress: () => assert.fail('from the listener') }), /listener/);
  await fails(() => coach.review(resigned, { onProgress: untyped(1) }), 'bad-input');
  await fails(() => coach.review(resigned, { names: untyped(['Ann']) }), 'bad-input');
  await fails(() => coach.review({ ...resigned, outcome: untyped({ reason: 'bored' }) }), 'bad-input');
});

test('hints win every lesson and puzzle', () => {
  const puzzles = Array.from({ length: coach.puzzleCount() }, (_, at) => coach.puzzle(at + 1));
  for (const exercise of [...coach.lessons(), ...puzzles]) {
    let { position } = exercise;
    assert.equal(position.turn, 0);
    while (position.finish === null) position = engine.preview(position, [engine.hint(position)]);
    assert.equal(position.finish.winner, 0, exercise.title);
  }
});

test('the coach refuses what the engine refuses', async () => {
  await refused(() => coach.explain(four(), 7), 'InvalidColumn');
  await refused(() => coach.judge(four(0, 1, 0, 1, 0, 1, 0), 2), 'GameOver');
  await fails(() => coach.explain(four(), untyped('d')), 'bad-input');
  await fails(() => coach.review(untyped(null)), 'bad-input');
  for (const number of [0, 1.5, 41, 2 ** 32 + 1]) await fails(() => coach.puzzle(number), 'bad-input');
});
