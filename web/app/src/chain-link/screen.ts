// Routes: #/chain-link, and under it level/N, climb and daily.

import './board.css';
import './screen.css';

import { loadChainLink, type ChainLink } from 'dots-and-boxes-client/chain-link';

import { html } from '../base/dom.ts';
import { Problem } from '../base/problem.ts';
import { href, type ScreenContext } from '../base/route.ts';
import { every } from '../base/time.ts';
import { loadNetwork, type Network } from '../store/config.ts';
import { climbChallenge, dailyChallenge, levelChallenge, today } from './challenges.ts';
import { createLeaderboard } from './leaderboard.ts';
import { createMenu } from './menu.ts';
import { createPlay } from './play.ts';

/** Shows what `build` makes, and makes it afresh when the day changes. */
function showEachDay(rules: ChainLink, { root, signal }: ScreenContext, build: () => HTMLElement): void {
  let day = today(rules);
  root.append(build());
  every(1000, signal, () => {
    if (day === today(rules)) return;
    day = today(rules);
    root.replaceChildren(build());
  });
}

function createDaily(rules: ChainLink, network: Network | undefined, signal: AbortSignal): HTMLElement {
  const day = today(rules);
  const leaderboard =
    network?.chainLink === undefined ? undefined : createLeaderboard(rules, day, network.chainLink, signal);
  const play = createPlay(rules, dailyChallenge(rules, day, leaderboard), leaderboard?.refresh);
  leaderboard?.toBeat.watch(play.showEnding);
  return html('div', { class: 'cl-daily' }, play.element, leaderboard?.element);
}

export async function mount(context: ScreenContext): Promise<void> {
  const {
    root,
    path: [name = '', level],
  } = context;
  const rules = await loadChainLink();
  // The daily board needs no network, so it is offered on a site that has none.
  const network = name === 'daily' ? await loadNetwork().catch(() => undefined) : undefined;
  if (name === '') showEachDay(rules, context, () => createMenu(rules));
  else if (name === 'level') root.append(createPlay(rules, levelChallenge(rules, Number(level))).element);
  else if (name === 'climb') root.append(createPlay(rules, climbChallenge(rules)).element);
  else if (name === 'daily') showEachDay(rules, context, () => createDaily(rules, network, context.signal));
  else throw new Problem('There is no such puzzle.', [{ label: 'All puzzles', href: href('chain-link') }]);
}
