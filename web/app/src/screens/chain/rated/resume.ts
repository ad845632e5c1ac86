// Goes on defending the player's rated games after the app has been closed.

import { isRefusal } from 'dots-and-boxes-client';

import { isOutage } from '../../../base/problem.ts';
import { pauseToPoll } from '../../../base/time.ts';
import { reportDefence } from '../../../store/defences.ts';
import { isUnderWay, liveSlots, type LiveGame } from '../../../store/live-games.ts';
import { enterGame } from './games.ts';
import { ratedSession, type Session } from './session.ts';

const RETRY_MILLISECONDS = 3000;
const UNDEFENDED = 'The network is not answering, so your rated game is not being defended. This page keeps trying.';

const unsettled = (): LiveGame[] => liveSlots.all().filter((game) => game.stakes && isUnderWay(game));

async function rejoin({ live, arena }: Session, game: LiveGame): Promise<void> {
  try {
    await enterGame(live, game.room, arena.token).match;
  } catch (error) {
    // A match is seated again only once its game is settled.
    if (!isRefusal(error, 'WrongRound') && !isRefusal(error, 'ForeignMatch')) throw error;
    liveSlots.at(game.room).write({ ...game, stakes: game.stakes && { ...game.stakes, settled: true } });
  }
}

async function untilResumed(): Promise<void> {
  for (;;) {
    try {
      const session = await ratedSession();
      await Promise.all(unsettled().map((game) => rejoin(session, game)));
      return;
    } catch (error) {
      if (!isOutage(error)) throw error;
      const alerts = [{ id: 'rated', tone: 'problem', text: UNDEFENDED, waysOn: [] } as const];
      reportDefence('rated', unsettled().length > 0 ? { holdsTurns: true, alerts } : undefined);
      await pauseToPoll(RETRY_MILLISECONDS);
    }
  }
}

let resuming: Promise<void> | undefined;

export function resumeRated(): Promise<void> {
  return (resuming ??= untilResumed().finally(() => {
    resuming = undefined;
    reportDefence('rated', undefined);
  }));
}
