// What a watchtower keeps across a restart: dots-channel's `Budget`, and the message with each match's best signed log.

import { Budget } from '../../wasm/channel.js';
import { fromBase64, toBase64 } from '../engine/base64.ts';
import { ClientError } from '../engine/errors.ts';
import { callWasm } from '../engine/wasm.ts';
import { isText, lastingTable } from '../store/index.ts';
import { LostLock, type Table } from '../store/table.ts';
import type { WatchtowerCaps } from './api.ts';
import { describe, Trouble } from './reporter.ts';

const BUDGET = 'budget';

async function stored<Result>(use: () => Promise<Result>): Promise<Result> {
  try {
    return await use();
  } catch (cause) {
    const message = `The watchtower's files cannot be read or written. ${cause instanceof Error ? cause.message : ''}`;
    throw new ClientError('bad-save', message, { cause });
  }
}

export class Records {
  readonly budget: Budget;
  readonly #table: Table<string>;
  readonly #trouble: Trouble;
  readonly #lost = new AbortController();
  #savedBudget: string | undefined;

  private constructor(table: Table<string>, budget: Budget, log: (line: string) => void) {
    this.#table = table;
    this.budget = budget;
    this.#trouble = new Trouble(log);
  }

  /** Runs `task` once no other process has this account's records. Two would each spend the whole budget. */
  static async use(
    { passphrase, address }: { readonly passphrase: string; readonly address: string },
    { maxMatches, maxPerDay, maxPerMatch }: Required<WatchtowerCaps>,
    log: (line: string) => void,
    task: (records: Records) => Promise<void>,
  ): Promise<void> {
    const table = await stored(() => lastingTable(passphrase, 'watchtower', address, isText));
    await table.exclusively(`watchtower:${address}`, async () => {
      const saved = await stored(() => table.get(BUDGET));
      await task(
        new Records(
          table,
          callWasm(() => Budget.open(saved, maxMatches, maxPerDay, maxPerMatch)),
          log,
        ),
      );
    });
  }

  /** Aborts once another process has taken the records over, and so spends the budget. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  get matches(): string[] {
    return JSON.parse(this.budget.matches()) as string[];
  }

  async saveBudget(): Promise<void> {
    const record = this.budget.record();
    if (record === this.#savedBudget) return;
    if (await this.#attempt(() => this.#table.put(BUDGET, record))) this.#savedBudget = record;
  }

  async proofOf(match: string): Promise<Uint8Array | undefined> {
    let proof: Uint8Array | undefined;
    await this.#attempt(async () => {
      const text = await this.#table.get(match);
      proof = text === undefined ? undefined : fromBase64(text);
    });
    return proof;
  }

  saveProof(match: string, proof: Uint8Array): Promise<boolean> {
    return this.#attempt(() => this.#table.put(match, toBase64(proof)));
  }

  async forget(match: string): Promise<void> {
    this.budget.forget(match);
    await this.#attempt(() => this.#table.delete(match));
    await this.saveBudget();
  }

  /** A disk that fails is told of, and does not stop the defence. */
  async #attempt(use: () => Promise<unknown>): Promise<boolean> {
    try {
      await stored(use);
      return true;
    } catch (error) {
      if (error instanceof ClientError && error.cause instanceof LostLock) this.#lost.abort(error);
      else this.#trouble.tell(`Going on from memory: ${describe(error)}`.replace(/draft\.[\w.]+/, 'draft'));
      return false;
    }
  }
}
