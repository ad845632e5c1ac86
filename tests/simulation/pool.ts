// Runs seeds in real processes, since a simulation replaces the globals of the one that it is in.

import { fork } from 'node:child_process';
import { on, once } from 'node:events';
import { join } from 'node:path';

import type { Report } from './run.ts';
import type { Edit } from './world/edits.ts';

export interface Options {
  readonly edits?: readonly Edit[];
  readonly workers?: number;
  /** Tells the seeds' stories of live games, and not those of challenges. */
  readonly isLive?: boolean;
}

export const seedsFrom = (first: number, count: number): number[] =>
  Array.from({ length: count }, (_, index) => first + index);

/** `each` gets the reports as they come. */
export async function simulate(
  seeds: readonly number[],
  options: Options,
  each: (report: Report) => void,
): Promise<void> {
  const { edits = [], workers = 1, isLive = false } = options;
  const queue = seeds.values();

  async function work(): Promise<void> {
    const execArgv = ['--import', new URL('world/native-signing.ts', import.meta.url).href];
    const worker = fork(
      join(import.meta.dirname, 'worker.ts'),
      [JSON.stringify(edits), isLive ? 'live' : 'challenges'],
      { execArgv },
    );
    const ended = once(worker, 'exit');
    let seed: number | undefined;
    try {
      for await (const [message] of on(worker, 'message', { close: ['exit'] })) {
        if (seed !== undefined) each(message as Report);
        seed = queue.next().value;
        if (seed === undefined) break;
        worker.send(seed);
      }
    } finally {
      if (worker.connected) worker.disconnect();
    }
    const [status] = (await ended) as [number | null];
    if (status !== 0)
      throw new Error(`The simulation itself failed, ${seed === undefined ? 'at its start' : `in seed ${seed}`}.`);
  }

  await Promise.all(Array.from({ length: Math.min(workers, seeds.length) }, work));
}
