import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';

import { loadEngine, type Edge, type LocalMatch } from 'dots-and-boxes-client/engine';

import { nextChange, patch } from '../src/base/cell.ts';
import { createController, type Controller } from '../src/match/controller.ts';
import { directQueue } from '../src/match/move-queue.ts';
import { landed, remainder, runOn } from '../src/match/run.ts';

const engine = await loadEngine();
const edge = (x: number, y: number, toX: number, toY: number): Edge => [
  [x, y],
  [toX, toY],
];

/** Three squares in a row, with every side drawn but the three that take them from the left. */
async function beforeCaptures(): Promise<LocalMatch<'dots'>> {
  const match = engine.createMatch({ game: 'dots', dots: [4, 2], moveSeconds: 60, now: () => 0 });
  for (const x of [0, 1, 2]) for (const y of [0, 1]) await match.play(edge(x, y, x + 1, y));
  await match.play(edge(0, 0, 0, 1));
  return match;
}

const CAPTURES = [edge(1, 1, 1, 0), edge(2, 0, 2, 1), edge(3, 0, 3, 1)];

test('a run shrinks as its moves land, whichever way round they were drawn', async () => {
  const match = await beforeCaptures();
  const run = runOn(match.state, CAPTURES);
  assert.equal(remainder(run, await match.offer(0, 'draw')), run);
  const state = await match.play(edge(1, 0, 1, 1));
  assert.deepEqual(remainder(run, state), { revision: 8, after: 8, moves: CAPTURES.slice(1) });
  await match.playTurn(CAPTURES.slice(1));
  assert.equal(landed(run, match.state), 3);
  assert.equal(remainder(run, match.state), undefined);
});

test('a run is dropped when the match goes another way', async () => {
  const detours: ((match: LocalMatch<'dots'>) => Promise<unknown>)[] = [
    (match) => match.play(edge(3, 0, 3, 1)),
    (match) => match.playTurn([edge(1, 0, 1, 1), edge(3, 0, 3, 1)]),
    (match) => match.resign(0),
    (match) => match.offer(0, 'takeback').then(() => match.accept(1, 'takeback')),
  ];
  for (const detour of detours) {
    const match = await beforeCaptures();
    const run = runOn(match.state, CAPTURES);
    await detour(match);
    assert.equal(remainder(run, match.state), undefined);
  }
});

function control(context: TestContext, match: LocalMatch): Controller {
  const person = { kind: 'person', name: 'Someone' } as const;
  // The test's own signal aborts when it ends, which stops the controller's timer.
  return createController({
    engine,
    match: Object.assign(match, { isOverdue: () => Promise.resolve(false) }),
    moveQueue: directQueue(match),
    seats: [person, person],
    signal: context.signal,
  });
}

test('moves that come faster than the match takes them are all played', { timeout: 60_000 }, async (context) => {
  const match = await beforeCaptures();
  const controller = control(context, match);
  for (const move of CAPTURES) controller.play(move);
  while (controller.scene.get().run !== undefined) await nextChange(controller.scene, context.signal);
  assert.deepEqual([match.state.score, controller.scene.get().problem], [[0, 3], undefined]);
});

test('a run is left undrawn while it is saved, and is pending once that has taken too long', async (context) => {
  context.mock.timers.enable({ apis: ['setTimeout'] });
  const match = await beforeCaptures();
  const store = Promise.withResolvers<undefined>();
  const { delivery, ...queue } = directQueue({
    get state() {
      return match.state;
    },
    playTurn: (moves, guard) => store.promise.then(() => match.playTurn(moves as Edge[], guard)),
  });
  const savingAfter = (moves: number, milliseconds: number): boolean | undefined => {
    queue.send(runOn(match.state, CAPTURES.slice(0, moves)), true);
    context.mock.timers.tick(milliseconds);
    return delivery.get().saving;
  };
  // Further taps do not put the drawing off.
  assert.deepEqual([savingAfter(1, 30), savingAfter(2, 30), savingAfter(3, 0)], [true, false, false]);
  store.resolve(undefined);
  while (delivery.get().run !== undefined) await nextChange(delivery, context.signal);
  assert.deepEqual([delivery.get(), match.state.score], [{}, [0, 3]]);
});

test('a stand-in leaves at the end of its game, and does not play the rematch', async (context) => {
  const match = await beforeCaptures();
  const controller = control(context, match);
  patch(controller.scene, { standIn: 'expert' });
  await controller.act('Asking…', () => match.offer(0, 'draw'));
  assert.equal(controller.scene.get().standIn, 'expert');
  await controller.act('Accepting…', () => match.accept(1, 'draw'));
  assert.equal(controller.scene.get().standIn, undefined);
});
