// Routes: #/chain-link, and under it level/N, climb and daily.

import './board.css';
import './screen.css';

import { loadChainLink, type ChainLink } from 'dots-and-boxes-client/chain-link';

import { html } from '../base/dom.ts';
import { Problem } from '../base/problem.ts';
import { href, type ScreenContext } from '../base/route.ts';
import { every } from '../base/time.ts';
import { networkIfAny } from '../store/config.ts';
import { openPost } from '../view/notice-place.ts';
import { climbChallenge, dailyChallenge, levelChallenge, today } from './challenges.ts';
import { createLeaderboard, type Leaderboard } from './leaderboard.ts';
import { createMenu } from './menu.ts';
import { createPlay } from './play.ts';

/** Shows what `build` makes, and makes it afresh when the day changes. */
function showEachDay(rules: ChainLink, { root, signal }: ScreenContext, build: (day: number) => HTMLElement): void {
  let day = today(rules);
  root.append(build(day));
  every(1000, signal, () => {
    if (day === today(rules)) return;
    day = today(rules);
    root.replaceChildren(build(day));
  });
}

/** The board is played at once. A leaderboard joins it if the site turns out to have one. */
function createDaily(rules: ChainLink, day: number, signal: AbortSignal): HTMLElement {
  let leaderboard: Leaderboard | undefined;
  const challenge = dailyChallenge(rules, day, () => leaderboard);
  const play = createPlay(rules, challenge, () => leaderboard?.refresh());
  const element = html('div', { class: 'cl-daily' }, play.element);
  void networkIfAny().then((network) => {
    if (network?.chainLink === undefined || signal.aborted) return;
    leaderboard = createLeaderboard(rules, day, network.chainLink, signal);
    leaderboard.toBeat.watch(play.showEnding);
    element.append(leaderboard.element);
  });
  return element;
}

function showDaily(rules: ChainLink, context: ScreenContext): void {
  const post = openPost(context.signal);
  const firstDay = today(rules);
  showEachDay(rules, context, (day) => {
    const text = 'That board closed at midnight UTC, with any run on it. This is the new day’s.';
    if (day !== firstDay)
      post([{ id: 'midnight', tone: 'news', text, waysOn: [{ label: 'OK', run: () => post([]) }] }]);
    return createDaily(rules, day, context.signal);
  });
}

export async function mount(context: ScreenContext): Promise<void> {
  const {
    root,
    signal,
    path: [name = '', level],
  } = context;
  const rules = await loadChainLink();
  if (signal.aborted) return;
  if (name === '') showEachDay(rules, context, () => createMenu(rules));
  else if (name === 'level') root.append(createPlay(rules, levelChallenge(rules, Number(level))).element);
  else if (name === 'climb') root.append(createPlay(rules, climbChallenge(rules)).element);
  else if (name === 'daily') showDaily(rules, context);
  else throw new Problem('There is no such puzzle.', [{ label: 'All puzzles', href: href('chain-link') }]);
}
