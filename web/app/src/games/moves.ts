// What two positions of one game share, so that a view draws only the rest.

import type { Position } from 'dots-and-boxes-client/engine';

type Line = Pick<Position, 'moves' | 'movers'>;

/** A move is a number, a text or a list of them. Each of a long game's is compared, so this builds nothing. */
function isSame(one: unknown, other: unknown): boolean {
  if (!Array.isArray(one) || !Array.isArray(other)) return one === other;
  for (let index = 0; index < one.length; index++) if (!isSame(one[index], other[index])) return false;
  return one.length === other.length;
}

/** How many moves, from the first, are the same in both and were made by the same seat. */
export function movesInCommon(before: Line | undefined, now: Line): number {
  if (before === undefined) return 0;
  const most = Math.min(before.moves.length, now.moves.length);
  let count = 0;
  while (count < most && before.movers[count] === now.movers[count] && isSame(before.moves[count], now.moves[count]))
    count++;
  return count;
}
