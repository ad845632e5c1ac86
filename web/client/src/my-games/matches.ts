// Keeps matches' summaries current, reading only those whose entry has changed.

import { isKind } from '../engine/errors.ts';
import { inGroups } from '../engine/groups.ts';
import type { MatchState } from '../engine/state.ts';
import { type MatchSummary, summaryOf } from '../engine/summary.ts';
import { instanceKey } from '../network/code.ts';
import type { Rpc } from '../network/rpc.ts';
import type { Known } from './memory.ts';

/** This many of the largest entries fit the largest answer that is taken. */
const KEYS_IN_A_REQUEST = 150;
const READS_AT_ONCE = 5;
/** So many of the matches that ended last are watched at every read, for an offer of a rematch. */
const JUST_ENDED = 10;

/** Reads a match whose code is trusted. */
export type Look = (address: string) => Promise<MatchState>;

/** The ledger of each one's last change, in order. 0 for one that the network does not have. */
async function lastChanges(rpc: Rpc, matches: readonly Known[]): Promise<number[]> {
  const keys = matches.map(({ address }) => instanceKey(address));
  const ledgers = new Map<string, number | undefined>();
  for (const some of inGroups(keys, KEYS_IN_A_REQUEST)) {
    // Raw, since the SDK would fail them all for what one stranger's contract stores.
    const { entries } = await rpc.askCurrent((server) => server._getLedgerEntries(...some));
    for (const { key, lastModifiedLedgerSeq } of entries ?? []) ledgers.set(key, lastModifiedLedgerSeq);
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

const justEnded = (matches: readonly Known[]): Known[] =>
  matches
    .filter(({ summary }) => summary?.outcome && !summary.ranked)
    .sort((one, other) => (other.changedIn ?? 0) - (one.changedIn ?? 0))
    .slice(0, JUST_ENDED);

/** Gives those that it read. A `thorough` pass also looks at finished matches. */
export async function refresh(rpc: Rpc, look: Look, matches: readonly Known[], thorough: boolean): Promise<Known[]> {
  const recent = justEnded(matches);
  const watched = matches.filter((known) => thorough || !known.changedIn || isLive(known) || recent.includes(known));
  const ledgers = await lastChanges(rpc, watched);
  const due = watched
    .map((known, index) => ({ known, ledger: ledgers[index] ?? 0 }))
    .filter(({ known, ledger }) => ledger !== known.changedIn);
  for (const some of inGroups(due, READS_AT_ONCE)) {
    const reads = some.map(async ({ known, ledger }) => {
      const read = ledger === 0 ? undefined : await rpc.asOf(ledger, () => readSummary(look, known.address));
      known.summary = read?.value;
      // What a node that was behind has said is read again next time.
      known.changedIn = read?.isCurrent === false ? undefined : ledger;
    });
    await Promise.all(reads);
  }
  return due.map(({ known }) => known);
}
