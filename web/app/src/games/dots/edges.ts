// Where edges and squares lie. A square is named by its top left corner.

import type { Edge } from 'dots-and-boxes-client/engine';

import type { Point } from '../surface.ts';

/** The same for an edge whichever end comes first. */
export function keyOf([from, to]: Edge): string {
  const one = `${from[0]},${from[1]}`;
  const other = `${to[0]},${to[1]}`;
  return one < other ? `${one} ${other}` : `${other} ${one}`;
}

/** The edges that leave a dot to the right, and downwards. */
export const across = (x: number, y: number): Edge => [
  [x, y],
  [x + 1, y],
];
export const down = (x: number, y: number): Edge => [
  [x, y],
  [x, y + 1],
];

export const sidesOf = ([x, y]: Point): Edge[] => [across(x, y), down(x, y), down(x + 1, y), across(x, y + 1)];

/** The places in `owners` of the one or two squares beside an edge, which has its left or upper dot first. */
export function squaresBeside([[x, y], [toX]]: Edge, [width, height]: Point): number[] {
  const corners: Point[] = [[x, y], x === toX ? [x - 1, y] : [x, y - 1]];
  return corners
    .filter(([left, top]) => left >= 0 && top >= 0 && left < width - 1 && top < height - 1)
    .map(([left, top]) => top * (width - 1) + left);
}

/** As an SVG path. */
export const stroke = (ends: readonly Point[] | undefined): string | undefined => ends && `M${ends.join('L')}`;
