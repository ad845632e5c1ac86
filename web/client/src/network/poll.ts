// Follows contracts, with one poll of events for all of them. An event only says that a contract has changed: its
// state is always read from storage.

import { ClientError, isOutage, notify } from '../engine/errors.ts';
import { inGroups } from '../engine/groups.ts';
import type { ContractFollowOptions } from './api.ts';
import type { Rpc } from './rpc.ts';
import { sleepWhileHidden, timed } from './time.ts';

const PAGE_EVENTS = 200;
/** An RPC searches this many ledgers for one page. */
const PAGE_LEDGERS = 10_000;
const CONTRACTS_IN_FILTER = 5;
const FILTERS_IN_REQUEST = 5;
const MAX_BACKOFF_POLLS = 5;
/** Added to each pause of a hidden page. */
const HIDDEN_MILLISECONDS = 5000;
/** With less time left on some clock, neither an outage nor a hidden page slows the poll down. */
const HURRY_SECONDS = 60;

/** A request may have far longer, but a player should hear of the silence sooner. */
const SILENCE_MILLISECONDS = 3000;
const silence = (): ClientError => new ClientError('unreachable', 'The network is not answering.');

interface Follower {
  readonly address: string;
  /** The ledger up to which its events have been seen. */
  since: number;
  /** The poll sets it, and the follower clears it. */
  mayHaveChanged: boolean;
  polled(trouble: ClientError | null): void;
}

async function askForEvents(rpc: Rpc, followers: readonly Follower[]): Promise<void> {
  // A start beyond the latest ledger is an error, so the search begins in one already seen.
  const startLedger = Math.min(...followers.map(({ since }) => since));
  const addresses = [...new Set(followers.map(({ address }) => address))];
  const filters = inGroups(addresses, CONTRACTS_IN_FILTER).map((contractIds) => ({
    type: 'contract' as const,
    contractIds,
  }));
  // Raw, since only where and when an event was emitted matters.
  const { events, latestLedger } = await rpc.once.ask((server) =>
    server._getEvents({ startLedger, filters, limit: PAGE_EVENTS }),
  );
  const isPartial = events.length === PAGE_EVENTS || latestLedger - startLedger >= PAGE_LEDGERS;
  for (const follower of followers) {
    const { address, since } = follower;
    follower.mayHaveChanged ||= isPartial || events.some((it) => it.contractId === address && it.ledger > since);
    follower.since = Math.max(since, latestLedger);
  }
}

/** For when the events have expired, or this RPC serves none: any new ledger may have changed a contract. */
async function askForLedger(rpc: Rpc, followers: readonly Follower[]): Promise<void> {
  const ledger = await rpc.once.latestLedger();
  for (const follower of followers) {
    follower.mayHaveChanged ||= ledger !== follower.since;
    follower.since = ledger;
  }
}

class Poll {
  readonly #rpc: Rpc;
  readonly #followers = new Set<Follower>();
  #running: AbortController | undefined;

  constructor(rpc: Rpc) {
    this.#rpc = rpc;
  }

  /** Returns a function that ends the following. The poll runs while anyone follows. */
  join(follower: Follower): () => void {
    this.#followers.add(follower);
    if (this.#running === undefined) {
      this.#running = new AbortController();
      void this.#run(this.#running.signal);
    }
    return () => {
      this.#followers.delete(follower);
      if (this.#followers.size > 0) return;
      this.#running?.abort();
      this.#running = undefined;
    };
  }

  async #run(stopped: AbortSignal): Promise<void> {
    const rpc = this.#rpc;
    for (let failures = 0; ;) {
      const hurries = rpc.deadlines.secondsLeft() <= HURRY_SECONDS;
      await rpc.pauseForLedger(hurries ? 1 : Math.min(1 + failures, MAX_BACKOFF_POLLS), stopped);
      if (!hurries) await sleepWhileHidden(HIDDEN_MILLISECONDS, stopped);
      if (stopped.aborted) return;
      const groups = inGroups([...this.#followers], CONTRACTS_IN_FILTER * FILTERS_IN_REQUEST);
      const answered = await Promise.all(groups.map((group) => this.#ask(group)));
      failures = answered.every(Boolean) ? 0 : failures + 1;
    }
  }

  async #ask(followers: readonly Follower[]): Promise<boolean> {
    const tell = (trouble: ClientError | null): void => followers.forEach((follower) => follower.polled(trouble));
    const asking = askForEvents(this.#rpc, followers).catch(() => askForLedger(this.#rpc, followers));
    const trouble = await timed(asking, SILENCE_MILLISECONDS, () => tell(silence())).then(
      () => null,
      (cause: unknown) => (isOutage(cause) ? cause : silence()),
    );
    tell(trouble);
    return trouble === null;
  }
}

const polls = new WeakMap<Rpc, Poll>();

function pollOf(rpc: Rpc): Poll {
  const poll = polls.get(rpc) ?? new Poll(rpc);
  polls.set(rpc, poll);
  return poll;
}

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
