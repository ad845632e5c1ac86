// Brings pieces onto a network and keeps them there. Every step starts from what the network holds, so work that
// was interrupted or is already done needs no record.

import type { Quote } from '../../web/client/src/network/api.ts';
import {
  extension,
  LEDGERS_PER_DAY,
  ledgersLeft,
  lifetimeLimits,
  restoration,
} from '../../web/client/src/network/lifetime.ts';
import { Rpc } from '../../web/client/src/network/rpc.ts';
import { addressOf, type Signer } from '../../web/client/src/network/signer.ts';
import { HIGHEST_BID } from '../../web/client/src/outbox/bid.ts';
import type { Order } from '../../web/client/src/outbox/build.ts';
import { memoryStore } from '../../web/client/src/outbox/entries.ts';
import { Transactions } from '../../web/client/src/outbox/outbox.ts';
import { say, xlm } from './command.ts';
import type { Piece } from './pieces.ts';
import type { Endpoint } from './stellar-cli.ts';

/** An instance cannot be simulated before its code is there. Ours cost under a fiftieth of their code's upload. */
const CODE_PER_INSTANCE = 50n;
/** The highest bid, in a fee bump, for each of a piece's two transactions. */
const BIDS = 4n * HIGHEST_BID;

export interface Estimate {
  readonly piece: Piece;
  readonly steps: readonly string[];
  /** The most that the steps can cost. */
  readonly fee: bigint;
}

export function openRpc(endpoint: Endpoint): Promise<Rpc> {
  // Whoever named the network chose its address, which may be a node of their own on plain HTTP.
  return Rpc.open({ ...endpoint, allowHttp: true });
}

export class Operator {
  readonly rpc: Rpc;
  readonly address: string;
  /** What has been charged so far. */
  spent = 0n;
  /** Nothing is signed that could take `spent` above this. */
  budget: bigint | undefined;
  readonly #signer: Signer;
  readonly #transactions: Transactions;

  private constructor(rpc: Rpc, signer: Signer, address: string) {
    this.rpc = rpc;
    this.address = address;
    this.#signer = signer;
    this.#transactions = new Transactions(rpc, memoryStore(), this.#confirmFee);
  }

  static async open(endpoint: Endpoint, signer: Signer): Promise<Operator> {
    return new Operator(await openRpc(endpoint), signer, await addressOf(signer));
  }

  /** What `provide` would do, with no steps if there is nothing to do. */
  async estimate(piece: Piece, days: number): Promise<Estimate> {
    const { fresh, wanted } = await this.#lifetimes(days);
    const left = await ledgersLeft(this.rpc, piece.key);
    const renewal = `extend to ${Math.round(wanted / LEDGERS_PER_DAY)} days`;
    if (typeof left === 'number') {
      if (!isDue(left, wanted)) return { piece, steps: [], fee: 0n };
      const { fee } = await this.#transactions.quote(extension(piece.key, wanted), this.#signer);
      return { piece, steps: [renewal], fee: fee + BIDS };
    }
    const isArchived = left === 'archived';
    const first = isArchived ? 'restore' : piece.needs ? 'deploy' : 'upload';
    const fee = isArchived
      ? (await this.#transactions.quote(restoration(piece.key), this.#signer)).fee
      : await this.#creationFee(piece);
    // Rent is in proportion to time, and the first step's fee is nearly all rent.
    if (isDue(fresh, wanted))
      return { piece, steps: [first, renewal], fee: (fee * BigInt(wanted)) / BigInt(fresh) + BIDS };
    return { piece, steps: [first], fee: fee + BIDS };
  }

  /** Makes or restores the piece, and sees that it has `days` to live. */
  async provide(piece: Piece, days: number): Promise<void> {
    const found = await ledgersLeft(this.rpc, piece.key);
    if (found === 'missing')
      await this.#step(`${piece.needs ? 'Deployed' : 'Uploaded'} ${piece.name}`, this.#creation(piece));
    if (found === 'archived') await this.#step(`Restored ${piece.name}`, restoration(piece.key));

    const [{ wanted }, left] = [await this.#lifetimes(days), await ledgersLeft(this.rpc, piece.key)];
    if (typeof left !== 'number') throw new Error(`${piece.name} is ${left}, though it was paid for; run this again`);
    if (isDue(left, wanted)) await this.#step(`Extended ${piece.name}`, extension(piece.key, wanted));
  }

  async #lifetimes(days: number): Promise<{ fresh: number; wanted: number }> {
    const { fresh, longest } = await lifetimeLimits(this.rpc);
    return { fresh, wanted: Math.min(days * LEDGERS_PER_DAY, longest) };
  }

  async #creationFee({ creation, spec, needs }: Piece): Promise<bigint> {
    if (needs) {
      const code = await ledgersLeft(this.rpc, needs.key);
      if (typeof code !== 'number') return (await this.#creationFee(needs)) / CODE_PER_INSTANCE;
    }
    return (await this.#transactions.quote({ purpose: 'create', operation: creation, spec }, this.#signer)).fee;
  }

  #creation({ key, creation, spec }: Piece): Order {
    // An interrupted run's transaction may land first. The client then asks again what is to be sent.
    const operation = async (rpc: Rpc): Promise<Piece['creation'] | undefined> =>
      (await ledgersLeft(rpc, key)) === 'missing' ? creation : undefined;
    return { purpose: 'create', operation, spec };
  }

  async #step(done: string, order: Order): Promise<void> {
    // With a deadline, the client raises a wallet's bid as soon as a ledger passes it over.
    const applied = await this.#transactions.send(order, this.#signer, { deadline: this.rpc.clock.now() });
    const fee = BigInt(applied?.fee ?? 0);
    this.spent += fee;
    say(`${done} for ${xlm(fee)}`);
  }

  readonly #confirmFee = ({ fee }: Quote): boolean => {
    if (this.budget === undefined || this.spent + fee <= this.budget) return true;
    throw new Error(
      `the next step could cost ${xlm(fee)}, which would go over the total; run this again for a new one`,
    );
  };
}

/** A day's slack keeps a second run from paying for the minutes since the first. */
function isDue(left: number, wanted: number): boolean {
  return left < wanted - LEDGERS_PER_DAY;
}
