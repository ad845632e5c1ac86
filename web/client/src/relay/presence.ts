// One room on one relay. Each has its own limits, clock and idea of who is who, so a relay can spoil only itself.

import { Alarm } from '../network/time.ts';
import type { Hearing } from './hearing.ts';
import type { Inbox } from './inbox.ts';
import { RateLimit } from './pace.ts';
import { Speaker } from './speaker.ts';
import { type Filter, filterOf, type Letter, type Wire } from './wire.ts';

const MAX_STORED = 200;
const MAX_NAMED_SENDERS = 16;
const LETTERS_AT_ONCE = 300;
const LETTERS_PER_SECOND = 50;
/** A flooded room is *sheltered* for this long: it gets no live letters, and polls the relay's store for the newest. */
const SHELTER_MS = 10_000;
const POLL_MS = 1000;

export interface PresenceListener {
  /** `isReady` may have changed. */
  changed(): void;
  /** It wants the stored letters, and `isSheltered` may have changed. */
  fetch(): void;
}

export class Presence {
  readonly topic: string;
  readonly speaker: Speaker;
  /** How many live letters this connection has brought. */
  letters = 0;
  readonly #sender: string;
  readonly #hearing: Hearing;
  readonly #inbox: Inbox;
  readonly #listener: PresenceListener;
  readonly #limit = new RateLimit(LETTERS_AT_ONCE, LETTERS_PER_SECOND);
  readonly #alarms = { shelter: new Alarm(), poll: new Alarm() };
  #stage: 'asking' | 'hearing' | 'ready' = 'asking';
  #shunsStrangers = false;

  constructor(wire: Wire, hearing: Hearing, listener: PresenceListener) {
    this.topic = wire.topic;
    this.speaker = new Speaker(wire);
    this.#sender = wire.sender;
    this.#hearing = hearing;
    this.#inbox = hearing.newInbox();
    this.#listener = listener;
  }

  /** The relay has delivered its store, and keeps what is said. */
  get isReady(): boolean {
    return this.#stage === 'ready' && this.speaker.isSettled;
  }

  get isSheltered(): boolean {
    return this.#alarms.shelter.isSet;
  }

  /** Known senders are asked for by name too, so that strangers cannot crowd them out of the stored ones. */
  get filters(): Filter[] {
    const authors = this.#inbox.known.slice(-MAX_NAMED_SENDERS);
    const everyone = filterOf([this.topic], MAX_STORED);
    if (authors.length === 0) return [everyone];
    const named = { ...everyone, authors, limit: MAX_NAMED_SENDERS };
    return this.#shunsStrangers ? [named] : [named, everyone];
  }

  review(): void {
    this.#listener.changed();
  }

  take(letter: Letter, isLive: boolean): void {
    if (letter.sender === this.#sender) return;
    if (isLive) {
      this.letters += 1;
      if (this.#limit.take() > 0 && !this.isSheltered) this.shelter(false);
    }
    this.speaker.endRun();
    this.#inbox.take(letter);
    this.#hearing.proceed();
  }

  /** It is not ready until it has heard the stored letters again. */
  startOver(): void {
    this.#stage = 'asking';
    this.#inbox.forgetBacklog();
    this.#listener.fetch();
  }

  /** The relay has sent the last of its stored letters. */
  endFetch(): void {
    if (this.isSheltered) this.#alarms.poll.set(POLL_MS, () => this.#listener.fetch());
    if (this.#stage !== 'asking') return;
    this.#stage = 'hearing';
    this.#inbox.afterBacklog(() => {
      this.#stage = 'ready';
      this.review();
    });
    this.#hearing.proceed();
  }

  shelter(shunsStrangers: boolean): void {
    this.#shunsStrangers = shunsStrangers;
    this.#alarms.shelter.set(SHELTER_MS, () => {
      this.#shunsStrangers = false;
      this.#listener.fetch();
    });
    this.#listener.fetch();
  }

  close(): void {
    for (const alarm of Object.values(this.#alarms)) alarm.clear();
    this.speaker.disconnect();
  }
}
