// Gets a match's saved moves into the match, or says why they were not played. The revision that a run carries
// makes a second try harmless: the match takes it once or not at all.

import { ClientError, type ChainMatch, type MatchState } from 'dots-and-boxes-client';
import { exclusively } from 'dots-and-boxes-client/browser-store';

import { asProblem, isOutage, Problem } from '../../base/problem.ts';
import { landed, remainder } from '../../match/run.ts';
import type { Entry } from '../../store/journal-entry.ts';
import { addEntry, conclude, deleteEntry, pendingRuns, readEntry } from '../../store/journal.ts';
import { savedMatch } from '../../store/matches.ts';
import { draftRuns, type Run, type SavedRun } from '../../store/runs.ts';
import { THIS_TAB } from '../../store/tab.ts';
import { connectToWatch, type Connection } from '../connection.ts';
import { seatOnTurn } from '../seating.ts';
import { UNRECORDED } from './transactions.ts';

/** The tab that made a move gets this long to take it, so that a wallet asks where the player is. */
const HEAD_START_MILLISECONDS = 2000;

/** A seat that an open screen of this tab holds. */
export interface OpenSeat {
  connection: Connection;
  match: ChainMatch;
  /** The ids of the runs that were made on that screen. */
  made: ReadonlySet<string>;
  showLoss(id: string, problem: Problem): void;
}

export const openSeats = new Set<OpenSeat>();

export const isDue = ({ tab, madeAt, heldUntil }: SavedRun): boolean =>
  heldUntil <= Date.now() && (tab === THIS_TAB || Math.abs(Date.now() - madeAt) >= HEAD_START_MILLISECONDS);

/**
 * Proves and forgets the match's earlier tries at a move, which takes no signer. A run's id is then free for what is
 * left of it. Says whether there were any.
 */
async function closeTries({ client }: Connection, address: string): Promise<boolean> {
  const { outbox } = client.network;
  const unconfirmed = (cause?: unknown): never => {
    throw new ClientError('unconfirmed', 'A move is still unconfirmed.', { cause });
  };
  // The journal may hold a try that applied, so its failure is no verdict on the move.
  const all = await outbox.list().catch(unconfirmed);
  const tries = all.filter(({ named, label, contract }) => named && label === 'play' && contract === address);
  // Whether a try applied is read from the match, so all that counts here is that `forget` finds it proved.
  for (const { id } of tries) await outbox.settle(id).catch(() => undefined);
  for (const { id } of tries) if (!(await outbox.forget(id).catch(unconfirmed))) unconfirmed();
  return tries.length > 0;
}

const isPlayed = (run: Run, state: MatchState): boolean => landed(run, state) === run.moves.length;

/** Resolves once the match holds the whole run. Rejects with an outage, or with why it never will. */
async function play(connection: Connection, saved: SavedRun): Promise<void> {
  const { id, match: address, run } = saved;
  const hadTried = await closeTries(connection, address);
  const open = [...openSeats].find(({ match }) => match.address === address && match.seat === match.state.turn)?.match;
  const isCurrent = open?.state.revision === run.revision;
  const match = isCurrent ? open : await seatOnTurn(address);
  const state = isCurrent && hadTried ? await match.refresh() : match.state;
  if (state.revision < run.revision) throw new ClientError('unreachable', 'The RPC has fallen behind the network.');
  const left = remainder(run, state);
  if (left === undefined) {
    if (isPlayed(run, state)) return;
    throw new Problem(state.outcome ? 'The match had ended.' : 'The match had moved on, perhaps in another tab.');
  }
  try {
    await match.playTurn(left.moves, { revision: left.revision, id });
  } catch (error) {
    if (isOutage(error)) throw error;
    await closeTries(connection, address);
    // Somebody else may have played these very moves, or the first of them.
    const now = await match.refresh();
    if (isPlayed(run, now)) return;
    if (now.revision !== left.revision) return play(connection, saved);
    throw error;
  }
}

const screenThatMade = ({ id }: SavedRun): OpenSeat | undefined => [...openSeats].find(({ made }) => made.has(id));

function showLoss(screen: OpenSeat, { id, run }: SavedRun, error: unknown): void {
  const { message, waysOn } = asProblem(error);
  const text = `${run.moves.length === 1 ? 'That move was not' : 'Those moves were not all'} played. ${message}`;
  screen.showLoss(id, new Problem(text, waysOn, { cause: error }));
}

/** The screen on which it was made says so, if it is still open, and otherwise the banner. */
async function reportLoss(entry: Entry & SavedRun, error: unknown): Promise<void> {
  const [what, how] = entry.run.moves.length === 1 ? ['move', 'played'] : ['turn', 'played in full'];
  const title = savedMatch(entry.match)?.title ?? 'a match on chain';
  const text = `Your ${what} in “${title}” was not ${how}. ${asProblem(error).message}`;
  const screen = screenThatMade(entry);
  // A run that stayed pending would be sent after all, so one that a full disk cannot conclude is deleted.
  await conclude(entry, { applied: false, text }, screen !== undefined).catch(() => deleteEntry(entry.id));
  if (screen) showLoss(screen, entry, error);
}

/** Turns a draft into an entry. Gives nothing if the run has ended, which a tab that still sees its draft may not know. */
async function record(saved: SavedRun): Promise<(Entry & SavedRun) | undefined> {
  const draft = draftRuns.at(saved.id);
  let entry: Entry | undefined;
  try {
    entry = await readEntry(saved.id);
    if (entry === undefined && draft.read())
      await addEntry((entry = { ...saved, version: 1, kind: 'run', transactions: [] }));
  } catch (cause) {
    // A draft is given up only if the player can be told.
    const screen = draft.read() && screenThatMade(saved);
    if (!screen) throw cause;
    showLoss(screen, saved, new Problem(UNRECORDED, [], { cause }));
    entry = undefined;
  }
  draft.remove();
  return entry?.kind === 'run' && !entry.outcome ? entry : undefined;
}

async function deliver(saved: SavedRun): Promise<void> {
  const connection =
    [...openSeats].find(({ match }) => match.address === saved.match)?.connection ?? (await connectToWatch());
  const entry = await record(saved);
  if (entry === undefined) return;
  try {
    await play(connection, entry);
  } catch (error) {
    if (isOutage(error)) throw error;
    return reportLoss(entry, error);
  }
  // The board has shown it.
  await conclude(entry, { applied: true, text: '' }, true);
}

/** Sends the match's runs that are due, oldest first. In an outage it rejects, and they stay saved. */
export function sendRuns(address: string): Promise<void> {
  const next = (): SavedRun | undefined => pendingRuns().find((saved) => saved.match === address && isDue(saved));
  return exclusively(`runs:${address}`, async () => {
    for (let saved = next(); saved !== undefined; saved = next()) await deliver(saved);
  });
}
