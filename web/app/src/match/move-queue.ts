// How a controller's moves reach its match.

import type { Match } from 'dots-and-boxes-client/engine';

import { cell, type Cell } from '../base/cell.ts';
import { asProblem, Problem } from '../base/problem.ts';
import type { Run } from '../store/runs.ts';
import { remainder } from './run.ts';

export interface Delivery {
  run?: Run;
  /** Whether the run waits for the end of the turn. */
  held?: boolean;
  /** Whether the last attempt to send it did not get through. */
  stalled?: boolean;
  /** Why the last run was not played. */
  problem?: Problem;
}

export interface MoveQueue {
  readonly delivery: Cell<Delivery>;
  /** Takes a run in place of the pending one, which it continues. It may hold one that keeps the turn. */
  send(run: Run, keepsTurn: boolean): void;
  /** Sends a held run now. */
  flush(): void;
}

/** For a match on this device. */
export function directQueue(match: Pick<Match, 'state' | 'playTurn'>): MoveQueue {
  const delivery = cell<Delivery>({});

  async function send(run: Run): Promise<void> {
    try {
      await match.playTurn(run.moves, { revision: run.revision });
      if (remainder(delivery.get().run ?? run, match.state) === undefined) delivery.set({});
    } catch (error) {
      delivery.set({ problem: new Problem(`That move was not played. ${asProblem(error).message}`) });
    }
  }

  // Moves that are typed together come faster than the match takes them.
  let queue = Promise.resolve();
  return {
    delivery,
    send(run) {
      delivery.set({ run });
      queue = queue.then(() => send(remainder(run, match.state) ?? run));
    },
    flush: () => undefined,
  };
}
