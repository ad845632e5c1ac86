// What a player in a match of the arena's is told of the money.

import { resultOf } from 'dots-and-boxes-client/engine';

import type { Seated } from '../../../chain/seating.ts';
import type { Wager } from '../../../chain/wager.ts';
import type { Controller } from '../../../match/controller.ts';
import { moneyFor, moneySentence } from '../../../match/money.ts';
import type { Scene } from '../../../match/scene.ts';
import type { Notice } from '../../../view/notices.ts';
import { collectAndRefresh, followPayout, type Payout } from './payout.ts';

/** For a player who came here by a cancellation that was too late. It stands until they move. */
export function lateCancellation({ match }: Seated, { stake }: Wager, { state }: Scene): Notice[] {
  if (match.seat === null || state.outcome !== null || state.hasPlayed[match.seat]) return [];
  const staked = stake ? `, with your ${stake.each} at stake` : '';
  const text = `Your challenge was accepted before you could cancel it. The match is on${staked}.`;
  return [{ id: 'late-cancellation', tone: 'news', text }];
}

/** Once a staked match has ended, tells a player what is theirs, and offers to collect it. */
export function offerPayout(
  seated: Seated,
  { arena, stake }: Wager,
  controller: Controller,
  signal: AbortSignal,
): (scene: Scene, redraw: () => void) => Notice[] {
  const { match, player } = seated;
  const { seat } = match;
  if (stake === undefined || player === undefined || seat === null) return () => [];
  let payout: Payout | undefined;
  let receipt: string | undefined;

  const run = (): Promise<void> =>
    controller.act('Collecting…', async () => {
      receipt = await collectAndRefresh(seated, arena, player, signal);
    });

  return ({ state, doing }, redraw) => {
    const stakes = { stake: stake.each, pot: stake.pot, payment: payout?.payment };
    const money = state.outcome && moneyFor(resultOf(state.outcome, seat), stakes);
    if (!money) return [];
    if (payout === undefined && money.fate !== 'lost') {
      payout = {};
      followPayout(match.address, arena, player, signal, (latest) => {
        payout = latest;
        redraw();
      });
    }
    const text = receipt ?? moneySentence(money);
    if (payout?.collectable === undefined || doing !== undefined) return [{ id: 'payout', tone: 'news', text }];
    return [{ id: 'payout', tone: 'ask', text, waysOn: [{ label: `Collect ${payout.collectable}`, run }] }];
  };
}
