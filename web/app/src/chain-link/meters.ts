// The figures above the board: moves, goals and score.

import type { Goal, Preview, Run } from 'dots-and-boxes-client/chain-link';

import { html, setAttributes, setText } from '../base/dom.ts';
import { createPiece } from './piece.ts';
import { colourName, numberName } from './words.ts';

const FEW_MOVES = 3;

interface Meter {
  element: HTMLElement;
  render(run: Run, preview: Preview | undefined): void;
}

function figure(label: string, valueOf: (run: Run) => string, isUrgent?: (run: Run) => boolean): Meter {
  const value = html('b');
  const element = html('li', { class: 'cl-figure' }, value, ' ', html('small', {}, label));
  return {
    element,
    render(run) {
      setText(value, valueOf(run));
      setAttributes(element, { 'data-urgent': isUrgent?.(run) });
    },
  };
}

/** It counts down while a link is drawn, to show what the link would leave. */
function goalMeter({ colour, count }: Goal): Meter {
  const value = html('b', { 'aria-hidden': 'true' });
  const spoken = html('span', { class: 'unseen' });
  const ring = html('span', { class: 'cl-ring', 'data-hue': `c${colour}` }, createPiece('colours', colour));
  const element = html('li', { class: 'cl-goal' }, ring, value, spoken);
  return {
    element,
    render(run, preview) {
      const left = run.goals.find((goal) => goal.colour === colour)?.left ?? 0;
      const wouldLeave = Math.max(0, left - (preview?.piece === colour ? preview.count : 0));
      setText(value, wouldLeave === 0 ? '✓' : String(wouldLeave));
      setText(spoken, `${left} ${colourName(colour)} to go`);
      ring.style.setProperty('--done', `${(1 - wouldLeave / count) * 100}%`);
    },
  };
}

export function createMeters(first: Run): Meter {
  const meters = first.goals.map(goalMeter);
  if (first.goals.length === 0) meters.push(figure('score', (run) => run.score.toLocaleString('en')));
  if (first.mode === 'numbers') meters.push(figure('biggest', (run) => numberName(Math.max(...run.board))));
  if (first.movesLeft !== null) {
    meters.unshift(
      figure(
        'moves left',
        (run) => String(run.movesLeft),
        (run) => (run.movesLeft ?? 0) <= FEW_MOVES,
      ),
    );
  }
  return {
    element: html('ul', { class: 'cl-meters' }, ...meters.map((meter) => meter.element)),
    render(run, preview) {
      for (const meter of meters) meter.render(run, preview);
    },
  };
}
