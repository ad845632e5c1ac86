// What the network's answers prove about a transaction that it does not show. Nothing here asks or waits.
//
// An answer may be stale, and a refusal may be that of a second copy, so "it did not apply" rests on the account's
// sequence number, which is used only once. The plugin judges alike: tests/outbox-cases.json holds both to it.

/** Refusals of the bytes themselves, which every node gives to every copy. */
const INTRINSIC = /^tx(Malformed|BadAuth|BadAuthExtra|SorobanInvalid|NotSupported|MissingOperation)$|^op|Malformed$/;

/** When a transaction can apply. */
export interface Window {
  readonly sequence: bigint;
  /** The sequence number was still unused in this ledger. */
  readonly sinceLedger: number;
  readonly maxTime: number;
  /** Whether it has been signed at several bids. A refusal is about only one of them. */
  readonly isRebid: boolean;
}

/** The ledgers that a server holds, and when the latest closed. */
export interface History {
  readonly oldest: number;
  readonly latest: number;
  readonly closeTime: number;
}

/** As of a ledger. It has no sequence number if it is gone. */
export interface AccountState {
  readonly sequence: bigint | null;
  readonly ledger: number;
}

/** What the ledgers' own lists hold for its sequence number. `no-use`: they cannot be had, or do not say. */
export type Scan = 'not-made' | 'another' | 'no-use';

export interface Evidence {
  /** Of the server that did not find it. */
  readonly missingFrom: History;
  readonly account?: AccountState;
  readonly scan: Scan;
  readonly refusal?: string;
}

/** `code` is the network's, such as `txTooLate`. */
export type Proof = { readonly type: 'failed'; readonly code: string } | { readonly type: 'unknown' };

export const isUsed = ({ sequence, sinceLedger }: Window, account: AccountState): boolean =>
  account.ledger >= sinceLedger && (account.sequence === null || account.sequence >= sequence);

/** Two refusals say only that the server lagged, or that the time ran out. */
export const reasonOfExpiry = (refusal: string | undefined): string =>
  refusal === undefined || refusal === 'txBadSeq' ? 'txTooLate' : refusal;

/** Undefined while it may yet apply, or may have. */
export function proofOf(window: Window, { missingFrom, account, scan, refusal }: Evidence): Proof | undefined {
  if (account === undefined || account.ledger < window.sinceLedger) return undefined;
  const hasEnded = missingFrom.closeTime > window.maxTime;
  if (isUsed(window, account)) {
    if (scan === 'another') return { type: 'failed', code: 'txBadSeq' };
    if (hasEnded && missingFrom.oldest > window.sinceLedger + 1) return { type: 'unknown' };
    return hasEnded && scan === 'no-use' ? { type: 'failed', code: 'txBadSeq' } : undefined;
  }
  if (refusal !== undefined && !window.isRebid && INTRINSIC.test(refusal)) return { type: 'failed', code: refusal };
  const hasExpired = hasEnded && account.ledger >= missingFrom.latest;
  return hasExpired ? { type: 'failed', code: reasonOfExpiry(refusal) } : undefined;
}
