import { patch } from '../../base/cell.ts';
import { xlm } from '../../base/format.ts';
import type { Seated } from '../../chain/seating.ts';
import { TOP_UP, delegateMoves, RESERVE } from '../../chain/session-key.ts';
import type { Controller } from '../../match/controller.ts';
import type { Scene } from '../../match/scene.ts';
import { prompts } from '../../store/approval.ts';
import type { Notice } from '../../view/notices.ts';

const pitch = (): string =>
  'Skip the wallet prompt on every move? A key in this browser that can only move ' +
  `holds ${xlm(TOP_UP + RESERVE)} of yours for fees. You can take back what is left.`;

/** Offers a session key to a wallet for as long as its moves would need a prompt. */
export function offerSessionKey(
  seated: Seated,
  controller: Controller,
  signal: AbortSignal,
): (scene: Scene, redraw: () => void) => Notice[] {
  const { match, player } = seated;
  let turnedDown = false;
  prompts.watch(() => patch(controller.scene, {}), signal);
  return ({ state, doing }, redraw) => {
    if (player?.kind !== 'wallet' || match.seat === null) return [];
    if (turnedDown || match.delegated || state.outcome || doing !== undefined) return [];
    // On a phone, the wallet's banner takes the offer's place.
    if (prompts.get().length > 0) return [];
    const accept = (): Promise<void> =>
      controller.act('Setting up the session key…', () => delegateMoves({ ...seated, player }, match, signal));
    const turnDown = (): void => {
      turnedDown = true;
      redraw();
    };
    const waysOn = [
      { label: 'Use a session key', run: accept },
      { label: 'Not now', run: turnDown },
    ];
    return [{ id: 'session-key', tone: 'ask', text: pitch(), waysOn }];
  };
}
