// One lesson or puzzle, played out against perfect defence. A move that lets the win go is explained, not played.

import type { Coach, Exercise, Mistake } from 'dots-and-boxes-client/coach';
import type { BySeat, Engine, Match, Move } from 'dots-and-boxes-client/engine';
import { sleep } from 'dots-and-boxes-client/helpers';

import { cell, patch } from '../base/cell.ts';
import { html, setAttributes } from '../base/dom.ts';
import type { WayOn } from '../base/problem.ts';
import { href, type ScreenContext } from '../base/route.ts';
import { listenToBoard } from '../input/board.ts';
import { namesOf, personMayMove, type Scene, type SeatController } from '../match/scene.ts';
import { lastMoveLine, movePhrase, statusLine, YOU } from '../match/words.ts';
import { currentMotion } from '../store/settings.ts';
import { button, disabledBecause, link, row } from '../view/controls.ts';
import { openPost } from '../view/notice-place.ts';
import type { Notice } from '../view/notices.ts';
import { createStage } from '../view/stage.ts';

const MOVE_MILLISECONDS = 450;
const CONTROLLERS: BySeat<SeatController> = [
  { kind: 'person', name: YOU },
  { kind: 'bot', name: 'Coach', level: 'expert' },
];

export interface ExerciseOptions {
  engine: Engine;
  coach: Coach;
  exercise: Exercise;
  /** Where to go once it is won. */
  onward: readonly WayOn[];
}

async function matchAt(engine: Engine, { position }: Exercise): Promise<Match> {
  const match = engine.createMatch({ game: position.game, dots: position.dots, firstSeat: position.firstSeat });
  for (const move of position.moves) await match.play(move);
  return match;
}

export async function showExercise({ root, signal }: ScreenContext, options: ExerciseOptions): Promise<void> {
  const { engine, coach, exercise, onward } = options;
  const match = await matchAt(engine, exercise);
  const scene = cell<Scene>({
    seats: CONTROLLERS,
    state: match.state,
    position: match.state,
    sending: false,
    stalled: false,
  });
  /** The last move that was refused, until another is tried. */
  let refusedMove: Mistake | undefined;

  /** Typed moves come several at once. The first is being played, and a refusal drops the rest. */
  const waiting: Move[] = [];

  async function advance(move: Move): Promise<void> {
    await match.play(move);
    refusedMove = undefined;
    patch(scene, { state: match.state, position: match.state, hint: undefined, why: undefined, nudge: undefined });
  }

  async function attempt(move: Move): Promise<void> {
    const refusal = engine.check(match.state, move);
    const mistake = refusal ? null : coach.judge(match.state, move);
    refusedMove = mistake && mistake.after <= 0 ? mistake : undefined;
    if (refusal || refusedMove) {
      waiting.length = 0;
      patch(scene, { nudge: refusal?.message, hint: undefined, why: undefined });
      return;
    }
    await advance(move);
    while (match.state.outcome === null && match.state.turn === 1 && !signal.aborted) {
      if (currentMotion() !== 'off') await sleep(MOVE_MILLISECONDS, signal);
      await advance(engine.hint(match.state));
    }
  }

  async function play(move: Move): Promise<void> {
    if (waiting.push(move) > 1) return;
    for (let next = waiting[0]; next !== undefined; next = waiting[0]) {
      await attempt(next);
      waiting.shift();
    }
  }

  function showHint(): void {
    const hint = engine.hint(match.state);
    refusedMove = undefined;
    patch(scene, { hint, why: coach.explain(match.state, hint) });
  }

  function notice({ state, why }: Scene): Notice[] {
    if (state.outcome) return [{ id: 'won', tone: 'ask', text: 'Solved.', waysOn: onward }];
    if (!refusedMove) return why === undefined ? [] : [{ id: 'why', tone: 'info', text: why }];
    const text = `${refusedMove.fault}: ${movePhrase(engine, state, refusedMove.played)} ${refusedMove.cost}. Try another move.`;
    return [{ id: 'slip', tone: 'problem', text }];
  }

  const post = openPost(signal);
  const spoken = html('p', { class: 'unseen', role: 'status' });
  const hintButton = button('Hint', showHint, { icon: 'hint' });
  const tools = row(hintButton, link('All lessons', href('learn'), { icon: 'back' }));
  const { element, board, scoreboard, say } = createStage(engine, exercise.position, {
    title: exercise.title,
    facts: [],
    panel: [spoken, html('p', {}, exercise.text), tools],
    signal,
  });
  element.classList.add('exercise');
  root.append(element);
  tools.after(listenToBoard(board, { engine, scene, play: (move) => void play(move) }, signal));
  scene.watch((now) => {
    const { state, position, hint } = now;
    const names = namesOf(now);
    const open = personMayMove(now);
    board.render({ position, open, hint, blunder: refusedMove?.played });
    scoreboard.render({
      position,
      names,
      onTurn: state.outcome ? undefined : state.turn,
      winner: state.outcome?.winner,
    });
    say(now.nudge ?? statusLine(now));
    spoken.textContent = lastMoveLine(engine, position, names);
    post(notice(now));
    setAttributes(hintButton, { hidden: state.outcome !== null, ...disabledBecause(!open && 'The coach is moving.') });
  }, signal);
}
