import { keyedChildren, setAttributes, svg } from '../../base/dom.ts';
import { emblemPath } from '../../base/icons.ts';
import { upTo } from '../../base/numbers.ts';
import { claimed, claimOf, mark, type Claim, type Picture, type Surface } from '../surface.ts';

export const COLUMNS = 7;
export const ROWS = 6;
/** Where a piece waits above the rack. */
const HOVER_ROW = -1.15;
const HOLE = 0.4;

type Piece = Claim & { column: number; row: number; ringed: boolean };

function drawPiece({ column, row, seat, enters }: Piece): SVGElement {
  const face = [svg('circle', { r: 0.44 }), svg('path', { d: emblemPath(seat, 0.38) })];
  const piece = svg('g', { 'data-enters': enters }, ...face);
  piece.style.setProperty('--fall', String(row - HOVER_ROW));
  return svg('g', { class: 'piece', transform: `translate(${column} ${row})` }, piece);
}

const circleAt = (x: number, y: number, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

function piecesOf(picture: Picture<'connect-four'>): Piece[] {
  const { moves, rows, winningCells } = picture.position;
  return moves.map((column, index) => {
    const row = rows[index] ?? 0;
    const ringed = index === moves.length - 1 || winningCells.includes(row * COLUMNS + column);
    return { column, row, ringed, ...claimOf(picture, index) };
  });
}

function rack(): SVGElement {
  const holes = upTo(COLUMNS * ROWS).map((cell) => circleAt(cell % COLUMNS, Math.floor(cell / COLUMNS), HOLE));
  const [across, down] = [COLUMNS - 0.5, ROWS - 0.5];
  const frame = `M-.25-.6h${across}q.35 0 .35.35v${down}q0 .35-.35.35h${-across}q-.35 0-.35-.35v${-down}q0-.35.35-.35z`;
  return svg('path', { class: 'rack', d: frame + holes.join('') });
}

export function surface(): Surface<'connect-four'> {
  const pieceLayer = svg('g');
  const [rings, hint, cursor] = [mark('rings'), mark('hint'), mark('cursor')];
  const ghost = svg('circle', { class: 'mark ghost', cy: HOVER_ROW, r: HOLE });
  const holdOver = (column = (COLUMNS - 1) / 2): void => ghost.style.setProperty('translate', `${column}px`);
  holdOver();
  const showPieces = keyedChildren(pieceLayer, drawPiece, claimed);

  return {
    box: { centre: [(COLUMNS - 1) / 2, (ROWS - 2.5) / 2], width: COLUMNS + 0.6, height: ROWS + 2.1 },
    layers: [ghost, pieceLayer, rack(), rings, hint, cursor],
    centreOf: (column) => [column, 0],
    render(picture) {
      const { position, hint: hinted } = picture;
      const pieces = piecesOf(picture);
      showPieces(new Map(pieces.map((piece) => [`${piece.column} ${piece.row} ${piece.seat}`, piece])));
      setAttributes(rings, {
        d: pieces.map(({ column, row, ringed }) => (ringed ? circleAt(column, row, HOLE) : '')).join(''),
        'data-blunder': picture.blunder !== undefined,
        'data-wins': position.winningCells.length > 0,
      });
      setAttributes(hint, { d: hinted !== undefined && `M${hinted - 0.26} ${HOVER_ROW - 0.16}h.52l-.26.36z` });
    },
    aim({ move }) {
      holdOver(move);
      setAttributes(cursor, {
        d: move !== undefined && `M${move - 0.5} ${HOVER_ROW}a.5.5 0 0 1 1 0V${ROWS - 1}a.5.5 0 0 1-1 0z`,
      });
    },
  };
}
