// How long entries live before they are archived, and the two operations that pay for more.

import { Operation, SorobanDataBuilder, xdr } from '@stellar/stellar-sdk';

import type { Renewal } from '../../wasm/wire_model.js';
import { ClientError } from '../engine/errors.ts';
import { badInput, count } from '../engine/input.ts';
import { loadRules } from '../engine/load.ts';
import { rules } from '../engine/modules.ts';
import { askWasm } from '../engine/wasm.ts';
import type { Transactions } from '../outbox/outbox.ts';
import type { Lifetimes, Rented } from './api.ts';
import { codeKey, instanceKey } from './code.ts';
import { contractOf, hashOf } from './input.ts';
import type { Rpc } from './rpc.ts';
import type { Job } from './simulation.ts';

/** In ledgers: what a new or restored entry gets, and the most that any can be extended to. */
async function lifetimeLimits(rpc: Rpc): Promise<{ fresh: number; longest: number }> {
  const setting = new xdr.LedgerKeyConfigSetting({ configSettingId: xdr.ConfigSettingId.configSettingStateArchival });
  const { entry } = await rpc.entry(xdr.LedgerKey.configSetting(setting));
  if (entry?.type !== 'configSetting' || entry.value.type !== 'configSettingStateArchival') {
    throw new ClientError('unreachable', "The RPC does not give the network's lifetimes.");
  }
  const { minPersistentTtl, maxEntryTtl } = entry.value.value;
  return { fresh: minPersistentTtl, longest: maxEntryTtl - 1 };
}

async function ledgersLeft(rpc: Rpc, key: xdr.LedgerKey): Promise<number | 'archived' | 'missing'> {
  const { entries, latestLedger } = await rpc.askCurrent((server) => server.getLedgerEntries(key));
  if (entries[0] === undefined) return 'missing';
  const left = (entries[0].liveUntilLedgerSeq ?? 0) - latestLedger;
  return left > 0 ? left : 'archived';
}

/** Neither this nor a restoration charges rent for what is already paid, so a repeat does no harm. */
function extension(key: xdr.LedgerKey, extendTo: number): Job {
  const footprint = new SorobanDataBuilder().setReadOnly([key]).build();
  return { purpose: 'extend', isNamed: true, operation: Operation.extendFootprintTtl({ extendTo }), footprint };
}

function restoration(key: xdr.LedgerKey): Job {
  const footprint = new SorobanDataBuilder().setReadWrite([key]).build();
  return { purpose: 'restore', isNamed: true, operation: Operation.restoreFootprint({}), footprint };
}

const keyOf = (entry: Rented): xdr.LedgerKey =>
  'wasmHash' in entry ? codeKey(hashOf(entry.wasmHash)) : instanceKey(contractOf(entry.address));

export function lifetimesOf(transactions: Transactions): Lifetimes {
  const { rpc } = transactions;

  /** The jobs that leave the entry `ledgers` to live, in order. */
  async function jobsFor(
    entry: Rented,
    ledgers: number,
  ): Promise<{ jobs: Job[]; price: (firstFee: bigint) => bigint }> {
    const key = keyOf(entry);
    const [left, { fresh, longest }] = await Promise.all([ledgersLeft(rpc, key), lifetimeLimits(rpc), loadRules()]);
    if (count(ledgers, 'A lifetime') > longest) throw badInput(`This network extends to at most ${longest} ledgers.`);
    if (left === 'missing') throw new ClientError('not-found', 'This network has no such code or contract.');
    const remaining = left === 'archived' ? 0 : left;
    const plan = askWasm(rules.renewal, remaining, ledgers, fresh) as Renewal;
    return {
      jobs: [...(plan.restores ? [restoration(key)] : []), ...(plan.extends ? [extension(key, ledgers)] : [])],
      price: (firstFee) => rules.renewal_price(remaining, ledgers, fresh, firstFee),
    };
  }

  return {
    left: async (entry) => ledgersLeft(rpc, keyOf(entry)),
    initial: async () => (await lifetimeLimits(rpc)).fresh,
    longest: async () => (await lifetimeLimits(rpc)).longest,

    async quote(entry, ledgers, signer) {
      const { jobs, price } = await jobsFor(entry, ledgers);
      if (jobs[0] === undefined) return 0n;
      const { fee } = await transactions.quote(jobs[0], signer);
      return price(fee);
    },

    async extend(entry, ledgers, signer, { signal, deadline, highestBid } = {}) {
      let paid = 0n;
      for (const job of (await jobsFor(entry, ledgers)).jobs) {
        paid += BigInt((await transactions.send(job, signer, { signal, deadline, highestBid })).fee);
      }
      return paid;
    },
  };
}
