// Finds the signer's seat in the store, or begins it, round after round.

import type { ContractMatch } from '../chain/chain-match.ts';
import { Queue } from '../engine/queue.ts';
import type { Seat } from '../engine/state.ts';
import type { InstantMode } from './api.ts';
import type { SeatStore } from './options.ts';
import { isTransient } from './sender.ts';
import { nameOf, type Place, placeOf, SignedSeat } from './signed-seat.ts';
import { reserveFor, Stake } from './stake.ts';
import { exclusively } from './store.ts';
import type { Troubles } from './troubles.ts';

export interface HolderOptions {
  readonly mode: InstantMode;
  readonly hasRelays: boolean;
  readonly seatStore: SeatStore;
  /** Whether the match's code gives a dispute its answer window. */
  readonly hasWindow: boolean;
}

/** It differs from one round to the next, and with the seat that the signer holds. */
const roundOf = ({ seat, state }: ContractMatch): string => JSON.stringify([seat, state.firstSeat, state.series]);

export class SeatHolder {
  readonly stake: Stake;
  /** The store or the RPC failed, so `hold` should be called again. */
  needsRetry = false;
  isClosed = false;
  readonly #chain: ContractMatch;
  readonly #options: HolderOptions;
  readonly #troubles: Troubles;
  readonly #changed: () => void;
  readonly #holds = new Queue();
  #held: { readonly seat: SignedSeat; readonly round: string } | undefined;
  /** The round whose channel has been tried, so that it is not opened unasked again. */
  #triedRound: string | undefined;
  #hasLookedUpStake = false;

  /** `changed` is called when a seat is taken or let go. */
  constructor(chain: ContractMatch, options: HolderOptions, troubles: Troubles, changed: () => void) {
    this.stake = new Stake(chain, options.seatStore);
    this.#chain = chain;
    this.#options = options;
    this.#troubles = troubles;
    this.#changed = changed;
  }

  get seat(): SignedSeat | undefined {
    return this.#held?.seat;
  }

  get canOpen(): boolean {
    const { seat, state } = this.#chain;
    const { hasRelays, hasWindow } = this.#options;
    const isPossible = hasRelays && !this.isClosed && (hasWindow || this.stake.amount === 0n);
    const isEarly = state.outcome === null && state.moves.length === 0;
    return isPossible && isEarly && seat !== null && this.#held === undefined && state.channel?.opened[seat] !== true;
  }

  /** Loads or begins the seat. It rejects only if `isAsked`, by a call of `open`; other failures go to `Troubles`. */
  hold(isAsked: boolean): Promise<void> {
    return this.#holds.run(async () => {
      const { seat } = this.#chain;
      this.needsRetry = false;
      if (seat === null || this.isClosed) return;
      const round = roundOf(this.#chain);
      const isEmpty = this.#held === undefined && (await this.#resume(seat, round, isAsked));
      if (this.#chain.state.outcome !== null) return;
      if (isAsked || !this.#hasLookedUpStake)
        this.#hasLookedUpStake = await this.#troubles.watch('stake', this.stake.find());
      const opens = isAsked || (this.#options.mode === true && this.#triedRound !== round);
      if (isEmpty && opens && this.canOpen) await this.#begin(seat, round, isAsked);
      if (this.seat) await this.#reserveKey(this.seat);
    });
  }

  /** Lets go of a seat whose round is over, or is no longer the signer's. */
  releaseIfPast(): void {
    if (this.#held && (this.#held.round !== roundOf(this.#chain) || this.#held.seat.player.is_obsolete()))
      this.release();
  }

  release(): void {
    this.#held = undefined;
    this.#troubles.clear('store', 'key');
    this.#changed();
  }

  /** True if the store holds no signed turns of this round. */
  async #resume(seat: Seat, round: string, isAsked: boolean): Promise<boolean> {
    try {
      const found = await SignedSeat.find(this.#placeOf(seat), this.#chain.reading.stored);
      this.#troubles.clear('store');
      if (found) this.#take(found, round);
      return found === undefined;
    } catch (error) {
      if (isAsked) throw error;
      const { outcome, channel } = this.#chain.state;
      this.needsRetry = outcome === null && channel?.opened[seat] === true;
      this.#troubles.report('store', error);
      return false;
    }
  }

  /** If this fails, the round is played on chain. */
  async #begin(seat: Seat, round: string, isAsked: boolean): Promise<void> {
    try {
      // A stake that is not known could be any size.
      if (!this.#hasLookedUpStake) await this.stake.find();
      const key = this.stake.signingKey();
      // One at a time, or several channels could each count on the same lumens.
      const begun = await exclusively(this.#options.seatStore.store, `opening:${key.publicKey()}`, async () => {
        await this.stake.requireDefence();
        const fresh = await SignedSeat.begin(this.#placeOf(seat), this.#chain.reading.stored, key);
        await this.#reserveKey(fresh);
        return fresh;
      });
      this.#troubles.clear('opening');
      this.#take(begun, round);
    } catch (error) {
      if (isAsked) throw error;
      if (isTransient(error)) this.needsRetry = true;
      else this.#triedRound = round;
      this.#troubles.report('opening', error);
    }
  }

  /** If the session key signs the turns, reserves the lumens that it needs to defend this match. */
  async #reserveKey({ address, place, rounds }: SignedSeat): Promise<void> {
    const { signers, pooled } = this.#chain.parts;
    // The arena's record lists the pooled matches that a key defends.
    if (signers.session?.address !== address || pooled) return;
    const reserving = rounds.open(nameOf(place), this.#chain.state.game, reserveFor(this.stake.amount));
    if (!(await this.#troubles.watch('key', reserving))) this.needsRetry = true;
  }

  #take(seat: SignedSeat, round: string): void {
    if (this.isClosed) return;
    seat.player.forgive_late_posts(this.#options.hasWindow);
    this.#held = { seat, round };
    this.#triedRound = round;
    this.#changed();
  }

  #placeOf(seat: Seat): Place {
    const { address, parts } = this.#chain;
    return placeOf(parts.network, { store: this.#options.seatStore.store, address, seat, round: parts.pooled?.round });
  }
}
