// The choice of puzzles, and the ladder.

import type { ChainLink, Run } from 'dots-and-boxes-client/chain-link';

import { html } from '../base/dom.ts';
import { count } from '../base/format.ts';
import { href } from '../base/route.ts';
import { card, link, note, page } from '../view/controls.ts';
import { levelRoute, today } from './challenges.ts';
import { createPiece } from './piece.ts';
import { readSave, savedAttempt } from './save.ts';
import { numberName } from './words.ts';

const LEVELS_PER_ROW = 5;

function puzzleTile(route: string, title: string, detail: string, mode: Run['mode'], pieces: number[]): HTMLElement {
  const picture = html('span', { class: 'cl-sample' }, ...pieces.map((piece) => createPiece(mode, piece)));
  return html(
    'a',
    { href: href(`chain-link/${route}`), class: 'tile' },
    picture,
    html('strong', {}, title),
    html('small', {}, detail),
  );
}

function rung(level: number, progress: number): HTMLElement {
  const hue = `c${Math.floor((level - 1) / LEVELS_PER_ROW)}`;
  if (level > progress + 1)
    return html('li', {}, html('span', {}, String(level), html('span', { class: 'unseen' }, ', locked')));
  const won = level <= progress;
  const label = `Level ${level}${won ? ', won' : ''}`;
  const attributes = { href: levelRoute(level), 'aria-label': label, 'aria-current': !won && 'step', 'data-hue': hue };
  return html('li', { 'data-won': won }, html('a', attributes, String(level)));
}

export function createMenu(rules: ChainLink): HTMLElement {
  const { progress, bestClimb } = readSave();
  const bestToday = savedAttempt(rules, today(rules), 'best').run.score;
  const daily = bestToday > 0 ? `Your best today: ${count(bestToday, 'point')}` : 'Twenty moves, the same for everyone';
  const climb =
    bestClimb > 0 ? `Your biggest number: ${numberName(bestClimb)}` : 'Merge numbers for as long as you can';
  const rungs = Array.from({ length: rules.levels }, (_, index) => rung(index + 1, progress));
  return page(
    'Chain Link',
    html(
      'div',
      { class: 'tiles' },
      puzzleTile('daily', 'Daily board', daily, 'colours', [0, 2, 1, 3]),
      puzzleTile('climb', 'Endless climb', climb, 'numbers', [1, 1, 3, 2]),
    ),
    card(
      'Levels',
      note(`${Math.min(progress, rules.levels)} of ${rules.levels} won. Meet every goal before the moves run out.`),
      progress < rules.levels &&
        link(`Play level ${progress + 1}`, levelRoute(progress + 1), { kind: 'primary', icon: 'replay' }),
      html('ol', { class: 'cl-ladder' }, ...rungs),
    ),
  );
}
