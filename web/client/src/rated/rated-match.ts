// A rated game as its caller sees it. The moves are instant play's; this adds the rematch, which is a new game.

import type { HandshakeStep } from '../../wasm/wire_model.js';
import type { Connection } from '../channel/judge.ts';
import { BaseMatch, type Step } from '../engine/base-match.ts';
import { asClientError, ClientError, notify, Refusal } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import type { ActionOptions, FollowOptions } from '../engine/match.ts';
import type { Game, MatchState, Seat } from '../engine/state.ts';
import type { LiveMatch, RatedDetails } from '../live/api.ts';
import { cancelled, declined } from '../live/errors.ts';
import { gameRoom } from '../live/room-name.ts';
import { Meeting, requireReady, type Services } from './meeting.ts';
import { gameOver } from './pooled-contract.ts';
import type { RatedGame } from './rated-game.ts';
import { rematchOf } from './rematch.ts';
import { presetOf } from './terms.ts';

const NO_OFFER = { reason: 'NoOffer', code: 111, message: 'No rematch is on offer.' };
const NOT_OVER = { reason: 'MatchNotOver', code: 115, message: 'A rematch can be offered once the game is over.' };

/** A call of `rematch` that is waiting. */
interface Wish {
  resolve(match: LiveMatch): void;
  reject(error: unknown): void;
}

export class RatedMatch extends BaseMatch<Game> implements LiveMatch {
  readonly kind = 'rated';
  readonly room: string;
  readonly seat: Seat | null;
  onTrouble: LiveMatch['onTrouble'];
  readonly #services: Services;
  readonly #game: RatedGame;
  readonly #unexpected: (match: LiveMatch) => void;
  readonly #closed = new AbortController();
  readonly #followers = new Set<Connection>();
  readonly #wishes = new Set<Wish>();
  readonly #leave: () => void;
  /** Open from the end of the game until its rematch has begun. */
  #meeting: Meeting | undefined;
  #hasMet = false;
  #rematchTrouble: ClientError | null = null;
  #told: ClientError | null = null;

