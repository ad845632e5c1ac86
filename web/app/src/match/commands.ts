// What a person can ask for during a match, apart from a move.

import type { OfferKind, Seat } from 'dots-and-boxes-client/engine';

import type { Adviser } from '../base/adviser.ts';
import { patch } from '../base/cell.ts';
import { download } from '../base/dom.ts';
import { Problem } from '../base/problem.ts';
import { go, href } from '../base/route.ts';
import { savedReplay } from '../store/replay.ts';
import type { Controller } from './controller.ts';
import { acceptIfCrossed } from './crossed-offers.ts';
import { isPerson, namesOf, other, stamp } from './scene.ts';

export type MatchCommands = ReturnType<typeof createCommands>;

export function createCommands(controller: Controller, ask: Adviser, logName: string) {
  const { engine, match, scene } = controller;

  // A seat that moves, in another tab or by its stand-in, has answered "Resign?".
  let seen = scene.get().state;
  scene.watch(({ state, resigning }) => {
    const movers = state.movers.slice(seen.movers.length);
    seen = state;
    if (resigning !== undefined && movers.includes(resigning)) patch(scene, { resigning: undefined });
  });

  return {
    hint: () =>
      controller.act('Looking for a good move…', async () => {
        const asked = scene.get();
        const { move, why } = await ask('hint', asked.position);
        if (stamp(scene.get()) === stamp(asked)) patch(scene, { hint: move, why });
      }),
    /** Offering the draw or the rematch that the opponent has on offer accepts it. */
    offer: (seat: Seat, kind: OfferKind) =>
      controller.act('Asking…', async () => {
        const { revision } = match.state;
        await match.offer(seat, kind);
        // Two people at one device have already agreed to play again.
        if (kind === 'rematch' && isPerson(scene.get(), other(seat))) await match.accept(other(seat), kind);
        else acceptIfCrossed(controller, seat, kind, revision);
      }),
    /** `revision` is that of the position shown with the offer. */
    accept: (seat: Seat, kind: OfferKind, revision: number) =>
      controller.act('Accepting…', () => match.accept(seat, kind, { revision })),
    decline: (seat: Seat) => controller.act('Declining…', () => match.decline(seat)),
    reset: (seat: Seat) => controller.act('Clearing the board…', () => match.reset(seat)),
    /** `revision` is that of the position shown with the verdict: on any other, the loser may be somebody else. */
    claim: (revision: number) =>
      controller.act('Ending the match…', async () => {
        const holds = (await match.isOverdue()) && match.state.revision === revision;
        if (!holds) throw new Problem('The match has moved on, so nothing was claimed.');
        await match.claimTimeout();
      }),
    /** Shows "Resign?" to this seat. Without a seat, it hides the question. */
    considerResigning: (seat?: Seat) => patch(scene, { resigning: seat }),
    considerTakeback: (seat?: Seat) => patch(scene, { takingBack: seat }),
    resign: (seat: Seat) => controller.act('Resigning…', () => match.resign(seat)),
    letBotPlay: (on: boolean) => patch(scene, { standIn: on ? engine.botLevels(match.state.game).at(-1) : undefined }),
    sendNow: () => controller.flush(),
    replay() {
      savedReplay.write({ log: engine.exportLog({ ...match.state, players: namesOf(scene.get()) }) });
      go(href('replay', { from: location.hash.slice(2) }));
    },
    exportLog: () => download(logName, match.exportLog()),
    dismissProblem: () => patch(scene, { problem: undefined }),
  };
}
