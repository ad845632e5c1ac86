// Moves are signed here while this browser holds the match's signed turns, and otherwise go through the outbox.

import type { ChainMatch } from 'dots-and-boxes-client';

import { cell } from '../../base/cell.ts';
import { directQueue, type MoveQueue, type Delivery } from '../../match/move-queue.ts';

export function signingQueue(match: ChainMatch, outbox: MoveQueue, signal: AbortSignal): MoveQueue {
  const signed = directQueue(match);
  const delivery = cell<Delivery>({});
  for (const moveQueue of [signed, outbox]) moveQueue.delivery.watch((news) => delivery.set(news), signal);
  return {
    delivery,
    send: (run, keepsTurn) => (match.state.channel?.holdsLog ? signed : outbox).send(run, keepsTurn),
    flush: () => outbox.flush(),
  };
}
