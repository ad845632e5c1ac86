// What a local match and one on chain have in common: all but carrying an action out.

import { Feed } from './feed.ts';
import { checkOptions, count, seatOf } from './input.ts';
import { exportLog } from './log.ts';
import type { ActionOptions, FollowOptions, Guard, Match } from './match.ts';
import { Queue } from './queue.ts';
import { movesOf } from './record.ts';
import type { Game, MatchState, Move, OfferKind, Seat } from './state.ts';

type MatchAction =
  | { readonly type: 'play'; readonly moves: readonly Move[] }
  | { readonly type: 'offer' | 'accept'; readonly seat: Seat; readonly kind: OfferKind }
  | { readonly type: 'resign' | 'decline' | 'reset'; readonly seat: Seat }
  | { readonly type: 'claim-timeout' };
/** An action, with the position that it was decided on. */
export type Step = MatchAction & { readonly revision: number };

export abstract class BaseMatch<G extends Game> implements Match<G> {
  protected readonly feed: Feed<MatchState<G>>;
  protected readonly queue = new Queue();

  constructor(first: MatchState<G>) {
    this.feed = new Feed(first);
  }

  abstract now(): number;
  abstract refresh(): Promise<MatchState<G>>;
  abstract follow(options?: FollowOptions): AsyncIterable<MatchState<G>>;
  protected abstract carryOut(step: Step, options: ActionOptions, giveWay: () => void): Promise<MatchState<G>>;

  get state(): MatchState<G> {
    return this.feed.latest;
  }

  play(move: Move<G>, guard?: Guard): Promise<MatchState<G>> {
    return this.playTurn([move], guard);
  }

  async playTurn(moves: readonly Move<G>[], guard?: Guard): Promise<MatchState<G>> {
    return this.#take({ type: 'play', moves: movesOf(moves) }, guard);
  }

  async resign(seat: Seat, options?: ActionOptions): Promise<MatchState<G>> {
    return this.#take({ type: 'resign', seat: seatOf(seat) }, options);
  }

  async claimTimeout(options?: ActionOptions): Promise<MatchState<G>> {
    return this.#take({ type: 'claim-timeout' }, options);
  }

  async offer(seat: Seat, kind: OfferKind, options?: ActionOptions): Promise<MatchState<G>> {
    return this.#take({ type: 'offer', seat: seatOf(seat), kind }, options);
  }

  async accept(seat: Seat, kind: OfferKind, guard?: Guard): Promise<MatchState<G>> {
    return this.#take({ type: 'accept', seat: seatOf(seat), kind }, guard);
  }

  async decline(seat: Seat, options?: ActionOptions): Promise<MatchState<G>> {
    return this.#take({ type: 'decline', seat: seatOf(seat) }, options);
  }

  async reset(seat: Seat, options?: ActionOptions): Promise<MatchState<G>> {
    return this.#take({ type: 'reset', seat: seatOf(seat) }, options);
  }

  exportLog(): string {
    return exportLog(this.state);
  }

  protected revisionOf(guard?: Guard): number {
    // A bare number would otherwise guard nothing.
    if (guard !== undefined) checkOptions(guard, 'A guard, like { revision },', ['id', 'revision']);
    return count(guard?.revision ?? this.state.revision, 'A revision');
  }

  #take(action: MatchAction, guard?: Guard): Promise<MatchState<G>> {
    const step = { ...action, revision: this.revisionOf(guard) };
    return this.queue.run((giveWay) => this.carryOut(step, { id: guard?.id, signal: guard?.signal }, giveWay));
  }
}
