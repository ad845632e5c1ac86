import type { Engine, Position } from 'dots-and-boxes-client/engine';

import { box, html, type Child, type Widget } from '../base/dom.ts';
import { createBoard, type Board } from './board/board.ts';
import { createScoreboard, type Standings } from './scoreboard.ts';

export interface StageParts {
  title: string;
  /** Short facts shown after the title. Text may come from a stranger, so it is isolated from the rest. */
  facts: (string | HTMLElement)[];
  panel: Child[];
}

export interface Stage {
  element: HTMLElement;
  board: Board;
  scoreboard: Widget<Standings>;
  status: HTMLElement;
}

/** The layout of a match and of its replay: the board under the score on a tall screen, beside it on a wide one. */
export function createStage(engine: Engine, first: Position, { title, facts, panel }: StageParts): Stage {
  const [board, scoreboard, status] = [createBoard(engine, first), createScoreboard(), html('p', { class: 'status' })];
  const chips = facts.map((fact) => (typeof fact === 'string' ? html('bdi', {}, fact) : fact));
  const element = box(
    'stack stage',
    box('stack stage-head', box('row caption', html('h1', {}, title), ...chips), scoreboard.element),
    box('stage-board', board.element),
    box('stack stage-panel', box('row one-line status-row', status, board.zoomControls), ...panel),
  );
  return { element, board, scoreboard, status };
}
