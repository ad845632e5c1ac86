// A match on chain whose actions, other than moves, go through the outbox.

import type { ChainMatch, MatchState } from 'dots-and-boxes-client';

import type { SharedMatch } from '../../match/controller.ts';
import { boardName } from '../../match/words.ts';
import type { Connection } from '../connection.ts';
import { perform } from './actions.ts';

const OFFERS = { draw: 'offer of a draw', takeback: 'request for a takeback', rematch: 'request for a rematch' };

export async function actInMatch(
  { client }: Connection,
  match: ChainMatch,
  what: string,
  signal: AbortSignal,
  send: (id: string) => Promise<unknown>,
): Promise<MatchState> {
  const name = `Your ${what} in ${boardName(match.state)}`;
  const topic = `${what} ${match.address} ${match.seat ?? ''}`;
  await perform(client.network, { name, topic, followUp: { type: 'none' } }, signal, send);
  return match.state;
}

export function throughOutbox(connection: Connection, match: ChainMatch, signal: AbortSignal): SharedMatch {
  const act = (what: string, send: (id: string) => Promise<unknown>): Promise<MatchState> =>
    actInMatch(connection, match, what, signal, send);
  return {
    get state() {
      return match.state;
    },
    now: () => match.now(),
    refresh: () => match.refresh(),
    follow: (options) => match.follow(options),
    isOverdue: () => match.isOverdue(),
    exportLog: () => match.exportLog(),
    resign: (seat) => act('resignation', (id) => match.resign(seat, { id })),
    claimTimeout: () => act('claim on time', (id) => match.claimTimeout({ id })),
    offer: (seat, kind) => act(OFFERS[kind], (id) => match.offer(seat, kind, { id })),
    accept: (seat, kind, guard) => act(`yes to a ${kind}`, (id) => match.accept(seat, kind, { ...guard, id })),
    decline: (seat) => act('no to an offer', (id) => match.decline(seat, { id })),
    reset: (seat) => act('request to clear the board', (id) => match.reset(seat, { id })),
  };
}
