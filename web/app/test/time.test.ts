import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';

import { pauseToPoll } from '../src/base/time.ts';

test('a hidden page waits longer to poll, but only until it is shown', async (context) => {
  const page = Object.assign(new EventTarget(), { hidden: true });
  Object.assign(globalThis, { document: page });
  context.mock.timers.enable({ apis: ['setTimeout'] });
  let polls = 0;
  void pauseToPoll(500).then(() => (polls += 1));
  for (const milliseconds of [500, 4000]) {
    context.mock.timers.tick(milliseconds);
    await settle();
  }
  assert.equal(polls, 0);
  page.dispatchEvent(new Event('visibilitychange'));
  await settle();
  assert.equal(polls, 1);
});
