// Two players who collect the same matches at the same time.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { openArena } from 'dots-and-boxes-client/arena';

import { STAKE, startArenaWorld } from './support.ts';

const world = await startArenaWorld();
const { alice, bob, devnet, host } = world;

test('both players collect five games at once: each is settled once, and no call fails', async (t) => {
  for (const loser of [1, 1, 0, 1, 1] as const) {
    const address = await world.start(alice, bob);
    await (await host.join(address, { signer: loser === 0 ? alice : bob })).resign(loser);
  }
  // Neither's first call lands before both have been simulated, as within one ledger of a public network.
  const [relay, both] = [await world.relay(t), Promise.withResolvers<undefined>()];
  relay.on(
    'sendTransaction',
    async ({ pass }) => {
      if (relay.sent().length > 1) both.resolve(undefined);
      await both.promise;
      return pass();
    },
    2,
  );
  const startLedger = (await devnet.advance({})).sequence;
  const paid = await Promise.all(
    [alice, bob].map(async (player) => {
      const { network } = await world.client({ rpcUrl: relay.url, pollMilliseconds: 400 });
      return (await openArena(network, world.arena.address)).collect(player);
    }),
  );
  assert.deepEqual(paid, [8n * STAKE, 2n * STAKE]);
  const { transactions } = await devnet.call<{ transactions: { status: string }[] }>('getTransactions', {
    startLedger,
  });
  assert.deepEqual(
    transactions.map(({ status }) => status),
    new Array<string>(5 + 2).fill('SUCCESS'),
  );
});
