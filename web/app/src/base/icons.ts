import type { Seat } from 'dots-and-boxes-client/engine';

import { svg } from './dom.ts';

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  bot: 'M12 3v4M6 7h12a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V9a2 2 0 0 1 2-2zM9 12v1M15 12v1M10 16.5h4',
  people: 'M8 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6zM2 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6M17 14.5a6 6 0 0 1 5 5.5',
  link: 'M9 15l6-6M11 6l1-1a4.9 4.9 0 0 1 7 7l-1 1M13 18l-1 1a4.9 4.9 0 0 1-7-7l1-1',
  chain: 'M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9',
  hint: 'M9 17v-1.8a6 6 0 1 1 6 0V17zM10 21h4',
  undo: 'M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4',
  equal: 'M5 9h14M5 15h14',
  flag: 'M5 21V4h14l-3 4.5 3 4.5H5',
  again: 'M20 4v5h-5M20 9a8.3 8.3 0 1 0 0 6',
  replay: 'M7 4l13 8-13 8z',
  pause: 'M8 5v14M16 5v14',
  save: 'M12 4v11M7 10l5 5 5-5M5 20h14',
  open: 'M12 15V4M7 9l5-5 5 5M5 20h14',
  sliders: 'M4 7h16M4 17h16M9 4v6M15 14v6',
  wallet: 'M4 8h16v12H4zM4 8l12-4v4M16 14h.1',
  trophy: 'M7 4h10v6a5 5 0 0 1-10 0zM12 15v5M8 20h8M7 6H3c0 3 1 5 4 5M17 6h4c0 3-1 5-4 5',
  back: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  arrow: 'M5 12h14M13 6l6 6-6 6',
  plus: 'M12 5v14M5 12h14',
  close: 'M7 7l10 10M17 7L7 17',
  minus: 'M5 12h14',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
} as const;

export type IconName = keyof typeof PATHS;

export const icon = (name: IconName): SVGSVGElement =>
  svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d: PATHS[name] }));

/** Each seat has a shape as well as a colour: a ring and a diamond, about `size` across and centred on `x` and `y`. */
export function emblemPath(seat: Seat, size = 1, x = 0, y = 0): string {
  const circle = (radius: number, sweep: 0 | 1): string =>
    `M${x} ${y - radius}${[2, -2].map((way) => `a${radius} ${radius} 0 1 ${sweep} 0 ${way * radius}`).join('')}z`;
  const reach = 0.56 * size;
  return seat === 0
    ? circle(0.5 * size, 0) + circle(0.23 * size, 1)
    : `M${x} ${y - reach}L${x + reach} ${y} ${x} ${y + reach} ${x - reach} ${y}z`;
}

export const emblem = (seat: Seat): SVGSVGElement =>
  svg(
    'svg',
    { class: 'emblem', viewBox: '-.6 -.6 1.2 1.2', 'data-seat': seat, 'aria-hidden': 'true' },
    svg('path', { d: emblemPath(seat) }),
  );
