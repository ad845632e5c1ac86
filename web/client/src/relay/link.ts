// All of a client's rooms on one relay, over one connection and at most eight subscriptions.
//
// Four *live* subscriptions name many topics each, and bring what is said from now on. What is stored is *fetched*
// through three more, with filters for each room, so that one room's events cannot use up another's limit. The
// eighth is the connection's probe.

import { Alarm } from '../network/time.ts';
import { Connection, TIMEOUT_MS } from './connection.ts';
import type { Verifier } from './verifier.ts';
import { RateLimit } from './rate-limit.ts';
import { RoomFeed } from './feed.ts';
import { Pace } from './pace.ts';
import { type Filter, filterOf, type Frame, type Payload, type Wire } from './wire.ts';

const LIVE_SUBSCRIPTIONS = 4;
/** These fit a frame of 16 KiB. */
const TOPICS_PER_SUBSCRIPTION = 128;
export const MAX_ROOMS = LIVE_SUBSCRIPTIONS * TOPICS_PER_SUBSCRIPTION;
const MAX_FETCHES = 3;
/** A room has up to two filters, and many relays take ten at most. */
const ROOMS_PER_FETCH = 5;
const FETCHES_AT_ONCE = 30;
const FETCHES_PER_SECOND = 10;
/** The wait after a request is refused for its rate. Strict relays take 20 filters a minute. */
const LIMITED_MS = 3000;
/** Each seat's newest. */
const PROBED_EVENTS = 2;

interface Fetch {
  readonly feeds: readonly RoomFeed[];
  readonly timeout: Alarm;
  /** How many more events its filters allow. */
  owed: number;
}

/** What a room gets when it joins a link. */
export interface Membership {
  /** The relay has delivered its store, passes on what is said, and owes no answer. */
  readonly isHealthy: boolean;
  /** It has kept all that was said. */
  readonly hasDelivered: boolean;
  say(payload: Payload): void;
  recheck(): void;
  leave(): void;
}

export class Link {
  readonly #connection: Connection;
  readonly #feeds = new Set<RoomFeed>();
  readonly #toFetch = new Set<RoomFeed>();
  readonly #fetches = new Map<unknown, Fetch>();
  readonly #fetchLimit = new RateLimit(FETCHES_AT_ONCE, FETCHES_PER_SECOND);
  readonly #pace = new Pace();
  readonly #sync = new Alarm();
  /** The topics of each live subscription, by its name. */
  readonly #live = new Map<unknown, readonly string[]>();
  #fetchCount = 0;

