// The edges that are drawn and the squares that are won. A move touches only the elements that it changes.
//
// A browser goes over every element for each frame that it paints. So only recent moves have elements of their own,
// and earlier ones are merged into a few paths for each row.

import type { DotsPosition, Edge, Seat } from 'dots-and-boxes-client/engine';

import { keyedChildren, svg } from '../../base/dom.ts';
import { emblemPath } from '../../base/icons.ts';
import { movesInCommon } from '../moves.ts';
import { claimed, claimOf, ENTERING_MOVES, type Claim, type Picture, type Point } from '../surface.ts';
import { keyOf, squaresBeside, stroke } from './edges.ts';

const EMBLEM_SIZE = 0.4;
/** Moves are merged this many at a time, and at least this many of the last ones never are. */
const BATCH = 32;
/** A game of up to 8 by 8 dots is quick to paint as it is. */
const MERGED_FROM = 128;

interface Layer {
  element: SVGElement;
  render(picture: Picture<'dots'>): void;
}

type Line = Claim & { edge: Edge };
type Square = Claim & { corner: Point };

interface Shape {
  kind: 'merged-edges' | 'merged-squares' | 'merged-emblems';
  seat: Seat;
  row: number;
  outline: string;
}

function mergedMoves({ position, confirmed = position.moves.length }: Picture<'dots'>): number {
  const settled = Math.min(confirmed, position.moves.length);
  return settled < MERGED_FROM ? 0 : (Math.floor(settled / BATCH) - 1) * BATCH;
}

function merged(shapes: readonly Shape[]): SVGElement[] {
  const paths = new Map<string, Shape>();
  for (const shape of shapes) {
    const key = `${shape.kind} ${shape.seat} ${shape.row}`;
    paths.set(key, { ...shape, outline: (paths.get(key)?.outline ?? '') + shape.outline });
  }
  return [...paths.values()].map(({ kind, seat, outline }) =>
    svg('path', { class: kind, 'data-seat': seat, d: outline }),
  );
}

const drawLine = ({ edge, enters }: Line): SVGElement =>
  svg('path', { class: 'edge', d: stroke(edge), pathLength: 1, 'data-enters': enters });

export function edgeLayer(): Layer {
  const [earlier, recent] = [svg('g'), svg('g')];
  const showLines = keyedChildren(recent, drawLine, claimed);
  let shown: { position: DotsPosition; count: number } | undefined;

  function render(picture: Picture<'dots'>): void {
    const { position } = picture;
    const { moves, movers } = position;
    const count = mergedMoves(picture);
    if (count !== shown?.count || movesInCommon(shown.position, position) < count) {
      const shapeOf = (edge: Edge, index: number): Shape => ({
        kind: 'merged-edges',
        seat: movers[index] ?? 0,
        row: edge[0][1],
        outline: stroke(edge) ?? '',
      });
      earlier.replaceChildren(...merged(moves.slice(0, count).map(shapeOf)));
    }
    showLines(new Map(moves.slice(count).map((edge, at) => [keyOf(edge), { edge, ...claimOf(picture, count + at) }])));
    shown = { position, count };
  }

  return { element: svg('g', { class: 'claims' }, earlier, recent), render };
}

/** It has no transform, since a browser goes over each of those again for every frame that it paints. */
function drawSquare({ corner: [x, y], seat, enters }: Square): SVGElement {
  return svg(
    'g',
    { class: 'square', 'data-enters': enters },
    svg('rect', { x, y, width: 1, height: 1 }),
    svg('path', { d: emblemPath(seat, EMBLEM_SIZE, x + 0.5, y + 0.5) }),
  );
}

const shapesOfSquare = ([x, y]: Point, seat: Seat): Shape[] => [
  { kind: 'merged-squares', seat, row: y, outline: `M${x} ${y}h1v1h-1z` },
  { kind: 'merged-emblems', seat, row: y, outline: emblemPath(seat, EMBLEM_SIZE, x + 0.5, y + 0.5) },
];

const squaresFrom = ({ moves, dots }: DotsPosition, firstMove: number): Set<number> =>
  new Set(moves.slice(Math.max(0, firstMove)).flatMap((edge) => squaresBeside(edge, dots)));

/** A square is pending, makes an entrance or has an element of its own when one of its sides does. */
export function squareLayer(): Layer {
  const [earlier, recent] = [svg('g'), svg('g')];
  const showSquares = keyedChildren(recent, drawSquare, claimed);
  let shownOwners: DotsPosition['owners'] = [];

  function render(picture: Picture<'dots'>): void {
    const { position, confirmed = position.moves.length } = picture;
    const { owners, dots, moves } = position;
    const cornerOf = (index: number): Point => [index % (dots[0] - 1), Math.floor(index / (dots[0] - 1))];
    const unmerged = squaresFrom(position, mergedMoves(picture));
    const mergedOwners = owners.map((seat, index) => (unmerged.has(index) ? null : seat));
    if (mergedOwners.some((seat, index) => seat !== shownOwners[index])) {
      const shapes = mergedOwners.flatMap((seat, index) =>
        seat === null ? [] : shapesOfSquare(cornerOf(index), seat),
      );
      earlier.replaceChildren(...merged(shapes));
    }
    shownOwners = mergedOwners;

    const [entering, pending] = [
      squaresFrom(position, moves.length - ENTERING_MOVES),
      squaresFrom(position, confirmed),
    ];
    const squares = new Map<string, Square>();
    for (const index of unmerged) {
      const seat = owners[index] ?? null;
      if (seat === null) continue;
      squares.set(`${index} ${seat}`, {
        corner: cornerOf(index),
        seat,
        enters: entering.has(index),
        pending: pending.has(index),
      });
    }
    showSquares(squares);
  }

  return { element: svg('g', { class: 'claims' }, earlier, recent), render };
}
