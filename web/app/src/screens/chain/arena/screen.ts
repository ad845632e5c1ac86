// `#/arena` is the lobby, `#/arena/new` makes a challenge, and `#/arena/challenge/ID` is a challenge's link.

import '../../../styles/arena.css';

import { Problem } from '../../../base/problem.ts';
import type { ScreenContext } from '../../../base/route.ts';
import { watchNetwork } from '../../../chain/outage-monitor.ts';
import { mountWithRetry } from '../mount-with-retry.ts';
import { showChallenge } from './challenge.ts';
import { showLobby } from './lobby.ts';
import { showNewChallenge } from './new-challenge.ts';
import { TO_LOBBY, visitArena, type Visit } from './visit.ts';

const PAGES = new Map<string, (context: ScreenContext, visit: Visit) => void | Promise<void>>([
  ['', showLobby],
  ['new', showNewChallenge],
  ['challenge', showChallenge],
]);

export async function mount(context: ScreenContext): Promise<void> {
  const show = PAGES.get(context.path[0] ?? '');
  if (show === undefined) throw new Problem('There is no page at this address.', [TO_LOBBY]);
  await mountWithRetry(context, async (attempt) => show(attempt, await visitArena()));
  watchNetwork(context.signal);
}
