import { count } from '../../base/format.ts';
import type { GameKit } from '../kit.ts';
import { cursor, describe, gestures } from './input.ts';
import { surface } from './surface.ts';

export const connectFour: GameKit<'connect-four'> = {
  name: 'Connect Four',
  shortName: 'Connect Four',
  pitch: 'Drop a piece into a column. Four in a row wins: across, down or on a slant.',
  showcase: { game: 'connect-four', moves: [3, 3, 2, 4, 4, 5, 4, 5, 5, 1, 3, 2, 5] },
  bots: {
    words: {
      easy: 'Takes a win, and blocks a loss.',
      medium: 'Looks four pieces ahead.',
      hard: 'Knows the opening, and looks far ahead.',
      perfect: 'Never errs, so it wins whenever it starts.',
    },
    first: 'medium',
    whileSeeking: 'hard',
    lowestSuggested: 'easy',
  },
  terms: () => ({ game: 'connect-four' }),
  namedOnChain: false,
  surface,
  gestures,
  cursor,
  keyOf: String,
  phrase: (column) => `column ${column}`,
  describe,
  detail: ({ movers }, seat) => count(movers.filter((mover) => mover === seat).length, 'piece'),
  margin: () => 'with four in a row',
};
