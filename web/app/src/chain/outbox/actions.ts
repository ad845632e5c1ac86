// A paid action, from the player's decision to its proved fate. The screen that began it need not stay open.
//
// Whoever works on an action holds its lock. So a tab that is granted the lock, and finds no outcome, knows that
// the page which began it has gone.

import { ClientError, type Network } from 'dots-and-boxes-client';
import { exclusively } from 'dots-and-boxes-client/browser-store';

import { isOutage, messageOf, Problem } from '../../base/problem.ts';
import { pauseToPoll } from '../../base/time.ts';
import { deleteAction, markSeen, putAction, readActions, type Action, type Outcome } from '../../store/actions.ts';
import { randomId, THIS_TAB } from '../../store/tab.ts';
import { mark, shownByScreen } from '../../store/waits.ts';
import { waitingFor } from '../outage-monitor.ts';
import { resumeCollecting } from './resume.ts';
import { followUp, settledValue, type News } from './follow-ups.ts';

/** Those that are under way, or whose result the player has yet to see. */
const MAX_ACTIONS = 64;
/** Long enough for every tab that waits on an action to read its outcome. */
const KEEP_SEEN_MILLISECONDS = 60_000;
/** For this long, asking again for something whose success went unseen is taken as a retry. */
const RETRY_WINDOW_MILLISECONDS = 600_000;
const BETWEEN_PROOFS_MILLISECONDS = 1000;
/** No contract refuses these a second time. */
const REPEATABLE = ['match', 'challenge', 'top-up', 'score'];

export type Intent = Pick<Action, 'name' | 'topic' | 'sequel'> & { terms?: string };
type Verdict = News & Pick<Outcome, 'applied' | 'inDoubt'>;

const failed = ({ name }: Action, error: unknown): Verdict => ({
  applied: false,
  text: `${name} did not go through. ${messageOf(error)}`,
});

const untold = ({ name }: Action): Verdict => ({
  applied: false,
  inDoubt: true,
  text: `${name} may or may not have gone through: this network cannot say. Check your account before you repeat it.`,
});

/** For an action whose page went before its last transaction was signed. */
async function cutShort(action: Action): Promise<Verdict> {
  const { collect } = action.sequel;
  if (collect === undefined) return failed(action, 'It was cut short before it was sent.');
  try {
    return { applied: true, ...followUp(action, await resumeCollecting(action.id, collect)) };
  } catch (error) {
    if (isOutage(error)) throw error;
    return failed(action, error);
  }
}

/** Sends the signed bytes again, if there are any, until their fate is proved. */
async function prove(network: Network, action: Action): Promise<Verdict> {
  if (action.network !== network.passphrase) return untold(action);
  for (;;) {
    try {
      return { applied: true, ...followUp(action, await settledValue(network, action.id)) };
    } catch (error) {
      if (!(error instanceof ClientError) || error.kind === 'bad-save') throw error;
      const entry = (await network.outbox.list()).find(({ id }) => id === action.id);
      if (entry === undefined) return cutShort(action);
      if (entry.fate?.type === 'unknown') return untold(action);
      if (entry.fate?.type === 'failed') return failed(action, error);
    }
    await pauseToPoll(BETWEEN_PROOFS_MILLISECONDS);
  }
}

/** The client's entry goes last, so that a page which dies here leaves enough to tell the truth again. */
async function conclude(network: Network, action: Action, verdict: Verdict, seen: boolean): Promise<Outcome> {
  const outcome = { ...verdict, at: Date.now(), seen };
  // A store that fails now must not pass for a failure of the action, which is then proved once more.
  await putAction({ ...action, outcome })
    .then(() => network.outbox.forget(action.id))
    .catch(() => undefined);
  return outcome;
}

/** Waits for whoever works on the action, or else takes it over. Undefined for one that is long done. */
export function finish(network: Network, id: string): Promise<Outcome | undefined> {
  return exclusively(`action:${id}`, async () => {
    const action = (await readActions()).find((each) => each.id === id);
    return action && (action.outcome ?? conclude(network, action, await prove(network, action), false));
  });
}

async function currentActions(): Promise<readonly Action[]> {
  const all = await readActions().catch((cause: unknown) => {
    throw new Problem('This browser will not keep a record of what is paid for, so nothing was sent.', [], { cause });
  });
  for (const { id, outcome } of all) {
    if (outcome?.seen && Date.now() - outcome.at > KEEP_SEEN_MILLISECONDS) await deleteAction(id);
  }
  const current = all.filter(({ outcome }) => !outcome?.seen);
  if (current.length >= MAX_ACTIONS) throw new Problem('Too many results are waiting. Dismiss some of them first.');
  return current;
}

/** The news of an earlier try at the same thing, if that applied. Only this tab's own count as tries. */
async function earlierSuccess(network: Network, wanted: Action, signal: AbortSignal): Promise<News | undefined> {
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
      REPEATABLE.includes(action.sequel.type) && Date.now() - (outcome?.at ?? 0) < RETRY_WINDOW_MILLISECONDS;
    const isSame = outcome?.applied === true && isTry(action) && (isRecent || !action.outcome);
    // A screen that the player has left tells them nothing.
    if (!signal.aborted) await markSeen({ ...action, outcome });
    if (isSame) return { ...outcome, text: `${outcome.text} That was your earlier try, so nothing was paid twice.` };
    // Its fate may be unknown, so the player reads of it before anything else is paid for.
    if (outcome?.inDoubt || (!action.outcome && !outcome?.applied))
      throw new Problem(outcome?.text ?? untold(action).text);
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
): Promise<News> {
  const id = randomId();
  const action: Action = { version: 1, id, network: network.passphrase, tab: THIS_TAB, terms: '', ...intent };
  const remarks: string[] = [];

  async function attempt(): Promise<Verdict> {
    try {
      return { applied: true, ...followUp(action, await send(id, (text) => remarks.push(text))) };
    } catch (error) {
      // Once there are signed bytes, no error is a verdict: only their fate is.
      const entry = (await network.outbox.list()).find((each) => each.id === id);
      if (entry && entry.fate?.type !== 'failed') return prove(network, action);
      await conclude(network, action, failed(action, error), !signal.aborted);
      throw error;
    }
  }

  async function carryOut(): Promise<News> {
    await putAction(action);
    const verdict = await attempt();
    const text = [verdict.text, ...remarks].join(' ');
    const outcome = await conclude(network, action, { ...verdict, text }, !signal.aborted);
    if (!outcome.applied) throw new Problem(text);
    return outcome;
  }

  const handOver = (): void => mark(shownByScreen, id, false);
  mark(shownByScreen, id, !signal.aborted);
  signal.addEventListener('abort', handOver);
  try {
    const earlier = await waitingFor(earlierSuccess(network, action, signal));
    return earlier ?? (await waitingFor(exclusively(`action:${id}`, carryOut)));
  } finally {
    signal.removeEventListener('abort', handOver);
    handOver();
  }
}
