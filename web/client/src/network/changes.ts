// Learns from events that a contract has changed. Events only notify: the state is always read from storage.

import { type ClientError, isOutage, notify } from '../engine/errors.ts';
import type { ContractFollowOptions } from './api.ts';
import { type Follower, pollOf, SILENCE_MILLISECONDS, silence } from './poll.ts';
import type { Rpc } from './rpc.ts';
import { timed } from './time.ts';

/** `read` must give a value as of its ledger or a later one. */
export async function* followChanges<Value>(
  rpc: Rpc,
  address: string,
  read: (ledger: number) => Promise<Value>,
  { signal, onConnection, deadline }: ContractFollowOptions = {},
): AsyncGenerator<Value> {
  const isWanted = (): boolean => signal?.aborted !== true;
  let isTroubled = false;
  let wake = (): void => undefined;

  function report(trouble: ClientError | null): void {
    if (isWanted() && (trouble !== null || isTroubled)) notify(onConnection, trouble);
    isTroubled = trouble !== null;
  }

  const follower: Follower = {
    address,
    since: rpc.clock.latest.ledger,
    mayHaveChanged: true,
    polled(trouble) {
      // While a read is owed, only that can show that all is well again.
      if (trouble !== null || !(follower.mayHaveChanged || isReading)) report(trouble);
      if (trouble === null) wake();
    },
  };

  let isReading = false;
  async function readChange(): Promise<{ value: Value } | undefined> {
    follower.mayHaveChanged = false;
    isReading = true;
    try {
      const value = await timed(read(follower.since), SILENCE_MILLISECONDS, () => report(silence()));
      report(null);
      return { value };
    } catch (error) {
      if (!isOutage(error)) throw error;
      follower.mayHaveChanged = true;
      report(error);
      return undefined;
    } finally {
      isReading = false;
    }
  }

  const ends = [pollOf(rpc).join(follower), rpc.deadlines.note(deadline)];
  function end(): void {
    for (const each of ends.splice(0)) each();
    signal?.removeEventListener('abort', end);
    wake();
  }
  signal?.addEventListener('abort', end);
  try {
    while (isWanted()) {
      const changed = follower.mayHaveChanged ? await readChange() : undefined;
      if (!isWanted()) return;
      if (changed) yield changed.value;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    end();
  }
}
