// A board of any game, in its frame. It draws what it is given and knows no rule.

import type { Engine, Position } from 'dots-and-boxes-client/engine';

import { html, setAttributes, svg, type Widget } from '../../base/dom.ts';
import { KITS } from '../../games/registry.ts';
import type { Aim, Picture, Point } from '../../games/surface.ts';
import { boardName } from '../../match/words.ts';
import { iconButton, stepButton } from '../controls.ts';
import { createLastMoveArrow } from './last-move-arrow.ts';
import { createRulers } from './rulers.ts';
import { createViewport, type Viewport } from './viewport.ts';

export const ZOOM_STEP = 1.6;

export interface Board extends Widget<Picture> {
  canvas: SVGSVGElement;
  viewport: Viewport;
  /** Zoom buttons; hidden for a board that needs none. */
  zoomControls: HTMLElement;
  /** Shows what is pointed at; with `reveal`, pans to it too. */
  aim(aim: Aim, reveal?: boolean): void;
  /** A move never pans the board by itself: the player may be about to tap it. */
  revealLastMove(): void;
}

/** The board keeps the game and the size of `first`. */
export function createBoard(engine: Engine, first: Position): Board {
  const surface = KITS[first.game].surface(first);
  const canvas = svg('svg', { 'aria-hidden': 'true' }, ...surface.layers);
  const rulers = createRulers(engine.labels(first), surface.box);
  const arrow = createLastMoveArrow(revealLastMove);
  let view = surface.box;
  let lastMove: Point | undefined;
  const viewport = createViewport(canvas, surface.box, (now) => {
    view = now;
    rulers.render(view);
    arrow.render({ view, target: lastMove });
  });
  const attributes = {
    class: 'board',
    'data-game': first.game,
    role: 'img',
    'aria-label': `${boardName(first)} board`,
  };
  const element = html('div', attributes, canvas, rulers.element, arrow.element);
  element.style.setProperty('--aspect', String(viewport.aspect));
  const zoomControls = html(
    'div',
    { class: 'row one-line zoom', hidden: !viewport.zoomable },
    stepButton('Zoom out', 'minus', () => viewport.zoomBy(1 / ZOOM_STEP)),
    iconButton('Show the whole board', 'fit', () => viewport.fit()),
    stepButton('Zoom in', 'plus', () => viewport.zoomBy(ZOOM_STEP)),
  );
  let shown: Picture | undefined;

  function render(picture: Picture): void {
    const { position, confirmed = position.moves.length, open = false, hint } = picture;
    const parts = ['position', 'confirmed', 'open', 'hint', 'blunder'] as const;
    if (parts.every((part) => picture[part] === shown?.[part])) return;
    surface.render(picture);
    setAttributes(element, { 'data-seat': position.turn, 'data-open': open, 'data-moves': confirmed });
    const last = position.moves.at(-1);
    lastMove = last === undefined ? undefined : surface.centreOf(last);
    arrow.render({ view, target: lastMove });
    if (hint !== undefined && hint !== shown?.hint) viewport.reveal(surface.centreOf(hint));
    shown = picture;
  }

  function aim(aimed: Aim, reveal = false): void {
    surface.aim(aimed);
    if (reveal && aimed.move !== undefined) viewport.reveal(surface.centreOf(aimed.move));
  }

  function revealLastMove(): void {
    if (lastMove) viewport.reveal(lastMove);
  }

  render({ position: first });
  return { element, canvas, viewport, zoomControls, render, aim, revealLastMove };
}
