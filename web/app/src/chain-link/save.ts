// What this browser remembers. A part that cannot be read is dropped, and the rest is kept.

import { ClientError, type ChainLink, type Path, type Run } from 'dots-and-boxes-client/chain-link';
import * as v from 'valibot';

import { ifReadable, WHOLE } from '../store/schemas.ts';
import { slot } from '../store/slot.ts';

/** The rules check each path when it is replayed. */
const PATHS = v.fallback(v.custom<Path[]>(Array.isArray), []);

const LEVEL = v.object({ number: WHOLE, packed: v.string() });

const SAVE = v.object({
  /** The highest level won. */
  progress: v.fallback(WHOLE, 0),
  /** The level last played, if its run is under way. */
  level: ifReadable(LEVEL),
  /** The runs under way in other levels, one for each. */
  otherLevels: v.fallback(v.array(ifReadable(LEVEL)), []),
  /** The climb in play. */
  climb: ifReadable(v.object({ packed: v.string() })),
  /** The biggest number ever made, as a power of two. */
  bestClimb: v.fallback(WHOLE, 0),
  /** Kept as paths, since the contract scores the moves. */
  daily: ifReadable(v.object({ day: WHOLE, paths: PATHS, best: PATHS })),
  /** The best daily score that a contract has taken from this browser. */
  sent: ifReadable(v.object({ contract: v.string(), day: WHOLE, score: WHOLE })),
});
type Save = v.InferOutput<typeof SAVE>;

const stored = slot('chain-link', SAVE);

export const readSave = (): Save => stored.read() ?? { progress: 0, otherLevels: [], bestClimb: 0 };

/** Reads afresh, so that another tab's puzzle is not overwritten. False if the browser refused to store it. */
export const changeSave = (change: Partial<Save>): boolean => stored.write({ ...readSave(), ...change });

export function levelsInPlay(): v.InferOutput<typeof LEVEL>[] {
  const { level, otherLevels } = readSave();
  return [level, ...otherLevels].filter((saved) => saved !== undefined);
}

function unlessDamaged(restore: () => Run): Run | undefined {
  try {
    return restore();
  } catch (error) {
    if (error instanceof ClientError) return undefined;
    throw error;
  }
}

export const reopen = (rules: ChainLink, saved: { packed: string } | undefined): Run | undefined =>
  saved && unlessDamaged(() => rules.open(saved.packed));

export interface Attempt {
  paths: Path[];
  run: Run;
}

/** The saved run in play, or the best finished one, on a day's board. Without one, that board untouched. */
export function savedAttempt(rules: ChainLink, day: number, which: 'paths' | 'best'): Attempt {
  const { daily } = readSave();
  const paths = daily?.day === day ? daily[which] : [];
  const dealt = rules.start({ type: 'daily', day });
  const run = unlessDamaged(() => paths.reduce((before, path) => rules.link(before, path).run, dealt));
  return run ? { paths, run } : { paths: [], run: dealt };
}
