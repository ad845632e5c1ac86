export type ErrorKind =
  /** The rules or a contract said no: the error is a `Refusal`. */
  | 'refused'
  /** An argument has the wrong shape. */
  | 'bad-input'
  | 'bad-log'
  | 'bad-save'
  /** The engine's Wasm could not be loaded. */
  | 'no-engine'
  /** The RPC did not answer, or not sensibly. Nothing was changed. */
  | 'unreachable'
  /** The RPC or the wallet is on another network. */
  | 'wrong-network'
  /** No contract or code has that address or hash. */
  | 'not-found'
  /** The contract's code is not one of the trusted games. */
  | 'untrusted-contract'
  /** Nobody here can sign for that player. */
  | 'no-signer'
  /** The wallet, or `confirmFee`, declined. */
  | 'signature-rejected'
  /** The paying account does not exist, or has too little. */
  | 'unfunded'
  /** The network turned the transaction down for a reason other than the contract's. */
  | 'transaction-failed'
  /** The transaction was sent and may yet take effect. */
  | 'unconfirmed'
  /** The wait for a live game was ended by its signal, or by `close`. */
  | 'cancelled';

export interface ErrorDetails {
  readonly cause?: unknown;
  readonly address?: string;
  readonly hash?: string;
  readonly id?: string;
}

/** Every failure of this package. `message` is a sentence fit to show to a player. */
export class ClientError extends Error {
  override readonly name: string = 'ClientError';
  readonly kind: ErrorKind;
  /** The account or contract at fault, where there is one. */
  readonly address: string | undefined;
  /** The transaction, once there is one. */
  readonly hash: string | undefined;
  /** The action's id, to repeat it with or to give to `network.outbox.settle`. */
  readonly id: string | undefined;

  constructor(kind: ErrorKind, message: string, { cause, address, hash, id }: ErrorDetails = {}) {
    super(message, cause === undefined ? {} : { cause });
    this.kind = kind;
    this.address = address;
    this.hash = hash;
    this.id = id;
  }
}

/** A refusal by the rules, with the same name and number on chain and off. It changed nothing. */
export class Refusal extends ClientError {
  override readonly name = 'Refusal';
  /** The contract's name for it, such as `NotYourTurn`. */
  readonly reason: string;
  /** The contract's number for it, such as 102. */
  readonly code: number;

  constructor({ reason, code, message }: RefusalText, details?: ErrorDetails) {
    super('refused', message, details);
    this.reason = reason;
    this.code = code;
  }
}

export interface RefusalText {
  readonly reason: string;
  readonly code: number;
  readonly message: string;
}

export function isRefusal(error: unknown, reason?: string): error is Refusal {
  return error instanceof Refusal && (reason === undefined || error.reason === reason);
}

export const isKind = (error: unknown, ...kinds: ErrorKind[]): error is ClientError =>
  error instanceof ClientError && kinds.includes(error.kind);

/** Whether the RPC did not answer, so that the same thing may go better later. */
export const isOutage = (error: unknown): error is ClientError => isKind(error, 'unreachable');

/** For work in the background, which has no caller to throw to. */
export const asClientError = (error: unknown): ClientError =>
  error instanceof ClientError
    ? error
    : new ClientError('transaction-failed', 'Something went wrong.', { cause: error });

/** Calls a listener of the caller's. What it throws is logged, and must not stop work that others depend on. */
export function notify<News>(listener: ((news: News) => void) | undefined, news: News): void {
  try {
    listener?.(news);
  } catch (error) {
    console.error(error);
  }
}
