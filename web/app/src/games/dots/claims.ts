// The edges that are drawn and the squares that are won. A move touches only the elements that it changes.

import type { DotsPosition, Seat } from 'dots-and-boxes-client/engine';

import { setAttributes, svg } from '../../base/dom.ts';
import { emblemPath } from '../../base/icons.ts';
import { movesInCommon } from '../moves.ts';
import { claimed, claimOf, ENTERING_MOVES, type Picture } from '../surface.ts';
import { squaresBeside, stroke } from './edges.ts';

const EMBLEM_SIZE = 0.4;

interface Layer {
  element: SVGElement;
  render(picture: Picture<'dots'>): void;
}

export function edgeLayer(): Layer {
  const element = svg('g', { class: 'claims' });
  const lines: SVGElement[] = [];
  let shown: Picture<'dots'> | undefined;

  function render(picture: Picture<'dots'>): void {
    const { moves } = picture.position;
    const kept = movesInCommon(shown?.position, picture.position);
    for (const line of lines.splice(kept)) line.remove();
    for (const edge of moves.slice(kept)) {
      const { enters } = claimOf(picture, lines.length);
      const line = svg('path', { class: 'edge', d: stroke(edge), pathLength: 1, 'data-enters': enters });
      lines.push(element.appendChild(line));
    }
    const settled = Math.min(kept, shown?.confirmed ?? kept, picture.confirmed ?? kept);
    lines.slice(settled).forEach((line, at) => setAttributes(line, claimed(claimOf(picture, settled + at))));
    shown = picture;
  }

  return { element, render };
}

/** It has no transform, since a browser goes over each of those again for every frame that it paints. */
function drawSquare(x: number, y: number, seat: Seat, enters: boolean): SVGElement {
  return svg(
    'g',
    { class: 'square', 'data-seat': seat, 'data-enters': enters },
    svg('rect', { x, y, width: 1, height: 1 }),
    svg('path', { d: emblemPath(seat, EMBLEM_SIZE, x + 0.5, y + 0.5) }),
  );
}

const squaresFrom = ({ moves, dots }: DotsPosition, firstMove: number): Set<number> =>
  new Set(moves.slice(Math.max(0, firstMove)).flatMap((edge) => squaresBeside(edge, dots)));

/** A square is pending, or makes an entrance, when one of its sides does. */
export function squareLayer(): Layer {
  const element = svg('g', { class: 'claims' });
  const squares = new Map<number, SVGElement>();
  let shownOwners: DotsPosition['owners'] = [];
  let shownPending = new Set<number>();

  function render({ position, confirmed = position.moves.length }: Picture<'dots'>): void {
    const { owners, dots, moves } = position;
    const entering = squaresFrom(position, moves.length - ENTERING_MOVES);
    const pending = squaresFrom(position, confirmed);
    const columns = dots[0] - 1;
    owners.forEach((seat, index) => {
      if (seat === shownOwners[index]) return;
      squares.get(index)?.remove();
      squares.delete(index);
      if (seat === null) return;
      const square = drawSquare(index % columns, Math.floor(index / columns), seat, entering.has(index));
      squares.set(index, element.appendChild(square));
    });
    for (const index of [...shownPending, ...pending])
      squares.get(index)?.toggleAttribute('data-pending', pending.has(index));
    shownOwners = owners;
    shownPending = pending;
  }

  return { element, render };
}
