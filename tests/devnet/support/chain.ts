// A devnet as the JS SDK sees it, with the steps of a transaction kept apart so that a test can spoil one.

import assert from 'node:assert/strict';
import { after } from 'node:test';

import {
  BASE_FEE,
  Keypair,
  TransactionBuilder,
  rpc,
  type SorobanDataBuilder,
  type Transaction,
  type xdr,
} from '@stellar/stellar-sdk';

import { PASSPHRASE, startDevnet, type Devnet, type DevnetOptions } from '../../support/devnet.ts';
import { resultCodes } from './results.ts';
import { assembleUnpaid, feeBump, signed, type Signed } from './transactions.ts';

export const LUMEN = 10_000_000n;
export const STARTING_BALANCE = 10_000n * LUMEN;
/** A transaction's own fee has 32 bits. */
const MAX_PLAIN_FEE = 2 ** 32 - 1;

export type Included = rpc.Api.GetSuccessfulTransactionResponse | rpc.Api.GetFailedTransactionResponse;
export type BuildOptions = Partial<NonNullable<ConstructorParameters<typeof TransactionBuilder>[1]>>;

export class Chain {
  readonly devnet: Devnet;
  readonly server: rpc.Server;

  constructor(devnet: Devnet) {
    this.devnet = devnet;
    this.server = new rpc.Server(devnet.rpcUrl, { allowHttp: true });
  }

  /** Starts a devnet that stops after the test, or the file, that asked for it. */
  static async start(options?: DevnetOptions): Promise<Chain> {
    const devnet = await startDevnet(options);
    after(() => devnet.stop());
    return new Chain(devnet);
  }

  async fund(): Promise<Keypair> {
    const key = Keypair.random();
    await this.server.fundAddress(key.publicKey());
    return key;
  }

  async account(key: Keypair): Promise<{ balance: bigint; sequence: bigint }> {
    const { balance, seqNum } = await this.server.getAccountEntry(key.publicKey());
    return { balance, sequence: seqNum };
  }

  /** An unsigned transaction with the account's next sequence number and no time limit. */
  async build(source: Keypair, operations: xdr.Operation[], options: BuildOptions = {}): Promise<Transaction> {
    const builder = new TransactionBuilder(await this.server.getAccount(source.publicKey()), {
      fee: BASE_FEE,
      networkPassphrase: PASSPHRASE,
      timebounds: { minTime: 0, maxTime: 0 },
      ...options,
    });
    for (const operation of operations) builder.addOperation(operation);
    return builder.build();
  }

  async simulate(tx: Transaction): Promise<rpc.Api.SimulateTransactionSuccessResponse> {
    const simulation = await this.server.simulateTransaction(tx);
    if (rpc.Api.isSimulationError(simulation)) throw new Error(simulation.error);
    return simulation;
  }

  /** A signed Soroban transaction that declares what simulation advises, after `spoil` has had its way. */
  async prepare(
    source: Keypair,
    operation: xdr.Operation,
    spoil?: (declared: SorobanDataBuilder) => void,
  ): Promise<Transaction> {
    const draft = await this.build(source, [operation]);
    const simulation = await this.simulate(draft);
    spoil?.(simulation.transactionData);
    return signed(rpc.assembleTransaction(draft, simulation).build(), source);
  }

  /** Sends a transaction that must be admitted, and waits for its ledger. */
  async include(tx: Signed): Promise<Included> {
    const sent = await this.server.sendTransaction(tx);
    assert.equal(sent.status, 'PENDING', sent.errorResult && resultCodes(sent.errorResult).join(' '));
    const found = await this.server.pollTransaction(sent.hash, { attempts: 600, sleepStrategy: () => 100 });
    assert.ok(found.status !== rpc.Api.GetTransactionStatus.NOT_FOUND, 'the transaction is in no ledger');
    return found;
  }

  async succeed(tx: Signed): Promise<rpc.Api.GetSuccessfulTransactionResponse> {
    const found = await this.include(tx);
    assert.ok(found.status === rpc.Api.GetTransactionStatus.SUCCESS, resultCodes(found.resultXdr).join(' '));
    return found;
  }

  /** Simulates and sends a Soroban operation that must succeed. Rent on code can take a fee bump to pay. */
  async invoke(source: Keypair, operation: xdr.Operation): Promise<rpc.Api.GetSuccessfulTransactionResponse> {
    const draft = await this.build(source, [operation]);
    const simulation = await this.simulate(draft);
    if (Number(simulation.minResourceFee) + Number(BASE_FEE) <= MAX_PLAIN_FEE) {
      return this.succeed(signed(rpc.assembleTransaction(draft, simulation).build(), source));
    }
    return this.succeed(feeBump(signed(assembleUnpaid(draft, simulation), source), source));
  }

  /** Runs classic operations, and gives the transaction's result codes. */
  async run(source: Keypair, ...operations: xdr.Operation[]): Promise<string[]> {
    return this.outcome(signed(await this.build(source, operations), source));
  }

  /** The result codes of a transaction that must reach a ledger. */
  async outcome(tx: Signed): Promise<string[]> {
    return resultCodes((await this.include(tx)).resultXdr);
  }

  /** The result codes of a transaction that must be turned away. */
  async refusal(tx: Signed): Promise<string[]> {
    const sent = await this.server.sendTransaction(tx);
    assert.equal(sent.status, 'ERROR');
    assert.ok(sent.errorResult);
    return resultCodes(sent.errorResult);
  }
}
