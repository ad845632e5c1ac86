// The quick set. `make simulate` runs as many seeds as you like.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { seedsFrom, simulate } from './pool.ts';
import { Totals, violationsOf } from './totals.ts';

const SEEDS = seedsFrom(1, 30);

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
