/** Ends early, without an error, when the signal aborts. */
export function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener('abort', wake);
  });
}

/** Waits only while the page is hidden, and no longer than this. Outside a page it does not wait. */
export async function sleepWhileHidden(milliseconds: number, signal?: AbortSignal): Promise<void> {
  if (typeof document === 'undefined' || !document.hidden) return;
  const shown = new AbortController();
  document.addEventListener('visibilitychange', () => shown.abort(), { signal: shown.signal });
  await sleep(milliseconds, signal ? AbortSignal.any([signal, shown.signal]) : shown.signal);
  shown.abort();
}
