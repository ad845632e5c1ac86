// The review under a replay: the graph, the mistake on the board or else the verdict, and ways between mistakes.

import './coach.css';

import type { Mistake, Report } from 'dots-and-boxes-client/coach';
import type { BySeat, Engine, MoveLog } from 'dots-and-boxes-client/engine';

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
  report: Report;
  seek: (shown: number) => void;
}

const allMistakes = (report: Report): Mistake[] => [...report.estimatedMistakes, ...report.mistakes];

/** The mistake that is the last move on the board. */
export const mistakeAt = (report: Report | undefined, shown: number): Mistake | undefined =>
  report && allMistakes(report).find(({ index }) => index + 1 === shown);

function verdict({ report: { summary, decisive }, seek }: Reviewed): Omit<Notice, 'id'> {
  if (decisive === null) return { tone: 'info', text: summary };
  return { tone: 'ask', text: summary, waysOn: [{ label: 'Show that move', run: () => seek(decisive + 1) }] };
}

function lesson({ engine, log, names }: Reviewed, mistake: Mistake): Omit<Notice, 'id'> {
  const { fault, seat, played, cost, why } = mistake;
  const text = `${fault}. ${names[seat]} played ${movePhrase(engine, log, played)}, which ${cost}. Better: ${why}`;
  return { tone: 'ask', text };
}

function tally(report: Report): string {
  const { values, unjudged, coverage } = report;
  if (unjudged === values.length - 1) return coverage;
  const found = allMistakes(report).length;
  return `${found === 0 ? 'No mistakes' : count(found, 'mistake')} found. ${coverage}`;
}

/** It is drawn for the number of moves on the board. */
export function createReview(reviewed: Reviewed): Widget<number> {
  const { report, names, seek } = reviewed;
  const graph = createGraph(report, names, seek);
  const notices = createNoticeList();
  const overall = verdict(reviewed);
  const stops = allMistakes(report).map(({ index }) => index + 1);
  let earlier: number | undefined;
  let later: number | undefined;
  const back = button('Previous mistake', () => earlier !== undefined && seek(earlier));
  const on = button('Next mistake', () => later !== undefined && seek(later));
  for (const step of [back, on]) step.toggleAttribute('data-repeats');
  const steps = stops.length > 0 && box('pair', back, on);

  function render(shown: number): void {
    const mistake = mistakeAt(report, shown);
    const isEnd = shown === report.values.length - 1;
    const said = [...(isEnd || !mistake ? [overall] : []), ...(mistake ? [lesson(reviewed, mistake)] : [])];
    notices.render(said.map((notice) => ({ id: notice === overall ? 'verdict' : 'mistake', ...notice })));
    graph.render(shown);
    earlier = stops.findLast((stop) => stop < shown);
    later = stops.find((stop) => stop > shown);
    setAttributes(back, disabledBecause(earlier === undefined && 'There is no earlier mistake.'));
    setAttributes(on, disabledBecause(later === undefined && 'There is no later mistake.'));
  }

  return { element: box('stack review', notices.element, graph.element, steps, note(tally(report))), render };
}
