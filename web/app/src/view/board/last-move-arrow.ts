// An arrow at the frame that points to the last move while it is out of view. The view stays put until it is tapped.

import { html, setAttributes, type Widget } from '../../base/dom.ts';
import { icon } from '../../base/icons.ts';
import { clamp } from '../../base/numbers.ts';
import type { Box, Point } from '../../games/surface.ts';

/** How far from the middle it may stand, as a share of the frame. It keeps clear of the rulers. */
const REACH = 0.4;

export function createLastMoveArrow(onTap: () => void): Widget<{ view: Box; target: Point | undefined }> {
  const element = html('span', { class: 'last-move-arrow', hidden: true }, icon('arrow'));
  element.addEventListener('click', onTap);
  return {
    element,
    render({ view: { centre, width, height }, target = centre }) {
      const x = (target[0] - centre[0]) / width;
      const y = (target[1] - centre[1]) / height;
      const percent = (share: number): string => `${50 + 100 * clamp(share, -REACH, REACH)}%`;
      setAttributes(element, {
        hidden: Math.max(Math.abs(x), Math.abs(y)) <= 0.5,
        style: `left: ${percent(x)}; top: ${percent(y)}; rotate: ${Math.atan2(y, x)}rad`,
      });
    },
  };
}
