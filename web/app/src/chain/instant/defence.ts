// A seat in instant play that this tab defends: on its screen, and after that until nothing is left to defend.

import { summaryOf, type ChainMatch, type Seat } from 'dots-and-boxes-client';

import { cell, type Cell } from '../../base/cell.ts';
import { asProblem, Problem, RELOAD } from '../../base/problem.ts';
import { every } from '../../base/time.ts';
import { clockLine, drawLine, keepOpenLine, sentences, troubleWith } from '../../match/instant-words.ts';
import { hasSignedTurns, type Stake } from '../../match/scene.ts';
import { seatName } from '../../store/channels.ts';
import { reportDefence } from '../../store/defences.ts';
import { savedMatch, saveMatch } from '../../store/matches.ts';
import { watchAbsence } from './absence.ts';
import { createAlerts } from './alerts.ts';

export interface Report {
  /** What endangers the seat. */
  trouble?: Problem;
  /** What happened while the player was away, or an empty string. */
  news: string;
}

export interface SeatDefence {
  readonly report: Cell<Report>;
  readonly dismissNews: () => void;
  /** Aborts when the defence ends. */
  readonly signal: AbortSignal;
}

export interface DefenceOptions {
  /** Aborts when the match's screen is left. Without it, the banner speaks for the seat from the start. */
  screen?: AbortSignal;
  stake: () => Stake | undefined;
  /** Trouble that the client cannot know of. */
  localTrouble?: () => Problem | undefined;
}

/** By the seat's name, the way to end each defence. */
const running = new Map<string, AbortController>();

export const isDefended = (name: string): boolean => running.has(name);

/** The opponent may start the clock on an old board at any time, so leaving the screen does not end the defence. */
export function defendSeat(
  match: ChainMatch,
  seat: Seat,
  { screen, stake, localTrouble }: DefenceOptions,
): SeatDefence {
  const { address, instant } = match;
  const name = seatName(address, seat);
  const ended = new AbortController();
  const { signal } = ended;
  const report = cell<Report>({ news: '' });
  const isOnScreen = (): boolean => screen?.aborted === false;
  // If the seat is defended already, only the match's open screen may replace that defence.
  if (instant === undefined || (isDefended(name) && !isOnScreen())) {
    instant?.close();
    return { report, dismissNews: () => undefined, signal: AbortSignal.abort() };
  }

  const alerts = createAlerts(name, address, seat);
  let isDone = false;
  let failure: Problem | undefined;
  const absence = watchAbsence(match, seat, signal, (error) => {
    failure = error === undefined ? undefined : asProblem(error);
    update();
  });
  const isBot = seat === 1 && savedMatch(address)?.guest?.holder === 'bot';

  function trouble(): Problem | undefined {
    const { state } = match;
    const found = instant?.trouble;
    const { channel, outcome } = state;
    if (outcome || !channel) return undefined;
    // A channel that could not be opened puts nothing at risk.
    const isAtRisk = channel.holdsLog || hasSignedTurns(state) || found?.kind === 'bad-save';
    return isAtRisk ? (found ? troubleWith(found, stake()) : (localTrouble?.() ?? failure)) : undefined;
  }

  function update(): void {
    if (signal.aborted) return;
    const next = { trouble: trouble(), news: isBot ? '' : absence.look(isOnScreen()) };
    const before = report.get();
    if (next.news !== before.news || next.trouble?.message !== before.trouble?.message) report.set(next);
    if (isDone && (isBot || absence.isSettled())) end(next.news);
    else publish(next);
  }

  function publish(next: Report): void {
    const { state } = match;
    const clock = clockLine(state, seat, stake(), match.now());
    const warning = sentences(next.news, keepOpenLine(state, seat), drawLine(state), clock);
    const isUnread = instant?.trouble?.kind === 'bad-save' && hasSignedTurns(state);
    reportDefence(name, {
      holdsTurns: state.outcome === null && (state.channel?.holdsLog === true || isUnread),
      alerts: isOnScreen() || isBot ? [] : alerts(next.trouble, warning, dismissNews),
    });
  }

  function dismissNews(): void {
    absence.dismiss();
    update();
  }

  /** The banner goes on showing the result after the defence has ended. */
  function end(news: string): void {
    ended.abort();
    if (match.state.outcome === null || news === '') return;
    const forget = (): void => {
      absence.dismiss();
      reportDefence(name, undefined);
    };
    reportDefence(name, { holdsTurns: false, alerts: alerts(undefined, news, forget) });
  }

  async function leaveScreen(): Promise<void> {
    if (screen && report.get().news) absence.dismiss();
    update();
    await instant?.done();
    isDone = true;
    update();
  }

  async function follow(): Promise<void> {
    for await (const state of match.follow({ signal })) {
      // The list of games cannot learn the turn from the contract.
      if (!isOnScreen() && savedMatch(address)?.seat === seat) saveMatch(address, { state: summaryOf(state) });
      update();
    }
  }

  running.get(name)?.abort();
  running.set(name, ended);
  signal.addEventListener('abort', () => {
    instant.close();
    running.delete(name);
    reportDefence(name, undefined);
  });
  instant.onTrouble = update;
  every(1000, signal, update);
  document.addEventListener('visibilitychange', update, { signal });
  follow().catch((error: unknown) => {
    failure = new Problem(asProblem(error).message, [RELOAD], { cause: error });
    update();
  });
  update();
  if (isOnScreen()) screen?.addEventListener('abort', () => void leaveScreen());
  else void leaveScreen();
  return { report, dismissNews, signal };
}
