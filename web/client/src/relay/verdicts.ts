// What a room's caller has said of each message. Verdicts go by content, which no relay can lie about.

import { hash } from '@stellar/stellar-sdk';

import { toBase64 } from '../engine/base64.ts';
import { trim } from '../engine/trim.ts';
import { messageIn, type Said } from './wire.ts';

/** More than the largest board has edges. */
const MAX_GENUINE = 2048;
const MAX_FALSE = 256;
/** Where a message names the seat that signed it. */
const SIGNER_AT = 1;

export type Hear = (message: Uint8Array, since: number | undefined) => boolean;

export interface Genuine {
  readonly signer: number | undefined;
  /** The inboxes that it has come through. */
  readonly bearers: unknown[];
}

/** A verdict is kept under this, since a message may be long. */
export const digestOf = ({ content }: Said): string => toBase64(hash(new TextEncoder().encode(content)));

export class Verdicts {
  readonly #hear: Hear;
  readonly #genuine = new Map<string, Genuine>();
  readonly #false = new Set<string>();

  constructor(hear: Hear) {
    this.#hear = hear;
  }

  of(digest: string): Genuine | 'false' | undefined {
    return this.#false.has(digest) ? 'false' : this.#genuine.get(digest);
  }

  /** This is what costs a signature check. */
  ask(digest: string, { content, since }: Said): void {
    const message = messageIn(content);
    if (message && this.#isGenuine(message, since))
      this.#genuine.set(digest, { signer: message[SIGNER_AT], bearers: [] });
    else this.#false.add(digest);
    trim(this.#genuine, MAX_GENUINE);
    trim(this.#false, MAX_FALSE);
  }

  #isGenuine(message: Uint8Array, since: number | undefined): boolean {
    try {
      return this.#hear(message, since);
    } catch {
      // A stranger chose these bytes, and must not be able to end the caller's process with them.
      return false;
    }
  }
}
