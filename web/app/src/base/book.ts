// The opening book, without which the strongest level of one game is not what its name says.

/** The level that needs the book. */
export const PERFECT = 'perfect';

/** A connection that brings nothing for this long is taken to be down. */
const STALL_MILLISECONDS = 6000;

export const NO_BOOK = 'The perfect bot needs its opening book (1.8 MB), which could not be downloaded.';

export async function bookSource(): Promise<URL | Uint8Array<ArrayBuffer>> {
  return (await import('dots-and-boxes-client/wasm-source/book')).default();
}

/** The service worker keeps it, so only the first call on a device needs the network. */
export async function fetchBook(): Promise<Uint8Array<ArrayBuffer>> {
  const source = await bookSource();
  if (!(source instanceof URL)) return source;
  const stalled = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  function allowMoreTime(): void {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALL_MILLISECONDS);
  }
  try {
    allowMoreTime();
    const response = await fetch(source, { signal: stalled.signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const watched = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, onward) {
        allowMoreTime();
        onward.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body?.pipeThrough(watched)).arrayBuffer());
  } catch (cause) {
    throw new Error(NO_BOOK, { cause });
  } finally {
    clearTimeout(timer);
  }
}
