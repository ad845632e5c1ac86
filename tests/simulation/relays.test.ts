// Whole matches between honest clients, through relays with the limits and habits of public ones.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';

import type { Pairing, Played } from './pair.ts';

const QUICK = { seed: 1, moveSeconds: 30, turnSeconds: 2 } as const;
const PAIRINGS = {
  least: { ...QUICK, limits: 'least' },
  byEdge: { ...QUICK, seed: 2, limits: 'least', isByEdge: true },
  noteguard: { ...QUICK, moveSeconds: 60, limits: 'noteguard' },
  khatru: { ...QUICK, limits: 'khatru', lastMove: 24 },
  slow: { ...QUICK, moveSeconds: 600, turnSeconds: 200, limits: 'khatru', lastMove: 3 },
  shared: { ...QUICK, limits: 'shared', lastMove: 6 },
  withheld: { ...QUICK, moveSeconds: 600, limits: 'none', withholds: true, lastMove: 3 },
  released: { ...QUICK, limits: 'none', hasReleasedOpponent: true, lastMove: 4 },
} satisfies Record<string, Pairing>;
const OFF_CHAIN = ['create', 'open_channel', 'finish_channel'];

const { stdout } = await promisify(execFile)(process.execPath, [
  '--import',
  new URL('world/native-signing.ts', import.meta.url).href,
  join(import.meta.dirname, 'pair.ts'),
  JSON.stringify(Object.values(PAIRINGS)),
]);
const results = JSON.parse(stdout) as Played[];
const played = (name: keyof typeof PAIRINGS): Played => results[Object.keys(PAIRINGS).indexOf(name)] as Played;

test('at two seconds a turn, 6x6 dots finishes off chain under 10 events and then 8 a minute', (t) => {
  for (const match of [played('least'), played('byEdge')]) {
    t.diagnostic(JSON.stringify(match));
    assert.deepEqual([match.reason, match.calls, match.refusals.filters], ['played', OFF_CHAIN, 0]);
    assert.ok(match.refusals.events <= 2, 'each player is told to wait once at most');
  }
  assert.ok(played('byEdge').refusals.events > 0, 'the limit was reached');
});

test("under noteguard's limit every turn goes through the relay", (t) => {
  const match = played('noteguard');
  t.diagnostic(JSON.stringify(match));
  assert.deepEqual([match.reason, match.calls.includes('play_turn')], ['played', false]);
  assert.ok(match.refusals.events > 0 && match.refusals.events <= 6);
});

test("a quick match outruns khatru's limit, and goes on on chain", () => {
  const { turns, retreats, reason } = played('khatru');
  assert.deepEqual([turns >= 24, retreats[0], reason], [true, 'relay-away', undefined]);
});

test("a slow match stays inside khatru's limits, with one event a turn", () => {
  const { turns, events, refusals, retreats } = played('slow');
  assert.deepEqual([turns, events, refusals, retreats], [3, 3, { events: 0, filters: 0 }, [null, null]]);
});

test('a request that is refused for its rate is made again later, on the same connection', () => {
  const { turns, connections, refusals, retreats } = played('shared');
  assert.deepEqual([turns, connections, refusals.filters, retreats], [6, 2, 4, [null, null]]);
});

test('a relay that withholds events is blamed, and not the opponent', () => {
  const { turns, retreats } = played('withheld');
  assert.deepEqual([turns, retreats[0]], [3, 'relay-away']);
});

test("against the last release's kind of event, a match is played on chain after one move's time", () => {
  const { turns, retreats, reason } = played('released');
  assert.deepEqual([turns, retreats.includes('overrun'), reason], [4, true, undefined]);
});
