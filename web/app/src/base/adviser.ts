import { wrap } from 'comlink';

import type { Advice } from './adviser.worker.ts';
import workerUrl from './adviser.worker.ts?url';
import { NO_BOT } from './no-bot.ts';
import { Problem } from './problem.ts';

/** Asks the engine's slow questions of a worker. */
export type Adviser = <Name extends keyof Advice>(
  name: Name,
  ...args: Parameters<Advice[Name]>
) => Promise<Awaited<ReturnType<Advice[Name]>>>;

/** The worker starts with the first question. When `signal` aborts it stops, and open questions stay unanswered. */
export function createAdviser(signal: AbortSignal): Adviser {
  let ask: Adviser | undefined;

  function start(): Adviser {
    const worker = new Worker(workerUrl, { type: 'module' });
    signal.addEventListener('abort', () => worker.terminate());
    const remote = wrap(worker) as unknown as Adviser;
    const lost = new Promise((resolve) => worker.addEventListener('error', resolve)).then(() => {
      worker.terminate();
      ask = undefined;
      throw new Problem(NO_BOT);
    });
    return (name, ...args) => Promise.race([remote(name, ...args), lost]);
  }

  return (name, ...args) => (signal.aborted ? new Promise(() => undefined) : (ask ??= start())(name, ...args));
}
