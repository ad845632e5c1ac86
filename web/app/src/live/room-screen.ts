// A room, at `#/live/ROOM`: the wait for its game to begin, and then that game.

import type { Waiting } from 'dots-and-boxes-client/live';
import * as v from 'valibot';

import { box, html, setChildren, setText, type Child } from '../base/dom.ts';
import { InputProblem } from '../base/problem.ts';
import { href, shareable, type ScreenContext } from '../base/route.ts';
import { gameClockName } from '../match/words.ts';
import { HEX_64 } from '../store/schemas.ts';
import { markUntil, runningClocks } from '../store/waits.ts';
import { link, note, page, row, shareBox } from '../view/controls.ts';
import { liveClient, NO_RELAY } from './connection.ts';
import { noteInvitation } from './history.ts';
import { showLiveMatch } from './match.ts';
import { boardOf } from './presets.ts';
import { enterRoom } from './rooms.ts';

const REASONS: Record<Waiting['for'], string> = {
  relay: NO_RELAY,
  invitation: 'Looking for this game. If it is not found, ask your friend to open their link again.',
  guest: 'Send this link to a friend. The game begins when you both have it open.',
  host: 'Waiting for your friend. The game begins when they open their link again.',
  players: 'Waiting for the players. You can watch once they have begun.',
};

function details(room: string, { for: awaited, preset }: Waiting): Child[] {
  const clock = preset?.gameSeconds ? ` · ${gameClockName(preset.gameSeconds, preset.incrementSeconds ?? 0)}` : '';
  return [
    preset !== null && html('h2', {}, boardOf(preset) + clock),
    awaited === 'guest' && shareBox('Invite link', shareable(href(`live/${room}`))),
    awaited === 'guest' && note('The first to open it plays, and anyone later watches. Nobody needs a wallet.'),
  ];
}

export async function mount(context: ScreenContext): Promise<void> {
  const { root, path, signal } = context;
  const [room = ''] = path;
  if (!v.is(HEX_64, room)) throw new InputProblem('This link does not name a game. Ask for it again.');
  const live = await liveClient();
  if (signal.aborted) return;
  const stay = enterRoom(live, room);
  const begun = new AbortController();
  const wait = AbortSignal.any([signal, begun.signal]);
  const reason = html('p', { role: 'status' });
  const card = box('card');
  root.append(page('Live game', reason, card, row(link('Home', href('')))));
  context.retitle();
  markUntil(runningClocks, 'invitation', wait);
  stay.waiting.watch((now) => {
    setText(reason, REASONS[now?.for ?? 'invitation']);
    setChildren(card, now?.for ?? '', () => (now ? details(room, now) : []));
    card.hidden = !now?.preset;
    if (now?.for === 'guest' && now.preset) noteInvitation(room, boardOf(now.preset));
  }, wait);

  const match = await stay.match.finally(() => begun.abort());
  if (signal.aborted) return;
  root.replaceChildren();
  scrollTo(0, 0);
  showLiveMatch(context, live.engine, match, stay.stored);
}
