// The choice of a bot. One that lacks its opening book is not among them, and a note says so.

import { fetchBook, NO_BOOK, PERFECT } from '../base/book.ts';
import { cell } from '../base/cell.ts';
import { box, setAttributes, setChildren, setText, type Child } from '../base/dom.ts';
import { capitalised } from '../base/format.ts';
import type { Bots } from '../games/kit.ts';
import { button, choice, note } from '../view/controls.ts';

/** More levels than this do not fit in one row of a phone. */
const MOST_IN_A_ROW = 4;

const book = cell<'unasked' | 'coming' | 'here' | 'missing'>('unasked');

async function download(): Promise<void> {
  book.set('coming');
  book.set(
    await fetchBook().then(
      () => 'here' as const,
      () => 'missing' as const,
    ),
  );
}

/** Fetches the book, if one of these levels needs it and no earlier screen has. */
export function prepareLevels(levels: readonly string[]): void {
  if (levels.includes(PERFECT) && book.get() === 'unasked') void download();
}

/** The levels, and under them the words on the chosen one. A screen reader gets each level's words with its name. */
export function levelPicker(
  levels: readonly string[],
  words: Bots['words'],
  chosen: string,
  choose: (level: string) => void,
): HTMLElement {
  const about = note(words[chosen] ?? '');
  const picker = choice('Bot, weakest first', levels, capitalised, chosen, (level) => {
    setText(about, words[level] ?? '');
    choose(level);
  });
  const radios = picker.querySelectorAll('input');
  for (const [at, level] of levels.entries()) radios[at]?.setAttribute('aria-description', words[level] ?? '');
  setAttributes(picker, { 'data-grid': levels.length > MOST_IN_A_ROW });
  picker.append(about);
  return picker;
}

/** `pick` builds the control for the levels that can play. */
export function levelChoice(levels: string[], pick: (levels: string[]) => Child, signal: AbortSignal): HTMLElement {
  if (!levels.includes(PERFECT)) return box('stack', pick(levels));
  const element = box('stack');
  book.watch((now) => {
    setChildren(element, now, () => [
      pick(levels.filter((level) => level !== PERFECT || now === 'here')),
      now === 'coming' && note('The perfect bot is offered once its opening book (1.8 MB) has come.'),
      now === 'missing' && note(NO_BOOK),
      now === 'missing' && button('Download the book', download),
    ]);
  }, signal);
  return element;
}
