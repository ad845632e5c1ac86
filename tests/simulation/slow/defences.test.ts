// The simulation finds each fault when its fix is taken out.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { type Defence, DEFENCES } from '../defences.ts';
import { seedsFrom, simulate } from '../pool.ts';
import { storyOf } from '../story.ts';
import { replayOf, violationsOf } from '../totals.ts';

const MAX_TRIES = 25;
const STORIES = seedsFrom(1, 5000).map((seed) => ({ seed, story: storyOf(seed) }));

async function seedThatMisses({ edits, suits, sign }: Defence): Promise<number | undefined> {
  const seeds = STORIES.flatMap(({ seed, story }) => (suits(story) ? [seed] : [])).slice(0, MAX_TRIES);
  let found: number | undefined;
  await simulate(seeds, { edits }, ({ seed, games }) => {
    if (!games.some(({ violations }) => violations.some((violation) => violation.startsWith(sign)))) return;
    found = seed;
    // No more are needed.
    seeds.length = 0;
  });
  return found;
}

for (const [name, defence] of Object.entries(DEFENCES)) {
  test(`a seed fails without ${name}, and passes with it`, async (context) => {
    const seed = await seedThatMisses(defence);
    assert.ok(seed !== undefined, `None of ${MAX_TRIES} seeds found it.`);
    context.diagnostic(replayOf(seed, name));
    await simulate([seed], {}, (report) => assert.equal(violationsOf(report), ''));
  });
}
