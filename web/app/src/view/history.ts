import type { BySeat, Engine, Move, Position } from 'dots-and-boxes-client/engine';

import { html, setAttributes, type Widget } from '../base/dom.ts';
import { emblem } from '../base/icons.ts';
import { movesInCommon } from '../games/moves.ts';
import { KITS } from '../games/registry.ts';
import { movePhrase } from '../match/words.ts';
import { drawer } from './controls.ts';
import { withRoundO } from './coordinates.ts';

const ROOMY = '(min-width: 1000px) and (min-height: 700px)';

/** Rows are grouped, so that the browser can skip the groups that are out of sight. It fills one to four columns. */
const GROUP = 24;
/** The groups before these are skipped as one, so that a long list costs a frame no more than a short one. */
const RECENT_GROUPS = 3;

const gainsOf = (position: Position): readonly number[] => KITS[position.game].scoring?.(position).gains ?? [];

/** A later move can change what an earlier one gained. */
function rowsInCommon(before: Position | undefined, now: Position): number {
  const gained = before ? gainsOf(before) : [];
  const changed = gainsOf(now).findIndex((gain, index) => gain !== gained[index]);
  return Math.min(movesInCommon(before, now), changed === -1 ? Infinity : changed);
}

/** The moves so far, as a list that stays scrolled to the latest. */
export function createHistory(engine: Engine, names: BySeat<string>): Widget<Position> {
  const list = html('div');
  const scroller = html('div', { class: 'history', tabindex: 0, role: 'group', 'aria-label': 'Moves so far' }, list);
  const element = drawer('Moves', scroller);
  element.open = matchMedia(ROOMY).matches;
  const earlier = html('div', { class: 'earlier' });
  const groups: HTMLElement[] = [];
  const rows: HTMLElement[] = [];
  let shown: Position | undefined;

  function addRow(position: Position, move: Move, gain: number): void {
    const seat = position.movers[rows.length] ?? 0;
    const mover = html('span', { class: 'unseen' }, `${names[seat]}: `);
    const phrase = html('span', {}, ...withRoundO(movePhrase(engine, position, move)));
    const parts = [emblem(seat), mover, phrase, gain > 0 && html('b', {}, `+${gain}`)];
    const row = html('li', { class: 'row one-line', value: rows.length + 1 }, ...parts);
    if (rows.length % GROUP === 0) groups.push(list.appendChild(html('ol', { class: 'pair' })));
    groups.at(-1)?.append(row);
    rows.push(row);
  }

  function sortGroups(): void {
    const count = Math.max(0, groups.length - RECENT_GROUPS);
    earlier.append(...groups.slice(earlier.childElementCount, count));
    earlier.after(...groups.slice(count, earlier.childElementCount));
    setAttributes(earlier, { style: `--groups: ${count}` });
    if (count === 0) earlier.remove();
    else if (earlier.parentNode === null) list.prepend(earlier);
  }

  function render(position: Position): void {
    if (position === shown) return;
    for (const row of rows.splice(rowsInCommon(shown, position))) row.remove();
    for (const group of groups.splice(Math.ceil(rows.length / GROUP))) group.remove();
    const gains = gainsOf(position);
    for (const move of position.moves.slice(rows.length)) addRow(position, move, gains[rows.length] ?? 0);
    sortGroups();
    shown = position;
  }

  return { element, render };
}
