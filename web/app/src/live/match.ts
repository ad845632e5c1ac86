// A live game on the match screen.

import type { Engine, Seat } from 'dots-and-boxes-client/engine';
import type { LiveMatch } from 'dots-and-boxes-client/live';

import { cell, type Cell } from '../base/cell.ts';
import { box } from '../base/dom.ts';
import { href, shareable, type ScreenContext } from '../base/route.ts';
import { createController, type Controller } from '../match/controller.ts';
import { directQueue } from '../match/move-queue.ts';
import type { SeatController, Stake } from '../match/scene.ts';
import { YOU } from '../match/words.ts';
import { showMatch } from '../screens/play.ts';
import { nameOf } from '../store/nicknames.ts';
import { drawer, link, note, shareBox } from '../view/controls.ts';
import type { Notice } from '../view/notices.ts';
import { playerTag } from '../view/player.ts';

/** What differs between a casual game and a rated one. */
export interface LiveParts {
  stored: Cell<boolean>;
  facts: string[];
  stake?: Stake;
  /** The route at which another opponent is found. */
  nextGame: string;
  notices: (controller: Controller) => Notice[];
}

export function showLiveMatch(context: ScreenContext, engine: Engine, match: LiveMatch, parts: LiveParts): void {
  const { stored, facts, stake, nextGame, notices } = parts;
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
    isLive: true,
    hasRankedRematch: match.rated?.hasRematch,
    stake,
    signal,
  });
  const from = `live/${room}`;
  const others = state.players.filter((_, each) => each !== seat);
  const moveOn = link('New opponent', nextGame, { icon: 'people' });
  controller.scene.watch((now) => (moveOn.hidden = seat === null || now.state.outcome === null), signal);
  showMatch(context, controller, {
    id: room,
    facts: seat === null ? ['Watching', ...facts] : facts,
    footer: [
      moveOn,
      drawer('Share this game', note('Anyone with the link can watch.'), shareBox('Game link', shareable(href(from)))),
      box('row players', note('Give a nickname to'), ...others.map((player) => playerTag(player, { from }))),
    ],
    stored,
    leads: cell(false),
    notices(_scene, redraw) {
      match.onTrouble = redraw;
      return notices(controller);
    },
  });
}
