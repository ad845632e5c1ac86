// The match screen's options, held to the engine's own referee in seeded random play.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { loadEngine, type LocalMatch, type Seat, type Terms } from 'dots-and-boxes-client/engine';

import { GAMES, KITS } from '../src/games/registry.ts';
import { optionsOf } from '../src/match/options.ts';
import { isLate, other, personMayMove, type Scene } from '../src/match/scene.ts';

const engine = await loadEngine();
const ASKED = ['draw', 'takeback', 'rematch', 'resign'] as const;
const MOVE_SECONDS = 60;

/** Gives whole numbers below `bound`. */
function seeded(seed: number): (bound: number) => number {
  return (bound) => (seed = (seed * 48_271) % 2_147_483_647) % bound;
}

function sceneOf({ state }: LocalMatch, seat: Seat, now: number): Scene {
  const playedBy = (each: Seat) => ({ name: '', kind: each === seat ? 'person' : 'remote' }) as const;
  const seats = [playedBy(0), playedBy(1)] as const;
  return { seats, state, position: state, sending: false, stalled: false, overdue: isLate(state, now) };
}

/** Asks, and has the opponent agree. */
async function carryOut(match: LocalMatch, seat: Seat, what: (typeof ASKED)[number]): Promise<void> {
  if (what === 'resign') return void (await match.resign(seat));
  if ((await match.offer(seat, what)).offer) await match.accept(other(seat), what);
}

const works = (action: Promise<unknown>): Promise<boolean> =>
  action.then(
    () => true,
    () => false,
  );

async function playAndCompare(terms: Terms, seed: number, met: Set<string>): Promise<void> {
  const below = seeded(seed);
  let time = 0;
  const clock = { now: () => time };
  const match = engine.createMatch({ ...terms, ...clock });
  const copy = (): LocalMatch => engine.restoreMatch(match.save(), clock);

  for (let step = 0; step < 30; step++) {
    if (below(12) === 0) time += MOVE_SECONDS + 1;
    await match.refresh();
    const moves = engine.legalMoves(match.state);
    const move = moves[below(Math.max(moves.length, 1))];
    for (const seat of [0, 1] as const) {
      const scene = sceneOf(match, seat, time);
      const where = `${terms.game}, seed ${seed}, step ${step}, seat ${seat}`;
      for (const what of ASKED) {
        const isEnabled = optionsOf(scene, time)[what]?.obstacle === false;
        met.add(`${what} ${String(isEnabled)}`);
        // Once time is up, the claim takes the place of a resignation, which the referee would still hear.
        if (what === 'resign' && scene.overdue && !isEnabled) continue;
        assert.equal(isEnabled, await works(carryOut(copy(), seat, what)), `${what} in ${where}`);
      }
      if (seat !== match.state.turn || move === undefined) continue;
      assert.equal(personMayMove(scene), await works(copy().play(move)), `a move in ${where}`);
    }
    if (move !== undefined && (await works(match.play(move)))) continue;
    if (!match.state.outcome) await match.claimTimeout();
    else if (!terms.ranked) await carryOut(match, 0, 'rematch');
    else return;
  }
}

test('an option is enabled exactly when the referee would carry it out', async () => {
  const met = new Set<string>();
  for (const game of GAMES) {
    for (const seed of [1, 2, 3, 4]) {
      const terms = { ...KITS[game].terms([4, 4]), moveSeconds: MOVE_SECONDS, ranked: seed === 4 };
      await playAndCompare(terms, seed, met);
    }
  }
  assert.equal(met.size, 2 * ASKED.length);
});
