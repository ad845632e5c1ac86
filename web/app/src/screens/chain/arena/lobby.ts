// The arena's front page: what is yours, who wants a match, and who leads.

import {
  formatAmount,
  type Agenda,
  type Challenge,
  type MatchResult,
  type Situation,
  type UnsettledMatch,
} from 'dots-and-boxes-client/arena';

import { box, html, setChildren, setText, type Child } from '../../../base/dom.ts';
import { href, type ScreenContext } from '../../../base/route.ts';
import { signIn } from '../../../chain/connection.ts';
import { collect } from '../../../chain/balance.ts';
import { KITS, STAKED } from '../../../games/registry.ts';
import { nameOf } from '../../../store/nicknames.ts';
import { button, card, link, note, page, row } from '../../../view/controls.ts';
import { createActivity } from '../../../view/activity.ts';
import { keepFresh } from './fresh.ts';
import { createShelf, type Entry } from './shelf.ts';
import { createTopLists } from './top-lists.ts';
import { challengeRoute, matchRoute, type Visit } from './visit.ts';
import { headline, roughly, timeSpan } from './words.ts';

const SITUATIONS: Record<Situation, string> = {
  'your-turn': 'Your turn',
  'their-turn': 'Their turn',
  overdue: 'Time is up',
  won: 'You won',
  lost: 'You lost',
  drawn: 'A draw',
  aborted: 'Never started',
  'off-chain': 'In instant play',
  provisional: 'Played out, not yet final',
};

const ON_TIME: Record<MatchResult, string> = {
  won: 'They ran out of time',
  lost: 'You ran out of time',
  drawn: 'Time is up',
  aborted: 'Time ran out before both had moved',
};

function matchEntry(match: UnsettledMatch, { arena, player, now }: Visit): Entry {
  const { challenge, situation, deadline } = match;
  const result = situation === 'overdue' ? match.result : undefined;
  const onTime = result && (match.provisional ? `${SITUATIONS[match.provisional]} on the board` : ON_TIME[result]);
  const other = challenge.creator === player?.address ? challenge.opponent : challenge.creator;
  const left = deadline !== null && situation !== 'overdue' ? `, ${roughly(deadline - now())} left` : '';
  return {
    player: other,
    title: onTime ?? `${SITUATIONS[situation]}${left}`,
    detail: `${headline(challenge, arena.token)} · against ${nameOf(other)}`,
    route: matchRoute(challenge.matchAddress),
    urgent: situation === 'your-turn',
  };
}

function challengeEntry(challenge: Challenge, { arena, player }: Visit): Entry {
  const { creator, creatorElo, stage } = challenge;
  const own = stage === 'expired' ? 'Expired' : 'Waiting for an opponent';
  const who = creator === player?.address ? own : `${nameOf(creator)}, rated ${creatorElo}`;
  return {
    player: creator,
    title: headline(challenge, arena.token),
    detail: `${who} · ${timeSpan(challenge.moveSeconds)} a move`,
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
  const { arena, player } = visit;
  const activity = createActivity(signal);
  const [yourTurn, yours, open] = [
    createShelf('Your move'),
    createShelf('Your matches and challenges'),
    createShelf('Open challenges'),
  ];
  const nobody = note('Nobody else is waiting for a match right now. Post a challenge, and send its link to a friend.');
  const [amount, ratings] = [html('p', { class: 'amount' }), box('pair')];
  const topLists = createTopLists(visit, signal);

  async function take(progress: (doing: string) => void): Promise<string> {
    const news = await collect(visit, arena, (await signIn()).player, signal, progress);
    await Promise.all([fresh.refresh(), topLists.refresh()]);
    root.closest('main')?.focus({ preventScroll: true });
    return news;
  }

  const balance = card(
    'Ready to collect',
    amount,
    note(
      'This settles your finished matches, ends those whose time is up, and pays you. Each step is a transaction with a small fee.',
    ),
    row(button('Collect', () => activity.run('Collecting…', take), { kind: 'primary', icon: 'wallet' })),
  );
  const results = card(
    'Results to record',
    note('There is nothing to collect. Recording closes what has ended, and updates the ratings, for a small fee.'),
    row(button('Record the results', () => activity.run('Recording…', take))),
  );
  const record = card('Your ratings', ratings);

  function draw([lobby, agenda]: [Challenge[], Agenda | undefined]): void {
    const others = lobby.filter(({ creator }) => creator !== player?.address);
    open.render(others.map((challenge) => challengeEntry(challenge, visit)));
    nobody.hidden = others.length > 0;
    balance.hidden = agenda === undefined || agenda.collectable === 0n;
    results.hidden = !balance.hidden || agenda?.canCollect !== true;
    record.hidden = agenda === undefined || agenda.player.matches === 0;
    if (agenda === undefined) return;

    const matches = agenda.matches.map((match) => matchEntry(match, visit));
    const urgent = matches.filter((entry) => entry.urgent);
    yourTurn.render(urgent);
    yours.render([
      ...matches.filter((entry) => !entry.urgent),
      ...agenda.challenges.map((challenge) => challengeEntry(challenge, visit)),
    ]);

    setText(amount, formatAmount(agenda.collectable, arena.token));
    setChildren(ratings, JSON.stringify(agenda.player.ratings), () => ratingTiles(agenda));
  }

  const read = (): Promise<[Challenge[], Agenda | undefined]> =>
    Promise.all([arena.getLobby(), player && arena.getAgenda(player.address)]);
  const [first] = await Promise.all([read(), topLists.refresh()]);
  if (signal.aborted) return;
  draw(first);
  const fresh = keepFresh(visit, signal, read, draw);
  root.append(
    page(
      'Arena',
      html('p', {}, 'Find an opponent, and play for a rating or a stake.'),
      row(link('New challenge', href('arena/new'), { kind: 'primary', icon: 'plus' })),
      yourTurn.element,
      balance,
      results,
      yours.element,
      open.element,
      nobody,
      record,
      topLists.element,
    ),
  );
}
