// Keeps matches' summaries current, reading only those whose entry has changed.

import { isKind } from '../engine/errors.ts';
import type { MatchState } from '../engine/state.ts';
import { type MatchSummary, summaryOf } from '../engine/summary.ts';
import { instanceKey } from '../network/code.ts';
import type { Rpc } from '../network/rpc.ts';
import type { Known } from './memory.ts';

const KEYS_IN_A_REQUEST = 200;
const READS_AT_ONCE = 5;

/** Reads a match whose code is trusted. */
export type Look = (address: string) => Promise<MatchState>;

function* chunks<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** The ledger of each one's last change, in order. 0 for one that the network does not have. */
async function lastChanges(rpc: Rpc, matches: readonly Known[]): Promise<number[]> {
  const keys = matches.map(({ address }) => instanceKey(address));
  const ledgers = new Map<string, number | undefined>();
  for (const some of chunks(keys, KEYS_IN_A_REQUEST)) {
    const { entries } = await rpc.askCurrent((server) => server.getLedgerEntries(...some));
    for (const { key, lastModifiedLedgerSeq } of entries) ledgers.set(key.toXdr('base64'), lastModifiedLedgerSeq);
  }
  return keys.map((key) => ledgers.get(key.toXdr('base64')) ?? 0);
}

async function readSummary(look: Look, address: string): Promise<MatchSummary | undefined> {
  try {
    return summaryOf(await look(address));
  } catch (error) {
    if (isKind(error, 'untrusted-contract', 'not-found')) return undefined;
    throw error;
  }
}

/** A finished match comes back to life when an offer of a rematch is accepted. */
const isLive = ({ summary }: Known): boolean => summary !== undefined && (!summary.outcome || summary.offer !== null);

/**
 * Gives those that it read. A `thorough` pass also looks at finished matches, and reads live ones whatever their
 * entries say, in case the last answer came from a node that was behind.
 */
export async function refresh(rpc: Rpc, look: Look, matches: readonly Known[], thorough: boolean): Promise<Known[]> {
  const watched = matches.filter((known) => thorough || !known.changedIn || isLive(known));
  const ledgers = await lastChanges(rpc, watched);
  const due = watched
    .map((known, index) => ({ known, ledger: ledgers[index] ?? 0 }))
    .filter(({ known, ledger }) => ledger !== known.changedIn || (thorough && isLive(known)));
  for (const some of chunks(due, READS_AT_ONCE)) {
    const reads = some.map(async ({ known, ledger }) => {
      known.summary = ledger === 0 ? undefined : await readSummary(look, known.address);
      known.changedIn = ledger;
    });
    await Promise.all(reads);
  }
  return due.map(({ known }) => known);
}
