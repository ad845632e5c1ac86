// Draws a run and the link being drawn. Cells stay in the document and are repainted in place.

import type { Cell, Path, Run } from 'dots-and-boxes-client/chain-link';

import { html, setAttributes, svg } from '../base/dom.ts';
import type { Point } from '../games/surface.ts';
import { indexOf, sameCell, type Draft } from './draft.ts';
import { hueOf, paintPiece } from './piece.ts';
import { pieceName } from './words.ts';

export interface Scene {
  run: Run;
  draft: Draft;
  hint: Path;
  /** The keyboard's cell. */
  cursor: Cell;
  /** Where a drag is now, in cells from the board's top left corner. */
  finger: Point | undefined;
}

export interface Board {
  element: HTMLElement;
  /** Takes the focus and the pointer. */
  grid: HTMLElement;
  /** Row by row. */
  pieces: readonly HTMLElement[];
  /** For what is only passing through: pieces that leave, and points. */
  effects: HTMLElement;
  render(scene: Scene): void;
}

const centre = ([x, y]: Cell): Point => [x + 0.5, y + 0.5];
const points = (line: readonly Point[]): string => line.map((point) => point.join(',')).join(' ');
const cellId = ([x, y]: Cell): string => `cl-cell-${x}-${y}`;

export function createBoard({ width, height, mode }: Run): Board {
  const cells = Array.from({ length: width * height }, (_, index) => {
    const cell: Cell = [index % width, Math.floor(index / width)];
    const piece = html('span');
    return { cell, piece, box: html('div', { role: 'gridcell', id: cellId(cell) }, piece) };
  });
  const rows = Array.from({ length: height }, (_, y) =>
    html('div', { role: 'row' }, ...cells.slice(y * width, (y + 1) * width).map(({ box }) => box)),
  );
  const grid = html(
    'div',
    { role: 'grid', tabindex: 0, 'aria-label': 'Board', 'aria-multiselectable': 'true', 'aria-describedby': 'cl-keys' },
    ...rows,
  );
  const hintLine = svg('polyline', { class: 'cl-hint' });
  const linkLine = svg('polyline', { class: 'cl-link' });
  const lines = svg(
    'svg',
    { class: 'cl-lines', viewBox: `0 0 ${width} ${height}`, 'aria-hidden': 'true' },
    hintLine,
    linkLine,
  );
  const effects = html('div', { class: 'cl-effects', 'aria-hidden': 'true' });
  const element = html('div', { class: 'cl-board' }, html('div', { class: 'cl-field' }, lines, grid, effects));

  function render({ run, draft, hint, cursor, finger }: Scene): void {
    const last = draft.path.at(-1);
    const held = draft.preview?.piece ?? (last && run.board[indexOf(run, last)]);
    const isLoop = draft.preview?.isLoop === true;
    for (const { cell, piece, box } of cells) {
      const value = run.board[indexOf(run, cell)] ?? 0;
      const isIn = (path: Path): boolean => path.some((step) => sameCell(step, cell));
      paintPiece(piece, mode, value);
      setAttributes(box, {
        'aria-label': pieceName(mode, value),
        'aria-selected': String(isIn(draft.path) || (isLoop && value === held)),
        'data-hinted': sameCell(hint[0], cell) ? 'first' : isIn(hint),
        'data-cursor': sameCell(cursor, cell),
      });
    }
    setAttributes(element, { 'data-hue': held !== undefined && hueOf(mode, held), 'data-loop': isLoop });
    setAttributes(grid, {
      'aria-activedescendant': cellId(cursor),
      'aria-disabled': run.status !== 'playing' && 'true',
    });
    const loose = finger && last && !isLoop ? [finger] : [];
    setAttributes(linkLine, { points: points([...draft.path.map(centre), ...loose]) });
    setAttributes(hintLine, { points: points(hint.map(centre)) });
  }

  return { element, grid, pieces: cells.map(({ piece }) => piece), effects, render };
}
