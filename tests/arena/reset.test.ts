// A test network that is reset, and gets its arena back at the same address.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Asset } from '@stellar/stellar-sdk';
import { type Arena, openArena } from 'dots-and-boxes-client/arena';
import { Client as ArenaBindings } from 'dots-and-boxes-client/bindings/arena';

import { wasmOf } from '../client/support/world.ts';
import { until } from '../devnet/support/until.ts';
import { STAKE, startArenaWorld } from './support.ts';

const world = await startArenaWorld();
const { alice, devnet } = world;

/** Deploys the arena, and has Alice take back a stake there. */
async function hostAndCancel(stake: bigint): Promise<Arena> {
  const { network } = await world.client();
  await network.requestAirdrop(alice.publicKey());
  const upload = (name: string): Promise<string> => network.upload(wasmOf(name), alice);
  const args = {
    token: Asset.native().contractId(devnet.passphrase),
    dots_wasm: Buffer.from(await upload('dots'), 'hex'),
    connect_four_wasm: Buffer.from(await upload('connect_four'), 'hex'),
  };
  const deployment = { wasmHash: await upload('arena'), args, salt: new Uint8Array(32) };
  const arena = await openArena(network, await network.deploy(ArenaBindings, deployment, alice));
  await arena.cancel(await arena.challenge(world.terms({ stake }), alice), alice);
  return arena;
}

test("neither a save nor a running watcher keeps the earlier network's refunds", async () => {
  const before = await hostAndCancel(STAKE);
  const running = (await world.client()).watchGames(alice.publicKey(), { arena: before });
  assert.equal((await running.list()).refunds[0]?.stake, STAKE);
  const saved = running.save();
  const { closeTime } = await devnet.advance({});
  await until('the clock has passed that ledger', () => Date.now() / 1000 > closeTime + 1);
  await devnet.restart();
  await assert.rejects(running.list(), { name: 'ClientError' });

  const arena = await hostAndCancel(1n);
  // A running client takes no answer from before a ledger that it has seen.
  await devnet.advance({ ledgers: 100 });
  assert.equal(arena.address, before.address);
  const reopened = (await world.client()).watchGames(alice.publicKey(), { arena, saved });
  for (const watcher of [reopened, running]) {
    assert.deepEqual(
      (await watcher.list()).refunds.map(({ stake }) => stake),
      [1n],
    );
  }
});
