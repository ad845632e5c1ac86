// Every paid action goes through here, so that it happens once and is reported as it happened.

import { scValToNative, xdr } from '@stellar/stellar-sdk';

import { ClientError, notify } from '../engine/errors.ts';
import { badInput, checkOptions } from '../engine/input.ts';
import type { Quote } from '../network/api.ts';
import { transactionFailure } from '../network/failures.ts';
import { type Parties, plan, quoteOf } from '../network/plan.ts';
import type { Rpc } from '../network/rpc.ts';
import { addressOf, type AnySigner, isSponsored, isWallet, payerOf } from '../network/signer.ts';
import type { Job } from '../network/simulation.ts';
import type { Fate, Outbox, OutboxEntry, OutboxStore, Receipt, SendOptions } from './api.ts';
import { type FeeOptions, feeOptionsOf } from './approval.ts';
import { LEAST_BID } from './bid.ts';
import { build, type Header, type Order } from './build.ts';
import { consentOf } from './consent.ts';
import { isUrgent } from './decide.ts';
import { Entries, freshId, identityOf, idOf } from './entries.ts';
import { enterQueue, warnQueue } from './account-queue.ts';
import { type Applied, type SubmissionContext, Submission, unconfirmed } from './submission.ts';
import { versionsIn } from './versions.ts';

/** 100 XLM. */
const MAX_HIGHEST_BID = 1_000_000_000n;
const MAX_PART = 9999;

export function receiptOf({ hash, ledger, fee, returned }: Applied): Receipt<xdr.ScVal | undefined> {
  return {
    hash,
    ledger,
    fee: BigInt(fee),
    value: returned === undefined ? undefined : xdr.ScVal.fromXdr(returned, 'base64'),
  };
}

function reported(id: string, payer: string, fate: Fate): Applied {
  if (fate.type === 'applied') return fate;
  const { hash } = fate;
  throw fate.type === 'failed' ? transactionFailure(fate.code, { address: payer, hash }) : unconfirmed(id, hash);
}

async function partiesOf(signer: AnySigner): Promise<Parties> {
  const player = await addressOf(signer);
  const payer = isSponsored(signer) ? await addressOf(signer.feePayer) : player;
  return { player, payer, isPaidByWallet: isWallet(payerOf(signer)) };
}

function checkSendOptions(options: SendOptions): void {
  checkOptions(options, 'The options', ['id', 'highestBid', 'maxFee', 'worth', 'isRepeatable']);
  const { id, part = 0, isRepeatable, highestBid = LEAST_BID, worth = 0n } = options;
  if (!Number.isInteger(part) || part < 0 || part > MAX_PART)
    throw badInput(`"part" is a whole number of 0 to ${MAX_PART}.`);
  if (typeof worth !== 'bigint' || worth < 0n) throw badInput('"worth" is a bigint of stroops, 0 or more.');
  if (isRepeatable && id !== undefined) throw badInput('A repeatable action is not recorded, so it takes no id.');
  if (typeof highestBid !== 'bigint' || highestBid < LEAST_BID || highestBid > MAX_HIGHEST_BID) {
    throw badInput(`"highestBid" is a bigint of ${LEAST_BID} to ${MAX_HIGHEST_BID} stroops.`);
  }
}

/** Where else a client that was set up another way would have recorded this player's actions. */
type OtherStores = (player: string) => Promise<OutboxStore[]>;

export class Transactions implements Outbox {
  readonly rpc: Rpc;
  readonly #fees: FeeOptions;
  readonly #store: OutboxStore;
  readonly #entries: Entries;
  readonly #otherStores: OtherStores | undefined;

  /** `otherStores` comes with a default store, which programs that know nothing of each other's ids may share. */
  constructor(rpc: Rpc, store: OutboxStore, fees: FeeOptions, otherStores?: OtherStores) {
    this.#otherStores = otherStores;
    this.rpc = rpc;
    this.#fees = fees;
    this.#store = store;
    this.#entries = new Entries(store, rpc);
  }

  async quote(job: Job, signer: AnySigner, options: SendOptions = {}): Promise<Quote> {
    checkSendOptions(options);
    const { deadline, highestBid, isRepeatable = false } = options;
    const haste = { isUrgent: isUrgent({ isRepeatable }, this.rpc.deadlines.secondsTo(deadline)), highestBid };
    return quoteOf(await plan(this.rpc, job, await partiesOf(signer), haste));
  }

