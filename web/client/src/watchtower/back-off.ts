import { isOutage } from '../engine/errors.ts';
import { elapsed } from '../network/time.ts';

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 60_000;

/** When something that has failed may be tried again: after a second, doubling up to a minute. */
export class BackOff {
  #failures = 0;
  #notBefore = 0;

  get isDue(): boolean {
    return elapsed() >= this.#notBefore;
  }

  fail(): void {
    this.#notBefore = elapsed() + Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
  }
}

/** Runs one task at a time, and does not spin on one that keeps failing. */
export class Retrier {
  readonly #onFailure: (error: unknown, purpose: string) => void;
  #last = { subject: '', backOff: new BackOff() };
  #running: Promise<void> | undefined;

  constructor(onFailure: (error: unknown, purpose: string) => void) {
    this.#onFailure = onFailure;
  }

  /** Resolves when no task is under way. */
  get idle(): Promise<void> {
    return this.#running ?? Promise.resolve();
  }

  /** A new `subject` is tried at once. So is any after an outage, which says nothing against it. */
  attempt(purpose: string, subject: string, task: () => Promise<unknown>): void {
    if (this.#running) return;
    if (subject !== this.#last.subject) this.#last = { subject, backOff: new BackOff() };
    const { backOff } = this.#last;
    if (!backOff.isDue) return;
    this.#running = task()
      .then(
        // To be asked for the same again means that it did not do what it should.
        () => backOff.fail(),
        (error: unknown) => {
          if (!isOutage(error)) backOff.fail();
          this.#onFailure(error, purpose);
        },
      )
      .finally(() => (this.#running = undefined));
  }
}
