// The rounds that one session key signs for. Each open round reserves some of the key's lumens for its defence. A past
// round is never begun again: if the key signed two different games for it, the opponent could post either.

import { openGame } from '../chain/calls.ts';
import { read } from '../chain/reading.ts';
import { ClientError, isKind } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import type { Game, MatchState } from '../engine/state.ts';
import type { Network } from '../network/api.ts';
import type { ChannelStore } from './api.ts';
import { exclusively, stored } from './store.ts';

const MAX_OPEN = 256;
const MAX_PAST = 256;

/** The stored format, named `key:ADDRESS`. Both lists go by the name of a seat's entry, `MATCH:SEAT`. */
interface Saved {
  readonly version: 1;
  /** With the stroops that the key holds for each round's defence. */
  readonly open: Readonly<Record<string, { readonly game: Game; readonly reserve: string }>>;
  /** The revision of the last round that was signed for, oldest first. */
  readonly past: Readonly<Record<string, number>>;
}

/** Whether nothing that either seat sends can change the result. An unranked match forgives a late first move. */
const isDecided = ({ deadline, ranked, moves }: MatchState, now: number): boolean =>
  now > (deadline ?? Infinity) && (ranked || moves.length > 1);

const without = <Value>(record: Readonly<Record<string, Value>>, name: string): [string, Value][] =>
  Object.entries(record).filter(([each]) => each !== name);

export class KeyRounds {
  readonly #store: ChannelStore;
  readonly #key: string;
  readonly #name: string;

  constructor(store: ChannelStore, key: string) {
    this.#store = store;
    this.#key = key;
    this.#name = `key:${key}`;
  }

  /** Refuses a round that the key has signed for already, which only a stale or lying RPC shows as new. */
  async requireNew(seat: string, round: number): Promise<void> {
    if (((await this.#load())?.past[seat] ?? -1) < round) return;
    throw new ClientError('bad-save', 'This key has already signed the turns of this round, so it opens it no more.');
  }

  open(seat: string, game: Game, reserve: bigint): Promise<void> {
    return this.#change((saved = { version: 1, open: {}, past: {} }) => {
      if (BigInt(saved.open[seat]?.reserve ?? -1) >= reserve) return undefined;
      if (without(saved.open, seat).length >= MAX_OPEN)
        throw badInput(`A session key serves ${MAX_OPEN} channels at most.`);
      return { ...saved, open: { ...saved.open, [seat]: { game, reserve: String(reserve) } } };
    });
  }

  /** `round` is given if the channel opened, so that anything may have been signed in it. */
  close(seat: string, round?: number): Promise<void> {
    return this.#change((saved) => {
      if (saved === undefined) return undefined;
      const past =
        round === undefined ? Object.entries(saved.past) : [...without(saved.past, seat), [seat, round] as const];
      return {
        ...saved,
        open: Object.fromEntries(without(saved.open, seat)),
        past: Object.fromEntries(past.slice(-MAX_PAST)),
      };
    });
  }

  /** What is held for other seats than this one, as far as the store knows. Some may have ended since. */
  async reserved(except: string): Promise<bigint> {
    return without((await this.#load())?.open ?? {}, except).reduce(
      (sum, [, { reserve }]) => sum + BigInt(reserve),
      0n,
    );
  }

  /** Drops the rounds that their contracts show to be over, and gives the matches that the key may have to defend. */
  async review(network: Network): Promise<string[]> {
    const live = [];
    for (const [name, { game }] of Object.entries((await this.#load())?.open ?? {})) {
      const [address = '', number] = name.split(':');
      const seat = number === '1' ? 1 : 0;
      // Its code was trusted when the channel was opened, though this client may not know it.
      const reading = await read(openGame(network, game, address)).catch((error: unknown) => {
        if (!isKind(error, 'not-found')) throw error;
      });
      const state = reading?.state;
      if (state?.outcome !== null) {
        await this.close(name);
      } else if (!isDecided(state, network.now())) {
        const isOpen = state.channel?.opened[seat] === true && state.delegates[seat]?.address === this.#key;
        const isOpening = state.moves.length === 0 && Boolean(await stored(async () => this.#store.get(name)));
        if (isOpen || isOpening) live.push(address);
      }
    }
    return live;
  }

  #load(): Promise<Saved | undefined> {
    return stored(async () => {
      const text = await this.#store.get(this.#name);
      if (text === undefined || text === null) return undefined;
      const saved = JSON.parse(text) as Omit<Saved, 'version'> & { version: unknown };
      if (saved.version !== 1) throw new Error('Unknown format');
      return { ...saved, version: 1 };
    });
  }

  /** `change` gives nothing if nothing is to be written. */
  #change(change: (saved: Saved | undefined) => Saved | undefined): Promise<void> {
    return exclusively(this.#store, this.#name, async () => {
      const next = change(await this.#load());
      if (next) await this.#store.put(this.#name, JSON.stringify(next));
    });
  }
}
