// A seat's honest player, tied to its place in the store. What it commits to is saved before the player itself knows
// of it. What it hears and reads counts at once and is saved afterwards, so no store can hold up its defence.

import { ClientError, isKind } from '../engine/errors.ts';
import { callWasm } from '../engine/wasm.ts';
import type { ChannelStore } from './api.ts';
import { exclusively, stored } from './store.ts';

/** Only a turn, its captures and a word about a draw can change the record between two saves. */
const MAX_UNSAVED_MESSAGES = 16;

/** A player of dots-channel's, as its Wasm gives it. */
export interface SeatPlayer {
  /** What it must not lose. */
  record(): string;
  adopt(record: string, now: bigint): void;
  hear(message: Uint8Array, since: bigint | undefined, now: bigint): boolean;
  message(): Uint8Array | undefined;
  /** Whether its record can be thrown away. */
  is_obsolete(): boolean;
  /** A copy, to try a change on. */
  fork(): SeatPlayer;
  free(): void;
}

/** Where a seat is kept, and the clock that its player goes by. */
export interface Entry {
  readonly store: ChannelStore;
  readonly name: string;
  now(): bigint;
}

type Change<Player> = (player: Player, now: bigint) => void;

/** The stored format. `record` is the player's own JSON. A seat whose key is kept elsewhere has no `secret`. */
interface Saved {
  readonly version: 1;
  readonly secret: string | undefined;
  readonly record: string;
}

interface Heard {
  readonly message: Uint8Array;
  readonly since: bigint | undefined;
}

export function load({ store, name }: Omit<Entry, 'now'>): Promise<Saved | undefined> {
  return stored(async () => {
    const text = await store.get(name);
    if (text === undefined || text === null) return undefined;
    const { version, secret, record } = JSON.parse(text) as Record<string, unknown>;
    if (version !== 1 || typeof record !== 'string' || (secret !== undefined && typeof secret !== 'string'))
      throw new Error('Unknown format');
    return { version, secret, record };
  });
}

export async function write(
  { store, name }: Omit<Entry, 'now'>,
  secret: string | undefined,
  record: string,
): Promise<void> {
  const saved: Saved = { version: 1, secret, record };
  await store.put(name, JSON.stringify(saved));
}

export class SavedSeat<Player extends SeatPlayer> {
  /** Tell it news directly. A commitment must go through `commit`. */
  readonly player: Player;
  readonly #entry: Entry;
  readonly #secret: string | undefined;
  /** The record as the store last held it. */
  #saved: string;
  /** The messages that have changed the record since then, and the latest of all. The relay will not repeat them. */
  #unsaved: Heard[] = [];
  #latest: Heard | undefined;
  /** The last change could not be saved, and only a write can show that the store works again. */
  #lastSaveFailed = false;
  #isRemoved = false;

  /** Without a `saved` record, the player is new, and `create` must follow. */
  constructor(entry: Entry, player: Player, saved: string | undefined, secret?: string) {
    this.player = player;
    this.#entry = entry;
    this.#secret = secret;
    this.#saved = saved ?? player.record();
  }

  get saved(): string {
    return this.#saved;
  }

  /** Whether the player knows of nothing that the store does not. */
  get isSaved(): boolean {
    return this.player.record() === this.#saved;
  }

  /** Says whether a seat of the match signed it. */
  hear(message: Uint8Array, since: bigint | undefined): boolean {
    const before = this.player.record();
    if (!this.player.hear(message, since, this.#entry.now())) return false;
    this.#latest = { message, since };
    if (this.player.record() !== before) this.#unsaved = [...this.#unsaved, this.#latest].slice(-MAX_UNSAVED_MESSAGES);
    return true;
  }

  /** Takes in what other clients have saved, and saves the change. Rejects, changing nothing, if either fails. */
  async commit(change: Change<Player>): Promise<void> {
    try {
      await this.#commit(change);
      this.#lastSaveFailed = false;
    } catch (error) {
      this.#lastSaveFailed ||= isKind(error, 'bad-save');
      throw error;
    }
  }

  #commit(change: Change<Player>): Promise<void> {
    return exclusively(this.#entry.store, this.#entry.name, async () => {
      const isMissing = !(await this.#takeIn());
      const draft = this.player.fork() as Player;
      let record: string;
      try {
        callWasm(() => change(draft, this.#entry.now()));
        record = draft.record();
      } finally {
        draft.free();
      }
      const isCommitment = record !== this.player.record();
      const covered = this.#unsaved;
      // A client whose own prompt was turned down forgets a record that this one may still need.
      const isOwed = (isMissing || this.#lastSaveFailed) && !this.player.is_obsolete();
      if (record !== this.#saved || isOwed) await this.#write(record);
      this.#saved = record;
      this.#unsaved = this.#unsaved.filter((heard) => !covered.includes(heard));
      if (isCommitment) this.#adopt(record, this.#unsaved);
    });
  }

  /** Saves what the player has learnt, and takes in what other clients have saved. */
  async save(): Promise<void> {
    if (this.isSaved && !this.#lastSaveFailed && (await load(this.#entry))?.record === this.#saved) return;
    do await this.commit(() => undefined);
    while (!this.isSaved);
  }

  /** Writes a new seat's entry. The caller holds its lock. */
  create(): Promise<void> {
    return this.#write(this.#saved);
  }

  /** Deletes the entry, which this seat then never writes again. The caller holds its lock. */
  async remove(): Promise<void> {
    await this.#entry.store.delete(this.#entry.name);
    this.#isRemoved = true;
  }

  /** False if the store has no entry. */
  async #takeIn(): Promise<boolean> {
    const saved = await load(this.#entry);
    if (saved === undefined) return false;
    // Another key's record is of a later round, which the next read of the contract will show.
    if (saved.secret !== this.#secret) throw new ClientError('bad-save', 'This round has been overtaken.');
    if (saved.record !== this.#saved) {
      // The latest message may answer a turn that only the other client knew of.
      this.#adopt(saved.record, this.#latest ? [...this.#unsaved, this.#latest] : this.#unsaved);
      this.#saved = saved.record;
    }
    return true;
  }

  #adopt(record: string, heard: readonly Heard[]): void {
    callWasm(() => this.player.adopt(record, this.#entry.now()));
    for (const { message, since } of heard) this.hear(message, since);
  }

  async #write(record: string): Promise<void> {
    if (!this.#isRemoved) await write(this.#entry, this.#secret, record);
  }
}
