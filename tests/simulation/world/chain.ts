// The driven devnet, with two arenas on it, and the transactions of everyone but the client.

import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

import * as sdk from '@stellar/stellar-sdk';
import { Account, Address, Keypair, Networks, Operation, TransactionBuilder, xdr } from '@stellar/stellar-sdk';

import { DEVNET_BINARY, firstWasmPath, secondWasmPath, wasmPath } from '../../support/paths.ts';

export const PASSPHRASE = Networks.STANDALONE;
export const LEDGER_SECONDS = 5;
export const XLM = 10_000_000n;
export const MAX_MATCHES = 10;
/** Above every surge. */
const BID = String(20n * XLM);
const NOBODY = 'GAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAWHF';

export const keyNamed = (name: string): Keypair => Keypair.fromRawEd25519Seed(hash('sha256', name, 'buffer'));
export const HONEST = keyNamed('honest');
/** It pays for what nobody else does. */
export const BYSTANDER = keyNamed('bystander');
export const TOWER = keyNamed('tower');
export const cheatsKeyAt = (index: number): Keypair => keyNamed(`cheat's key ${index}`);
/** An account lands one transaction a ledger, so the cheat has one for each match. */
export const cheatAt = (index: number): Keypair => keyNamed(`cheat ${index}`);

export type Code = 'current' | 'released';
export type Reply = { readonly result: Record<string, unknown> } | { readonly error: { readonly message: string } };

export interface Venue {
  readonly arena: string;
  readonly hashes: Record<'dots' | 'connect-four', string>;
}

interface Simulated {
  readonly error?: string;
  readonly transactionData: string;
  readonly results: readonly [{ readonly auth: string[]; readonly xdr: string }];
}

export const addressOf = (key: Keypair | string): xdr.ScVal =>
  new Address(typeof key === 'string' ? key : key.publicKey()).toScVal();

export const callOf = (contract: string, name: string, ...args: xdr.ScVal[]): xdr.Operation =>
  Operation.invokeContractFunction({ contract, function: name, args });

/** The same bytes as the client's, for a read. */
export const draftOf = (operation: xdr.Operation, source = NOBODY): string =>
  new TransactionBuilder(new Account(source, '0'), { fee: sdk.BASE_FEE, networkPassphrase: PASSPHRASE })
    .addOperation(operation)
    .setTimeout(0)
    .build()
    .toXdr();

export const valueOf = (base64: string): unknown => sdk.scValToNative(xdr.ScVal.fromXdr(base64, 'base64'));

/** The contract call that a transaction makes, if it makes one. */
export function callIn(transaction: string): { name: string; address: string; args: unknown[] } | undefined {
  const envelope = xdr.TransactionEnvelope.fromXdr(transaction, 'base64');
  const { tx } = envelope.type === 'envelopeTypeTxFeeBump' ? envelope.value.tx.innerTx.value : envelope.value;
  const body = tx.operations[0]?.body;
  const call = body?.type === 'invokeHostFunction' ? body.value.hostFunction : undefined;
  if (call?.type !== 'hostFunctionTypeInvokeContract') return undefined;
  return {
    name: String(call.value.functionName),
    address: Address.fromScAddress(call.value.contractAddress).toString(),
    args: call.value.args.map((arg) => sdk.scValToNative(arg) as unknown),
  };
}

export class Chain {
  /** Of the latest ledger, which the devnet may have yet to be told of. */
  sequence = 0;
  closeTime = 0;
  readonly #devnet = spawn(DEVNET_BINARY, ['--driven', '--rent-rate', '1000'], { stdio: ['pipe', 'pipe', 'inherit'] });
  readonly #lines = createInterface(this.#devnet.stdout)[Symbol.asyncIterator]();
  /** The answers that hold until the next ledger. */
  readonly #known = new Map<string, Reply>();
  /** The answers of the matches' views, by their transactions, which hold until `forget`. */
  readonly #views = new Map<string, Record<string, unknown>>();
  #unclosed = 0;
  /** The latest ledger when a transaction was last sent, or the going rate last changed. */
  #stirredIn = 0;

  async ask(method: string, params?: { readonly transaction?: string }): Promise<Reply> {
    const view = method === 'simulateTransaction' && this.#views.get(params?.transaction ?? '');
    if (view) return { result: { ...view, latestLedger: this.sequence } };
    const request = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    await this.#catchUp();
    const reply = this.#known.get(request) ?? (await this.#say(request));
    if (method === 'devnet_congest') this.#known.clear();
    if (method === 'devnet_congest' || method === 'sendTransaction') this.#stirredIn = this.sequence;
    else this.#known.set(request, reply);
    return reply;
  }

  async result<Result>(method: string, params?: object): Promise<Result> {
    const reply = await this.ask(method, params);
    if ('error' in reply) throw new Error(`${method}: ${reply.error.message}`);
    return reply.result as Result;
  }

  /** An empty ledger costs nothing until someone asks for it. */
  closeLedger(): void {
    this.sequence += 1;
    this.closeTime += LEDGER_SECONDS;
    this.#unclosed += 1;
  }

