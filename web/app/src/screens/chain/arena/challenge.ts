// One challenge: its creator waits here, and whoever has the link accepts here.

import { ClientError, isRefusal } from 'dots-and-boxes-client';
import { CodeMayLapse, formatAmount, type Challenge } from 'dots-and-boxes-client/arena';

import { box, html, setChildren, type Child } from '../../../base/dom.ts';
import { Problem } from '../../../base/problem.ts';
import { go, href, shareable, type ScreenContext } from '../../../base/route.ts';
import { openSiteArena } from '../../../chain/arenas.ts';
import { playerAmong, signIn } from '../../../chain/connection.ts';
import { perform, type Intent } from '../../../chain/outbox/actions.ts';
import { moneySentence } from '../../../match/money.ts';
import { howClosed } from '../../../match/status.ts';
import { arenasOf } from '../../../store/config.ts';
import { forgetMatch, savedMatch, saveMatch } from '../../../store/matches.ts';
import { nameOf } from '../../../store/nicknames.ts';
import { button, card, link, note, page, row, shareBox } from '../../../view/controls.ts';
import { createActivity } from '../../../view/activity.ts';
import { playerTag } from '../../../view/player.ts';
import { keepFresh } from './fresh.ts';
import { offerExtension } from './lapse.ts';
import { collectAndRefresh, followPayout, type Payout } from './payout.ts';
import { facts, prepareReview, requireFunds, reviewAgain, showReview, type Deal } from './review.ts';
import { challengeRoute, matchRoute, TO_LOBBY, type Visit } from './visit.ts';
import { challengeName, headline, roughly, stakeName, timeSpan } from './words.ts';

const EARLIER = 'This challenge is in an arena that the site has replaced, so it cannot be accepted here.';

function terms(challenge: Challenge, { arena, now }: Visit, me: string | undefined): HTMLElement {
  const { creator, opponent, stage } = challenge;
  const name = (address: string | null): string | Node =>
    address === null ? 'Whoever accepts' : address === me ? 'You' : playerTag(address);
  return facts([
    ['From', html('span', {}, name(creator), `, rated ${challenge.creatorElo}`)],
    ['Against', name(opponent)],
    ['Stake from each', stakeName(challenge.stake, arena.token)],
    ['Time for each move', timeSpan(challenge.moveSeconds)],
    ['First move', name(challenge.creatorStarts ? creator : opponent)],
    stage === 'open' && ['Expires in', roughly(challenge.expiresAt - now())],
    challenge.winner !== null && ['Winner', name(challenge.winner)],
  ]);
}

function unlessUnknown(error: unknown): undefined {
  const isUnknown =
    isRefusal(error, 'UnknownChallenge') || (error instanceof ClientError && error.kind === 'bad-input');
  if (!isUnknown) throw error;
}

/** The challenge, and a visit to whichever of the site's arenas has it. */
async function find(id: string, visit: Visit): Promise<[Challenge, Visit]> {
  for (const address of arenasOf(visit.network)) {
    const arena = address === visit.arena.address ? visit.arena : await openSiteArena(visit, address);
    const challenge = await arena.getChallenge(id).catch(unlessUnknown);
    if (challenge) return [challenge, { ...visit, arena }];
  }
  throw new Problem('There is no such challenge. Check that the link is whole.', [TO_LOBBY]);
}

/** On the home page, a challenge that is no longer open gives way to its match, if it has one in play. */
function retire({ id, stage, matchAddress }: Challenge, title: string): void {
  if (stage === 'open' || stage === 'expired' || savedMatch(id) === undefined) return;
  forgetMatch(id);
  if (stage === 'accepted' && matchAddress !== null) saveMatch(matchAddress, { title, ...savedMatch(matchAddress) });
}

function repeatNote(): HTMLElement {
  const text =
    'Your earlier try at these terms went through, so nothing more was posted or paid. This is that challenge.';
  return box(
    'stack',
    html('p', { role: 'status' }, text),
    row(link('Post another', href('arena/new'), { icon: 'plus' })),
  );
}

