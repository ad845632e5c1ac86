// The quick set. `make simulate` runs as many seeds as you like.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { DEFENCES } from './defences.ts';
import { seedsFrom, simulate } from './pool.ts';
import { Totals, violationsOf } from './totals.ts';
import { edited } from './world/edits.ts';

const SEEDS = seedsFrom(1, 30);
const LIVE_SEEDS = seedsFrom(1, 14);

test('the honest player is paid what her line earns, and a seed gives the same trace twice', async () => {
  const totals = new Totals();
  const traces = new Map<number, readonly string[]>();
  const failures: string[] = [];
  await simulate(SEEDS, {}, (report) => {
    totals.add(report);
    traces.set(report.seed, report.trace);
    if (violationsOf(report)) failures.push(`${report.trace.join('\n')}\n${violationsOf(report)}`);
  });
  assert.equal(failures.length, 0, `${failures[0] ?? ''}\n${String(totals)}`);
  // A match that is called off, or excused, shows nothing.
  assert.ok((totals.excused.length + (totals.endings.get('NoShow (even)') ?? 0)) * 10 < totals.games, String(totals));

  // In another process, and after other seeds than before.
  await simulate(SEEDS.slice(-4).reverse(), {}, ({ seed, trace }) => assert.deepEqual(trace, traces.get(seed)));
});

test('in live games she is paid too, and her client leaves nothing unsettled', async () => {
  const totals = new Totals();
  const failures: string[] = [];
  await simulate(LIVE_SEEDS, { isLive: true }, (report) => {
    totals.add(report);
    if (violationsOf(report)) failures.push(`${report.trace.join('\n')}\n${violationsOf(report)}`);
  });
  assert.equal(failures.length, 0, `${failures[0] ?? ''}\n${String(totals)}`);
  assert.ok((totals.excused.length + (totals.endings.get('not started') ?? 0)) * 5 < totals.games, String(totals));
  for (const event of ['late-start', 'lost-race', 'stale-signature', 'theft'])
    assert.ok(totals.faults.has(event), event);
  for (const plot of ['abandon', 'resign', 'old-log']) assert.ok(totals.plots.has(plot), plot);
});

test('each defence is still where `make simulate-faults` takes it from', () => {
  for (const { edits } of Object.values(DEFENCES)) assert.doesNotThrow(() => edited(edits));
  assert.throws(() => edited([['index.js', 'no such text', '']]), /0 times/);
});
