// Goes on defending the player's rated games after the app has been closed.

import { isRefusal } from 'dots-and-boxes-client';

import { isOutage, throwAnyOf } from '../../../base/problem.ts';
import { pauseToPoll } from '../../../base/time.ts';
import { arenasOf, loadNetwork } from '../../../store/config.ts';
import { reportDefence } from '../../../store/defences.ts';
import { isUnderWay, liveSlots, type LiveGame } from '../../../store/live-games.ts';
import { enterGame } from './games.ts';
import { sessionIn, sessionOfGame } from './session.ts';

const RETRY_MILLISECONDS = 3000;
const UNDEFENDED = 'The network is not answering, so your rated game is not being defended. This page keeps trying.';

const unsettled = (): LiveGame[] => liveSlots.all().filter((game) => game.stakes && isUnderWay(game));

async function rejoin(game: LiveGame): Promise<void> {
  const { live, arena } = await sessionOfGame(game.room);
  try {
    await enterGame(live, game.room, arena.token).match;
  } catch (error) {
    // A match is seated again only once its game is settled.
    if (!isRefusal(error, 'WrongRound') && !isRefusal(error, 'ForeignMatch')) throw error;
    liveSlots.at(game.room).write({ ...game, stakes: game.stakes && { ...game.stakes, settled: true } });
  }
}

/** Opening an arena finds the games that began while the app was closed. */
async function openArenas(): Promise<void> {
  const network = await loadNetwork();
  const open = (address: string): Promise<unknown> =>
    sessionIn(address).catch((error: unknown) => {
      if (isOutage(error) || address === network.arena) throw error;
      // It may be from before live games. If it holds a game that is listed here, `rejoin` reports the failure.
      console.warn(`The earlier arena ${address} cannot be opened for rated games.`, error);
    });
  await Promise.all(arenasOf(network).map(open));
}

async function untilResumed(): Promise<void> {
  for (;;) {
    try {
      const results = await Promise.allSettled([openArenas(), ...unsettled().map(rejoin)]);
      throwAnyOf(results.flatMap((result): unknown[] => (result.status === 'rejected' ? [result.reason] : [])));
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
