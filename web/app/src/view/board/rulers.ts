// The letters and numbers that moves are named by. They keep their size, and stay in view when the board is zoomed.

import type { Labels } from 'dots-and-boxes-client/engine';

import { html, setAttributes, type Widget } from '../../base/dom.ts';
import type { Box } from '../../games/surface.ts';

/** How many labels fit along a board on the narrowest phone. Beyond that, only every second or third shows there. */
const MOST_LABELS = 14;

/** Draws the part of `box` that is in view. */
export function createRulers(labels: Labels, box: Box): Widget<Box> {
  // A strip is placed as a whole. Labels that were each placed would be a layer each, in every frame and under every tap.
  const strip = (names: readonly string[]): HTMLElement =>
    html('div', {}, ...names.map((name) => html('span', { class: name === 'O' && 'round-o' }, name)));
  const letters = strip(labels.columns);
  const numbers = strip(labels.rows);
  const columns = html('div', { hidden: labels.columns.length === 0 }, letters);
  const rows = html('div', { hidden: labels.rows.length === 0 }, numbers);
  const element = html('div', { class: 'rulers', 'aria-hidden': 'true' }, columns, rows);

  function render({ centre, width, height }: Box): void {
    const left = (x: number): string => `${50 + (100 * (x - centre[0])) / width}%`;
    const top = (y: number): string => `${50 + (100 * (y - centre[1])) / height}%`;
    const stride = Math.ceil(Math.max(width, height) / MOST_LABELS);
    for (const { children } of [letters, numbers])
      [...children].forEach((label, index) => setAttributes(label, { 'data-crowded': index % stride > 0 }));
    element.style.setProperty('--across', String(width));
    columns.style.cssText = `top: max(0%, ${top(box.centre[1] - box.height / 2)}); width: 100%; height: 1.7em`;
    rows.style.cssText = `left: max(0%, ${left(box.centre[0] - box.width / 2)}); height: 100%; width: 1.7em`;
    const across = (100 * labels.columns.length) / width;
    const down = (100 * labels.rows.length) / height;
    letters.style.cssText = `left: ${left(-0.5)}; width: ${across}%; height: 100%; grid-auto-flow: column`;
    numbers.style.cssText = `top: ${top(-0.5)}; height: ${down}%; width: 100%`;
  }

  return { element, render };
}
