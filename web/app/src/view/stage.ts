import type { Engine, Position } from 'dots-and-boxes-client/engine';

import { box, html, setChildren, type Child, type Widget } from '../base/dom.ts';
import type { Hand } from '../games/gestures.ts';
import type { Seen } from '../games/kit.ts';
import { KITS } from '../games/registry.ts';
import { createBoard, type Board } from './board/board.ts';
import { withRoundO } from './coordinates.ts';
import { noticePlace } from './notice-place.ts';
import { createScoreboard, type Standings } from './scoreboard.ts';

export interface StageParts {
  title: string;
  /** Short facts shown after the title. Text may come from a stranger, so it is isolated from the rest. */
  facts: (string | HTMLElement)[];
  /** A control that stands beside the turn line. */
  shortcut?: HTMLElement;
  panel: Child[];
  /** Without it, a game's panel is only looked at. */
  hand?: Pick<Hand, 'play' | 'refusal'>;
  /** Aborts when the stage is left. */
  signal: AbortSignal;
}

export interface Stage {
  element: HTMLElement;
  board: Board;
  scoreboard: Widget<Standings>;
  /** Draws the game's own panel, if it has one. */
  showPanel: (seen: Seen) => void;
  status: HTMLElement;
  /** Sets the status line. */
  say: (line: string) => void;
}

const WATCHING = { play: () => undefined, refusal: () => 'NotYourTurn' };

/** A score or a move's name, which a browser would break at its dash. */
const FIGURE = /(\d+–\d+|[A-Z]{1,2}\d+-[A-Z]{1,2}\d+)/;

const withWholeFigures = (line: string): Child[] =>
  line
    .split(FIGURE)
    .map((part, index) => (index % 2 === 0 ? part : html('span', { class: 'figure' }, ...withRoundO(part))));

/** A scrolled page that lost a message would slide the board down. So the stage reaches the window's foot, at least. */
function keepHeight(element: HTMLElement, signal: AbortSignal): void {
  const keep = (): void => {
    const { top, height } = element.getBoundingClientRect();
    element.style.minHeight = `${Math.min(height, innerHeight - top)}px`;
  };
  addEventListener('scroll', keep, { signal });
}

/** The layout of a match and of its replay: the board under the score on a tall screen, beside it on a wide one. */
export function createStage(engine: Engine, first: Position, parts: StageParts): Stage {
  const { title, facts, shortcut, panel, hand = WATCHING, signal } = parts;
  const own = KITS[first.game].panel?.(hand);
  const board = createBoard(engine, first);
  const scoreboard = createScoreboard();
  const status = html('p', { class: 'status' });
  const chips = facts.map((fact) => (typeof fact === 'string' ? html('bdi', {}, fact) : fact));
  const element = box(
    'stack stage',
    box('stack stage-head', box('row caption', html('h1', {}, title), ...chips), scoreboard.element),
    box('stage-board', board.element, own?.cover),
    box(
      'stack stage-panel',
      box('row one-line status-row', status, shortcut, board.zoomControls),
      own?.element,
      // Notices rise no higher than this box. A screen that has loaded too late leaves them to the one that is open.
      box('stack stage-rest', !signal.aborted && noticePlace, own?.reference, ...panel),
    ),
  );
  keepHeight(element, signal);
  const say = (line: string): void => setChildren(status, line, () => withWholeFigures(line));
  return { element, board, scoreboard, showPanel: (seen) => own?.render(seen), status, say };
}
