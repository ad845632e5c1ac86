// Takes a whole chain in one tap.

import { ClientError, type Engine, type Move, type Position } from 'dots-and-boxes-client/engine';

import { setAttributes, setText, type Widget } from '../base/dom.ts';
import { KITS } from '../games/registry.ts';
import { handOf, type Mover } from '../match/controller.ts';
import { personMayMove, type Scene } from '../match/scene.ts';
import { button } from './controls.ts';

/** The moves that typing `take` stands for. The engine refuses the word where there are none. */
function captures(engine: Engine, position: Position): Move[] {
  try {
    return KITS[position.game].scoring ? engine.readMoves(position, 'take') : [];
  } catch (error) {
    if (error instanceof ClientError) return [];
    throw error;
  }
}

export function createTakeButton(mover: Mover): Widget<Scene> {
  const { engine, scene } = mover;
  const take = (): void => captures(engine, scene.get().position).forEach(handOf(mover).play);
  const element = button('', take, { kind: 'primary' });
  let shown: Position | undefined;

  function render(now: Scene): void {
    const position = personMayMove(now) ? now.position : undefined;
    if (position === shown) return;
    shown = position;
    const moves = position ? captures(engine, position) : [];
    // One edge is one tap already.
    element.hidden = moves.length < 2;
    if (position === undefined || element.hidden) return;
    const gains = KITS[position.game].scoring?.(engine.preview(position, moves)).gains.slice(-moves.length) ?? [];
    setText(element, `Take ${gains.reduce((sum, gain) => sum + gain, 0)}`);
  }

  setAttributes(element, { hidden: true, 'data-take': true });
  return { element, render };
}
