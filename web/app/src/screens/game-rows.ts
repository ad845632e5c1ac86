// What the home page, the arena and the page of all games share: the rows in order, kept current, and what stands above them.

import type { Engine } from 'dots-and-boxes-client/engine';

import { box, setChildren } from '../base/dom.ts';
import { href } from '../base/route.ts';
import { every } from '../base/time.ts';
import { isOver, isUnasked, localGamesReader, remoteGames, withEarlierGames, type MyGame } from '../match/my-games.ts';
import { rowWords } from '../match/row-words.ts';
import { isBehind, gameCache } from '../store/game-cache.ts';
import { slotChanges } from '../store/slot.ts';
import { note, tile } from '../view/controls.ts';
import type { Row } from '../view/game-list.ts';

const BEHIND = 'The network cannot be read just now, so games on chain may have moved on.';

export interface GameRows {
  /** Those that wait for the player come first, the least time left at their head. */
  inPlay: Row[];
  /** Newest first. */
  finished: Row[];
  hasMoney: boolean;
}

/** Strangers cannot push the player's own games down the list. */
const rank = ({ call, game }: Row): number => (call === undefined ? 2 : isUnasked(game) ? 1 : 0);
const dueAt = ({ call, game }: Row): number => (call && game.state?.deadline) ?? Number.MAX_SAFE_INTEGER;
const isOnChain = ({ game }: Row): boolean => game.kind === 'chain' || game.kind === 'challenge';
const touchedAt = ({ game }: Row): number => game.date ?? game.saved?.savedAt ?? 0;

/** Calls `draw` now, after each change and each second. Gives what stands above the rows. */
export function watchGameRows(engine: Engine, signal: AbortSignal, draw: (rows: GameRows) => void): HTMLElement {
  const heads = box('stack heads');
  const localGames = localGamesReader(engine);
  let games: MyGame[] = [];
  let collectable: string | undefined;

  function redraw(): void {
    const rows = games
      .map((game): Row => ({ game, ...rowWords(game, Date.now() / 1000) }))
      .sort((one, two) => rank(one) - rank(two) || dueAt(one) - dueAt(two) || touchedAt(two) - touchedAt(one));
    const isOpen = ({ game, call }: Row): boolean => call !== undefined || !isOver(game);
    const mayChange = collectable !== undefined || rows.some((row) => isOnChain(row) && isOpen(row));
    const isStale = isBehind.get() && mayChange;
    setChildren(heads, JSON.stringify([collectable, isStale]), () => [
      collectable !== undefined &&
        tile('wallet', `${collectable} to collect`, 'It waits for you in the arena', href('arena')),
      isStale && note(BEHIND),
    ]);
    draw({
      inPlay: rows.filter(isOpen),
      finished: rows.filter((row) => !isOpen(row)),
      hasMoney: collectable !== undefined,
    });
  }

  slotChanges.watch(() => {
    games = withEarlierGames([...remoteGames(), ...localGames()]);
    ({ collectable } = gameCache());
    redraw();
  }, signal);
  isBehind.watch(redraw, signal);
  every(1000, signal, redraw);
  return heads;
}
