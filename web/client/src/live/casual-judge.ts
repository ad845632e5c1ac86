// A session's judge for a casual game. There is nothing to read or submit: the player runs the referee itself. Until
// the game begins, this also turns a visitor into a guest, and a guest who came too late into a spectator.

import { CasualSpectator } from '../../wasm/channel.js';
import type { Judge } from '../channel/judge.ts';
import { Session, type SessionOptions } from '../channel/session.ts';
import type { Troubles } from '../channel/troubles.ts';
import { callWasm } from '../engine/wasm.ts';
import { fromHex } from '../network/hex.ts';
import type { Waiting } from './api.ts';
import { noRelay } from './errors.ts';
import { type CasualSeat, type SavedGames, seatingOf } from './saved-games.ts';

export interface CasualJudgeOptions extends SessionOptions {
  readonly games: SavedGames;
  readonly room: string;
  readonly seat: CasualSeat | undefined;
  /** Whether a visitor asks for a free seat. */
  readonly wantsSeat: boolean;
  /** After any news, until the game has begun. */
  waiting(waiting: Waiting): void;
  /** The seat could not be asked for. */
  failed(error: unknown): void;
}

export class CasualJudge implements Judge {
  readonly news = undefined;
  readonly session: Session;
  seat: CasualSeat | undefined;
  /** A room is kept until it is left, since a rematch may be offered at any time. */
  isBusy = true;
  readonly #options: CasualJudgeOptions;
  readonly #troubles: Troubles;
  readonly #spectator: CasualSpectator;
  #wantsSeat: boolean;
  #isAsking = false;
  #hasHeard = false;
  #hasBegun = false;
  #isReachable: boolean | undefined;

  constructor(options: CasualJudgeOptions) {
    this.session = new Session(this, options);
    this.seat = options.seat;
    this.#options = options;
    this.#troubles = options.troubles;
    this.#spectator = callWasm(() => CasualSpectator.open(fromHex(options.room)));
    this.#wantsSeat = options.wantsSeat && options.seat === undefined;
  }

  get topic(): string | undefined {
    return this.isBusy ? this.#options.room : undefined;
  }

  /** At once, whatever has not been sent. */
  stop(): void {
    this.isBusy = false;
    this.session.startOrStopWatch();
  }

  decide(): void {
    if (!this.isBusy) return;
    const { games, room } = this.#options;
    if (this.seat?.player.is_obsolete() === true) {
      void this.#troubles.watch('store', games.forget(room, this.seat));
      this.seat = undefined;
    }
    this.seat?.player.tick(games.now());
    // What the relay had stored comes first, since it may show that the seat is taken.
    const terms = this.#wantsSeat && this.#isReachable === true ? this.#spectator.open_to(games.key) : undefined;
    if (terms) this.#askForSeat(terms).catch((error: unknown) => this.#options.failed(error));
    if (!this.#hasBegun) this.#options.waiting(this.#waiting());
  }

  overhear(message: Uint8Array, since: bigint | undefined): boolean {
    const isGenuine = this.#spectator.hear(message, since, this.#options.games.now());
    this.#hasHeard ||= isGenuine;
    return isGenuine;
  }

  reach(reachable: boolean): void {
    const wasAway = this.#isReachable === false;
    this.#isReachable = reachable;
    this.seat?.player.relay(reachable, this.#options.games.now());
    if (!reachable || wasAway) this.session.noteConnection(reachable ? null : noRelay());
  }

  absent(): void {
    this.seat?.player.absent();
  }

  /** The last word of a game may be followed by `close`, so it is the one that must not wait. */
  envelope(): ReturnType<Judge['envelope']> {
    return { since: undefined, isUrgent: this.seat?.player.is_over() === true };
  }

  view(): string | undefined {
    const view = (this.seat?.player ?? this.#spectator).view(this.#options.games.now());
    this.#hasBegun ||= view !== undefined;
    return view;
  }

  async #askForSeat(terms: Uint8Array): Promise<void> {
    this.#wantsSeat = false;
    this.#isAsking = true;
    const seat = await this.#options.games.begin(terms);
    this.#isAsking = false;
    // Another guest may have begun the game meanwhile, and this client is then its spectator.
    if (this.#hasBegun) return this.#options.games.forget(this.#options.room, seat);
    this.seat = seat;
    this.session.step();
  }

  #waiting(): Waiting {
    const seating = this.seat && seatingOf(this.seat.player);
    const preset = seating?.preset ?? null;
    if (this.#isReachable === false) return { for: 'relay', preset };
    if (seating) return { for: seating.seat === 0 ? 'guest' : 'host', preset };
    const isWatching = this.#hasHeard && this.#isReachable === true && !this.#isAsking;
    return { for: isWatching ? 'players' : 'invitation', preset };
  }
}
