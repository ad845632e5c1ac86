// What has to be in place before the game key signs: a budget, a free match, and code that will last.

import { isRefusal, ClientError } from 'dots-and-boxes-client';
import { CodeMayLapse } from 'dots-and-boxes-client/arena';
import type { Preset } from 'dots-and-boxes-client/live';
import { NoFreeMatch } from 'dots-and-boxes-client/rated';

import { perform } from '../../../chain/outbox/actions.ts';
import { prompt } from '../../../chain/prompt.ts';
import type { Session } from './session.ts';

export const lacksBudget = (error: unknown): boolean =>
  isRefusal(error, 'UnknownKey') ||
  isRefusal(error, 'BudgetTooLow') ||
  (error instanceof ClientError && error.kind === 'unfunded');

/** Whether `makeReady` would offer to pay for it. */
export const hasPrice = (error: unknown): error is NoFreeMatch | CodeMayLapse =>
  error instanceof NoFreeMatch || error instanceof CodeMayLapse;

/** Asks before anything is paid for. Rejects as a seek would for anything else. */
export async function makeReady({ client, rated }: Session, preset: Preset, signal: AbortSignal): Promise<void> {
  const intent = { name: 'Your match for the arena’s pool', topic: 'pool', followUp: { type: 'none' } } as const;
  for (;;) {
    try {
      await rated.check(preset);
      return;
    } catch (error) {
      if (!hasPrice(error) || signal.aborted) throw error;
      await prompt({ text: error.message, button: 'Pay it', ask: () => Promise.resolve() });
      if (error instanceof CodeMayLapse) await rated.extendCode(preset);
      else await perform(client.network, intent, signal, (id) => rated.addMatch(preset, { id }));
    }
  }
}
