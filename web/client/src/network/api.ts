// The public shapes of the layer that talks to a network. Amounts are stroops: 10,000,000 to a lumen.

import type { Keypair } from '@stellar/stellar-sdk';
import type { AssembledTransaction, ClientOptions, Result, Spec } from '@stellar/stellar-sdk/contract';

import type { FollowOptions } from '../engine/match.ts';
import type { Outbox, OutboxStore, Receipt, SendOptions } from '../outbox/api.ts';
import type { AnySigner } from './signer.ts';

export interface Quote {
  /** The most that the payer can be charged, in stroops. What a contract call leaves unused is refunded. */
  readonly fee: bigint;
  readonly payer: string;
  /** The contract's function, or `create`, `upload`, `extend`, `restore`, `pay`, `add-owner` or `merge`. */
  readonly purpose: string;
  /** Whether the fee includes bringing archived entries back. */
  readonly restores: boolean;
}

export interface NetworkOptions {
  /** Plain HTTP is taken only for loopback, or with `allowHttp`. */
  readonly rpcUrl: string;
  readonly networkPassphrase: string;
  readonly allowHttp?: boolean;
  /**
   * In stroops: the most that one transaction's resources may cost, a restore among them. Default: 50 XLM and no
   * restore, but any price for the code or the rent that you name. What is over it rejects as `FeeNotAllowed`.
   */
  readonly maxFee?: bigint;
  /** Pays to restore whatever a call needs that is archived, within any `maxFee`. Default: false. */
  readonly restore?: boolean;
  /**
   * Asked before each signature; anything but true cancels, as `signature-rejected`. It takes the place of the default
   * limits, but not of a `maxFee` that you give.
   */
  readonly confirmFee?: (quote: Quote) => boolean | Promise<boolean>;
  /** The least time between polls, which otherwise follow the ledgers' pace. Default: 1000. */
  readonly pollMilliseconds?: number;
  /** Sent with each request to the RPC, and to nobody else: a provider's key, say. */
  readonly headers?: Readonly<Record<string, string>>;
  /**
   * Where paid actions are recorded. Clients with one store share their queues. Default: files in the user's state
   * folder, or IndexedDB in a page.
   */
  readonly outboxStore?: OutboxStore | 'memory';
}

/** A `Client` class that the Stellar SDK generated from a contract's Wasm. */
export type Bindings<Client> = new (options: ClientOptions) => Client & { readonly spec: Spec };

export type FunctionName<Client> = string &
  {
    [Name in keyof Client]: Client[Name] extends (...args: never[]) => Promise<unknown> ? Name : never;
  }[keyof Client];

/** A function's arguments, by name. The generated function takes options last, and nothing else if it has none. */
export type Args<Call> = Call extends (...args: infer Given) => unknown
  ? Required<Given> extends [infer Named, unknown]
    ? Named
    : Record<string, never>
  : never;

/** What a function gives. A refusal is thrown, so there is no `Result` to unwrap. */
export type Returned<Call> = Call extends (...args: never[]) => Promise<AssembledTransaction<infer Value>>
  ? [Value] extends [Result<infer Inner, { message: string }>]
    ? Inner
    : Value
  : never;

export interface ContractFollowOptions extends FollowOptions {
  /** When the caller must have answered a change. The nearer it is, the sooner a request that hangs is made again. */
  readonly deadline?: SendOptions['deadline'];
}

export interface Contract<Client> {
  readonly address: string;
  /** Simulates a call: free, unsigned, and never older than what this object has already seen. */
  read<Name extends FunctionName<Client>>(name: Name, args: Args<Client[Name]>): Promise<Returned<Client[Name]>>;
  /** What `send` would cost now. It signs nothing, and is refused as `send` would be. */
  quote<Name extends FunctionName<Client>>(
    name: Name,
    args: Args<Client[Name]>,
    signer: AnySigner,
    options?: SendOptions,
  ): Promise<Quote>;
  /** Simulates, signs, records, sends and waits. The call takes effect at most once. */
  send<Name extends FunctionName<Client>>(
    name: Name,
    args: Args<Client[Name]>,
    signer: AnySigner,
    options?: SendOptions,
  ): Promise<Receipt<Returned<Client[Name]>>>;
  /** Gives what `read` gives, now and whenever the contract may have changed. It outlasts a lost connection. */
  follow<Value>(read: () => Promise<Value>, options?: ContractFollowOptions): AsyncIterable<Value>;
}

