// What runs in the background of an instant match: the contract's changes, the relay's messages, and a tick.

import type { ContractMatch } from '../chain/chain-match.ts';
import { ClientError } from '../engine/errors.ts';
import { sleep } from '../network/time.ts';
import { openRelays, type Room } from '../relay/room.ts';

const TICK_MILLISECONDS = 1000;
/** A longer gap between ticks means that the page was frozen, and has heard nothing meanwhile. */
const FROZEN_MILLISECONDS = 5000;

export interface Watcher {
  /** The contract's state has been read. */
  read(): Promise<unknown>;
  tick(): Promise<unknown>;
  hear(message: Uint8Array): boolean;
  reach(reachable: boolean): void;
  connection(trouble: ClientError | null): void;
}

export class Watch {
  readonly #stopped = new AbortController();
  readonly #relays: readonly string[];
  readonly #watcher: Watcher;
  #room: { readonly topic: string; readonly listener: unknown; readonly room: Room } | undefined;
  #isReachable: boolean | undefined;
  #isOffline = false;

  constructor(chain: ContractMatch, relays: readonly string[], watcher: Watcher) {
    this.#relays = relays;
    this.#watcher = watcher;
    void this.#follow(chain);
    void this.#tick();
  }

  /** Listens to this topic, or to none. A new `listener` hears the stored messages again. True if the room is new. */
  tune(topic: string | undefined, listener: unknown): boolean {
    if (this.#room?.topic === topic && (topic === undefined || this.#room?.listener === listener)) return false;
    this.#room?.room.close();
    [this.#room, this.#isReachable] = [undefined, undefined];
    if (topic === undefined) return false;
    const room = openRelays(this.#relays).openRoom({
      topic,
      hear: (message) => this.#watcher.hear(message),
      reach: (reachable) => this.#watcher.reach((this.#isReachable = reachable)),
    });
    this.#room = { topic, listener, room };
    return true;
  }

  say(message: Uint8Array): void {
    this.#room?.room.say(message, 0);
  }

  stop(): void {
    this.#stopped.abort();
    this.tune(undefined, undefined);
  }

  /** A stake may depend on it, so no failure ends it. */
  async #follow(chain: ContractMatch): Promise<void> {
    const { signal } = this.#stopped;
    const onConnection = (trouble: ClientError | null): void => {
      this.#isOffline = trouble !== null;
      this.#watcher.connection(trouble);
    };
    while (!signal.aborted) {
      try {
        const changes = chain.follow({ signal, onConnection })[Symbol.asyncIterator]();
        for (let reads = 0; (await changes.next()).done !== true; reads++) {
          if (reads > 0 && this.#isOffline) onConnection(null);
          await this.#watcher.read();
        }
      } catch (cause) {
        onConnection(
          cause instanceof ClientError
            ? cause
            : new ClientError('unreachable', 'The match could not be read.', { cause }),
        );
      }
      await sleep(TICK_MILLISECONDS, signal);
    }
  }

  async #tick(): Promise<void> {
    const { signal } = this.#stopped;
    for (;;) {
      const before = Date.now();
      await sleep(TICK_MILLISECONDS, signal);
      if (signal.aborted) return;
      // This device's own absence says nothing of the relay or the opponent, so the wait for them begins again.
      const wasAbsent = Date.now() - before > FROZEN_MILLISECONDS || (this.#isOffline && this.#isReachable === false);
      if (wasAbsent && this.#isReachable !== undefined) this.#watcher.reach(this.#isReachable);
      await this.#watcher.tick();
    }
  }
}
