// The review under a replay: the graph, the mistake on the board or else the verdict, and ways between mistakes.

import './coach.css';

import type { Mistake, Report } from 'dots-and-boxes-client/coach';
import type { BySeat, Engine, MoveLog, Seat } from 'dots-and-boxes-client/engine';

import { box, setAttributes, type Widget } from '../base/dom.ts';
import { count } from '../base/format.ts';
import { movePhrase } from '../match/words.ts';
import { button, disabledBecause, note } from '../view/controls.ts';
import { createNoticeList, type Notice } from '../view/notices.ts';
import { createGraph } from './graph.ts';

export interface Reviewed {
  engine: Engine;
  log: MoveLog;
  names: BySeat<string>;
  winner: Seat | null;
  report: Report;
  seek: (shown: number) => void;
}

/** The mistake that is the last move on the board. */
export const mistakeAt = (report: Report | undefined, shown: number): Mistake | undefined =>
  report?.mistakes.find(({ index }) => index + 1 === shown);

function verdict({ engine, log, names, winner, report, seek }: Reviewed): Omit<Notice, 'id'> | undefined {
  if (winner === null) return undefined;
  const lastChance = report.values.findLastIndex((value) => value !== null && (winner === 0 ? value <= 0 : value >= 0));
  const blamed = mistakeAt(report, lastChance + 1);
  if (blamed) {
    const [played, saving] = [blamed.played, blamed.better].map((move) => movePhrase(engine, log, move));
    const number = blamed.index + 1;
    const text = `Move ${number} lost the game. ${names[blamed.seat]} played ${played}; ${saving} would have saved it.`;
    return { tone: 'ask', text, waysOn: [{ label: 'Show that move', run: () => seek(number) }] };
  }
  const text =
    lastChance < 0 && report.unreached > 0
      ? 'The solver gave up: there are too many positions to search for the move that lost.'
      : 'No move lost this game: the loser either had no chance, or still had one at the end.';
  return { tone: 'info', text };
}

function lesson({ engine, log, names }: Reviewed, mistake: Mistake): Omit<Notice, 'id'> {
  const { fault, seat, played, cost, why } = mistake;
  const text = `${fault}. ${names[seat]} played ${movePhrase(engine, log, played)}, which ${cost}. Better: ${why}`;
  return { tone: 'ask', text };
}

function summary({ values, unreached, mistakes }: Report): string {
  if (unreached === values.length - 1) return 'The search could not reach any move of this game.';
  const found = mistakes.length === 0 ? 'No mistakes' : count(mistakes.length, 'mistake');
  if (unreached === 0) return `${found} in the whole game.`;
  return `${found} from move ${unreached + 1} on. The search could not reach the hatched part before it.`;
}

/** It is drawn for the number of moves on the board. */
export function createReview(reviewed: Reviewed): Widget<number> {
  const { report, names, seek } = reviewed;
  const graph = createGraph(report, names, seek);
  const notices = createNoticeList();
  const overall = verdict(reviewed);
  const stops = report.mistakes.map(({ index }) => index + 1);
  let earlier: number | undefined;
  let later: number | undefined;
  const back = button('Previous mistake', () => earlier !== undefined && seek(earlier));
  const on = button('Next mistake', () => later !== undefined && seek(later));
  for (const step of [back, on]) step.toggleAttribute('data-repeats');
  const steps = stops.length > 0 && box('pair', back, on);

  function render(shown: number): void {
    const mistake = mistakeAt(report, shown);
    const isEnd = shown === report.values.length - 1;
    const said = [
      ...(mistake ? [lesson(reviewed, mistake)] : []),
      ...(overall && (isEnd || !mistake) ? [overall] : []),
    ];
    notices.render(said.map((notice) => ({ id: notice === overall ? 'verdict' : 'mistake', ...notice })));
    graph.render(shown);
    earlier = stops.findLast((stop) => stop < shown);
    later = stops.find((stop) => stop > shown);
    setAttributes(back, disabledBecause(earlier === undefined && 'There is no earlier mistake.'));
    setAttributes(on, disabledBecause(later === undefined && 'There is no later mistake.'));
  }

  return { element: box('stack review', notices.element, graph.element, steps, note(summary(report))), render };
}
