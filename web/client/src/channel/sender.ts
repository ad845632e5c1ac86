// Sends the transactions that a seat's player asks for. It retries nothing: the outbox does that for one transaction,
// and the player asks again, each second, for whatever is still due.

import { argsOf, type NamedCall } from '../chain/calls.ts';
import type { ContractMatch } from '../chain/chain-match.ts';
import { type Actor, requireSigner } from '../chain/signers.ts';
import { ClientError, isKind, isRefusal } from '../engine/errors.ts';
import { elapsed } from '../network/time.ts';
import { FeeNotAllowed } from '../outbox/approval.ts';
import type { DueCall } from './due-calls.ts';
import { highestBidFor } from './stake.ts';
import type { Troubles } from './troubles.ts';

const AFTER_FAILURE_MILLISECONDS = 1000;
/** A prompt that was turned down comes back, since the match may hang on it, but not at once. */
const AFTER_REJECTION_MILLISECONDS = 15_000;
/** A post, then a longest turn in calls of 64 moves, with room for races. */
const MAX_CATCH_UP_CALLS = 24;

export interface SenderHost {
  readonly chain: ContractMatch;
  readonly troubles: Troubles;
  /** Each player's, in stroops. */
  stake(): bigint;
  /** Reads the contract again, and tells the player. It never rejects. */
  reread(): Promise<unknown>;
  /** The channel cannot be opened. If an opening has been signed, it `mayYetLand` all the same. */
  giveUp(mayYetLand: boolean): Promise<void>;
  /** The next transaction can be sent. */
  onIdle(): void;
}

interface Attempt {
  readonly done: Promise<void>;
  /** Ends it. What has been sent may still land. */
  readonly cancel: AbortController;
  /** Missing if a caller waits for it, and so it stands whatever the player asks for next. */
  readonly purpose?: string;
}

/** Whether the network gave no answer, which says nothing of what was asked. */
export const isTransient = (error: unknown): boolean => isKind(error, 'unreachable', 'unconfirmed');

/** A fee over the limit prompted nobody, and may soon fall, so it is no reason to wait. */
const isDeclined = (error: unknown): error is ClientError =>
  isKind(error, 'signature-rejected') && !(error instanceof FeeNotAllowed);

export class ChannelSender {
  readonly #host: SenderHost;
  readonly #stopped = new AbortController();
  /** Opening and accepting a draw can prompt the player. They run apart, so that an open prompt delays no defence. */
  #opening: Attempt | undefined;
  /** It stays set if the wallet said no, so that a user who has changed their mind is not asked again. */
  #accepting: AbortController | undefined;
  #defending: Attempt | undefined;
  #notBefore = 0;
  #hasSigned = false;
  #rejection: { readonly error: ClientError; readonly until: number } | undefined;

  constructor(host: SenderHost) {
    this.#host = host;
  }

