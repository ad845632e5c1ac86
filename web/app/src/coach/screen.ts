// `#/learn` lists the lessons and the puzzles; `#/learn/lesson/2` and `#/learn/puzzle/7` play one.

import './coach.css';

import { loadCoach, type Coach } from 'dots-and-boxes-client/coach';
import { loadEngine } from 'dots-and-boxes-client/engine';

import { box, html } from '../base/dom.ts';
import { upTo } from '../base/numbers.ts';
import { Problem } from '../base/problem.ts';
import { href, type ScreenContext } from '../base/route.ts';
import { link, note, page, tile } from '../view/controls.ts';
import { showExercise } from './exercise.ts';

const ALL = { label: 'Lessons and puzzles', href: href('learn') };

/** Every exercise, in the order in which they are played. */
function course(coach: Coach) {
  const lessons = coach.lessons().map((lesson, at) => ({ path: `lesson/${at + 1}`, open: () => lesson }));
  const puzzles = upTo(coach.puzzleCount()).map((at) => ({
    path: `puzzle/${at + 1}`,
    open: () => coach.puzzle(at + 1),
  }));
  return { lessons, puzzles };
}

function menu({ lessons, puzzles }: ReturnType<typeof course>): HTMLElement {
  return page(
    'Learn Dots',
    html('h2', {}, 'Lessons'),
    box(
      'tiles',
      ...lessons.map(({ path, open }, at) => tile('hint', open().title, `Lesson ${at + 1}`, href(`learn/${path}`))),
    ),
    html('h2', {}, 'Puzzles'),
    note('In each of them the solver has proved that one idea wins, and no other.'),
    box('puzzles', ...puzzles.map(({ path }, at) => link(String(at + 1), href(`learn/${path}`)))),
  );
}

export async function mount(context: ScreenContext): Promise<void> {
  const [engine, coach] = await Promise.all([loadEngine(), loadCoach()]);
  const parts = course(coach);
  const wanted = context.path.join('/');
  if (wanted === '') {
    context.root.append(menu(parts));
    return;
  }
  const all = [...parts.lessons, ...parts.puzzles];
  const at = all.findIndex(({ path }) => path === wanted);
  const found = all[at];
  const next = all[at + 1];
  if (!found) throw new Problem('There is no such lesson or puzzle.', [ALL]);
  const onward = next ? [{ label: 'Next', href: href(`learn/${next.path}`) }, ALL] : [ALL];
  await showExercise(context, { engine, coach, exercise: found.open(), onward });
}
