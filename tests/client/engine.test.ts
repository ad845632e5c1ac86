// The rules, bots and solver as the browser gets them.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { type Edge, type GameRecord, loadEngine } from 'dots-and-boxes-client/engine';

import { fails, refused, untyped } from './support/asserts.ts';
import { CONNECT_FOUR_GAMES, DOTS_GAMES, SOLVED } from './support/vectors.ts';

await fails(loadEngine(new Uint8Array([1, 2, 3])), 'no-engine');
const engine = await loadEngine();
const EMPTY: GameRecord<'dots'> = { game: 'dots', dots: [3, 3], moves: [] };
const TOP: Edge = [
  [0, 0],
  [1, 0],
];

const inPascalCase = (name: string): string => name.replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());
const sorted = (edges: readonly Edge[]): string[] => edges.map(String).sort();

test('Dots agrees with the recorded games', async () => {
  for (const { dots, steps, score, longest_chain, winner } of DOTS_GAMES) {
    const match = engine.createMatch({ game: 'dots', dots });
    // A local match always plays for the seat on turn.
    for (const { from, to, ...step } of steps.filter((step) => step.refused !== 'not_your_turn')) {
      const before = match.state;
      if (step.refused) {
        await refused(match.play([from, to]), inPascalCase(step.refused));
        assert.equal(match.state, before);
      } else {
        const { movers, closed, turn } = await match.play([from, to]);
        assert.deepEqual([movers.at(-1), closed.at(-1), turn], [step.seat, step.closed, step.next]);
      }
    }
    assert.deepEqual([match.state.score, match.state.longestChain], [score, longest_chain]);
    assert.deepEqual(match.state.outcome, { winner, reason: 'played' });
  }
});

test('Connect Four agrees with the recorded games', () => {
  for (const { columns, rows, winner } of CONNECT_FOUR_GAMES) {
    const position = engine.position({ game: 'connect-four', moves: columns });
    assert.deepEqual([position.rows, position.finish], [rows, { winner }]);
    assert.equal(position.winningCells.length >= 4, winner !== null);
    assert.ok(position.winningCells.every((cell) => position.owners[cell] === winner));
    assert.deepEqual(engine.legalMoves(position), []);
    assert.equal(engine.position(position, columns.length - 1).finish, null);
  }
});

test('the solver agrees with the solved positions, and a hint is a best move', () => {
  for (const { dots, moves, value, best } of SOLVED) {
    const record = { game: 'dots', dots, moves } as const;
    const solution = engine.solve(record, { nodes: 50_000_000 });
    assert.deepEqual([solution?.value, sorted(solution?.best ?? [])], [value, sorted(best)]);
    if (moves.length > 0) assert.ok(sorted(best).includes(String(engine.hint(record))));
  }
  assert.equal(engine.solve({ ...EMPTY, dots: [6, 6] }, { nodes: 10 }), null);
});

test('every bot finishes a game, and a seed fixes its moves', async () => {
  for (const terms of [{ game: 'dots', dots: [4, 3] }, { game: 'connect-four' }] as const) {
    const [weakest = '', ...others] = engine.botLevels(terms.game);
    assert.ok(others.length >= 2);
    for (const level of others) {
      const match = engine.createMatch(terms);
      while (match.state.outcome === null) {
        await match.playTurn(engine.botTurn(match.state, { level: match.state.turn === 0 ? level : weakest, seed: 7 }));
      }
      await refused(() => engine.botTurn(match.state, { level }), 'GameOver');
    }
  }
  const openings = [1, 1, 2, 3, 4].map((seed) => String(engine.botTurn(EMPTY, { level: 'random', seed })));
  assert.equal(openings[0], openings[1]);
  assert.ok(new Set(openings).size > 1);
});

test('a losing move throws away a game that the better one keeps', () => {
  let mistakes = 0;
  for (const { dots, steps, winner } of DOTS_GAMES.filter(({ dots: [width, height] }) => width * height <= 16)) {
    const moves = steps.filter((step) => !step.refused).map(({ from, to }): Edge => [from, to]);
    const game = { game: 'dots', dots, moves } as const;
    const review = engine.review(game);
    if (review.type !== 'blames') continue;
    const found = review.mistake;
    const marginAfter = (played: Edge[]): number => {
      const next = engine.preview(engine.position(game, found.index), played);
      const toCome = engine.solve(next)?.value ?? NaN;
      const forSeatZero = next.score[0] - next.score[1] + (next.turn === 0 ? toCome : -toCome);
      return found.seat === 0 ? forSeatZero : -forSeatZero;
    };
    assert.equal(1 - found.seat, winner);
    assert.ok(marginAfter([found.better]) >= 0);
    assert.ok(marginAfter(moves.slice(found.index, found.index + 1)) < 0);
    mistakes += 1;
  }
  assert.ok(mistakes > 0);
  assert.deepEqual(engine.review(EMPTY), { type: 'no-mistake' });
});

