// Collecting a player's money from the arena.

import type { Arena, CollectStep } from 'dots-and-boxes-client/arena';

import type { Connection, Player } from './connection.ts';
import { perform, type Intent } from './outbox/actions.ts';

const STEPS: Record<CollectStep, string> = {
  'start-clock': 'Starting the clock of an abandoned game…',
  'claim-timeout': 'Ending a match whose time is up…',
  settle: 'Settling a match…',
  cancel: 'Closing an expired challenge…',
  withdraw: 'Paying you…',
};

const LEFT: Record<CollectStep, string> = {
  'start-clock': 'The clock of an abandoned game was not started',
  'claim-timeout': 'A match whose time is up was not ended',
  settle: 'A match was not settled',
  cancel: 'An expired challenge was not closed',
  withdraw: 'Your credit was not paid out',
};

/** Gives the news for the player. If the page goes, whichever tab takes the action over does the steps that are left. */
export async function collect(
  { client }: Connection,
  arena: Arena,
  { address, signer }: Player,
  signal: AbortSignal,
  progress?: (doing: string) => void,
): Promise<string> {
  const followUp = { type: 'payout', token: arena.token, collect: { arena: arena.address, player: address } } as const;
  const intent: Intent = { name: 'Your payout from the arena', topic: `collect ${address}`, followUp };
  const { text } = await perform(client.network, intent, signal, (id, remark) =>
    arena.collect(signer, {
      id,
      onStep: (step) => progress?.(STEPS[step]),
      onSkip: (step, subject, { message }) => remark(`${LEFT[step]} (${subject.slice(0, 4)}…). ${message}`),
    }),
  );
  return text;
}
