// Both hands, a button for each answer, and a line on what has happened and what is asked.

import type { Seat, WildDotsPosition } from 'dots-and-boxes-client/engine';

import { box, html, setAttributes, setChildren, setText, type Child } from '../../base/dom.ts';
import { capitalised } from '../../base/format.ts';
import { emblem } from '../../base/icons.ts';
import type { Hand } from '../gestures.ts';
import type { Panel, Seen } from '../kit.ts';
import { answersOf, type Answer } from './answers.ts';
import { cardButton, HELP } from './cards.ts';
import { createSealer } from './sealer.ts';
import { news, question } from './words.ts';

const TAKEN_BACK = 'The takeback undid both hands.';

const hasHand = ({ hands }: WildDotsPosition, seat: Seat): boolean =>
  hands[seat].sealed.length + hands[seat].played.length > 0;

function chips({ hands, powers }: WildDotsPosition, seat: Seat): Child[] {
  const { character, sealed, played } = hands[seat];
  const power = powers.find(([name]) => name === character)?.[1];
  return [
    character !== null &&
      html('span', { class: 'wild-character' }, html('b', {}, capitalised(character)), `: ${power}`),
    ...sealed.map((card) =>
      card === null
        ? html('span', { class: 'wild-chip face-down', role: 'img', 'aria-label': 'A sealed card' }, '?')
        : html('span', { class: 'wild-chip' }, capitalised(card)),
    ),
    ...played.map((card) =>
      html('s', { class: 'wild-chip' }, capitalised(card), html('span', { class: 'unseen' }, ', played')),
    ),
  ];
}

function marked(button: HTMLElement, isHinted: boolean): HTMLElement {
  button.classList.toggle('primary', isHinted);
  return button;
}

export function createPanel(hand: Pick<Hand<'wild-dots'>, 'play' | 'refusal'>): Panel<'wild-dots'> {
  const sealer = createSealer((move) => hand.play(move));
  const line = html('p', { class: 'wild-question', 'aria-live': 'polite' });
  const buttons = box('wild-answers');
  const hands = box('stack');
  const picker = html('section', { class: 'wild-cover wild-picker', 'aria-label': 'Pick a character', hidden: true });
  const help = html(
    'details',
    { class: 'drawer' },
    html('summary', {}, 'The cards'),
    ...HELP.map((text) => html('p', { class: 'note' }, text)),
  );
  let before: Seen<'wild-dots'> | undefined;
  let isTakenBack = false;

  function answerButton({ move, label, detail, isLegal }: Answer, { position, hint }: Seen<'wild-dots'>): HTMLElement {
    const button = cardButton(label, () => hand.play(move), detail);
    setAttributes(button, { 'aria-disabled': !isLegal && 'true' });
    return marked(button, isLegal && move === (hint ?? position.winningMines[0]));
  }

  /** In play, a hand goes only by a takeback. That is told until the viewer seals again, even if the opponent has. */
  function noteTakeback(seen: Seen<'wild-dots'>): void {
    const { position, viewer, over } = seen;
    const wasInPlay = before?.over === false;
    const isWiped = ([0, 1] as const).some(
      (seat) => wasInPlay && before && hasHand(before.position, seat) && !hasHand(position, seat),
    );
    isTakenBack = (isTakenBack || isWiped) && !over && viewer !== undefined && !hasHand(position, viewer);
    before = seen;
  }

  function render(seen: Seen<'wild-dots'>): void {
    const { position, names, viewer, open, over, hint } = seen;
    noteTakeback(seen);
    const isSealing = open === true && position.decision === 'seal';
    sealer.render(isSealing ? { size: position.dots, hint } : undefined);
    picker.hidden = !(open === true && position.decision === 'pick');
    setChildren(picker, String(hint), () => [
      html('p', {}, 'Pick a character. Your opponent sees which.'),
      ...position.powers.map(([name, power]) =>
        marked(
          cardButton(capitalised(name), () => hand.play(`pick ${name}`), power),
          hint === `pick ${name}`,
        ),
      ),
    ]);
    const key = JSON.stringify([position.moves, position.firstSeat, names, viewer, open, over, hint]);
    setChildren(buttons, key, () => {
      const isPlaying = !over && viewer !== undefined;
      const refusalOf = (move: string): string | undefined => (open ? hand.refusal(move) : 'NotYourTurn');
      const places = isPlaying ? answersOf(position, viewer, refusalOf) : [];
      const answers = places.filter((answer) => answer !== undefined);
      const isLost = isPlaying && position.hands[viewer].sealed.includes(null);
      const sentences = [
        isTakenBack && TAKEN_BACK,
        news(seen),
        !over && question(seen, answers),
        isLost && 'Your cards were sealed on another device, and cannot be played here.',
      ];
      setText(line, sentences.filter(Boolean).join(' '));
      return answers.length === 0 ? [] : places.map((answer) => (answer ? answerButton(answer, seen) : html('span')));
    });
    setChildren(hands, key, () =>
      ([0, 1] as const).map((seat) => {
        const held = chips(position, seat).filter(Boolean);
        const label = {
          class: 'row wild-hand',
          'data-seat': seat,
          role: 'group',
          'aria-label': `Cards: ${names[seat]}`,
        };
        return held.length > 0 && html('div', label, emblem(seat), ...held);
      }),
    );
  }

  const element = box('stack wild-panel', buttons, line);
  const reference = box('stack wild-panel', hands, help);
  return { element, cover: html('div', {}, picker, sealer.element), reference, render };
}
