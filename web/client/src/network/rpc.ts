// One RPC server: time limits, a read's second tries, and failures as `ClientError`s.

import { rpc, xdr } from '@stellar/stellar-sdk';

import { ClientError } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import type { NetworkOptions } from './api.ts';
import { LedgerClock, type LedgerStamp } from './clock.ts';
import { Deadlines, LONGEST_REQUEST_MILLISECONDS } from './deadlines.ts';
import { headersOf, isRpcError, isRpcRefusal, replyBehind, secondsToWait, whyNot } from './http.ts';
import { rpcUrlOf } from './input.ts';
import { elapsed, sleep } from './time.ts';

const MAX_ANSWER_BYTES = 16 << 20;
const MAX_POLL_MILLISECONDS = 60_000;
const TRIES = 3;
const NO_TRANSACTION = '0'.repeat(64);
/** How many answers a node gets to catch up with a ledger that another has shown us. */
export const CATCH_UP_POLLS = 10;

type Question<Answer> = (server: rpc.Server) => Promise<Answer>;

/** An answer from before a ledger that this client has seen. */
export class Lag extends ClientError {
  constructor() {
    super('unreachable', 'The RPC has fallen behind the network.');
  }
}

/** The ledgers that a node has. */
interface History {
  readonly oldestLedger: number;
  readonly latestLedger: number;
}

/**
 * `getHealth` is an error once a node is 30 seconds behind. Asking after a transaction that does not exist then tells
 * the same, where `getLatestLedger` would download the whole ledger.
 */
const historyOf = (server: rpc.Server): Promise<History> =>
  server.getHealth().catch((thrown: unknown) => {
    if (!isRpcError(thrown)) throw thrown;
    return server._getTransaction(NO_TRANSACTION);
  });

/** Any contract can store what only a later protocol's SDK reads, though none that this client plays does. */
function dataOf(key: xdr.LedgerKey, base64: string): xdr.LedgerEntryData {
  try {
    return xdr.LedgerEntryData.fromXdr(base64, 'base64');
  } catch (cause) {
    throw key.type === 'contractData'
      ? new ClientError('untrusted-contract', 'That contract stores what this client cannot read.', { cause })
      : new ClientError('unreachable', "The RPC's answer cannot be read.", { cause });
  }
}

/** What is known of the server, whoever has asked. */
interface ServerState {
  readonly server: rpc.Server;
  readonly passphrase: string;
  readonly pollMilliseconds: number;
  readonly clock: LedgerClock;
  readonly deadlines: Deadlines;
  /** The ledger of our last transaction, and how many answers in a row have been from before it. */
  confirmed: { readonly ledger: number; lags: number };
  /** How often a node has been waited for in vain, and its answer taken as it was. */
  waivers: number;
  /** By `elapsed`: the RPC has asked for no requests until then. */
  quietUntil: number;
  oldest?: LedgerStamp;
}

function stateOf(options: NetworkOptions): ServerState {
  const { rpcUrl, networkPassphrase: passphrase, allowHttp = false, pollMilliseconds = 1000, headers = {} } = options;
  if (typeof passphrase !== 'string') throw badInput('"networkPassphrase" must be text.');
  if (!(pollMilliseconds >= 1 && pollMilliseconds <= MAX_POLL_MILLISECONDS)) {
    throw badInput(`"pollMilliseconds" must be from 1 to ${MAX_POLL_MILLISECONDS}.`);
  }
  const server = new rpc.Server(rpcUrlOf(rpcUrl, allowHttp), { allowHttp: true, headers: headersOf(headers) });
  // The SDK takes a `timeout` option and ignores it. This one closes the connection of a request that was given up.
  server.httpClient.defaults.timeout = LONGEST_REQUEST_MILLISECONDS;
  server.httpClient.defaults.maxContentLength = MAX_ANSWER_BYTES;
  const clock = new LedgerClock();
  const deadlines = new Deadlines(clock);
  return {
    server,
    passphrase,
    pollMilliseconds,
    clock,
    deadlines,
    confirmed: { ledger: 0, lags: 0 },
    waivers: 0,
    quietUntil: 0,
  };
}

export class Rpc {
  readonly server: rpc.Server;
  readonly passphrase: string;
  readonly clock: LedgerClock;
  readonly deadlines: Deadlines;
  /** The same server without second tries, for a caller that decides on its own. */
  readonly once: Rpc;
  readonly #state: ServerState;

  private constructor(state: ServerState, retries: boolean) {
    this.server = state.server;
    this.passphrase = state.passphrase;
    this.clock = state.clock;
    this.deadlines = state.deadlines;
    this.once = retries ? new Rpc(state, false) : this;
    this.#state = state;
  }

