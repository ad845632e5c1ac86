import type { DotsPosition, Edge } from 'dots-and-boxes-client/engine';

import { keyedChildren, setAttributes, svg } from '../../base/dom.ts';
import { EMBLEMS } from '../../base/icons.ts';
import { upTo } from '../../base/numbers.ts';
import { claimed, claimOf, mark, type Claim, type Point, type Surface } from '../surface.ts';

/** Around the dots: at least this many units, and this share of the board, which holds the labels. */
const MARGIN = { least: 0.55, share: 0.085 };

type Line = Claim & { edge: Edge };
type Square = Claim & { x: number; y: number };

const stroke = (ends: readonly Point[] | undefined): string | undefined => ends && `M${ends.join('L')}`;

/** The same for an edge whichever end comes first. Each move asks for every edge's, so this makes no lists. */
export function keyOf([from, to]: Edge): string {
  const one = `${from[0]},${from[1]}`;
  const other = `${to[0]},${to[1]}`;
  return one < other ? `${one} ${other}` : `${other} ${one}`;
}

const drawLine = ({ edge, enters }: Line): SVGElement =>
  svg('path', { class: 'edge', d: stroke(edge), pathLength: 1, 'data-enters': enters });

const drawSquare = ({ x, y, seat, enters }: Square): SVGElement =>
  svg(
    'g',
    { class: 'square', transform: `translate(${x + 0.5} ${y + 0.5})` },
    svg(
      'g',
      { 'data-enters': enters },
      svg('rect', { x: -0.5, y: -0.5, width: 1, height: 1 }),
      svg('path', { d: EMBLEMS[seat], transform: 'scale(.4)' }),
    ),
  );

/** A square is pending, or makes an entrance, when one of its sides does. */
function squaresOf({ owners, dots }: DotsPosition, lines: ReadonlyMap<string, Line>): Map<string, Square> {
  const squares = new Map<string, Square>();
  for (const [index, seat] of owners.entries()) {
    if (seat === null) continue;
    const [x, y] = [index % (dots[0] - 1), Math.floor(index / (dots[0] - 1))];
    const sides = sidesOf([x, y]).map((side) => lines.get(keyOf(side)));
    const [pending, enters] = [sides.some((side) => side?.pending), sides.some((side) => side?.enters)];
    squares.set(`${index} ${seat}`, { x, y, seat, pending, enters });
  }
  return squares;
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

/** The sides of the square whose top left corner is given. */
export const sidesOf = ([x, y]: Point): Edge[] => [across(x, y), down(x, y), down(x + 1, y), across(x, y + 1)];

export function surface({ dots: [width, height] }: DotsPosition): Surface<'dots'> {
  const margin = Math.max(MARGIN.least, MARGIN.share * Math.max(width, height));
  const rules = [
    ...upTo(height).map((y) => `M0 ${y}H${width - 1}`),
    ...upTo(width).map((x) => `M${x} 0V${height - 1}`),
  ];
  const dots = upTo(height).flatMap((y) => upTo(width).map((x) => `M${x} ${y}h0`));
  const [squareLayer, lineLayer] = [svg('g'), svg('g')];
  const [last, hint, blunder, cursor] = [mark('last'), mark('hint'), mark('blunder'), mark('cursor')];
  const [ghost, band, anchor] = [mark('ghost'), mark('band'), mark('anchor')];
  const showLines = keyedChildren(lineLayer, drawLine, claimed);
  const showSquares = keyedChildren(squareLayer, drawSquare, claimed);

  return {
    box: {
      centre: [(width - 1) / 2, (height - 1) / 2],
      width: width - 1 + 2 * margin,
      height: height - 1 + 2 * margin,
    },
    layers: [
      svg('path', { class: 'rules', d: rules.join('') }),
      squareLayer,
      ...[last, blunder, cursor, hint, ghost],
      lineLayer,
      ...[band, anchor],
      svg('path', { class: 'dots', d: dots.join('') }),
    ],
    centreOf: ([from, to]) => [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2],
    render(picture) {
      const { position } = picture;
      const lines = new Map(position.moves.map((edge, index) => [keyOf(edge), { edge, ...claimOf(picture, index) }]));
      showLines(lines);
      showSquares(squaresOf(position, lines));
      setAttributes(last, { d: stroke(position.finish ? undefined : position.moves.at(-1)) });
      setAttributes(hint, { d: stroke(picture.hint) });
      setAttributes(blunder, { d: stroke(picture.blunder) });
    },
    aim({ move, from, pulledTo }) {
      for (const path of [cursor, ghost]) setAttributes(path, { d: stroke(move) });
      setAttributes(anchor, { d: stroke(from && [from, from]) });
      setAttributes(band, { d: stroke(from && pulledTo && [from, pulledTo]) });
    },
  };
}
