// The three ways to play: what each deals, saves and says at its end.

import type { ChainLink, Path, Run } from 'dots-and-boxes-client/chain-link';

import type { Cell } from '../base/cell.ts';
import { count } from '../base/format.ts';
import { Problem, type WayOn } from '../base/problem.ts';
import { href } from '../base/route.ts';
import { changeSave, levelsInPlay, readSave, reopen, savedAttempt } from './save.ts';
import { numberName } from './words.ts';

export interface Ending {
  heading: string;
  text: string;
  cheer: boolean;
  /** Offered before playing again. */
  next?: WayOn;
}

export interface Challenge {
  title: string;
  /** How to play, in a line. */
  lesson: string;
  /** The run as it is saved now. */
  resume(): Run | undefined;
  deal(): Run;
  /** Saves a run just dealt, or just moved by `path`. False if the browser refused to store it. */
  keep(run: Run, path?: Path): boolean;
  ending(run: Run): Ending;
}

const LOOP_LESSON = 'Close a loop to clear its whole colour.';

const randomSeed = (): bigint => crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n;

export const today = (rules: ChainLink): number => rules.dayOf(Date.now() / 1000);

export const levelRoute = (level: number): string => href(`chain-link/level/${level}`);

export function levelChallenge(rules: ChainLink, level: number): Challenge {
  const ladder = [{ label: 'All levels', href: href('chain-link') }];
  if (!Number.isInteger(level) || level < 1 || level > rules.levels) {
    throw new Problem(`Levels run from 1 to ${rules.levels}.`, ladder);
  }
  if (level > readSave().progress + 1) throw new Problem(`Win level ${level - 1} first.`, ladder);

  function ending(run: Run): Ending {
    if (run.status !== 'won') {
      const short = run.goals.reduce((sum, goal) => sum + goal.left, 0);
      return { heading: 'Out of moves', text: `${count(short, 'piece')} short. Loops clear the most.`, cheer: false };
    }
    const text = run.movesLeft ? `With ${count(run.movesLeft, 'move')} to spare.` : 'On the very last move.';
    if (level === rules.levels) return { heading: 'Ladder complete!', text, cheer: true };
    return { heading: 'Level won!', text, cheer: true, next: { label: 'Next level', href: levelRoute(level + 1) } };
  }

  return {
    title: `Level ${level}`,
    lesson: level === 1 ? 'Drag through neighbours of one colour.' : LOOP_LESSON,
    resume: () =>
      reopen(
        rules,
        levelsInPlay().find(({ number }) => number === level),
      ),
    deal: () => rules.start({ type: 'level', level }, randomSeed()),
    keep: (run) =>
      changeSave({
        level: run.status === 'playing' ? { number: level, packed: run.packed } : undefined,
        otherLevels: levelsInPlay().filter(({ number }) => number !== level),
        progress: Math.max(readSave().progress, run.status === 'won' ? level : 0),
      }),
    ending,
  };
}

export function climbChallenge(rules: ChainLink): Challenge {
  return {
    title: 'Endless climb',
    lesson: 'Link two equal numbers, then equal or double.',
    resume: () => reopen(rules, readSave().climb),
    deal: () => rules.start({ type: 'numbers' }, randomSeed()),
    keep: (run) =>
      changeSave({
        climb: run.status === 'playing' ? { packed: run.packed } : undefined,
        bestClimb: Math.max(readSave().bestClimb, ...(run.moves > 0 ? run.board : [])),
      }),
    ending(run) {
      const best = Math.max(...run.board);
      const text = `You climbed to ${numberName(best)} in ${count(run.moves, 'move')}.`;
      return { heading: 'No links left', text, cheer: best >= readSave().bestClimb };
    },
  };
}

export interface Submission {
  /** No score up to this one would change the leaderboard, so none is offered to it. */
  toBeat: Cell<number>;
  /** Sends the best finished run of the day. */
  submit: () => Promise<void>;
}

/** `leaderboard` gives nothing until the site is known to have one. */
export function dailyChallenge(rules: ChainLink, day: number, leaderboard: () => Submission | undefined): Challenge {
  return {
    title: 'Daily board',
    lesson: `Clear all you can. ${LOOP_LESSON}`,
    resume: () => savedAttempt(rules, day, 'paths').run,
    deal: () => rules.start({ type: 'daily', day }),
    keep(run, path) {
      // Another tab may have begun the next day's board.
      if (today(rules) !== day) return true;
      const paths = path ? [...savedAttempt(rules, day, 'paths').paths, path] : [];
      const best = savedAttempt(rules, day, 'best');
      const isBest = run.status !== 'playing' && run.score > best.run.score;
      return changeSave({ daily: { day, paths, best: isBest ? paths : best.paths } });
    },
    ending(run) {
      const best = savedAttempt(rules, day, 'best').run.score;
      const cheer = run.score >= best;
      const chain = leaderboard();
      return {
        heading: count(run.score, 'point'),
        text: cheer ? 'Your best today.' : `Your best today is ${best}.`,
        cheer,
        next:
          chain && cheer && run.score > chain.toBeat.get() ? { label: 'Submit score', run: chain.submit } : undefined,
      };
    },
  };
}
