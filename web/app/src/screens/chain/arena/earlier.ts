// What a player can collect from the arenas that this site has replaced. Nothing new can be staked there.

import { formatAmount, type Arena } from 'dots-and-boxes-client/arena';

import { box, html, setChildren, type Child } from '../../../base/dom.ts';
import { shortAddress } from '../../../base/format.ts';
import { isOutage } from '../../../base/problem.ts';
import { openSiteArena } from '../../../chain/arenas.ts';
import { heldPlayers, type Connection, type Player } from '../../../chain/connection.ts';
import { untilAnswered } from '../../../chain/outage-monitor.ts';
import { perform } from '../../../chain/outbox/actions.ts';
import { gameCache } from '../../../store/game-cache.ts';
import { slotChanges } from '../../../store/slot.ts';
import { button, card, note, row } from '../../../view/controls.ts';
import { createActivity } from '../../../view/activity.ts';
import { collectAndRefresh } from './payout.ts';

/** An arena from before live games has no budgets, and refuses the question. */
async function budgetIn(arena: Arena, { address }: Player): Promise<bigint> {
  try {
    return (await arena.getLivePlayer(address)).budget;
  } catch (error) {
    if (isOutage(error)) throw error;
    return 0n;
  }
}

export function earlierArenas(connection: Connection, signal: AbortSignal): HTMLElement {
  const cards = html('div', { hidden: true });
  const activity = createActivity(signal);
  const reading = createActivity(signal);

  async function cardOf(arena: Arena, player: Player): Promise<Child> {
    const [{ collectable }, budget] = await Promise.all([arena.getAgenda(player.address), budgetIn(arena, player)]);
    if (collectable === 0n && budget === 0n) return false;
    const intent = { name: 'Revoking the game key', topic: 'budget', followUp: { type: 'none' } } as const;
    const revoke = (): Promise<unknown> =>
      perform(connection.client.network, intent, signal, (id) => arena.revokeKey(player.signer, { id })).finally(
        refresh,
      );
    const take = (progress: (doing: string) => void): Promise<string> =>
      collectAndRefresh(connection, arena, player, signal, progress).finally(refresh);
    const label = `Collect ${formatAmount(collectable, arena.token)}`;
    return card(
      'An earlier arena',
      note(`This site has a new arena, and ${shortAddress(player.address)} still has money in the one before.`),
      row(
        collectable > 0n && button(label, () => activity.run('Collecting…', take), { kind: 'primary', icon: 'wallet' }),
        budget > 0n &&
          button(`Free the budget of ${formatAmount(budget, arena.token)}`, () =>
            activity.run('Revoking the game key…', revoke),
          ),
      ),
    );
  }

  async function draw(): Promise<void> {
    const { network } = connection;
    const players = heldPlayers(connection);
    const shown: Child[] = [];
    for (const earlier of players.length > 0 ? (network.earlierArenas ?? []) : []) {
      const arena = await openSiteArena(connection, earlier.arena);
      shown.push(...(await Promise.all(players.map((player) => cardOf(arena, player)))));
    }
    const stack = box('stack', ...shown);
    setChildren(cards, stack.textContent, () => [stack]);
    cards.hidden = stack.childElementCount === 0;
  }

  const refresh = (): void => void reading.run('Looking at earlier arenas…', () => untilAnswered(draw, signal));
  let owed: string | undefined;
  slotChanges.watch(() => {
    const now = JSON.stringify(gameCache().owed ?? {});
    if (now !== owed) refresh();
    owed = now;
  }, signal);
  return cards;
}
