// Puzzles for the tests, and a player who follows the hints.

import { createHash } from 'node:crypto';

import type { ChainLink, CustomPuzzle, Path, Run } from 'dots-and-boxes-client/chain-link';

/** Six by six, four colours with loops, two goals and twenty moves. */
export const EXAMPLE: CustomPuzzle = {
  type: 'custom',
  width: 6,
  height: 6,
  adjacency: 'four',
  mode: {
    type: 'colours',
    count: 4,
    loops: true,
    loopRefill: 'skip-colour',
    goals: [
      [0, 15],
      [2, 15],
    ],
  },
  moveLimit: 20,
  onStuck: 'shuffle',
};

/** The same seed gives the same playable puzzle. Small boards get stuck often. */
export function randomPuzzle(seed: number): CustomPuzzle {
  const bytes = createHash('sha256').update(String(seed)).digest().values();
  const between = (least: number, most: number): number => least + ((bytes.next().value ?? 0) % (most - least + 1));
  const oneOf = <const Choice>(...choices: [Choice, ...Choice[]]): Choice =>
    choices[between(0, choices.length - 1)] ?? choices[0];
  const highest = between(2, 6);
  const mode = oneOf<CustomPuzzle['mode']>(
    {
      type: 'colours',
      count: between(2, 8),
      loops: oneOf(true, false),
      loopRefill: oneOf('skip-colour', 'any-colour'),
      goals: [[between(0, 1), between(1, 12)]],
    },
    {
      type: 'numbers',
      merge: oneOf('round-up', 'round-down', 'double-biggest'),
      lowest: between(1, 2),
      highest,
      risesAt: highest + between(1, 3),
    },
  );
  const longest = oneOf(3, 4, 10);
  return {
    type: 'custom',
    width: between(2, longest),
    height: between(2, longest),
    adjacency: oneOf('four', 'eight'),
    mode,
    moveLimit: oneOf(undefined, between(3, 12)),
    onStuck: oneOf('shuffle', 'end'),
  };
}

export function followHints(rules: ChainLink, from: Run, most = 64): { run: Run; paths: Path[] } {
  let run = from;
  const paths: Path[] = [];
  for (let path = rules.hint(run); path && paths.length < most; path = rules.hint(run)) {
    paths.push(path);
    run = rules.link(run, path).run;
  }
  return { run, paths };
}
