// The match screen: one function draws every region from the scene, for local and on-chain play alike.

import type { Engine } from 'dots-and-boxes-client/engine';

import { patch } from '../base/cell.ts';
import { box, html, setAttributes, setText, type Child } from '../base/dom.ts';
import { KITS } from '../games/registry.ts';
import { handOf, type Controller } from '../match/controller.ts';
import { actingSeat, clockOf, isPerson, namesOf, personMayMove, type Scene } from '../match/scene.ts';
import { stakeTerms } from '../match/stake.ts';
import type { MatchCommands } from '../match/commands.ts';
import {
  boardName,
  gameClockName,
  lastMoveLine,
  movePhrase,
  seriesLine,
  standingLine,
  statusLine,
} from '../match/words.ts';
import type { Board } from './board/board.ts';
import { costlyTakeback, decisions, resignation } from './decisions.ts';
import { createHistory } from './history.ts';
import { openPost } from './notice-place.ts';
import type { Notice } from './notices.ts';
import { createQuestion } from './question.ts';
import { createStage } from './stage.ts';
import { createTakeButton } from './take-button.ts';
import { createToolbar } from './toolbar.ts';

export interface MatchView {
  element: HTMLElement;
  board: Board;
  /** The place under the tools. */
  footer: HTMLElement;
  render(scene: Scene, now: number, extraNotices: readonly Notice[]): void;
}

export interface MatchViewOptions {
  facts: string[];
  footer: Child[];
}

/** What a screen reader hears after each change. */
function announcement(engine: Engine, scene: Scene): string {
  const { position, run, hint, nudge } = scene;
  if (nudge !== undefined) return nudge;
  if (hint !== undefined) return `Hint: ${movePhrase(engine, position, hint)}.`;
  const names = namesOf(scene);
  const scoring = KITS[position.game].scoring?.(position);
  const score = scoring?.gains.at(-1) ? `${names[0]} ${scoring.totals[0]}, ${names[1]} ${scoring.totals[1]}.` : '';
  return `${lastMoveLine(engine, position, names)} ${score} ${run ? 'Pending.' : standingLine(scene)}`;
}

export function createMatchView(
  controller: Controller,
  commands: MatchCommands,
  options: MatchViewOptions,
  signal: AbortSignal,
): MatchView {
  const { engine } = controller;
  const first = controller.scene.get();
  const { clock } = first.state;
  const spoken = html('p', { class: 'unseen', role: 'status' });
  const post = openPost(signal);
  const toolbar = createToolbar(commands, () => patch(controller.scene, {}));
  const take = createTakeButton(controller);
  const history = createHistory(engine, namesOf(first));
  const footer = box('stack', ...options.footer, history.element);
  const series = html('p', { class: 'note series' });
  const terms = html('p', { class: 'note' });
  const question = createQuestion();
  const { element, board, scoreboard, showPanel, status, say } = createStage(engine, first.position, {
    title: boardName(first.position),
    facts: clock ? [...options.facts, gameClockName(clock.gameSeconds, clock.incrementSeconds)] : options.facts,
    shortcut: take.element,
    panel: [spoken, series, toolbar.element, terms, footer, question.element],
    hand: handOf(controller),
    signal,
  });

  function render(scene: Scene, now: number, extraNotices: readonly Notice[]): void {
    const { state, position, hint, stake } = scene;
    const nudge = state.outcome ? undefined : scene.nudge;
    const focused = document.activeElement;
    const winner = state.outcome?.winner ?? undefined;
    board.render({ position, confirmed: state.moves.length, open: personMayMove(scene), hint });
    const open = personMayMove(scene);
    const over = state.outcome !== null;
    showPanel({ position, names: namesOf(scene), viewer: actingSeat(scene), open, over, hint });
    scoreboard.render({
      position,
      names: namesOf(scene),
      players: state.players,
      onTurn: (state.outcome ?? state.finish) ? undefined : state.turn,
      winner,
      clocks: [clockOf(state, 0, now), clockOf(state, 1, now)],
    });
    setText(series, seriesLine(state));
    setAttributes(terms, { hidden: stake === undefined || state.outcome !== null || actingSeat(scene) === undefined });
    setText(terms, stake ? stakeTerms(stake, state) : '');
    history.render(state);
    say(nudge ?? statusLine(scene));
    setAttributes(status, {
      'data-seat': state.outcome ? winner : state.finish ? (state.finish.winner ?? undefined) : state.turn,
      'data-over': state.outcome !== null,
      'data-nudge': nudge !== undefined,
    });
    setAttributes(element, { 'data-celebrates': winner !== undefined && isPerson(scene, winner) });
    setText(spoken, announcement(engine, scene));
    const reason: Notice[] = scene.why === undefined ? [] : [{ id: 'why', tone: 'info', text: scene.why }];
    toolbar.render(scene, now);
    take.render(scene);
    post([...toolbar.notices(), ...decisions(scene, commands, now), ...extraNotices, ...reason]);
    question.render(resignation(scene, commands) ?? costlyTakeback(scene, commands));
    // A control that has done its job and gone must not strand the keyboard.
    // The board never goes, and asking about it would lay the page out once more for each move.
    if (document.activeElement === board.element) return;
    const stranded = document.activeElement === document.body || document.activeElement?.checkVisibility() === false;
    if (stranded && focused !== document.body) board.element.focus({ preventScroll: true });
  }

  return { element, board, footer, render };
}
