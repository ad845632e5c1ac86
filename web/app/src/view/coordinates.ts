import { html, type Child } from '../base/dom.ts';

/** The font's O is as narrow as its zero, so that `O10` would read as a number. */
export const withRoundO = (name: string): Child[] =>
  name.split(/(O)(?![a-z])/).map((part) => (part === 'O' ? html('span', { class: 'round-o' }, part) : part));
