// The outbox's decisions, with no network and no timers.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { PROMPT_SECONDS } from '../../web/client/src/network/prompt.ts';
import { HIGHEST_BID, openingBid, patienceLedgers, raisedBid } from '../../web/client/src/outbox/bid.ts';
import { KEY_LIFETIME_SECONDS } from '../../web/client/src/outbox/build.ts';
import * as policy from '../../web/client/src/outbox/decide.ts';
import { MAX_ENTRIES } from '../../web/client/src/outbox/entries.ts';
import { proofOf, type Scan } from '../../web/client/src/outbox/fate.ts';
import { MAX_SCANNED_TRANSACTIONS } from '../../web/client/src/outbox/look.ts';
import { after, type Update, UNBEGUN } from '../../web/client/src/outbox/progress.ts';
import { readSource } from '../support/paths.ts';

interface Cases {
  limits: object;
  bids: {
    name: string;
    goingRate: number;
    secondsLeft: number | null;
    expiredBid: number;
    patienceLedgers: number | null;
    ladder: number[];
  }[];
  window: { sequence: number; sinceLedger: number; maxTime: number };
  fates: {
    name: string;
    history: [number, number, number];
    account: [number | null, number] | null;
    scan?: Scan;
    refusal?: string;
    isRebid?: boolean;
    fate: string;
    reason?: string;
  }[];
}

const cases = JSON.parse(readSource('tests/outbox-cases.json')) as Cases;

test("the limits are the plugin's", () => {
  assert.deepEqual(cases.limits, {
    attempts: policy.MAX_ATTEMPTS,
    lostRaces: policy.MAX_LOST_RACES,
    entries: MAX_ENTRIES,
    failedScans: policy.MAX_FAILED_SCANS,
    scannedTransactions: MAX_SCANNED_TRANSACTIONS,
    keyLifetimeSeconds: KEY_LIFETIME_SECONDS,
    promptLifetimeSeconds: PROMPT_SECONDS,
  });
});

test("the bids are the plugin's", () => {
  for (const { name, goingRate, secondsLeft, expiredBid, ...expected } of cases.bids) {
    const isUrgent = policy.isUrgent({ isRepeatable: false }, secondsLeft ?? Infinity);
    const market = { goingRate: BigInt(goingRate), isUrgent, expiredBid: BigInt(expiredBid), surgeBid: 0n };
    const ladder = [];
    for (let bid: bigint | undefined = openingBid(market, HIGHEST_BID); bid; bid = raisedBid(bid, HIGHEST_BID))
      ladder.push(Number(bid));
    assert.deepEqual({ ladder, patienceLedgers: ladder.length > 1 ? patienceLedgers(isUrgent) : null }, expected, name);
  }
});

test("the fates are the plugin's", () => {
  for (const { name, history, account, scan = 'not-made', refusal, isRebid = false, fate, reason } of cases.fates) {
    const [oldest, latest, closeTime] = history;
    const read = account
      ? { sequence: account[0] === null ? null : BigInt(account[0]), ledger: account[1] }
      : undefined;
    const window = { ...cases.window, sequence: BigInt(cases.window.sequence), isRebid };
    const expected = {
      pending: undefined,
      unknown: { type: 'unknown' },
      invalid: { type: 'failed', code: reason },
      expired: { type: 'failed', code: reason ?? 'txTooLate' },
      superseded: { type: 'failed', code: 'txBadSeq' },
    }[fate];
    assert.deepEqual(
      proofOf(window, { missingFrom: { oldest, latest, closeTime }, account: read, scan, refusal }),
      expected,
      name,
    );
  }
});

const USUAL: policy.Terms = {
  mayBuild: true,
  bidder: 'key',
  highestBid: HIGHEST_BID,
  isRepeatable: false,
  isPersistent: false,
};
const DEFENCE = { ...USUAL, highestBid: 10n * HIGHEST_BID, isRepeatable: true };
const SIGNED: Update = {
  type: 'signed',
  window: { sequence: 8n, sinceLedger: 100, maxTime: 30, isRebid: false },
  bid: 10_000n,
  isRestoration: false,
};
const offered = (answer: 'queued' | 'busy' | 'silent' | 'refused', refusal?: string): Update => ({
  type: 'offered',
  answer,
  refusal,
});
const unused = (closeTime: number, affordable = 10n ** 9n): Update => ({
  type: 'looked',
  observation: {
    missingFrom: { oldest: 1, latest: 101, closeTime },
    account: { sequence: 7n, ledger: 101 },
    scan: 'not-made',
    affordable,
  },
});

