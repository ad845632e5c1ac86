// One transaction's signed versions. Each bids more than the last, and they share a sequence number and a time limit.

import { TransactionBuilder } from '@stellar/stellar-sdk';

import { toHex } from '../network/hex.ts';
import { innerOf, type Signed } from '../network/signer.ts';
import type { OutboxEntry } from './api.ts';
import type { Window } from './fate.ts';

export interface Versions {
  /** At least one. */
  readonly signed: readonly Signed[];
  readonly sinceLedger: number;
}

export const hashOf = (signed: Signed): string => toHex(signed.hash());
export const lastOf = ({ signed }: Versions): Signed => signed.at(-1) as Signed;

export function windowOf(versions: Versions): Window {
  const { sequence, timeBounds } = innerOf(lastOf(versions));
  const { sinceLedger, signed } = versions;
  return { sequence: BigInt(sequence), sinceLedger, maxTime: Number(timeBounds?.maxTime), isRebid: signed.length > 1 };
}

/** Undefined for a damaged entry, which must not hold its account up for good. */
export function versionsIn({ envelopes, sinceLedger, network }: OutboxEntry): Versions | undefined {
  try {
    const signed = envelopes.map((envelope) => TransactionBuilder.fromXdr(envelope, network));
    return signed.length > 0 && Number.isInteger(sinceLedger) ? { signed, sinceLedger } : undefined;
  } catch {
    return undefined;
  }
}
