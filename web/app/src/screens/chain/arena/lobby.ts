// The arena's front page: what is yours, who wants a match, and who leads.

import { formatAmount, type Agenda, type Challenge } from 'dots-and-boxes-client/arena';

import { box, html, setChildren, type Child, type Widget } from '../../../base/dom.ts';
import { shortAddress } from '../../../base/format.ts';
import { href, type ScreenContext } from '../../../base/route.ts';
import { heldPlayers, type Player } from '../../../chain/connection.ts';
import { refreshGames } from '../../../chain/watcher.ts';
import { KITS, STAKED } from '../../../games/registry.ts';
import { isOwed } from '../../../match/money.ts';
import { isOver, type MyGame } from '../../../match/my-games.ts';
import { hasRelays } from '../../../store/config.ts';
import { nameOf } from '../../../store/nicknames.ts';
import { button, card, link, note, page, row } from '../../../view/controls.ts';
import { createActivity } from '../../../view/activity.ts';
import { createGameList, type Row } from '../../../view/game-list.ts';
import { watchGameRows } from '../../game-rows.ts';
import { earlierArenas } from './earlier.ts';
import { keepFresh } from './fresh.ts';
import { collectAndRefresh } from './payout.ts';
import { createShelf, type Entry } from './shelf.ts';
import { createTopLists } from './top-lists.ts';
import { challengeRoute, type Visit } from './visit.ts';
import { headline, timeSpan } from './words.ts';

/** Whether the arena has yet to finish with it. */
const isOpenHere = (game: MyGame): boolean =>
  game.kind === 'challenge' ? !isOver(game) || isOwed(game) : game.stakes?.settled === false || isOwed(game);

/** Rows of My games under a heading. */
function createSection(heading: string): Widget<readonly Row[]> {
  const list = createGameList();
  const element = html('section', { class: 'stack', 'aria-label': heading }, html('h2', {}, heading), list.element);
  function render(rows: readonly Row[]): void {
    list.render(rows);
    element.hidden = rows.length === 0;
  }
  return { element, render };
}

function challengeEntry(challenge: Challenge, { arena }: Visit): Entry {
  const { creator, creatorElo } = challenge;
  return {
    player: creator,
    title: headline(challenge, arena.token),
    detail: `${nameOf(creator)}, rated ${creatorElo} · ${timeSpan(challenge.moveSeconds)} a move`,
    route: challengeRoute(challenge.id),
  };
}

function ratingTiles({ player }: Agenda): Child[] {
  return STAKED.map((game) => {
    const { elo, wins, draws, losses } = player.ratings[game];
    const tally = note(`${wins}\u00a0won, ${draws}\u00a0drawn, ${losses}\u00a0lost`);
    return html('div', {}, html('p', { class: 'amount' }, String(elo)), html('p', {}, KITS[game].name), tally);
  });
}

export async function showLobby({ root, signal }: ScreenContext, visit: Visit): Promise<void> {
  const { arena, client, player } = visit;
  const held = heldPlayers(visit);
  const activity = createActivity(signal);
  const yourTurn = createSection('Your move');
  const yours = createSection('Your matches and challenges');
  const open = createShelf('Open challenges');
  const nobody = note('Nobody else is waiting for a match right now. Post a challenge, and send its link to a friend.');
  const balances = box('stack');
  const ratings = box('pair');
  const record = card('Your ratings', ratings);
  const topLists = createTopLists(visit, signal);
  let others: Challenge[] = [];
  let isInvited = false;
  const drawNobody = (): void => void (nobody.hidden = isInvited || others.length > 0);

  function balanceCard(owner: Player, { collectable, canCollect }: Agenda): Child {
    async function take(progress: (doing: string) => void): Promise<string> {
      const news = await collectAndRefresh(visit, arena, owner, signal, progress);
      await Promise.all([fresh.refresh(), topLists.refresh()]);
      root.closest('main')?.focus({ preventScroll: true });
      return news;
    }
    const whose =
      owner !== player && note(`This is for the built-in key of this browser, ${shortAddress(owner.address)}.`);
    if (collectable > 0n) {
      return card(
        'Ready to collect',
        html('p', { class: 'amount' }, formatAmount(collectable, arena.token)),
        whose,
        note(
          'This settles your finished matches, ends those whose time is up, and pays you. Each step is a transaction with a small fee.',
        ),
        row(button('Collect', () => activity.run('Collecting…', take), { kind: 'primary', icon: 'wallet' })),
      );
    }
    return (
      canCollect &&
      card(
        'Results to record',
        whose,
        note('There is nothing to collect. Recording closes what has ended, and updates the ratings, for a small fee.'),
        row(button('Record the results', () => activity.run('Recording…', take))),
      )
    );
  }

  type Reading = [lobby: Challenge[], agendas: [Player, Agenda][]];
  let owed: string | undefined;

  function draw([lobby, agendas]: Reading): void {
    others = lobby.filter(({ creator }) => !held.some(({ address }) => address === creator));
    open.render(others.map((challenge) => challengeEntry(challenge, visit)));
    drawNobody();
    const nowOwed = agendas.map(([, { collectable, canCollect }]) => `${collectable} ${canCollect}`).join();
    setChildren(balances, nowOwed, () => agendas.map(([owner, agenda]) => balanceCard(owner, agenda)));
    balances.hidden = balances.childElementCount === 0;
    // The rows must not lag behind the sum.
    if (nowOwed !== owed && held.length > 0) void refreshGames();
    owed = nowOwed;
    const [, own] = agendas.find(([owner]) => owner === player) ?? [];
    record.hidden = own === undefined || own.player.matches === 0;
    if (own) setChildren(ratings, JSON.stringify(own.player.ratings), () => ratingTiles(own));
  }

  const agendaOf = async (owner: Player): Promise<[Player, Agenda]> => [owner, await arena.getAgenda(owner.address)];
  const read = (): Promise<Reading> => Promise.all([arena.getLobby(), Promise.all(held.map(agendaOf))]);
  const [first] = await Promise.all([read(), topLists.refresh()]);
  if (signal.aborted) return;
  draw(first);
  const fresh = keepFresh(visit, signal, read, draw);
  watchGameRows(client.engine, signal, ({ inPlay, finished }) => {
    const rows = [...inPlay, ...finished].filter(({ game }) => isOpenHere(game));
    yourTurn.render(rows.filter(({ call }) => call !== undefined));
    yours.render(rows.filter(({ call }) => call === undefined));
    isInvited = rows.some(({ game }) => game.terms?.isMine === false);
    drawNobody();
  });
  root.append(
    page(
      'Arena',
      html('p', {}, 'Find an opponent, and play for a rating or a stake.'),
      row(
        link('New challenge', href('arena/new'), { kind: 'primary', icon: 'plus' }),
        hasRelays(visit.network) && link('Live games', href('rated'), { icon: 'replay' }),
      ),
      yourTurn.element,
      balances,
      Boolean(visit.network.earlierArenas?.length) && earlierArenas(visit, signal),
      yours.element,
      open.element,
      nobody,
      record,
      topLists.element,
    ),
  );
}
