// What follows an action that has applied, in whichever tab learns of it. Each can safely be done twice.

import { xdr } from '@stellar/stellar-sdk';
import type { Network } from 'dots-and-boxes-client';
import { formatAmount } from 'dots-and-boxes-client/arena';

import { count, shortAddress, xlm } from '../../base/format.ts';
import { Problem } from '../../base/problem.ts';
import { href } from '../../base/route.ts';
import type { Action, Verdict } from '../../store/journal-entry.ts';
import { forgetMatch, savedMatch, saveMatch } from '../../store/matches.ts';
import { openSiteArena } from '../arenas.ts';
import { connect, playerAmong } from '../connection.ts';

/** Rejects as `settle` does. The value is that which the client's own method gives. */
export async function settledValue({ outbox }: Network, id: string): Promise<unknown> {
  const { value } = await outbox.settle(id);
  if (value instanceof Uint8Array) return Array.from(value, (byte) => byte.toString(16).padStart(2, '0')).join('');
  const { label, fate } = (await outbox.list()).find((entry) => entry.id === id) ?? {};
  if (label !== 'merge' || fate?.type !== 'applied') return value;
  const { result } = xdr.TransactionResult.fromXdr(fate.result, 'base64');
  const inner = 'innerResultPair' in result ? result.innerResultPair.result.result : result;
  const operation = 'results' in inner ? inner.results[0] : undefined;
  return operation?.type === 'opInner' ? operation.tr.value.value : undefined;
}

export const followUp = (action: Action, value: unknown): Verdict => ({ applied: true, ...carryOut(action, value) });

function carryOut({ name, followUp: wanted }: Action, value: unknown): Pick<Verdict, 'text' | 'route'> {
  const { type, title, guest, botLevel, challenge, token, collect } = wanted;
  const text = `${name} went through.`;
  switch (type) {
    case 'match': {
      const address = value as string;
      saveMatch(address, {
        title,
        summary: 'Ready to play',
        ...savedMatch(address),
        ...(guest && { guest, botLevel }),
      });
      return { text, route: href(`match/${address}`) };
    }
    case 'challenge':
      saveMatch(value as string, { title, summary: 'Your challenge in the arena' });
      return { text, route: href(`arena/challenge/${value as string}`) };
    case 'cancel':
      if (challenge !== undefined) forgetMatch(challenge);
      return { text };
    case 'payout': {
      const paid = value as bigint;
      if (paid === 0n) return { text: `${collect ? 'Your results are recorded. ' : ''}There was nothing to pay out.` };
      return { text: `${token ? formatAmount(paid, token) : xlm(paid)} has been paid to your account.` };
    }
    case 'score': {
      const { score, rank } = value as { score: number | bigint; rank?: number | null };
      const place = typeof rank === 'number' ? `You are number ${rank}.` : 'That is outside the top ten.';
      return { text: `${count(Number(score), 'point')} submitted. ${place}` };
    }
    case 'top-up':
    case 'none':
      return { text };
  }
}

/**
 * Collecting takes several transactions. None can happen twice, and each only brings the player's money closer, so
 * those that a closed page left are made without the player asking again. Gives the amount paid.
 */
export async function resumeCollecting(
  id: string,
  { arena, player }: { arena: string; player: string },
): Promise<bigint> {
  const connection = await connect();
  const signer = playerAmong(connection, [player])?.signer;
  if (signer === undefined) throw new Problem(`Connect ${shortAddress(player)} and collect again.`);
  return (await openSiteArena(connection, arena)).collect(signer, { id });
}
