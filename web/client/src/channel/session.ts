// One client's part in a match whose turns are signed, whoever judges it. The decisions are dots-channel's, and this is
// its I/O. Every piece of news ends in `step`, which waits for nothing: it decides, says, saves and shows what is due.

import { type ClientError, isKind, notify } from '../engine/errors.ts';
import type { Feed } from '../engine/feed.ts';
import type { FollowOptions } from '../engine/match.ts';
import type { MatchState } from '../engine/state.ts';
import type { Relays } from '../relay/room.ts';
import type { Connection, Judge } from './judge.ts';
import type { SavedSeat, SeatPlayer } from './seat.ts';
import type { Troubles } from './troubles.ts';
import { Watch } from './watch.ts';

export interface SessionOptions {
  readonly relays: Relays;
  readonly troubles: Troubles;
  publish(state: MatchState): void;
}

export class Session {
  readonly #judge: Judge;
  readonly #options: SessionOptions;
  readonly #followers = new Set<Connection>();
  #watch: Watch | undefined;
  /** The latest that went to the relay and to the user, so that nothing is repeated. */
  #said: { readonly record: string; readonly news: unknown; readonly message: string } | undefined;
  #shown: string | undefined;
  #isSaving = false;
  #whenDone: (() => void)[] = [];

  constructor(judge: Judge, options: SessionOptions) {
    this.#judge = judge;
    this.#options = options;
  }

  step(): void {
    this.#watch?.noticeAbsence();
    this.#judge.decide();
    this.startOrStopWatch();
    const { seat } = this.#judge;
    if (seat?.isSaved === true) this.#say(seat);
    else if (seat) this.#save(seat);
    this.#show();
  }

  /** Waits for a commitment of the seat's, and then says and shows it. */
  async afterCommit(committing: Promise<void>): Promise<void> {
    try {
      await committing;
    } catch (error) {
      if (isKind(error, 'bad-save')) this.#options.troubles.report('store', error);
      throw error;
    } finally {
      this.step();
    }
  }

  /** Resolves when the judge is no longer busy. */
  done(): Promise<void> {
    return new Promise((resolve) => {
      this.#whenDone.push(resolve);
      this.startOrStopWatch();
    });
  }

  /** As `Room.delivered`. */
  async delivered(): Promise<void> {
    await this.#watch?.room?.delivered();
  }

  /** Follows the published states, and keeps the background work running meanwhile. */
  async *follow(states: Feed<MatchState>, { signal, onConnection }: FollowOptions = {}): AsyncGenerator<MatchState> {
    const follower: Connection = (trouble) => onConnection?.(trouble);
    this.#followers.add(follower);
    try {
      this.startOrStopWatch();
      yield* states.follow(signal);
    } finally {
      this.#followers.delete(follower);
      this.startOrStopWatch();
    }
  }

  noteConnection(trouble: ClientError | null): void {
    if (trouble && this.#judge.isBusy) this.#options.troubles.report('network', trouble);
    else this.#options.troubles.clear('network');
    for (const follower of this.#followers) notify(follower, trouble);
  }

  /** Starts or stops the background, which runs for a judge that is busy, and for any reader. */
  startOrStopWatch(): void {
    const { isBusy } = this.#judge;
    if (!isBusy) {
      this.#options.troubles.clear('network', 'stake');
      for (const resolve of this.#whenDone.splice(0)) resolve();
    }
    if (!isBusy && this.#followers.size === 0) {
      this.#watch?.stop();
      this.#watch = undefined;
      return;
    }
    this.#watch ??= this.#newWatch();
    if (this.#watch.listenTo(this.#judge.topic, this.#judge.seat)) this.#said = undefined;
  }

  #tick(): void {
    this.step();
    const { seat } = this.#judge;
    // Another tab or process may have saved a turn.
    if (seat) this.#save(seat);
    this.#judge.tick?.();
  }

  #save(seat: SavedSeat<SeatPlayer>): void {
    if (this.#isSaving) return;
    this.#isSaving = true;
    const { saved } = seat;
    void this.#options.troubles.watch('store', seat.save()).then((isSaved) => {
      this.#isSaving = false;
      if (isSaved && (seat.saved !== saved || this.#judge.seat?.isSaved === false)) this.step();
    });
  }

  /** A message takes signatures, so it is made only when it can have changed. */
  #say({ player, saved: record }: SavedSeat<SeatPlayer>): void {
    const { news } = this.#judge;
    if (this.#said?.record === record && this.#said.news === news) return;
    const message = player.message();
    const text = String(message);
    const isNew = text !== this.#said?.message;
    this.#said = { record, news, message: text };
    if (!message || !isNew) return;
    const { since, isUrgent } = this.#judge.envelope();
    this.#watch?.room?.say(message, since, isUrgent);
  }

  #show(): void {
    const view = this.#judge.view();
    if (view === undefined || view === this.#shown) return;
    this.#shown = view;
    this.#options.publish(JSON.parse(view) as MatchState);
  }

  #newWatch(): Watch {
    const judge = this.#judge;
    return new Watch(this.#options.relays, {
      follow: (signal, connection) => void judge.follow?.(signal, connection),
      tick: () => this.#tick(),
      hear: (message, since) => {
        const isGenuine = judge.seat?.hear(message, since) ?? judge.overhear(message, since);
        if (isGenuine) this.step();
        return isGenuine;
      },
      reach: (reachable) => {
        judge.reach(reachable);
        this.step();
      },
      absent: () => judge.absent(),
      connection: (trouble) => this.noteConnection(trouble),
    });
  }
}
