import type { BySeat, Dot, DotsPosition, Edge } from 'dots-and-boxes-client/engine';

import { clamp } from '../../base/numbers.ts';
import type { Cursor, Gestures, Hand } from '../gestures.ts';
import type { Point } from '../surface.ts';
import { keyOf, sidesOf } from './edges.ts';

const DOT_REACH = 0.27;
/** The middle of a square belongs to no edge. */
const EDGE_REACH = 0.36;
/** A drag draws an edge when it ends this near the next dot. */
const DROP_REACH = 0.45;
const SWEEP_STEP = 0.25;

const distance = (from: Point, to: Point): number => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** Adding zero turns the -0 that rounding can give into 0. */
const nearestDot = ([x, y]: Point): Dot => [Math.round(x) + 0, Math.round(y) + 0];

/** The edge from a dot in the main direction of a point. */
function edgeTowards(from: Dot, [x, y]: Point): Edge {
  const [across, down] = [x - from[0], y - from[1]];
  return [
    from,
    Math.abs(across) > Math.abs(down) ? [from[0] + Math.sign(across), from[1]] : [from[0], from[1] + Math.sign(down)],
  ];
}

/** A square is named by its top left corner. */
const squareAt = ([x, y]: Point): Point => [Math.floor(x) + 0, Math.floor(y) + 0];

/** The edge that would close the square, if it lacks just one. */
function lastSide(position: DotsPosition, square: Point): Edge | undefined {
  const open = sidesOf(square).filter((side) => !isDrawn(position, side));
  return open.length === 1 ? open[0] : undefined;
}

/**
 * A swipe down a chain, which takes each square that it enters. It takes nothing unless it leaves the first square by
 * the open side, so a scroll that happens to start there is harmless.
 */
function sweepFrom(hand: Hand<'dots'>, start: Point): (point: Point) => void {
  const first = squareAt(start);
  const way = lastSide(hand.position(), first);
  const taken = new Set<string>();
  let last = start;

  function take(edge: Edge | undefined): void {
    if (edge === undefined || taken.has(keyOf(edge)) || hand.refusal(edge) !== undefined) return;
    taken.add(keyOf(edge));
    hand.play(edge);
  }

  function enter(square: Point): void {
    const isBeyond = distance(square, first) === 1 && sidesOf(square).some((side) => way && keyOf(side) === keyOf(way));
    if (isBeyond) take(way);
    if (taken.size > 0) take(lastSide(hand.position(), square));
  }

  return (point) => {
    // A quick finger is reported only every few squares.
    const steps = Math.ceil(distance(last, point) / SWEEP_STEP);
    const along = (axis: 0 | 1, step: number): number => last[axis] + ((point[axis] - last[axis]) * step) / steps;
    for (let step = 1; step <= steps; step++) enter(squareAt([along(0, step), along(1, step)]));
    last = point;
  };
}

/** Tap an edge, tap two dots, drag from one dot to the next, or swipe down a chain. */
export function gestures(hand: Hand<'dots'>): Gestures {
  const [width, height] = hand.position().dots;
  const onBoard = ([x, y]: Dot): boolean => x >= 0 && y >= 0 && x < width && y < height;
  let anchor: Dot | undefined;
  let sweep: ((point: Point) => void) | undefined;

  function dotAt(point: Point): Dot | undefined {
    const dot = nearestDot(point);
    return onBoard(dot) && distance(dot, point) <= DOT_REACH ? dot : undefined;
  }

  function edgeAt(point: Point): Edge | undefined {
    const dot = nearestDot(point);
    const edge = edgeTowards(dot, point);
    const aside = Math.min(Math.abs(point[0] - dot[0]), Math.abs(point[1] - dot[1]));
    return aside <= EDGE_REACH && edge.every(onBoard) ? edge : undefined;
  }

  function edgePulled(from: Dot, point: Point): Edge | undefined {
    const edge = edgeTowards(from, point);
    return distance(edge[1], point) <= DROP_REACH && distance(from, point) > DROP_REACH && edge.every(onBoard)
      ? edge
      : undefined;
  }

  const ifLegal = (edge: Edge | undefined): Edge | undefined =>
    edge && hand.refusal(edge) === undefined ? edge : undefined;

  function finish(edge?: Edge, nextAnchor?: Dot): void {
    anchor = nextAnchor;
    sweep = undefined;
    hand.aim({ from: anchor });
    if (edge) hand.play(edge);
  }

  return {
    hover(point) {
      const dot = dotAt(point);
      hand.aim({ from: anchor ?? dot, move: ifLegal(dot ? anchor && [anchor, dot] : edgeAt(point)) });
    },
    grabs: (start) => dotAt(start) !== undefined || ifLegal(lastSide(hand.position(), squareAt(start))) !== undefined,
    drag(start, pulledTo) {
      if (dotAt(start) === undefined) return void (sweep ??= sweepFrom(hand, start))(pulledTo);
      const from = nearestDot(start);
      hand.aim({ from, pulledTo, move: ifLegal(edgePulled(from, pulledTo)) });
    },
    drop: (start, point) => finish(sweep ? undefined : edgePulled(nearestDot(start), point)),
    tap(point) {
      const dot = dotAt(point);
      if (dot === undefined) finish(edgeAt(point));
      else if (anchor && distance(anchor, dot) === 0) finish();
      else if (anchor && hand.refusal([anchor, dot]) !== 'NotAdjacent') finish([anchor, dot]);
      else finish(undefined, dot);
    },
    cancel: () => finish(),
  };
}

const drawnEdges = new WeakMap<DotsPosition, ReadonlySet<string>>();

function isDrawn(position: DotsPosition, edge: Edge): boolean {
  const drawn = drawnEdges.get(position) ?? new Set(position.moves.map(keyOf));
  drawnEdges.set(position, drawn);
  return drawn.has(keyOf(edge));
}

export function describe(position: DotsPosition, edge: Edge, names: BySeat<string>): string {
  const [[width, height], [[left, top], [right]]] = [position.dots, edge];

  function square(side: string, x: number, y: number): string {
    if (x < 0 || y < 0 || x >= width - 1 || y >= height - 1) return '';
    const owner = position.owners[y * (width - 1) + x] ?? null;
    if (owner !== null) return ` ${side}: taken by ${names[owner]}.`;
    return ` ${side}: ${sidesOf([x, y]).filter((each) => isDrawn(position, each)).length} of 4 sides.`;
  }

  const before = left === right ? square('Left', left - 1, top) : square('Above', left, top - 1);
  const after = square(left === right ? 'Right' : 'Below', left, top);
  return `${isDrawn(position, edge) ? 'drawn' : 'open'}.${before}${after}`;
}

/** Walks the edges as rows: even rows hold the horizontal ones, and odd rows the vertical ones between them. */
export function cursor({ dots: [width, height] }: DotsPosition): Cursor<'dots'> {
  let [row, column] = [0, 0];
  const isHorizontal = (): boolean => row % 2 === 0;
  const lastColumn = (): number => width - (isHorizontal() ? 2 : 1);

  function move(): Edge {
    const [x, y] = [Math.min(column, lastColumn()), Math.floor(row / 2)];
    return [[x, y], isHorizontal() ? [x + 1, y] : [x, y + 1]];
  }

  return {
    move,
    step(across, down) {
      row = clamp(row + down, 0, 2 * height - 2);
      // Going up and down keeps the column, so that the right-hand border can be followed.
      if (across !== 0) column = clamp(move()[0][0] + across, 0, lastColumn());
    },
    goTo([from, to]) {
      [row, column] = [from[1] + to[1], Math.min(from[0], to[0])];
    },
  };
}
