// The client's one clock for waiting. It is monotonic, so setting the device's time changes no wait. It uses only
// `performance.now`, `setTimeout` and `clearTimeout`, which a test replaces to drive it.

/** Milliseconds since some fixed moment. It may stand still while the device sleeps. */
export const elapsed = (): number => performance.now();

/** A larger gap between the date and `elapsed` means that the device has slept. */
const SLEEP_MILLISECONDS = 5000;

/** Gives a clock of Unix milliseconds that goes by `elapsed`. It never goes back, and catches up after a sleep. */
export function steadyDate(): () => number {
  let origin = Date.now() - elapsed();
  return () => {
    const lost = Date.now() - elapsed() - origin;
    if (lost > SLEEP_MILLISECONDS) origin += lost;
    return Math.floor(origin + elapsed());
  };
}

/** One timer. Setting it again replaces it. */
export class Alarm {
  #timer: ReturnType<typeof setTimeout> | undefined;

  get isSet(): boolean {
    return this.#timer !== undefined;
  }

  set(milliseconds: number, ring: () => void): void {
    this.clear();
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      ring();
    }, milliseconds);
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}

/** Ends early, without an error, when the signal aborts. */
export function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const alarm = new Alarm();
    const wake = (): void => {
      alarm.clear();
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    alarm.set(signal?.aborted ? 0 : milliseconds, wake);
    signal?.addEventListener('abort', wake);
  });
}

/** Waits for `work`, and calls `onLate` if that takes longer than this. What `onLate` throws ends the wait. */
export async function timed<Result>(work: Promise<Result>, milliseconds: number, onLate: () => void): Promise<Result> {
  const alarm = new Alarm();
  const late = new Promise<void>((ring) => alarm.set(milliseconds, ring)).then(onLate).then(() => work);
  try {
    return await Promise.race([work, late]);
  } finally {
    alarm.clear();
  }
}

/** Outside a page, nothing is hidden. */
export const isHidden = (): boolean => typeof document !== 'undefined' && document.hidden;

/** Calls `changed` whenever the page is hidden or shown, until the signal aborts. */
export function watchVisibility(changed: () => void, signal: AbortSignal): void {
  if (typeof document !== 'undefined') document.addEventListener('visibilitychange', changed, { signal });
}

/** Waits only while the page is hidden, and no longer than this. */
export async function sleepWhileHidden(milliseconds: number, signal?: AbortSignal): Promise<void> {
  if (!isHidden()) return;
  const shown = new AbortController();
  watchVisibility(() => shown.abort(), shown.signal);
  await sleep(milliseconds, signal ? AbortSignal.any([signal, shown.signal]) : shown.signal);
  shown.abort();
}
