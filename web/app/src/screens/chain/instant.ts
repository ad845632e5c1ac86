// Says on the match screen how an instant match is being played, and whatever puts it at risk.

import type { ChainMatch, Channel, Retreat } from 'dots-and-boxes-client';

import { patch } from '../../base/cell.ts';
import { clockFace } from '../../base/format.ts';
import { wasDeclined, type WayOn } from '../../base/problem.ts';
import type { SeatDefence } from '../../chain/instant/defence.ts';
import type { Seated } from '../../chain/seating.ts';
import type { Controller } from '../../match/controller.ts';
import { clockLine, drawLine, droppedLine, keepOpenLine, sentences } from '../../match/instant-words.ts';
import { hasSignedTurns, secondsLeft, type Scene } from '../../match/scene.ts';
import { mayDoze } from '../../store/waits.ts';
import type { Notice } from '../../view/notices.ts';
import { absenceWarning } from './arena/words.ts';

export const RETREATS: Record<Retreat, string> = {
  asked: 'The match is now played on chain.',
  'relay-away': 'The relay is out of reach, so the match is now played on chain.',
  overrun: 'Your opponent took too long, so the match is now played on chain.',
  unopened: 'Your opponent did not join instant play, so the match is played on chain.',
  unsigned: 'Your opponent has not signed the result, so it has gone on chain.',
  late: 'Your opponent stopped waiting, so the match is now played on chain.',
  opponent: 'Your opponent left instant play, so the match is now played on chain.',
};

export const ELSEWHERE =
  'This match’s signed turns are in the browser where you began it, so make your moves there. ' +
  'This page can only defend you with the relay’s copy. A move here may contradict one that you made there, ' +
  'and you can lose by it.';

function stageLine({ state, stake }: Scene, channel: Channel, { seat, instant }: ChainMatch): string {
  const { stage, retreat, holdsLog, opened, ahead } = channel;
  if (state.finish && ahead) return '';
  if (seat !== null && state.finish?.winner === seat) return 'Your win is on chain, but it is not final yet.';
  if (retreat) return RETREATS[retreat];
  if (stage === 'on-chain') return RETREATS.asked;
  if (stage === 'closed' && !holdsLog) return 'Instant play did not start, so the match is played on chain.';
  if (stage === 'open') {
    return sentences(
      'Moves are instant.',
      holdsLog && absenceWarning(state.moveSeconds ?? 0, stake?.each ?? 'the game', instant?.hasAnswerWindow),
      holdsLog && mayDoze.get() && 'This browser will not keep the screen on for you.',
    );
  }
  if (seat === null || !holdsLog) return '';
  if (!opened[seat]) return 'Starting instant play…';
  const then = ahead
    ? 'Your move goes on chain if they are not here soon.'
    : 'If you move before they do, the match may go on chain.';
  return sentences('Waiting for your opponent to join instant play.', (state.turn === seat || ahead) && then);
}

/** `defence` is the seat's. A spectator has none. */
export function describeInstantPlay(
  { match }: Seated,
  controller: Controller,
  defence: SeatDefence | undefined,
  signal: AbortSignal,
): (scene: Scene) => Notice[] {
  const { instant, seat } = match;
  let insists = false;
  defence?.report.watch(() => patch(controller.scene, {}), signal);

  /** Answering an old board could undo moves that this player made on another device. */
  function elsewhere({ state, stake }: Scene, { stage }: Channel): Notice {
    const insist = (): Promise<void> =>
      controller.act('Taking the match on chain…', async () => {
        await match.use({ insist: true });
        if (stage === 'open') await instant?.goOnChain();
        insists = true;
      });
    const text = sentences(ELSEWHERE, seat !== null && clockLine(state, seat, stake, match.now()));
    return { id: 'elsewhere', tone: 'ask', text, waysOn: [{ label: 'Go on here anyway', run: insist }] };
  }

  function waysOn({ state }: Scene, channel: Channel): WayOn[] {
    const goOn = (): Promise<void> => controller.act('Moving on chain…', async () => instant?.goOnChain());
    if (channel.ahead && !hasSignedTurns(state) && !channel.retreat) return [{ label: 'Play on chain now', run: goOn }];
    if (seat === null || channel.draw !== 'accepting' || !wasDeclined(instant?.trouble)) return [];
    const accept = (): Promise<unknown> => controller.match.accept(seat, 'draw', { revision: state.revision });
    return [{ label: 'Confirm the draw', run: () => controller.act('Confirming…', accept) }];
  }

  /** One notice, so that it leaves a phone's board in view: what has happened, how things stand, and the clock. */
  function standing(scene: Scene, channel: Channel, news: string): Notice {
    const { state, stake, doing } = scene;
    const now = match.now();
    const clock = seat === null ? '' : clockLine(state, seat, stake, now);
    const urgent = sentences(news, seat !== null && keepOpenLine(state, seat), drawLine(state));
    const isQuiet = state.outcome !== null || (doing !== undefined && !hasSignedTurns(state));
    const isOverrun = channel.stage === 'open' && clock !== '';
    const stage = urgent || isQuiet || isOverrun ? '' : stageLine(scene, channel, match);
    const isCalm = channel.stage === 'open' && !channel.retreat && !urgent && !clock;
    const left = channel.stage === 'on-chain' && (clock || drawLine(state)) ? secondsLeft(state, now) : undefined;
    const dismiss = defence && news ? [{ label: 'OK', run: defence.dismissNews }] : [];
    return {
      id: 'instant',
      tone: isCalm ? 'info' : 'news',
      text: sentences(urgent, stage, droppedLine(state), clock),
      timer: left === undefined ? undefined : `${state.turn === seat ? 'You have' : 'They have'} ${clockFace(left)}.`,
      waysOn: [...waysOn(scene, channel), ...dismiss],
    };
  }

  return (scene) => {
    const { channel, outcome } = scene.state;
    if (channel === undefined) return [];
    const { trouble, news = '' } = defence?.report.get() ?? {};
    const isUnread = instant?.trouble?.kind === 'bad-save';
    const lacksTurns = hasSignedTurns(scene.state) && seat !== null && !channel.holdsLog && !isUnread;
    const isElsewhere = lacksTurns && !outcome && !channel.provisional && !insists;
    const all: Notice[] = [
      { id: 'instant-trouble', tone: 'risk', text: trouble?.message ?? '', waysOn: trouble?.waysOn },
      isElsewhere ? elsewhere(scene, channel) : standing(scene, channel, news),
    ];
    // That moves are instant is not worth the room while something is wrong.
    return all.filter(({ text, tone }) => text !== '' && !(trouble && tone === 'info'));
  };
}
