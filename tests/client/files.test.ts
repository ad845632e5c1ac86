// Move logs and saved matches.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { loadEngine } from 'dots-and-boxes-client/engine';

import { readSource } from '../support/paths.ts';
import { fails, refused, untyped } from './support/asserts.ts';

const engine = await loadEngine();
const logSample = (name: string): string => readSource(`crates/move-log/samples/${name}.json`);
const SAVED = readSource('tests/client/samples/saved-match-v1.json');

test('the sample logs come back out as they went in', () => {
  for (const name of ['dots', 'connect-four']) {
    assert.equal(engine.exportLog(engine.importLog(logSample(name))), logSample(name));
  }
});

test("dots-engine's log needs its grid size", async () => {
  await fails(() => engine.importLog(logSample('dots-engine')), 'bad-log', /grid size/);
  const records = JSON.parse(logSample('dots-engine')) as { squaresClosed: number }[];
  const log = engine.importLog(logSample('dots-engine'), { gridSize: 3 });
  assert.deepEqual(
    log.game === 'dots' && log.closed,
    records.map(({ squaresClosed }) => squaresClosed),
  );
});

test('a log keeps any name, who started and how the match ended', async () => {
  const labels = { matchId: '<b>"\u202e\n', players: ['Zoë', '\\'] } as const;
  const match = engine.createMatch({ game: 'connect-four', firstSeat: 1, ...labels });
  await match.play(3);
  await match.resign(0);
  const { matchId, players, firstSeat, moves, outcome } = engine.importLog(Buffer.from(match.exportLog()));
  assert.deepEqual(
    { matchId, players, firstSeat, moves, outcome },
    { ...labels, firstSeat: 1, moves: [3], outcome: { winner: 1, reason: 'resigned' } },
  );
});

test('a bad log says what is wrong with it', async () => {
  await fails(() => engine.importLog(''), 'bad-log', /empty/);
  await fails(() => engine.importLog('{"moves": ['), 'bad-log', /not JSON/);
  await fails(() => engine.importLog('['.repeat(100_000)), 'bad-log', /not JSON/);
  await fails(() => engine.importLog('{"game": "connect-four", "moves": [3, 7]}'), 'bad-log', /^Move 2 /);
  await fails(() => engine.importLog(' '.repeat(3 << 20)), 'bad-log', /at most 2 MiB/);
  await fails(() => engine.importLog(untyped({ moves: [] })), 'bad-input');
});

test('a match saved in version 1 opens, and goes on', async () => {
  const match = engine.restoreMatch(SAVED, { now: () => 1_800_000_030 });
  const { game, players, moves, revision, deadline, offer } = match.state;
  assert.deepEqual(
    { game, players, moveCount: moves.length, revision, deadline, offer },
    {
      game: 'dots',
      players: ['Left', 'Right'],
      moveCount: 3,
      revision: 3,
      deadline: 1_800_000_060,
      offer: { by: 0, kind: 'draw' },
    },
  );
  assert.equal(match.save(), SAVED.trim());
  assert.equal((await match.accept(1, 'draw')).status, 'drawn');
  await refused(engine.restoreMatch(SAVED, { now: () => 1_800_000_061 }).accept(1, 'draw'), 'TooLate');
});

test('the largest finished game survives a save and a log', async () => {
  const longName = '\u0001'.repeat(256);
  const match = engine.createMatch({ game: 'dots', dots: [32, 32], matchId: longName, players: [longName, 'b'] });
  const edges = engine.legalMoves(match.state);
  const { movers } = engine.preview(match.state, edges);
  for (let start = 0, end = 1; end <= edges.length; end++) {
    if (movers[end] === movers[start]) continue;
    await match.playTurn(edges.slice(start, end));
    start = end;
  }
  assert.equal(match.state.moves.length, 1984);
  assert.deepEqual(engine.restoreMatch(match.save()).state, match.state);
  assert.deepEqual(engine.importLog(match.exportLog()).moves, edges);
});

test('a damaged save is refused', async () => {
  const saved = JSON.parse(SAVED) as { moves: unknown[] };
  const changed = (change: object): string => JSON.stringify({ ...saved, ...change });
  await fails(() => engine.restoreMatch(changed({ version: 3 })), 'bad-save', /later version/);
  const damaged = [
    '',
    'null',
    SAVED.slice(0, -20),
    SAVED + ' '.repeat(100_000),
    changed({ version: undefined }),
    changed({ referee: 'AAAA' }),
    changed({ referee: '!' }),
    changed({ players: null }),
    changed({ moves: [...saved.moves, ...saved.moves] }),
    changed({ game: 'connect-four', moves: [0, 1, 0, 1, 0, 1, 0] }),
    untyped(undefined),
  ];
  for (const text of damaged) await fails(() => engine.restoreMatch(text), 'bad-save');
});
