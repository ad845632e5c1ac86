// Lifetimes: extending entries, losing them and restoring them.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Operation, SorobanDataBuilder, rpc, type Transaction } from '@stellar/stellar-sdk';

import { Chain } from './support/chain.ts';
import { deployMatch, deployProbe, play, read, symbol, uploadDots } from './support/contracts.ts';
import { signed } from './support/transactions.ts';

const TEMPORARY_LEDGERS = 17_280;
const PERSISTENT_LEDGERS = 2_073_600;
const LONGEST_EXTENSION = 3_110_399;

const chain = await Chain.start();
const [alice, bob] = [await chain.fund(), await chain.fund()];
const probe = await deployProbe(chain, alice);

async function liveUntil(): Promise<number | undefined> {
  return (await chain.server.getLedgerEntry(probe.getFootprint())).liveUntilLedgerSeq;
}

function extension(extendTo: number): Promise<Transaction> {
  const sorobanData = new SorobanDataBuilder().setReadOnly([probe.getFootprint()]).build();
  return chain.build(alice, [Operation.extendFootprintTtl({ extendTo })], { sorobanData });
}

test('a temporary entry is gone after a day of ledgers', async () => {
  const isJotted = (): Promise<boolean> => read(chain, alice, probe.call('is_jotted', symbol('note')));
  await chain.invoke(alice, probe.call('jot', symbol('note')));
  await chain.devnet.advance({ ledgers: TEMPORARY_LEDGERS - 1_000 });
  assert.equal(await isJotted(), true);

  await chain.devnet.advance({ ledgers: 1_000 });
  assert.equal(await isJotted(), false);
  await chain.invoke(alice, probe.call('jot', symbol('note')));
  assert.equal(await isJotted(), true);
});

test('an entry is extended for rent, up to 180 days of ledgers', async () => {
  const tx = await chain.server.prepareTransaction(await extension(LONGEST_EXTENSION));
  const { ledger, resultXdr } = await chain.succeed(signed(tx, alice));
  assert.equal(await liveUntil(), ledger + LONGEST_EXTENSION);
  assert.ok(resultXdr.feeCharged > 1_000_000n);

  await assert.rejects(chain.simulate(await extension(LONGEST_EXTENSION + 1)), /ledgers to extend to/);
});

test('an archived entry must be restored before it is extended, and simulation says how', async () => {
  await chain.devnet.advance({ ledgers: LONGEST_EXTENSION + 1 });
  assert.equal(await liveUntil(), 0);

  const simulation = await chain.simulate(await extension(LONGEST_EXTENSION));
  assert.ok(rpc.Api.isSimulationRestore(simulation));
  const sorobanData = simulation.restorePreamble.transactionData.build();
  const restoration = await chain.build(alice, [Operation.restoreFootprint({})], { sorobanData });
  const { ledger } = await chain.succeed(signed(restoration, alice));
  assert.equal(await liveUntil(), ledger + PERSISTENT_LEDGERS - 1);
});

test("an archived match is restored by the next move, at the mover's cost, and plays on", async () => {
  const match = await deployMatch(chain, await uploadDots(chain, alice), 3, [alice, bob]);
  const ordinary = await chain.invoke(
    alice,
    play(match, alice, [
      [0, 0],
      [1, 0],
    ]),
  );
  const reply = play(match, bob, [
    [1, 0],
    [2, 0],
  ]);
  const preparedInTime = await chain.prepare(bob, reply);
  await chain.devnet.advance({ ledgers: PERSISTENT_LEDGERS });

  assert.deepEqual(await chain.outcome(preparedInTime), ['txFailed', 'invokeHostFunctionEntryArchived']);
  const restoring = await chain.invoke(bob, reply);
  assert.ok(restoring.resultXdr.feeCharged > 100n * ordinary.resultXdr.feeCharged);

  const next = await chain.invoke(
    alice,
    play(match, alice, [
      [0, 1],
      [1, 1],
    ]),
  );
  assert.ok(next.resultXdr.feeCharged < 2n * ordinary.resultXdr.feeCharged);
  assert.equal((await read<{ move_count: number }>(chain, alice, match.call('get_state'))).move_count, 3);
});