  /** Starts what is due, unless something is under way. */
  work(due: DueCall | null): void {
    const purpose = due?.[0];
    if (this.#defending?.purpose !== undefined && this.#defending.purpose !== purpose) this.#defending.cancel.abort();
    if (purpose !== 'accept-draw') this.#dropDraw();
    if (due === null) {
      if (this.#defending === undefined && this.#opening === undefined) this.#host.troubles.clear('sending');
      return;
    }
    if (this.#defending || elapsed() < this.#notBefore || this.#stopped.signal.aborted) return;
    if (purpose === 'play') this.#opening?.cancel.abort();
    if (purpose === 'open') this.open(due).catch((error: unknown) => this.#host.troubles.report('opening', error));
    else if (purpose === 'accept-draw') void this.#acceptDraw(due);
    else this.#defend(due, { purpose }).catch((error: unknown) => this.#report('sending', error));
  }

  /** Resolves once the seat has opened the channel, or no longer needs to. */
  open(due: DueCall): Promise<void> {
    const cancel = new AbortController();
    this.#opening ??= { cancel, done: this.#open(due, cancel.signal).finally(() => (this.#opening = undefined)) };
    return this.#opening.done;
  }

  /** Sends what `next` gives until it gives nothing. */
  async catchUp(next: () => DueCall | null, signal?: AbortSignal): Promise<void> {
    for (let calls = 0; calls < MAX_CATCH_UP_CALLS; calls++) {
      // Whoever began that one hears of its failure.
      while (this.#defending) await Promise.allSettled([this.#defending.done]);
      const due = next();
      if (due === null) return;
      await this.#defend(due, { signal });
    }
  }

  /** Sends nothing more. */
  stop(): void {
    this.#stopped.abort();
    this.#host.troubles.clear('sending', 'draw');
  }

  async #open([, byPlayer]: DueCall, signal: AbortSignal): Promise<void> {
    try {
      await this.#sendAs(this.#player(), byPlayer, signal, { defends: false });
      this.#host.troubles.clear('opening', 'sending');
    } catch (error) {
      if (signal.aborted || this.#stopped.signal.aborted) return;
      this.#notBefore = elapsed() + AFTER_FAILURE_MILLISECONDS;
      if (!isRefusal(error, 'AlreadyOpened')) {
        if (!isTransient(error)) await this.#host.giveUp(this.#hasSigned);
        throw error;
      }
    }
    await this.#host.reread();
  }

  async #acceptDraw(due: DueCall): Promise<void> {
    if (this.#accepting) return;
    const accepting = (this.#accepting = new AbortController());
    try {
      const [, byPlayer, byKey] = due;
      await (byKey
        ? this.#sendByEither(due, accepting.signal)
        : this.#sendAs(this.#player(), byPlayer, accepting.signal));
    } catch (error) {
      if (accepting.signal.aborted) return;
      this.#notBefore = elapsed() + AFTER_FAILURE_MILLISECONDS;
      if (!isDeclined(error)) this.#accepting = undefined;
      if (!isRefusal(error)) this.#report('draw', error);
    }
    await this.#host.reread();
  }

  #dropDraw(): void {
    this.#accepting?.abort();
    this.#accepting = undefined;
    this.#host.troubles.clear('draw');
  }

  /** A refusal means that the contract has moved on, and the player will decide again. */
  #defend(due: DueCall, { purpose, signal: given }: { purpose?: string; signal?: AbortSignal }): Promise<void> {
    const cancel = new AbortController();
    const attempt = async (): Promise<void> => {
      try {
        await this.#sendByEither(due, given ? AbortSignal.any([given, cancel.signal]) : cancel.signal);
        this.#host.troubles.clear('sending');
      } catch (error) {
        if (cancel.signal.aborted) return;
        this.#notBefore = elapsed() + AFTER_FAILURE_MILLISECONDS;
        if (!isRefusal(error)) throw error;
      }
      await this.#host.reread();
    };
    const done = attempt().finally(() => {
      this.#defending = undefined;
      this.#host.onIdle();
    });
    this.#defending = { purpose, cancel, done };
    return done;
  }

  /** The session key pays where it can, which spares the player a prompt. Where it cannot, the player does. */
  async #sendByEither([, byPlayer, byKey]: DueCall, signal: AbortSignal): Promise<void> {
    const { session } = this.#host.chain.parts.signers;
    if (byKey !== null && session !== undefined) {
      try {
        await this.#sendAs(session, byKey, signal);
        return;
      } catch (error) {
        if (!isKind(error, 'unfunded')) throw error;
        const message = 'The session key has too few lumens to defend this match.';
        const trouble = new ClientError('unfunded', message, { address: session.address, cause: error });
        if (this.#rejection && elapsed() < this.#rejection.until) throw trouble;
        this.#report('sending', trouble);
      }
    }
    if (this.#rejection && elapsed() < this.#rejection.until) throw this.#rejection.error;
    try {
      await this.#sendAs(this.#player(), byPlayer, signal);
    } catch (error) {
      if (isDeclined(error) && !signal.aborted) {
        this.#rejection = { error, until: elapsed() + AFTER_REJECTION_MILLISECONDS };
      }
      throw error;
    }
  }

  async #sendAs({ signer }: Actor, call: NamedCall, signal: AbortSignal, { defends = true } = {}): Promise<void> {
    const { chain } = this.#host;
    const stake = this.#host.stake();
    await chain.parts.contract.send(call.function, argsOf(call), signer, {
      isRepeatable: true,
      signal: AbortSignal.any([signal, this.#stopped.signal]),
      highestBid: highestBidFor(stake),
      worth: defends && stake > 0n ? 2n * stake : undefined,
      // A clock that is stopped, or has run out, goes behind every one that runs.
      deadline: () => (chain.now() <= (chain.state.deadline ?? 0) ? chain.state.deadline : null),
      onSigned: () => (this.#hasSigned = true),
      onTrouble: (trouble) => this.#report('sending', trouble),
    });
  }

  #player(): Actor {
    return requireSigner(this.#host.chain.parts.signers.player);
  }

  #report(source: 'sending' | 'draw', error: unknown): void {
    if (!this.#stopped.signal.aborted) this.#host.troubles.report(source, error);
  }
}
