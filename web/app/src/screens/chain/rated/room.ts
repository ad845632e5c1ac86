// A rated room: an invitation, which leads to its game, or the game itself.

import { isRefusal } from 'dots-and-boxes-client';
import type { Preset, Waiting } from 'dots-and-boxes-client/live';

import { cell } from '../../../base/cell.ts';
import { box, html } from '../../../base/dom.ts';
import { InputProblem, messageOf } from '../../../base/problem.ts';
import { href, type ScreenContext } from '../../../base/route.ts';
import { showLiveMatch } from '../../../live/match.ts';
import { clockOfPreset } from '../../../live/presets.ts';
import { showWait } from '../../../live/wait.ts';
import { liveSlots } from '../../../store/live-games.ts';
import { markUntil, OUTAGE, shownByScreen } from '../../../store/waits.ts';
import { createActivity } from '../../../view/activity.ts';
import { card, link, note, row } from '../../../view/controls.ts';
import { showForSigning } from '../arena/review.ts';
import { mountWithRetry } from '../mount-with-retry.ts';
import { enterGame, openGame, stakeIn } from './games.ts';
import { ratedNotices } from './notices.ts';
import { presetName, stakeTerms } from './presets.ts';
import { lacksBudget, makeReady } from './ready.ts';
import { ratedSession, sessionOfGame, type Session } from './session.ts';

async function showInvitation(session: Session, room: string, context: ScreenContext): Promise<void> {
  const { live, arena, player, rated } = session;
  const { signal } = context;
  const waiting = cell<Waiting | undefined>(undefined);
  const extra = box('stack');
  const activity = createActivity(signal);
  const toBudget = { label: 'Set a budget', href: href('rated', { invitation: room }) };
  const termsOf = (preset: Preset): HTMLElement =>
    html('p', {}, `${clockOfPreset(preset)}. ${stakeTerms(preset, arena.token)}`);

  function askForBudget(preset: Preset): false {
    const way = row(link(toBudget.label, toBudget.href, { kind: 'primary' }));
    extra.replaceChildren(
      card(
        presetName(preset, arena.token),
        termsOf(preset),
        note('To play it, you need a budget that covers the stake.'),
        way,
      ),
    );
    return false;
  }

  async function confirm(preset: Preset): Promise<boolean> {
    waiting.set({ for: 'invitation', preset });
    if (await rated.check(preset).then(() => false, lacksBudget)) return askForBudget(preset);
    const stake = stakeIn(preset.stake, arena.token);
    return new Promise((resolve) => {
      async function accept(): Promise<void> {
        await makeReady(session, preset, signal);
        extra.replaceChildren();
        resolve(true);
      }
      const label = stake ? `Stake ${stake.each} and play` : 'Play';
      showForSigning(extra, presetName(preset, arena.token), [termsOf(preset)], label, () =>
        activity.run('Getting ready…', accept),
      );
    });
  }

  function onWaiting(now: Waiting): void {
    waiting.set(now);
    if (now.preset === null) return;
    if (player === undefined) askForBudget(now.preset);
    else if (now.for === 'guest') extra.replaceChildren(note(stakeTerms(now.preset, arena.token)));
  }

  const begun = live.join(room, { signal, confirm, onWaiting }).catch((error: unknown) => {
    throw lacksBudget(error) ? new InputProblem(messageOf(error), [toBudget]) : error;
  });
  const match = await showWait(context, { room, waiting, begun, extra });
  liveSlots.at(room).remove();
  openGame(match, arena.token, true);
}

async function showGame(session: Session, room: string, context: ScreenContext): Promise<void> {
  const { live, arena } = session;
  const { signal } = context;
  const stay = enterGame(live, room, arena.token);
  const match = await stay.match.catch((error: unknown) => {
    if (!isRefusal(error, 'WrongRound')) throw error;
    throw new InputProblem('This game is over, and only its players keep its moves.', [
      { label: 'My games', href: href('games') },
    ]);
  });
  if (signal.aborted) return;
  markUntil(shownByScreen, OUTAGE, signal);
  const stake = stakeIn(match.rated?.preset.stake, arena.token);
  showLiveMatch(context, live.engine, match, {
    stored: stay.stored,
    stake,
    facts: [stake ? `${stake.each} each` : '', match.rated?.countsForRating ? 'Rated' : 'Unrated'],
    nextGame: href('rated'),
    notices: ratedNotices(session, match, signal),
  });
}

export const mount = (context: ScreenContext): Promise<void> =>
  mountWithRetry(context, async (attempt) => {
    const [room = ''] = attempt.path;
    const isInvitation = room.startsWith('rated-');
    const session = await (isInvitation ? ratedSession() : sessionOfGame(room));
    if (attempt.signal.aborted) return;
    attempt.root.replaceChildren();
    await (isInvitation ? showInvitation(session, room, attempt) : showGame(session, room, attempt));
  });
