// What a choice in a staked match does to the money, as a player in it is told.

import { resultOf, type MatchState, type Seat } from 'dots-and-boxes-client/engine';

import { hasBegun, type Stake } from './scene.ts';

export function stakeTerms({ each, pot }: Stake, state: MatchState): string {
  const late = hasBegun(state)
    ? `Resign or run out of time, and you lose your ${each}.`
    : `Until you have both moved, running out of time refunds both too. After that, it costs you your ${each}.`;
  return `The winner takes ${pot}. A draw refunds both stakes. ${late}`;
}

export function costOfResigning({ each }: Stake, state: MatchState, seat: Seat): string {
  const cost = `You lose your ${each}.`;
  if (hasBegun(state)) return cost;
  return state.movers.includes(seat)
    ? `${cost} If you wait and your opponent never moves, you get it back.`
    : `${cost} To get it back instead, make no move, and call the match off when the time runs out.`;
}

export function effectOfClaim({ each, pot }: Stake, state: MatchState, seat: Seat): string {
  const result = resultOf(state.outcomeOnTime, seat);
  if (result === 'won') return `You win ${pot}.`;
  return result === 'lost' ? `You lose your ${each}.` : `Calling it off refunds your ${each}.`;
}