export interface Deployment<Deploy> {
  /** In hex. */
  readonly wasmHash: string;
  /** The constructor's, by name. */
  readonly args: Args<Deploy>;
  /** 32 bytes that fix the address, with the payer's. If the contract is there already, nothing is sent. */
  readonly salt?: Uint8Array;
}

/** What pays rent: uploaded code, by its hash in hex, or a contract's instance. */
export type Rented = { readonly wasmHash: string } | { readonly address: string };

/** Lifetimes are in ledgers from now. */
export interface Lifetimes {
  left(entry: Rented): Promise<number | 'archived' | 'missing'>;
  /** What a new or restored entry gets. */
  initial(): Promise<number>;
  /** The most that the network extends to. */
  longest(): Promise<number>;
  /** The most that `extend` would cost now. */
  quote(entry: Rented, ledgers: number, signer: AnySigner): Promise<bigint>;
  /** Restores the entry if it is archived, and sees that it lives for `ledgers`. Gives the fees charged. */
  extend(
    entry: Rented,
    ledgers: number,
    signer: AnySigner,
    options?: Pick<SendOptions, 'signal' | 'deadline' | 'highestBid'>,
  ): Promise<bigint>;
}

export interface Network {
  readonly lifetimes: Lifetimes;
  readonly passphrase: string;
  readonly outbox: Outbox;
  /** Ledger time in Unix seconds, estimated from the last answer. */
  now(): number;
  /** The same, after asking the RPC. A device that has slept is behind until then. */
  readTime(): Promise<number>;
  /** Waits for one polling interval, or until the signal aborts. */
  pause(signal?: AbortSignal): Promise<void>;
  /** What the account can spend, above its reserve. Null if it does not exist. */
  balance(address: string): Promise<bigint | null>;
  /** Undefined on a network that gives out no free lumens. */
  friendbotUrl(): Promise<string | undefined>;
  /** Funds an account from a test network's friendbot, unless it exists already. */
  requestAirdrop(address: string): Promise<void>;
  /** Merges the key's account into another, and gives the amount moved: 0 if it does not exist. */
  closeAccount(key: Keypair, destination: string): Promise<bigint>;

  contract<Client>(bindings: Bindings<Client>, address: string): Contract<Client>;
  /** The hash, in hex, of a contract's code. Null if it has none of its own, as a Stellar asset does. */
  wasmHashOf(address: string): Promise<string | null>;
  /** The names of the functions of uploaded code. */
  functionsOf(wasmHash: string): Promise<string[]>;
  /** What a contract keeps in temporary storage under a key of bytes. Null unless that is bytes too. */
  temporaryBytes(address: string, key: Uint8Array): Promise<Uint8Array | null>;
  /** Uploads code, unless the network has it, and gives its hash in hex. */
  upload(wasm: Uint8Array, signer: AnySigner, options?: SendOptions): Promise<string>;
  quoteUpload(wasm: Uint8Array, signer: AnySigner): Promise<Quote>;
  /** The address that `deploy` gives a contract, for this payer and salt. */
  contractAddress(payer: string, salt: Uint8Array): string;
  /** Creates a contract from uploaded code, and gives its address. */
  deploy<Deploy>(
    bindings: Bindings<unknown> & { readonly deploy: Deploy },
    deployment: Deployment<Deploy>,
    signer: AnySigner,
    options?: SendOptions,
  ): Promise<string>;
  quoteDeploy<Deploy>(
    bindings: Bindings<unknown> & { readonly deploy: Deploy },
    deployment: Deployment<Deploy>,
    signer: AnySigner,
  ): Promise<Quote>;
}
