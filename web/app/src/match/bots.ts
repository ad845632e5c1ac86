// Plays the seats that bots fill, and the person's seat while a bot stands in.

import type { MatchState } from 'dots-and-boxes-client/engine';
import { sleep } from 'dots-and-boxes-client/helpers';

import type { Adviser } from '../base/adviser.ts';
import { nextChange, patch, type Cell } from '../base/cell.ts';
import { asProblem, wasDeclined } from '../base/problem.ts';
import { currentMotion } from '../store/settings.ts';
import type { Controller } from './controller.ts';
import { freshSeed, ponder, type Pondering } from './ponder.ts';
import { awaitsMove, isPerson, other, stamp, type Scene } from './scene.ts';

/** A bot that answered at once would be hard to follow. A long chain speeds up to fit. */
const MOVE_MILLISECONDS = 380;
const TURN_MILLISECONDS = 2500;
const AFTER_FAILURE_MILLISECONDS = 3000;

function levelOnTurn(scene: Scene): string | undefined {
  if (!awaitsMove(scene)) return undefined;
  const playedBy = scene.seats[scene.state.turn];
  if (playedBy.kind === 'bot') return playedBy.level;
  return isPerson(scene, scene.state.turn) ? scene.standIn : undefined;
}

/** The level of the bot that waits for the opponent's turn to end. */
function levelWaiting({ state, seats, standIn }: Scene): string | undefined {
  const waiting = seats[other(state.turn)];
  const isInPlay = state.outcome === null && state.finish === null && standIn === undefined;
  return isInPlay && waiting.kind === 'bot' ? waiting.level : undefined;
}

type Offer = NonNullable<MatchState['offer']>;

const offerToBot = ({ state: { offer }, seats }: Scene): Offer | undefined =>
  offer && seats[other(offer.by)].kind === 'bot' ? offer : undefined;

/** `leads` is false while another tab plays this match's bot. A stand-in belongs to its own tab. */
export async function runBots(
  controller: Controller,
  ask: Adviser,
  leads: Cell<boolean>,
  signal: AbortSignal,
): Promise<void> {
  const { engine, match, scene } = controller;
  const ownLevel = (now: Scene): string | undefined =>
    leads.get() || isPerson(now, now.state.turn) ? levelOnTurn(now) : undefined;
  leads.watch(() => patch(scene, {}), signal);

  /** A bot grants takebacks and rematches, and plays every game out. */
  function answerOffer(offer: Offer): Promise<void> {
    const seat = other(offer.by);
    const answer = (): Promise<unknown> =>
      offer.kind === 'draw' ? match.decline(seat) : match.accept(seat, offer.kind);
    return controller.act('The bot is answering…', answer);
  }

  let pondering: Pondering | undefined;

  function ponderWhileWaiting(now: Scene): void {
    const level = leads.get() ? levelWaiting(now) : undefined;
    if (level !== undefined && pondering?.covers(now.state)) return;
    void pondering?.finish();
    pondering = level === undefined ? undefined : ponder(engine, now.state, level, signal);
  }

  async function playTurn(start: Scene, level: string): Promise<void> {
    const view = engine.view(engine.preview(match.state, start.run?.moves ?? []), start.state.turn);
    const question = isPerson(start, start.state.turn) ? 'standInTurn' : 'botTurn';
    const asked = performance.now();
    const pondered = pondering?.finish(view);
    pondering = undefined;
    const moves = (await pondered) ?? (await ask(question, view, { level, seed: freshSeed() }));
    const thought = performance.now() - asked;
    const gap = currentMotion() === 'off' ? 0 : Math.min(MOVE_MILLISECONDS, TURN_MILLISECONDS / moves.length);
    for (const [index, move] of moves.entries()) {
      // A hidden page's timers are slowed to a crawl, and nobody is looking.
      if (!document.hidden) await sleep(index === 0 ? Math.max(0, gap - thought) : gap, signal);
      const now = scene.get();
      if (signal.aborted || offerToBot(now) || stamp(now) !== stamp(start) + index || ownLevel(now) !== level) return;
      controller.play(move);
    }
  }

  async function untilMoved({ state }: Scene): Promise<void> {
    while (!signal.aborted && scene.get().state.revision === state.revision) await nextChange(scene, signal);
  }

  // If this fails, the bot's first question fails too, and reports it.
  leads.watch((isLeading) => {
    const hasBot = scene.get().seats.some(({ kind }) => kind === 'bot');
    if (isLeading && hasBot && match.state.outcome === null) ask('getReady').catch(() => undefined);
  }, signal);

  let lastProblem = scene.get().problem;
  while (!signal.aborted) {
    const now = scene.get();
    const failed = now.problem !== undefined && now.problem !== lastProblem;
    const offer = offerToBot(now);
    const level = ownLevel(now);
    lastProblem = now.problem;
    try {
      // A bot that tried again would put the same question to the player without end.
      if (failed && wasDeclined(now.problem) && level !== undefined) await untilMoved(now);
      else if (failed) await sleep(AFTER_FAILURE_MILLISECONDS, signal);
      else if (offer && leads.get() && now.doing === undefined) await answerOffer(offer);
      else if (!offer && level !== undefined) await playTurn(now, level);
      else {
        ponderWhileWaiting(now);
        await nextChange(scene, signal);
      }
    } catch (error) {
      patch(scene, { problem: asProblem(error), standIn: undefined });
    }
  }
}