export async function showChallenge({ root, path, params, signal }: ScreenContext, site: Visit): Promise<void> {
  const [first, visit] = await find(path[1] ?? '', site);
  const { arena, client } = visit;
  const isEarlier = arena !== site.arena;
  const { id, stake } = first;
  const title = headline(first, arena.token);
  const activity = createActivity(signal);
  const [summary, actions] = [html('div'), box('stack')];
  const owner = playerAmong(visit, [first.creator]);
  const invited = first.opponent === null ? undefined : playerAmong(visit, [first.opponent]);
  const staked = formatAmount(stake, arena.token);
  let me = (owner ?? invited ?? visit.player)?.address;
  let payout: Payout | undefined;
  /** Whether the player has asked to cancel, and has not been told that it failed. */
  let isCancelling = false;

  function play(route: string | undefined): void {
    if (route !== undefined && !signal.aborted) go(route, { replace: true });
  }

  async function review(): Promise<void> {
    const player = invited ?? (await signIn()).player;
    me = player.address;
    const quote: Deal['quote'] = () => arena.quoteAccept(id, player.signer);
    const { game, moveSeconds } = first;
    const deal = { game, stake, moveSeconds, player: me, opponent: first.creator, quote };
    const reviewed = await prepareReview(visit, deal);
    if (shown.stage !== 'open') return;
    if (reviewed instanceof CodeMayLapse) {
      const extend = (): Promise<void> => arena.extend(id, player.signer).then(review);
      offerExtension(actions, reviewed, () => activity.run('Extending the code…', extend));
      return;
    }
    const intent: Intent = {
      name: `Your acceptance (${title})`,
      topic: `accept ${id}`,
      followUp: { type: 'match', title },
    };
    const send = async (action: string): Promise<string> => {
      await requireFunds(visit, deal, reviewed.quote.fee);
      return arena.accept(id, player.signer, { id: action }).catch(reviewAgain);
    };
    const accept = async (): Promise<void> => play((await perform(client.network, intent, signal, send)).route);
    const confirm = (): Promise<void> => activity.run('Starting the match…', accept);
    showReview(actions, visit, reviewed, { verbs: ['play', 'Play'], confirm });
  }

  async function cancel(): Promise<void> {
    const { signer } = owner ?? (await signIn()).player;
    const name = `Your cancellation (${title})`;
    const intent: Intent = { name, topic: `cancel ${id}`, followUp: { type: 'cancel', challenge: id } };
    isCancelling = true;
    try {
      await perform(client.network, intent, signal, (action) => arena.cancel(id, signer, { id: action }));
    } catch (error) {
      // If somebody accepted first, this opens the match, which says so.
      await connection.refresh();
      isCancelling = isRefusal(error, 'ChallengeTaken');
      throw error;
    }
    if (!signal.aborted) go(TO_LOBBY.href);
  }

  function refund(): Child[] {
    if (owner === undefined || stake === 0n || payout === undefined) return [];
    const { collectable } = payout;
    const payment = shown.stage === 'expired' ? 'owed' : payout.payment;
    const take = async (progress: (doing: string) => void): Promise<string> => {
      const news = await collectAndRefresh(visit, arena, owner, signal, progress);
      await connection.refresh();
      return news;
    };
    const look = { kind: 'primary', icon: 'wallet' } as const;
    return [
      html('p', {}, moneySentence({ fate: 'refunded', amount: staked, payment })),
      collectable !== undefined && row(button(`Collect ${collectable}`, () => activity.run('Collecting…', take), look)),
    ];
  }

  function choices(challenge: Challenge): Child[] {
    const { stage, creator, opponent, matchAddress } = challenge;
    if (matchAddress !== null) {
      return [
        html('p', {}, 'This challenge has been accepted.'),
        row(link('Open the match', matchRoute(matchAddress), { kind: 'primary' })),
      ];
    }
    if (stage !== 'open') return [html('p', {}, howClosed(challenge, visit.now()).sentence), ...refund()];
    if (creator === me) {
      const waiting = note('The clock starts when somebody accepts, and this page then opens the match.');
      return [
        isEarlier
          ? html('p', {}, EARLIER)
          : card('Waiting for an opponent', waiting, shareBox('Challenge link', shareable(challengeRoute(id)))),
        stake > 0n &&
          note(`The arena holds your ${staked}. If you cancel, or nobody accepts, you can collect it again.`),
        row(button('Cancel the challenge', () => activity.run('Cancelling…', cancel))),
      ];
    }
    if (isEarlier) return [html('p', {}, EARLIER)];
    if (opponent !== null && opponent !== me) {
      return [
        html('p', {}, `Only ${nameOf(opponent)} can accept this challenge.`),
        row(link('Is that you? Sign in', href('account', { from: `arena/challenge/${id}` }), { icon: 'wallet' })),
      ];
    }
    return [row(button('Accept…', () => activity.run('Working out the fee…', review), { kind: 'primary' }))];
  }

  let shown = first;
  const drawChoices = (): void => setChildren(actions, JSON.stringify([shown.stage, payout]), () => choices(shown));

  let followsPayout = false;
  function draw(challenge: Challenge): void {
    const { stage, creator, opponent, matchAddress } = challenge;
    if (first.stage === 'open' && matchAddress !== null && (creator === me || opponent === me))
      play(isCancelling ? `${matchRoute(matchAddress)}?uncancelled=1` : matchRoute(matchAddress));
    retire(challenge, title);
    const list = terms(challenge, visit, me);
    setChildren(summary, list.textContent, () => [list]);
    if (stage !== shown.stage) activity.clear();
    shown = challenge;
    drawChoices();
    if (owner === undefined || followsPayout || (stage !== 'expired' && stage !== 'cancelled')) return;
    followsPayout = true;
    followPayout(id, arena, owner, signal, (latest) => {
      payout = latest;
      drawChoices();
    });
  }

  draw(first);
  const connection = keepFresh(visit, signal, () => arena.getChallenge(id), draw);
  const back = row(link(TO_LOBBY.label, TO_LOBBY.href, { icon: 'trophy' }));
  root.append(
    page(challengeName(first), params.has('repeat') && repeatNote(), card('The terms', summary), actions, back),
  );
}
