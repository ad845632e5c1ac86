// Keeps one relay supplied with the newest message: rate limited, dated, and sent again until the relay has it.
//
// A receipt proves little, since a relay may keep an event and show it to nobody. So the event must also come back, as
// an *echo*, the way that it would reach the other player.

import { Alarm, elapsed } from '../network/time.ts';
import type { Pace } from './pace.ts';
import { backOffMs, RateLimit } from './rate-limit.ts';
import type { Payload, Verdict, Wire } from './wire.ts';

const SENDS_AT_ONCE = 30;
const SENDS_PER_SECOND = 1;
/** Between two messages with no answer in between, so that a run of captures is merged. */
const GAP_MS = 50;
/** An event is sent again this often while it has no echo, or a crowd may hide it from a listener. */
const REPEAT_MS = 15_000;
/** An event that has had no receipt for this long is taken as lost. */
const RECEIPT_MS = 10_000;
/** Not every relay passes an event on to its sender, so after this long the echo is looked for in the store. */
const ECHO_MS = 1000;
/** A relay whose rate limit holds a message up for longer is of no use to a match. It is two of the pace's gaps. */
const PATIENCE_MS = 17_000;
/** Tried in turn while a relay refuses the date. */
const CLOCK_SHIFT_MINUTES = [0, -2, 2, -4, 4, -6, 6, -8, 8, -10, 10, -20, 20, -60, 60];

export interface PublisherListener {
  /** `isSettled` may have changed. */
  changed(): void;
  /** It wants the stored events, for its echo. */
  fetch(): void;
  isCrowded(): boolean;
}

export class Publisher {
  readonly #wire: Wire;
  readonly #pace: Pace;
  readonly #listener: PublisherListener;
  readonly #limit = new RateLimit(SENDS_AT_ONCE, SENDS_PER_SECOND);
  readonly #alarms = { send: new Alarm(), echo: new Alarm(), patience: new Alarm() };
  /** Set while there is a connection. */
  #send: ((frame: string) => void) | undefined;
  #payload: Payload | undefined;
  #isDue = false;
  #inFlight: { readonly id: string; readonly dateBefore: number; readonly sentAt: number } | undefined;
  /** The relay kept the last event that it answered on this connection. */
  #wasKept = false;
  /** The dates of the last event that it kept, and of the last that it has shown on this connection. */
  #keptDate = 0;
  #echoedDate = 0;
  /** The relay's rate limit has held a message up, and none has been kept since. */
  #isHeld = false;
  #refusals = 0;
  #badDates = 0;
  #lastDate = 0;
  #sentAt = -Infinity;

  constructor(wire: Wire, pace: Pace, listener: PublisherListener) {
    this.#wire = wire;
    this.#pace = pace;
    this.#listener = listener;
  }

  /** Nothing has been said, or the relay owes no receipt and has echoed what is said, or has asked for a short wait. */
  get isSettled(): boolean {
    if (this.#payload === undefined) return true;
    if (this.#inFlight !== undefined || this.awaitsEcho) return false;
    return this.#isHeld ? this.#alarms.patience.isSet : this.#wasKept;
  }

  /** Nothing has been said, or the relay has kept the newest message. */
  get hasDelivered(): boolean {
    return this.#payload === undefined || (this.#wasKept && !this.#isDue && this.#inFlight === undefined);
  }

  get awaitsEcho(): boolean {
    return this.#echoedDate < this.#keptDate;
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
    for (const alarm of Object.values(this.#alarms)) alarm.clear();
    this.#send = this.#inFlight = undefined;
    this.#wasKept = false;
    this.#keptDate = this.#echoedDate = 0;
  }

  /** The relay has shown an event of this sender's. That may come before its receipt. */
  noteEcho(date: number): void {
    if (date <= this.#echoedDate || date > this.#lastDate) return;
    this.#echoedDate = date;
    this.#listener.changed();
  }

  /** False if the receipt is for another's event. */
  receive(id: unknown, verdict: Verdict): boolean {
    const sent = this.#inFlight;
    if (sent === undefined || sent.id !== id) return false;
    this.#inFlight = undefined;
    this.#wasKept = verdict === 'kept';
    this.#isDue = this.#wasKept ? this.#isDue : verdict === 'rate-limited';
    if (verdict === 'kept') this.#noteKept();
    else if (verdict === 'refused') this.#alarms.send.set(backOffMs(this.#refusals++), () => this.#repeat());
    else if (verdict === 'rate-limited') {
      this.#refusals = 0;
      this.#pace.noteLimited(sent.sentAt);
      this.#hold(this.#pace.waitFor(false));
    } else {
      this.#lastDate = sent.dateBefore;
      this.#badDates += 1;
      this.#alarms.send.set(0, () => this.#repeat());
    }
    return true;
  }

  /** Sends what is due, now or as soon as the pace allows. One event is in flight at a time. */
  flush(): void {
    if (!this.#isDue || !this.#send || this.#payload === undefined || this.#inFlight) return;
    const held = this.#pace.waitFor(this.#payload.isUrgent === true);
    if (held > 0) return void this.#hold(held);
    const gap = this.#sentAt + GAP_MS - elapsed();
    const wait = gap > 0 ? gap : this.#limit.take();
    if (wait > 0) return void this.#alarms.send.set(wait, () => this.flush());

    // Of two events with one date, a relay keeps the lower id and not the later. So no two share a date.
    const shift = CLOCK_SHIFT_MINUTES[this.#badDates % CLOCK_SHIFT_MINUTES.length] ?? 0;
    const date = Math.max(Math.floor(Date.now() / 1000) + 60 * shift, this.#lastDate + 1);
    const { id, frame } = this.#wire.sign(this.#payload, date);
    this.#alarms.send.set(RECEIPT_MS, () => this.receive(id, 'refused'));
    this.#sentAt = elapsed();
    this.#inFlight = { id, dateBefore: this.#lastDate, sentAt: this.#sentAt };
    this.#lastDate = date;
    this.#isDue = false;
    this.#pace.noteSent();
    this.#send(frame);
  }

  #noteKept(): void {
    this.#keptDate = this.#lastDate;
    this.#refusals = 0;
    this.#isHeld = false;
    this.#pace.noteKept();
    this.#alarms.patience.clear();
    this.#alarms.echo.set(ECHO_MS, () => {
      if (this.awaitsEcho) this.#listener.fetch();
    });
    this.#repeatIfNeeded();
  }

  #hold(milliseconds: number): void {
    this.#alarms.send.set(milliseconds, () => this.flush());
    if (this.#isHeld) return;
    this.#isHeld = true;
    this.#alarms.patience.set(PATIENCE_MS, () => this.#listener.changed());
  }

  #repeatIfNeeded(): void {
    this.#alarms.send.set(REPEAT_MS, () => {
      if (this.awaitsEcho || (this.#listener.isCrowded() && !this.#pace.isStrict)) this.#repeat();
      else this.#repeatIfNeeded();
    });
  }

  #repeat(): void {
    this.#isDue = true;
    this.flush();
  }
}
