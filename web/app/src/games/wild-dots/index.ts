// Wild Dots is played on the board of Dots, so it is made from that game's kit.

import type { GameKit } from '../kit.ts';
import { createPanel } from './panel.ts';
import { asDots, isEdge, surfaceOn } from './surface.ts';

export function wildDots(dots: GameKit<'dots'>): GameKit<'wild-dots'> {
  return {
    name: 'Wild Dots',
    shortName: 'Wild Dots',
    pitch: 'Dots with three secret cards: lay a Mine, Pass, raise a Shield, or Veto a whole turn.',
    showcase: { game: 'wild-dots', dots: [4, 4], moves: ['seal pass veto mine B2', 'seal', ...dots.showcase.moves] },
    // A reply cannot be worked out ahead without the player's cards.
    bots: { ...dots.bots, words: { ...dots.bots.words, expert: 'Plays as well as it can.' }, pondering: undefined },
    terms: (size) => ({ game: 'wild-dots', dots: size }),
    sizeOf: (position) => position.dots,
    sizes: ['4×4', '5×5', '6×6', '8×8'],
    hasSecrets: true,
    namedOnChain: false,
    surface: (first) => surfaceOn(dots.surface(asDots(first)), first),
    gestures: (hand) =>
      dots.gestures({ ...hand, position: () => asDots(hand.position()), aim: (aim) => hand.aim({ ...aim }) }),
    cursor(first) {
      const cursor = dots.cursor(asDots(first));
      return { ...cursor, goTo: (move) => isEdge(move) && cursor.goTo(move) };
    },
    panel: createPanel,
    // A seal is the same move whether its cards are face up or face down.
    keyOf: (move) => (isEdge(move) ? dots.keyOf(move) : move.replace(/^seal.*/, 'seal').toLowerCase()),
    phrase: (name) =>
      name
        .replace(/^seal.*/, 'three sealed cards')
        .replace(/^pick/, 'as the')
        .replace('allow', 'no card'),
    describe: (position, move, names) => (isEdge(move) ? dots.describe(asDots(position), move, names) : `${move}.`),
    detail: ({ hands }, seat) => `Cards played ${hands[seat].played.length}`,
    margin: (position) => (position.score[0] === position.score[1] ? 'the tie' : dots.margin(asDots(position))),
    scoring({ score, closed, drawn }) {
      const gains = closed.map((squares, index) => (drawn.includes(index) ? squares : 0));
      return { totals: score, gains, verb: 'closed', unit: 'square' };
    },
    takebackCost: ({ takebackReseals }, asker) =>
      takebackReseals[asker] ? 'It undoes both hands, and any characters: you would each choose again.' : undefined,
  };
}
