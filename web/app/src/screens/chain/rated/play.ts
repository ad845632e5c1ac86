// Seeking a rated game, or inviting a friend to one. A seek has no address of its own, so no link can stake money.

import type { Preset } from 'dots-and-boxes-client/live';

import { cell } from '../../../base/cell.ts';
import { box, setText } from '../../../base/dom.ts';
import { InputProblem } from '../../../base/problem.ts';
import { go, href, type ScreenContext } from '../../../base/route.ts';
import { NO_RELAY } from '../../../live/connection.ts';
import { clockOfPreset, isSamePreset, PRESETS } from '../../../live/presets.ts';
import { seek } from '../../../live/seek.ts';
import { seekerList, type OfferOf } from '../../../live/seekers.ts';
import { markUntil, runningClocks } from '../../../store/waits.ts';
import { createActivity } from '../../../view/activity.ts';
import { button, card, note, row } from '../../../view/controls.ts';
import { controlsFor } from '../../../view/form.ts';
import { openPost } from '../../../view/notice-place.ts';
import { stakeName } from '../arena/words.ts';
import { openGame } from './games.ts';
import { CHOICES, presetFor, presetName, STAKES, stakeTerms, type Choice } from './presets.ts';
import { makeReady } from './ready.ts';
import { ratedSession, type Session } from './session.ts';

/** Ends quietly if the player stops it or leaves. */
async function search({ arena: { token } }: Session, preset: Preset, screen: AbortSignal): Promise<void> {
  const ended = new AbortController();
  const signal = AbortSignal.any([screen, ended.signal]);
  const post = openPost(signal);
  const looking = `Looking for an opponent: ${presetName(preset, token)}.`;
  const say = (text: string): void =>
    post([{ id: 'seek', tone: 'busy', text, waysOn: [{ label: 'Stop looking', run: () => ended.abort() }] }]);
  const onStarting = (isStarting: boolean): void =>
    isStarting
      ? post([{ id: 'seek', tone: 'busy', text: 'Found one. The game is being started on chain…' }])
      : say(looking);
  say(looking);
  markUntil(runningClocks, 'seek', signal);
  try {
    openGame(
      await seek([preset], { signal, onStarting, onConnection: (trouble) => say(trouble ? NO_RELAY : looking) }),
      token,
    );
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    ended.abort();
  }
}

export function playCard({ arena: { token } }: Session, { params, signal }: ScreenContext): HTMLElement {
  const asked = CHOICES.find(({ board, stake }) => board.id === params.get('board') && stake === params.get('stake'));
  const first = asked ?? CHOICES[0];
  if (first === undefined) throw new InputProblem('This site offers no rated game.');
  const plan = cell<Choice>(first);
  const { pick } = controlsFor(plan);
  const activity = createActivity(signal);
  const terms = note('');
  const ways = box('stack');

  /** The choices are out of reach meanwhile, since they would no longer say what is being played for. */
  const whenReady = (then: (session: Session, preset: Preset) => Promise<void>) => () =>
    activity.run('Getting ready…', async (progress) => {
      const preset = presetFor(plan.get(), token);
      ways.inert = true;
      try {
        const session = await ratedSession();
        await makeReady(session, preset, signal);
        progress('');
        await then(session, preset);
      } finally {
        ways.inert = false;
      }
    });

  const find = whenReady((session, preset) => search(session, preset, signal));
  const invite = whenReady(async ({ live }, preset) => {
    const room = await live.invite(preset);
    if (!signal.aborted) go(href(`live/${room}`));
  });

  const offerOf: OfferOf = (presets) => {
    const shared = CHOICES.find((choice) => presets.some((sought) => isSamePreset(sought, presetFor(choice, token))));
    return (
      shared && {
        wanted: presetName(presetFor(shared, token), token),
        route: href('rated', { board: shared.board.id, stake: shared.stake }),
      }
    );
  };

  plan.watch((now) => {
    const preset = presetFor(now, token);
    setText(terms, `${clockOfPreset(preset)}. ${stakeTerms(preset, token)}`);
    activity.clear();
  });
  ways.append(
    pick('board', 'Board', [...PRESETS], ({ board }) => board),
    pick('stake', 'Stake', STAKES, (stake) => stakeName(presetFor({ ...first, stake }, token).stake ?? 0n, token)),
    terms,
    row(
      button('Find an opponent', find, { kind: 'primary', icon: 'replay' }),
      button('Invite a friend', invite, { icon: 'link' }),
    ),
    seekerList(offerOf, signal),
  );
  return card('Play', ways);
}
