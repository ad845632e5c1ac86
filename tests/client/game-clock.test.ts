// A local match's clock for the whole game, through the engine.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { loadEngine, secondsLeft } from 'dots-and-boxes-client/engine';

import { readSource } from '../support/paths.ts';
import { fails, refused, untyped } from './support/asserts.ts';

const engine = await loadEngine();
/** Connect Four with 60 + 2 seconds. Seat 0 thought for 10.5 over its second move, which it made at 1010.5. */
const SAVED = readSource('tests/client/samples/saved-match-v2.json');

test('the clock counts fractions, adds the increment, and is saved in the second format', async () => {
  let now = 1000;
  const match = engine.createMatch({ game: 'connect-four', gameSeconds: 60, incrementSeconds: 2, now: () => now });
  for (const column of [0, 1]) await match.play(column);
  now += 10.5;
  const state = await match.play(2);
  assert.deepEqual([secondsLeft(state, 0, now + 5), secondsLeft(state, 1, now + 5)], [51.5, 55]);
  assert.deepEqual([state.moveSeconds, state.deadline, match.save()], [null, 1071, SAVED.trim()]);
});

test('a restored match loses on time when its clock runs out', async () => {
  let now = 1070.5;
  const match = engine.restoreMatch(SAVED, { now: () => now });
  await refused(() => match.claimTimeout(), 'TooEarly');
  now += 0.25;
  await refused(() => match.play(0), 'TooLate');
  const state = await match.claimTimeout();
  assert.deepEqual([state.outcome, secondsLeft(state, 1, now)], [{ winner: 0, reason: 'timeout' }, 0]);
});

test('a bad clock is refused, in terms and in a save, and a match without one has no time left', async () => {
  for (const clock of [{ gameSeconds: 5 }, { gameSeconds: Infinity }, { incrementSeconds: 2 }, { game_seconds: 60 }])
    await fails(() => engine.createMatch(untyped({ game: 'connect-four', ...clock })), 'bad-input');
  await fails(() => engine.restoreMatch(SAVED.replace(/"clock":"[^"]*",/, '')), 'bad-save');
  assert.equal(secondsLeft(engine.createMatch({ game: 'connect-four', moveSeconds: 30 }).state, 0, 0), null);
});
