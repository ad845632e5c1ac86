// One RPC server: time limits, second tries, and failures as `ClientError`s.

import { rpc, type xdr } from '@stellar/stellar-sdk';

import { ClientError } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import type { NetworkOptions } from './api.ts';
import { LedgerClock } from './clock.ts';
import { headersOf, isRpcRefusal, MAX_RETRY_AFTER_SECONDS, secondsToWait, whyNot } from './http.ts';
import { rpcUrlOf } from './input.ts';
import { sleep } from './time.ts';

export const TIMEOUT_MILLISECONDS = 20_000;
const MAX_ANSWER_BYTES = 16 << 20;
const MAX_POLL_MILLISECONDS = 60_000;
const TRIES = 3;
/** How many polls a node gets to catch up with a ledger that another has shown us. */
export const CATCH_UP_POLLS = 10;

type Question<Answer> = (server: rpc.Server) => Promise<Answer>;

export class Rpc {
  readonly server: rpc.Server;
  readonly passphrase: string;
  readonly clock = new LedgerClock();
  readonly #pollMilliseconds: number;
  #confirmedLedger = 0;
  /** By `Date.now()`: the RPC has asked for no requests until then. */
  #quietUntil = 0;

  private constructor(options: NetworkOptions) {
    const { rpcUrl, networkPassphrase, allowHttp = false, pollMilliseconds = 1000, headers = {} } = options;
    if (typeof networkPassphrase !== 'string') throw badInput('"networkPassphrase" must be text.');
    if (!(pollMilliseconds >= 1 && pollMilliseconds <= MAX_POLL_MILLISECONDS)) {
      throw badInput(`"pollMilliseconds" must be from 1 to ${MAX_POLL_MILLISECONDS}.`);
    }
    this.server = new rpc.Server(rpcUrlOf(rpcUrl, allowHttp), { allowHttp: true, headers: headersOf(headers) });
    // The SDK takes a `timeout` option and ignores it.
    this.server.httpClient.defaults.timeout = TIMEOUT_MILLISECONDS;
    this.server.httpClient.defaults.maxContentLength = MAX_ANSWER_BYTES;
    this.passphrase = networkPassphrase;
    this.#pollMilliseconds = pollMilliseconds;
  }

  static async open(options: NetworkOptions): Promise<Rpc> {
    const opened = new Rpc(options);
    const [{ passphrase }] = await Promise.all([opened.ask((server) => server.getNetwork()), opened.latestLedger()]);
    if (passphrase !== opened.passphrase) throw new ClientError('wrong-network', 'The RPC serves another network.');
    return opened;
  }

  async askOnce<Answer extends object>(question: Question<Answer>): Promise<Answer> {
    if (Date.now() < this.#quietUntil)
      await sleep(Math.min(this.#quietUntil - Date.now(), MAX_RETRY_AFTER_SECONDS * 1000));
    try {
      const answer = await question(this.server);
      // This also throws when what came back was not JSON-RPC, which the SDK lets through as undefined.
      if ('latestLedgerCloseTime' in answer && 'latestLedger' in answer) {
        this.clock.note(Number(answer.latestLedger), Number(answer.latestLedgerCloseTime));
      }
      return answer;
    } catch (cause) {
      this.#quietUntil = Math.max(this.#quietUntil, Date.now() + secondsToWait(cause) * 1000);
      throw new ClientError('unreachable', whyNot(cause), { cause });
    }
  }

  /** Tries again after a dropped connection or an HTTP error, such as a rate limit. */
  async ask<Answer extends object>(question: Question<Answer>): Promise<Answer> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.askOnce(question);
      } catch (error) {
        if (tries === TRIES || isRpcRefusal(error)) throw error;
      }
      await this.pause(tries / 2);
    }
  }

  /** One address may hide several nodes. This waits a while for an answer that has our last transaction in it. */
  async askCurrent<Answer extends { latestLedger: number }>(question: Question<Answer>): Promise<Answer> {
    for (let polls = 0; ; polls++) {
      const answer = await this.ask(question);
      // A test network that was reset never catches up.
      if (polls === CATCH_UP_POLLS) this.#confirmedLedger = 0;
      if (!(answer.latestLedger < this.#confirmedLedger)) return answer;
      await this.pause();
    }
  }

  noteConfirmed(ledger: number): void {
    this.#confirmedLedger = Math.max(this.#confirmedLedger, ledger);
  }

  /** Also sets the clock. `getLatestLedger` would download the whole ledger. */
  async latestLedger(): Promise<number> {
    return (await this.ask((server) => server.getHealth())).latestLedger;
  }

  /** Archived entries count. The SDK's own getters would report a lost connection as a missing entry. */
  async entry(key: xdr.LedgerKey): Promise<{ entry?: xdr.LedgerEntryData; ledger: number; changedIn?: number }> {
    const { entries, latestLedger } = await this.askCurrent((server) => server.getLedgerEntries(key));
    return { entry: entries[0]?.val, ledger: latestLedger, changedIn: entries[0]?.lastModifiedLedgerSeq };
  }

  /** Waits for a number of polling intervals, or until the signal aborts. */
  pause(polls = 1, signal?: AbortSignal): Promise<void> {
    return sleep(polls * this.#pollMilliseconds, signal);
  }

  /** Nothing changes between ledgers, so this waits until the next is due, and at least as long as `pause`. */
  pauseForLedger(polls = 1, signal?: AbortSignal): Promise<void> {
    return sleep(Math.max(polls * this.#pollMilliseconds, this.clock.secondsToNextLedger() * 1000), signal);
  }
}
