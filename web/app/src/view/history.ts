import type { BySeat, Engine, Game, Move, Position, Seat } from 'dots-and-boxes-client/engine';

import { html, keyedChildren, type Widget } from '../base/dom.ts';
import { emblem } from '../base/icons.ts';
import { KITS } from '../games/registry.ts';
import { movePhrase } from '../match/words.ts';
import { drawer } from './controls.ts';
import { withRoundO } from './coordinates.ts';

const ROOMY = '(min-width: 1000px) and (min-height: 700px)';

/** Rows are grouped, so that the browser can skip the groups that are out of sight. It fills one to four columns. */
const GROUP = 24;

interface Entry {
  number: number;
  game: Game;
  seat: Seat;
  move: Move;
  gain: number;
}

/** The moves so far, as a list that stays scrolled to the latest. */
export function createHistory(engine: Engine, names: BySeat<string>): Widget<Position> {
  const list = html('div');
  const scroller = html('div', { class: 'history', tabindex: 0, role: 'group', 'aria-label': 'Moves so far' }, list);
  const element = drawer('Moves', scroller);
  element.open = matchMedia(ROOMY).matches;
  // Naming a move is a call of the engine, so only a new row makes it.
  function drawRow({ number, game, seat, move, gain }: Entry): HTMLElement {
    const mover = html('span', { class: 'unseen' }, `${names[seat]}: `);
    const phrase = html('span', {}, ...withRoundO(movePhrase(engine, { game }, move)));
    const parts = [emblem(seat), mover, phrase, gain > 0 && html('b', {}, `+${gain}`)];
    return html('li', { class: 'row one-line', value: number }, ...parts);
  }
  const groups: { element: HTMLElement; show(rows: ReadonlyMap<string, Entry>): void }[] = [];
  let shown: Position | undefined;

  function render(position: Position): void {
    if (position === shown) return;
    shown = position;
    const { game, moves, movers } = position;
    const kit = KITS[game];
    const gains = kit.scoring?.(position).gains;
    const entries = moves.map((move, index): [string, Entry] => {
      const seat = movers[index] ?? 0;
      const gain = gains?.[index] ?? 0;
      return [`${index} ${seat} ${kit.keyOf(move)} ${gain}`, { number: index + 1, game, seat, move, gain }];
    });
    const count = Math.ceil(entries.length / GROUP);
    for (const group of groups.splice(count)) group.element.remove();
    while (groups.length < count) {
      const element = list.appendChild(html('ol', { class: 'pair' }));
      groups.push({ element, show: keyedChildren(element, drawRow) });
    }
    for (const [at, group] of groups.entries()) group.show(new Map(entries.slice(at * GROUP, (at + 1) * GROUP)));
  }

  return { element, render };
}
