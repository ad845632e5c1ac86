// Ways to move with no pointing and no arrow keys: typing, and a list for a screen reader on a phone or switch control.

import type { Move } from 'dots-and-boxes-client/engine';

import { patch } from '../base/cell.ts';
import { box, html, setAttributes, setChildren, setText } from '../base/dom.ts';
import { messageOf, Problem } from '../base/problem.ts';
import type { Hand } from '../games/gestures.ts';
import type { Mover } from '../match/controller.ts';
import { personMayMove } from '../match/scene.ts';
import { button, drawer, field } from '../view/controls.ts';
import { form, submit, textInput } from '../view/form.ts';

const HAS_KEYBOARD = '(min-width: 1000px) and (pointer: fine)';

function typedMove({ engine, scene }: Mover, hand: Hand): HTMLElement {
  const input = textInput({
    'aria-label': 'Type a move',
    enterkeyhint: 'go',
    'aria-describedby': 'move-refusal move-help',
  });
  const refusal = html('p', { id: 'move-refusal', class: 'note', 'aria-live': 'assertive' });
  const help = html('p', { id: 'move-help', class: 'note' }, engine.howToMove(hand.position().game));

  function refuse(message: string): void {
    setText(refusal, message);
    help.hidden = message.includes(help.textContent);
    setAttributes(input, { 'aria-invalid': message !== '' && 'true' });
  }

  function play(): void {
    try {
      if (!personMayMove(scene.get())) throw new Problem('It is not your move.');
      for (const move of engine.readMoves(hand.position(), input.value)) hand.play(move);
      input.value = '';
      refuse('');
    } catch (error) {
      refuse(messageOf(error));
    }
  }

  input.addEventListener('input', () => refuse(''));
  const entry = form('typed-move', play, box('field', input), submit('Move', 'plain'), refusal, help);
  const element = drawer('Type a move', entry);
  element.open = matchMedia(HAS_KEYBOARD).matches;
  return element;
}

function moveList({ engine, scene }: Mover, hand: Hand, signal: AbortSignal): HTMLElement {
  const select = html('select');
  const option = (move: Move): HTMLElement => html('option', { value: engine.moveName(move) }, hand.describe(move));
  const play = (): void => {
    const move = engine.legalMoves(hand.position()).find((open) => engine.moveName(open) === select.value);
    if (move === undefined) patch(scene, { nudge: 'Pick an open move first.' });
    else hand.play(move);
  };
  const element = drawer('Pick a move from a list', field('Open moves', select), button('Play this move', play));

  function render(): void {
    if (!element.open) return;
    const picked = select.length > 0 ? select.value : undefined;
    const position = hand.position();
    setChildren(select, JSON.stringify(position.moves), () => engine.legalMoves(position).map(option));
    // A pick that is no longer open leaves nothing picked, so that the button never plays another move in its place.
    if (picked !== undefined && select.value !== picked) select.value = picked;
  }

  element.addEventListener('toggle', render);
  scene.watch(render, signal);
  return element;
}

export function createMoveEntry(controller: Mover, hand: Hand, signal: AbortSignal): HTMLElement {
  const element = box('stack', typedMove(controller, hand), moveList(controller, hand, signal));
  controller.scene.watch(({ state }) => setAttributes(element, { hidden: state.outcome !== null }), signal);
  return element;
}