  send(job: Job, signer: AnySigner, options?: SendOptions): Promise<Applied>;
  send(order: Order, signer: AnySigner, options?: SendOptions): Promise<Applied | undefined>;
  async send(order: Order, signer: AnySigner, options: SendOptions = {}): Promise<Applied | undefined> {
    checkSendOptions(options);
    const { rpc } = this;
    const { label = order.purpose, deadline, signal, highestBid, isRepeatable = false } = options;
    const named = options.id !== undefined;
    const id = named ? idOf(options.id) : freshId();
    const parties = await partiesOf(signer);
    const { player, payer } = parties;
    const owner = this.#otherStores ? { player: options.actsFor ?? player } : {};
    const network = rpc.passphrase;
    const identity = identityOf(id, named ? (options.part ?? 0) : 0);
    const header: Header = { version: 1, ...identity, named, network, payer, ...owner, label, contract: order.address };
    const fees = feeOptionsOf({ ...this.#fees, maxFee: options.maxFee ?? this.#fees.maxFee });
    const approver = { ...fees, worth: options.worth, signer: payerOf(signer), signal };
    const consent = isSponsored(signer) ? consentOf(signer, rpc.passphrase, signal) : undefined;
    const tell = (trouble: ClientError): void => notify(options.onTrouble, trouble);
    const onTrouble = (trouble: ClientError): void => {
      tell(trouble);
      warnQueue(this.#store, payer, trouble);
    };
    const context: SubmissionContext = { ...options, rpc, entries: this.#entries, id, approver, onTrouble };

    let leave: (() => void) | undefined;
    const enter = async (): Promise<Applied | undefined> => {
      const secondsLeft = (): number => rpc.deadlines.secondsTo(deadline);
      leave ??= await enterQueue(this.#store, payer, { secondsLeft, isRepeatable, onTrouble: tell });
      return isRepeatable ? undefined : this.#catchUp(header, context);
    };
    function giveWay(): void {
      leave?.();
      leave = undefined;
      options.onLongPrompt?.();
    }
    const limits = { highestBid, notAfter: options.notAfter };
    const buildContext = { rpc, order, header, parties, approver, consent, ...limits, giveWay, resume: enter };

    const release = rpc.deadlines.note(deadline);
    try {
      const fate = (await enter()) ?? (await Submission.send(context, (step) => build(buildContext, step)));
      return fate && reported(id, payer, fate);
    } finally {
      leave?.();
      release();
    }
  }

  list(): Promise<OutboxEntry[]> {
    return this.#entries.all();
  }

  async settle(id: string): Promise<Receipt<unknown>> {
    const { payer } = await this.#lastPart(id);
    const leave = await enterQueue(this.#store, payer, { secondsLeft: () => Infinity, isRepeatable: false });
    try {
      // Whoever was ahead in the queue may have proved it, or built it anew.
      const last = await this.#lastPart(id);
      const fate = await this.#prove(last, { rpc: this.rpc, entries: this.#entries, id });
      const receipt = receiptOf(reported(id, payer, fate));
      return { ...receipt, value: receipt.value && (scValToNative(receipt.value) as unknown) };
    } finally {
      leave();
    }
  }

  forget(id: string): Promise<boolean> {
    return this.#entries.forget(id);
  }

  async #lastPart(id: string): Promise<OutboxEntry> {
    const entry = (await this.#entries.parts(id)).at(-1) ?? (await this.#entries.find(id));
    if (entry === undefined) throw new ClientError('not-found', 'The outbox has no action with that id.', { id });
    return entry;
  }

  /**
   * Proves this action's earlier try and the account's pending ones, whose bids it raises as it would its own. Gives
   * the former's result, if it applied.
   */
  async #catchUp(
    { id, named, payer, player, label, contract }: Header,
    context: SubmissionContext,
  ): Promise<Applied | undefined> {
    if (named && player !== undefined) {
      for (const other of (await this.#otherStores?.(player)) ?? [])
        await this.#entries.adopt(other, context.id, player);
    }
    const earlier = await this.#entries.find(id);
    if (earlier && (earlier.label !== label || earlier.contract !== contract)) {
      throw badInput(`That id already names another action: "${earlier.label}".`);
    }
    if (earlier && earlier.player !== player) throw badInput("That id already names another account's action.");
    const approver = earlier?.payer === payer ? context.approver : undefined;
    const fate = earlier && (await this.#prove(earlier, { ...context, approver }));
    if (fate && fate.type !== 'failed') return reported(context.id, payer, fate);
    for (const entry of await this.#entries.all()) {
      if (entry.payer !== payer || entry.fate) continue;
      await this.#prove(entry, { ...context, id: entry.id }).catch((cause: unknown) => {
        throw new ClientError('unreachable', 'This was not sent: an earlier transaction is still unconfirmed.', {
          cause,
        });
      });
    }
    return undefined;
  }

  async #prove(entry: OutboxEntry, context: SubmissionContext): Promise<Fate> {
    // Another client may have proved it, and this one must not then read an earlier ledger.
    if (entry.fate?.type === 'applied') this.rpc.noteConfirmed(entry.fate.ledger);
    if (entry.fate) return entry.fate;
    const versions = versionsIn(entry);
    if (versions) return Submission.prove(context, { header: entry, versions, purpose: entry.label });
    const fate = { type: 'unknown', hash: '' } as const;
    await this.#entries.conclude(entry, fate, false);
    return fate;
  }
}
