// A game's value from its first move to its last. Above the middle line seat 0 is winning, and below it seat 1.

import type { Report } from 'dots-and-boxes-client/coach';
import type { BySeat } from 'dots-and-boxes-client/engine';

import { box, html, setAttributes, svg, type Widget } from '../base/dom.ts';

/** The share of the graph's half height that the largest value takes. */
const REACH = 0.6;
/** The share that a certain win takes before its margin is added, so that no estimate stands above a proof. */
const CERTAIN = 0.35;

/** From -1 at the top of the graph to 1 at its bottom, on the empty board and after each move. */
function heightsOf({ values, chances }: Report): number[] {
  const largest = Math.max(1, ...values.map((value) => Math.abs(value ?? 0)));
  return values.map((value, at) =>
    value === null
      ? (1 - (chances[at] ?? 50) / 50) * CERTAIN
      : -Math.sign(value) * CERTAIN - (value / largest) * (REACH - CERTAIN),
  );
}

/** It is drawn for the number of moves on the board. `seek` is called with the number under a tap. */
export function createGraph(report: Report, names: BySeat<string>, seek: (shown: number) => void): Widget<number> {
  const { values, unjudged, unreached, mistakes, estimatedMistakes } = report;
  const total = values.length - 1;
  const heights = heightsOf(report);
  const area = (kind: string, from: number, to: number): SVGElement[] =>
    [Math.min, Math.max].map((side, seat) => {
      const points = heights.slice(from, to + 1).map((height, at) => `L${from + at} ${side(height, 0)}`);
      return svg('path', { class: kind, 'data-seat': seat, d: `M${from} 0${points.join('')}V0z` });
    });
  const share = (moves: number): string => `${(100 * moves) / total}%`;
  const stretch = (kind: string, from: number, to: number, label = ''): HTMLElement | false =>
    from < to && html('span', { class: kind, style: `left: ${share(from)}; width: ${share(to - from)}` }, label);
  const cursor = html('span', { class: 'now' });
  const plot = box(
    'plot',
    stretch('unjudged', 0, unjudged),
    stretch('estimated', unjudged, unreached, 'Estimate'),
    svg(
      'svg',
      { viewBox: `0 -1 ${total} 2`, preserveAspectRatio: 'none' },
      ...area('lead likely', unjudged, unreached),
      ...area('lead', unreached, total),
      svg('path', { class: 'level', d: `M0 0H${total}` }),
    ),
    cursor,
    ...[...estimatedMistakes, ...mistakes].map(({ index }) =>
      html('span', {
        class: index < unreached ? 'slip likely' : 'slip',
        style: `left: ${share(index + 1)}; top: ${50 + 50 * (heights[index + 1] ?? 0)}%`,
      }),
    ),
    ...names.map((name, seat) => html('bdi', { 'data-seat': seat }, name)),
  );
  const element = html('div', { class: 'graph', role: 'img', 'aria-label': 'Who was winning, move by move' }, plot);
  element.addEventListener('click', ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    seek(Math.round(((clientX - left) / width) * total));
  });
  return { element, render: (shown) => setAttributes(cursor, { style: `left: ${share(shown)}` }) };
}
