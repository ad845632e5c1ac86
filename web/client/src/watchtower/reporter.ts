// What a watchtower tells its operator.

import { formatAmount, LUMENS } from '../engine/amount.ts';
import { asClientError, isRefusal } from '../engine/errors.ts';

export const lumens = (stroops: bigint): string => formatAmount(stroops, LUMENS);

/** A failure by its name and its sentence. An RPC chooses some of those words, so they are held to one plain line. */
export function describe(thrown: unknown): string {
  const error = asClientError(thrown);
  const message = error === thrown ? error.message : `${error.message} ${String(thrown)}`;
  return `(${isRefusal(error) ? error.reason : error.kind}) ${message.replace(/\p{C}+/gu, ' ').slice(0, 500)}`;
}

/** One thing that can go wrong. It is told when it begins or changes, and not at each try. */
export class Trouble {
  readonly #log: (line: string) => void;
  #told: string | undefined;

  constructor(log: (line: string) => void) {
    this.#log = log;
  }

  tell(line: string): void {
    if (line !== this.#told) this.#log(line);
    this.#told = line;
  }

  /** `line` is told only if there was trouble. */
  end(line?: string): void {
    if (line !== undefined && this.#told !== undefined) this.#log(line);
    this.#told = undefined;
  }
}
