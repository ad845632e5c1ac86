import type { BySeat, Engine, Position, Seat } from 'dots-and-boxes-client/engine';

import { html, keyedChildren, type Widget } from '../base/dom.ts';
import { emblem } from '../base/icons.ts';
import { KITS } from '../games/registry.ts';
import { movePhrase } from '../match/words.ts';
import { drawer } from './controls.ts';

const ROOMY = '(min-width: 1000px) and (min-height: 700px)';

/** The moves so far, as a list that stays scrolled to the latest. */
export function createHistory(engine: Engine, names: BySeat<string>): Widget<Position> {
  const list = html('ol', { class: 'pair' });
  const scroller = html('div', { class: 'history', tabindex: 0, role: 'group', 'aria-label': 'Moves so far' }, list);
  const element = drawer('Moves', scroller);
  element.open = matchMedia(ROOMY).matches;
  const show = keyedChildren(list, ([seat, move, gain]: readonly [Seat, string, number]) => {
    const mover = html('span', { class: 'unseen' }, `${names[seat]}: `);
    return html('li', { class: 'row one-line' }, emblem(seat), mover, move, gain > 0 && html('b', {}, `+${gain}`));
  });
  let shown: Position | undefined;

  function render(position: Position): void {
    if (position === shown) return;
    shown = position;
    const gains = KITS[position.game].scoring?.(position).gains;
    const entries = position.moves.map((move, index) => {
      const entry = [position.movers[index] ?? 0, movePhrase(engine, position, move), gains?.[index] ?? 0] as const;
      return [`${index} ${entry.join()}`, entry] as const;
    });
    show(new Map(entries));
  }

  return { element, render };
}
