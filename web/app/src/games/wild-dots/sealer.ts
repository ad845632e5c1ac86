// Choosing a hand, in the place of the empty board: a Mine for each square tapped, and the other cards below.

import { box, html, setAttributes, setChildren, setText, type Widget } from '../../base/dom.ts';
import { capitalised, count } from '../../base/format.ts';
import { upTo } from '../../base/numbers.ts';
import type { Size } from '../kit.ts';
import { cardButton, effectOf, isMine } from './cards.ts';

const HAND = 3;
const OTHERS = ['pass', 'shield', 'veto'];

function guideTo(picks: readonly string[]): string {
  if (picks.length < HAND) return 'Tap a square to hide a Mine. If they win it, you can take it and theirs beside it.';
  const full = 'Your hand is full. Tap a card to put it back.';
  return picks.some(isMine) ? full : `${full} You may play only two of these.`;
}

interface Sealing {
  size: Size;
  /** A hinted hand becomes the picks. */
  hint: unknown;
}

/** It shows while it is given something. */
export function createSealer(play: (move: string) => void): Widget<Sealing | undefined> {
  let picks: string[] = [];
  let lastHint: unknown;
  const toggles = new Map<string, HTMLElement>();
  const guide = html('p', { 'aria-live': 'polite' });
  const squares = html('div', { class: 'wild-squares', role: 'group', 'aria-label': 'Mines' });
  const seal = html('button', { type: 'button', class: 'button primary wild-seal' });
  seal.addEventListener('click', () => picks.length === HAND && play(`seal ${picks.join(' ')}`));

  function show(): void {
    const missing = HAND - picks.length;
    for (const [card, button] of toggles) {
      const isPicked = picks.includes(card);
      setAttributes(button, {
        'aria-pressed': String(isPicked),
        'aria-disabled': missing === 0 && !isPicked && 'true',
      });
    }
    setAttributes(seal, { 'aria-disabled': missing > 0 && 'true' });
    const wanted = `Choose ${count(missing, missing === HAND ? 'secret card' : 'more card')}`;
    setText(seal, missing > 0 ? wanted : `Seal ${picks.map(capitalised).join(', ')}`);
    setText(guide, guideTo(picks));
  }

  function toggle(card: string, label: string, detail?: string): HTMLElement {
    function pick(): void {
      picks = picks.includes(card) ? picks.filter((each) => each !== card) : [...picks, card];
      show();
    }
    const button = cardButton(label, pick, detail);
    toggles.set(card, button);
    return button;
  }

  function layOut([width, height]: Size): HTMLElement[] {
    squares.style.gridTemplate = `repeat(${height - 1}, minmax(0, 1fr)) / repeat(${width - 1}, minmax(0, 1fr))`;
    const names = upTo(height - 1).flatMap((y) => upTo(width - 1).map((x) => `${'ABCDEFG'.charAt(x)}${y + 1}`));
    return names.map((name) => toggle(`mine ${name}`, name));
  }

  const others = box('wild-others', ...OTHERS.map((card) => toggle(card, capitalised(card), effectOf(card))));
  const element = html(
    'section',
    { class: 'wild-cover wild-sealer', 'aria-label': 'Seal three cards' },
    guide,
    squares,
    others,
    seal,
  );

  function render(sealing: Sealing | undefined): void {
    const { size, hint } = sealing ?? {};
    element.hidden = size === undefined;
    if (hint !== lastHint && typeof hint === 'string') picks = hint.match(/mine \w+|pass|shield|veto/g) ?? [];
    lastHint = hint;
    if (size === undefined) picks = [];
    else setChildren(squares, String(size), () => layOut(size));
    show();
  }

  return { element, render };
}