  constructor(url: string) {
    this.#connection = new Connection(url, {
      opened: () => this.#opened(),
      probeFilter: () => this.#probeFilter(),
      isAskedFor: (frame) => frame.type === 'event' && (this.#fetches.get(frame.subscription)?.owed ?? 0) > 0,
      receive: (frame) => this.#receive(frame),
      lost: (isFlooded) => this.#lost(isFlooded),
      changed: () => this.#feeds.forEach((feed) => feed.review()),
    });
  }

  /** `changed` is called whenever `isHealthy` may have changed, though never from here. */
  join(wire: Wire, verifier: Verifier, changed: () => void): Membership {
    const connection = this.#connection;
    const feed: RoomFeed = new RoomFeed(wire, verifier, this.#pace, { changed, fetch: () => this.#askFor(feed) });
    if (this.#feeds.add(feed).size === 1) connection.open();
    if (connection.isOpen) this.#connect(feed);
    return {
      get isHealthy() {
        return connection.isAnswering && feed.isReady;
      },
      get hasDelivered() {
        return feed.publisher.hasDelivered;
      },
      say: (payload) => feed.publisher.say(payload),
      recheck() {
        feed.startOver();
        connection.recheck();
      },
      leave: () => this.#leave(feed),
    };
  }

  #leave(feed: RoomFeed): void {
    feed.close();
    this.#feeds.delete(feed);
    this.#toFetch.delete(feed);
    if (this.#feeds.size > 0) return void this.#syncSoon();
    this.#connection.close();
    this.#lost(false);
  }

  #opened(): void {
    for (const feed of this.#feeds) this.#connect(feed);
    this.#subscribe();
  }

  /** The newest events, in case the relay has failed to pass one on. */
  #probeFilter(): Filter | undefined {
    const [topics] = this.#live.values();
    return topics && filterOf(topics, PROBED_EVENTS);
  }

  #connect(feed: RoomFeed): void {
    feed.events = 0;
    feed.startOver();
    feed.publisher.connect((frame) => {
      this.#connection.send(frame);
      feed.review();
    });
  }

  /** After a flood, the rooms that had their share of it or more are throttled, so that the others can go on. */
  #lost(isFlooded: boolean): void {
    for (const { timeout } of this.#fetches.values()) timeout.clear();
    this.#fetches.clear();
    this.#live.clear();
    this.#sync.clear();
    const feeds = [...this.#feeds];
    const mean = feeds.reduce((sum, { events }) => sum + events, 0) / feeds.length;
    for (const feed of feeds) {
      feed.publisher.disconnect();
      if (isFlooded && feed.events >= mean) feed.throttle(true);
    }
    for (const feed of feeds) feed.review();
  }

  #askFor(feed: RoomFeed): void {
    this.#toFetch.add(feed);
    this.#syncSoon();
  }

  /** So that rooms that come or go together share their requests. */
  #syncSoon(): void {
    if (this.#connection.isOpen && !this.#sync.isSet) this.#sync.set(0, () => this.#subscribe());
  }

  #send(...frame: unknown[]): void {
    this.#connection.send(JSON.stringify(frame));
  }

  /** A room listens before it fetches, so that nothing falls between the two. */
  #subscribe(): void {
    this.#listen();
    while (this.#toFetch.size > 0 && this.#fetches.size < MAX_FETCHES) {
      const wait = this.#fetchLimit.take();
      if (wait > 0) return void this.#sync.set(wait, () => this.#subscribe());
      this.#fetch([...this.#toFetch].slice(0, ROOMS_PER_FETCH));
    }
  }

  /** A topic stays in its subscription, so a change renews only that one. */
  #listen(): void {
    const wanted = new Set([...this.#feeds].flatMap(({ topic, isThrottled }) => (isThrottled ? [] : [topic])));
    const heard = new Set([...this.#live.values()].flat());
    const added = [...wanted].filter((topic) => !heard.has(topic));
    for (let index = 0; index < LIVE_SUBSCRIPTIONS; index++) {
      const name = `live:${index}`;
      const before = this.#live.get(name) ?? [];
      const kept = before.filter((topic) => wanted.has(topic));
      const topics = [...kept, ...added.splice(0, TOPICS_PER_SUBSCRIPTION - kept.length)];
      if (kept.length === before.length && topics.length === before.length) continue;
      if (topics.length === 0) {
        this.#live.delete(name);
        this.#send('CLOSE', name);
      } else {
        this.#live.set(name, topics);
        // Some relays take a limit of 0 for none.
        this.#send('REQ', name, filterOf(topics, 1));
      }
    }
  }

  #fetch(feeds: readonly RoomFeed[]): void {
    for (const feed of feeds) this.#toFetch.delete(feed);
    const name = `stored:${this.#fetchCount++}`;
    const filters = feeds.flatMap((feed) => feed.filters);
    const timeout = new Alarm();
    timeout.set(TIMEOUT_MS, () => this.#connection.replace());
    this.#fetches.set(name, { feeds, timeout, owed: filters.reduce((sum, { limit }) => sum + limit, 0) });
    this.#send('REQ', name, ...filters);
  }

  #receive(frame: Frame): void {
    if (frame.type === 'receipt') {
      const feed = [...this.#feeds].find(({ publisher }) => publisher.receive(frame.id, frame.verdict));
      if (feed === undefined) return;
      this.#connection.noteAnswer();
      feed.review();
      feed.publisher.flush();
      return;
    }
    const fetch = this.#fetches.get(frame.subscription);
    if (frame.type === 'event') {
      const isLive = fetch === undefined || fetch.owed-- <= 0;
      for (const feed of this.#feeds) if (feed.topic === frame.event.topic) feed.take(frame.event, isLive);
    } else if (frame.type === 'closed') {
      if (fetch === undefined && !this.#live.has(frame.subscription)) return;
      if (frame.isRateLimited) this.#askLater(frame.subscription);
      else this.#connection.replace();
    } else if (fetch !== undefined) {
      this.#endFetch(frame.subscription, fetch);
    }
  }

  /** A new connection would only ask for everything again, and count against another limit. */
  #askLater(name: unknown): void {
    const fetch = this.#fetches.get(name);
    const topics = this.#live.get(name) ?? [];
    fetch?.timeout.clear();
    this.#fetches.delete(name);
    this.#live.delete(name);
    this.#sync.set(LIMITED_MS, () => this.#subscribe());
    for (const feed of this.#feeds) {
      if (fetch?.feeds.includes(feed)) this.#toFetch.add(feed);
      if (!topics.includes(feed.topic)) continue;
      feed.startOver();
      feed.review();
    }
  }

  #endFetch(name: unknown, { feeds, timeout }: Fetch): void {
    timeout.clear();
    this.#fetches.delete(name);
    this.#send('CLOSE', name);
    this.#connection.noteAnswer();
    if (this.#toFetch.size > 0) this.#syncSoon();
    // A room that has asked again since is served only by its last fetch.
    const asksAgain = (feed: RoomFeed): boolean =>
      this.#toFetch.has(feed) || [...this.#fetches.values()].some((other) => other.feeds.includes(feed));
    for (const feed of feeds) if (this.#feeds.has(feed) && !asksAgain(feed)) feed.endFetch();
  }
}
