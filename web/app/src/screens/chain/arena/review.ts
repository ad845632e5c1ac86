// The stake, the fee and the rating, shown before anything is signed.

import type { Quote } from 'dots-and-boxes-client';
import { CodeMayLapse, formatAmount, inStroops, payoutOf, type ArenaGame } from 'dots-and-boxes-client/arena';

import { html, setAttributes, type Child } from '../../../base/dom.ts';
import { xlm } from '../../../base/format.ts';
import { ACCOUNT, InputProblem } from '../../../base/problem.ts';
import { hasRelays } from '../../../store/config.ts';
import { isInstantByDefault } from '../../../store/settings.ts';
import { button, card, note, row } from '../../../view/controls.ts';
import type { Visit } from './visit.ts';
import { absenceWarning, roughly, stakeName } from './words.ts';

/** A player who could not pay for a move would lose the stake on time. */
const KEPT_FOR_MOVES = 10_000_000n;
/** The button may appear under the finger that asked for the review. */
const ARMING_MILLISECONDS = 700;

export type Fact = readonly [name: string, value: string | Node];

export const facts = (list: readonly (Fact | false)[]): HTMLElement =>
  html(
    'dl',
    { class: 'arena-facts' },
    ...list.map((fact) => fact && html('div', {}, html('dt', {}, fact[0]), html('dd', {}, fact[1]))),
  );

export interface Deal {
  game: ArenaGame;
  stake: bigint;
  moveSeconds: number;
  player: string;
  /** Null while anyone may accept. */
  opponent: string | null;
  quote: () => Promise<Quote>;
}

export interface Review extends Pick<Deal, 'stake' | 'moveSeconds' | 'opponent'> {
  quote: Quote;
  unratedUntil: number | null;
  hasAnswerWindow: boolean;
}

/** Simulation takes no fee from the account, so it passes a stake that leaves nothing for one. */
export async function requireFunds({ client, arena }: Visit, { stake, player }: Deal, fee = 0n): Promise<void> {
  const balance = await client.network.balance(player);
  const lumens = inStroops(stake, arena.token) ?? 0n;
  const fees = fee + (stake > 0n ? KEPT_FOR_MOVES : 0n);
  if (balance === null || balance >= lumens + fees) return;
  const forMoves = stake > 0n ? `, and ${xlm(KEPT_FOR_MOVES)} left for your moves` : '';
  const needs = `${lumens > 0n ? `the ${xlm(lumens)} stake, ` : ''}the network fee${fee > 0n ? ` of ${xlm(fee)}` : ''}`;
  throw new InputProblem(`Your account can spend ${xlm(balance)}, which is too little for ${needs}${forMoves}.`, [
    ACCOUNT,
  ]);
}

/** Rejects as the call would, and if the player cannot afford it. Code that needs rent first is given, not thrown. */
export async function prepareReview(visit: Visit, deal: Deal): Promise<Review | CodeMayLapse> {
  const { stake, moveSeconds, player, opponent } = deal;
  await requireFunds(visit, deal);
  const quote = await deal.quote().catch((error: unknown) => {
    if (error instanceof CodeMayLapse) return error;
    throw error;
  });
  if (quote instanceof CodeMayLapse) return quote;
  await requireFunds(visit, deal, quote.fee);
  const unratedUntil = opponent === null ? null : await visit.arena.getUnratedUntil(player, opponent);
  const hasAnswerWindow = hasRelays(visit.network) && (await visit.arena.hasAnswerWindow(deal.game));
  return { stake, moveSeconds, opponent, quote, unratedUntil, hasAnswerWindow };
}

/** For the `catch` of a stake whose review was left open for so long that the code has come to need rent. */
export function reviewAgain(error: unknown): never {
  throw error instanceof CodeMayLapse
    ? new InputProblem(`${error.message} Review the stake again to extend it.`)
    : error;
}

function rating({ opponent, unratedUntil }: Review, now: number): [fact: string, why?: string] {
  if (opponent === null)
    return ['Rated', 'It is unrated if you began a rated match with whoever accepts in the day before.'];
  if (unratedUntil === null) return ['Rated'];
  return ['Unrated', `A pair is rated once a day. Your next rated match can start in ${roughly(unratedUntil - now)}.`];
}

export interface Confirmation {
  /** The button's words: after "Stake 5 XLM and", and alone for a match without a stake. */
  verbs: [staked: string, free: string];
  confirm: () => unknown;
}

/** The card takes the focus, so that it is read out before its button is reached. */
export function showForSigning(
  place: HTMLElement,
  title: string,
  parts: Child[],
  label: string,
  run: () => unknown,
): void {
  const sign = button(label, run, { kind: 'primary' });
  setAttributes(sign, { 'aria-disabled': 'true' });
  setTimeout(() => setAttributes(sign, { 'aria-disabled': false }), ARMING_MILLISECONDS);
  const element = card(title, ...parts, row(sign));
  element.tabIndex = -1;
  place.replaceChildren(element);
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: 'nearest' });
}

export function showReview(place: HTMLElement, visit: Visit, review: Review, { verbs, confirm }: Confirmation): void {
  const [{ stake, quote, moveSeconds, hasAnswerWindow }, { token }] = [review, visit.arena];
  const staked = stake > 0n;
  const isInstant = hasRelays(visit.network) && isInstantByDefault(review) && (hasAnswerWindow || !staked);
  const warning = absenceWarning(moveSeconds, staked ? 'your stake' : 'the game', hasAnswerWindow);
  const [rated, why] = rating(review, visit.now());
  const label = staked ? `Stake ${formatAmount(stake, token)} and ${verbs[0]}` : verbs[1];
  const parts = [
    facts([
      ['Your stake', stakeName(stake, token)],
      staked && ['The winner takes', formatAmount(payoutOf('won', stake), token)],
      ['Network fee, at most', xlm(quote.fee)],
      ['The match is', rated],
      inStroops(stake, token) === undefined && ['Token contract', token.address],
    ]),
    quote.restores && note('This fee is higher than usual, because it brings part of the arena back from the archive.'),
    staked &&
      note(
        'You lose your stake if you lose, resign at any point, or miss a deadline after both sides have moved. ' +
          'A draw refunds both stakes, and so does a deadline missed before then. The arena takes no cut.',
      ),
    isInstant && note(`Moves are instant if both players allow it. Stay until the result is final. ${warning}`),
    note(`Each move ${isInstant ? 'on chain ' : ''}has a small network fee too. ${why ?? ''}`.trim()),
  ];
  showForSigning(place, 'Before you sign', parts, label, confirm);
}
