// The cards in words, and their buttons.

import { html } from '../../base/dom.ts';

export const HELP = [
  'Each player seals three cards. Of Pass, Shield and Veto, only two can be played.',
  'Mine: once your opponent owns its square, take that and their squares beside it. Play it on your turn, which goes on, or at the end.',
  'Pass: skip your whole turn.',
  'Shield: undo a Mine.',
  'Veto: undo a turn, a Pass, a Shield or a Veto. A vetoed turn must begin with another edge.',
  'You are asked to answer whenever you hold a card, even one that cannot, so that nobody can tell what you hold.',
];

const EFFECTS: Record<string, string> = {
  mine: 'Takes their squares',
  pass: 'Skips your turn',
  shield: 'Undoes a Mine',
  veto: 'Undoes a turn or card',
};

export const isMine = (card: string): boolean => card.startsWith('mine');

/** What a card does, in words that fit on it. */
export const effectOf = (card: string): string => EFFECTS[isMine(card) ? 'mine' : card] ?? '';

/** `detail` says what the card does or, while it is disabled, why it cannot be chosen. */
export function cardButton(label: string, run: () => void, detail?: string): HTMLButtonElement {
  const parts = [html('span', {}, label), detail !== undefined && html('small', {}, detail)];
  const button = html('button', { type: 'button', class: 'button plain wild-card' }, ...parts);
  button.addEventListener('click', () => button.getAttribute('aria-disabled') !== 'true' && run());
  return button;
}
