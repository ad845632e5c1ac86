// A casual game as its caller sees it.

import type { StepRequest } from '../../wasm/wire_model.js';
import { BaseMatch, type Step } from '../engine/base-match.ts';
import { ClientError } from '../engine/errors.ts';
import { badInput, toJson } from '../engine/input.ts';
import type { FollowOptions } from '../engine/match.ts';
import type { Game, MatchState, Seat } from '../engine/state.ts';
import type { LiveMatch } from './api.ts';
import type { CasualJudge } from './casual-judge.ts';
import { cancelled, declined } from './errors.ts';
import { seatingOf } from './saved-games.ts';

/** What a match needs of the visit that it began in. */
export interface MatchParts {
  readonly room: string;
  readonly judge: CasualJudge;
  /** Aborts once the room has been left. */
  readonly left: AbortSignal;
  /** Unix milliseconds. */
  now(): bigint;
  trouble(): ClientError | null;
  leave(): void;
}

export class CasualMatch extends BaseMatch<Game> implements LiveMatch {
  readonly kind = 'casual';
  readonly rated = null;
  readonly room: string;
  readonly seat: Seat | null;
  onTrouble: LiveMatch['onTrouble'];
  readonly #parts: MatchParts;

  constructor(first: MatchState, parts: MatchParts) {
    super(first);
    this.room = parts.room;
    this.seat = parts.judge.seat ? seatingOf(parts.judge.seat.player).seat : null;
    this.#parts = parts;
  }

  get trouble(): ClientError | null {
    return this.#parts.trouble();
  }

  show(state: MatchState): void {
    this.feed.publish(state);
  }

  now(): number {
    return Number(this.#parts.now()) / 1000;
  }

  refresh(): Promise<MatchState> {
    return this.queue.run(() => {
      this.#parts.judge.session.step();
      return this.state;
    });
  }

  follow({ signal, onConnection }: FollowOptions = {}): AsyncIterable<MatchState> {
    const { judge, left } = this.#parts;
    return judge.session.follow(this.feed, { onConnection, signal: AbortSignal.any(signal ? [signal, left] : [left]) });
  }

  async rematch({ signal }: { readonly signal?: AbortSignal } = {}): Promise<LiveMatch> {
    if (this.seat === null) throw new ClientError('no-signer', 'This client does not hold a seat.');
    const { firstSeat } = this.state;
    await this.offer(this.seat, 'rematch');
    for await (const state of this.follow({ signal })) {
      if (state.firstSeat !== firstSeat) return this;
      if (state.offer === null) throw declined();
    }
    throw cancelled();
  }

  close(): Promise<void> {
    return this.queue.run(async () => {
      const { seat, session } = this.#parts.judge;
      try {
        // What the player has done by itself, such as a claim on time, is said only once it is saved.
        if (seat?.isSaved === false && !this.#parts.left.aborted) await session.afterCommit(seat.save());
        await session.delivered();
      } finally {
        this.#parts.leave();
      }
    });
  }

  protected async carryOut(step: Step): Promise<MatchState> {
    const { seat, session } = this.#parts.judge;
    if (this.#parts.left.aborted) throw badInput('This match is closed. Join its room again.');
    if (seat === undefined || ('seat' in step && step.seat !== this.seat))
      throw new ClientError('no-signer', 'This client does not hold that seat.');
    const request: StepRequest = { action: step, revision: step.revision };
    await session.afterCommit(seat.commit((player, now) => player.act(toJson(request), now)));
    return this.state;
  }
}
