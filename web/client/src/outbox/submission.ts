// Carries one action from its first plan to its fate, step by step as decide.ts says. It decides nothing itself.

import { asClientError, ClientError, isOutage } from '../engine/errors.ts';
import type { Quote } from '../network/api.ts';
import { bidOf, bump, resourceFeeOf, restoresEntries } from '../network/envelope.ts';
import { outcomeOf, transactionFailure } from '../network/failures.ts';
import { noteSurge } from '../network/plan.ts';
import { Lag, type Rpc } from '../network/rpc.ts';
import { isWallet, type Signed } from '../network/signer.ts';
import { elapsed } from '../network/time.ts';
import type { Fate, OutboxEntry, SendOptions } from './api.ts';
import { approve, type Approver } from './approval.ts';
import { HIGHEST_BID } from './bid.ts';
import { decide, type Step, type Terms } from './decide.ts';
import type { Entries } from './entries.ts';
import type { Proof } from './fate.ts';
import { look } from './look.ts';
import { after, type Moment, type Update, type Progress, UNBEGUN } from './progress.ts';
import { hashOf, lastOf, type Versions, windowOf } from './versions.ts';

export type Applied = Extract<Fate, { type: 'applied' }>;
export type BuildStep = Extract<Step, { type: 'build' }> & { readonly lastHash: string | undefined };

/** A signed transaction, and its entry but for the envelopes. */
export interface Built {
  readonly header: Omit<OutboxEntry, 'envelopes'>;
  readonly versions: Versions;
  /** What a quote for a higher bid calls it. */
  readonly purpose: string;
}

export interface SubmissionContext extends Omit<SendOptions, 'id'> {
  readonly rpc: Rpc;
  readonly entries: Entries;
  /** The id under which a doubt is told. */
  readonly id: string;
  /** Whoever can sign for the payer, and so raise a bid. */
  readonly approver?: Approver;
}

/** Gives a new transaction; or else the action's result, or nothing, if it turns out to need none. */
export type Builder = (step: BuildStep) => Promise<Built | Applied | undefined>;

export function unconfirmed(id: string, hash: string, cause?: unknown): ClientError {
  const message = 'The transaction was sent, but what became of it is not known.';
  return new ClientError('unconfirmed', message, { id, hash, cause });
}

export class Submission {
  readonly #context: SubmissionContext;
  readonly #rpc: Rpc;
  readonly #terms: Terms;
  readonly #builder: Builder | undefined;
  #progress: Progress = UNBEGUN;
  #built: Built | undefined;
  /** A wallet may take its time over a higher bid, while the first one lands. */
  #raising: Promise<Signed | undefined> | undefined;
  #outage: ClientError | undefined;

  private constructor(context: SubmissionContext, builder?: Builder) {
    const { approver, highestBid = HIGHEST_BID, isRepeatable = false, isPersistent = false } = context;
    const bidder = approver ? (isWallet(approver.signer) ? 'wallet' : 'key') : null;
    this.#context = context;
    this.#rpc = context.rpc.once;
    this.#terms = { mayBuild: builder !== undefined, bidder, highestBid, isRepeatable, isPersistent };
    this.#builder = builder;
  }

  /** Undefined if the action needed no transaction. */
  static send(context: SubmissionContext, builder: Builder): Promise<Fate | undefined> {
    return new Submission(context, builder).#run();
  }

