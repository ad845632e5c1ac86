// Whole games with known results, shared by the tests.

import { edges } from './board.ts';

/** On 3x3 dots: the border, then a third side by the first seat, and the second takes all four squares. */
export const BORDER = edges('0,0-1,0 1,0-2,0 2,0-2,1 2,1-2,2 1,2-2,2 0,2-1,2 0,1-0,2 0,0-0,1');
export const GIVEAWAY = edges('1,0-1,1');
export const CAPTURES = edges('0,1-1,1 1,1-1,2 1,1-2,1');

/** The first seat fills the bottom of columns 0 to 3. */
export const FOUR_ACROSS = [0, 0, 1, 1, 2, 2, 3];
