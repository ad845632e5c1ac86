// The arena's front page: what is yours, who wants a match, and who leads.

import {
  formatAmount,
  type Agenda,
  type Challenge,
  type CollectStep,
  type Situation,
  type UnsettledMatch,
} from 'dots-and-boxes-client/arena';

import { box, html, setChildren, setText, type Child } from '../../../base/dom.ts';
import { shortAddress } from '../../../base/format.ts';
import { href, type ScreenContext } from '../../../base/route.ts';
import { signIn } from '../../../chain/connection.ts';
import { perform, type Intent } from '../../../chain/outbox/actions.ts';
import { GAMES, KITS } from '../../../games/registry.ts';
import { button, card, link, note, page, row } from '../../../view/controls.ts';
import { createActivity } from '../../../view/notices.ts';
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
};

const STEPS: Record<CollectStep, string> = {
  'claim-timeout': 'Ending a match whose time is up…',
  settle: 'Settling a match…',
  cancel: 'Closing an expired challenge…',
  withdraw: 'Paying you…',
};

const LEFT: Record<CollectStep, string> = {
  'claim-timeout': 'A match whose time is up was not ended',
  settle: 'A match was not settled',
  cancel: 'An expired challenge was not closed',
  withdraw: 'Your credit was not paid out',
};

function matchEntry({ challenge, situation, deadline }: UnsettledMatch, { arena, player, now }: Visit): Entry {
  const other = challenge.creator === player?.address ? challenge.opponent : challenge.creator;
  const left = deadline !== null && situation !== 'overdue' ? `, ${roughly(deadline - now())} left` : '';
  return {
    icon: 'people',
    title: `${SITUATIONS[situation]}${left}`,
    detail: `${headline(challenge, arena.token)} · against ${shortAddress(other)}`,
    route: matchRoute(challenge.matchAddress),
    urgent: situation === 'your-turn',
  };
}

function challengeEntry(challenge: Challenge, { arena, player }: Visit): Entry {
  const { creator, creatorElo, stage } = challenge;
  const own = stage === 'expired' ? 'Expired' : 'Waiting for an opponent';
  const who = creator === player?.address ? own : `${shortAddress(creator)}, rated ${creatorElo}`;
  return {
    icon: 'flag',
    title: headline(challenge, arena.token),
    detail: `${who} · ${timeSpan(challenge.moveSeconds)} a move`,
    route: challengeRoute(challenge.id),
  };
}

function ratingTiles({ player }: Agenda): Child[] {
  return GAMES.map((game) => {
    const { elo, wins, draws, losses } = player.ratings[game];
    const tally = note(`${wins} won, ${draws} drawn, ${losses} lost`);
    return html('div', {}, html('p', { class: 'amount' }, String(elo)), html('p', {}, KITS[game].name), tally);
  });
}

export async function showLobby({ root, signal }: ScreenContext, visit: Visit): Promise<void> {
  const { arena, client, player } = visit;
  const activity = createActivity();
  const [yourTurn, yours, open] = [
    createShelf('Your move'),
    createShelf('Your matches and challenges'),
    createShelf('Open challenges'),
  ];
  const nobody = note('Nobody else is waiting for a match right now. Post a challenge, and send its link to a friend.');
  const [amount, ratings] = [html('p', { class: 'amount' }), box('pair')];
  const receipt = html('p', { class: 'arena-receipt', role: 'status' });
  const topLists = createTopLists(visit, signal);

  async function collect(progress: (doing: string) => void): Promise<void> {
    const { signer, address } = (await signIn()).player;
    const sequel = { type: 'payout', token: arena.token } as const;
    const intent: Intent = { name: 'Your payout from the arena', topic: `collect ${address}`, sequel };
    setText(receipt, '');
    const { text } = await perform(client.network, intent, signal, (id, remark) =>
      arena.collect(signer, {
        id,
        onStep: (step) => progress(STEPS[step]),
        onSkip: (step, subject, { message }) => remark(`${LEFT[step]} (${subject.slice(0, 4)}…). ${message}`),
      }),
    );
    setText(receipt, text);
    await Promise.all([fresh.refresh(), topLists.refresh()]);
    root.closest('main')?.focus({ preventScroll: true });
  }

  const purse = card(
    'Ready to collect',
    amount,
    note(
      'This settles your finished matches, ends those whose time is up, and pays you. Each step is a transaction with a small fee.',
    ),
    row(button('Collect', () => activity.run('Collecting…', collect), { kind: 'primary', icon: 'wallet' })),
  );
  const record = card('Your ratings', ratings);

  function draw([lobby, agenda]: [Challenge[], Agenda | undefined]): void {
    const others = lobby.filter(({ creator }) => creator !== player?.address);
    open.render(others.map((challenge) => challengeEntry(challenge, visit)));
    nobody.hidden = others.length > 0;
    purse.hidden = agenda?.canCollect !== true;
    record.hidden = agenda === undefined || agenda.player.matches === 0;
    if (agenda === undefined) return;

    const matches = agenda.matches.map((match) => matchEntry(match, visit));
    const urgent = matches.filter((entry) => entry.urgent);
    yourTurn.render(urgent);
    yours.render([
      ...matches.filter((entry) => !entry.urgent),
      ...agenda.challenges.map((challenge) => challengeEntry(challenge, visit)),
    ]);
    document.title = `${urgent.length > 0 ? `(${urgent.length}) Your turn · ` : ''}${document.title.replace(/^\(\d+\) Your turn · /, '')}`;

    const more = agenda.matches.some(({ situation, challenge }) => situation === 'overdue' && challenge.stake > 0n);
    setText(amount, `${more ? 'At least ' : ''}${formatAmount(agenda.collectable, arena.token)}`);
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
      fresh.element,
      yourTurn.element,
      purse,
      activity.element,
      receipt,
      yours.element,
      open.element,
      nobody,
      record,
      topLists.element,
    ),
  );
}