  /** Offers a transaction that was recorded earlier until its fate is proved, which is always safe. */
  static async prove(context: SubmissionContext, recorded: Built): Promise<Fate> {
    const submission = new Submission(context);
    submission.#track(recorded);
    return (await submission.#run()) as Fate;
  }

  async #run(): Promise<Fate | undefined> {
    for (;;) {
      const step = decide(this.#progress, this.#terms, this.#moment());
      if (step.type === 'report') return step.fate;
      if (step.type === 'build') {
        const instead = await this.#build(step);
        if (instead !== 'goes-on') return instead;
      } else if (step.type === 'pause') {
        await this.#pause(step);
      } else {
        this.#tell(await this.#inFlight(step));
      }
    }
  }

  async #inFlight(step: Exclude<Step, { type: 'report' | 'build' | 'pause' }>): Promise<Update> {
    const built = this.#built;
    if (built === undefined) throw this.#outage ?? new Lag();
    switch (step.type) {
      case 'offer':
        return this.#offer(lastOf(built.versions));
      case 'look': {
        const depth = { readsAccount: step.readsAccount, needsProof: !this.#terms.isRepeatable };
        return { type: 'looked', ...(await this.#answerOf(look(this.#rpc, built.versions, depth))) };
      }
      case 'raise':
        this.#raising = this.#signHigher(built, step.bid).catch((error: unknown) => this.#warn(error));
        return { type: 'asked-to-raise' };
      case 'warn':
        this.#warn(transactionFailure(step.code, { address: built.header.payer }));
        return { type: 'asked-to-raise' };
      case 'conclude':
        return this.#conclude(built, step.fate);
      case 'give-up':
        throw unconfirmed(this.#context.id, hashOf(lastOf(built.versions)), this.#outage);
    }
  }

  async #build(step: Extract<Step, { type: 'build' }>): Promise<Applied | undefined | 'goes-on'> {
    try {
      const built = await this.#builder?.({ ...step, lastHash: this.#progress.ended?.fate.hash });
      if (built === undefined || 'type' in built) return built;
      await this.#record(built);
      this.#track(built);
      this.#context.onSigned?.();
    } catch (error) {
      this.#noteOutage(error);
      this.#tell({ type: 'unbuilt', isStale: error instanceof Lag });
    }
    return 'goes-on';
  }

  #track(built: Built): void {
    const { versions, purpose } = built;
    const isRestoration = purpose === 'restore' && built.header.id !== this.#context.id;
    this.#built = built;
    this.#tell({ type: 'signed', window: windowOf(versions), bid: bidOf(lastOf(versions)), isRestoration });
  }

  async #offer(signed: Signed): Promise<Update> {
    const sent = await this.#answerOf(this.#rpc.ask((server) => server.sendTransaction(signed)));
    if (sent?.status === 'ERROR') {
      const refusal = sent.errorResult ? outcomeOf(sent.errorResult).type : 'txError';
      return { type: 'offered', answer: 'refused', refusal };
    }
    const answer = sent === undefined ? 'silent' : sent.status === 'TRY_AGAIN_LATER' ? 'busy' : 'queued';
    return { type: 'offered', answer };
  }

  /** Only a fee bump can replace what some node may have queued. */
  async #signHigher({ versions, purpose, header: { payer } }: Built, bid: bigint): Promise<Signed | undefined> {
    const { approver } = this.#context;
    const last = lastOf(versions);
    const quote: Quote = { fee: 2n * bid + resourceFeeOf(last), payer, purpose, restores: restoresEntries(last) };
    return approver && approve(approver, quote, () => bump(last, bid, approver.signer));
  }

  /** A higher bid that is signed meanwhile ends the pause. */
  async #pause({ polls, forLedger }: Extract<Step, { type: 'pause' }>): Promise<void> {
    const over = new AbortController();
    const cancel = this.#terms.isRepeatable && this.#built ? this.#context.approver?.signal : undefined;
    const until = cancel ? AbortSignal.any([cancel, over.signal]) : over.signal;
    const pause = forLedger ? this.#rpc.pauseForLedger(polls, until) : this.#rpc.pause(polls, until);
    const paused = pause.then(() => undefined);
    const raised = await Promise.race([paused, this.#raising?.then((signed) => signed ?? paused) ?? paused]);
    over.abort();
    this.#tell({ type: 'paused' });
    if (!raised || this.#built === undefined) return;
    const { versions } = this.#built;
    const next = { ...this.#built, versions: { ...versions, signed: [...versions.signed, raised] } };
    this.#raising = undefined;
    try {
      await this.#record(next);
    } catch (error) {
      this.#warn(error);
      return;
    }
    this.#built = next;
    this.#tell({ type: 'raised', bid: bidOf(raised) });
  }

  async #conclude(built: Built, proved: Fate | Proof): Promise<Update> {
    const last = lastOf(built.versions);
    const fate: Fate = { hash: hashOf(last), ...proved };
    if (built.versions.signed.length > 1) noteSurge(this.#rpc, bidOf(last));
    this.#built = undefined;
    this.#raising = undefined;
    // A store that fails now must not hide what happened. The entry then stays, and is proved again later.
    const isReported = this.#terms.mayBuild && fate.type !== 'unknown';
    if (!this.#terms.isRepeatable) {
      await this.#context.entries
        .conclude(entryOf(built), fate, isReported)
        .catch((error: unknown) => this.#warn(error));
    }
    return { type: 'ended', fate };
  }

  async #record(built: Built): Promise<void> {
    if (!this.#terms.isRepeatable) await this.#context.entries.record(entryOf(built));
  }

  /** Undefined if the RPC did not answer. */
  async #answerOf<Answer>(request: Promise<Answer>): Promise<Answer | undefined> {
    return request.catch((error: unknown) => void this.#noteOutage(error));
  }

  #noteOutage(error: unknown): void {
    if (!isOutage(error)) throw error;
    this.#outage = error;
    if (!(error instanceof Lag)) this.#warn(error);
  }

  #warn(error: unknown): undefined {
    this.#context.onTrouble?.(asClientError(error));
    return undefined;
  }

  #tell(update: Update): void {
    this.#progress = after(this.#progress, update, this.#moment());
  }

  #moment(): Moment {
    const { clock, deadlines } = this.#rpc;
    const isCancelled = this.#context.approver?.signal?.aborted === true;
    const left = deadlines.secondsTo(this.#context.deadline);
    return { now: clock.now(), closeTime: clock.latest.closeTime, elapsed: elapsed() / 1000, left, isCancelled };
  }
}

function entryOf({ header, versions }: Built): OutboxEntry {
  return { ...header, envelopes: versions.signed.map((signed) => signed.toXdr()) };
}
