// Sends the arena's `start` for terms that both keys have signed.

import type { SignedTerms } from '../arena/live-types.ts';
import { isTransient } from '../channel/sender.ts';
import { isKind, isRefusal } from '../engine/errors.ts';
import type { WirePreset } from '../live/preset.ts';
import { freeMatch } from './pool.ts';
import type { Setting } from './setting.ts';

/** Each try that reaches a ledger costs a fee. */
const MAX_TRIES = 8;

/**
 * Resolves when the game has started, or cannot on these terms. Only the player's record tells which, since the
 * partner's `start` may have landed first.
 */
export async function sendStart(
  setting: Setting,
  preset: WirePreset,
  signed: SignedTerms,
  signal: AbortSignal,
): Promise<void> {
  const { arena, network, key } = setting;
  const taken = new Set<string>();
  const isWanted = (): boolean => !signal.aborted && network.now() <= signed.terms.expiresAt;
  for (let tries = 0; tries < MAX_TRIES && isWanted(); tries++) {
    try {
      const address = await freeMatch(setting, preset, taken);
      taken.add(address);
      await arena.start(signed, address, key, { isRepeatable: true, signal, notAfter: signed.terms.expiresAt });
      return;
    } catch (error) {
      if (isRefusal(error, 'MatchBusy') || isRefusal(error, 'MatchMayLapse')) continue;
      if (isRefusal(error) || signal.aborted) return;
      if (!isTransient(error) && !isKind(error, 'transaction-failed')) throw error;
      taken.clear();
      await network.pause(signal);
    }
  }
}
