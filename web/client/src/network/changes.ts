// Learns from events that a contract has changed. Events only notify: the state is always read from storage.

import { ClientError } from '../engine/errors.ts';
import type { FollowOptions } from '../engine/match.ts';
import type { Rpc } from './rpc.ts';
import { sleepWhileHidden } from './time.ts';

const PAGE_EVENTS = 200;
/** An RPC searches this many ledgers for one page. */
const PAGE_LEDGERS = 10_000;
const MAX_BACKOFF_POLLS = 5;
/** A request has far longer, but a player should hear of the silence sooner. */
const SILENCE_MILLISECONDS = 3000;
/** Added to each pause of a hidden page. It leaves most of the shortest clock to a player who is called back. */
const HIDDEN_MILLISECONDS = 5000;

interface News {
  /** The ledger up to which this holds. */
  readonly ledger: number;
  readonly mayHaveChanged: boolean;
}

async function newsSince(rpc: Rpc, address: string, since: number | undefined): Promise<News> {
  if (since !== undefined) {
    // A start beyond the latest ledger is an error, so the search begins in the one already seen.
    const filters = [{ type: 'contract' as const, contractIds: [address] }];
    const page = await rpc
      .askOnce((server) => server.getEvents({ startLedger: since, filters, limit: PAGE_EVENTS }))
      .catch(() => undefined);
    if (page !== undefined) {
      const isPartial = page.events.length === PAGE_EVENTS || page.latestLedger - since >= PAGE_LEDGERS;
      return {
        ledger: page.latestLedger,
        mayHaveChanged: isPartial || page.events.some(({ ledger }) => ledger > since),
      };
    }
  }
  // The events have expired, or this RPC serves none.
  const ledger = await rpc.latestLedger();
  return { ledger, mayHaveChanged: ledger !== since };
}

/** `read` must give a value as of its ledger or a later one. */
export async function* followChanges<Value>(
  rpc: Rpc,
  address: string,
  read: (ledger: number) => Promise<Value>,
  { signal, onConnection }: FollowOptions = {},
): AsyncGenerator<Value> {
  const isWanted = (): boolean => signal?.aborted !== true;
  let since: number | undefined;
  let failures = 0;
  function report(trouble: ClientError): void {
    failures += 1;
    if (isWanted()) onConnection?.(trouble);
  }
  while (isWanted()) {
    let changed: { value: Value } | undefined;
    const silence = setTimeout(
      () => report(new ClientError('unreachable', 'The network is not answering.')),
      SILENCE_MILLISECONDS,
    );
    try {
      const { ledger, mayHaveChanged } = await newsSince(rpc, address, since);
      if (mayHaveChanged) changed = { value: await read(ledger) };
      since = ledger;
      if (failures > 0) onConnection?.(null);
      failures = 0;
    } catch (error) {
      if (!(error instanceof ClientError && error.kind === 'unreachable')) throw error;
      report(error);
    } finally {
      clearTimeout(silence);
    }
    if (changed && isWanted()) yield changed.value;
    await rpc.pauseForLedger(Math.min(1 + failures, MAX_BACKOFF_POLLS), signal);
    await sleepWhileHidden(HIDDEN_MILLISECONDS, signal);
  }
}
