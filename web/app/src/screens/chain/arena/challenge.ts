// One challenge: its creator waits here, and whoever has the link accepts here.

import { ClientError, isRefusal } from 'dots-and-boxes-client';
import { CodeMayLapse, formatAmount, type Challenge } from 'dots-and-boxes-client/arena';

import { box, html, setChildren, type Child } from '../../../base/dom.ts';
import { Problem } from '../../../base/problem.ts';
import { go, shareable, type ScreenContext } from '../../../base/route.ts';
import { playerAmong, signIn } from '../../../chain/connection.ts';
import { perform, type Intent } from '../../../chain/outbox/actions.ts';
import { collect } from '../../../chain/balance.ts';
import { forgetMatch, savedMatch, saveMatch } from '../../../store/matches.ts';
import { nameOf } from '../../../store/nicknames.ts';
import { button, card, link, note, page, row, shareBox } from '../../../view/controls.ts';
import { createActivity } from '../../../view/activity.ts';
import { playerTag } from '../../../view/player.ts';
import { keepFresh } from './fresh.ts';
import { offerExtension } from './lapse.ts';
import { facts, prepareReview, requireFunds, reviewAgain, showReview, type Deal } from './review.ts';
import { challengeRoute, matchRoute, TO_LOBBY, type Visit } from './visit.ts';
import { challengeName, headline, roughly, stakeName, timeSpan } from './words.ts';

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

function noSuchChallenge(error: unknown): never {
  const isUnknown =
    isRefusal(error, 'UnknownChallenge') || (error instanceof ClientError && error.kind === 'bad-input');
  throw isUnknown ? new Problem('There is no such challenge. Check that the link is whole.', [TO_LOBBY]) : error;
}

/** On the home page, a challenge that is no longer open gives way to its match, if it has one in play. */
function retire({ id, stage, matchAddress }: Challenge, title: string): void {
  if (stage === 'open' || stage === 'expired' || savedMatch(id) === undefined) return;
  forgetMatch(id);
  if (stage === 'accepted' && matchAddress !== null) saveMatch(matchAddress, { title, ...savedMatch(matchAddress) });
}

/** The record does not say when it was closed, so after its expiry a cancelled one cannot be told from an expired one. */
function ending({ stage, expiresAt }: Challenge, now: number): string {
  if (stage === 'expired') return 'This challenge has expired.';
  return now > expiresAt ? 'This challenge closed without a match.' : 'This challenge was cancelled.';
}

/** A challenge, and if its stake is due back to the player here, all that the arena owes them. */
type Reading = [challenge: Challenge, owed?: bigint];

export async function showChallenge({ root, path, signal }: ScreenContext, visit: Visit): Promise<void> {
  const { arena, client } = visit;
  const first = await arena.getChallenge(path[1] ?? '').catch(noSuchChallenge);
  const { id, stake } = first;
  const title = headline(first, arena.token);
  const activity = createActivity(signal);
  const [summary, actions] = [html('div'), box('stack')];
  const owner = playerAmong(visit, [first.creator]);
  const staked = formatAmount(stake, arena.token);
  let me = (owner ?? visit.player)?.address;

  async function withOwed(challenge: Challenge): Promise<Reading> {
    const isRefund = stake > 0n && (challenge.stage === 'expired' || challenge.stage === 'cancelled');
    return owner && isRefund ? [challenge, (await arena.getAgenda(owner.address)).collectable] : [challenge];
  }

  function play(route: string | undefined): void {
    if (route !== undefined && !signal.aborted) go(route, { replace: true });
  }

  async function review(): Promise<void> {
    const { player } = await signIn();
    me = player.address;
    const quote: Deal['quote'] = () => arena.quoteAccept(id, player.signer);
    const { game, moveSeconds } = first;
    const deal = { game, stake, moveSeconds, player: me, opponent: first.creator, quote };
    const reviewed = await prepareReview(visit, deal);
    if (shownStage !== 'open') return;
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
    await perform(client.network, intent, signal, (action) => arena.cancel(id, signer, { id: action }));
    if (!signal.aborted) go(TO_LOBBY.href);
  }

  /** A withdrawal takes everything, so if less than the stake is owed, it has been paid. */
  function refund(owed: bigint | undefined): Child[] {
    if (owner === undefined || owed === undefined) return [];
    if (owed < stake) return [html('p', {}, `Refunded: your ${staked} is back in your account.`)];
    const take = async (progress: (doing: string) => void): Promise<string> => {
      const news = await collect(visit, arena, owner, signal, progress);
      await connection.refresh();
      return news;
    };
    const label = `Collect ${formatAmount(owed, arena.token)}`;
    return [
      html('p', {}, `Your ${staked} is refunded in full.`),
      row(button(label, () => activity.run('Collecting…', take), { kind: 'primary', icon: 'wallet' })),
    ];
  }

  function choices([challenge, owed]: Reading): Child[] {
    const { stage, creator, opponent, matchAddress } = challenge;
    if (matchAddress !== null) {
      return [
        html('p', {}, 'This challenge has been accepted.'),
        row(link('Open the match', matchRoute(matchAddress), { kind: 'primary' })),
      ];
    }
    if (stage !== 'open') return [html('p', {}, ending(challenge, visit.now())), ...refund(owed)];
    if (creator === me) {
      const waiting = note('The clock starts when somebody accepts, and this page then opens the match.');
      return [
        card('Waiting for an opponent', waiting, shareBox('Challenge link', shareable(challengeRoute(id)))),
        stake > 0n &&
          note(`The arena holds your ${staked}. If you cancel, or nobody accepts, you can collect it again.`),
        row(button('Cancel the challenge', () => activity.run('Cancelling…', cancel))),
      ];
    }
    return [
      opponent !== null && opponent !== me && note(`Only ${nameOf(opponent)} can accept this challenge.`),
      row(button('Accept…', () => activity.run('Working out the fee…', review), { kind: 'primary' })),
    ];
  }

  let shownStage = first.stage;
  function draw(reading: Reading): void {
    const [challenge, owed] = reading;
    const { stage, creator, opponent, matchAddress } = challenge;
    if (first.stage === 'open' && matchAddress !== null && (creator === me || opponent === me))
      play(matchRoute(matchAddress));
    retire(challenge, title);
    const list = terms(challenge, visit, me);
    setChildren(summary, list.textContent, () => [list]);
    if (stage !== shownStage) activity.clear();
    shownStage = stage;
    setChildren(actions, `${stage} ${owed ?? ''}`, () => choices(reading));
  }

  draw(await withOwed(first));
  const connection = keepFresh(visit, signal, () => arena.getChallenge(id).then(withOwed), draw);
  const back = row(link(TO_LOBBY.label, TO_LOBBY.href, { icon: 'trophy' }));
  root.append(page(challengeName(first), card('The terms', summary), actions, back));
}
