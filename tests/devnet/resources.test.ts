// A contract call is held to what it declared, and to mainnet's limits, and pays for what it uses.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  Address,
  Asset,
  Contract,
  Memo,
  Operation,
  SorobanDataBuilder,
  hash,
  rpc,
  xdr,
  type Transaction,
} from '@stellar/stellar-sdk';

import { PASSPHRASE } from '../support/devnet.ts';
import { Chain } from './support/chain.ts';
import { address, deployProbe, symbol, u32 } from './support/contracts.ts';
import { reason, resultCodes } from './support/results.ts';
import { feeBump, payment, signed } from './support/transactions.ts';

const chain = await Chain.start();
const [alice, bob] = [await chain.fund(), await chain.fund()];
const probe = await deployProbe(chain, alice);
const OVER = 'invokeHostFunctionResourceLimitExceeded';

type Spoil = (declared: SorobanDataBuilder) => void;
type Amounts = Record<'instructions' | 'diskReadBytes' | 'writeBytes', number>;

const store = (key: string, length: number): xdr.Operation => probe.call('store', symbol(key), u32(length));

function declaring(change: (advised: Amounts) => Partial<Amounts>): Spoil {
  return (declared) => {
    const { instructions, diskReadBytes, writeBytes } = declared.build().resources;
    const advised = { instructions, diskReadBytes, writeBytes };
    const amounts = { ...advised, ...change(advised) };
    declared.setResources(amounts.instructions, amounts.diskReadBytes, amounts.writeBytes);
  };
}

/** The call fails in a ledger, and its source's fee and sequence number are all that change. */
async function assertFails(tx: Transaction, code: string, why: RegExp): Promise<void> {
  const before = await chain.account(alice);
  const failed = await chain.include(tx);
  assert.deepEqual(resultCodes(failed.resultXdr), ['txFailed', code]);
  assert.match(reason(failed.diagnosticEventsXdr), why);

  const fee = failed.resultXdr.feeCharged;
  assert.ok(fee > 100n);
  assert.deepEqual(await chain.account(alice), { balance: before.balance - fee, sequence: before.sequence + 1n });
  await assert.rejects(chain.server.getContractData(probe, symbol('never')), { code: 404 });
  assert.deepEqual((await chain.server.getEvents({ startLedger: failed.ledger, filters: [] })).events, []);
}

async function assertInvalid(tx: Transaction, why: RegExp): Promise<void> {
  assert.deepEqual(await chain.refusal(tx), ['txSorobanInvalid']);
  assert.match(reason((await chain.server.sendTransaction(tx)).diagnosticEvents), why);
}

test('a call cannot touch an entry outside its footprint, nor write a read-only one', async () => {
  const leftOut: Spoil = (declared) => declared.setReadWrite([]);
  const readOnly: Spoil = (declared) =>
    declared.setFootprint([...declared.getReadOnly(), ...declared.getReadWrite()], []);
  for (const spoil of [leftOut, readOnly]) {
    const tx = await chain.prepare(alice, store('never', 8), spoil);
    await assertFails(tx, 'invokeHostFunctionTrapped', /Storage, ExceededLimit/);
  }
});

test('a call cannot use more instructions than it declared', async () => {
  const halved = declaring(({ instructions }) => ({ instructions: Math.floor(instructions / 2) }));
  await assertFails(await chain.prepare(alice, store('never', 8), halved), OVER, /Budget, ExceededLimit/);
});

test('a call cannot write one byte more than it declared', async () => {
  const short = declaring(({ writeBytes }) => ({ writeBytes: writeBytes - 1 }));
  await assertFails(await chain.prepare(alice, store('never', 8), short), OVER, /^bytes written/);
});

test('a call cannot read more from disk than it declared', async () => {
  const balance = new Contract(Asset.native().contractId(PASSPHRASE)).call('balance', address(bob));
  const tx = await chain.prepare(
    alice,
    balance,
    declaring(() => ({ diskReadBytes: 0 })),
  );
  await assertFails(tx, OVER, /^bytes read from disk/);
});

test('a call may have 40 MiB of memory and no more', async () => {
  const grow = (mib: number): xdr.Operation => probe.call('grow', u32(mib * 16));
  const { transactionData } = await chain.simulate(await chain.build(alice, [grow(39)]));
  const sorobanData = transactionData.setResources(400_000_000, 0, 0).setResourceFee(1_000_000).build();
  const growing = async (mib: number): Promise<Transaction> =>
    signed(await chain.build(alice, [grow(mib)], { sorobanData }), alice);

  await chain.succeed(await growing(39));
  await assertFails(await growing(40), OVER, /Budget, ExceededLimit/);
});

test('simulation adds the instruction leeway that is asked for', async () => {
  const tx = await chain.build(alice, [probe.call('now')]);
  const instructions = async (cpuInstructions: number): Promise<number> => {
    const simulation = await chain.server.simulateTransaction(tx, { cpuInstructions });
    assert.ok(rpc.Api.isSimulationSuccess(simulation));
    return simulation.transactionData.build().resources.instructions;
  };
  assert.equal((await instructions(1_050_000)) - (await instructions(0)), 1_000_000);
  assert.equal(await instructions(2 ** 32 - 1), 2 ** 32 - 1);
});

