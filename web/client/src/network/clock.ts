import { elapsed } from './time.ts';

/** No network goes this long without a ledger, so a greater gap means that the offset is wrong, as after a reset. */
const MAX_LAG_SECONDS = 30;
/** A longer gap between ledgers is a stall, or a test network's jump in time, and not a pace to wait by. */
const MAX_PACE_SECONDS = 6;
const PACE_SAMPLES = 3;

export interface LedgerStamp {
  readonly ledger: number;
  readonly closeTime: number;
}

/** A server that does not know a time gives 0. */
const isOutOfOrder = (one: LedgerStamp, other: LedgerStamp): boolean =>
  one.ledger <= other.ledger && one.closeTime > other.closeTime && other.closeTime > 0;

/** Whether two ledgers cannot be of one network, because the one with no higher a number closed later. */
const areOfTwoNetworks = (one: LedgerStamp, other: LedgerStamp): boolean =>
  isOutOfOrder(one, other) || isOutOfOrder(other, one);

/** The latest and the oldest ledger that a server had when something was stored. */
export interface Stamps {
  madeAfter?: LedgerStamp;
  historyFrom?: LedgerStamp;
}

/** Whether it is from before a reset, or from another server, going by the `oldest` ledger that this one has. */
export const isForeign = ({ madeAfter, historyFrom }: Stamps, oldest: LedgerStamp | undefined): boolean =>
  [madeAfter, historyFrom].some((stamp) => stamp && oldest && areOfTwoNetworks(stamp, oldest));

/** A clock's time in whole seconds, as the Wasm takes it. */
export const secondsOn = (clock: { now(): number }): bigint => BigInt(Math.max(0, Math.floor(clock.now())));

export const millisecondsOn = (clock: { now(): number }): bigint => BigInt(Math.max(0, Math.floor(clock.now() * 1000)));

/** The ledger's time, kept as an offset from the monotonic clock; and the ledgers' pace. */
export class LedgerClock {
  #offset: number | undefined;
  #last: LedgerStamp = { ledger: 0, closeTime: 0 };
  #paces: number[] = [];

  now(): number {
    return this.#offset === undefined ? Date.now() / 1000 : elapsed() / 1000 + this.#offset;
  }

  /** The latest ledger that any answer has shown. */
  get latest(): LedgerStamp {
    return this.#last;
  }

  /** The least time until another ledger can be expected. Zero until a steady pace has been seen. */
  secondsToNextLedger(): number {
    if (this.#paces.length < PACE_SAMPLES) return 0;
    const pace = Math.min(...this.#paces);
    // Close times are whole seconds, so the next may come up to one early.
    return pace > MAX_PACE_SECONDS ? 0 : Math.min(this.#last.closeTime - this.now(), 0) + pace - 1;
  }

  /** A ledger closed some time before we hear of it, so the greatest offset seen is the truest. */
  note(ledger: number, closeTime: number): void {
    if (!Number.isFinite(closeTime)) return;
    const offset = closeTime - elapsed() / 1000;
    const known = this.#offset;
    const last = this.#last;
    if (known === undefined || offset > known || offset < known - MAX_LAG_SECONDS) this.#offset = offset;
    if (!(ledger > last.ledger || closeTime > last.closeTime)) return;
    const pace = ledger > last.ledger ? (closeTime - last.closeTime) / (ledger - last.ledger) : 0;
    if (last.ledger > 0) this.#paces = [...this.#paces, pace].slice(-PACE_SAMPLES);
    this.#last = { ledger, closeTime };
  }
}
