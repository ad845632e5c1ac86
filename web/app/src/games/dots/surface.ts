import type { DotsPosition } from 'dots-and-boxes-client/engine';

import { setAttributes, svg } from '../../base/dom.ts';
import { upTo } from '../../base/numbers.ts';
import { mark, type Surface } from '../surface.ts';
import { edgeLayer, squareLayer } from './claims.ts';
import { stroke } from './edges.ts';

/** Around the dots: at least this many units, and this share of the board, which holds the labels. */
const MARGIN = { least: 0.55, share: 0.085 };

export function surface({ dots: [width, height] }: DotsPosition): Surface<'dots'> {
  const margin = Math.max(MARGIN.least, MARGIN.share * Math.max(width, height));
  const rules = [
    ...upTo(height).map((y) => `M0 ${y}H${width - 1}`),
    ...upTo(width).map((x) => `M${x} 0V${height - 1}`),
  ];
  const dots = upTo(height).flatMap((y) => upTo(width).map((x) => `M${x} ${y}h0`));
  const squares = squareLayer();
  const edges = edgeLayer();
  const [last, hint, blunder, cursor] = [mark('last'), mark('hint'), mark('blunder'), mark('cursor')];
  const [ghost, band, anchor] = [mark('ghost'), mark('band'), mark('anchor')];

  return {
    box: {
      centre: [(width - 1) / 2, (height - 1) / 2],
      width: width - 1 + 2 * margin,
      height: height - 1 + 2 * margin,
    },
    layers: [
      svg('path', { class: 'rules', d: rules.join('') }),
      squares.element,
      ...[last, blunder, cursor, hint, ghost],
      edges.element,
      ...[band, anchor],
      svg('path', { class: 'dots', d: dots.join('') }),
    ],
    centreOf: ([from, to]) => [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2],
    render(picture) {
      const { position } = picture;
      edges.render(picture);
      squares.render(picture);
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