test('a review tells a search that gave up from one that found no mistake', () => {
  const outcome = { winner: 1, reason: 'resigned' } as const;
  assert.deepEqual(engine.review({ game: 'dots', dots: [2, 2], moves: [], outcome }), { type: 'no-mistake' });
  assert.deepEqual(engine.review({ game: 'dots', dots: [5, 5], moves: [], outcome }, { nodes: 10 }), {
    type: 'gave-up',
  });
});

test('a check names the refusal, and no number wraps around to a legal one', async () => {
  assert.equal(engine.check(EMPTY, TOP), null);
  assert.equal(engine.check({ ...EMPTY, moves: [TOP] }, TOP)?.reason, 'EdgeDrawn');
  assert.equal(
    engine.checkTurn(EMPTY, [
      TOP,
      [
        [1, 0],
        [2, 0],
      ],
    ])?.reason,
    'NotYourTurn',
  );
  assert.equal(
    engine.check(EMPTY, [
      [2 ** 32, 0],
      [1, 0],
    ])?.reason,
    'OutOfBounds',
  );
  assert.equal(
    engine.check(EMPTY, [
      [-1, 0],
      [0, 0],
    ])?.reason,
    'OutOfBounds',
  );
  assert.equal(engine.check({ game: 'connect-four', moves: [] }, 2 ** 32 + 3)?.reason, 'InvalidColumn');
  await refused(() => engine.check({ ...EMPTY, moves: [TOP, TOP] }, TOP), 'EdgeDrawn');
  await refused(() => engine.createMatch({ game: 'dots', dots: [2 ** 32 + 3, 3] }), 'InvalidGridSize');
  await refused(() => engine.createMatch({ ...EMPTY, moveSeconds: 2 ** 32 + 60 }), 'InvalidClock');
});

test('an argument of the wrong shape is bad input', async () => {
  const match = engine.createMatch(EMPTY);
  const attempts = [
    () => engine.position(untyped(null)),
    () => engine.position(untyped({ game: 'chess', moves: [] })),
    () => engine.position(untyped({ game: 'dots', moves: [] })),
    () => engine.position({ ...EMPTY, firstSeat: untyped(2) }),
    () => engine.position({ ...EMPTY, moves: new Array<Edge>(2) }),
    () => engine.position({ ...EMPTY, moves: new Array<Edge>(1985).fill(TOP) }),
    () => engine.position(EMPTY, -1),
    () =>
      engine.check(EMPTY, [
        [0.5, 0],
        [1, 0],
      ]),
    () =>
      engine.check(
        EMPTY,
        untyped([
          ['0', 0],
          [1, 0],
        ]),
      ),
    () => engine.check(EMPTY, untyped([0, 0, 1, 0])),
    () => engine.botTurn(EMPTY, { level: 'grandmaster' }),
    () => engine.botTurn(EMPTY, untyped({})),
    () => engine.botTurn(EMPTY, { level: 'random', seed: NaN }),
    () => engine.solve({ game: 'connect-four', moves: [] }, { nodes: -1 }),
    () => engine.createMatch({ ...EMPTY, matchId: 'é'.repeat(129) }),
    () => engine.createMatch({ ...EMPTY, players: untyped(['one']) }),
    () => engine.createMatch({ ...EMPTY, ranked: untyped('no') }),
    () => engine.createMatch({ ...EMPTY, now: () => NaN }),
    () => engine.createMatch({ ...EMPTY, now: untyped(5) }),
    () => match.playTurn([]),
    () => match.play(TOP, { revision: -1 }),
    () => match.resign(untyped('0')),
    () => match.offer(0, untyped('Draw')),
    () => match.reset(0),
  ];
  for (const attempt of attempts) await fails(attempt, 'bad-input');
  assert.equal((await match.refresh()).revision, 0);
});
