// The line beside the board: which cards the opponent has played, and what there is to decide.

import type { WildDotsPosition } from 'dots-and-boxes-client/engine';

import { capitalised, count } from '../../base/format.ts';
import type { Seen } from '../kit.ts';
import { isFull, type Answer } from './answers.ts';

type Decision = NonNullable<WildDotsPosition['decision']>;

/** Each follows "Ring may". */
const CHOICES: Record<Decision, string> = {
  pick: 'pick a character',
  seal: 'seal three cards',
  move: '',
  turn: 'veto that turn',
  pass: 'veto that Pass',
  mine: 'shield that Mine',
  shield: 'veto that Shield',
  veto: 'veto that Veto',
  'last-call': 'play a Mine before the count',
};

const isCard = (move: unknown): move is string => typeof move === 'string' && /^(mine|pass|shield|veto)/.test(move);

function cardNews({ position: { moves, movers, taken }, names }: Seen<'wild-dots'>, index: number): string {
  const [card, answered, squares] = [moves[index], moves[index - 1], taken[index] ?? 0];
  if (!isCard(card)) return '';
  const played = `${names[movers[index] ?? 0]} played ${capitalised(card)}`;
  if (card === 'pass') return `${played} and drew nothing.`;
  if (squares > 0) return `${played} and took ${card.startsWith('mine') ? '' : 'back '}${count(squares, 'square')}.`;
  return `${played} and undid the ${isCard(answered) ? capitalised(answered) : 'turn'}.`;
}

/** Each card since the viewer last did more than allow. A spectator is told of the last mover's. */
export function news(seen: Seen<'wild-dots'>): string {
  const { moves, movers } = seen.position;
  const isOwn = (index: number): boolean =>
    seen.viewer === undefined ? movers[index] !== movers.at(-1) : movers[index] === seen.viewer;
  const since = moves.findLastIndex((move, index) => isOwn(index) && move !== 'allow');
  const told = moves.map((_, index) => (index > since ? cardNews(seen, index) : ''));
  return told.filter(Boolean).join(' ');
}

/** `answers` are the viewer's. */
export function question({ position, names, viewer, open }: Seen<'wild-dots'>, answers: readonly Answer[]): string {
  const choice = CHOICES[position.decision ?? 'move'];
  if (position.turn !== viewer) return choice && `${names[position.turn]} may ${choice}.`;
  if (!open) return '';
  const cards = [...new Set(answers.filter(({ isLegal, move }) => isLegal && move !== 'allow').map((it) => it.label))];
  if (position.winningMines.length > 0) {
    return `Last call: ${position.winningMines.map(capitalised).join(', then ')} would win, unless it is answered.`;
  }
  if (position.mayDraw) {
    const next = position.vetoed ? 'Begin with another edge' : 'Move';
    if (cards.includes('Veto')) return `${next}, or ${choice}.`;
    return position.vetoed ? `${next}.` : '';
  }
  const allow = isFull(position) ? 'Done' : 'Allow';
  if (cards.length > 0) return `Play ${cards.join(' or ')}, or press ${allow}.`;
  return answers.length > 0 ? `No card of yours can be played. Press ${allow}.` : '';
}
