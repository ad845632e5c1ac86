// On the page of a match or a challenge: whether its money has been paid, as My games says, and the way to collect it.

import type { GameWatcher } from 'dots-and-boxes-client';
import { formatAmount, type Arena } from 'dots-and-boxes-client/arena';

import { pauseToPoll } from '../../../base/time.ts';
import { collect } from '../../../chain/balance.ts';
import type { Connection, Player } from '../../../chain/connection.ts';
import { refreshGames } from '../../../chain/watcher.ts';
import { moneyOf } from '../../../match/money.ts';
import { gamesOnChain } from '../../../match/my-games.ts';
import { gameCache, type Payment } from '../../../store/game-cache.ts';
import { slotChanges } from '../../../store/slot.ts';

const READ_MILLISECONDS = 3000;

export interface Payout {
  payment?: Payment;
  /** All that the arena owes the player, for this game and any other. Missing if this game's part has been paid. */
  collectable?: string;
}

/** Reads the player's games afresh, and then tells `show` how this one's money stands, and of each change. */
export function followPayout(id: string, player: Player, signal: AbortSignal, show: (payout: Payout) => void): void {
  function tell(): void {
    const game = gamesOnChain({ withHidden: true }).find((each) => each.id === id);
    const payment = game && moneyOf(game)?.payment;
    show({ payment, collectable: payment === 'paid' ? undefined : gameCache().owed?.[player.address] });
  }
  void refreshGames().then(() => slotChanges.watch(tell, signal));
}

/** My games has the stakes of the site's current arena only, so a match of an earlier one gets a watcher of its own. */
export async function followEarlierPayout(
  watcher: GameWatcher,
  { token }: Arena,
  address: string,
  signal: AbortSignal,
  show: (payout: Payout) => void,
): Promise<void> {
  while (!signal.aborted) {
    // The match's own poll reports an outage.
    const list = await watcher.list().catch(() => undefined);
    const payment = list?.matches.find((match) => match.address === address)?.arena?.payment ?? undefined;
    const isOwed = list !== undefined && list.collectable > 0n && payment !== 'paid';
    if (list) show({ payment, collectable: isOwed ? formatAmount(list.collectable, token) : undefined });
    await pauseToPoll(READ_MILLISECONDS, signal);
  }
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
