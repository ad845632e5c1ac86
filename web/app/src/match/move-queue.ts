// How a controller's moves reach its match. A *run* is the moves of one turn that the match has yet to confirm.

import type { Match } from 'dots-and-boxes-client/engine';

import { cell, patch, type Cell } from '../base/cell.ts';
import { asProblem, Problem } from '../base/problem.ts';
import type { Run } from '../store/runs.ts';
import { remainder } from './run.ts';

/** A store that takes longer than this would make a tap feel ignored. */
const SAVING_MILLISECONDS = 50;

export interface Delivery {
  run?: Run;
  /** Whether the run waits for the end of the turn. */
  held?: boolean;
  /** Whether it should be saved and sent within a moment, which drawing it first would only put off. */
  saving?: boolean;
  /** Whether the last attempt to send it did not get through. */
  stalled?: boolean;
  /** Why the last run was not played. */
  problem?: Problem;
}

export interface MoveQueue {
  readonly delivery: Cell<Delivery>;
  /** Replaces the pending run with this longer one. If the player `keepsTurn`, the queue may wait for more moves. */
  send(run: Run, keepsTurn: boolean): void;
  /** Sends a held run now. */
  flush(): void;
}

/** For a match that needs no transaction for a move: a local one, or one in instant play. */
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

  function showAsPending(): void {
    if (delivery.get().saving) patch(delivery, { saving: false });
  }

  let slowSave: ReturnType<typeof setTimeout> | undefined;
  // Moves that are typed together come faster than the match takes them.
  let queue = Promise.resolve();
  return {
    delivery,
    send(run) {
      const before = delivery.get();
      if (before.run === undefined) {
        clearTimeout(slowSave);
        slowSave = setTimeout(showAsPending, SAVING_MILLISECONDS);
      }
      delivery.set({ run, saving: before.run === undefined || before.saving });
      queue = queue.then(() => send(remainder(run, match.state) ?? run));
    },
    flush: () => undefined,
  };
}
