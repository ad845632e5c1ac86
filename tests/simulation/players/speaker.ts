// Puts a cheat's messages on the relays. A client checks no Nostr signature, and neither do these, so an event has none.

import type { Keypair } from '@stellar/stellar-sdk';

import { EVENT_KIND, roomOf } from '../../support/relay-message.ts';
import type { Random } from '../world/random.ts';
import type { Relay } from '../world/relay.ts';

export class Speaker {
  readonly #pubkey: string;
  readonly #random: Random;
  #said = 0;

  constructor(key: Keypair, random: Random) {
    this.#pubkey = Buffer.from(key.rawPublicKey()).toString('hex');
    this.#random = random;
  }

  publish(topic: Uint8Array, content: string, relays: readonly Relay[]): void {
    const id = this.#random.bytes(32).toString('hex');
    for (const relay of relays) {
      this.#said = Math.max(this.#said + 1, relay.date);
      // Nobody signs `since`, so it may lie.
      const tags = [
        ['d', roomOf(topic)],
        ['since', String(relay.date + this.#random.pick([0, 0, -600, 600]))],
      ];
      relay.publish({ id, pubkey: this.#pubkey, kind: EVENT_KIND, created_at: this.#said, tags, content });
    }
  }
}
