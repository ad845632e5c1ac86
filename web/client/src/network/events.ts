// Searches the events that the RPC still has, which is usually a week's.

import { Address, type rpc as stellar, scValToNative, xdr } from '@stellar/stellar-sdk';

import { inGroups } from '../engine/groups.ts';
import { isRpcRefusal } from './http.ts';
import type { Rpc } from './rpc.ts';

/** This many of the largest events fit the largest answer that is taken. */
const PAGE_EVENTS = 500;
/** A page covers 10,000 ledgers at most, so an empty week takes 13. */
const MAX_PAGES = 80;
/** A full history loses its oldest ledger with each new one, so a search may have to start a little way in. */
const MARGIN_LEDGERS = 12;
const PATTERNS_IN_FILTER = 5;

export const ANY_TOPIC = '*';
const nameTopic = (name: string): string => xdr.ScVal.scvSymbol(name).toXdr('base64');
export const addressTopic = (address: string): string => new Address(address).toScVal().toXdr('base64');

/** An event's name, and its other topics. */
export type Pattern = readonly [name: string, ...topics: string[]];

/**
 * stellar-rpc indexes events by contract and by name, and reads every event of a request that mixes the two. Each
 * pattern has a name, and either all are of one contract or none is, so any query has an index.
 */
export interface EventQuery {
  readonly contract?: string;
  readonly patterns: readonly Pattern[];
}

export interface FoundEvent {
  /** Later events have greater ids. */
  readonly id: string;
  readonly contract: string;
  readonly ledger: number;
  /** In Unix seconds. */
  readonly time: number;
  /** These decode on demand. What this SDK cannot read, such as a later protocol's kind of address, is undefined. */
  topics(): unknown[];
  value(): unknown;
}

export interface EventPage {
  /** Oldest first. */
  readonly events: FoundEvent[];
  /** Where a search goes on from. */
  readonly cursor: string | null;
  /** False if the search had to begin again here, with the oldest ledger that the RPC has. */
  readonly isUnbroken: boolean;
}

type Start = { cursor: string } | { startLedger: number };
type RawPage = stellar.Api.RawGetEventsResponse;

const ledgerOf = (cursor: string): number => Number(BigInt(/^\d*/.exec(cursor)?.[0] ?? '') >> 32n);

function decoded(base64: string): unknown {
  try {
    return scValToNative(xdr.ScVal.fromXdr(base64, 'base64'));
  } catch {
    return undefined;
  }
}

const found = ({
  id,
  contractId,
  ledger,
  ledgerClosedAt,
  topic = [],
  value,
}: stellar.Api.RawEventResponse): FoundEvent => ({
  id,
  contract: contractId,
  ledger,
  time: Date.parse(ledgerClosedAt) / 1000,
  topics: () => topic.map(decoded),
  value: () => decoded(value),
});

function filtersOf({ contract, patterns }: EventQuery): stellar.Api.EventFilter[] {
  const all = patterns.map(([name, ...topics]) => [nameTopic(name), ...topics]);
  const contractIds = contract === undefined ? undefined : [contract];
  return inGroups(all, PATTERNS_IN_FILTER).map((topics) => ({ type: 'contract', contractIds, topics }));
}

/** Undefined if the RPC will not search from there. A time-out is no refusal, so it is thrown. */
async function readPage(rpc: Rpc, query: EventQuery, start: Start): Promise<RawPage | undefined> {
  try {
    // Raw, since the SDK decodes a page whole, and would fail it for one stranger's event.
    return await rpc.ask((server) => server._getEvents({ ...start, filters: filtersOf(query), limit: PAGE_EVENTS }));
  } catch (error) {
    if (isRpcRefusal(error)) return undefined;
    throw error;
  }
}

/** The first page after `cursor`, or else the oldest. None at all from a node that has yet to reach the cursor. */
async function firstPage(
  rpc: Rpc,
  query: EventQuery,
  cursor: string | null,
): Promise<{ page?: RawPage; isUnbroken: boolean }> {
  const further = cursor === null ? undefined : await readPage(rpc, query, { cursor });
  if (further) return { page: further, isUnbroken: true };
  const { oldestLedger, latestLedger } = await rpc.history();
  const reached = cursor === null ? 0 : ledgerOf(cursor);
  // After a reset the clock's latest ledger is the new network's, so that does not pass for a lag.
  if (latestLedger < reached && reached <= rpc.clock.latest.ledger) return { isUnbroken: true };
  const page =
    (await readPage(rpc, query, { startLedger: oldestLedger })) ??
    (await readPage(rpc, query, { startLedger: Math.min(oldestLedger + MARGIN_LEDGERS, latestLedger) }));
  return { page, isUnbroken: false };
}

/**
 * Gives at least one page, which from an RPC that serves no events is empty. Keep each page's cursor, so that a search
 * which fails goes on from there.
 */
export async function* searchEvents(rpc: Rpc, query: EventQuery, from: string | null): AsyncGenerator<EventPage> {
  const first = await firstPage(rpc, query, from);
  let { page } = first;
  if (page === undefined) yield { events: [], cursor: from, isUnbroken: first.isUnbroken };
  for (let pages = 1; page !== undefined; pages++) {
    const { events, cursor, latestLedger }: RawPage = page;
    yield { events: events.map(found), cursor, isUnbroken: first.isUnbroken || pages > 1 };
    const isLast = events.length < PAGE_EVENTS && ledgerOf(cursor) >= latestLedger;
    page = isLast || pages === MAX_PAGES ? undefined : await readPage(rpc, query, { cursor });
  }
}
