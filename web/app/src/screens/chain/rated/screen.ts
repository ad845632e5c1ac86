// `#/rated`: the player's budget, and the way into a rated live game.

import { html } from '../../../base/dom.ts';
import { go, href, type ScreenContext } from '../../../base/route.ts';
import { watchNetwork } from '../../../chain/outage-monitor.ts';
import { page } from '../../../view/controls.ts';
import { keepFresh } from '../arena/fresh.ts';
import { mountWithRetry } from '../mount-with-retry.ts';
import { createBudget, readFunds, type Funds } from './budget.ts';
import { playCard } from './play.ts';
import { ratedSession } from './session.ts';

async function open(context: ScreenContext): Promise<void> {
  const { root, params, signal } = context;
  const session = await ratedSession();
  const first = await readFunds();
  if (signal.aborted) return;
  // Somebody who came from an invitation goes back to it.
  const invitation = params.get('invitation');
  const onSet = (): void => void (invitation && !signal.aborted && go(href(`live/${invitation}`), { replace: true }));
  const budget = createBudget(session.arena.token.symbol, signal, () => fresh.refresh(), onSet);
  const play = playCard(session, context);

  function draw(funds: Funds | undefined): void {
    play.hidden = funds?.account.isReady !== true || invitation !== null;
    budget.render(funds);
  }
  draw(first);
  const fresh = keepFresh(session, signal, readFunds, draw);
  root.append(page('Rated games', html('p', {}, 'Play live for a rating, or for a stake.'), play, budget.element));
}

export async function mount(context: ScreenContext): Promise<void> {
  await mountWithRetry(context, open);
  watchNetwork(context.signal);
}
