// After the end of a staked match, what became of the money.

import { formatAmount, payoutOf, resultOf } from 'dots-and-boxes-client/engine';

import { pauseToPoll } from '../../../base/time.ts';
import { collect } from '../../../chain/balance.ts';
import type { Seated } from '../../../chain/seating.ts';
import type { Wager } from '../../../chain/wager.ts';
import type { Controller } from '../../../match/controller.ts';
import type { Scene } from '../../../match/scene.ts';
import type { Notice } from '../../../view/notices.ts';

const READ_MILLISECONDS = 3000;

/** Once a staked match has ended, tells a player what is theirs, and offers to collect it. */
export function offerPayout(
  seated: Seated,
  { arena, challenge, stake }: Wager,
  controller: Controller,
  signal: AbortSignal,
): (scene: Scene, redraw: () => void) => Notice[] {
  const { match, player } = seated;
  const { seat } = match;
  if (stake === undefined || player === undefined || seat === null) return () => [];
  /** All that the arena owes the player, for this match and any other. */
  let owed: bigint | undefined;
  let receipt: string | undefined;
  let isWatching = false;

  /** Another tab, or the plugin, may collect. A withdrawal takes everything, so less than this share means none of it. */
  const watchUntilPaid = async (share: bigint, redraw: () => void): Promise<void> => {
    isWatching = true;
    while (!signal.aborted && (owed ?? share) >= share) {
      const agenda = await arena.getAgenda(player.address).catch(() => undefined);
      owed = agenda?.collectable ?? owed;
      redraw();
      await pauseToPoll(READ_MILLISECONDS, signal);
    }
  };

  const run = (): Promise<void> =>
    controller.act('Collecting…', async () => {
      receipt = await collect(seated, arena, player, signal);
    });

  return ({ state, doing }, redraw) => {
    if (state.outcome === null) return [];
    const result = resultOf(state.outcome, seat);
    const tell = (text: string): Notice[] => [{ id: 'payout', tone: 'news', text }];
    if (result === 'lost') return tell(`You lost your stake of ${stake.each}.`);
    const share = payoutOf(result, challenge.stake);
    if (!isWatching) void watchUntilPaid(share, redraw);
    const yours = result === 'won' ? `You won ${stake.pot}.` : `Your ${stake.each} is refunded.`;
    if (receipt !== undefined) return tell(receipt);
    if (owed === undefined || doing !== undefined) return tell(yours);
    if (owed < share) return tell(`${yours} It has been paid to your account.`);
    const waysOn = [{ label: `Collect ${formatAmount(owed, arena.token)}`, run }];
    return [{ id: 'payout', tone: 'ask', text: yours, waysOn }];
  };
}
