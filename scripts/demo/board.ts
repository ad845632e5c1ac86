// Draws what the contract's `get_state` returns.

import { PLAYERS } from './route.ts';

/** The fields that are drawn. docs/contracts.md explains them. */
export interface State {
  readonly grid_size: number;
  readonly horizontal: readonly number[];
  readonly vertical: readonly number[];
  readonly owners: readonly number[];
  readonly score: readonly number[];
}

/** By a square's owner: nobody, then each seat. */
const MARKS = ' XO';

const isDrawn = (row: number, x: number): boolean => ((row >>> x) & 1) === 1;

export function drawBoard({ grid_size: dots, horizontal, vertical, owners, score }: State): string {
  const columns = [...Array(dots).keys()];
  const across = (row: number): string => columns.map((x) => (isDrawn(row, x) ? '•───' : '•   ')).join('');
  const down = (row: number, y: number): string => {
    const squares = owners.slice(y * (dots - 1), (y + 1) * (dots - 1));
    return columns.map((x) => `${isDrawn(row, x) ? '│' : ' '} ${MARKS.charAt(squares[x] ?? 0)} `).join('');
  };
  const lines = horizontal.flatMap((row, y) => [` ${y}  ${across(row)}`, `    ${down(vertical[y] ?? 0, y)}`]);
  const scores = PLAYERS.map((player, seat) => `${MARKS.charAt(seat + 1)} ${player.padEnd(6)} ${score[seat] ?? 0}`);
  return [`    ${columns.join('   ')}`, ...lines, ...scores].map((line) => line.trimEnd()).join('\n');
}
