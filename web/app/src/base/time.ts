import { sleep, sleepWhileHidden } from 'dots-and-boxes-client/helpers';

const HIDDEN_MILLISECONDS = 5000;

/** The pause between two requests to the network. It is longer for as long as the page is hidden. */
export async function pauseToPoll(milliseconds: number, signal?: AbortSignal): Promise<void> {
  await sleep(milliseconds, signal);
  await sleepWhileHidden(HIDDEN_MILLISECONDS, signal);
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