  static async open(options: NetworkOptions): Promise<Rpc> {
    const opened = new Rpc(stateOf(options), true);
    const [{ passphrase }] = await Promise.all([opened.ask((server) => server.getNetwork()), opened.latestLedger()]);
    if (passphrase !== opened.passphrase) throw new ClientError('wrong-network', 'The RPC serves another network.');
    return opened;
  }

  /** Tries again after a dropped connection or an HTTP error, such as a rate limit. */
  ask<Answer extends object>(question: Question<Answer>): Promise<Answer> {
    return this.#withRetries(() => this.#request(question));
  }

  /** One address may hide several nodes. This takes only an answer that has our last transaction, and the ledger `asOf`. */
  askCurrent<Answer extends { latestLedger: number }>(
    question: Question<Answer>,
    asOf: (answer: Answer) => number = () => 0,
  ): Promise<Answer> {
    return this.#withRetries(async () => {
      const answer = await this.#request(question);
      const { confirmed } = this.#state;
      // A test network that was reset never catches up.
      if (answer.latestLedger >= confirmed.ledger) confirmed.lags = 0;
      else if (++confirmed.lags <= CATCH_UP_POLLS) throw new Lag();
      else {
        this.#state.confirmed = { ledger: 0, lags: 0 };
        this.#state.waivers += 1;
      }
      if (answer.latestLedger < asOf(answer)) throw new Lag();
      return answer;
    });
  }

  noteConfirmed(ledger: number): void {
    if (ledger > this.#state.confirmed.ledger) this.#state.confirmed = { ledger, lags: 0 };
  }

  /** Makes reads that should have this ledger, and says whether every answer did. */
  async asOf<Value>(ledger: number, read: () => Promise<Value>): Promise<{ value: Value; isCurrent: boolean }> {
    const { waivers } = this.#state;
    this.noteConfirmed(ledger);
    const value = await read();
    return { value, isCurrent: waivers === this.#state.waivers };
  }

  /** Also sets the clock. */
  async history(): Promise<History> {
    const history = await this.ask(historyOf);
    if ('oldestLedgerCloseTime' in history) {
      this.#state.oldest = { ledger: history.oldestLedger, closeTime: Number(history.oldestLedgerCloseTime) };
    }
    return history;
  }

  async latestLedger(): Promise<number> {
    return (await this.history()).latestLedger;
  }

  /** The first ledger of the server's history, if it has said. */
  get oldest(): LedgerStamp | undefined {
    return this.#state.oldest;
  }

  /** Archived entries count. The SDK's own getters would report a lost connection as a missing entry. */
  async entry(key: xdr.LedgerKey): Promise<{ entry?: xdr.LedgerEntryData; ledger: number; changedIn?: number }> {
    const { entries, latestLedger } = await this.askCurrent((server) => server._getLedgerEntries(key));
    const found = entries?.[0];
    return { entry: found && dataOf(key, found.xdr), ledger: latestLedger, changedIn: found?.lastModifiedLedgerSeq };
  }

  /** Waits for a number of polling intervals, or until the signal aborts. */
  pause(polls = 1, signal?: AbortSignal): Promise<void> {
    return sleep(polls * this.#state.pollMilliseconds, signal);
  }

  /** Nothing changes between ledgers, so this waits until the next is due, and at least as long as `pause`. */
  pauseForLedger(polls = 1, signal?: AbortSignal): Promise<void> {
    return sleep(Math.max(polls * this.#state.pollMilliseconds, this.clock.secondsToNextLedger() * 1000), signal);
  }

  async #withRetries<Answer>(request: () => Promise<Answer>): Promise<Answer> {
    let failures = 0;
    let lags = 0;
    for (;;) {
      try {
        return await request();
      } catch (error) {
        const isSpent = error instanceof Lag ? ++lags > 2 * CATCH_UP_POLLS : ++failures === TRIES;
        if (isSpent || this.once === this || isRpcRefusal(error)) throw error;
      }
      await this.pause(Math.min((failures + lags) / 2, 1));
    }
  }

  async #request<Answer extends object>(question: Question<Answer>): Promise<Answer> {
    const state = this.#state;
    if (elapsed() < state.quietUntil) await this.deadlines.wait(state.quietUntil - elapsed());
    try {
      const answer = await this.deadlines.limit(question(this.server));
      // This also throws when what came back was not JSON-RPC, which the SDK lets through as undefined.
      if ('latestLedgerCloseTime' in answer && 'latestLedger' in answer) {
        this.clock.note(Number(answer.latestLedger), Number(answer.latestLedgerCloseTime));
      }
      return answer;
    } catch (cause) {
      state.quietUntil = Math.max(state.quietUntil, elapsed() + secondsToWait(replyBehind(cause)) * 1000);
      throw new ClientError('unreachable', whyNot(cause), { cause });
    }
  }
}
