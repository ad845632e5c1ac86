// Routes: #/chain-link, and under it level/N, climb and daily.

import './board.css';
import './screen.css';

import { loadChainLink, type ChainLink } from 'dots-and-boxes-client/chain-link';

import { html } from '../base/dom.ts';
import { Problem } from '../base/problem.ts';
import { href, type ScreenContext } from '../base/route.ts';
import { loadNetwork } from '../store/config.ts';
import { climbChallenge, dailyChallenge, levelChallenge, today } from './challenges.ts';
import { createLeaderboard } from './leaderboard.ts';
import { createMenu } from './menu.ts';
import { createPlay } from './play.ts';

async function createDaily(rules: ChainLink): Promise<HTMLElement> {
  // The board needs no network, so it is offered on a site that has none.
  const network = await loadNetwork().catch(() => undefined);
  const day = today(rules);
  const leaderboard = network?.chainLink === undefined ? undefined : createLeaderboard(rules, day, network.chainLink);
  const play = createPlay(rules, dailyChallenge(rules, day, leaderboard), leaderboard?.refresh);
  leaderboard?.submitted.watch(play.showEnding);
  return html('div', { class: 'cl-daily' }, play.element, leaderboard?.element);
}

export async function mount({ root, path: [name = '', level] }: ScreenContext): Promise<void> {
  const rules = await loadChainLink();
  if (name === '') root.append(createMenu(rules));
  else if (name === 'level') root.append(createPlay(rules, levelChallenge(rules, Number(level))).element);
  else if (name === 'climb') root.append(createPlay(rules, climbChallenge(rules)).element);
  else if (name === 'daily') root.append(await createDaily(rules));
  else throw new Problem('There is no such puzzle.', [{ label: 'All puzzles', href: href('chain-link') }]);
}
