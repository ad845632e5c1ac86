// Both hands, and the decision that is open: its question, and a button for each answer.

import type { Seat, WildDotsPosition } from 'dots-and-boxes-client/engine';

import { box, html, setAttributes, setChildren, setText, type Child } from '../../base/dom.ts';
import { capitalised } from '../../base/format.ts';
import { emblem } from '../../base/icons.ts';
import type { Hand } from '../gestures.ts';
import type { Panel, Seen } from '../kit.ts';
import { cardButton, HELP } from './cards.ts';
import { createSealer } from './sealer.ts';

type Decision = NonNullable<WildDotsPosition['decision']>;

/** Each follows "You may", or "Ring may". */
const QUESTIONS: Record<Decision, string> = {
  pick: 'pick a character.',
  seal: 'seal three cards.',
  move: '',
  turn: 'veto that turn',
  pass: 'veto that Pass',
  mine: 'shield that Mine',
  shield: 'veto that Shield',
  veto: 'veto that Veto',
  'last-call': 'play a Mine before the count.',
};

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
  const [question, answers, hands] = [
    html('p', { class: 'wild-question', 'aria-live': 'polite' }),
    box('wild-answers'),
    box('stack'),
  ];
  const picker = html('section', { class: 'wild-cover wild-picker', 'aria-label': 'Pick a character', hidden: true });
  const help = html(
    'details',
    { class: 'drawer' },
    html('summary', {}, 'The cards'),
    ...HELP.map((line) => html('p', { class: 'note' }, line)),
  );
  const isLegal = (move: string): boolean => hand.refusal(move) === undefined;

  /** A player whose move is next needs no Allow: the move itself lets the last action stand. */
  function mayJustMove({ moves, drawn, dots: [width, height] }: WildDotsPosition): boolean {
    const isFull = drawn.length === 2 * width * height - width - height;
    const edge = moves.find((move) => Array.isArray(move));
    return !isFull && edge !== undefined && hand.refusal(edge) !== 'AnswerFirst';
  }

  function ask({ position, names, viewer, open }: Seen<'wild-dots'>): string {
    const words = QUESTIONS[position.decision ?? 'move'];
    if (words === '') return open && position.vetoed ? 'Vetoed. Begin with another edge.' : '';
    if (position.turn !== viewer) return `${names[position.turn]} may ${words.replace(/\.?$/, '.')}`;
    if (!open) return '';
    if (words.endsWith('.')) return `You may ${words}`;
    // An edge shows on the board, but a card would pass unseen.
    const last = position.moves.at(-1);
    const news = typeof last === 'string' ? `${names[viewer === 0 ? 1 : 0]} played ${capitalised(last)}. ` : '';
    const canAnswer = position.hands[viewer].sealed.some(
      (card) => card !== null && /^(veto|shield)$/.test(card) && isLegal(card),
    );
    if (mayJustMove(position)) return news + (canAnswer ? `Move, or ${words}.` : '');
    return news + (canAnswer ? `You may ${words}.` : 'No card of yours answers that.');
  }

  /** Each card keeps its place for the whole game, so that none slides under a finger. */
  function buttons({ position, viewer, open, over, hint }: Seen<'wild-dots'>): Child[] {
    if (over || viewer === undefined) return [];
    const { sealed, played } = position.hands[viewer];
    if (sealed.length + played.length === 0) return [];
    const cards = [...sealed, ...played].filter((card) => card !== null).sort();
    const isFull = position.owners.every((owner) => owner !== null);
    return [...cards, 'allow'].map((move) => {
      const isOn =
        open === true && isLegal(move) && (move === 'allow' ? !mayJustMove(position) : sealed.includes(move));
      const button = cardButton(move === 'allow' && isFull ? 'Done' : capitalised(move), () => isOn && hand.play(move));
      setAttributes(button, { 'aria-disabled': !isOn && 'true' });
      return marked(button, move === hint);
    });
  }

  function render(seen: Seen<'wild-dots'>): void {
    const { position, names, viewer, open, over, hint } = seen;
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
    setChildren(answers, key, () => {
      const isLost = viewer !== undefined && position.hands[viewer].sealed.includes(null);
      const lost = isLost ? ' Your cards were sealed on another device, and cannot be played here.' : '';
      setText(question, over || isSealing || !picker.hidden ? '' : `${ask(seen)}${lost}`.trim());
      return buttons(seen);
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

  const element = box('stack wild-panel', answers, question, hands, help);
  return { element, cover: html('div', {}, picker, sealer.element), render };
}
