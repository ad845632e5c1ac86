// What a player still has in the arenas that this site has replaced. Nothing new can be staked there.

import { formatAmount, type Arena } from 'dots-and-boxes-client/arena';

import { box, setChildren, type Child } from '../../../base/dom.ts';
import { shortAddress } from '../../../base/format.ts';
import { openSiteArena } from '../../../chain/arenas.ts';
import { collect } from '../../../chain/balance.ts';
import { ownAddresses, playerAmong, type Connection, type Player } from '../../../chain/connection.ts';
import { untilAnswered } from '../../../chain/outage-monitor.ts';
import { button, card, link, note, row } from '../../../view/controls.ts';
import { createActivity } from '../../../view/activity.ts';
import { matchRoute } from './visit.ts';

export function earlierArenas(connection: Connection, signal: AbortSignal): HTMLElement {
  const cards = box('stack');
  const activity = createActivity(signal);
  const reading = createActivity(signal);

  async function cardOf(arena: Arena, player: Player): Promise<Child> {
    const { collectable, challenges, matches } = await arena.getAgenda(player.address);
    const inPlay = matches.filter(({ result }) => result === undefined);
    const staked = challenges.filter(({ stage, stake }) => stage === 'open' && stake > 0n);
    if (collectable === 0n && inPlay.length + staked.length === 0) return false;
    const pay = (): Promise<void> =>
      activity.run('Collecting…', (progress) => collect(connection, arena, player, signal, progress).finally(refresh));
    return card(
      'An earlier arena',
      note(`This site has a new arena, and ${shortAddress(player.address)} still has something in the one before.`),
      staked.length > 0 && note('The stake of an open challenge can be collected here once it has expired.'),
      row(
        collectable > 0n && button(`Collect ${formatAmount(collectable, arena.token)}`, pay, { kind: 'primary' }),
        ...inPlay.map(({ challenge: { matchAddress } }) =>
          link(`Match ${shortAddress(matchAddress)}`, matchRoute(matchAddress)),
        ),
      ),
    );
  }

  async function draw(): Promise<void> {
    const { network } = connection;
    const players = (await ownAddresses(network)).flatMap((address) => playerAmong(connection, [address]) ?? []);
    const shown: Child[] = [];
    for (const earlier of players.length > 0 ? (network.earlierArenas ?? []) : []) {
      const arena = await openSiteArena(connection, earlier.arena);
      shown.push(...(await Promise.all(players.map((player) => cardOf(arena, player)))));
    }
    const stack = box('stack', ...shown);
    setChildren(cards, stack.textContent, () => [stack]);
  }

  const refresh = (): void => void reading.run('Looking at earlier arenas…', () => untilAnswered(draw, signal));
  refresh();
  return box('page', cards);
}
