// The deadlines of the matches that a client follows or sends for. The nearest sets every request's time limit, since
// whatever hangs may be what that match is waiting behind.

import type { LedgerClock } from './clock.ts';
import { Alarm, elapsed, sleep } from './time.ts';

export const LONGEST_REQUEST_MILLISECONDS = 20_000;
const SHORTEST_REQUEST_MILLISECONDS = 3000;
/** The time that is left must hold this many requests that hang. */
const REQUESTS_IN_TIME_LEFT = 8;
/** A deadline can come nearer while a request is out, so its limit is worked out again this often. */
const REVIEW_MILLISECONDS = 1000;

/** In Unix seconds. A function is asked again each time, for a deadline that can move. */
export type Deadline = number | null | undefined | (() => number | null);

export class Deadlines {
  readonly #clock: LedgerClock;
  readonly #noted = new Set<{ readonly deadline: Deadline }>();
  #lastAnswerMilliseconds = 0;

  constructor(clock: LedgerClock) {
    this.#clock = clock;
  }

  /** Below zero once it has passed, and infinite without one. */
  secondsTo(deadline: Deadline): number {
    return ((typeof deadline === 'function' ? deadline() : deadline) ?? Infinity) - this.#clock.now();
  }

  /** To the nearest that has not passed. */
  secondsLeft(): number {
    const left = [...this.#noted].map(({ deadline }) => this.secondsTo(deadline));
    return Math.min(...left.filter((seconds) => seconds >= 0));
  }

  /** Counts this deadline until the returned function is called. */
  note(deadline: Deadline): () => void {
    const noted = { deadline };
    this.#noted.add(noted);
    return () => void this.#noted.delete(noted);
  }

  /** Rejects when the request has had its time. */
  limit<Answer>(request: Promise<Answer>): Promise<Answer> {
    const sentAt = elapsed();
    const alarm = new Alarm();
    return new Promise((resolve, reject) => {
      const review = (): void => {
        const left = sentAt + this.#limitMilliseconds() - elapsed();
        if (left > 0) alarm.set(Math.min(left, REVIEW_MILLISECONDS), review);
        else reject(new Error('The request timed out.'));
      };
      const answered = (answer: Answer): void => {
        this.#lastAnswerMilliseconds = elapsed() - sentAt;
        resolve(answer);
      };
      alarm.set(SHORTEST_REQUEST_MILLISECONDS, review);
      void request.then(answered, reject).finally(() => alarm.clear());
    });
  }

  /** Waits as the RPC has asked, but for no more than a quarter of the time that is left. */
  async wait(milliseconds: number): Promise<void> {
    const began = elapsed();
    for (;;) {
      const most = Math.max((this.secondsLeft() * 1000) / 4, REVIEW_MILLISECONDS);
      const left = began + Math.min(milliseconds, most) - elapsed();
      if (left <= 0) return;
      await sleep(Math.min(left, REVIEW_MILLISECONDS));
    }
  }

  /** On a slow link, a limit below what answers take would let nothing through. So late answers count here too. */
  #limitMilliseconds(): number {
    const share = (this.secondsLeft() * 1000) / REQUESTS_IN_TIME_LEFT;
    const wanted = Math.max(share, SHORTEST_REQUEST_MILLISECONDS, 2 * this.#lastAnswerMilliseconds);
    return Math.min(wanted, LONGEST_REQUEST_MILLISECONDS);
  }
}
