// What the person here can do besides drawing an edge. Whether each can be done is the engine's to say.

import type { Seat, WildDotsPosition } from 'dots-and-boxes-client/engine';

import { capitalised } from '../../base/format.ts';
import { effectOf } from './cards.ts';

export interface Answer {
  move: string;
  label: string;
  /** What it does, or why it cannot be done now. */
  detail: string;
  isLegal: boolean;
}

/** By the engine's name for its refusal. */
const REASONS: Record<string, string> = {
  NotTheirSquare: 'Not their square',
  CannotShield: 'Useless on a Sapper',
  CardSpent: 'Played already',
  InvalidHand: 'Two is the limit',
};

export const isFull = ({ owners }: WildDotsPosition): boolean => !owners.includes(null);

function reason(position: WildDotsPosition, seat: Seat, card: string, refusal: string): string {
  if (refusal === 'NothingToAnswer') return card === 'shield' ? 'No Mine to undo' : vetoReason(position);
  if (refusal === 'CannotPass') return isFull(position) ? 'No turn to skip' : 'Your turn has begun';
  return REASONS[refusal] ?? (position.turn === seat && !position.mayDraw ? 'Answer first' : 'Not your move');
}

const vetoReason = ({ decision }: WildDotsPosition): string =>
  decision === 'mine' ? 'Useless on a Mine' : 'Nothing to undo';

function allow(position: WildDotsPosition): Answer {
  const done = position.winningMines.length > 0 ? 'Gives up the win' : 'Counts the board';
  const [label, detail] = isFull(position) ? ['Done', done] : ['Allow', 'Lets it stand'];
  return { move: 'allow', label, detail, isLegal: true };
}

/**
 * The seat's three cards and then Allow. Each keeps its place for the whole game, so that none slides under a finger.
 * A place is empty once its card is played. Allow's is empty while an edge can be drawn, since the edge allows too.
 */
export function answersOf(
  position: WildDotsPosition,
  seat: Seat,
  refusalOf: (move: string) => string | undefined,
): (Answer | undefined)[] {
  const { sealed, played } = position.hands[seat];
  const held = sealed.filter((card) => card !== null);
  const cards = [...held, ...played].sort().map((card, place, all) => {
    const copiesBefore = place - all.indexOf(card);
    if (held.filter((each) => each === card).length <= copiesBefore) return undefined;
    const refusal = refusalOf(card);
    const detail = refusal === undefined ? effectOf(card) : reason(position, seat, card, refusal);
    return { move: card, label: capitalised(card), detail, isLegal: refusal === undefined };
  });
  const mustAllow = !position.mayDraw && refusalOf('allow') === undefined;
  return [cards[0], cards[1], cards[2], mustAllow ? allow(position) : undefined];
}
