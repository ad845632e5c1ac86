// Instant play in sentences, for the match's screen and for the banner. Each is empty when it has nothing to say.

import type { ClientError, MatchState, Seat } from 'dots-and-boxes-client/engine';

import { count } from '../base/format.ts';
import { asProblem, isOutage, Problem } from '../base/problem.ts';
import type { Seen } from '../store/matches.ts';
import { hasBegun, hasSignedTurns, isLate, other, type Stake } from './scene.ts';
import { HOW_WON } from './words.ts';

export const sentences = (...all: (string | false | undefined)[]): string => all.filter(Boolean).join(' ');

const lossOf = (stake: Stake | undefined): string => (stake ? `your ${stake.each}` : 'the game');

/** A finished game that only the relay has seen can still be lost to an older log. */
export function keepOpenLine({ finish, outcome, channel }: MatchState, seat: Seat): string {
  if (outcome || !finish || !channel?.ahead || finish.winner === other(seat)) return '';
  return `Keep this page open until ${finish.winner === seat ? 'your win' : 'the draw'} is on chain.`;
}

/** What the seat's own clock will cost it, once the contract counts that clock or is about to. */
export function clockLine(state: MatchState, seat: Seat, stake: Stake | undefined, now: number): string {
  const { turn, outcome, finish, deadline, channel } = state;
  if (outcome || finish || turn !== seat || deadline === null || isLate(state, now)) return '';
  if (channel?.stage === 'open') return now > deadline ? 'You are over your time. Move now.' : '';
  if (channel?.stage !== 'on-chain') return '';
  if (!hasBegun(state)) return 'If your clock runs out, the match can be called off.';
  return `If your clock runs out, you lose the game${stake ? ` and ${lossOf(stake)}` : ''}.`;
}

const DRAWS = {
  agreed: 'You agreed to a draw. It counts once your opponent’s page confirms it on chain.',
  unaccepted: 'Your opponent has not confirmed the draw, so the game goes on, on chain.',
  accepting: 'Your opponent agreed to the draw. It counts once this page has confirmed it on chain.',
};

export const drawLine = ({ outcome, channel }: MatchState): string =>
  outcome === null && channel?.draw ? DRAWS[channel.draw] : '';

export function droppedLine({ outcome, channel }: MatchState): string {
  if (outcome || !channel?.dropped) return '';
  const verb = channel.dropped === 1 ? 'counts' : 'count';
  return `Your opponent did not finish their turn, so ${count(channel.dropped, 'capture')} of theirs no longer ${verb}.`;
}

export function troubleWith(error: unknown, stake: Stake | undefined): Problem {
  // `asProblem` would advise playing something else meanwhile, which here could lose the match.
  const { message, waysOn } = isOutage(error) ? new Problem((error as ClientError).message) : asProblem(error);
  return new Problem(`${message} If that lasts, you can lose ${lossOf(stake)}. This page keeps trying.`, waysOn);
}

export const seenOf = ({ firstSeat, moves, channel, outcome }: MatchState): Seen => ({
  firstSeat,
  moves: moves.length,
  isOnChain: channel?.stage === 'on-chain',
  isOver: outcome !== null,
});

/** What has happened in a round with signed turns since the player saw it. */
export function awayLine(seen: Seen, state: MatchState, seat: Seat): string {
  if (seen.isOver || seen.firstSeat !== state.firstSeat || !hasSignedTurns(state)) return '';
  if (state.outcome) {
    const { winner, reason } = state.outcome;
    if (reason === 'no-show') return 'While you were away, the match was called off.';
    if (winner === null) return 'While you were away, the match ended in a draw.';
    return `While you were away, you ${winner === seat ? 'won' : 'lost'}${HOW_WON[reason]}.`;
  }
  const moved = state.finish ? 'your opponent played the last move' : 'your opponent moved';
  const events = [
    state.movers.slice(seen.moves).includes(other(seat)) && moved,
    !seen.isOnChain && state.channel?.stage === 'on-chain' && 'the match went on chain',
  ].filter(Boolean);
  return events.length > 0 ? `While you were away, ${events.join(' and ')}.` : '';
}
