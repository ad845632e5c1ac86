import type { BySeat, ConnectFourPosition } from 'dots-and-boxes-client/engine';

import { clamp, upTo } from '../../base/numbers.ts';
import type { Cursor, Gestures, Hand } from '../gestures.ts';
import type { Point } from '../surface.ts';
import { COLUMNS, ROWS } from './surface.ts';

/** Tap a column, or slide sideways to one and let go. Letting go off the board plays nothing. */
export function gestures(hand: Hand<'connect-four'>): Gestures {
  const columnAt = ([x, y]: Point): number | undefined =>
    x > -0.8 && x < COLUMNS - 0.2 && y > -2.4 && y < ROWS ? clamp(Math.round(x), 0, COLUMNS - 1) : undefined;

  function hover(point: Point): void {
    const column = columnAt(point);
    hand.aim({ move: column !== undefined && hand.refusal(column) === undefined ? column : undefined });
  }

  function tap(point: Point): void {
    const column = columnAt(point);
    hand.aim({});
    if (column !== undefined) hand.play(column);
  }

  return {
    hover,
    tap,
    grabs: (start, point) => Math.abs(point[0] - start[0]) > Math.abs(point[1] - start[1]),
    drag: (_, point) => hover(point),
    drop: (_, point) => tap(point),
    cancel: () => hand.aim({}),
  };
}

export function cursor(): Cursor<'connect-four'> {
  let column = Math.floor(COLUMNS / 2);
  return {
    move: () => column,
    step(across) {
      column = clamp(column + across, 0, COLUMNS - 1);
    },
    goTo(move) {
      column = move;
    },
  };
}

export function describe({ owners }: ConnectFourPosition, column: number, names: BySeat<string>): string {
  const stack = upTo(ROWS).flatMap((height) => owners[(ROWS - 1 - height) * COLUMNS + column] ?? []);
  const pieces = stack.length === 0 ? 'empty' : `from the bottom: ${stack.map((seat) => names[seat]).join(', ')}`;
  return `${stack.length === ROWS ? 'full, ' : ''}${pieces}.`;
}
