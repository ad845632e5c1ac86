// A challenge in a few words.

import { formatAmount, type Challenge, type Token } from 'dots-and-boxes-client/arena';
import { answerSeconds } from 'dots-and-boxes-client/engine';

import { count } from '../../../base/format.ts';
import { gameName } from '../../../match/words.ts';

/** The boards that a challenge is offered on. */
export const GRID_SIZES = [3, 4, 5, 6, 8, 12];

const UNITS = [
  [86_400, 'day'],
  [3_600, 'hour'],
  [60, 'minute'],
] as const;

/** Exact, in the largest unit that divides it. */
export function timeSpan(seconds: number): string {
  const [size, unit] = UNITS.find(([each]) => seconds % each === 0) ?? [1, 'second'];
  return count(seconds / size, unit);
}

/** To the nearest of the largest unit that fits. */
export function roughly(seconds: number): string {
  if (seconds > 365 * UNITS[0][0]) return 'over a year';
  const fitting = UNITS.find(([size]) => seconds >= size * 0.98);
  return fitting ? count(Math.round(seconds / fitting[0]), fitting[1]) : 'under a minute';
}

export const challengeName = ({ game, gridSize }: Pick<Challenge, 'game' | 'gridSize'>): string =>
  gameName(game, gridSize === null ? undefined : [gridSize, gridSize]);

export const stakeName = (stake: bigint, token: Token): string =>
  stake === 0n ? 'No stake' : formatAmount(stake, token);

export const headline = (challenge: Pick<Challenge, 'game' | 'gridSize' | 'stake'>, token: Token): string =>
  `${challengeName(challenge)} · ${stakeName(challenge.stake, token)}`;

/** What instant play asks of a player. Code from before the answer window gives a dispute one move's time. */
export function absenceWarning(moveSeconds: number, loss: string, hasAnswerWindow = true): string {
  const time = timeSpan(Math.max(moveSeconds, hasAnswerWindow ? answerSeconds() : 0));
  const danger = 'If your opponent takes the match on chain while you are away';
  return `${danger}, you have ${time} to answer, or you can lose ${loss}.`;
}
