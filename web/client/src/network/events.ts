// Searches the events that the RPC still has, which is usually a week's.

import { Address, type rpc as stellar, scValToNative, xdr } from '@stellar/stellar-sdk';

import { isRpcRefusal } from './http.ts';
import type { Rpc } from './rpc.ts';

const PAGE_EVENTS = 1000;
/** A page covers 10,000 ledgers at most, so an empty week takes 13. */
const MAX_PAGES = 40;
/** A full history loses its oldest ledger with each new one, so a search starts a little way in. */
const MARGIN_LEDGERS = 12;

export const ANY_TOPIC = '*';
export const nameTopic = (name: string): string => xdr.ScVal.scvSymbol(name).toXdr('base64');
export const addressTopic = (address: string): string => new Address(address).toScVal().toXdr('base64');

export interface FoundEvent {
  /** Later events have greater ids. */
  readonly id: string;
  readonly contract: string;
  readonly ledger: number;
  /** In Unix seconds. */
  readonly time: number;
  /** Any contract can emit a topic, so these decode on demand. */
  topics(): unknown[];
  value(): unknown;
}

export interface Search {
  /** Oldest first. */
  readonly events: FoundEvent[];
  /** Where the next search goes on from. */
  readonly cursor: string | null;
  /** False if the search had to begin with the oldest ledger that the RPC has. */
  readonly isUnbroken: boolean;
}

type Start = { cursor: string } | { startLedger: number };

const ledgerOf = (cursor: string): number => Number(BigInt(/^\d*/.exec(cursor)?.[0] ?? '') >> 32n);

const decoded = (base64: string): unknown => scValToNative(xdr.ScVal.fromXdr(base64, 'base64'));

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

/** Undefined if the RPC will not search from there. */
async function search(
  rpc: Rpc,
  filters: stellar.Api.EventFilter[],
  first: Start,
): Promise<Omit<Search, 'isUnbroken'> | undefined> {
  const events: FoundEvent[] = [];
  try {
    for (let [start, pages] = [first, 1]; ; pages++) {
      // Raw, since the SDK decodes a page whole, and would fail it for one stranger's event.
      const page = await rpc.ask((server) => server._getEvents({ ...start, filters, limit: PAGE_EVENTS }));
      const { cursor } = page;
      events.push(...page.events.map(found));
      const isLast = page.events.length < PAGE_EVENTS && ledgerOf(cursor) >= page.latestLedger;
      if (isLast || pages === MAX_PAGES) return { events, cursor };
      start = { cursor };
    }
  } catch (error) {
    if (isRpcRefusal(error)) return undefined;
    throw error;
  }
}

/** An RPC that serves no events gives none. */
export async function searchEvents(
  rpc: Rpc,
  filters: stellar.Api.EventFilter[],
  cursor: string | null,
): Promise<Search> {
  const further = cursor !== null && (await search(rpc, filters, { cursor }));
  if (further) return { ...further, isUnbroken: true };
  const { oldestLedger, latestLedger, ledgerRetentionWindow } = await rpc.ask((server) => server.getHealth());
  const isFull = latestLedger - oldestLedger + MARGIN_LEDGERS >= ledgerRetentionWindow;
  const startLedger = Math.min(oldestLedger + (isFull ? MARGIN_LEDGERS : 0), latestLedger);
  return { events: [], cursor, ...(await search(rpc, filters, { startLedger })), isUnbroken: false };
}
