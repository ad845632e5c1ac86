import type { GameKit } from '../kit.ts';
import { bots } from './bots.ts';
import { across, down, keyOf } from './edges.ts';
import { cursor, describe, gestures } from './input.ts';
import { surface } from './surface.ts';

const SHOWCASE_EDGES = [
  ...[across(0, 0), across(2, 3), down(0, 0), down(3, 2), across(1, 0), down(2, 0), down(0, 2)],
  ...[across(0, 1), down(1, 0), across(1, 1), across(2, 2), down(2, 2), across(1, 2)],
];

export const dots: GameKit<'dots'> = {
  name: 'Dots and Boxes',
  shortName: 'Dots',
  pitch: 'Join two dots. Close a square and it’s yours, and you go again. Most squares wins.',
  showcase: { game: 'dots', dots: [4, 4], moves: SHOWCASE_EDGES },
  bots,
  terms: (size) => ({ game: 'dots', dots: size }),
  sizeOf: (position) => position.dots,
  namedOnChain: true,
  surface,
  gestures,
  cursor,
  keyOf,
  phrase: (edge) => edge,
  describe,
  detail: ({ longestChain }, seat) => `Longest chain ${longestChain[seat]}`,
  margin: ({ score }) => `${Math.max(...score)}–${Math.min(...score)}`,
  scoring: ({ score, closed }) => ({ totals: score, gains: closed, verb: 'closed', unit: 'square' }),
};
