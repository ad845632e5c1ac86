// How long entries live, and the two operations that pay for more. The client itself sends neither.

import {
  Account,
  BASE_FEE,
  Operation,
  rpc as sdk,
  SorobanDataBuilder,
  TransactionBuilder,
  xdr,
} from '@stellar/stellar-sdk';

import { repriced } from '../../web/client/src/network/envelope.ts';
import { isCurable, transactionFailure } from '../../web/client/src/network/failures.ts';
import { OUTBID_FACTOR, plan, raisedBid } from '../../web/client/src/network/plan.ts';
import type { Rpc } from '../../web/client/src/network/rpc.ts';
import { approve, type Approver } from '../../web/client/src/outbox/approval.ts';
import { type Bidder, deliver, unconfirmed } from '../../web/client/src/outbox/delivery.ts';
import { expiryOf } from '../../web/client/src/outbox/proof.ts';

/** At five seconds a ledger. */
export const LEDGERS_PER_DAY = 17_280;
const ATTEMPTS = 3;
const PATIENCE_SECONDS = 4;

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

export async function resourcesOf(
  rpc: Rpc,
  payer: string,
  { operation, footprint }: RentPayment,
): Promise<xdr.SorobanTransactionData> {
  const options = { fee: BASE_FEE, networkPassphrase: rpc.passphrase, sorobanData: footprint };
  const draft = new TransactionBuilder(new Account(payer, '0'), options).addOperation(operation).setTimeout(0).build();
  const simulation = await rpc.askCurrent((server) => server.simulateTransaction(draft));
  if (sdk.Api.isSimulationError(simulation)) throw new Error(`the rent cannot be priced: ${simulation.error}`);
  return simulation.transactionData.build();
}

/** Gives the fee. Either operation charges no rent for what is already paid, so a repeat does no harm. */
export async function payRent(approver: Approver, payer: string, payment: RentPayment): Promise<bigint> {
  const { rpc } = approver;
  for (let attempts = 1; ; attempts++) {
    const { main } = await plan(rpc, payment, { payer, player: payer }, { deadline: rpc.clock.now() });
    const draft = { ...main, resources: await resourcesOf(rpc, payer, payment) };
    let bid = await raisedBid(rpc, draft, main.bid / OUTBID_FACTOR);
    const signed = await approve(approver, repriced(draft, bid, false));
    const parcel = { versions: [signed], sinceLedger: draft.sinceLedger };
    const bidder: Bidder = {
      patienceSeconds: PATIENCE_SECONDS,
      async raise() {
        const dearer = await raisedBid(rpc, draft, bid);
        if (dearer <= bid) return undefined;
        bid = dearer;
        return approve(approver, repriced(draft, bid, true), { expiry: expiryOf(parcel), toWrap: signed }).catch(
          () => undefined,
        );
      },
      record: () => Promise.resolve(),
    };
    const fate = await deliver(rpc, payment.purpose, parcel, bidder);
    if (fate.type === 'applied') return BigInt(fate.fee);
    if (fate.type === 'unknown') throw unconfirmed(payment.purpose, fate.hash);
    if (attempts === ATTEMPTS || !isCurable(fate.code))
      throw transactionFailure(fate.code, { address: payer, hash: fate.hash });
  }
}
