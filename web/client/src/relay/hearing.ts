// Decides when a letter is checked. A check costs up to 3 ms, so each room has a ration for all of its relays, and
// the rooms of a client take turns at a larger one.

import { Alarm } from '../network/time.ts';
import { Inbox, type Sort } from './inbox.ts';
import { RateLimit } from './pace.ts';
import { type Hear, Verdicts } from './verdicts.ts';

/** Known senders get enough for a quick game between bots, and strangers for all that a relay has stored. */
const ROOM_AT_ONCE = { known: 64, stranger: 256 };
const ROOM_PER_SECOND = 10;
const CLIENT_AT_ONCE = 20;
const CLIENT_PER_SECOND = 200;

/** The checks of all of a client's rooms, in the order asked for. */
export class CheckQueue {
  readonly #waiting = new Set<() => void>();
  readonly #limit = new RateLimit(CLIENT_AT_ONCE, CLIENT_PER_SECOND);
  readonly #alarm = new Alarm();
  #isServing = false;

  add(check: () => void): void {
    this.#waiting.add(check);
    if (!this.#isServing && !this.#alarm.isSet) this.#serve();
  }

  delete(check: () => void): void {
    this.#waiting.delete(check);
    if (this.#waiting.size === 0) this.#alarm.clear();
  }

  /** Slow checks earn new ones as they run, so a count also ends each run, and lets other work in. */
  #serve(): void {
    let served = 0;
    this.#isServing = true;
    try {
      for (const check of this.#waiting) {
        const wait = served++ < CLIENT_AT_ONCE ? this.#limit.take() : 1;
        if (wait > 0) return void this.#alarm.set(wait, () => this.#serve());
        this.#waiting.delete(check);
        check();
      }
    } finally {
      this.#isServing = false;
    }
  }
}

/** One sort of sender, with a ration of its own, so that junk does not use up the players' checks. */
interface Lane {
  readonly sort: Sort;
  readonly limit: RateLimit;
  /** Set while the ration is used up. */
  readonly alarm: Alarm;
  /** The relays take turns, in this order. */
  readonly inboxes: Set<Inbox>;
  /** Set while it is in the client's queue. */
  check?: () => void;
}

export class Hearing {
  readonly #verdicts: Verdicts;
  readonly #queue: CheckQueue;
  readonly #lanes = (['known', 'stranger'] as const).map((sort): Lane => ({
    sort,
    limit: new RateLimit(ROOM_AT_ONCE[sort], ROOM_PER_SECOND),
    alarm: new Alarm(),
    inboxes: new Set(),
  }));

  constructor(hear: Hear, queue: CheckQueue) {
    this.#verdicts = new Verdicts(hear);
    this.#queue = queue;
  }

  newInbox(): Inbox {
    const inbox = new Inbox(this.#verdicts);
    for (const { inboxes } of this.#lanes) inboxes.add(inbox);
    return inbox;
  }

  /** Checks what waits in the inboxes, now or as soon as the rations allow. */
  proceed(): void {
    for (const lane of this.#lanes) {
      if (lane.check || this.#inboxOnTurn(lane) === undefined) continue;
      const wait = lane.alarm.isSet ? undefined : lane.limit.take();
      if (wait === 0) {
        lane.check = () => this.#check(lane);
        this.#queue.add(lane.check);
        continue;
      }
      if (wait !== undefined) lane.alarm.set(wait, () => this.proceed());
      if (lane.sort === 'stranger') for (const inbox of lane.inboxes) inbox.excuseStrangers();
    }
  }

  close(): void {
    for (const { alarm, inboxes, check } of this.#lanes) {
      alarm.clear();
      inboxes.clear();
      if (check) this.#queue.delete(check);
    }
  }

  #inboxOnTurn({ sort, inboxes }: Lane): Inbox | undefined {
    return [...inboxes].find((inbox) => inbox.next(sort));
  }

  #check(lane: Lane): void {
    lane.check = undefined;
    const inbox = this.#inboxOnTurn(lane);
    const waiting = inbox?.next(lane.sort);
    if (inbox === undefined || waiting === undefined) return;
    lane.inboxes.delete(inbox);
    lane.inboxes.add(inbox);
    this.#verdicts.ask(waiting.digest, waiting.letter);
    for (const each of lane.inboxes) each.sweep();
    this.proceed();
  }
}
