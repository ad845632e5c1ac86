// What a seed means for live games: a story of challenges that fits them, with the ways that they can start and end.

import { type Fault, type MatchPlan, type Story, storyOf } from '../story.ts';
import { Random } from '../world/random.ts';

/** The arena allows a player four, and a thief may take one. */
const MAX_GAMES = 3;
/** What the games take to start, by which the rest of the story is put off. */
const OPENING_SECONDS = 40;

const fits = ({ code, hasTower, matches }: Story): boolean =>
  code === 'current' && !hasTower && matches.length <= MAX_GAMES;

export function liveStoryOf(seed: number): Story {
  const random = new Random(seed, 'live');
  let story: Story;
  do story = storyOf(random.between(1, 2 ** 30));
  while (!fits(story));

  const strikesOpening = random.chance(0.3);
  const putOff = (fault: Fault): Fault => {
    if (fault.cue !== 'start' || fault.delay === 0) return fault;
    const isEarly = strikesOpening && fault.kind !== 'thin-key' && fault.kind !== 'clock-step';
    return { ...fault, delay: isEarly ? random.between(1, 10) : fault.delay + OPENING_SECONDS };
  };
  const inPool = (plan: MatchPlan): MatchPlan => ({
    ...plan,
    // Any other start would make the offer stale, so only the last game can start late.
    ...(plan === story.matches.at(-1) && random.chance(0.35)
      ? { opening: 'late', startAt: OPENING_SECONDS }
      : { opening: random.pick(['silent', 'guest', 'raced']) }),
    plot: random.chance(0.25) ? random.pick(['resign', 'abandon']) : plan.plot,
    strikeAt: plan.strikeAt + OPENING_SECONDS,
  });
  return {
    ...story,
    hasSessionKey: true,
    theftAt: random.chance(0.3) ? random.between(0, OPENING_SECONDS / 2) : undefined,
    matches: story.matches.map(inPool),
    faults: story.faults.map(putOff),
  };
}
