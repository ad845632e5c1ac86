// Decides which of a room's events get a signature check, and when. Anyone can publish to a relay and a check costs up
// to 3 ms, so a flood of junk must not crowd out the players' messages.
//
// An event waits in the `Inbox` of the relay that brought it. The room's `Verifier` takes from its inboxes in turn,
// within a rate limit, and all rooms share the client's `CheckQueue`. `Verdicts` remembers each result, so that no
// message is checked twice.
//
// *Known* senders have a rate limit of their own. A sender becomes known by being the first on its relay to bring some
// genuine message, and stays so until it brings a false one. A player can sign any number of genuine messages, so the
// known senders are counted for each player apart, and one player's cannot push out the other's.

import { sha256 } from '@noble/hashes/sha2.js';

import { toBase64 } from '../engine/base64.ts';
import { trim } from '../engine/trim.ts';
import { Alarm } from '../network/time.ts';
import { RateLimit } from './rate-limit.ts';
import { type RoomEvent, messageIn, type Payload } from './wire.ts';

/** Known senders get enough for a quick game between bots, and strangers for all that a relay has stored. */
const ROOM_AT_ONCE = { known: 64, stranger: 256 };
const ROOM_PER_SECOND = 10;
const CLIENT_AT_ONCE = 20;
const CLIENT_PER_SECOND = 200;
const KNOWN_PER_SIGNER = 8;
const MAX_WAITING_SENDERS = 256;
const MAX_WAITING_LENGTH = 256 << 10;
/** More than the largest board has edges. */
const MAX_GENUINE = 2048;
const MAX_FALSE = 256;
/** Where a message names the seat that signed it. */
const SIGNER_AT = 1;

type Hear = (message: Uint8Array, since: number | undefined) => boolean;

interface Genuine {
  readonly signer: number | undefined;
  /** The inboxes that it has come through. */
  readonly inboxes: unknown[];
}

/** A verdict is kept under this, since a message may be long. */
const digestOf = ({ content }: Payload): string => toBase64(sha256(new TextEncoder().encode(content)));

/** Verdicts go by a message's content, which no relay can lie about. */
class Verdicts {
  readonly #hear: Hear;
  readonly #genuine = new Map<string, Genuine>();
  readonly #false = new Set<string>();

  constructor(hear: Hear) {
    this.#hear = hear;
  }

  of(digest: string): Genuine | 'false' | undefined {
    return this.#false.has(digest) ? 'false' : this.#genuine.get(digest);
  }

