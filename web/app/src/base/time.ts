/** Resolves after the delay, or at once when `signal` aborts. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(done, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener('abort', done);
    function done(): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', done);
      resolve();
    }
  });
}

const HIDDEN_MILLISECONDS = 5000;

/** The pause between two requests to the network. It is longer for as long as the page is hidden. */
export async function pauseToPoll(milliseconds: number, signal?: AbortSignal): Promise<void> {
  await pause(milliseconds, signal);
  if (typeof document === 'undefined' || !document.hidden) return;
  const shown = new AbortController();
  document.addEventListener('visibilitychange', () => shown.abort(), { signal: shown.signal });
  await pause(HIDDEN_MILLISECONDS, signal ? AbortSignal.any([signal, shown.signal]) : shown.signal);
  shown.abort();
}

export function every(milliseconds: number, signal: AbortSignal, tick: () => void): void {
  if (signal.aborted) return;
  const timer = setInterval(tick, milliseconds);
  signal.addEventListener('abort', () => clearInterval(timer));
}

/** Gives a function that asks for `draw` to run before the next frame, however often it is called. */
export function oncePerFrame(draw: () => void, signal: AbortSignal): () => void {
  let asked = false;
  return () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame(() => {
      asked = false;
      if (!signal.aborted) draw();
    });
  };
}
