// What the local, live and on-chain match screens share: the view, input, bots and the save.

import { createAdviser } from '../base/adviser.ts';
import type { Cell } from '../base/cell.ts';
import type { ScreenContext } from '../base/route.ts';
import { every, oncePerFrame } from '../base/time.ts';
import { listenToBoard } from '../input/board.ts';
import { runBots } from '../match/bots.ts';
import type { Controller } from '../match/controller.ts';
import { actingSeat, isTimed, type Scene } from '../match/scene.ts';
import { createCommands, type MatchCommands } from '../match/commands.ts';
import { slotChanges } from '../store/slot.ts';
import { mark, runningClocks } from '../store/waits.ts';
import { followWithCues } from '../view/cues.ts';
import { createMatchView, type MatchViewOptions } from '../view/match.ts';
import type { Notice } from '../view/notices.ts';

export interface PlayOptions extends MatchViewOptions {
  /** The match's name among the saves. */
  id: string;
  /** Whether the browser took the match's last save. */
  stored: Cell<boolean>;
  /** Whether this tab plays the bot. */
  leads: Cell<boolean>;
  /** Notices of the screen's own. It calls `redraw` when they change and the scene does not. */
  notices?: (scene: Scene, redraw: () => void) => Notice[];
}

const UNSAVED: Notice = {
  id: 'unsaved',
  tone: 'info',
  text: 'This browser will not save the match, so keep this page open or export the log.',
};

const hasRunningClock = (scene: Scene): boolean =>
  actingSeat(scene) !== undefined && scene.state.outcome === null && scene.state.deadline !== null && !scene.overdue;

/** The stand-in leaves when the player touches the board or comes back to the page. */
function noticeReturn(board: HTMLElement, controller: Controller, commands: MatchCommands, signal: AbortSignal): void {
  const returned = (): void => commands.letBotPlay(false);
  board.addEventListener('keydown', ({ key }) => key !== 'Tab' && key !== 'Shift' && returned());
  // A click ends after the gesture has been read, so the touch that takes the seat back plays nothing.
  board.addEventListener('click', returned);
  // A page that goes out of sight may be frozen, so held captures leave first.
  document.addEventListener('visibilitychange', () => (document.hidden ? controller.flush() : returned()), { signal });
}

export function showMatch({ root, signal }: ScreenContext, controller: Controller, options: PlayOptions): void {
  const { match, scene } = controller;
  const adviser = createAdviser(signal);
  const commands = createCommands(controller, adviser, `${match.state.game}-${options.id.slice(0, 8)}.json`);
  const view = createMatchView(controller, commands, options, signal);

  function draw(): void {
    const notices = options.notices?.(scene.get(), redraw) ?? [];
    view.render(scene.get(), match.now(), options.stored.get() ? notices : [...notices, UNSAVED]);
  }

  const drawNextFrame = oncePerFrame(() => {
    if (!scene.get().saving) draw();
  }, signal);

  /** A browser puts a frame that a tap asked for before all else, and so before the move's save. */
  function redraw(): void {
    if (!scene.get().saving) drawNextFrame();
  }

  options.stored.watch(redraw, signal);
  slotChanges.watch(redraw, signal);
  scene.watch(redraw, signal);
  scene.watch((now) => mark(runningClocks, options.id, hasRunningClock(now)), signal);
  signal.addEventListener('abort', () => mark(runningClocks, options.id, false));
  if (isTimed(match.state)) every(250, signal, redraw);
  draw();
  root.append(view.element);
  const moveEntry = listenToBoard(view.board, controller, signal);
  if (actingSeat(scene.get()) !== undefined) view.footer.prepend(moveEntry);
  noticeReturn(view.board.element, controller, commands, signal);
  followWithCues(controller, signal);
  void runBots(controller, adviser, options.leads, signal);
}
