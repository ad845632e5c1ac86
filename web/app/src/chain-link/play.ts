// One puzzle on screen: the scene, what changes it, and the parts that show it.

import type { ChainLink, LinkEvent, Path, Run } from 'dots-and-boxes-client/chain-link';

import { html, setAttributes, setText } from '../base/dom.ts';
import { href } from '../base/route.ts';
import { cue, vibrate } from '../view/feedback.ts';
import { button, iconButton, iconLink } from '../view/controls.ts';
import { noticePlace } from '../view/notice-place.ts';
import { createQuestion } from '../view/question.ts';
import { animateDeal, animateLink } from './animate.ts';
import { createBoard, type Scene } from './board.ts';
import type { Challenge } from './challenges.ts';
import { createResultCard } from './result-card.ts';
import { NO_DRAFT, stepBack, stepTo } from './draft.ts';
import { KEYS, listenToKeys, listenToPointer, type Hand } from './input.ts';
import { createMeters } from './meters.ts';
import { describeLink, numberName } from './words.ts';

const NOT_SAVED = 'This browser is not saving your progress.';
const OVERTAKEN = 'This puzzle has moved on in another tab. Here is where it stands.';

function newsOf(events: readonly LinkEvent[]): string | undefined {
  if (events.some((event) => event.type === 'shuffled')) return 'No link was left, so the board shuffled.';
  const raised = events.find((event) => event.type === 'raised');
  return raised && `Numbers below ${numberName(raised.lowest)} leave the board.`;
}

const spell = (path: Path): string => path.map(([x, y]) => `column ${x + 1} row ${y + 1}`).join(', ');

export interface Play {
  element: HTMLElement;
  /** Asks the challenge again what to say and offer, if the run is over. */
  showEnding: () => void;
}

/** `onEnd` runs when a run finishes. */
export function createPlay(rules: ChainLink, challenge: Challenge, onEnd?: () => void): Play {
  /** The save as this tab last read or wrote it. */
  let known = challenge.resume();
  const first = known ?? challenge.deal();
  let scene: Scene = { run: first, draft: NO_DRAFT, hint: [], cursor: [0, 0], finger: undefined };
  /** Shown while no link is being drawn. */
  let news = challenge.lesson;

  const board = createBoard(first);
  const meters = createMeters(first);
  const resultCard = createResultCard();
  const question = createQuestion();
  const caption = html('span');
  const spoken = html('span', { class: 'unseen' });
  const status = html('p', { class: 'cl-status', role: 'status' }, caption, spoken);

  function update(change: Partial<Scene>): void {
    scene = { ...scene, ...change };
    const { run, draft, hint } = scene;
    board.render(scene);
    meters.render(run, draft.preview);
    setText(caption, draft.refusal ?? (draft.preview ? describeLink(run.mode, draft.preview) : news));
    setText(spoken, hint.length > 0 && draft.path.length === 0 ? ` From ${spell(hint)}.` : '');
    setAttributes(status, { 'data-tone': draft.refusal ? 'refused' : draft.preview && 'link' });
  }

  function showEnding(): void {
    if (scene.run.status === 'playing') return;
    const { next, ...ending } = challenge.ending(scene.run);
    board.grid.inert = true;
    resultCard.show({ ...ending, waysOn: [...(next ? [next] : []), { label: 'Play again', run: restart }] });
  }

  function moveOn(run: Run, said: string, path?: Path): void {
    news = challenge.keep(run, path) ? said : NOT_SAVED;
    known = challenge.resume();
    update({ run, draft: NO_DRAFT, hint: [] });
  }

  /** Takes up a run that another tab has saved, which a move here would overwrite. Says whether there was one. */
  function catchUp(): boolean {
    const saved = challenge.resume();
    if (saved === undefined || saved.packed === known?.packed) return false;
    known = saved;
    news = OVERTAKEN;
    resume();
    update({ run: saved, draft: NO_DRAFT, hint: [] });
    showEnding();
    return true;
  }

  function resume(): void {
    question.render(undefined);
    resultCard.hide();
    board.grid.inert = false;
    board.grid.focus({ preventScroll: true });
  }

  function restart(): void {
    if (catchUp()) return;
    moveOn(challenge.deal(), challenge.lesson);
    resume();
    animateDeal(board, scene.run);
  }

  function askToRestart(): void {
    const no = { label: 'Keep playing', run: resume };
    const yes = { label: 'Start over', run: restart };
    if (scene.run.status !== 'playing' || scene.run.moves === 0) restart();
    else question.render({ text: 'Start over? This run will be lost.', no, yes });
  }

  function release(): void {
    const {
      run: before,
      draft: { path, preview },
    } = scene;
    const last = path.at(-1);
    if (!preview || !last) {
      hand.cancel();
      return;
    }
    if (catchUp()) return;
    const { run, events } = rules.link(before, path);
    moveOn(run, newsOf(events) ?? challenge.lesson, path);
    animateLink(board, before, events, last, preview.points);
    cue(run.status === 'playing' ? (preview.isLoop ? 'capture' : 'move') : challenge.ending(run).cheer ? 'win' : 'end');
    if (run.status === 'playing') return;
    showEnding();
    onEnd?.();
  }

  function hint(): void {
    const path = rules.hint(scene.run);
    const verdict = path && rules.check(scene.run, path);
    if (!path || !verdict?.ok) return;
    news = `Hint: ${describeLink(scene.run.mode, verdict)}.`;
    update({ hint: path, draft: NO_DRAFT, cursor: path[0] ?? scene.cursor });
  }

  const hand: Hand = {
    scene: () => scene,
    point: update,
    stepTo(cell) {
      const draft = stepTo(rules, scene.run, scene.draft, cell);
      if (draft.path.length > scene.draft.path.length) vibrate(draft.preview?.isLoop ? 30 : 6);
      update({ draft });
    },
    stepBack: () => update({ draft: stepBack(rules, scene.run, scene.draft) }),
    cancel: () => update({ draft: NO_DRAFT }),
    release,
    hint,
  };
  listenToPointer(board.grid, hand);
  listenToKeys(board.grid, hand);

  board.element.append(resultCard.element);
  const back = iconLink('All puzzles', 'back', href('chain-link'));
  const element = html(
    'div',
    { class: 'cl-play' },
    html('header', {}, back, html('h1', {}, challenge.title), iconButton('Restart', 'again', askToRestart)),
    meters.element,
    board.element,
    html('footer', {}, status, button('Hint', hint, { icon: 'hint' })),
    noticePlace,
    html('p', { id: 'cl-keys', class: 'note' }, KEYS),
    question.element,
  );
  element.style.setProperty('--columns', String(first.width));
  element.style.setProperty('--rows', String(first.height));

  update({});
  if (first.status === 'playing') requestAnimationFrame(() => animateDeal(board, first));
  else showEnding();
  return { element, showEnding };
}
