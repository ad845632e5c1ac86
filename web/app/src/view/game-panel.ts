// The place for a game's own controls, which arrive a moment after the board.

import type { Game } from 'dots-and-boxes-client/engine';

import { html } from '../base/dom.ts';
import type { Hand } from '../games/gestures.ts';
import type { Panel, Seen } from '../games/kit.ts';
import { KITS } from '../games/registry.ts';
import { note } from './controls.ts';

const WATCHING = { play: () => undefined, refusal: () => 'NotYourTurn' };

interface GamePanel {
  element: HTMLElement;
  cover: HTMLElement;
  render: (seen: Seen) => void;
}

export function createGamePanel(game: Game, hand: Pick<Hand, 'play' | 'refusal'> = WATCHING): GamePanel {
  const element = html('div', { hidden: true });
  const cover = html('div', { hidden: true });
  let panel: Panel | undefined;
  let last: Seen | undefined;

  function render(seen: Seen): void {
    last = seen;
    panel?.render(seen);
  }

  KITS[game].panel?.(hand).then(
    (loaded) => {
      panel = loaded;
      if (last) render(last);
      element.replaceWith(loaded.element);
      cover.replaceWith(loaded.cover);
    },
    () => element.replaceWith(note('Part of this page could not be loaded. Reload it, or type your moves below.')),
  );
  return { element, cover, render };
}
