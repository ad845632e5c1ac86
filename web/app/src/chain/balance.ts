// A player's money in the arena: what is owed, and collecting it.

import type { Client } from 'dots-and-boxes-client';
import type { Agenda, Arena, CollectStep, UnsettledMatch } from 'dots-and-boxes-client/arena';

import { resultFor, type Result } from '../match/stake.ts';
import type { Connection, Player } from './connection.ts';
import { perform, type Intent } from './outbox/actions.ts';

const STEPS: Record<CollectStep, string> = {
  'claim-timeout': 'Ending a match whose time is up…',
  settle: 'Settling a match…',
  cancel: 'Closing an expired challenge…',
  withdraw: 'Paying you…',
};

const LEFT: Record<CollectStep, string> = {
  'claim-timeout': 'A match whose time is up was not ended',
  settle: 'A match was not settled',
  cancel: 'An expired challenge was not closed',
  withdraw: 'Your credit was not paid out',
};

const STAKES: Record<Result, bigint> = { won: 2n, refunded: 1n, lost: 0n };

export const shareOf = (result: Result, stake: bigint): bigint => STAKES[result] * stake;

export interface Balance extends Agenda {
  /** What ending each overdue match gives the player, by its address. */
  overdue: ReadonlyMap<string, Result>;
  /** All that collecting pays, with the shares of overdue matches. */
  owed: bigint;
}

export async function readBalance(client: Client, arena: Arena, player: string): Promise<Balance> {
  const agenda = await arena.getAgenda(player);
  const overdue = new Map<string, Result>();
  let owed = agenda.collectable;
  async function judge({ challenge: { matchAddress, stake } }: UnsettledMatch): Promise<void> {
    const { state } = await client.join(matchAddress);
    const result = resultFor(state, state.players[0] === player ? 0 : 1);
    overdue.set(matchAddress, result);
    owed += shareOf(result, stake);
  }
  await Promise.all(agenda.matches.filter(({ situation }) => situation === 'overdue').map(judge));
  return { ...agenda, overdue, owed };
}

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
