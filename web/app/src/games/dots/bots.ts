import type { Bots } from '../kit.ts';

export const bots: Bots = {
  words: {
    random: 'Draws any edge at all.',
    greedy: 'Takes every square, and plans nothing.',
    novice: 'Miscounts chains, and mostly forgets the double-deal.',
    amateur: 'Miscounts less, but often forgets the double-deal.',
    chain: 'Double-deals, and counts the chains at the last moment.',
    club: 'Counts the chains a few moves ahead.',
    skilled: 'On a good day, counts the chains from the middle of the game.',
    veteran: 'Always counts the chains from the middle of the game.',
    expert: 'Plays as well as it can, and thinks on your time.',
  },
  first: 'greedy',
  whileSeeking: 'chain',
  lowestSuggested: 'greedy',
  // The best turn, then the one that takes every square, then safe edges and the cheapest gifts.
  pondering: { level: 'expert', guessers: ['expert', 'greedy', 'chain'] },
};
