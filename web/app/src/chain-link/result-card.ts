// The card that covers the board at the end of a run.

import { html } from '../base/dom.ts';
import type { WayOn } from '../base/problem.ts';
import { wayOn } from '../view/controls.ts';
import { createPiece } from './piece.ts';

export interface Message {
  heading: string;
  text: string;
  cheer?: boolean;
  /** The first takes the focus. */
  waysOn: readonly WayOn[];
}

export interface ResultCard {
  element: HTMLElement;
  show(message: Message): void;
  hide(): void;
}

const CHEER_COLOURS = [0, 1, 2, 3, 4];

export function createResultCard(): ResultCard {
  const element = html('div', { class: 'cl-result', hidden: true });
  return {
    element,
    show({ heading, text, cheer, waysOn }) {
      const controls = waysOn.map(wayOn);
      const pieces =
        cheer && html('div', { class: 'cl-cheer' }, ...CHEER_COLOURS.map((colour) => createPiece('colours', colour)));
      const label = { role: 'group', 'aria-label': `${heading} ${text}` };
      element.replaceChildren(
        html('div', { class: 'card', ...label }, pieces, html('h2', {}, heading), html('p', {}, text), ...controls),
      );
      element.hidden = false;
      controls[0]?.focus({ preventScroll: true });
    },
    hide() {
      element.hidden = true;
      element.replaceChildren();
    },
  };
}
