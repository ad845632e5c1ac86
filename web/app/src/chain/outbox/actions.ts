// A paid action, from the player's decision to its proved fate. The screen that began it need not stay open.
//
// Whoever works on an action holds its lock. So a tab that is granted the lock, and finds no outcome, knows that
// the page which began it has gone.

import { ClientError, type Fate, type Network } from 'dots-and-boxes-client';
import { exclusively } from 'dots-and-boxes-client/browser-store';

import { isOutage, messageOf, Problem } from '../../base/problem.ts';
import { pauseToPoll } from '../../base/time.ts';
import type { Action, Outcome, Verdict } from '../../store/journal-entry.ts';
import { addEntry, conclude, markSeen, readEntry, readJournal } from '../../store/journal.ts';
import { randomId, THIS_TAB } from '../../store/tab.ts';
import { mark, shownByScreen } from '../../store/waits.ts';
import { waitingFor } from '../outage-monitor.ts';
import { followUp, resumeCollecting, settledValue } from './follow-ups.ts';
import { UNRECORDED } from './transactions.ts';

/** Those that are under way, or whose result the player has yet to see. */
const MAX_ACTIONS = 64;
/** For this long, asking again for something whose success went unseen is taken as a retry. */
const RETRY_WINDOW_MILLISECONDS = 600_000;
const BETWEEN_PROOFS_MILLISECONDS = 1000;
/** No contract refuses these a second time. */
const REPEATABLE = ['match', 'challenge', 'top-up', 'score'];

/** `isRepeat`: it is the news of an earlier try, and nothing was sent for this one. */
export type Performed = Verdict & { isRepeat?: boolean };

export type Intent = Pick<Action, 'name' | 'topic' | 'followUp'> & { terms?: string };

const failed = ({ name }: Action, error: unknown): Verdict => ({
  applied: false,
  text: `${name} did not go through. ${messageOf(error)}`,
});

const inDoubt = ({ name }: Action): Verdict => ({
  applied: false,
  inDoubt: true,
  text: `${name} may or may not have gone through: this network cannot say. Check your account before you repeat it.`,
});

/** For an action whose page went before its last transaction was signed. */
async function cutShort(action: Action): Promise<Verdict> {
  const { collect } = action.followUp;
  if (collect === undefined) return failed(action, 'It was cut short before it was sent.');
  try {
    return followUp(action, await resumeCollecting(action.id, collect));
  } catch (error) {
    if (isOutage(error)) throw error;
    return failed(action, error);
  }
}

/** `concluded`: a tab that is frozen can lose its lease, and another then finishes the action. */
async function fateOf({ outbox }: Network, id: string): Promise<Fate['type'] | 'pending' | 'concluded' | 'unsigned'> {
  const transaction = (await outbox.list()).find((each) => each.id === id);
  if (transaction) return transaction.fate?.type ?? 'pending';
  return (await readEntry(id))?.outcome ? 'concluded' : 'unsigned';
}

/** Sends the signed bytes again, if there are any, until their fate is proved. */
async function prove(network: Network, action: Action): Promise<Verdict> {
  if (action.network !== network.passphrase) return inDoubt(action);
  for (;;) {
    try {
      return followUp(action, await settledValue(network, action.id));
    } catch (error) {
      if (!(error instanceof ClientError) || error.kind === 'bad-save') throw error;
      const fate = await fateOf(network, action.id);
      if (fate === 'concluded') return (await readEntry(action.id))?.outcome ?? inDoubt(action);
      if (fate === 'unsigned') return cutShort(action);
      if (fate === 'unknown') return inDoubt(action);
      if (fate === 'failed') return failed(action, error);
    }
    await pauseToPoll(BETWEEN_PROOFS_MILLISECONDS);
  }
}

/** A store that fails now must not pass for a failure of the action. The entry stays pending, and is proved again. */
const record = (action: Action, verdict: Verdict, seen: boolean): Promise<void> =>
  conclude(action, verdict, seen).catch(() => undefined);

