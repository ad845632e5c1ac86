// One story is played on this device and on chain. After every step the two must agree.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { Edge, Game, Match, MatchState, Seat, Terms } from 'dots-and-boxes-client';

import { fails, refused } from './support/asserts.ts';
import { CONNECT_FOUR, SMALL_DOTS, startWorld } from './support/world.ts';

const world = await startWorld();
const { engine } = await world.client();

type Act = (match: Match) => Promise<MatchState>;

interface Twins {
  /** Does it to both matches, and gives the state that it led to. */
  act(seat: Seat, action: Act): Promise<MatchState>;
  refuse(seat: Seat, action: Act, reason: string): Promise<void>;
  wait(seconds: number): Promise<void>;
}

/** The two clocks differ by a few seconds, so only whether there is a deadline is compared. */
function comparable(state: MatchState): object {
  return { ...state, address: null, deadline: state.deadline !== null };
}

async function twins(terms: Terms): Promise<Twins> {
  const onChain = await world.match(terms);
  let now = 0;
  const local = engine.createMatch({ ...terms, players: world.players, now: () => now });
  assert.deepEqual(comparable(onChain[0].state), comparable(local.state));
  return {
    async act(seat, action) {
      await onChain[seat].refresh();
      const state = await action(onChain[seat]);
      assert.deepEqual(comparable(state), comparable(await action(local)));
      assert.equal(onChain[seat].exportLog(), local.exportLog());
      return state;
    },
    async refuse(seat, action, reason) {
      await onChain[seat].refresh();
      const errors = [await refused(action(onChain[seat]), reason), await refused(action(local), reason)];
      const [theirs, ours] = errors.map((error) => [error.code, error.message]);
      assert.deepEqual(theirs, ours);
    },
    async wait(seconds) {
      now += seconds;
      await world.devnet.advance({ seconds });
    },
  };
}

const TOP: Edge = [
  [0, 0],
  [1, 0],
];
const LEFT: Edge = [
  [0, 1],
  [0, 0],
];

test('a game of Dots, its refusals and a rematch', async () => {
  const game = await twins({ game: 'dots', dots: [4, 3], matchId: 'Error(Contract, #100) <é>' });
  let state = await game.act(0, (match) => match.play(TOP));
  await game.refuse(1, (match) => match.play(TOP), 'EdgeDrawn');
  await game.refuse(
    1,
    (match) =>
      match.play([
        [0, 0],
        [1, 1],
      ]),
    'NotAdjacent',
  );
  await game.refuse(
    1,
    (match) =>
      match.play([
        [-1, 0],
        [0, 0],
      ]),
    'OutOfBounds',
  );
  await game.refuse(1, (match) => match.play(LEFT, { revision: 0 }), 'StaleRevision');
  await game.refuse(
    1,
    (match) =>
      match.playTurn([
        LEFT,
        [
          [1, 0],
          [2, 0],
        ],
      ]),
    'NotYourTurn',
  );
  await game.refuse(1, (match) => match.offer(1, 'rematch'), 'MatchNotOver');
  await game.refuse(1, (match) => match.claimTimeout(), 'NoClock');
  while (state.outcome === null) {
    const turn = engine.botTurn(state, { level: 'expert' });
    state = await game.act(state.turn, (match) => match.playTurn(turn));
  }
  await game.refuse(0, (match) => match.resign(0), 'GameOver');
  await game.act(0, (match) => match.offer(0, 'rematch'));
  state = await game.act(1, (match) => match.accept(1, 'rematch'));
  assert.deepEqual([state.moves, state.turn, state.status], [[], 1, 'not-started']);
  state = await game.act(1, (match) => match.resign(1));
  assert.deepEqual(state.outcome, { winner: 0, reason: 'resigned' });
});

