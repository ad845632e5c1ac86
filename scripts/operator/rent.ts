// How long entries live, and the two operations that pay for more.

import { Operation, SorobanDataBuilder, xdr } from '@stellar/stellar-sdk';

import type { Rpc } from '../../web/client/src/network/rpc.ts';

/** At five seconds a ledger. */
export const LEDGERS_PER_DAY = 17_280;

export interface RentPayment {
  readonly purpose: 'extend' | 'restore';
  readonly operation: xdr.Operation;
  readonly footprint: xdr.SorobanTransactionData;
}

/** In ledgers: what a new or restored entry gets, and the most that any can be extended to. */
export async function lifetimeLimits(rpc: Rpc): Promise<{ fresh: number; longest: number }> {
  const setting = new xdr.LedgerKeyConfigSetting({ configSettingId: xdr.ConfigSettingId.configSettingStateArchival });
  const { entry } = await rpc.entry(xdr.LedgerKey.configSetting(setting));
  if (entry?.type !== 'configSetting' || entry.value.type !== 'configSettingStateArchival') {
    throw new Error("the RPC does not give the network's lifetimes");
  }
  const { minPersistentTtl, maxEntryTtl } = entry.value.value;
  return { fresh: minPersistentTtl, longest: maxEntryTtl - 1 };
}

export async function ledgersLeft(rpc: Rpc, key: xdr.LedgerKey): Promise<number | 'archived' | 'missing'> {
  const { entries, latestLedger } = await rpc.askCurrent((server) => server.getLedgerEntries(key));
  if (entries[0] === undefined) return 'missing';
  const left = (entries[0].liveUntilLedgerSeq ?? 0) - latestLedger;
  return left > 0 ? left : 'archived';
}

export function extension(key: xdr.LedgerKey, extendTo: number): RentPayment {
  const footprint = new SorobanDataBuilder().setReadOnly([key]).build();
  return { purpose: 'extend', operation: Operation.extendFootprintTtl({ extendTo }), footprint };
}

export function restoration(key: xdr.LedgerKey): RentPayment {
  const footprint = new SorobanDataBuilder().setReadWrite([key]).build();
  return { purpose: 'restore', operation: Operation.restoreFootprint({}), footprint };
}
