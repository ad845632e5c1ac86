// Two players who collect the same matches, at the same time or not.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { Keypair } from '@stellar/stellar-sdk';
import { type Arena, openArena } from 'dots-and-boxes-client/arena';

import { STAKE, startArenaWorld } from './support.ts';

const world = await startArenaWorld();
const { alice, bob, devnet, host } = world;

/** Plays a match for each seat given, which resigns it. Alice is seat 0. */
async function lose(...losers: (0 | 1)[]): Promise<string[]> {
  const addresses: string[] = [];
  for (const loser of losers) {
    const address = await world.start(alice, bob);
    await (await host.join(address, { signer: loser === 0 ? alice : bob })).resign(loser);
    addresses.push(address);
  }
  return addresses;
}

const arenaAt = async (rpcUrl: string): Promise<Arena> =>
  openArena((await world.client({ rpcUrl, pollMilliseconds: 400 })).network, world.arena.address);

const RACES: Record<string, { losers: (0 | 1)[]; pots: bigint[] }> = {
  'five games that both have won some of': { losers: [1, 1, 0, 1, 1], pots: [4n, 1n] },
  'five games that one has won': { losers: [1, 1, 1, 1, 1], pots: [5n, 0n] },
  'a single game': { losers: [1], pots: [1n, 0n] },
};

for (const [name, { losers, pots }] of Object.entries(RACES)) {
  test(`both players collect ${name} at once: each is settled once, and no call fails`, async (t) => {
    await lose(...losers);
    // A first call waits for the other player's, if one is coming, as within one ledger of a public network.
    const [relay, both] = [await world.relay(t), Promise.withResolvers<undefined>()];
    relay.on(
      'sendTransaction',
      async ({ pass }) => {
        setTimeout(both.resolve, relay.sent().length > 1 ? 0 : 1000);
        await both.promise;
        return pass();
      },
      2,
    );
    const startLedger = (await devnet.advance({})).sequence;
    const collect = async (player: Keypair): Promise<bigint> => (await arenaAt(relay.url)).collect(player);
    assert.deepEqual(
      await Promise.all([alice, bob].map(collect)),
      pots.map((count) => count * 2n * STAKE),
    );
    const { transactions } = await devnet.call<{ transactions: { status: string }[] }>('getTransactions', {
      startLedger,
    });
    assert.deepEqual(
      transactions.map(({ status }) => status),
      new Array<string>(losers.length + pots.filter((count) => count > 0n).length).fill('SUCCESS'),
    );
  });
}

test('a lone collector is paid first, never waits, and settles the newest lost match first', async (t) => {
  const [older = '', newer = ''] = await lose(1, 1, 0);
  const { network } = await world.client();
  const pause = t.mock.method(network, 'pause');
  const arena = await openArena(network, world.arena.address);
  const steps: string[] = [];
  const skipped: string[] = [];
  const leaving = new AbortController();
  const paid = await arena.collect(bob, {
    signal: leaving.signal,
    onStep: (step) => steps.push(step) === 4 && leaving.abort(),
    onSkip: (_, subject) => skipped.push(subject),
  });
  assert.deepEqual(steps, ['settle', 'withdraw', 'settle', 'settle']);
  assert.deepEqual([paid, pause.mock.callCount(), skipped], [2n * STAKE, 0, [older]]);
  assert.equal((await arena.getMatch(newer)).stage, 'settled');
});
