// All of a client's rooms on one relay, over one connection and at most eight subscriptions.
//
// Four *live* subscriptions name many topics each, and bring what is said from now on. What is stored is *fetched*
// through three more, with filters for each room, so that one room's events cannot use up another's limit. The
// eighth is the connection's probe.

import { Alarm } from '../network/time.ts';
import { Connection, PATIENCE_MS } from './connection.ts';
import type { Hearing } from './hearing.ts';
import { RateLimit } from './pace.ts';
import { Presence } from './presence.ts';
import { filterOf, type Frame, type Said, type Wire } from './wire.ts';

const LIVE_SUBSCRIPTIONS = 4;
/** These fit a frame of 16 KiB. */
const TOPICS_PER_SUBSCRIPTION = 128;
export const MAX_ROOMS = LIVE_SUBSCRIPTIONS * TOPICS_PER_SUBSCRIPTION;
const MAX_FETCHES = 3;
/** A room has up to two filters, and many relays take ten at most. */
const ROOMS_PER_FETCH = 5;
const FETCHES_AT_ONCE = 30;
const FETCHES_PER_SECOND = 10;

interface Fetch {
  readonly presences: readonly Presence[];
  readonly patience: Alarm;
  /** How many more letters its filters allow. */
  owed: number;
}

/** A room's hold on a link. */
export interface Membership {
  /** The relay has delivered its store, keeps what is said, and owes no answer. */
  readonly isSound: boolean;
  say(said: Said): void;
  recheck(): void;
  leave(): void;
}

export class Link {
  readonly #connection: Connection;
  readonly #presences = new Set<Presence>();
  readonly #toFetch = new Set<Presence>();
  readonly #fetches = new Map<unknown, Fetch>();
  readonly #fetchLimit = new RateLimit(FETCHES_AT_ONCE, FETCHES_PER_SECOND);
  readonly #sync = new Alarm();
  /** The topics of each live subscription, by its name. */
  readonly #live = new Map<unknown, readonly string[]>();
  #fetchCount = 0;

  constructor(url: string) {
    this.#connection = new Connection(url, {
      opened: () => this.#opened(),
      isAskedFor: (frame) => frame.type === 'letter' && (this.#fetches.get(frame.subscription)?.owed ?? 0) > 0,
      receive: (frame) => this.#receive(frame),
      lost: (isFlooded) => this.#lost(isFlooded),
      changed: () => this.#presences.forEach((presence) => presence.review()),
    });
  }

  /** `changed` is called whenever `isSound` may have changed, though never from here. */
  join(wire: Wire, hearing: Hearing, changed: () => void): Membership {
    const connection = this.#connection;
    const presence: Presence = new Presence(wire, hearing, { changed, fetch: () => this.#askFor(presence) });
    if (this.#presences.add(presence).size === 1) connection.open();
    if (connection.isOpen) this.#connect(presence);
    return {
      get isSound() {
        return connection.isAnswering && presence.isReady;
      },
      say: (said) => presence.speaker.say(said),
      recheck() {
        presence.startOver();
        connection.recheck();
      },
      leave: () => this.#leave(presence),
    };
  }

  #leave(presence: Presence): void {
    presence.close();
    this.#presences.delete(presence);
    this.#toFetch.delete(presence);
    if (this.#presences.size > 0) return void this.#syncSoon();
    this.#connection.close();
    this.#lost(false);
  }

  #opened(): void {
    for (const presence of this.#presences) this.#connect(presence);
    this.#subscribe();
  }

  #connect(presence: Presence): void {
    presence.letters = 0;
    presence.startOver();
    presence.speaker.connect((frame) => {
      this.#connection.send(frame);
      presence.review();
    });
  }

  /** After a flood, the rooms that had their share of it or more are sheltered, so that the others can go on. */
  #lost(isFlooded: boolean): void {
    for (const { patience } of this.#fetches.values()) patience.clear();
    this.#fetches.clear();
    this.#live.clear();
    this.#sync.clear();
    const presences = [...this.#presences];
    const mean = presences.reduce((sum, { letters }) => sum + letters, 0) / presences.length;
    for (const presence of presences) {
      presence.speaker.disconnect();
      if (isFlooded && presence.letters >= mean) presence.shelter(true);
    }
    for (const presence of presences) presence.review();
  }

  #askFor(presence: Presence): void {
    this.#toFetch.add(presence);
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
    const wanted = new Set([...this.#presences].flatMap(({ topic, isSheltered }) => (isSheltered ? [] : [topic])));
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

  #fetch(presences: readonly Presence[]): void {
    for (const presence of presences) this.#toFetch.delete(presence);
    const name = `stored:${this.#fetchCount++}`;
    const filters = presences.flatMap((presence) => presence.filters);
    const patience = new Alarm();
    patience.set(PATIENCE_MS, () => this.#connection.replace());
    this.#fetches.set(name, { presences, patience, owed: filters.reduce((sum, { limit }) => sum + limit, 0) });
    this.#send('REQ', name, ...filters);
  }

  #receive(frame: Frame): void {
    if (frame.type === 'receipt') {
      const presence = [...this.#presences].find(({ speaker }) => speaker.receive(frame.id, frame.verdict));
      if (presence === undefined) return;
      this.#connection.noteAnswer();
      presence.review();
      presence.speaker.flush();
      return;
    }
    const fetch = this.#fetches.get(frame.subscription);
    if (frame.type === 'letter') {
      const isLive = fetch === undefined || fetch.owed-- <= 0;
      for (const presence of this.#presences)
        if (presence.topic === frame.letter.topic) presence.take(frame.letter, isLive);
    } else if (frame.type === 'closed') {
      if (fetch !== undefined || this.#live.has(frame.subscription)) this.#connection.replace();
    } else if (fetch !== undefined) {
      this.#endFetch(frame.subscription, fetch);
    }
  }

  #endFetch(name: unknown, { presences, patience }: Fetch): void {
    patience.clear();
    this.#fetches.delete(name);
    this.#send('CLOSE', name);
    this.#connection.noteAnswer();
    if (this.#toFetch.size > 0) this.#syncSoon();
    // A room that has asked again since is served only by its last fetch.
    const asksAgain = (presence: Presence): boolean =>
      this.#toFetch.has(presence) || [...this.#fetches.values()].some((other) => other.presences.includes(presence));
    for (const presence of presences) if (this.#presences.has(presence) && !asksAgain(presence)) presence.endFetch();
  }
}
