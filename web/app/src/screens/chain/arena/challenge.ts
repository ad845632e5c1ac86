// One challenge: its creator waits here, and whoever has the link accepts here.

import { ClientError, isRefusal } from 'dots-and-boxes-client';
import type { Challenge } from 'dots-and-boxes-client/arena';

import { box, html, setChildren, type Child } from '../../../base/dom.ts';
import { shortAddress } from '../../../base/format.ts';
import { Problem } from '../../../base/problem.ts';
import { go, shareable, type ScreenContext } from '../../../base/route.ts';
import { signIn } from '../../../chain/connection.ts';
import { perform, type Intent } from '../../../chain/outbox/actions.ts';
import { forgetMatch, savedMatch, saveMatch } from '../../../store/matches.ts';
import { button, card, link, note, page, row, shareBox } from '../../../view/controls.ts';
import { createActivity } from '../../../view/notices.ts';
import { keepFresh } from './fresh.ts';
import { facts, showReview } from './review.ts';
import { challengeRoute, matchRoute, TO_LOBBY, type Visit } from './visit.ts';
import { challengeName, headline, roughly, stakeName, timeSpan } from './words.ts';

function terms(challenge: Challenge, { arena, now }: Visit, me: string | undefined): HTMLElement {
  const { creator, opponent, stage } = challenge;
  const name = (address: string | null): string =>
    address === null ? 'Whoever accepts' : address === me ? 'You' : shortAddress(address);
  return facts([
    ['From', `${name(creator)}, rated ${challenge.creatorElo}`],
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

export async function showChallenge({ root, path, signal }: ScreenContext, visit: Visit): Promise<void> {
  const { arena, client } = visit;
  const first = await arena.getChallenge(path[1] ?? '').catch(noSuchChallenge);
  const { id, stake } = first;
  const title = headline(first, arena.token);
  const activity = createActivity();
  const [summary, actions] = [html('div'), box('stack')];
  let me = visit.player?.address;

  function play(route: string | undefined): void {
    if (route !== undefined && !signal.aborted) go(route, { replace: true });
  }

  async function review(): Promise<void> {
    const { player } = await signIn();
    me = player.address;
    const quote = await arena.quoteAccept(id, player.signer);
    const intent: Intent = {
      name: `Your acceptance (${title})`,
      topic: `accept ${id}`,
      sequel: { type: 'match', title },
    };
    const send = (action: string): Promise<string> => arena.accept(id, player.signer, { id: action });
    const accept = async (): Promise<void> => play((await perform(client.network, intent, signal, send)).route);
    const confirm = (): Promise<void> => activity.run('Starting the match…', accept);
    showReview(actions, { stake, token: arena.token, quote, verbs: ['play', 'Play'], confirm });
  }

  async function cancel(): Promise<void> {
    const { signer } = (await signIn()).player;
    const name = `Your cancellation (${title})`;
    const intent: Intent = { name, topic: `cancel ${id}`, sequel: { type: 'cancel', challenge: id } };
    await perform(client.network, intent, signal, (action) => arena.cancel(id, signer, { id: action }));
    if (!signal.aborted) go(TO_LOBBY.href);
  }

  function choices({ stage, creator, opponent, matchAddress }: Challenge): Child[] {
    if (matchAddress !== null) {
      return [
        html('p', {}, 'This challenge has been accepted.'),
        row(link('Open the match', matchRoute(matchAddress), { kind: 'primary' })),
      ];
    }
    if (stage !== 'open') {
      const refund = creator === me && stake > 0n && note('Your stake comes back when you collect in the arena.');
      return [
        html('p', {}, stage === 'expired' ? 'This challenge has expired.' : 'This challenge was cancelled.'),
        refund,
      ];
    }
    if (creator === me) {
      const waiting = note('The clock starts when somebody accepts, and this page then opens the match.');
      return [
        card('Waiting for an opponent', waiting, shareBox('Challenge link', shareable(challengeRoute(id)))),
        row(button('Cancel the challenge', () => activity.run('Cancelling…', cancel))),
      ];
    }
    return [
      opponent !== null && opponent !== me && note(`Only ${shortAddress(opponent)} can accept this challenge.`),
      row(button('Accept…', () => activity.run('Working out the fee…', review), { kind: 'primary' })),
    ];
  }

  function draw(challenge: Challenge): void {
    const { stage, creator, opponent, matchAddress } = challenge;
    if (first.stage === 'open' && matchAddress !== null && (creator === me || opponent === me))
      play(matchRoute(matchAddress));
    retire(challenge, title);
    const list = terms(challenge, visit, me);
    setChildren(summary, list.textContent, () => [list]);
    setChildren(actions, stage, () => choices(challenge));
  }

  draw(first);
  const connection = keepFresh(visit, signal, () => arena.getChallenge(id), draw);
  const back = row(link(TO_LOBBY.label, TO_LOBBY.href, { icon: 'trophy' }));
  root.append(
    page(challengeName(first), connection.element, card('The terms', summary), actions, activity.element, back),
  );
}
