import { xlm } from '../../base/format.ts';
import type { Seated } from '../../chain/seating.ts';
import { ALLOWANCE, delegateMoves } from '../../chain/session-key.ts';
import type { Controller } from '../../match/controller.ts';
import type { Scene } from '../../match/scene.ts';
import type { Notice } from '../../view/notices.ts';

const PITCH =
  'Skip the wallet prompt on every move? A key in this browser, which can do nothing but move, ' +
  `gets ${xlm(ALLOWANCE)} for fees and 1 XLM more as its account’s reserve. You can take back what is left.`;

/** Offers a session key to a wallet for as long as its moves would need a prompt. */
export function offerSessionKey(
  seated: Seated,
  controller: Controller,
  signal: AbortSignal,
): (scene: Scene, redraw: () => void) => Notice[] {
  const { match, player } = seated;
  let turnedDown = false;
  return ({ state, doing }, redraw) => {
    if (player?.kind !== 'wallet' || match.seat === null) return [];
    if (turnedDown || match.delegated || state.outcome || doing !== undefined) return [];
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
    return [{ id: 'session-key', tone: 'ask', text: PITCH, waysOn }];
  };
}
