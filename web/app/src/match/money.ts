// What a stake has come to, and whether it has been paid. Every screen words it from here.

import { resultOf, type MatchResult } from 'dots-and-boxes-client/engine';

import type { Payment, Stakes } from '../store/game-cache.ts';
import { isOutOfTime, type MyGame } from './my-games.ts';

export interface Money {
  fate: 'won' | 'lost' | 'refunded';
  /** The pot, for a winner, and otherwise the stake. */
  amount: string;
  /** Missing for a loss, and while it is not known. */
  payment?: Payment;
}

/** Undefined for a match without a stake. */
export function moneyFor(result: MatchResult, stakes: Pick<Stakes, 'stake' | 'pot' | 'payment'>): Money | undefined {
  const { stake, pot, payment } = stakes;
  if (stake === undefined || pot === undefined) return undefined;
  if (result === 'lost') return { fate: 'lost', amount: stake };
  return result === 'won' ? { fate: 'won', amount: pot, payment } : { fate: 'refunded', amount: stake, payment };
}

/** Undefined while a stake is still in play. */
export function moneyOf(game: MyGame): Money | undefined {
  const { terms, stakes, state, seat } = game;
  if (terms?.isMine && terms.stake !== undefined && terms.stage !== 'open') {
    return { fate: 'refunded', amount: terms.stake, payment: terms.stage === 'expired' ? 'owed' : terms.payment };
  }
  if (stakes === undefined || state === undefined || seat === undefined) return undefined;
  const result = state.outcome ? resultOf(state.outcome, seat) : isOutOfTime(game) ? stakes.result : undefined;
  return result && moneyFor(result, { ...stakes, payment: stakes.settled ? stakes.payment : 'owed' });
}

export const isOwed = (game: MyGame): boolean => moneyOf(game)?.payment === 'owed';

/** For a row, or a heading. */
export function moneyFact({ fate, amount, payment }: Money): string {
  if (fate === 'lost') return `Lost ${amount}`;
  if (fate === 'won') return `Won ${amount}${payment ? { owed: ', to collect', paid: ', paid' }[payment] : ''}`;
  return `${amount} ${payment ? { owed: 'to collect', paid: 'refunded' }[payment] : 'kept'}`;
}

/** For the page of the match or the challenge. */
export function moneySentence({ fate, amount, payment }: Money): string {
  if (fate === 'lost') return `You lost your stake of ${amount}.`;
  if (fate === 'won') return `You won ${amount}.${payment === 'paid' ? ' It has been paid to your account.' : ''}`;
  if (payment === 'paid') return `Refunded: your ${amount} is back in your account.`;
  return payment === 'owed' ? `Your ${amount} is ready to collect.` : `You keep your ${amount}.`;
}
