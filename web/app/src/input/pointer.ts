// Sorts fingers and the mouse into taps, drags, pans and pinches.

import { isSecondTap } from '../base/taps.ts';
import type { Gestures } from '../games/gestures.ts';
import type { Point } from '../games/surface.ts';
import type { Board } from '../view/board/board.ts';

/** A press that wanders less than this is a tap. */
const TAP_SLACK_PIXELS = 8;
/** On a board drawn smaller than this, a finger cannot pick an edge, so a tap zooms in instead. */
const MIN_UNIT_PIXELS = { touch: 30, mouse: 16 };
const ZOOMED_UNIT_PIXELS = 48;

type Press = { kind: 'tap' | 'drag' | 'pan'; at: Point } | { kind: 'pinch' };

const placeOf = (event: MouseEvent): Point => [event.clientX, event.clientY];
const gap = (from: Point, to: Point): Point => [to[0] - from[0], to[1] - from[1]];

/** Without gestures the board only pans and zooms. */
export function listenToPointers({ canvas, viewport }: Board, gestures?: Gestures): void {
  const pointers = new Map<number, Point>();
  let press: Press | undefined;

  const tooSmall = (event: PointerEvent): boolean =>
    viewport.canZoomIn() && viewport.unitPixels() < MIN_UNIT_PIXELS[event.pointerType === 'mouse' ? 'mouse' : 'touch'];

  /** Where the board can pan, every drag is a pan: nobody can aim a pan to miss the dots. */
  const grabs = (start: Point, point: Point): boolean =>
    !viewport.isZoomed() && gestures?.grabs(viewport.locate(start), viewport.locate(point)) === true;

  function tap(event: PointerEvent): void {
    const point = viewport.locate(placeOf(event));
    if (tooSmall(event)) viewport.zoomTo(ZOOMED_UNIT_PIXELS / viewport.unitPixels(), point);
    else gestures?.tap(point);
  }

  function pinch(from: Point, to: Point, partner: Point): void {
    const before = Math.hypot(...gap(from, partner));
    const after = Math.hypot(...gap(to, partner));
    const [across, down] = gap(from, to);
    viewport.panBy([across / 2, down / 2]);
    if (before > 0)
      viewport.zoomBy(after / before, viewport.locate([(to[0] + partner[0]) / 2, (to[1] + partner[1]) / 2]));
  }

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    press = pointers.size === 1 ? { kind: 'tap', at: placeOf(event) } : { kind: 'pinch' };
    if (press.kind === 'pinch') gestures?.cancel();
    viewport.hold(true);
  });

  canvas.addEventListener('pointermove', (event) => {
    const from = pointers.get(event.pointerId);
    const to = placeOf(event);
    if (from === undefined || press === undefined) {
      if (!tooSmall(event)) gestures?.hover(viewport.locate(to));
      return;
    }
    pointers.set(event.pointerId, to);
    if (press.kind === 'tap' && Math.hypot(...gap(press.at, to)) > TAP_SLACK_PIXELS) {
      press.kind = !tooSmall(event) && grabs(press.at, to) ? 'drag' : 'pan';
      // The pan includes the distance moved before it counted as one, so that the same spot stays under the finger.
      if (press.kind === 'pan') viewport.panBy(gap(press.at, from));
    }
    const partner = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (partner) pinch(from, to, partner);
    else if (press.kind === 'drag') gestures?.drag(viewport.locate(press.at), viewport.locate(to));
    else if (press.kind !== 'tap') viewport.panBy(gap(from, to));
  });

  canvas.addEventListener('pointerup', (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size > 0) return;
    viewport.hold(false);
    if (press?.kind === 'drag') gestures?.drop(viewport.locate(press.at), viewport.locate(placeOf(event)));
    else if (press?.kind === 'tap' && !isSecondTap()) tap(event);
    press = undefined;
  });

  // A swipe that the board has no use for is left to the browser, which scrolls the page.
  const keepTouch = (event: TouchEvent): void => {
    const used = press?.kind === 'tap' ? grabs(press.at, press.at) : press !== undefined && press.kind !== 'pan';
    if (used && event.cancelable) event.preventDefault();
  };
  canvas.addEventListener('touchmove', keepTouch, { passive: false });

  canvas.addEventListener('pointercancel', () => {
    pointers.clear();
    viewport.hold(false);
    press = undefined;
    gestures?.cancel();
  });

  // A finger "leaves" whenever it lifts, and must not lose the first of its two dots by that.
  canvas.addEventListener('pointerleave', (event) => {
    if (event.pointerType === 'mouse') gestures?.cancel();
  });

  const zoomByWheel = (event: WheelEvent): void => {
    event.preventDefault();
    viewport.zoomBy(
      2 ** (-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 100, 0.4)),
      viewport.locate(placeOf(event)),
    );
  };
  if (viewport.zoomable) canvas.addEventListener('wheel', zoomByWheel, { passive: false });
}
