// One account in several matches at once, at a real network's five seconds a ledger.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { playOn } from '../support/busy.ts';
import { CONNECT_FOUR, startWorld } from '../support/world.ts';

const world = await startWorld({ ledgerSeconds: 5 });

/** Each match has another opponent, who creates it, starts, and answers at once. */
async function simultaneous(count: number, withKeys: boolean): Promise<void> {
  const [me, ...opponents] = await Promise.all(Array.from({ length: count + 1 }, world.fundedKey));
  const client = await world.client({ signer: me, pollMilliseconds: 1000 });
  const matches = await Promise.all(
    opponents.map(async (signer) => {
      const players = [signer.publicKey(), me?.publicKey() ?? ''] as const;
      const theirs = await (
        await world.client({ signer, pollMilliseconds: 1000 })
      ).create({ ...CONNECT_FOUR, players, moveSeconds: 30 });
      const mine = await client.join(theirs.address);
      if (withKeys) {
        const key = client.sessionKey();
        await key.fund(10_000_000n, signer);
        await mine.setDelegate(key);
      }
      return [theirs, mine];
    }),
  );
  const ends = await Promise.all(matches.flat().map(playOn));
  assert.deepEqual(
    ends.map(({ outcome }) => outcome?.reason),
    new Array(2 * count).fill('played'),
  );
}

test('no deadline is missed', { concurrency: true }, async (t) => {
  await Promise.all([
    t.test('in four 30-second matches, with one account', () => simultaneous(4, false)),
    t.test('in eight, with a session key for each', () => simultaneous(8, true)),
  ]);
});
