// Turns drags, taps and keys into the steps of a link.

import type { Cell, Run } from 'dots-and-boxes-client/chain-link';

import { isSecondTap } from '../base/taps.ts';
import type { Point } from '../games/surface.ts';
import type { Scene } from './board.ts';
import { sameCell } from './draft.ts';

export interface Hand {
  scene(): Scene;
  point(change: Partial<Pick<Scene, 'cursor' | 'finger'>>): void;
  stepTo(cell: Cell): void;
  stepBack(): void;
  cancel(): void;
  /** Plays the draft if it is a link, and otherwise drops it. */
  release(): void;
  hint(): void;
}

/** A drag meets a piece this near its centre, in cells. The gaps let a diagonal pass between two others. */
const REACH = 0.42;
/** A quick swipe is followed in steps this long, so that it skips no piece. */
const STRIDE = 0.25;

const ARROWS: Partial<Record<string, Cell>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function cellAt(run: Run, [x, y]: Point, reach = Infinity): Cell | undefined {
  const cell: Cell = [Math.floor(x), Math.floor(y)];
  const isOnBoard = x >= 0 && y >= 0 && x < run.width && y < run.height;
  return isOnBoard && Math.hypot(x - cell[0] - 0.5, y - cell[1] - 0.5) <= reach ? cell : undefined;
}

function between(from: Point, to: Point): Point[] {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const steps = Math.max(1, Math.ceil(Math.hypot(dx, dy) / STRIDE));
  return Array.from({ length: steps }, (_, step) => [
    from[0] + (dx * (step + 1)) / steps,
    from[1] + (dy * (step + 1)) / steps,
  ]);
}

interface Press {
  pointerId: number;
  first: Cell;
  at: Point;
  /** It has reached a second piece. */
  isDrag: boolean;
  /** Taps had begun a link before it. */
  continues: boolean;
}

/** A link is dragged, or tapped piece by piece and then played by tapping its last piece again. */
export function listenToPointer(grid: HTMLElement, hand: Hand): void {
  let press: Press | undefined;

  function pointOf(event: PointerEvent): Point {
    const box = grid.getBoundingClientRect();
    const { width, height } = hand.scene().run;
    return [((event.clientX - box.left) / box.width) * width, ((event.clientY - box.top) / box.height) * height];
  }

  function beginAt(cell: Cell): void {
    hand.cancel();
    hand.stepTo(cell);
  }

  const endsAt = (cell: Cell): boolean => sameCell(hand.scene().draft.path.at(-1), cell);

  function tapAgain(cell: Cell): void {
    if (endsAt(cell)) {
      hand.release();
      return;
    }
    hand.stepTo(cell);
    if (!endsAt(cell)) beginAt(cell);
  }

  grid.addEventListener('pointerdown', (event) => {
    const at = pointOf(event);
    const { run, draft } = hand.scene();
    const first = cellAt(run, at);
    if (press || !first || event.button !== 0) return;
    grid.setPointerCapture(event.pointerId);
    press = { pointerId: event.pointerId, first, at, isDrag: false, continues: draft.path.length > 0 };
    if (!press.continues) hand.stepTo(first);
    hand.point({ cursor: first });
  });

  grid.addEventListener('pointermove', (event) => {
    if (press?.pointerId !== event.pointerId) return;
    const finger = pointOf(event);
    for (const point of between(press.at, finger)) {
      const cell = cellAt(hand.scene().run, point, REACH);
      if (!cell || (!press.isDrag && sameCell(cell, press.first))) continue;
      if (!endsAt(press.first) && !press.isDrag) beginAt(press.first);
      press.isDrag = true;
      hand.stepTo(cell);
    }
    press.at = finger;
    if (press.isDrag || !press.continues) hand.point({ finger });
  });

  function finish(event: PointerEvent): void {
    if (press?.pointerId !== event.pointerId) return;
    const { first, isDrag, continues } = press;
    press = undefined;
    hand.point({ finger: undefined });
    if (event.type === 'pointercancel') hand.cancel();
    else if (isDrag) hand.release();
    else if (continues) tapAgain(first);
    else if (isSecondTap()) hand.cancel();
  }
  grid.addEventListener('pointerup', finish);
  grid.addEventListener('pointercancel', finish);
  // A tap that ends the run would otherwise go on to click the button that appears under it.
  grid.addEventListener('touchstart', (event) => event.preventDefault(), { passive: false });
}

export const KEYS =
  'Arrow keys move, and with Shift they draw. Space adds a piece, Backspace takes one back, ' +
  'Enter plays the link and Escape drops it. H gives a hint.';

export function listenToKeys(grid: HTMLElement, hand: Hand): void {
  function move([dx, dy]: Cell, draws: boolean): void {
    const { run, cursor, draft } = hand.scene();
    const next = cellAt(run, [cursor[0] + dx, cursor[1] + dy]);
    if (!next) return;
    if (draws && draft.path.length === 0) hand.stepTo(cursor);
    if (draws) hand.stepTo(next);
    hand.point({ cursor: (draws ? hand.scene().draft.path.at(-1) : undefined) ?? next });
  }

  grid.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { cursor, draft } = hand.scene();
    const arrow = ARROWS[event.key];
    if (arrow) move(arrow, event.shiftKey);
    else if (event.key === 'Enter' && draft.path.length > 0) hand.release();
    else if (event.key === ' ' || event.key === 'Enter') hand.stepTo(cursor);
    else if (event.key === 'Backspace') hand.stepBack();
    else if (event.key === 'Escape') hand.cancel();
    else if (event.key.toLowerCase() === 'h') hand.hint();
    else return;
    event.preventDefault();
  });
}
