// Whatever endangers a seat, by where it comes from. Each source clears its own.

import { asClientError, type ClientError } from '../engine/errors.ts';

/** The one that is shown is the first here. */
const SOURCES = ['sending', 'store', 'network', 'draw', 'opening', 'key', 'stake'] as const;

export type Source = (typeof SOURCES)[number];

export class Troubles {
  readonly #bySource = new Map<Source, ClientError>();
  readonly #changed: (trouble: ClientError | null) => void;

  constructor(changed: (trouble: ClientError | null) => void) {
    this.#changed = changed;
  }

  get worst(): ClientError | null {
    return SOURCES.map((source) => this.#bySource.get(source)).find((trouble) => trouble !== undefined) ?? null;
  }

  report(source: Source, error: unknown): void {
    this.#change(() => this.#bySource.set(source, asClientError(error)));
  }

  clear(...sources: Source[]): void {
    this.#change(() => sources.forEach((source) => this.#bySource.delete(source)));
  }

  /** Never rejects: the work's failure is this source's trouble, and its success ends that. */
  async watch(source: Source, work: Promise<unknown>): Promise<boolean> {
    try {
      await work;
    } catch (error) {
      this.report(source, error);
      return false;
    }
    this.clear(source);
    return true;
  }

  #change(change: () => void): void {
    const before = this.worst;
    change();
    if (this.worst?.message !== before?.message) this.#changed(this.worst);
  }
}
