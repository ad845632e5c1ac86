// On the page of a match or a challenge: whether its money has been paid, as My games says, and the way to collect it.

import type { Arena } from 'dots-and-boxes-client/arena';

import { collect } from '../../../chain/balance.ts';
import type { Connection, Player } from '../../../chain/connection.ts';
import { refreshGames } from '../../../chain/watcher.ts';
import { moneyOf } from '../../../match/money.ts';
import { gamesOnChain } from '../../../match/my-games.ts';
import { gameCache, owedKey, type Payment } from '../../../store/game-cache.ts';
import { slotChanges } from '../../../store/slot.ts';

export interface Payout {
  payment?: Payment;
  /** All that the arena owes the player, for this game and any other. Missing if this game's part has been paid. */
  collectable?: string;
}

/** Reads the player's games afresh, and then tells `show` how this one's money stands, and of each change. */
export function followPayout(
  id: string,
  arena: Arena,
  player: Player,
  signal: AbortSignal,
  show: (payout: Payout) => void,
): void {
  function tell(): void {
    const game = gamesOnChain({ withHidden: true }).find((each) => each.id === id);
    const payment = game && moneyOf(game)?.payment;
    show({
      payment,
      collectable: payment === 'paid' ? undefined : gameCache().owed?.[owedKey(arena.address, player.address)],
    });
  }
  void refreshGames().then(() => slotChanges.watch(tell, signal));
}

/** Gives the news for the player, once every screen can show the payment. */
export async function collectAndRefresh(
  connection: Connection,
  arena: Arena,
  player: Player,
  signal: AbortSignal,
  progress?: (doing: string) => void,
): Promise<string> {
  const news = await collect(connection, arena, player, signal, progress);
  await refreshGames();
  return news;
}
