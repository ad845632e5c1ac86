// The wait for an opponent, at `#/seek/PRESET`. With a local match's id after that, the match fills the wait.

import './live.css';

import { loadRules, type LocalTerms } from 'dots-and-boxes-client/engine';
import { sleep } from 'dots-and-boxes-client/helpers';

import { box, html } from '../base/dom.ts';
import { InputProblem } from '../base/problem.ts';
import { go, href, type ScreenContext } from '../base/route.ts';
import { KITS } from '../games/registry.ts';
import { botSeat } from '../match/bot-seat.ts';
import { startLocally } from '../match/start-local.ts';
import { mount as mountLocalMatch } from '../screens/local-match.ts';
import { markUntil, runningClocks } from '../store/waits.ts';
import { createActivity } from '../view/activity.ts';
import { button, card, link, note, page, row } from '../view/controls.ts';
import { openPost } from '../view/notice-place.ts';
import type { Notice } from '../view/notices.ts';
import { NO_RELAY } from './connection.ts';
import { ANY, PRESETS, type NamedPreset } from './presets.ts';
import { stayIn } from './rooms.ts';
import { seek } from './seek.ts';
import { casualOffer, seekerList } from './seekers.ts';

/** Longer than it takes to pair with somebody who is there. */
const BOT_AFTER_MILLISECONDS = 4000;

async function offerBot(place: HTMLElement, terms: LocalTerms, { path, signal }: ScreenContext): Promise<void> {
  const [engine] = await Promise.all([loadRules(), sleep(BOT_AFTER_MILLISECONDS, signal)]);
  const level = KITS[terms.game].bots.whileSeeking;
  const activity = createActivity(signal);
  const start = (): void => go(href(`seek/${path[0] ?? ANY}/${startLocally(engine, terms, level)}`), { replace: true });
  place.after(
    card(
      'Nobody yet',
      note('The search goes on while you play a bot. When a person comes, the bot’s game is paused.'),
      button(`Play the ${botSeat(level).name}`, () => activity.run('Getting ready…', start), {
        kind: 'primary',
        icon: 'bot',
      }),
    ),
  );
}

function showWait(wanted: readonly NamedPreset[], first: LocalTerms, context: ScreenContext): Promise<void> {
  const games = wanted.map(({ board, clock }) => html('p', {}, html('strong', {}, board), ` · ${clock}`));
  const ways = row(
    link('Stop looking', href('')),
    link('Invite a friend', href('new', { mode: 'invite' }), { icon: 'link' }),
  );
  context.root.append(
    page('Looking for an opponent…', box('sought', ...games), ways, seekerList(casualOffer, context.signal)),
  );
  return offerBot(ways, first, context);
}

async function search(wanted: readonly NamedPreset[], localId: string | undefined, signal: AbortSignal): Promise<void> {
  const post = openPost(signal);
  function onConnection(trouble: unknown): void {
    if (localId === undefined) return;
    const text = trouble === null ? 'Still looking for a person to play.' : NO_RELAY;
    const notice: Notice = {
      id: 'seek',
      tone: 'info',
      text,
      waysOn: [{ label: 'Stop looking', href: href(`local/${localId}`) }],
    };
    post([notice]);
  }
  onConnection(null);
  // A screen that went dark would end the seek.
  markUntil(runningClocks, 'seek', signal);
  const match = await seek(
    wanted.map(({ preset }) => preset),
    { signal, onConnection },
  );
  go(href(`live/${match.room}`), { replace: true });
  stayIn(match.room, () => Promise.resolve(match));
}

export async function mount(context: ScreenContext): Promise<void> {
  const [name, localId] = context.path;
  const wanted = PRESETS.filter(({ id }) => name === id || name === ANY);
  if (wanted[0] === undefined) throw new InputProblem('There is no page at this address.');
  // If either the search or the screen fails, the other ends too.
  const ended = new AbortController();
  const signal = AbortSignal.any([context.signal, ended.signal]);
  const shown =
    localId === undefined
      ? showWait(wanted, wanted[0].terms, { ...context, signal })
      : mountLocalMatch({ ...context, path: [localId], signal });
  context.retitle();
  await Promise.all([shown, search(wanted, localId, signal)]).finally(() => ended.abort());
}
