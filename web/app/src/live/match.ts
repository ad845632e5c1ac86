// A casual game on the match screen.

import type { Engine, Seat } from 'dots-and-boxes-client/engine';
import type { LiveMatch } from 'dots-and-boxes-client/live';

import { cell, type Cell } from '../base/cell.ts';
import { box } from '../base/dom.ts';
import { href, shareable, type ScreenContext } from '../base/route.ts';
import { createController } from '../match/controller.ts';
import { directQueue } from '../match/move-queue.ts';
import { hasBegun, isLate, type Scene, type SeatController } from '../match/scene.ts';
import { YOU } from '../match/words.ts';
import { showMatch } from '../screens/play.ts';
import { nameOf } from '../store/nicknames.ts';
import { drawer, link, note, shareBox } from '../view/controls.ts';
import type { Notice } from '../view/notices.ts';
import { playerTag } from '../view/player.ts';
import { ANY } from './presets.ts';

function lateness({ seat }: LiveMatch, { state, seats }: Scene): string {
  if (state.turn === seat) return hasBegun(state) ? 'Your time is up.' : 'Move now, or the game is called off.';
  return `${seats[state.turn].name} seems to be out of time. Unless a move is on its way, the game ends by itself.`;
}

function noticesOf(match: LiveMatch, scene: Scene): Notice[] {
  const { state, offline } = scene;
  const { trouble } = match;
  const isOverdue = state.outcome === null && !offline && isLate(state, match.now());
  const all: (Notice | false)[] = [
    trouble?.kind === 'bad-save' && { id: 'store', tone: 'problem', text: trouble.message },
    isOverdue && { id: 'late', tone: 'news', text: lateness(match, scene) },
  ];
  return all.filter((notice) => notice !== false);
}

export function showLiveMatch(context: ScreenContext, engine: Engine, match: LiveMatch, stored: Cell<boolean>): void {
  const { room, seat, state } = match;
  const { signal } = context;
  const playedBy = (each: Seat): SeatController =>
    each === seat ? { kind: 'person', name: YOU } : { kind: 'remote', name: nameOf(state.players[each]) };
  const controller = createController({
    engine,
    // The client ends a game on time by itself, so the player is never asked to claim.
    match: Object.assign(match, { isOverdue: () => Promise.resolve(false) }),
    moveQueue: directQueue(match),
    seats: [playedBy(0), playedBy(1)],
    isUnaided: true,
    signal,
  });
  const from = `live/${room}`;
  const others = state.players.filter((_, each) => each !== seat);
  const moveOn = link('New opponent', href(`seek/${ANY}`), { icon: 'people' });
  controller.scene.watch((now) => (moveOn.hidden = seat === null || now.state.outcome === null), signal);
  showMatch(context, controller, {
    id: room,
    facts: [seat === null ? 'Watching' : 'Casual'],
    footer: [
      moveOn,
      drawer('Share this game', note('Anyone with the link can watch.'), shareBox('Game link', shareable(href(from)))),
      box('row players', note('Give a nickname to'), ...others.map((player) => playerTag(player, { from }))),
    ],
    stored,
    leads: cell(false),
    notices(scene, redraw) {
      match.onTrouble = redraw;
      return noticesOf(match, scene);
    },
  });
}