/** Waits for whoever works on the action, or else takes it over. Undefined for one that is long done. */
export function finish(network: Network, id: string): Promise<Outcome | undefined> {
  return exclusively(`action:${id}`, async () => {
    const action = await readEntry(id);
    if (action?.kind !== 'action' || action.outcome) return action?.outcome;
    const verdict = await prove(network, action);
    await record(action, verdict, false);
    return { ...verdict, at: Date.now(), seen: false };
  });
}

async function currentActions(): Promise<Action[]> {
  const entries = await readJournal().catch((cause: unknown) => {
    throw new Problem(UNRECORDED, [], { cause });
  });
  const current = entries.filter((entry) => entry.kind === 'action').filter(({ outcome }) => !outcome?.seen);
  if (current.length >= MAX_ACTIONS) throw new Problem('Too many results are waiting. Dismiss some of them first.');
  return current;
}

/** The news of an earlier try at the same thing, if that applied. Only this tab's own count as tries. */
async function earlierSuccess(network: Network, wanted: Action, signal: AbortSignal): Promise<Verdict | undefined> {
  const related = (await currentActions()).filter(({ topic }) => topic === wanted.topic);
  const isTry = ({ tab, terms }: Action): boolean => tab === THIS_TAB && terms === wanted.terms;
  const rival = related.find((action) => !action.outcome && !isTry(action));
  if (rival) {
    const from = rival.tab === THIS_TAB ? '' : ' from another tab';
    throw new Problem(`${rival.name} is still on its way${from}, so this one was not sent. Wait for its result.`);
  }
  for (const action of related.filter(({ tab }) => tab === THIS_TAB)) {
    const outcome = action.outcome ?? (await finish(network, action.id));
    const isRecent =
      REPEATABLE.includes(action.followUp.type) && Date.now() - (outcome?.at ?? 0) < RETRY_WINDOW_MILLISECONDS;
    const isSame = outcome?.applied === true && isTry(action) && (isRecent || !action.outcome);
    // A screen that the player has left tells them nothing.
    if (!signal.aborted) await markSeen({ ...action, outcome });
    if (isSame) return { ...outcome, text: `${outcome.text} That was your earlier try, so nothing was paid twice.` };
    // Its fate may be unknown, so the player reads of it before anything else is paid for.
    if (outcome?.inDoubt || (!action.outcome && !outcome?.applied))
      throw new Problem(outcome?.text ?? inDoubt(action).text);
  }
  return undefined;
}

/**
 * Carries an action out, once. `send` hands the id to the client, and may note things for the player.
 * The result is the screen's to show while `signal` has not aborted, and the banner's after that.
 */
export async function perform(
  network: Network,
  intent: Intent,
  signal: AbortSignal,
  send: (id: string, remark: (text: string) => void) => Promise<unknown>,
): Promise<Performed> {
  const id = randomId();
  const action: Action = {
    version: 1,
    id,
    kind: 'action',
    network: network.passphrase,
    tab: THIS_TAB,
    terms: '',
    ...intent,
    transactions: [],
  };
  const remarks: string[] = [];

  async function attempt(): Promise<Verdict> {
    try {
      return followUp(action, await send(id, (text) => remarks.push(text)));
    } catch (error) {
      // Once there are signed bytes, no error is a verdict: only their fate is.
      if (!['unsigned', 'failed'].includes(await fateOf(network, id))) return prove(network, action);
      await record(action, failed(action, error), !signal.aborted);
      throw error;
    }
  }

  async function carryOut(): Promise<Verdict> {
    await addEntry(action);
    const verdict = await attempt();
    const text = [verdict.text, ...remarks].join(' ');
    await record(action, { ...verdict, text }, !signal.aborted);
    if (!verdict.applied) throw new Problem(text);
    return { ...verdict, text };
  }

  const handOver = (): void => mark(shownByScreen, id, false);
  mark(shownByScreen, id, !signal.aborted);
  signal.addEventListener('abort', handOver);
  try {
    const earlier = await waitingFor(earlierSuccess(network, action, signal));
    return earlier ? { ...earlier, isRepeat: true } : await waitingFor(exclusively(`action:${id}`, carryOut));
  } finally {
    signal.removeEventListener('abort', handOver);
    handOver();
  }
}
