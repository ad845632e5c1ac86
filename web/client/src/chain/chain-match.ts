// A match whose state is a contract's, and whose actions are transactions.

import { BaseMatch, type Step } from '../engine/base-match.ts';
import type { Engine } from '../engine/engine.ts';
import { ClientError, isRefusal } from '../engine/errors.ts';
import { checkObject, checkOptions } from '../engine/input.ts';
import type { FollowOptions } from '../engine/match.ts';
import { movesOf } from '../engine/record.ts';
import type { Game, MatchState, Move, Seat } from '../engine/state.ts';
import type { Network, Quote } from '../network/api.ts';
import type { Action, ChainMatch, JoinOptions, SessionKey } from './api.ts';
import { type AnyContract, type Call, callsOf, readState } from './calls.ts';
import {
  type Actor,
  delegateFor,
  joinOptionsOf,
  requirePlayerAt,
  requireSigner,
  seatHeld,
  type Signers,
  withOptions,
} from './signers.ts';

const WEEK_SECONDS = 7 * 24 * 60 * 60;

export interface Parts {
  readonly engine: Engine;
  readonly network: Network;
  readonly contract: AnyContract;
  readonly signers: Signers;
}

interface Errand {
  readonly actor: Actor;
  /** At least one. */
  readonly calls: readonly Call[];
}

export class ContractMatch extends BaseMatch<Game> implements ChainMatch {
  readonly address: string;
  readonly #engine: Engine;
  readonly #network: Network;
  readonly #contract: AnyContract;
  #signers: Signers;

  constructor(first: MatchState, { engine, network, contract, signers }: Parts) {
    super(first);
    this.address = contract.address;
    this.#engine = engine;
    this.#network = network;
    this.#contract = contract;
    this.#signers = signers;
  }

  get seat(): Seat | null {
    return seatHeld(this.#signers, this.state);
  }

  get delegated(): boolean {
    return this.#ownDelegate() !== undefined;
  }

  now(): number {
    return this.#network.now();
  }

  use(options: JoinOptions): Promise<void> {
    return this.queue.run(async () => {
      this.#signers = await withOptions(this.#signers, joinOptionsOf(options));
    });
  }

  async refresh(): Promise<MatchState> {
    return this.feed.publish(await readState(this.#contract));
  }

  /** The feed carries this object's own actions too, so they show without waiting for a poll. */
  async *follow({ signal, onConnection }: FollowOptions = {}): AsyncGenerator<MatchState> {
    const finished = new AbortController();
    const until = signal ? AbortSignal.any([signal, finished.signal]) : finished.signal;
    const polling = this.#poll({ signal: until, onConnection });
    const stop = (): void => finished.abort();
    polling.catch(stop);
    try {
      yield* this.feed.follow(until);
      if (signal?.aborted !== true) await polling;
    } finally {
      stop();
    }
  }

  async quote(action: Action): Promise<Quote> {
    checkOptions(action, 'An action');
    const { actor, calls } = this.#errand(action);
    const quote = await (calls[0] as Call).quote(actor.signer);
    // The later calls of a long run cannot be simulated yet, and none is longer than the first.
    return { ...quote, fee: quote.fee * BigInt(calls.length) };
  }

  setDelegate(delegate: SessionKey | string, options?: { readonly expiresAt?: number }): Promise<MatchState> {
    return this.queue.run(async () => {
      if (typeof delegate !== 'string') checkObject(delegate, 'A delegate');
      const [address, sessionKey] = typeof delegate === 'string' ? [delegate] : [delegate.address, delegate];
      const signers = await withOptions(this.#signers, { sessionKey });
      if (options !== undefined) checkOptions(options, 'The options');
      const expiresAt = options?.expiresAt ?? this.now() + WEEK_SECONDS;
      const errand = this.#errand({ type: 'set-delegate', delegate: address, expiresAt });
      const hash = await this.#send(errand);
      this.#signers = signers;
      return this.#stateAfter(hash);
    });
  }

  revokeDelegate(): Promise<MatchState> {
    return this.queue.run(() => this.#run(this.#errand({ type: 'revoke-delegate' })));
  }

  protected async carryOut(step: Step): Promise<MatchState> {
    if ('seat' in step) requirePlayerAt(this.#signers, this.state, step.seat);
    // The opponent may have made the same offer since the last read, and it is then accepted, not replaced.
    if (step.type === 'offer') await this.refresh();
    const errand = this.#errand(step);
    try {
      return await this.#run(errand);
    } catch (error) {
      if (!isRefusal(error, 'DelegateExpired')) throw error;
      // The clock here was behind, and is now set: the player's own signature may do.
      const second = this.#errand(step);
      if (second.actor === errand.actor) throw error;
      return this.#run(second);
    }
  }

  async #poll(options: FollowOptions): Promise<void> {
    const changes = this.#contract.follow(() => this.refresh(), options)[Symbol.asyncIterator]();
    while ((await changes.next()).done !== true);
  }

  async #run(errand: Errand): Promise<MatchState> {
    return this.#stateAfter(await this.#send(errand));
  }

  /** Gives the last transaction's hash. */
  async #send({ actor, calls }: Errand): Promise<string | undefined> {
    let hash: string | undefined;
    try {
      for (const call of calls) ({ hash } = await call.send(actor.signer));
    } catch (error) {
      // A refusal often means that the state here is behind, and part of a long run may have been played.
      if (isRefusal(error) || hash !== undefined) await this.refresh().catch(() => undefined);
      throw error;
    }
    return hash;
  }

  #stateAfter(hash: string | undefined): Promise<MatchState> {
    return this.refresh().catch((cause: unknown) => {
      throw new ClientError('unconfirmed', 'That went through, but the match could not be read again.', {
        hash,
        cause,
      });
    });
  }

  /** A session key's address is public, so the opponent can name it too. That does not count. */
  #ownDelegate(): Actor | undefined {
    const at = (seat: Seat): Actor | undefined => delegateFor(this.#signers, this.state, seat, this.now());
    return this.seat === null ? (at(0) ?? at(1)) : at(this.seat);
  }

  #errand(action: Action): Errand {
    const revision = this.revisionOf('revision' in action ? action : undefined);
    if (action.type === 'play') return this.#moves(movesOf(action.moves), revision);
    // Anyone may claim, so the session key spares the player a prompt.
    const delegate = action.type === 'claim-timeout' ? this.#ownDelegate() : undefined;
    const actor = delegate ?? requireSigner(this.#signers.player);
    return { actor, calls: callsOf(this.#contract, this.state, { ...action, revision, seat: this.seat }, actor.address) };
  }

  #moves(moves: readonly Move[], revision: number): Errand {
    const { state } = this;
    const { player, session } = this.#signers;
    const actor = delegateFor(this.#signers, state, state.turn, this.now()) ?? requireSigner(player ?? session);
    const calls = callsOf(this.#contract, state, { type: 'play', moves, revision, seat: state.turn }, actor.address);
    // A run that takes several transactions is checked whole, so that a bad move late in it plays nothing.
    const refusal = calls.length > 1 && revision === state.revision ? this.#engine.checkTurn(state, moves) : null;
    if (refusal) throw refusal;
    return { actor, calls };
  }
}
