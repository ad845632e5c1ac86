// The games that wait for the player, whichever screen is open.

import { loadRules } from 'dots-and-boxes-client/engine';

import { cell } from '../base/cell.ts';
import { parsePlace } from '../base/route.ts';
import { isOver, remoteGames, type MyGame } from './my-games.ts';
import { rowWords } from './row-words.ts';
import { CALLS, type Call } from './status.ts';

export interface WaitingGame {
  game: MyGame;
  call: Call;
  title: string;
}

/** Most pressing first. */
export const waitingGames = cell<readonly WaitingGame[]>([]);

let inPlay: MyGame[] = [];
let hasEngine = false;

/** Works the list out again from the games already read, since a clock may have run out. */
export function recountWaiting(): void {
  const now = inPlay.flatMap((game) => {
    const { call, title } = rowWords(game, Date.now() / 1000);
    return call ? [{ game, call, title }] : [];
  });
  now.sort((one, other) => CALLS.indexOf(one.call) - CALLS.indexOf(other.call));
  if (JSON.stringify(now) !== JSON.stringify(waitingGames.get())) waitingGames.set(now);
}

/** Reads the games again, after the saves have changed. */
export function rereadWaiting(): void {
  const games = remoteGames().filter((game) => !isOver(game) || game.state?.offer);
  if (games.length > 0 && !hasEngine) return void rereadWithEngine();
  inPlay = games;
  recountWaiting();
}

/** The engine says how a match stands. If it cannot load, a screen that needs it says so, and the next change retries. */
async function rereadWithEngine(): Promise<void> {
  hasEngine = await loadRules().then(
    () => true,
    () => false,
  );
  if (hasEngine) rereadWaiting();
}

/** The last part of the route, which for a match or a challenge is its id. */
export const idOnScreen = (): string => parsePlace(location.hash).path.at(-1) ?? '';
