// The matches that a watchtower watches, and the contracts that it has yet to look at.

import { formatAmount } from '../engine/amount.ts';
import { isKind } from '../engine/errors.ts';
import { trim } from '../engine/trim.ts';
import { callWasm } from '../engine/wasm.ts';
import { secondsOn } from '../network/clock.ts';
import { smaller } from '../outbox/bid.ts';
import { BackOff } from './back-off.ts';
import { MatchWatch, type Services } from './match-watch.ts';
import { describe, Trouble } from './reporter.ts';
import { findMatch, type FoundMatch } from './site.ts';

const MAX_CANDIDATES = 50_000;
const MAX_WAITING = 10_000;
const LOOKS_AT_ONCE = 8;
const MAX_STAKE = 2n ** 64n - 1n;

interface Candidate {
  /** The newest is looked at first, so that a long history does not hold up a match that is beginning. */
  readonly time: number;
  readonly backOff: BackOff;
  readonly trouble: Trouble;
}

export class WatchList {
  readonly #services: Services;
  readonly #maxMatches: number;
  readonly #watches = new Map<string, MatchWatch>();
  /** Watched matches that have told of an opening since. It may be a later round's, which their watch has yet to read. */
  readonly #announced = new Set<string>();
  readonly #candidates = new Map<string, Candidate>();
  /** By address, the stakes of the matches that found no place. */
  readonly #waiting = new Map<string, bigint>();
  readonly #looks = new Map<string, Promise<void>>();
  readonly #endings = new Set<Promise<unknown>>();
  #isStopped = false;

  constructor(services: Services, maxMatches: number) {
    this.#maxMatches = maxMatches;
    this.#services = services;
    for (const address of services.records.matches) this.consider(address, Infinity);
  }

  /** For a contract that says it has opened a channel or been seated, at this time. */
  consider(address: string, time: number): void {
    if (this.#watches.has(address)) return void this.#announced.add(address);
    const latest = Math.max(time, this.#candidates.get(address)?.time ?? 0);
    this.#candidates.set(address, { time: latest, backOff: new BackOff(), trouble: new Trouble(this.#services.log) });
    trim(this.#candidates, MAX_CANDIDATES);
  }

  tick(): void {
    for (const [address, watch] of this.#watches) {
      watch.tick();
      if (!watch.isDone) continue;
      const mayHaveReopened = this.#announced.has(address);
      this.#drop(address, 'nothing is left to do');
      if (mayHaveReopened) this.consider(address, 0);
    }
    this.#reconsiderWaiting();
    this.#lookAtCandidates();
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    const stops = [...this.#watches.values()].map((watch) => watch.stop());
    await Promise.all([...stops, ...this.#looks.values(), ...this.#endings]);
  }

  #lookAtCandidates(): void {
    if (this.#isStopped) return;
    const due = [...this.#candidates].filter(([address, { backOff }]) => backOff.isDue && !this.#looks.has(address));
    due.sort(([, one], [, other]) => other.time - one.time || 0);
    for (const [address, candidate] of due.slice(0, LOOKS_AT_ONCE - this.#looks.size)) {
      const look = this.#look(address, candidate).finally(() => {
        this.#looks.delete(address);
        this.#lookAtCandidates();
      });
      this.#looks.set(address, look);
    }
  }

  /** A contract that cannot be read is tried again later, and holds up no other. */
  async #look(address: string, candidate: Candidate): Promise<void> {
    const { site, records } = this.#services;
    try {
      const found = await findMatch(site, address).catch((error: unknown) => {
        // As after a test network's reset. A node that lags could say the same of a new match.
        const isGone = isKind(error, 'not-found') && candidate.time === Infinity;
        if (isGone) return undefined;
        throw error;
      });
      // Until both seats have opened there is nothing to hear, and the second opening is an event too.
      const hasOpened = found?.chain.state.channel?.opened.every(Boolean) === true;
      const proof = hasOpened ? await records.proofOf(address) : undefined;
      if (this.#isStopped) return;
      const isWatched = hasOpened && this.#admit(found, proof);
      // An event that came meanwhile may be of a change that this look did not see.
      if (isWatched || this.#candidates.get(address) === candidate) this.#candidates.delete(address);
      if (isWatched) await records.saveBudget();
      else if (records.matches.includes(address)) await records.forget(address);
    } catch (error) {
      candidate.backOff.fail();
      candidate.trouble.tell(`${address}: could not be read: ${describe(error)}`);
    }
  }

  #admit(found: FoundMatch, proof: Uint8Array | undefined): boolean {
    const { records, log } = this.#services;
    const { chain, stake = 0n, arena, round } = found;
    const { address } = chain;
    const watch = new MatchWatch(this.#services, found, proof);
    const now = secondsOn(chain);
    // Each round has its own stake, and its own cap.
    if (watch.isLaterRound) records.budget.forget(address);
    const before = records.matches;
    if (watch.isDone || !callWasm(() => records.budget.watch(address, smaller(stake, MAX_STAKE), now))) {
      if (!watch.isDone) this.#turnAway(address, stake);
      this.#end(watch.stop());
      return false;
    }
    const after = new Set(records.matches);
    for (const evicted of before.filter((each) => !after.has(each))) {
      const lost = this.#watches.get(evicted)?.stake ?? 0n;
      this.#drop(evicted, 'another match has taken its place');
      this.#waiting.set(evicted, lost);
    }
    this.#waiting.delete(address);
    this.#watches.set(address, watch);
    const staked = arena && stake > 0n ? `${formatAmount(stake, arena.token)} from each player` : 'no stake';
    log(`${address}: watching${round ? ` round ${round.number}` : ''}, with ${staked}.`);
    watch.tick();
    return true;
  }

  #turnAway(address: string, stake: bigint): void {
    if (!this.#waiting.has(address)) this.#services.log(`${address}: not watched, since every place is taken.`);
    this.#waiting.set(address, stake);
    trim(this.#waiting, MAX_WAITING);
  }

  /** While places are free, those who wait are looked at again, greatest stake first. */
  #reconsiderWaiting(): void {
    const free = this.#maxMatches - this.#services.records.matches.length - this.#looks.size;
    if (free <= 0) return;
    for (const [address] of [...this.#waiting].sort(([, one], [, other]) => Number(other - one)).slice(0, free)) {
      this.#waiting.delete(address);
      this.consider(address, 0);
    }
  }

  #drop(address: string, reason: string): void {
    const { records, log } = this.#services;
    this.#end(Promise.all([this.#watches.get(address)?.stop(), records.forget(address)]));
    this.#announced.delete(address);
    if (this.#watches.delete(address)) log(`${address}: no longer watched: ${reason}.`);
  }

  #end(ending: Promise<unknown>): void {
    this.#endings.add(ending);
    void ending.finally(() => this.#endings.delete(ending));
  }
}
