// A bot thinks on the player's time by working out its replies to their likeliest turns. A reply that was worked out
// ahead is the one that the same question would get later, so this changes no bot's play.

import type { Engine, Move, Position } from 'dots-and-boxes-client/engine';
import { sleepWhileHidden } from 'dots-and-boxes-client/helpers';

import { createAdviser } from '../base/adviser.ts';
import { KITS } from '../games/registry.ts';

/** In one turn of the player's. Guesses repeat when there are few sensible turns. */
const MOST_REPLIES = 12;
const MOST_GUESSES = 30;
const HIDDEN_MILLISECONDS = 60_000;

type Reply = Promise<Move[] | undefined>;

export interface Pondering {
  /** Whether the position is in the turn that is being pondered. */
  covers(position: Position): boolean;
  /** Starts no more searches. Gives the reply to `position`, if that is ready or under way. */
  finish(position?: Position): Reply;
}

export const freshSeed = (): number => Math.floor(Math.random() * 2 ** 32);

/** How many moves came before the turn that is under way. */
const turnStart = ({ movers, turn }: Position): number => movers.findLastIndex((mover) => mover !== turn) + 1;

/** The same whatever the order of the moves after the first `fixed`, since a turn's captures may come in any order. */
function keyOf({ game, firstSeat, moves, movers }: Position, fixed: number, length = moves.length): string {
  const keys = moves.slice(0, length).map((move) => KITS[game].keyOf(move));
  return JSON.stringify([firstSeat, movers.slice(0, length), keys.slice(0, fixed), keys.slice(fixed).sort()]);
}

/**
 * Ponders during the player's turn in `now`, if a bot of this level does so. It has a worker of its own, so that
 * no other question waits behind it.
 */
export function ponder(engine: Engine, now: Position, level: string, signal: AbortSignal): Pondering | undefined {
  const { pondering } = KITS[now.game].bots;
  if (pondering?.level !== level) return undefined;
  const { guessers } = pondering;
  const fixed = turnStart(now);
  const start = engine.position(now, fixed);
  const replies = new Map<string, Reply>();
  const finished = new AbortController();
  const stopped = new AbortController();
  const ask = createAdviser(AbortSignal.any([signal, stopped.signal]));
  const over = AbortSignal.any([signal, finished.signal]);

  /** Nothing if it fails. The bot's own question then meets the same failure, and reports it. */
  const turnOf = (position: Position, by: string): Reply =>
    ask('botTurn', position, { level: by, seed: freshSeed() }).catch(() => undefined);

  async function maySearch(): Promise<boolean> {
    while (document.hidden && !over.aborted) await sleepWhileHidden(HIDDEN_MILLISECONDS, over);
    return !over.aborted;
  }

  async function work(): Promise<void> {
    for (let guesses = 0; guesses < MOST_GUESSES && replies.size < MOST_REPLIES && (await maySearch()); guesses++) {
      const guess = await turnOf(start, guessers[guesses] ?? guessers.at(-1) ?? level);
      if (guess === undefined || !(await maySearch())) return;
      const position = engine.preview(start, guess);
      const key = keyOf(position, fixed);
      if (position.finish !== null || replies.has(key)) continue;
      const reply = turnOf(position, level);
      replies.set(key, reply);
      await reply;
    }
  }

  void work().finally(() => stopped.abort());
  return {
    covers: (position) => turnStart(position) === fixed && keyOf(position, fixed, fixed) === keyOf(start, fixed),
    async finish(position) {
      finished.abort();
      const reply = position && (await replies.get(keyOf(position, fixed)));
      stopped.abort();
      return reply;
    },
  };
}
