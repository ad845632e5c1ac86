// One challenge: its creator waits here, and whoever has the link accepts here.

import { ClientError, isRefusal } from 'dots-and-boxes-client';
import type { Challenge } from 'dots-and-boxes-client/arena';

import { box, html, setChildren, type Child } from '../../../base/dom.ts';
import { shortAddress } from '../../../base/format.ts';
import { Problem } from '../../../base/problem.ts';
import { go, shareable, type ScreenContext } from '../../../base/route.ts';
import { signIn } from '../../../chain/connection.ts';
import { button, card, link, note, page, row, shareBox } from '../../../view/controls.ts';
import { createActivity } from '../../../view/notices.ts';
import { keepFresh } from './fresh.ts';
import { facts, showReview } from './review.ts';
import { challengeRoute, matchRoute, TO_LOBBY, type Visit } from './visit.ts';
import { challengeName, roughly, stakeName, timeSpan } from './words.ts';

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

export async function showChallenge({ root, path, signal }: ScreenContext, visit: Visit): Promise<void> {
  const { arena } = visit;
  const first = await arena.getChallenge(path[1] ?? '').catch(noSuchChallenge);
  const { id, stake } = first;
  const activity = createActivity();
  const [summary, actions] = [html('div'), box('stack')];
  let me = visit.player?.address;

  function play(address: string): void {
    if (!signal.aborted) go(matchRoute(address), { replace: true });
  }

  async function review(): Promise<void> {
    const { player } = await signIn();
    me = player.address;
    const quote = await arena.quoteAccept(id, player.signer);
    const accept = async (): Promise<void> => play(await arena.accept(id, player.signer));
    const confirm = (): Promise<void> => activity.run('Starting the match…', accept);
    showReview(actions, { stake, token: arena.token, quote, verbs: ['play', 'Play'], confirm });
  }

  async function cancel(): Promise<void> {
    await arena.cancel(id, (await signIn()).player.signer);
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
    if (first.stage === 'open' && matchAddress !== null && (creator === me || opponent === me)) play(matchAddress);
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