  /** `unexpected` gets a rematch that began while no call of `rematch` was waiting. */
  constructor(services: Services, game: RatedGame, unexpected: (match: LiveMatch) => void) {
    super(game.state);
    this.room = gameRoom(game.record);
    this.seat = game.seat;
    this.#services = services;
    this.#game = game;
    this.#unexpected = unexpected;
    this.#leave = game.view({
      changed: () => this.#show(),
      connection: (trouble) => this.#followers.forEach((follower) => follower(trouble)),
    });
    services.setting.closed.addEventListener('abort', () => void this.close(), { signal: this.#closed.signal });
    this.#show();
  }

  get rated(): RatedDetails {
    const game = this.#game;
    const { matchAddress, round, terms, rated, settled } = game.record;
    return {
      ...{ matchAddress, round, preset: presetOf(terms), countsForRating: rated, isSettled: settled },
      hasRematch: this.#services.setting.rematches,
      settled: () => game.settled(),
      goOnChain: () => game.match?.instant.goOnChain() ?? Promise.reject(gameOver()),
    };
  }

  get trouble(): ClientError | null {
    return this.#game.trouble ?? this.#rematchTrouble;
  }

  now(): number {
    return this.#services.setting.network.now();
  }

  async refresh(): Promise<MatchState> {
    await this.#game.match?.refresh();
    return this.#show();
  }

  async *follow({ signal, onConnection }: FollowOptions = {}): AsyncGenerator<MatchState> {
    const follower: Connection = (trouble) => notify(onConnection, trouble);
    this.#followers.add(follower);
    try {
      yield* this.feed.follow(AbortSignal.any([this.#closed.signal, ...(signal ? [signal] : [])]));
    } finally {
      this.#followers.delete(follower);
    }
  }

  async rematch({ signal }: { readonly signal?: AbortSignal } = {}): Promise<LiveMatch> {
    this.#requireRematches();
    const { promise, ...wish } = Promise.withResolvers<LiveMatch>();
    const done = new AbortController();
    const withdraw = (): void => {
      wish.reject(cancelled());
      this.#meeting?.withdraw();
    };
    if (signal?.aborted === true) throw cancelled();
    signal?.addEventListener('abort', withdraw, { signal: done.signal });
    this.#wishes.add(wish);
    try {
      this.#wantRematch(signal).catch(wish.reject);
      return await promise;
    } finally {
      done.abort();
      this.#wishes.delete(wish);
    }
  }

  async close(): Promise<void> {
    const { match } = this.#game;
    this.#closed.abort();
    for (const wish of this.#wishes) wish.reject(cancelled());
    await Promise.all([this.#leaveMeeting(), this.seat === null ? undefined : match?.instant.session.delivered()]);
    this.#leave();
  }

  protected async carryOut(step: Step, options: ActionOptions, giveWay: () => void): Promise<MatchState> {
    if (this.#closed.signal.aborted) throw badInput('This match is closed. Join its room again.');
    if ('seat' in step && step.seat !== this.seat)
      throw new ClientError('no-signer', 'This client does not hold that seat.');
    const isOffered = this.#meeting?.wishes[1] === true;
    const { match } = this.#game;
    if ('kind' in step && step.kind === 'rematch') {
      this.#requireRematches();
      if (step.type === 'accept' && !isOffered) throw new Refusal(NO_OFFER);
      await this.#wantRematch(options.signal);
    } else if (step.type === 'decline' && isOffered) {
      this.#meeting?.decline();
    } else if (match === undefined || this.#game.state.outcome) {
      throw gameOver();
    } else {
      await match.perform(step, options, giveWay);
    }
    return this.#show();
  }

  /** The last game's stake may be what pays for the next, so it is settled first. */
  async #wantRematch(signal: AbortSignal | undefined): Promise<void> {
    const { outcome, finish } = this.#game.state;
    if (!this.#holdsKey()) throw new ClientError('no-signer', 'This client does not hold a key of this game.');
    if ((outcome ?? finish) === null) throw new Refusal(NOT_OVER);
    await this.#game.settled();
    this.#show();
    const meeting = this.#meeting;
    const preset = meeting?.preset;
    if (!preset) throw this.#rematchTrouble ?? badInput('This match is closed, or its rematch has begun.');
    await requireReady(this.#services, preset);
    this.#rematchTrouble = null;
    if (signal?.aborted !== true && this.#meeting === meeting) meeting.want();
  }

  #requireRematches(): void {
    if (!this.#services.setting.rematches) throw badInput('This client was opened without rematches.');
  }

  #holdsKey(): boolean {
    return (
      this.seat !== null && this.#game.record.terms.seats[this.seat].key === this.#services.setting.key.publicKey()
    );
  }

  #meet(): void {
    const { setting, games } = this.#services;
    this.#hasMet = true;
    try {
      this.#meeting = new Meeting(this.#services, rematchOf(setting, this.#game.record), {
        stepped: (step) => this.#stepped(step),
        failed: (error) => this.#fail(error),
      });
    } catch (error) {
      this.#rematchTrouble = asClientError(error);
      return;
    }
    games.expect(this.#meeting.topic, this.#closed.signal, (game) => {
      const next = new RatedMatch(this.#services, game, this.#unexpected);
      void this.#leaveMeeting();
      this.#show();
      if (this.#wishes.size === 0) this.#unexpected(next);
      for (const wish of this.#wishes) wish.resolve(next);
    });
  }

  #stepped({ type }: HandshakeStep): void {
    if (type === 'declined') for (const wish of this.#wishes) wish.reject(declined());
    this.#show();
  }

  #fail(error: unknown): void {
    if (this.#wishes.size === 0) this.#rematchTrouble = asClientError(error);
    for (const wish of this.#wishes) wish.reject(error);
  }

  async #leaveMeeting(): Promise<void> {
    const meeting = this.#meeting;
    this.#meeting = undefined;
    await meeting?.leave();
  }

  #show(): MatchState {
    const { seat } = this;
    const { state } = this.#game;
    const { closed, rematches } = this.#services.setting;
    const isOpen = !this.#closed.signal.aborted && !closed.aborted;
    if (state.outcome && rematches && isOpen && !this.#hasMet && this.#holdsKey()) this.#meet();
    const [own = false, theirs = false] = this.#meeting?.wishes ?? [];
    const by = own === (seat === 0) ? 0 : 1;
    const { trouble } = this;
    const hasChanged = trouble?.message !== this.#told?.message;
    this.#told = trouble;
    if (hasChanged) notify(this.onTrouble, trouble);
    return this.feed.publish(own || theirs ? { ...state, offer: { by, kind: 'rematch' } } : state);
  }
}
