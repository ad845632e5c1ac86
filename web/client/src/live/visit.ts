// One stay in a room: the wait for its game to begin, and then that game until it is closed.

import { Troubles } from '../channel/troubles.ts';
import { notify } from '../engine/errors.ts';
import type { MatchState } from '../engine/state.ts';
import type { Relays } from '../relay/room.ts';
import type { JoinRoomOptions, LiveMatch, Waiting } from './api.ts';
import { CasualJudge } from './casual-judge.ts';
import { CasualMatch } from './casual-match.ts';
import { cancelled } from './errors.ts';
import type { CasualSeat, SavedGames } from './saved-games.ts';

export interface VisitOptions extends JoinRoomOptions {
  readonly relays: Relays;
  readonly games: SavedGames;
  readonly room: string;
  readonly seat: CasualSeat | undefined;
  /** One of these two is called, once. */
  begun(match: LiveMatch): void;
  failed(error: unknown): void;
  /** The room has been left. */
  left(): void;
}

export class Visit {
  readonly room: string;
  readonly #options: VisitOptions;
  readonly #judge: CasualJudge;
  readonly #troubles = new Troubles((trouble) => notify(this.#match?.onTrouble, trouble));
  readonly #left = new AbortController();
  #match: CasualMatch | undefined;
  #waitsFor: Waiting['for'] | undefined;

  constructor(options: VisitOptions) {
    this.room = options.room;
    this.#options = options;
    this.#judge = new CasualJudge({
      ...options,
      troubles: this.#troubles,
      wantsSeat: options.watch !== true,
      publish: (state) => this.#show(state),
      waiting: (waiting) => this.#wait(waiting),
      failed: (error) => this.#fail(error),
    });
  }

  get seat(): CasualSeat | undefined {
    return this.#judge.seat;
  }

  start(): void {
    const { signal } = this.#options;
    if (signal?.aborted === true) return void this.leave();
    signal?.addEventListener('abort', () => this.#fail(cancelled()), { signal: this.#left.signal });
    try {
      this.#judge.session.step();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Gives a game's last message time to go out. */
  async close(): Promise<void> {
    if (this.#match) await this.#match.close();
    else this.leave();
  }

  /** At once. */
  leave(reason: unknown = cancelled()): void {
    if (this.#left.signal.aborted) return;
    this.#judge.stop();
    this.#left.abort();
    this.#options.left();
    if (this.#match === undefined) this.#options.failed(reason);
  }

  /** Ends the wait, unless the game has begun. */
  #fail(reason: unknown): void {
    if (this.#match === undefined) this.leave(reason);
  }

  #wait(waiting: Waiting): void {
    if (waiting.for === this.#waitsFor) return;
    this.#waitsFor = waiting.for;
    notify(this.#options.onWaiting, waiting);
  }

  #show(state: MatchState): void {
    if (this.#left.signal.aborted) return;
    if (this.#match) return void this.#match.show(state);
    this.#match = new CasualMatch(state, {
      room: this.room,
      judge: this.#judge,
      left: this.#left.signal,
      now: this.#options.games.now,
      trouble: () => this.#troubles.worst,
      leave: () => this.leave(),
    });
    this.#options.begun(this.#match);
  }
}
