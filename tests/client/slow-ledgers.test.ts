// On a real network a transaction waits for the next ledger. DOTS_LEDGER_SECONDS=5 gives its true pace.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startWorld } from './support/world.ts';

const world = await startWorld({ ledgerSeconds: Number(process.env.DOTS_LEDGER_SECONDS ?? 1) });

test('two clients that only follow and play finish a match', async () => {
  const { engine } = await world.client();
  const seats = await world.match({ game: 'dots', dots: [2, 2], moveSeconds: 600 });
  await Promise.all(
    seats.map(async (match) => {
      for await (const state of match.follow()) {
        if (state.outcome) break;
        if (state.turn === match.seat) await match.play(engine.hint(state));
      }
    }),
  );
  assert.deepEqual(seats[0].state.score, [0, 1]);
  assert.deepEqual(seats[0].state, seats[1].state);
});
