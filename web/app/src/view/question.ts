// A question that must be answered before anything else: "Resign?", "Start over?".

import { html, setAttributes, setChildren, type Widget } from '../base/dom.ts';
import { lastTapY } from '../base/taps.ts';
import { button } from './controls.ts';

interface Answer {
  label: string;
  run: () => unknown;
}

export interface Question {
  text: string;
  /** What a yes would cost. */
  detail?: string;
  /** Changes nothing. It has the focus at first, and Escape or a tap outside gives it too. */
  no: Answer;
  yes: Answer;
}

/** Shows the question that it is given, and none for `undefined`. Its element must be in the document by then. */
export function createQuestion(): Widget<Question | undefined> {
  const card = html('div', { class: 'card' });
  const element = html('dialog', { class: 'question', role: 'alertdialog' }, card);
  let asked: Question | undefined;

  element.addEventListener('cancel', () => asked?.no.run());
  element.addEventListener('click', ({ target }) => target === element && asked?.no.run());
  // A browser lets Tab out of a dialog, into its own bars.
  element.addEventListener('keydown', (event) => {
    if (event.key !== 'Tab') return;
    event.preventDefault();
    card.querySelector<HTMLElement>('button:not(:focus)')?.focus();
  });

  /** However slow a double tap is, its second half finds no answer under it. */
  function openAwayFromFinger(): void {
    setAttributes(element, { 'data-side': false });
    element.showModal();
    const { top, bottom } = element.getBoundingClientRect();
    const y = lastTapY() ?? -1;
    if (y >= top && y <= bottom) setAttributes(element, { 'data-side': y > innerHeight / 2 ? 'top' : 'bottom' });
  }

  function render(question: Question | undefined): void {
    asked = question;
    if (question === undefined) {
      if (element.open) element.close();
      return;
    }
    const { text, detail, no, yes } = question;
    setAttributes(element, { 'aria-label': text, 'aria-description': detail });
    setChildren(card, JSON.stringify(question), () => [
      html('p', { class: 'asked' }, text),
      detail !== undefined && html('p', {}, detail),
      html(
        'div',
        { class: 'pair' },
        button(no.label, () => asked?.no.run(), { kind: 'primary' }),
        button(yes.label, () => asked?.yes.run()),
      ),
    ]);
    if (!element.open) openAwayFromFinger();
  }

  return { element, render };
}
