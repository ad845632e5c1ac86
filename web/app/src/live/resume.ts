// Takes up the live games that were under way when the app was last open.

import { notLoaded } from '../base/problem.ts';
import { isUnderWay, liveSlots, savedBudget } from '../store/live-games.ts';
import { liveClient } from './connection.ts';
import { stayIn } from './rooms.ts';

const MAX_CASUAL = 8;

export async function resumeGames(): Promise<void> {
  const games = liveSlots.all().filter(isUnderWay);
  const casual = games.filter(({ stakes }) => !stakes).sort((one, other) => other.savedAt - one.savedAt);
  for (const { room } of casual.slice(0, MAX_CASUAL)) {
    const live = await liveClient();
    stayIn(room, (signal, onWaiting) => live.join(room, { signal, onWaiting, watch: true }));
  }
  if (casual.length < games.length || savedBudget.read())
    await (await import('../screens/chain/rated/resume.ts').catch(notLoaded)).resumeRated();
}
