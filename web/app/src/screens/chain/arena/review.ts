// The stake and the fee, shown before anything is signed.

import type { Quote } from 'dots-and-boxes-client';
import { formatAmount, type Token } from 'dots-and-boxes-client/arena';

import { html } from '../../../base/dom.ts';
import { xlm } from '../../../base/format.ts';
import { button, card, note, row } from '../../../view/controls.ts';
import { stakeName } from './words.ts';

export type Fact = readonly [name: string, value: string];

export const facts = (list: readonly (Fact | false)[]): HTMLElement =>
  html(
    'dl',
    { class: 'arena-facts' },
    ...list.map((fact) => fact && html('div', {}, html('dt', {}, fact[0]), html('dd', {}, fact[1]))),
  );

export interface Review {
  stake: bigint;
  token: Token;
  quote: Quote;
  /** The button's words: after "Stake 5 XLM and", and alone for a match without a stake. */
  verbs: [staked: string, free: string];
  confirm: () => unknown;
}

/** The card takes the focus, so that it is read out before its button is reached. */
export function showReview(place: HTMLElement, { stake, token, quote, verbs, confirm }: Review): void {
  const staked = stake > 0n;
  const label = staked ? `Stake ${formatAmount(stake, token)} and ${verbs[0]}` : verbs[1];
  const review = card(
    'Before you sign',
    facts([
      ['Your stake', stakeName(stake, token)],
      staked && ['The winner takes', formatAmount(2n * stake, token)],
      ['Network fee, at most', xlm(quote.fee)],
      staked && token.symbol !== 'XLM' && ['Token contract', token.address],
    ]),
    quote.restores && note('This fee is higher than usual, because it brings part of the arena back from the archive.'),
    note(
      staked
        ? 'Miss a move’s deadline and you lose your stake. A draw, or a match in which one side never moves, refunds both. The arena takes no cut; each move has a small network fee.'
        : 'Each move has a small network fee too.',
    ),
    row(button(label, confirm, { kind: 'primary' })),
  );
  review.tabIndex = -1;
  place.replaceChildren(review);
  review.focus();
}
