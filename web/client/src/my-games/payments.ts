// Whether the arena has paid out what a match, or a cancelled challenge, gives the player.
//
// The arena keeps only the sum of a player's credit, and a withdrawal takes all of it. So a share is paid once a
// withdrawal has followed its crediting, which the order of events tells, or once no credit is left.

import type { Agenda, Arena } from '../arena/types.ts';
import type { Payment, Refund } from './api.ts';
import { LIMITS, type Memory, type Share } from './memory.ts';

const PAGE = 20;

/** An event that moves money. `subject` is a match's address or a challenge's id, and null for a withdrawal. */
export interface Movement {
  readonly subject: string | null;
  readonly time: number;
  readonly stretch: number;
}

/** Reads the player's own challenges, from the oldest that was open last time, if any has closed since. */
export async function readRefunds(arena: Arena, memory: Memory, player: string, agenda: Agenda): Promise<void> {
  const { challenges: count, openChallenges } = agenda.player;
  if (count - openChallenges === memory.posted.closed) return;
  let firstOpen = count;
  for (let start = Math.max(memory.posted.firstOpen, count - LIMITS.refunds); start < count; start += PAGE) {
    for (const [index, challenge] of (await arena.getChallenges(player, { start, limit: PAGE })).entries()) {
      const { id, stage, stake } = challenge;
      if (stage === 'open' || stage === 'expired') firstOpen = Math.min(firstOpen, start + index);
      if (stage !== 'cancelled' || stake === 0n || memory.refunds.some((known) => known.id === id)) continue;
      memory.refunds = [{ ...challenge, stake: String(stake) }, ...memory.refunds].slice(0, LIMITS.refunds);
    }
  }
  memory.posted = { closed: count - openChallenges, firstOpen };
}

/** For each match and challenge that holds or held a stake of the player's, whether the arena has credited it. */
const creditedBySubject = ({ matches, refunds }: Memory, { challenges }: Agenda): Map<string, boolean> =>
  new Map([
    ...matches.flatMap(({ address, arena }) => (arena ? [[address, arena.settled] as const] : [])),
    ...challenges.map(({ id }) => [id, false] as const),
    ...refunds.map(({ id }) => [id, true] as const),
  ]);

/** The agenda, and the records in `memory`, must have been read after these events. */
export function notePayments(memory: Memory, movements: readonly Movement[], agenda: Agenda): void {
  const subjects = creditedBySubject(memory, agenda);
  const shares = new Map(Object.entries(memory.shares).filter(([subject]) => subjects.has(subject)));
  for (const { subject, time, stretch } of movements) {
    if (subject === null) {
      memory.withdrawnIn = stretch;
      for (const share of shares.values()) if (share.stage === 'credited') share.stage = 'paid';
    } else if (subjects.has(subject)) {
      shares.set(subject, { stage: 'credited', stretch, creditedAt: time });
    }
  }

  const { stretch } = memory;
  for (const [subject, isCredited] of subjects) {
    const share = shares.get(subject);
    const hasEvent = share !== undefined && share.stage !== 'held';
    if (!isCredited) {
      if (!hasEvent) shares.set(subject, { stage: 'held', stretch });
      continue;
    }
    // It was credited after the search for events, and so perhaps after the credit was read. The next search tells.
    if (!hasEvent && share?.stretch === stretch) continue;
    // Without an event it was credited before this stretch, and so before any withdrawal in it.
    const isPaid = agenda.player.credit === 0n || (!hasEvent && memory.withdrawnIn === stretch);
    if (isPaid) shares.set(subject, { ...share, stage: 'paid', stretch });
  }
  memory.shares = Object.fromEntries(shares);
}

/** Null if a withdrawal may be among events that the RPC had forgotten. */
export function paymentOf({ shares, stretch }: Memory, subject: string): Payment | null {
  const share: Share | undefined = shares[subject];
  if (share?.stage === 'paid') return 'paid';
  return share?.stretch === stretch ? 'owed' : null;
}

export const refundsOf = (memory: Memory): Refund[] =>
  memory.refunds.map((challenge) => ({
    ...challenge,
    stake: BigInt(challenge.stake),
    cancelledAt: memory.shares[challenge.id]?.creditedAt ?? null,
    payment: paymentOf(memory, challenge.id),
  }));
