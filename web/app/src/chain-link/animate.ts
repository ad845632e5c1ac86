// Shows a link's events. The board is already in its new state, so play never waits for any of this.

import type { Cell, LinkEvent, Run } from 'dots-and-boxes-client/chain-link';

import { html } from '../base/dom.ts';
import { currentMotion } from '../store/settings.ts';
import type { Board } from './board.ts';
import { indexOf } from './draft.ts';
import { createPiece } from './piece.ts';

const LEAVE_MS = 170;
const FALL_MS = 400;
const SHUFFLE_MS = 700;
const FADE_MS = 200;

/** How the piece in a cell came to be there. */
interface Journey {
  start: Cell;
  /** Where it lay after falling, if a shuffle then moved it. */
  landed?: Cell;
  merged?: boolean;
}

function journeys(run: Run, events: readonly LinkEvent[]): Map<number, Journey> {
  const fallen = new Map<number, Journey>();
  const shuffled = new Map<number, Journey>();
  const journeyAt = (cell: Cell): Journey => fallen.get(indexOf(run, cell)) ?? { start: cell };
  for (const event of events) {
    if (event.type === 'merged') {
      fallen.set(indexOf(run, event.cell), { start: event.cell, merged: true });
    } else if (event.type === 'fell') {
      fallen.set(indexOf(run, event.to), journeyAt(event.from));
      fallen.delete(indexOf(run, event.from));
    } else if (event.type === 'spawned') {
      const [x, y] = event.cell;
      const stack = events.filter((other) => other.type === 'spawned' && other.cell[0] === x).length;
      fallen.set(indexOf(run, event.cell), { start: [x, y - stack - 0.3] });
    } else if (event.type === 'shuffled') {
      shuffled.set(indexOf(run, event.to), { ...journeyAt(event.from), landed: event.from });
    }
  }
  return shuffled.size > 0 ? shuffled : fallen;
}

/** The translation that shows something in cell `home` at `shown`. */
const shift = (home: Cell, shown: Cell): string =>
  `calc(${shown[0] - home[0]} * var(--cell)) calc(${shown[1] - home[1]} * var(--cell))`;

function drop(piece: HTMLElement, home: Cell, { start, landed, merged }: Journey, delay: number): void {
  const rest = landed ?? home;
  const bounce: Cell = [rest[0], rest[1] - (start[1] < rest[1] ? 0.12 : 0)];
  if (landed) {
    const waitThenGo = [{ translate: shift(home, rest) }, { translate: shift(home, rest), easing: 'ease-in-out' }, {}];
    piece.animate(waitThenGo, { delay: delay + FALL_MS, duration: SHUFFLE_MS });
  }
  const fall = [
    { translate: shift(home, start), easing: 'cubic-bezier(0.5, 0, 1, 0.7)' },
    { translate: shift(home, rest), offset: 0.62, easing: 'ease-out' },
    { translate: shift(home, bounce), offset: 0.8, easing: 'ease-in' },
    { translate: shift(home, rest) },
  ];
  piece.animate(fall, { delay, duration: FALL_MS, fill: 'backwards' });
  if (merged) piece.animate({ scale: [0.9, 1.3, 1] }, { duration: 2 * LEAVE_MS, easing: 'ease-out' });
}

function passThrough(
  board: Board,
  [x, y]: Cell,
  content: HTMLElement,
  frames: PropertyIndexedKeyframes,
  duration: number,
): void {
  const box = html('div', {}, content);
  box.style.gridArea = `${y + 1} / ${x + 1}`;
  board.effects.append(box);
  const animation = box.animate(frames, { duration, easing: 'ease-out', fill: 'forwards' });
  animation.onfinish = animation.oncancel = () => box.remove();
}

function showLeaving(board: Board, before: Run, event: LinkEvent): void {
  if (event.type !== 'cleared' && event.type !== 'removed' && event.type !== 'absorbed') return;
  const ghost = createPiece(before.mode, before.board[indexOf(before, event.cell)] ?? 0);
  const frames =
    event.type === 'absorbed'
      ? { translate: ['0 0', shift(event.cell, event.into)], scale: [1, 0.6], opacity: [1, 1, 0] }
      : { scale: [1.15, 1.3, 0], opacity: [1, 0.9, 0] };
  passThrough(board, event.cell, ghost, frames, LEAVE_MS + 70);
}

function showArrivals(board: Board, run: Run, arrivals: Map<number, Journey>, delay: (home: Cell) => number): void {
  const motion = currentMotion();
  board.pieces.forEach((piece, index) => {
    const journey = arrivals.get(index);
    if (journey === undefined) return;
    for (const earlier of piece.getAnimations()) earlier.cancel();
    const home: Cell = [index % run.width, Math.floor(index / run.width)];
    if (motion === 'full') drop(piece, home, journey, delay(home));
    if (motion === 'reduced') piece.animate({ opacity: [0, 1] }, FADE_MS);
  });
}

/** `last` is where the link ended, and `points` what it scored. */
export function animateLink(board: Board, before: Run, events: readonly LinkEvent[], last: Cell, points: number): void {
  showArrivals(board, before, journeys(before, events), () => LEAVE_MS);
  if (currentMotion() !== 'full') return;
  for (const event of events) showLeaving(board, before, event);
  const rise = { translate: ['0 0', '0 -60%'], opacity: [1, 1, 0] };
  passThrough(board, last, html('b', { class: 'cl-points' }, `+${points}`), rise, 800);
}

/** A new board rains in, bottom row first. */
export function animateDeal(board: Board, run: Run): void {
  const above = (index: number): Journey => ({ start: [index % run.width, -1.3] });
  const arrivals = new Map(run.board.map((_, index) => [index, above(index)]));
  showArrivals(board, run, arrivals, ([x, y]) => (run.height - 1 - y) * 45 + x * 12);
}
