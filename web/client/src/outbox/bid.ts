// What to bid for a place in a ledger, in stroops. A bid is only a ceiling, since a ledger charges everyone the least
// that gets in, so it can be generous. The plugin bids alike: tests/outbox-cases.json holds both to it.

export const LEAST_BID = 100n;
/** Unless the caller names another: 0.1 XLM. */
export const HIGHEST_BID = 1_000_000n;
/** What a node asks of a transaction that replaces a queued one. */
export const OUTBID_FACTOR = 10n;
/** With a deadline this near there is no time to start low. */
export const URGENT_SECONDS = 120;
const URGENT_BID = 10_000n;

export const larger = (one: bigint, other: bigint): bigint => (one > other ? one : other);
export const smaller = (one: bigint, other: bigint): bigint => (one < other ? one : other);

export interface Market {
  /** What the fee statistics show. */
  readonly goingRate: bigint;
  readonly isUrgent: boolean;
  /** The last bid of this action's that expired, or 0. */
  readonly expiredBid: bigint;
  /** The last that lately had to be raised to get in, or 0. The statistics show a surge late. */
  readonly surgeBid: bigint;
}

/** A bid that could not be outbid within the highest might as well be the highest. */
const capped = (bid: bigint, highest: bigint): bigint => (bid * OUTBID_FACTOR > highest ? highest : bid);

export function openingBid({ goingRate, isUrgent, expiredBid, surgeBid }: Market, highest: bigint): bigint {
  const wanted = goingRate > LEAST_BID ? 2n * goingRate : LEAST_BID;
  const floors = [expiredBid * OUTBID_FACTOR, ...(isUrgent ? [URGENT_BID, surgeBid] : [])];
  return capped(floors.reduce(larger, wanted), highest);
}

/** Each raise is another prompt, and a node that drops a low bid bans it for ten ledgers. So a wallet starts high. */
export const walletsBid = (market: Market, highest: bigint): bigint =>
  larger(openingBid(market, highest), smaller(HIGHEST_BID, highest));

/** Undefined at the highest. */
export const raisedBid = (bid: bigint, highest: bigint): bigint | undefined =>
  bid < highest ? capped(bid * OUTBID_FACTOR, highest) : undefined;

/** How many ledgers may close without a transaction before its bid is raised. */
export const patienceLedgers = (isUrgent: boolean): number => (isUrgent ? 1 : 2);