test('offers: declined, taken back and drawn', async () => {
  const game = await twins(SMALL_DOTS);
  await game.act(0, (match) => match.play(TOP));
  await game.refuse(1, (match) => match.offer(1, 'takeback'), 'NothingToTakeBack');
  assert.deepEqual((await game.act(0, (match) => match.offer(0, 'draw'))).offer, { by: 0, kind: 'draw' });
  await game.refuse(0, (match) => match.accept(0, 'draw'), 'OwnOffer');
  assert.equal((await game.act(1, (match) => match.decline(1))).offer, null);
  await game.refuse(1, (match) => match.accept(1, 'draw'), 'NoOffer');
  await game.act(0, (match) => match.offer(0, 'takeback'));
  await game.refuse(1, (match) => match.accept(1, 'takeback', { revision: 0 }), 'StaleRevision');
  assert.deepEqual((await game.act(1, (match) => match.accept(1, 'takeback'))).moves, []);
  await game.act(1, (match) => match.offer(1, 'draw'));
  assert.deepEqual((await game.act(0, (match) => match.accept(0, 'draw'))).outcome, { winner: null, reason: 'agreed' });
});

test('a game of Connect Four, and a reset', async () => {
  const game = await twins(CONNECT_FOUR);
  await game.refuse(0, (match) => match.play(7), 'InvalidColumn');
  await game.refuse(0, (match) => match.playTurn([3, 3]), 'NotYourTurn');
  for (const [index, column] of [3, 4, 3, 4, 3, 4, 3].entries()) {
    await game.act(index % 2 === 0 ? 0 : 1, (match) => match.play(column));
  }
  const asked = await game.act(1, (match) => match.reset(1));
  assert.deepEqual([asked.status, asked.resetAskedBy], ['won', 1]);
  const cleared = await game.act(0, (match) => match.reset(0));
  assert.deepEqual([cleared.moves, cleared.series], [[], { wins: [1, 0], draws: 0 }]);
});

test('clocks: a no-show and a win on time', async () => {
  const terms = { ...CONNECT_FOUR, moveSeconds: 3600, ranked: true };
  const [unplayed, game] = [await twins(terms), await twins(terms)];
  await game.act(0, (match) => match.play(0));
  await game.act(1, (match) => match.play(0));
  await game.refuse(1, (match) => match.offer(1, 'takeback'), 'RankedMatch');
  await game.refuse(1, (match) => match.claimTimeout(), 'TooEarly');
  await Promise.all([game.wait(3601), unplayed.wait(3601)]);
  await game.refuse(0, (match) => match.play(0), 'TooLate');
  assert.deepEqual((await game.act(1, (match) => match.claimTimeout())).outcome, { winner: 1, reason: 'timeout' });
  assert.equal((await unplayed.act(1, (match) => match.claimTimeout())).status, 'aborted');
});

test('a double click plays once, and a follower sees it', async () => {
  const [onChain] = await world.match<Game>(CONNECT_FOUR);
  for (const match of [onChain, engine.createMatch<Game>(CONNECT_FOUR)]) {
    const stop = new AbortController();
    const states = match.follow({ signal: stop.signal })[Symbol.asyncIterator]();
    assert.equal((await states.next()).value, match.state);
    const [first, second] = [match.play(3), fails(match.play(3), 'refused')];
    assert.equal((await states.next()).value, await first);
    await second;
    assert.equal(await match.refresh(), await first);
    assert.deepEqual(match.state.moves, [3]);
    const waiting = states.next();
    stop.abort();
    assert.equal((await waiting).done, true);
  }
});

test('a run of captures longer than one transaction holds', async () => {
  // A corridor of 66 squares winds through three rows, and the last move opens its end.
  const dots = [23, 4] as const;
  const all = engine.legalMoves({ game: 'dots', dots, moves: [] });
  const isInside = ([[x, y], [toX]]: Edge): boolean =>
    x === toX ? x > 0 && x < 22 : (y === 1 && x === 21) || (y === 2 && x === 0);
  const seats = await world.match({ game: 'dots', dots });
  let { state } = seats[0];
  for (const wall of all.filter((edge) => !isInside(edge))) {
    state = await seats[state.turn].play(wall, { revision: state.revision });
  }
  const match = seats[state.turn];
  await match.refresh();
  const run = engine.botTurn(state, { level: 'expert' });
  assert.equal(run.length, 65);

  await refused(match.playTurn([...run.slice(0, -1), TOP]), 'EdgeDrawn');
  assert.equal((await match.refresh()).revision, state.revision);
  const { score, longestChain } = await match.playTurn(run);
  assert.deepEqual([score[state.turn], longestChain[state.turn]], [66, 66]);
});
