// Takes up whatever the journal holds that nobody is working on. Every tab does, and locks let one through.

import { isOutage } from '../../base/problem.ts';
import { pauseToPoll } from '../../base/time.ts';
import { pendingActions, pendingRuns } from '../../store/journal.ts';
import { slotChanges } from '../../store/slot.ts';
import { mark, unanswered } from '../../store/waits.ts';
import { connectToWatch } from '../connection.ts';
import { waitingFor } from '../outage-monitor.ts';
import { finish } from './actions.ts';
import { isDue, sendRuns } from './runs.ts';

const inHand = new Set<string>();
const tried = new Set<string>();

const pending = (): string[] => [...pendingRuns().map(({ match }) => match), ...pendingActions().map(({ id }) => id)];

/** What another tab has finished no longer waits for the network. */
function forgetFinished(): void {
  for (const name of tried) {
    if (pending().includes(name)) continue;
    tried.delete(name);
    mark(unanswered, name, false);
  }
}
slotChanges.watch(forgetFinished);

/** Work that fails stays in the journal, for the next round. */
async function takeUp(name: string, work: () => Promise<unknown>): Promise<void> {
  if (inHand.has(name)) return;
  inHand.add(name);
  const isSilent = await waitingFor(work()).then(() => false, isOutage);
  tried.add(name);
  mark(unanswered, name, isSilent);
  forgetFinished();
  if (isSilent) await pauseToPoll(0);
  inHand.delete(name);
}

export function resumePending(): void {
  for (const { match } of pendingRuns().filter(isDue)) void takeUp(match, () => sendRuns(match));
  for (const { id } of pendingActions())
    void takeUp(id, async () => finish((await connectToWatch()).client.network, id));
}