  /** This is what costs a signature check. */
  ask(digest: string, { content, since }: Payload): void {
    const message = messageIn(content);
    if (message && this.#isGenuine(message, since))
      this.#genuine.set(digest, { signer: message[SIGNER_AT], inboxes: [] });
    else this.#false.add(digest);
    trim(this.#genuine, MAX_GENUINE);
    trim(this.#false, MAX_FALSE);
  }

  #isGenuine(message: Uint8Array, since: number | undefined): boolean {
    try {
      return this.#hear(message, since);
    } catch {
      // A stranger chose these bytes, and must not be able to end the caller's process with them.
      return false;
    }
  }
}

type Sort = 'known' | 'stranger';

/** The events that one relay has brought to one room and that wait for a check, and that relay's known senders. */
export class Inbox {
  readonly #verdicts: Verdicts;
  /** By signer. The sender that brought news last comes last. */
  readonly #known = new Map<number | undefined, Set<string>>();
  /** Senders take turns, and each has one event waiting: its newest. */
  readonly #waiting = new Map<string, { readonly event: RoomEvent; readonly digest: string }>();
  #backlog: { readonly senders: Set<string>; readonly done: () => void } | undefined;

  constructor(verdicts: Verdicts) {
    this.#verdicts = verdicts;
  }

  get known(): string[] {
    return [...new Set([...this.#known.values()].flatMap((senders) => [...senders]))];
  }

  take(event: RoomEvent): void {
    const digest = digestOf(event);
    if (this.#judge(event.sender, digest)) return;
    const earlier = this.#waiting.get(event.sender)?.event;
    if (earlier && earlier.createdAt > event.createdAt) return;
    if (this.#sortOf(event.sender) === 'known' || this.#hasRoom(event, earlier)) {
      this.#waiting.set(event.sender, { event, digest });
    }
  }

  /** The event of this sort whose turn it is. It waits until `sweep` finds a verdict on it. */
  next(sort: Sort): { readonly event: RoomEvent; readonly digest: string } | undefined {
    for (const [sender, waiting] of this.#waiting) if (this.#sortOf(sender) === sort) return waiting;
    return undefined;
  }

  /** Takes out the events that have had a verdict, through this relay or another. */
  sweep(): void {
    for (const [sender, { digest }] of this.#waiting) {
      if (this.#judge(sender, digest)) this.#waiting.delete(sender);
    }
    this.#reviewBacklog((sender) => !this.#waiting.has(sender));
  }

  /** Calls `done` once all that waits now has been heard. */
  afterBacklog(done: () => void): void {
    this.#backlog = { senders: new Set(this.#waiting.keys()), done };
    this.sweep();
  }

  /** Strangers who have reached their rate limit are still heard in turn, but the backlog no longer waits for them. */
  skipStrangersInBacklog(): void {
    this.#reviewBacklog((sender) => this.#sortOf(sender) === 'stranger');
  }

  forgetBacklog(): void {
    this.#backlog = undefined;
  }

  #reviewBacklog(isOver: (sender: string) => boolean): void {
    if (this.#backlog === undefined) return;
    const { senders, done } = this.#backlog;
    for (const sender of senders) if (isOver(sender)) senders.delete(sender);
    if (senders.size > 0) return;
    this.#backlog = undefined;
    done();
  }

  #sortOf(sender: string): Sort {
    for (const senders of this.#known.values()) if (senders.has(sender)) return 'known';
    return 'stranger';
  }

  #hasRoom(event: RoomEvent, replaced: RoomEvent | undefined): boolean {
    let length = event.content.length - (replaced?.content.length ?? 0);
    for (const waiting of this.#waiting.values()) length += waiting.event.content.length;
    return length <= MAX_WAITING_LENGTH && (replaced !== undefined || this.#waiting.size < MAX_WAITING_SENDERS);
  }

  /** Learns what the verdict says of the sender. False if there is no verdict yet. */
  #judge(sender: string, digest: string): boolean {
    const verdict = this.#verdicts.of(digest);
    if (verdict === undefined) return false;
    if (verdict === 'false') {
      for (const senders of this.#known.values()) senders.delete(sender);
    } else if (!verdict.inboxes.includes(this)) {
      verdict.inboxes.push(this);
      const senders = this.#known.get(verdict.signer) ?? new Set();
      senders.delete(sender);
      this.#known.set(verdict.signer, senders.add(sender));
      trim(senders, KNOWN_PER_SIGNER);
    }
    return true;
  }
}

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

/** One sort of sender, with a rate limit of its own, so that junk does not use up the players' checks. */
interface Lane {
  readonly sort: Sort;
  readonly limit: RateLimit;
  /** Set while the rate limit is reached. */
  readonly alarm: Alarm;
  /** The relays take turns, in this order. */
  readonly inboxes: Set<Inbox>;
  /** Set while it is in the client's queue. */
  check?: () => void;
}

export class Verifier {
  readonly #verdicts: Verdicts;
  readonly #queue: CheckQueue;
  readonly #lanes: readonly Lane[];

  constructor(hear: Hear, queue: CheckQueue, checksPerSecond = ROOM_PER_SECOND) {
    this.#lanes = (['known', 'stranger'] as const).map((sort) => ({
      sort,
      limit: new RateLimit(ROOM_AT_ONCE[sort], checksPerSecond),
      alarm: new Alarm(),
      inboxes: new Set(),
    }));
    this.#verdicts = new Verdicts(hear);
    this.#queue = queue;
  }

  newInbox(): Inbox {
    const inbox = new Inbox(this.#verdicts);
    for (const { inboxes } of this.#lanes) inboxes.add(inbox);
    return inbox;
  }

  /** Checks what waits in the inboxes, now or as soon as the rate limits allow. */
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
      if (lane.sort === 'stranger') for (const inbox of lane.inboxes) inbox.skipStrangersInBacklog();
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
    this.#verdicts.ask(waiting.digest, waiting.event);
    for (const each of lane.inboxes) each.sweep();
    this.proceed();
  }
}
