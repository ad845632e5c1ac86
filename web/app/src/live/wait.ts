// The page that is shown until a room's game has begun.

import type { Waiting } from 'dots-and-boxes-client/live';

import type { Cell } from '../base/cell.ts';
import { box, html, setChildren, setText, type Child } from '../base/dom.ts';
import { href, shareable, type ScreenContext } from '../base/route.ts';
import { markUntil, runningClocks } from '../store/waits.ts';
import { link, note, page, row, shareBox } from '../view/controls.ts';
import { NO_RELAY } from './connection.ts';
import { noteInvitation } from './history.ts';
import { boardOf, clockOfPreset } from './presets.ts';

const REASONS: Record<Waiting['for'], string> = {
  relay: NO_RELAY,
  invitation: 'Looking for this game. If it is not found, ask your friend to open their link again.',
  guest: 'Send this link to a friend. The game begins when you both have it open.',
  host: 'Waiting for your friend. The game begins when they open their link again.',
  players: 'Waiting for the players. You can watch once they have begun.',
  start: 'You have both agreed. The game is being started on chain…',
};

function details(room: string, { for: awaited, preset }: Waiting): Child[] {
  if (preset === null) return [];
  const seating = preset.rated
    ? 'The first to accept plays, from a budget of their own.'
    : 'The first to open it plays, with no wallet.';
  return [
    html('h2', {}, `${boardOf(preset)} · ${clockOfPreset(preset)}`),
    awaited === 'guest' && shareBox('Invite link', shareable(href(`live/${room}`))),
    awaited === 'guest' && note(`${seating} Anyone later watches.`),
  ];
}

export interface Wait<Result> {
  room: string;
  waiting: Cell<Waiting | undefined>;
  begun: Promise<Result>;
  /** Stands under the terms. */
  extra?: HTMLElement;
}

/** Leaves the screen empty again once the game has begun. */
export async function showWait<Result>(
  context: ScreenContext,
  { room, waiting, begun, extra }: Wait<Result>,
): Promise<Result> {
  const { root } = context;
  const ended = new AbortController();
  const signal = AbortSignal.any([context.signal, ended.signal]);
  const reason = html('p', { role: 'status' });
  const card = box('card');
  root.append(page('Live game', reason, card, extra, row(link('Home', href('')))));
  context.retitle();
  markUntil(runningClocks, 'invitation', signal);
  waiting.watch((now) => {
    setText(reason, REASONS[now?.for ?? 'invitation']);
    setChildren(card, now?.for ?? '', () => (now ? details(room, now) : []));
    // A visitor who has the terms of a rated game is being asked about them.
    reason.hidden = now?.for === 'invitation' && now.preset !== null;
    card.hidden = !now?.preset || reason.hidden;
    if (now?.for === 'guest' && now.preset) noteInvitation(room, boardOf(now.preset));
  }, signal);
  const result = await begun.finally(() => ended.abort());
  root.replaceChildren();
  if (!context.signal.aborted) scrollTo(0, 0);
  return result;
}
