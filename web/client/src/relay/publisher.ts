// Keeps one relay supplied with the newest message: rate limited, dated, and sent again until the relay has it.

import { Alarm, elapsed } from '../network/time.ts';
import { backOffMs, RateLimit } from './rate-limit.ts';
import type { Payload, Wire } from './wire.ts';

const SENDS_AT_ONCE = 30;
const SENDS_PER_SECOND = 1;
/** Between two messages with no answer in between, so that a run of captures is merged. */
const GAP_MS = 50;
/** For a listener to whom a flood, or the relay, lost the message. */
const REPEAT_MS = 15_000;
/** An event that has had no receipt for this long is taken as lost. */
const RECEIPT_MS = 10_000;
/** Tried in turn while a relay refuses the date. */
const CLOCK_SHIFT_MINUTES = [0, -2, 2, -4, 4, -6, 6, -8, 8, -10, 10, -20, 20, -60, 60];

export class Publisher {
  readonly #wire: Wire;
  readonly #limit = new RateLimit(SENDS_AT_ONCE, SENDS_PER_SECOND);
  readonly #alarm = new Alarm();
  /** Set while there is a connection. */
  #send: ((frame: string) => void) | undefined;
  #payload: Payload | undefined;
  #isDue = false;
  #inFlight: { readonly id: string; readonly dateBefore: number } | undefined;
  /** The relay kept the last event that it answered on this connection. */
  #wasKept = false;
  #refusals = 0;
  #badDates = 0;
  #lastDate = 0;
  #sentAt = -Infinity;

  constructor(wire: Wire) {
    this.#wire = wire;
  }

  /** Nothing has been said, or the relay keeps what is said and owes no receipt. */
  get isSettled(): boolean {
    return this.#payload === undefined || (this.#wasKept && this.#inFlight === undefined);
  }

  say(payload: Payload): void {
    this.#payload = payload;
    this.#isDue = true;
    if (this.#refusals === 0) this.flush();
  }

  /** Someone else has spoken, so the next message is an answer and not part of a run. */
  endRun(): void {
    this.#sentAt = -Infinity;
  }

  connect(send: (frame: string) => void): void {
    this.#send = send;
    this.#repeat();
  }

  disconnect(): void {
    this.#alarm.clear();
    this.#send = this.#inFlight = undefined;
    this.#wasKept = false;
  }

  /** False if the receipt is for another's event. */
  receive(id: unknown, verdict: 'kept' | 'bad-time' | 'refused'): boolean {
    const sent = this.#inFlight;
    if (sent === undefined || sent.id !== id) return false;
    this.#inFlight = undefined;
    this.#wasKept = verdict === 'kept';
    let wait = REPEAT_MS;
    if (this.#wasKept) this.#refusals = 0;
    else if (verdict === 'refused') wait = backOffMs(this.#refusals++);
    else {
      this.#lastDate = sent.dateBefore;
      this.#badDates += 1;
      wait = 0;
    }
    this.#alarm.set(wait, () => this.#repeat());
    if (!this.#wasKept) this.#isDue = false;
    return true;
  }

  /** Sends what is due, now or as soon as the pace allows. One event is in flight at a time. */
  flush(): void {
    if (!this.#isDue || !this.#send || this.#payload === undefined || this.#inFlight) return;
    const gap = this.#sentAt + GAP_MS - elapsed();
    const wait = gap > 0 ? gap : this.#limit.take();
    if (wait > 0) return void this.#alarm.set(wait, () => this.flush());

    // Of two events with one date, a relay keeps the lower id and not the later. So no two share a date.
    const shift = CLOCK_SHIFT_MINUTES[this.#badDates % CLOCK_SHIFT_MINUTES.length] ?? 0;
    const date = Math.max(Math.floor(Date.now() / 1000) + 60 * shift, this.#lastDate + 1);
    const { id, frame } = this.#wire.sign(this.#payload, date);
    this.#alarm.set(RECEIPT_MS, () => this.receive(id, 'refused'));
    this.#inFlight = { id, dateBefore: this.#lastDate };
    this.#lastDate = date;
    this.#isDue = false;
    this.#sentAt = elapsed();
    this.#send(frame);
  }

  #repeat(): void {
    this.#isDue = true;
    this.flush();
  }
}
