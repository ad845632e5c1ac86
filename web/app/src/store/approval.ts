import { cell } from '../base/cell.ts';
import type { WayOn } from '../base/problem.ts';

/** Something that the player, or their wallet, has yet to answer. */
export interface Prompt {
  id: string;
  tone: 'ask' | 'busy';
  text: string;
  waysOn: readonly WayOn[];
  /** It has been open for so long that nothing should wait for it. */
  isLong: boolean;
}

export const prompts = cell<readonly Prompt[]>([]);

/** For work that keeps a screen busy: `giveWay` is called once, if a prompt is left open while it runs. */
export async function givingWay<Result>(work: () => Result, giveWay: () => void): Promise<Awaited<Result>> {
  const over = new AbortController();
  const earlier = new Set(prompts.get().map(({ id }) => id));
  prompts.watch((open) => {
    if (!open.some(({ id, isLong }) => isLong && !earlier.has(id))) return;
    over.abort();
    giveWay();
  }, over.signal);
  try {
    return await work();
  } finally {
    over.abort();
  }
}
