// The part of a board that is in view.

import { setAttributes } from '../../base/dom.ts';
import { clamp } from '../../base/numbers.ts';
import type { Box, Point } from '../../games/surface.ts';

/** The frame stays near square even for a long thin board, so that there is room to zoom in. */
const MAX_ASPECT = 1.5;
/** Zooming stops with this many units across. */
const CLOSEST_UNITS = 7.6;

/** How much is kept in view around a revealed point. */
const REVEAL_UNITS = 2;
/** How much of a zoomed view's top and left the rulers take, with room to tap beside them. */
const RULER_UNITS = 0.9;

export interface Viewport {
  /** Width over height. */
  readonly aspect: number;
  readonly zoomable: boolean;
  isZoomed(): boolean;
  canZoomIn(): boolean;
  unitPixels(): number;
  /** The board's point under a point of the window. */
  locate(client: Point): Point;
  /** Keeps `about`, by default the middle, where it is on the screen. */
  zoomBy(factor: number, about?: Point): void;
  /** The same for a tap, after which the first row and column are either clear of the rulers or out of view. */
  zoomTo(factor: number, about: Point): void;
  fit(): void;
  panBy(pixels: Point): void;
  /** Pans as little as it takes to bring the point well into view, unless the board is held. */
  reveal(point: Point): void;
  /** Says whether a finger is on the board. */
  hold(held: boolean): void;
}

/** `onLook` is told what is in view, now and after each change. */
export function createViewport(canvas: SVGSVGElement, box: Box, onLook: (view: Box) => void): Viewport {
  const width = Math.max(box.width, box.height / MAX_ASPECT);
  const height = Math.max(box.height, box.width / MAX_ASPECT);
  const maxZoom = Math.max(1, Math.max(width, height) / CLOSEST_UNITS);
  let zoom = 1;
  let centre = box.centre;
  let held = false;

  function look([x, y]: Point): void {
    const across = width / zoom;
    const down = height / zoom;
    const slackX = Math.max(0, box.width - across) / 2;
    const slackY = Math.max(0, box.height - down) / 2;
    const [middleX, middleY] = box.centre;
    centre = [clamp(x, middleX - slackX, middleX + slackX), clamp(y, middleY - slackY, middleY + slackY)];
    setAttributes(canvas, {
      viewBox: [centre[0] - across / 2, centre[1] - down / 2, across, down].join(' '),
      'data-zoomed': zoom > 1,
    });
    onLook({ centre, width: across, height: down });
  }

  function zoomBy(factor: number, [x, y] = centre): void {
    const before = zoom;
    zoom = clamp(zoom * factor, 1, maxZoom);
    look([x + ((centre[0] - x) * before) / zoom, y + ((centre[1] - y) * before) / zoom]);
  }

  const unitPixels = (): number => canvas.getScreenCTM()?.a ?? 1;

  look(centre);
  return {
    aspect: width / height,
    zoomable: maxZoom > 1.1,
    isZoomed: () => zoom > 1,
    canZoomIn: () => maxZoom > 1.1 * zoom,
    unitPixels,
    hold(now) {
      held = now;
    },
    locate([x, y]) {
      const point = new DOMPoint(x, y).matrixTransform(canvas.getScreenCTM()?.inverse());
      return [point.x, point.y];
    },
    zoomBy,
    zoomTo(factor, about) {
      zoomBy(factor, about);
      const clear = (middle: number, half: number): number =>
        Math.abs(middle - half) < RULER_UNITS ? half - RULER_UNITS : middle;
      look([clear(centre[0], width / zoom / 2), clear(centre[1], height / zoom / 2)]);
    },
    fit: () => zoomBy(0),
    panBy: ([x, y]) => look([centre[0] - x / unitPixels(), centre[1] - y / unitPixels()]),
    reveal([x, y]) {
      if (held) return;
      const reachX = width / zoom / 2 - REVEAL_UNITS;
      const reachY = height / zoom / 2 - REVEAL_UNITS;
      look([clamp(centre[0], x - reachX, x + reachX), clamp(centre[1], y - reachY, y + reachY)]);
    },
  };
}
