// Sends a watchtower's transactions through the outbox, within its budget.

import type { Keypair } from '@stellar/stellar-sdk';

import type { AnyContract } from '../chain/calls.ts';
import { ClientError } from '../engine/errors.ts';
import type { Network, Quote } from '../network/api.ts';
import { secondsOn } from '../network/clock.ts';
import { networkOf } from '../network/network.ts';
import type { Rpc } from '../network/rpc.ts';
import type { Receipt, SendOptions } from '../outbox/api.ts';
import { larger, LEAST_BID, smaller } from '../outbox/bid.ts';
import { memoryStore } from '../outbox/entries.ts';
import { Transactions } from '../outbox/outbox.ts';
import type { Records } from './records.ts';
import { lumens } from './reporter.ts';

/** A raised bid may be charged twice over, so this share leaves room for a few more transactions. */
const BIDS_IN_WHAT_IS_LEFT = 8n;
/** 10 XLM. */
const HIGHEST_BID = 100_000_000n;

export interface Payment extends Pick<SendOptions, 'deadline' | 'signal' | 'onTrouble'> {
  /** Whose budget pays. */
  readonly match: string;
  readonly contractOn: (network: Network) => AnyContract;
  readonly function: string;
  readonly args: object;
}

export class Payer {
  readonly address: string;
  readonly #rpc: Rpc;
  readonly #key: Keypair;
  readonly #records: Records;
  /** Nothing is recorded in it, since each call is safe to repeat. It gives the account one lane. */
  readonly #store = memoryStore();

  constructor(rpc: Rpc, key: Keypair, records: Records) {
    this.address = key.publicKey();
    this.#rpc = rpc;
    this.#key = key;
    this.#records = records;
  }

  /**
   * The most that each signed transaction can cost is set aside first, and saved. Only a receipt gives some back, and
   * only of the last: an earlier one may have failed on chain, and been charged.
   */
  async send({ match, contractOn, function: name, args, ...options }: Payment): Promise<Receipt<unknown>> {
    const { budget } = this.#records;
    const now = (): bigint => secondsOn(this.#rpc.clock);
    let last = { fee: 0n, at: 0n };

    const confirmFee = async ({ fee, restores }: Quote): Promise<true> => {
      const at = now();
      if (restores)
        throw new ClientError('signature-rejected', `It would have to restore entries, for ${lumens(fee)}.`);
      if (!budget.spend(match, fee, at)) {
        throw new ClientError(
          'signature-rejected',
          `It may cost ${lumens(fee)}, and the caps leave ${lumens(budget.left(match, at))}.`,
        );
      }
      last = { fee, at };
      await this.#records.saveBudget();
      this.#records.lost.throwIfAborted();
      return true;
    };

    const highestBid = larger(smaller(budget.left(match, now()) / BIDS_IN_WHAT_IS_LEFT, HIGHEST_BID), LEAST_BID);
    const contract = contractOn(networkOf(new Transactions(this.#rpc, this.#store, { confirmFee })));
    const receipt = await contract.send(name, args, this.#key, { ...options, highestBid, isRepeatable: true });
    budget.refund(match, larger(last.fee - receipt.fee, 0n), last.at);
    await this.#records.saveBudget();
    return receipt;
  }
}
