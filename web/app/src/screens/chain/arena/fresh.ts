// Keeps a page up to date by polling: a turn, a deadline and an expiry all change without an arena event.

import { replyBehind } from 'dots-and-boxes-client/helpers';

import { asProblem, isOutage } from '../../../base/problem.ts';
import { pauseToPoll } from '../../../base/time.ts';
import type { Connection } from '../../../chain/connection.ts';
import { noteReply } from '../../../store/outage.ts';
import { randomId } from '../../../store/tab.ts';
import { mark, unanswered } from '../../../store/waits.ts';
import { openPost } from '../../../view/notice-place.ts';

/** In the client's own polls. */
const POLLS_BETWEEN_READS = 4;

export interface Fresh {
  /** Reads and draws now. It never rejects. */
  refresh: () => Promise<void>;
}

/** A notice says when reading fails. An outage has one of its own. */
export function keepFresh<Value>(
  { options }: Connection,
  signal: AbortSignal,
  read: () => Promise<Value>,
  draw: (value: Value) => void,
): Fresh {
  const post = openPost(signal);
  const name = randomId();
  let [started, drawn] = [0, 0];
  signal.addEventListener('abort', () => mark(unanswered, name, false));

  async function refresh(): Promise<void> {
    const number = ++started;
    try {
      const value = await read();
      if (signal.aborted || number < drawn) return;
      drawn = number;
      draw(value);
      post([]);
      mark(unanswered, name, false);
    } catch (error) {
      if (signal.aborted || number < drawn) return;
      if (isOutage(error)) noteReply(replyBehind(error));
      mark(unanswered, name, isOutage(error));
      if (isOutage(error)) return;
      post([{ id: 'stale', tone: 'problem', text: `${asProblem(error).message} This page keeps trying.` }]);
    }
  }

  async function poll(): Promise<void> {
    for (;;) {
      await pauseToPoll(POLLS_BETWEEN_READS * (options.pollMilliseconds ?? 1000), signal);
      if (signal.aborted) return;
      await refresh();
    }
  }

  void poll();
  return { refresh };
}