/** What is decided at second `now`, after news that all came at second 0. */
function decided(terms: policy.Terms, news: Update[], now: number, left = Infinity, isCancelled = false): policy.Step {
  const progress = news.reduce(
    (before, each) => after(before, each, { now: 0, closeTime: 0, elapsed: 0, left, isCancelled }),
    UNBEGUN,
  );
  return policy.decide(progress, terms, { now, closeTime: now, elapsed: now, left, isCancelled });
}

test('an offer that got no answer is made again after one short pause', () => {
  const news = [SIGNED, offered('silent'), unused(0)];
  assert.deepEqual(decided(USUAL, news, 0), { type: 'pause', polls: 1, forLedger: false });
  assert.deepEqual(decided(USUAL, [...news, { type: 'paused' }], 1), { type: 'offer' });
  assert.equal(decided(USUAL, [SIGNED, offered('queued'), unused(0), { type: 'paused' }], 1).type, 'look');
});

test("a bid is raised after one ledger against a clock and two otherwise, and a wallet's only against a clock", () => {
  const news = [SIGNED, offered('queued'), unused(5)];
  const raise = { type: 'raise', bid: 100_000n };
  assert.deepEqual(
    [decided(USUAL, news, 5, 60), decided(USUAL, news, 5).type, decided(USUAL, news, 10)],
    [raise, 'pause', raise],
  );
  const wallet = { ...USUAL, bidder: 'wallet' } as const;
  assert.deepEqual([decided(wallet, news, 5, 60), decided(wallet, news, 15).type], [raise, 'pause']);
  assert.deepEqual(decided({ ...USUAL, mayBuild: false }, news, 10), raise);
  assert.equal(decided({ ...USUAL, mayBuild: false, bidder: null }, news, 10).type, 'pause');
});

test('a defence goes straight to the most that it may and can pay, and ends if it cannot outbid itself', () => {
  const outbid = (terms: policy.Terms, affordable: bigint) =>
    decided(terms, [SIGNED, offered('queued'), unused(5, affordable)], 5, 60);
  assert.deepEqual(outbid(DEFENCE, 10n ** 9n), { type: 'raise', bid: DEFENCE.highestBid });
  assert.deepEqual(outbid(DEFENCE, 300_000n), { type: 'raise', bid: 300_000n });
  assert.deepEqual(outbid(DEFENCE, 99_999n), {
    type: 'conclude',
    fate: { type: 'failed', code: 'txInsufficientBalance' },
  });
  assert.deepEqual(outbid(USUAL, 99_999n), { type: 'warn', code: 'txInsufficientBalance' });
  assert.deepEqual(outbid({ ...DEFENCE, highestBid: 10_000n }, 10n ** 9n), { type: 'warn', code: 'txInsufficientFee' });
});

test("only a defence near its deadline pushes the account's queued transaction aside at once", () => {
  const news = [SIGNED, offered('busy'), unused(0)];
  assert.deepEqual([decided(DEFENCE, news, 0, 60).type, decided(DEFENCE, news, 0, 300).type], ['raise', 'pause']);
  assert.equal(decided(USUAL, news, 15, 60).type, 'pause');
});

test('a defence that is no longer wanted makes way at once, and anything else is seen through', () => {
  const news: Update[] = [SIGNED, offered('queued'), unused(0), { type: 'paused' }];
  assert.deepEqual(
    [decided(DEFENCE, news, 1, 60, true).type, decided(USUAL, news, 1, 60, true).type],
    ['give-up', 'look'],
  );
});

test('a defence is built again before it expires, and anything else only once it has', () => {
  const late = { type: 'conclude', fate: { type: 'failed', code: 'txTooLate' } };
  assert.deepEqual(decided(DEFENCE, [SIGNED, offered('queued'), { type: 'looked' }], 18), late);
  assert.equal(decided(USUAL, [SIGNED, offered('queued'), unused(30)], 30).type, 'pause');
  assert.deepEqual(decided(USUAL, [SIGNED, offered('queued'), unused(31)], 31), late);
  const ended: Update[] = [SIGNED, { type: 'ended', fate: { type: 'failed', code: 'txTooLate', hash: '' } }];
  assert.deepEqual(decided(USUAL, ended, 31), { type: 'build', isUrgent: false, expiredBid: 10_000n });
  assert.equal(decided(USUAL, [...ended, ...ended, ...ended], 31).type, 'report');
});
