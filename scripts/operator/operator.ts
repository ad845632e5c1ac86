// Brings pieces onto a network and keeps them there. Every step starts from what the network holds, so work that
// was interrupted or is already done needs no record.

import { addressOf, connect, type Network, type Quote, type Signer } from 'dots-and-boxes-client';

import { LEDGERS_PER_DAY, say, xlm } from './command.ts';
import { bindingsOf, type Code, type Instance, type Piece } from './pieces.ts';
import type { Endpoint } from './stellar-cli.ts';

/** An instance cannot be simulated before its code is there. Ours cost under a fiftieth of their code's upload. */
const CODE_PER_INSTANCE = 50n;
/** The client's default, which a wallet bids from the start: 0.1 XLM. */
const HIGHEST_BID = 1_000_000n;
/** The highest bid for one transaction, in a fee bump. */
export const BID = 2n * HIGHEST_BID;
/** For a piece's two transactions. */
const BIDS = 2n * BID;

/** Some work, as one line of a total. */
export interface Cost {
  readonly name: string;
  readonly steps: readonly string[];
  /** The most that the steps can cost. */
  readonly fee: bigint;
}

export interface Estimate extends Cost {
  readonly piece: Piece;
}

/** Sends one transaction. */
export type Payment = (options: { readonly id: string }) => Promise<unknown>;

export function openNetwork(endpoint: Endpoint, confirmFee?: (quote: Quote) => boolean): Promise<Network> {
  // Whoever named the network chose its address, which may be a node of their own on plain HTTP.
  return connect({ ...endpoint, allowHttp: true, outboxStore: 'memory', confirmFee });
}

/** In stroops. Nothing is signed that could take `spent` above `limit`. */
interface Budget {
  spent: bigint;
  limit?: bigint;
}

export class Operator {
  readonly network: Network;
  readonly address: string;
  readonly budget: Budget;
  readonly signer: Signer;

  private constructor(network: Network, signer: Signer, address: string, budget: Budget) {
    this.network = network;
    this.address = address;
    this.budget = budget;
    this.signer = signer;
  }

  static async open(endpoint: Endpoint, signer: Signer): Promise<Operator> {
    const budget: Budget = { spent: 0n };
    const network = await openNetwork(endpoint, ({ fee }) => {
      if (budget.limit === undefined || budget.spent + fee <= budget.limit) return true;
      throw new Error(
        `the next step could cost ${xlm(fee)}, which would go over the total; run this again for a new one`,
      );
    });
    return new Operator(network, signer, await addressOf(signer), budget);
  }

  /** An instance that this operator would deploy. */
  instance(terms: Omit<Instance, 'address'>): Instance {
    return { ...terms, address: this.network.contractAddress(this.address, terms.salt) };
  }

  /** What `provide` would do, with no steps if there is nothing to do. */
  async estimate(piece: Piece, days: number): Promise<Estimate> {
    const { lifetimes } = this.network;
    const wanted = await this.ledgersIn(days);
    const found = await lifetimes.left(piece);
    const left = typeof found === 'number' ? found : await lifetimes.initial();
    const renewal = isDue(left, wanted) ? [`extend to ${Math.round(wanted / LEDGERS_PER_DAY)} days`] : [];
    const ledgers = renewal.length > 0 ? wanted : left;

    if (found === 'missing') {
      // Rent is in proportion to time, and a creation's fee is nearly all rent.
      const fee = ((await this.#creationFee(toCreate(piece))) * BigInt(ledgers)) / BigInt(left);
      return { name: piece.name, piece, steps: ['code' in piece ? 'deploy' : 'upload', ...renewal], fee: fee + BIDS };
    }
    const steps = found === 'archived' ? ['restore', ...renewal] : renewal;
    if (steps.length === 0) return { name: piece.name, piece, steps, fee: 0n };
    const fee = await lifetimes.quote(piece, renewal.length > 0 ? wanted : 0, this.signer);
    return { name: piece.name, piece, steps, fee: fee + BIDS };
  }

  /** Makes or restores the piece, and sees that it has `days` to live. */
  async provide(piece: Piece, days: number): Promise<void> {
    const { lifetimes } = this.network;
    const extend = (ledgers: number): Promise<bigint> => lifetimes.extend(piece, ledgers, this.signer);
    const found = await lifetimes.left(piece);
    if (found === 'missing') await this.#create(toCreate(piece));
    if (found === 'archived') this.#paid(`Restored ${piece.name}`, await extend(0));

    const wanted = await this.ledgersIn(days);
    const left = await lifetimes.left(piece);
    if (typeof left !== 'number') throw new Error(`${piece.name} is ${left}, though it was paid for; run this again`);
    if (isDue(left, wanted)) this.#paid(`Extended ${piece.name}`, await extend(wanted));
  }

  /** Sends each in turn, and tells what they cost. The outbox keeps the fee of an action that has an id. */
  async pay(done: string, payments: readonly Payment[]): Promise<void> {
    const { outbox } = this.network;
    const before = this.budget.spent;
    for (const send of payments) {
      const options = { id: crypto.randomUUID() };
      await send(options);
      const fate = (await outbox.list()).find(({ id }) => id === options.id)?.fate;
      if (fate?.type === 'applied') this.budget.spent += BigInt(fate.fee);
      await outbox.forget(options.id);
    }
    say(`${done} for ${xlm(this.budget.spent - before)}`);
  }

  async ledgersIn(days: number): Promise<number> {
    return Math.min(days * LEDGERS_PER_DAY, await this.network.lifetimes.longest());
  }

  async #creationFee(piece: Code | Instance): Promise<bigint> {
    const { network } = this;
    if (!('code' in piece)) return (await network.quoteUpload(piece.wasm, this.signer)).fee;
    const { code, args, salt } = piece;
    const hasCode = typeof (await network.lifetimes.left(code)) === 'number';
    if (!hasCode) return (await this.#creationFee(code)) / CODE_PER_INSTANCE;
    return (await network.quoteDeploy(bindingsOf(code), { wasmHash: code.wasmHash, args, salt }, this.signer)).fee;
  }

  #create(piece: Code | Instance): Promise<void> {
    const { network, signer } = this;
    if (!('code' in piece))
      return this.pay(`Uploaded ${piece.name}`, [(options) => network.upload(piece.wasm, signer, options)]);
    const { code, args, salt } = piece;
    return this.pay(`Deployed ${piece.name}`, [
      (options) => network.deploy(bindingsOf(code), { wasmHash: code.wasmHash, args, salt }, signer, options),
    ]);
  }

  #paid(done: string, fee: bigint): void {
    this.budget.spent += fee;
    say(`${done} for ${xlm(fee)}`);
  }
}

function toCreate(piece: Piece): Code | Instance {
  if ('code' in piece || 'wasm' in piece) return piece;
  throw new Error(`${piece.name} is no longer on this network; run this again`);
}

/** A day's slack keeps a second run from paying for the minutes since the first. */
export function isDue(left: number, wanted: number): boolean {
  return left < wanted - LEDGERS_PER_DAY;
}
