// One room on one relay. Each has its own rate limits and known senders, so a bad relay cannot affect the others.

import { Alarm } from '../network/time.ts';
import type { Inbox, Verifier } from './verifier.ts';
import { RateLimit } from './rate-limit.ts';
import type { Pace } from './pace.ts';
import { Publisher } from './publisher.ts';
import { type Filter, filterOf, type RoomEvent, type Wire } from './wire.ts';

const MAX_STORED = 200;
const MAX_NAMED_SENDERS = 16;
/** More senders than two players' reloads explain. A latecomer may then miss a message that is only stored. */
const CROWD = 32;
const EVENTS_AT_ONCE = 300;
const EVENTS_PER_SECOND = 50;
/** A flooded room is *throttled* for this long: it gets no live events, and polls the relay's store for the newest. */
const THROTTLE_MS = 10_000;
const POLL_MS = 1000;

export interface RoomFeedListener {
  /** `isReady` may have changed. */
  changed(): void;
  /** It wants the stored events, and `isThrottled` may have changed. */
  fetch(): void;
}

export class RoomFeed {
  readonly topic: string;
  readonly publisher: Publisher;
  /** How many live events this connection has brought. */
  events = 0;
  readonly #sender: string;
  readonly #verifier: Verifier;
  readonly #inbox: Inbox;
  readonly #listener: RoomFeedListener;
  readonly #limit = new RateLimit(EVENTS_AT_ONCE, EVENTS_PER_SECOND);
  readonly #alarms = { throttle: new Alarm(), poll: new Alarm() };
  #stage: 'asking' | 'verifying' | 'ready' = 'asking';
  #ignoresStrangers = false;
  /** Up to a crowd. */
  readonly #senders = new Set<string>();

  constructor(wire: Wire, verifier: Verifier, pace: Pace, listener: RoomFeedListener) {
    this.topic = wire.topic;
    this.publisher = new Publisher(wire, pace, {
      ...listener,
      isCrowded: () => this.isThrottled || this.#senders.size >= CROWD,
    });
    this.#sender = wire.sender;
    this.#verifier = verifier;
    this.#inbox = verifier.newInbox();
    this.#listener = listener;
  }

  /** The relay has delivered its store, and passes on what is said. */
  get isReady(): boolean {
    return this.#stage === 'ready' && this.publisher.isSettled;
  }

  get isThrottled(): boolean {
    return this.#alarms.throttle.isSet;
  }

  /** Known senders are asked for by name too, so that strangers cannot crowd them out of the stored ones. */
  get filters(): Filter[] {
    const known = this.#inbox.known.slice(-MAX_NAMED_SENDERS);
    const authors = this.publisher.awaitsEcho ? [...known, this.#sender] : known;
    const everyone = filterOf([this.topic], MAX_STORED);
    if (authors.length === 0) return [everyone];
    const named = { ...everyone, authors, limit: MAX_NAMED_SENDERS + 1 };
    return this.#ignoresStrangers && known.length > 0 ? [named] : [named, everyone];
  }

  review(): void {
    this.#listener.changed();
  }

  take(event: RoomEvent, isLive: boolean): void {
    if (event.sender === this.#sender) return void this.publisher.noteEcho(event.createdAt);
    if (this.#senders.size < CROWD) this.#senders.add(event.sender);
    if (isLive) {
      this.events += 1;
      if (this.#limit.take() > 0 && !this.isThrottled) this.throttle(false);
    }
    this.publisher.endRun();
    this.#inbox.take(event);
    this.#verifier.proceed();
  }

  /** It is not ready until it has heard the stored events again. */
  startOver(): void {
    this.#stage = 'asking';
    this.#inbox.forgetBacklog();
    this.#listener.fetch();
  }

  /** The relay has sent the last of its stored events. */
  endFetch(): void {
    if (this.isThrottled) this.#alarms.poll.set(POLL_MS, () => this.#listener.fetch());
    if (this.#stage !== 'asking') return;
    this.#stage = 'verifying';
    this.#inbox.afterBacklog(() => {
      this.#stage = 'ready';
      this.review();
    });
    this.#verifier.proceed();
  }

  throttle(ignoresStrangers: boolean): void {
    this.#ignoresStrangers = ignoresStrangers;
    this.#alarms.throttle.set(THROTTLE_MS, () => {
      this.#ignoresStrangers = false;
      this.#listener.fetch();
    });
    this.#listener.fetch();
  }

  close(): void {
    for (const alarm of Object.values(this.#alarms)) alarm.clear();
    this.publisher.disconnect();
  }
}
