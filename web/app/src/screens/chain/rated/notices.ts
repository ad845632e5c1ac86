// What a rated game's screen says besides the board: how it is being played, its risks, and its money.

import { resultOf } from 'dots-and-boxes-client/engine';
import type { LiveMatch } from 'dots-and-boxes-client/live';

import type { Controller } from '../../../match/controller.ts';
import {
  clockLine,
  drawLine,
  droppedLine,
  keepOpenLine,
  sentences,
  troubleWith,
} from '../../../match/instant-words.ts';
import { moneyFor, moneySentence } from '../../../match/money.ts';
import { hasSignedTurns, type Scene } from '../../../match/scene.ts';
import type { Notice } from '../../../view/notices.ts';
import { ELSEWHERE, RETREATS } from '../instant.ts';
import { hasPrice, makeReady } from './ready.ts';
import type { Session } from './session.ts';

function endLine({ seat, rated }: LiveMatch, { state: { outcome }, stake }: Scene): string {
  if (seat === null || !outcome) return '';
  const money = moneyFor(resultOf(outcome, seat), { stake: stake?.each, pot: stake?.pot });
  if (!rated?.isSettled)
    return sentences(money && moneySentence(money), 'Keep this page open until the arena has settled the game.');
  return sentences(
    money && moneySentence(money),
    money?.fate === 'won' && 'It refills your budget, and the rest is yours to withdraw.',
  );
}

function playLine(match: LiveMatch, { state, stake }: Scene): string {
  const { seat } = match;
  const { channel, outcome } = state;
  if (outcome) return '';
  const retreat = channel?.retreat ?? (channel?.stage === 'on-chain' ? 'asked' : undefined);
  return sentences(
    seat !== null && keepOpenLine(state, seat),
    drawLine(state),
    retreat && RETREATS[retreat],
    droppedLine(state),
    seat !== null && clockLine(state, seat, stake, match.now()),
  );
}

export function ratedNotices(
  session: Session,
  match: LiveMatch,
  signal: AbortSignal,
): (controller: Controller) => Notice[] {
  let insists = false;

  /** Answering an old board could undo moves that this player made on another device. */
  async function insist(): Promise<void> {
    const same = await session.live.join(match.room, { insist: true });
    await same.close();
    if (match.state.channel?.stage === 'open') await match.rated?.goOnChain();
    insists = true;
  }

  return (controller) => {
    const scene = controller.scene.get();
    const { state, stake, problem } = scene;
    const { seat, trouble, rated } = match;
    const text = endLine(match, scene) || playLine(match, scene);
    const lacksTurns =
      seat !== null && hasSignedTurns(state) && !state.channel?.holdsLog && trouble?.kind !== 'bad-save';
    const isElsewhere = lacksTurns && !state.outcome && !state.channel?.provisional && !insists;
    const goOn = { label: 'Go on here anyway', run: () => controller.act('Taking the game on chain…', insist) };
    const isAtRisk = seat !== null && rated?.isSettled === false;
    const risk = trouble && (isAtRisk ? troubleWith(trouble, stake) : { message: trouble.message, waysOn: [] });
    const pay = rated && {
      label: 'Make room for it',
      run: () => controller.act('Getting ready…', () => makeReady(session, rated.preset, signal)),
    };
    const all: (Notice | false | null)[] = [
      risk && { id: 'trouble', tone: isAtRisk ? 'risk' : 'info', text: risk.message, waysOn: risk.waysOn },
      hasPrice(problem?.cause) &&
        pay && { id: 'price', tone: 'ask', text: 'The rematch can follow once that is paid.', waysOn: [pay] },
      isElsewhere && { id: 'elsewhere', tone: 'ask', text: ELSEWHERE, waysOn: [goOn] },
      text !== '' && { id: 'rated', tone: 'news', text },
    ];
    return all.filter((notice) => notice !== false && notice !== null);
  };
}
