// The rent rate and the lifetimes.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { Operation, hash, xdr } from '@stellar/stellar-sdk';

import { startDevnet, type DevnetOptions } from '../support/devnet.ts';
import { Chain } from './support/chain.ts';
import { DOTS_WASM } from './support/contracts.ts';

async function upload(options: DevnetOptions): Promise<{ fee: number; days: number }> {
  const chain = await Chain.start(options);
  const wasm = readFileSync(DOTS_WASM);
  const { resultXdr, ledger } = await chain.invoke(await chain.fund(), Operation.uploadContractWasm({ wasm }));
  const key = xdr.LedgerKey.contractCode(new xdr.LedgerKeyContractCode({ hash: hash(wasm) }));
  const { liveUntilLedgerSeq = 0 } = await chain.server.getLedgerEntry(key);
  return { fee: Number(resultXdr.feeCharged), days: (liveUntilLedgerSeq - ledger + 1) / 17_280 };
}

test("an upload's price follows the rent rate and the lifetime", async () => {
  const usual = await upload({});
  const cheap = await upload({ rentRate: 1_000 });
  const brief = await upload({ lifetimes: 'testnet' });
  assert.deepEqual([usual.days, cheap.days, brief.days], [120, 120, 7]);
  assert.equal(Math.round(usual.fee / cheap.fee), 12);
  assert.equal(Math.round(usual.fee / brief.fee), 17);
});

test("a rate below the protocol's floor is refused", async () => {
  await assert.rejects(startDevnet({ rentRate: 999 }), /--rent-rate/);
});
