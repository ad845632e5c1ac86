// A match screen's window on the outbox: it saves the seat's moves, and shows those that any tab has saved.

import type { ChainMatch } from 'dots-and-boxes-client';

import { cell, patch } from '../../base/cell.ts';
import { every } from '../../base/time.ts';
import type { MoveQueue, Delivery } from '../../match/move-queue.ts';
import { remainder } from '../../match/run.ts';
import { pendingRuns } from '../../store/journal.ts';
import { draftRuns, type Run, type SavedRun } from '../../store/runs.ts';
import { slotChanges } from '../../store/slot.ts';
import { randomId, THIS_TAB } from '../../store/tab.ts';
import { unanswered } from '../../store/waits.ts';
import type { Connection } from '../connection.ts';
import { resumePending } from './recovery.ts';
import { openSeats, type OpenSeat } from './runs.ts';

/** Held captures are sent when the clock gets this low: three ledgers of a public network. */
const SEND_WITH_SECONDS_LEFT = 15;
/** The captures of a tab that crashed wait no longer than this for another tab. */
const MAX_HOLD_SECONDS = 300;

export function outboxQueue(connection: Connection, match: ChainMatch, signal: AbortSignal): MoveQueue {
  const delivery = cell<Delivery>({});
  const madeHere = new Set<string>();
  /** It outlasts its save until the match here has caught up, so that a move which was played does not blink. */
  let shown: SavedRun | undefined;

  /** How many of the run's moves this seat has still to play. A damaged save has none. */
  function movesLeft({ match: address, run }: SavedRun): number {
    try {
      const left = address === match.address && match.seat === match.state.turn && remainder(run, match.state);
      return left && !connection.client.engine.checkTurn(match.state, left.moves) ? left.moves.length : 0;
    } catch {
      return 0;
    }
  }

  const isSaved = ({ id }: SavedRun): boolean => pendingRuns().some((each) => each.id === id);

  function publish(): void {
    const held = shown !== undefined && shown.heldUntil > Date.now();
    const stalled = unanswered.get().includes(match.address);
    const before = delivery.get();
    if (before.run !== shown?.run || before.held !== held || before.stalled !== stalled) {
      patch(delivery, { run: shown?.run, held, stalled });
    }
  }

  async function letGo(gone: SavedRun): Promise<void> {
    if (movesLeft(gone) > 0) await match.refresh();
    if (shown === gone && !isSaved(gone)) shown = undefined;
    publish();
  }

  function look(): void {
    const open = pendingRuns().filter((saved) => movesLeft(saved) > 0);
    const isShown = ({ id }: SavedRun): number => Number(id === shown?.id);
    const [longest] = open.sort((one, other) => movesLeft(other) - movesLeft(one) || isShown(other) - isShown(one));
    if (longest !== undefined && longest.id !== shown?.id) shown = longest;
    if (longest === undefined && shown !== undefined && !isSaved(shown)) letGo(shown).catch(() => undefined);
    publish();
  }

  function secondsToHold(): number {
    const { deadline } = match.state;
    return Math.min((deadline ?? Infinity) - match.now() - SEND_WITH_SECONDS_LEFT, MAX_HOLD_SECONDS);
  }

  function send(run: Run, keepsTurn: boolean): void {
    const replaced = shown;
    const id = randomId();
    const madeAt = Date.now();
    const heldUntil = keepsTurn ? madeAt + secondsToHold() * 1000 : 0;
    madeHere.add(id);
    shown = { id, match: match.address, tab: THIS_TAB, madeAt, heldUntil, run };
    if (!draftRuns.at(id).write(shown)) {
      // It would not outlast a reload, so it does not wait.
      shown = { ...shown, heldUntil: 0 };
      draftRuns.at(id).write(shown);
    }
    // One that this run does not continue stays, so that its fate is told. So does one that is already being sent.
    if (replaced && movesLeft(replaced) > 0) draftRuns.at(replaced.id).remove();
    publish();
    resumePending();
  }

  function flush(): void {
    if (shown !== undefined && shown.heldUntil > Date.now() && isSaved(shown)) send(shown.run, false);
  }

  const seat: OpenSeat = {
    connection,
    match,
    made: madeHere,
    showLoss(id, problem) {
      if (shown?.id === id) shown = undefined;
      patch(delivery, { run: shown?.run, problem });
    },
  };

  openSeats.add(seat);
  slotChanges.watch(look, signal);
  unanswered.watch(publish, signal);
  every(1000, signal, () => {
    look();
    if (secondsToHold() <= 0 || (shown && movesLeft(shown) === 0)) flush();
  });
  addEventListener('pagehide', flush, { signal });
  signal.addEventListener('abort', () => {
    flush();
    openSeats.delete(seat);
  });
  return { delivery, send, flush };
}