test('a return value may have 16 KiB and no more', async () => {
  // In XDR, bytes come after eight of their own.
  await chain.invoke(alice, probe.call('zeros', u32(16_384 - 8)));
  const tx = await chain.prepare(alice, probe.call('zeros', u32(16_384 - 7)));
  await assertFails(tx, OVER, /events and return value: 16388 is over the limit of 16384/);
});

test('events count toward the same 16 KiB', async () => {
  const tx = await chain.prepare(alice, probe.call('emit', symbol('a'), symbol('b'), u32(16_384)));
  await assertFails(tx, OVER, /^bytes of events and return value/);
});

test('an entry may have 64 KiB and no more', async () => {
  await chain.invoke(alice, store('large', 65_000));
  await assertFails(await chain.prepare(alice, store('never', 65_536)), OVER, /^bytes in an entry/);
});

test("a declaration over mainnet's limits is refused", async () => {
  const excesses: [Partial<Amounts>, RegExp][] = [
    [{ instructions: 400_000_001 }, /^instructions/],
    [{ diskReadBytes: 200_001 }, /^bytes read from disk/],
    [{ writeBytes: 132_097 }, /^bytes written/],
  ];
  for (const [amounts, why] of excesses) {
    await assertInvalid(
      await chain.prepare(
        alice,
        store('never', 8),
        declaring(() => amounts),
      ),
      why,
    );
  }
  const longKey = probe.call('store', xdr.ScVal.scvString('k'.repeat(250)), u32(1));
  await assertInvalid(await chain.prepare(alice, longKey), /^bytes in a key/);
  const twice: Spoil = (declared) => declared.appendFootprint(declared.getReadWrite(), []);
  await assertInvalid(await chain.prepare(alice, store('never', 8), twice), /twice/);
});

test('a footprint may have 400 entries, of which 200 are written', async () => {
  const padded = (readOnly: number, readWrite: number): Promise<Transaction> => {
    const keys = Array.from({ length: readOnly + readWrite }, (_, index) =>
      new Contract(Address.contract(hash(Buffer.from(String(index)))).toString()).getFootprint(),
    );
    return chain.prepare(alice, probe.call('now'), (declared) => {
      declared.appendFootprint(keys.slice(0, readOnly), keys.slice(readOnly));
      declared.setResources(400_000_000, 0, 0).setResourceFee(10_000_000);
    });
  };
  // The call's own instance and code are two more.
  await chain.succeed(await padded(198, 200));
  await assertInvalid(await padded(199, 200), /^footprint entries/);
  await assertInvalid(await padded(0, 201), /^entries written/);
});

test('Wasm over 128 KiB is refused', async () => {
  const sorobanData = new SorobanDataBuilder().setResourceFee(10_000_000).build();
  const upload = Operation.uploadContractWasm({ wasm: Buffer.alloc(131_073) });
  const tx = signed(await chain.build(alice, [upload], { sorobanData }), alice);
  assert.deepEqual(await chain.refusal(tx), ['txFailed', 'invokeHostFunctionMalformed']);
});

test('the resource fee must cover the declaration, and then the rent', async () => {
  const offering = (fee: number): Promise<Transaction> =>
    chain.prepare(alice, store('never', 1_000), (declared) => declared.setResourceFee(fee));
  await assertInvalid(await offering(1_000), /declared resources cost/);
  await assertFails(await offering(100_000), 'invokeHostFunctionInsufficientRefundableFee', /rent and events/);
});

test('what a call does not spend is refunded, to the payer of a fee bump if there is one', async () => {
  const plain = await chain.invoke(alice, store('plain', 8));
  const generous = await chain.prepare(alice, store('extra', 8), (declared) => declared.setResourceFee(90_000_000));
  const [source, payer] = [await chain.account(alice), await chain.account(bob)];

  const { feeCharged } = (await chain.succeed(feeBump(generous, bob))).resultXdr;
  assert.equal(feeCharged, plain.resultXdr.feeCharged + 100n);
  assert.equal((await chain.account(bob)).balance, payer.balance - feeCharged);
  assert.equal((await chain.account(alice)).balance, source.balance);
});

test('a call must be alone, declare its resources and carry no memo', async () => {
  const call = probe.call('now');
  const sorobanData = (await chain.simulate(await chain.build(alice, [call]))).transactionData.build();
  const undeclared = await chain.build(alice, [call]);
  const accompanied = await chain.build(alice, [call, payment(bob)], { sorobanData });
  for (const tx of [undeclared, accompanied]) assert.deepEqual(await chain.refusal(signed(tx, alice)), ['txMalformed']);

  const noted = await chain.build(alice, [call], { sorobanData, memo: Memo.text('hello') });
  await assertInvalid(signed(noted, alice), /no memo/);
  for (const tx of [noted, accompanied]) {
    assert.ok(rpc.Api.isSimulationError(await chain.server.simulateTransaction(tx)));
  }
});
