// The day's leaderboard, and the one transaction that enters a run in it.

import type { ChainLink } from 'dots-and-boxes-client/chain-link';

import { cell } from '../base/cell.ts';
import { html, setText } from '../base/dom.ts';
import { count } from '../base/format.ts';
import { notLoaded, RELOAD, InputProblem } from '../base/problem.ts';
import { button, card, note } from '../view/controls.ts';
import { createActivity, reportingTo } from '../view/activity.ts';
import { createNoticeList } from '../view/notices.ts';
import { rankingTable } from '../view/ranking.ts';
import { today, type Submission } from './challenges.ts';
import { changeSave, readSave, savedAttempt } from './save.ts';

const PLACES = 10;

export interface Leaderboard extends Submission {
  element: HTMLElement;
  /** Looks for a new best run to offer. */
  refresh: () => void;
}

/** The Stellar SDK loads only here, after the board is on screen. */
const chain = () => import('../screens/chain/chain-link.ts').catch(notLoaded);

export function createLeaderboard(rules: ChainLink, day: number, address: string, signal: AbortSignal): Leaderboard {
  // Reading stands in for the table, in its card.
  const tablePlace = createNoticeList();
  const reading = reportingTo((notices) => tablePlace.render(notices));
  const sending = createActivity(signal);
  const list = html('div');
  const result = html('p', { role: 'status' });
  const offer = button('Submit your best', submit, { kind: 'primary', icon: 'trophy' });
  const toBeat = cell(0);
  /** The player's best score that the contract is known to have seen. */
  let submitted = 0;
  /** Empty until the leaderboard is read. */
  let placing = '';

  function sentFromHere(): number {
    const { sent } = readSave();
    return sent?.contract === address && sent.day === day ? sent.score : 0;
  }

  async function load(): Promise<void> {
    const { standings, own } = await (await chain()).readLeaderboard(address, day, signal);
    list.replaceChildren(
      standings.length > 0
        ? rankingTable(standings, 'Score', own)
        : html('p', {}, 'Nobody has submitted a score today.'),
    );
    const row = standings.findIndex(({ player }) => player === own);
    placing = row === -1 ? 'That is outside the top ten.' : `You are number ${row + 1}.`;
    submitted = standings[row]?.score ?? 0;
    toBeat.set(Math.max(toBeat.get(), submitted, standings[PLACES - 1]?.score ?? 0));
    refresh();
  }

  function standing(score: number): string {
    const best = `Your best today: ${count(score, 'point')}.`;
    const sent = Math.max(submitted, sentFromHere());
    if (score > toBeat.get()) return best;
    if (score > sent) return `${best} It takes ${toBeat.get() + 1} to reach the top ten.`;
    return sent === 0 ? '' : `${count(sent, 'point')} submitted. ${placing}`.trim();
  }

  function refresh(): void {
    const { score } = savedAttempt(rules, day, 'best').run;
    toBeat.set(Math.max(toBeat.get(), sentFromHere()));
    offer.hidden = score <= toBeat.get();
    setText(result, standing(score));
  }

  async function send(): Promise<void> {
    if (today(rules) !== day) {
      throw new InputProblem('This board closed at midnight UTC.', [{ ...RELOAD, label: 'Today’s board' }]);
    }
    const { paths, run } = savedAttempt(rules, day, 'best');
    await (await chain()).submitRun(address, day, paths, signal);
    changeSave({ sent: { contract: address, day, score: run.score } });
    placing = '';
    refresh();
    await reading.run('Reading the leaderboard…', load);
  }

  function submit(): Promise<void> {
    element.scrollIntoView({ block: 'nearest' });
    return sending.run('Submitting your run…', send);
  }

  const smallPrint = note(
    'The contract replays your moves. It is played for fun: runs can be worked out ahead, or copied.',
  );
  const element = card('Today’s top ten', result, offer, tablePlace.element, list, smallPrint);
  element.classList.add('cl-leaderboard');
  refresh();
  void reading.run('Reading the leaderboard…', load);
  return { element, toBeat, submit, refresh };
}
