// The letters and numbers that moves are named by. They keep their size, and stay in view when the board is zoomed.

import type { Labels } from 'dots-and-boxes-client/engine';

import { html, setAttributes, type Widget } from '../../base/dom.ts';
import type { Box } from '../../games/surface.ts';

/** How many labels fit along a board on the narrowest phone. Beyond that, only every second or third shows there. */
const MOST_LABELS = 14;

/** Draws the part of `box` that is in view. */
export function createRulers(labels: Labels, box: Box): Widget<Box> {
  const ruler = (names: readonly string[]): HTMLElement =>
    html(
      'div',
      { hidden: names.length === 0 },
      ...names.map((name) => html('span', { class: name === 'O' && 'round-o' }, name)),
    );
  const columns = ruler(labels.columns);
  const rows = ruler(labels.rows);
  const element = html('div', { class: 'rulers', 'aria-hidden': 'true' }, columns, rows);

  function render({ centre, width, height }: Box): void {
    const left = (x: number): string => `${50 + (100 * (x - centre[0])) / width}%`;
    const top = (y: number): string => `${50 + (100 * (y - centre[1])) / height}%`;
    const stride = Math.ceil(Math.max(width, height) / MOST_LABELS);
    const place = ({ children }: HTMLElement, style: (index: number) => string): void =>
      [...children].forEach((label, index) =>
        setAttributes(label, { style: style(index), 'data-crowded': index % stride > 0 }),
      );
    element.style.setProperty('--across', String(width));
    columns.style.cssText = `top: max(0%, ${top(box.centre[1] - box.height / 2)}); width: 100%; height: 1.7em`;
    rows.style.cssText = `left: max(0%, ${left(box.centre[0] - box.width / 2)}); height: 100%; width: 1.7em`;
    place(columns, (x) => `left: ${left(x)}; translate: -50%`);
    place(rows, (y) => `top: ${top(y)}; translate: 0 -50%`);
  }

  return { element, render };
}
