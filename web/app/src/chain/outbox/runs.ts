// Gets a match's saved moves into the match, or says why they were not played. The revision that a run carries
// makes a second try harmless: the match takes it once or not at all.

import { ClientError, type ChainMatch, type MatchState } from 'dots-and-boxes-client';
import { exclusively } from 'dots-and-boxes-client/browser-store';

import { asProblem, isOutage, Problem } from '../../base/problem.ts';
import { landed, remainder } from '../../match/run.ts';
import { putAction, readActions } from '../../store/actions.ts';
import { savedMatch } from '../../store/matches.ts';
import { runSlots, savedRuns, type Run, type SavedRun } from '../../store/runs.ts';
import { THIS_TAB } from '../../store/tab.ts';
import { connectToWatch, type Connection } from '../connection.ts';
import { seatOnTurn } from '../seating.ts';

/** The tab that made a move gets this long to take it, so that a wallet asks where the player is. */
const HEAD_START_MILLISECONDS = 2000;

/** A seat that an open screen of this tab holds. */
export interface OpenSeat {
  connection: Connection;
  match: ChainMatch;
  /** False if the run was not made there. */
  tellLoss(id: string, problem: Problem): boolean;
}

export const openSeats = new Set<OpenSeat>();

export const isDue = ({ tab, madeAt, heldUntil }: SavedRun): boolean =>
  heldUntil <= Date.now() && (tab === THIS_TAB || Math.abs(Date.now() - madeAt) >= HEAD_START_MILLISECONDS);

let hasStore = false;

/** Proves and forgets the transactions of earlier tries, which takes no signer. Says whether there were any. */
async function closeTries({ client }: Connection, address: string): Promise<boolean> {
  const { outbox } = client.network;
  const entries = await outbox.list().catch((cause: unknown) => {
    // A store that has worked may hold a try that applied, so its failure is no verdict on the move.
    throw hasStore ? new ClientError('unconfirmed', 'A move is still unconfirmed.', { cause }) : cause;
  });
  hasStore = true;
  const tries = entries.filter(({ id }) => id.startsWith(`${address}:`));
  for (const { id } of tries) await outbox.settle(id).catch(() => undefined);
  for (const { id } of tries) {
    if (!(await outbox.forget(id))) throw new ClientError('unconfirmed', 'A move is still unconfirmed.');
  }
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
    await match.playTurn(left.moves, { revision: left.revision, id: `${address}:${id}:${left.revision}` });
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

/** The record also keeps a tab that still sees the run from sending it after all. */
async function reportLoss({ network }: Connection, { id, match, tab, run }: SavedRun, error: unknown): Promise<void> {
  const { message, waysOn } = asProblem(error);
  const isOne = run.moves.length === 1;
  const here = `${isOne ? 'That move was not' : 'Those moves were not all'} played. ${message}`;
  const seen = [...openSeats].some((seat) => seat.tellLoss(id, new Problem(here, waysOn, { cause: error })));
  const name = `Your ${isOne ? 'move' : 'turn'} in “${savedMatch(match)?.title ?? 'a match on chain'}”`;
  const outcome = {
    applied: false,
    text: `${name} was not played${isOne ? '' : ' in full'}. ${message}`,
    at: Date.now(),
    seen,
  };
  const action = { id, network: network.passphrase, tab: tab || THIS_TAB, name, topic: id, terms: '', outcome };
  await putAction({ version: 1, ...action, sequel: { type: 'none' } }).catch(() => undefined);
}

async function deliver(saved: SavedRun): Promise<void> {
  const connection =
    [...openSeats].find(({ match }) => match.address === saved.match)?.connection ?? (await connectToWatch());
  const isLost = (await readActions().catch(() => [])).some(({ id }) => id === saved.id);
  try {
    if (!isLost) await play(connection, saved);
  } catch (error) {
    if (isOutage(error)) throw error;
    await reportLoss(connection, saved, error);
  }
  runSlots.at(saved.id).remove();
  await closeTries(connection, saved.match);
}

/** Sends the match's runs that are due, oldest first. In an outage it rejects, and they stay saved. */
export function sendRuns(address: string): Promise<void> {
  const next = (): SavedRun | undefined => savedRuns().find((saved) => saved.match === address && isDue(saved));
  return exclusively(`runs:${address}`, async () => {
    for (let saved = next(); saved !== undefined; saved = next()) await deliver(saved);
  });
}
