// Slow work that a screen runs for the player, and the notices that tell how it goes.

import { asProblem, isRetryable } from '../base/problem.ts';
import { givingWay } from '../store/approval.ts';
import { openPost, type Post } from './notice-place.ts';

export interface Activity {
  /** Shows `doing` while `work` runs, then any text that it gives, or its failure with the ways on. Ignored while other work runs, unless that is left waiting on a prompt. */
  run(doing: string, work: (progress: (doing: string) => void) => unknown): Promise<void>;
  /** Takes a failure away, once what it was about has changed. */
  clear: () => void;
}

/** Its notices go with the screen, when `signal` aborts. */
export const createActivity = (signal: AbortSignal): Activity => reportingTo(openPost(signal));

export function reportingTo(post: Post): Activity {
  let busy: symbol | undefined;
  /** With no text, the work speaks for itself. */
  const progress = (text: string): void => post(text === '' ? [] : [{ id: 'work', tone: 'busy', text }]);
  const clear = (): void => {
    if (!busy) post([]);
  };
  const dismiss = { label: 'OK', run: clear };
  const run: Activity['run'] = async (doing, work) => {
    if (busy) return;
    const mine = (busy = Symbol(doing));
    const giveWay = (): void => {
      if (busy === mine) busy = undefined;
    };
    progress(doing);
    try {
      const news = await givingWay(() => work(progress), giveWay);
      post(typeof news === 'string' ? [{ id: 'news', tone: 'news', text: news, waysOn: [dismiss] }] : []);
    } catch (error) {
      const { message, waysOn } = asProblem(error);
      const retry = isRetryable(error) ? [{ label: 'Try again', run: () => run(doing, work) }] : [];
      post([{ id: 'failure', tone: 'problem', text: message, waysOn: [...retry, ...waysOn, dismiss] }]);
    } finally {
      giveWay();
    }
  };
  return { run, clear };
}