  /** Closes a ledger, and gives the contracts that had events in it. */
  async closeLedgerWithEvents(): Promise<Set<string>> {
    this.closeLedger();
    if (this.sequence > this.#stirredIn + 1) return new Set();
    const page = { startLedger: this.sequence, pagination: { limit: 1000 } };
    const { events } = await this.result<{ events: { contractId: string }[] }>('getEvents', page);
    return new Set(events.map(({ contractId }) => contractId));
  }

  /** Runs a view. Whoever asks for it gets this answer from now on, so call it again after each change. */
  async view(transaction: string): Promise<unknown> {
    this.#views.delete(transaction);
    const answer = await this.#simulate(transaction);
    this.#views.set(transaction, { ...answer });
    return valueOf(answer.results[0].xdr);
  }

  async read(operation: xdr.Operation): Promise<unknown> {
    return valueOf((await this.#simulate(draftOf(operation))).results[0].xdr);
  }

  /** Simulates and sends. Gives what the call will return. */
  async invoke(signer: Keypair, operation: xdr.Operation): Promise<unknown> {
    const { results, transactionData } = await this.#simulate(draftOf(operation, signer.publicKey()));
    if (operation.body.type !== 'invokeHostFunction') throw new Error('Only a host function can be invoked.');
    const auth = results[0].auth.map((entry) => xdr.SorobanAuthorizationEntry.fromXdr(entry, 'base64'));
    const authorised = Operation.invokeHostFunction({ func: operation.body.value.hostFunction, auth });
    await this.send([signer], authorised, xdr.SorobanTransactionData.fromXdr(transactionData, 'base64'));
    return valueOf(results[0].xdr);
  }

  /** The first signer pays, and must have nothing pending. */
  async send(
    signers: readonly [Keypair, ...Keypair[]],
    operation: xdr.Operation,
    sorobanData?: xdr.SorobanTransactionData,
  ): Promise<void> {
    const [payer] = signers;
    const source = new Account(payer.publicKey(), String((await this.account(payer)).seqNum));
    const builder = new TransactionBuilder(source, { fee: BID, networkPassphrase: PASSPHRASE, sorobanData });
    const transaction = builder.addOperation(operation).setTimeout(0).build();
    transaction.sign(...signers);
    const sent = await this.result<{ status: string }>('sendTransaction', { transaction: transaction.toXdr() });
    if (sent.status !== 'PENDING') throw new Error(`The devnet refused a transaction: ${JSON.stringify(sent)}`);
  }

  async account(key: Keypair): Promise<xdr.AccountEntry> {
    const keys = [xdr.LedgerKey.account(new xdr.LedgerKeyAccount({ accountId: key.xdrAccountId() })).toXdr('base64')];
    const { entries } = await this.result<{ entries: [{ xdr: string }] }>('getLedgerEntries', { keys });
    return xdr.LedgerEntryData.fromXdr(entries[0].xdr, 'base64').value as xdr.AccountEntry;
  }

  /** Funds everyone, and deploys an arena with today's code and one with the released code. `furnish` adds to the first. */
  async found(furnish?: (venue: Venue) => Promise<void>): Promise<Record<Code, Venue>> {
    const cheats = Array.from({ length: MAX_MATCHES }, (_, index) => cheatAt(index));
    for (const key of [HONEST, BYSTANDER, TOWER, ...cheats]) await this.#command(`fund ${key.publicKey()}`);
    const venues = {
      current: await this.#deploy(wasmPath('arena'), wasmPath('dots'), wasmPath('connect-four')),
      released: await this.#deploy(firstWasmPath('arena'), secondWasmPath('dots'), secondWasmPath('connect-four')),
    };
    await this.#readClock();
    await furnish?.(venues.current);
    await this.#catchUp();
    await this.#command('mark');
    return venues;
  }

  /** Goes back to how `found` left it. */
  async rewind(): Promise<void> {
    await this.#command('rewind');
    this.#unclosed = 0;
    this.#known.clear();
    this.#views.clear();
    await this.#readClock();
  }

  async #readClock(): Promise<void> {
    const health = await this.result<{ latestLedger: number; latestLedgerCloseTime: string }>('getHealth');
    this.sequence = health.latestLedger;
    this.closeTime = Number(health.latestLedgerCloseTime);
  }

  stop(): void {
    this.#devnet.stdin.end();
  }

  async #deploy(arenaFile: string, dotsFile: string, fourFile: string): Promise<Venue> {
    const apply = async (operation: xdr.Operation): Promise<unknown> => {
      const value = await this.invoke(BYSTANDER, operation);
      this.closeLedger();
      return value;
    };
    const upload = async (file: string): Promise<Buffer> =>
      Buffer.from((await apply(Operation.uploadContractWasm({ wasm: readFileSync(file) }))) as Uint8Array);
    const wasmHash = await upload(arenaFile);
    const dots = await upload(dotsFile);
    const four = await upload(fourFile);
    const token = addressOf(sdk.Asset.native().contractId(PASSPHRASE));
    const constructorArgs = [token, sdk.nativeToScVal(dots), sdk.nativeToScVal(four)];
    const address = new Address(BYSTANDER.publicKey());
    const arena = await apply(Operation.createCustomContract({ address, wasmHash, salt: dots, constructorArgs }));
    return { arena: arena as string, hashes: { dots: dots.toString('hex'), 'connect-four': four.toString('hex') } };
  }

  async #simulate(transaction: string): Promise<Simulated> {
    const answer = await this.result<Simulated>('simulateTransaction', { transaction });
    if (answer.error !== undefined) throw new Error(answer.error);
    return answer;
  }

  async #catchUp(): Promise<void> {
    if (this.#unclosed === 0) return;
    const params = { seconds: this.#unclosed * LEDGER_SECONDS, ledgers: this.#unclosed };
    this.#unclosed = 0;
    this.#known.clear();
    await this.#command(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'devnet_advance', params }));
  }

  async #command(line: string): Promise<void> {
    const reply = await this.#say(line);
    if ('error' in reply) throw new Error(`${line}: ${reply.error.message}`);
  }

  async #say(line: string): Promise<Reply> {
    this.#devnet.stdin.write(`${line}\n`);
    const answer = await this.#lines.next();
    if (answer.done) throw new Error('The devnet has ended.');
    return JSON.parse(answer.value) as Reply;
  }
}
