// The outbox's public shapes. Whatever costs money is recorded here before it is sent.

import type { ClientError } from '../engine/errors.ts';
import type { ActionOptions } from '../engine/match.ts';
import type { Deadline } from '../network/deadlines.ts';

type Awaitable<Value> = Value | Promise<Value>;

export interface Receipt<Value> {
  readonly value: Value;
  readonly hash: string;
  readonly ledger: number;
  /** What was charged. */
  readonly fee: bigint;
}

export interface SendOptions extends ActionOptions {
  /**
   * Unix seconds, or a function that gives them. An account's actions go out nearest deadline first, and those without
   * one last. The nearer it is, the higher the bid and the shorter each request's time limit.
   */
  readonly deadline?: Deadline;
  /** Unix seconds. No transaction of it is valid any later, and none is signed after that. */
  readonly notAfter?: number;
  /** The most to bid for a place in a ledger, in stroops. Default: 0.1 XLM. */
  readonly highestBid?: bigint;
  /** Takes the place of the client's `maxFee`. */
  readonly maxFee?: bigint;
  /** The stroops that hang on it. It may cost this or `maxFee`, whichever is more, and may restore within that. */
  readonly worth?: bigint;
  /**
   * For a call that the contract refuses once it has applied. It is not recorded and waits for no proof, so it may be
   * reported as failed or refused although it applied. Near its deadline it overtakes the account's other actions.
   */
  readonly isRepeatable?: boolean;
  /** Sits out an outage ten times as long before the first transaction is built. */
  readonly isPersistent?: boolean;
  /** Told of what delays the action without ending it: a silent RPC, or a bid that is too low and cannot be raised. */
  readonly onTrouble?: (trouble: ClientError) => void;
  /** What the outbox calls it. Default: the contract's function, or `create`, `upload`, `pay` or `merge`. */
  readonly label?: string;
  /** For an action of several transactions that has an `id`: which of them this is, from 0 to 9,999. Default: 0. */
  readonly part?: number;
  /** Whose action it is, if the signer is only their delegate. */
  readonly actsFor?: string;
  /** Told when a transaction has been signed and is about to be sent. */
  readonly onSigned?: () => void;
  /** Told when a prompt has been open for a while, so that other work need not wait behind it. */
  readonly onLongPrompt?: () => void;
}

/** What has been proved of a transaction. `fee` is in stroops, and `result` and `returned` are XDR in base64. */
export type Fate = { readonly hash: string } & (
  | {
      readonly type: 'applied';
      readonly ledger: number;
      readonly fee: string;
      readonly result: string;
      readonly returned?: string;
    }
  /** It changed nothing, and never will. `code` is the network's, such as `txTooLate`. */
  | { readonly type: 'failed'; readonly code: string }
  /** It can no longer take effect, but the RPC's history does not reach back to whether it did. */
  | { readonly type: 'unknown' }
);

/** One transaction of an action, as plain JSON. It holds no secret. */
export interface OutboxEntry {
  readonly version: 1;
  readonly id: string;
  /** Only on the later transactions of an action: that action's id, and which of them this is. The first is 0. */
  readonly part?: { readonly of: string; readonly index: number };
  /** Whether the caller gave the id, and so says when to forget it. */
  readonly named: boolean;
  /** The passphrase. */
  readonly network: string;
  readonly payer: string;
  /** Whose action it is. Only the default store has it, where many programs' ids meet. */
  readonly player?: string;
  readonly label: string;
  /** The contract that it calls. */
  readonly contract?: string;
  /** The contract that it creates if it applies. */
  readonly creates?: string;
  /** Signed, in base64. Each bids more than the last. They share a sequence number, so at most one applies. */
  readonly envelopes: readonly string[];
  /** The sequence number was still unused in this ledger. */
  readonly sinceLedger: number;
  /** The latest ledger when it was signed. If the network has been reset since, the entry no longer counts. */
  readonly madeAfter?: { readonly ledger: number; readonly closeTime: number };
  /** The oldest ledger that its server had then. That tells apart two networks which have one passphrase. */
  readonly historyFrom?: { readonly ledger: number; readonly closeTime: number };
  /** Missing until it is proved. */
  readonly fate?: Fate;
}

/** Where the entries of one network are kept. A change must last once its promise has resolved. */
export interface OutboxStore {
  list(): Awaitable<readonly OutboxEntry[]>;
  /** Replaces the entry with that id. */
  put(entry: OutboxEntry): Awaitable<unknown>;
  delete(id: string): Awaitable<unknown>;
  /** For a store that tabs or processes share: runs `task` while no other of them runs one of that name. */
  exclusively?<Result>(name: string, task: () => Promise<Result>): Promise<Result>;
}

export interface Outbox {
  list(): Promise<OutboxEntry[]>;
  /**
   * Sends a recorded action again until its fate is proved, which takes no signer. Gives its receipt, with
   * the contract's result as a plain value. Rejects with its failure, as `unconfirmed` while the fate cannot
   * be told, and as `not-found` if it was never recorded, and so never sent. Of a run of several
   * transactions, it settles the last that was sent.
   */
  settle(id: string): Promise<Receipt<unknown>>;
  /** Drops an entry whose fate has been reported. False, dropping nothing, while it may still take effect. */
  forget(id: string): Promise<boolean>;
}
