// Keeps up with the arena's record of the player: it takes up each game that is listed there, and watches for one for
// as long as anything that the key has signed could start it.

import type { LiveGame, LivePlayer } from '../arena/live-types.ts';
import { requireSigner } from '../chain/signers.ts';
import { Troubles } from '../channel/troubles.ts';
import { type ClientError, isRefusal } from '../engine/errors.ts';
import { trim } from '../engine/trim.ts';
import { gameRoom } from '../live/room-name.ts';
import { RatedGame } from './rated-game.ts';
import type { Saved, SavedOffer } from './saved.ts';
import type { Setting } from './setting.ts';
import { showsStart, textOf } from './terms.ts';

/** How long past an offer's expiry its start could still come to light, through an RPC that lags. */
const LAG_SECONDS = 30;
const MAX_OFFERS = 64;
/** The games that a stale answer may still list as unsettled. */
const MAX_FINISHED = 64;

export interface Listener {
  /** A game that no `expect` has taken. */
  unexpected(game: RatedGame): void;
  trouble(trouble: ClientError | null): void;
}

interface Waiter {
  /** Of the room in which the terms were signed. A seek takes any. */
  readonly topic: string | undefined;
  take(game: RatedGame): void;
}

export class OwnGames {
  readonly #setting: Setting;
  readonly #saved: Saved;
  readonly #listener: Listener;
  readonly #troubles: Troubles;
  /** By room. The arena allows four. */
  readonly #games = new Map<string, Promise<RatedGame>>();
  readonly #finished = new Set<string>();
  /** By their terms' text: those that may yet start. */
  readonly #offers = new Map<string, SavedOffer>();
  readonly #waiters = new Set<Waiter>();
  #isWatching = false;
  /** Whether the store has an unsettled game whose start the RPC does not show yet. */
  #isBehind = false;

  constructor(setting: Setting, saved: Saved, listener: Listener) {
    this.#setting = setting;
    this.#saved = saved;
    this.#listener = listener;
    this.#troubles = new Troubles((trouble) => listener.trouble(trouble));
  }

  /** Whether a game could still start on something that the key has signed. */
  get hasOffers(): boolean {
    return this.#offers.size > 0;
  }

  /** Takes up what an earlier run has left. A store that fails does not keep the games from being defended. */
  async resume(): Promise<void> {
    const loading = this.#saved.offers().then((offers) => offers.toReversed().forEach((offer) => this.#note(offer)));
    await this.#troubles.watch('store', loading);
    const account = await this.refresh();
    void this.#watch();
    await this.#troubles.watch('key', this.#fetchResults(account));
  }

  /** Resolves once each listed game has been opened and handed on. */
  async refresh(): Promise<LivePlayer> {
    const { arena, network, player } = this.#setting;
    const askedAt = network.now();
    const account = await arena.getLivePlayer(requireSigner(player));
    await Promise.all(
      account.games.filter((game) => !this.#finished.has(gameRoom(game))).map((game) => this.#takeUp(game)),
    );
    for (const [text, { terms }] of this.#offers) {
      const isSpent = showsStart(account, terms, player);
      if (isSpent || askedAt > terms.expiresAt + LAG_SECONDS) this.#offers.delete(text);
    }
    return account;
  }

  /** Call it before the key signs. */
  async offer(offer: SavedOffer): Promise<void> {
    await this.#saved.addOffer(offer);
    this.#note(offer);
    void this.#watch();
  }

  /** Until the signal aborts, `take` gets the first game that starts from this room, or for a seek from any. */
  expect(topic: string | undefined, signal: AbortSignal, take: (game: RatedGame) => void): void {
    if (signal.aborted) return;
    const waiter = { topic, take };
    this.#waiters.add(waiter);
    signal.addEventListener('abort', () => this.#waiters.delete(waiter));
  }

  /** Opens a game of the player's that the arena has vouched for, unless it is open. */
  open(record: LiveGame): Promise<RatedGame> {
    const room = gameRoom(record);
    const opening = this.#games.get(room) ?? this.#open(room, record);
    this.#games.set(room, opening);
    return opening;
  }

  /** The game, if it is being followed. */
  find(room: string): Promise<RatedGame> | undefined {
    return this.#games.get(room);
  }

  /** Gives each game's last message time to go out. */
  async close(): Promise<void> {
    const games = await Promise.allSettled(this.#games.values());
    for (const game of games.flatMap((opened) => (opened.status === 'fulfilled' ? [opened.value] : []))) {
      await game.match?.instant.session.delivered();
      game.stop();
    }
  }

  async #open(room: string, record: LiveGame): Promise<RatedGame> {
    try {
      const game = await RatedGame.open(this.#setting, this.#saved, record);
      void game.done.then(() => {
        this.#games.delete(room);
        trim(this.#finished.add(room), MAX_FINISHED);
      });
      if (this.#setting.closed.aborted) game.stop();
      return game;
    } catch (error) {
      this.#games.delete(room);
      throw error;
    }
  }

  async #takeUp(record: LiveGame): Promise<void> {
    const isNew = !this.#games.has(gameRoom(record));
    const offer = this.#offers.get(textOf(record.terms));
    const game = await this.open(record);
    if (!isNew || this.#setting.closed.aborted) return;
    const waiterOf = (topic: string | undefined): Waiter | undefined =>
      [...this.#waiters].find((waiter) => waiter.topic === topic);
    // Another tab may have signed it. That ends a wait in the same room, but not a seek.
    const topic = offer?.topic ?? game.topic;
    const waiter = topic === undefined ? undefined : (waiterOf(topic) ?? (offer && waiterOf(undefined)));
    if (waiter === undefined) return void this.#listener.unexpected(game);
    this.#waiters.delete(waiter);
    waiter.take(game);
  }

  #note(offer: SavedOffer): void {
    trim(this.#offers.set(textOf(offer.terms), offer), MAX_OFFERS);
  }

  async #watch(): Promise<void> {
    if (this.#isWatching) return;
    this.#isWatching = true;
    const { network, closed } = this.#setting;
    const isDue = (): boolean => (this.hasOffers || this.#isBehind) && !closed.aborted;
    while (isDue()) {
      await network.pause(closed);
      if (isDue()) await this.#troubles.watch('network', this.#poll());
    }
    this.#isWatching = false;
  }

  async #poll(): Promise<void> {
    const account = await this.refresh();
    if (this.#isBehind) await this.#troubles.watch('key', this.#fetchResults(account));
  }

  /** A game that was settled while this client was away has its result in its match only until the next seating. */
  async #fetchResults(account: LivePlayer): Promise<void> {
    const isMissed = (game: LiveGame): boolean => !game.settled && !this.#games.has(gameRoom(game));
    const isShown = ({ terms }: LiveGame): boolean => showsStart(account, terms, this.#setting.player);
    const missed = (await this.#saved.games()).filter(isMissed);
    this.#isBehind = !missed.every(isShown);
    void this.#watch();
    for (const game of missed.filter(isShown)) {
      try {
        const record = await this.#setting.arena.getLiveGame(game);
        const isSame = textOf(record.terms) === textOf(game.terms);
        if (!isSame) await this.#saved.update({ ...game, settled: true }, undefined);
        else if (record.settled) await (await this.open(record)).done;
      } catch (error) {
        if (!isRefusal(error, 'WrongRound') && !isRefusal(error, 'ForeignMatch')) throw error;
        await this.#saved.update({ ...game, settled: true }, undefined);
      }
    }
  }
}
