import type { BySeat, Engine, Game, Move, Position, Seat } from 'dots-and-boxes-client/engine';

import { html, keyedChildren, type Widget } from '../base/dom.ts';
import { emblem } from '../base/icons.ts';
import { KITS } from '../games/registry.ts';
import { movePhrase } from '../match/words.ts';
import { drawer } from './controls.ts';
import { withRoundO } from './coordinates.ts';

const ROOMY = '(min-width: 1000px) and (min-height: 700px)';

interface Entry {
  game: Game;
  seat: Seat;
  move: Move;
  gain: number;
}

/** The moves so far, as a list that stays scrolled to the latest. */
export function createHistory(engine: Engine, names: BySeat<string>): Widget<Position> {
  const list = html('ol', { class: 'pair' });
  const scroller = html('div', { class: 'history', tabindex: 0, role: 'group', 'aria-label': 'Moves so far' }, list);
  const element = drawer('Moves', scroller);
  element.open = matchMedia(ROOMY).matches;
  // Naming a move is a call of the engine, so only a new row makes it.
  const show = keyedChildren(list, ({ game, seat, move, gain }: Entry) => {
    const mover = html('span', { class: 'unseen' }, `${names[seat]}: `);
    const phrase = html('span', {}, ...withRoundO(movePhrase(engine, { game }, move)));
    return html('li', { class: 'row one-line' }, emblem(seat), mover, phrase, gain > 0 && html('b', {}, `+${gain}`));
  });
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
      return [`${index} ${seat} ${kit.keyOf(move)} ${gain}`, { game, seat, move, gain }];
    });
    show(new Map(entries));
  }

  return { element, render };
}
