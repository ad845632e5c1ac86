// A match whose state is a contract's, and whose actions are transactions.

import { BaseMatch, type Step } from '../engine/base-match.ts';
import type { Engine } from '../engine/engine.ts';
import { ClientError, isKind, isRefusal, Refusal } from '../engine/errors.ts';
import { badInput, checkObject, checkOptions } from '../engine/input.ts';
import { factsOf } from '../engine/load.ts';
import type { ActionOptions, FollowOptions } from '../engine/match.ts';
import { movesOf } from '../engine/record.ts';
import type { Game, MatchState, Seat } from '../engine/state.ts';
import type { Network, Quote } from '../network/api.ts';
import type { SendOptions } from '../outbox/api.ts';
import { isUnrecorded, mayHaveApplied } from '../outbox/entries.ts';
import type { Action, ChainMatch, JoinOptions, SessionKey } from './api.ts';
import { type AnyContract, type Call, callsOf, requireNoSignedTurns } from './calls.ts';
import { openAs, read, type Reading } from './reading.ts';
import { sendRun } from './run.ts';
import {
  type Actor,
  delegateFor,
  joinOptionsOf,
  requirePlayerAt,
  requireSigner,
  seatHeld,
  seatPlayed,
  seatsPlayed,
  type Signers,
  withOptions,
} from './signers.ts';

const WEEK_SECONDS = 7 * 24 * 60 * 60;
const MOVED_IN_TIME = { reason: 'StaleRevision', code: 105, message: 'Your opponent has moved, and it is your turn.' };

export interface Parts {
  readonly engine: Engine;
  readonly network: Network;
  readonly contract: AnyContract;
  readonly signers: Signers;
  /** Only for a game with secrets. */
  readonly cardKey?: string;
  /** Only for a pooled match, whose `contract` then shows this one round. */
  readonly pooled?: PooledRound;
}

export interface PooledRound {
  readonly round: number;
  /** The clock for the whole game, or 0. */
  readonly gameSeconds: number;
  readonly incrementSeconds: number;
}

/** The signers' view: that of a spectator, with their own cards face up. */
function viewOf({ state, stored }: Reading, { contract, signers, cardKey }: Parts): MatchState {
  if (cardKey === undefined) return state;
  return openAs(stored, { address: contract.address, seat: seatPlayed(signers, state), cardKey }) ?? state;
}

interface Insistence {
  /** For instant play, which holds the signed turns that this object knows nothing of. */
  readonly insist?: boolean;
}

/** An action, with who signs it and the transactions that carry it out. */
interface PreparedCalls {
  readonly action: Action;
  readonly actor: Actor;
  /** At least one. */
  readonly calls: readonly Call[];
}

export class ContractMatch extends BaseMatch<Game> implements ChainMatch {
  readonly address: string;
  readonly #engine: Engine;
  readonly #network: Network;
  readonly #contract: AnyContract;
  readonly #cardKey: string | undefined;
  readonly #pooled: PooledRound | undefined;
  #signers: Signers;
  #reading: Reading;
  readonly #reads = { begun: 0, shown: 0 };

  constructor(first: Reading, parts: Parts) {
    super(viewOf(first, parts));
    const { engine, network, contract, signers, cardKey } = parts;
    this.#cardKey = cardKey;
    this.#pooled = parts.pooled;
    this.#reading = first;
    this.address = contract.address;
    this.#engine = engine;
    this.#network = network;
    this.#contract = contract;
    this.#signers = signers;
    this.#keepSeat();
  }

  get parts(): Parts {
    const own = { signers: this.#signers, cardKey: this.#cardKey, pooled: this.#pooled };
    return { engine: this.#engine, network: this.#network, contract: this.#contract, ...own };
  }

  /** What `state` was made from. */
  get reading(): Reading {
    return this.#reading;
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
      if (this.#cardKey !== undefined) this.#publish();
    });
  }

  async refresh(): Promise<MatchState> {
    const number = ++this.#reads.begun;
    const reading = await read(this.#contract, this.state.channel !== undefined);
    // A slow answer must not undo a later one, whose change nothing would announce again.
    if (number > this.#reads.shown) [this.#reading, this.#reads.shown] = [reading, number];
    return this.#publish();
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

  async isOverdue(): Promise<boolean> {
    const { revision } = await this.refresh();
    const claimable = await this.#contract.read('claim_timeout', {}).then(
      () => true,
      (error: unknown) => (isRefusal(error) ? false : Promise.reject(error as Error)),
    );
    // A move between the two reads would have put the other seat on turn.
    return claimable && ((await this.refresh()).revision === revision || this.isOverdue());
  }

  async quote(action: Action, { insist }: Insistence = {}): Promise<Quote> {
    checkOptions(action, 'An action', ['revision']);
    const { actor, calls } = await this.#checked(this.#prepare(this.#unforking(action, insist)));
    const quote = await (calls[0] as Call).quote(actor.signer, this.#haste(action));
    // The later calls of a long run cannot be simulated yet, and none is longer than the first.
    return { ...quote, fee: quote.fee * BigInt(calls.length) };
  }

  setDelegate(
    delegate: SessionKey | string,
    options: ActionOptions & { expiresAt?: number } = {},
  ): Promise<MatchState> {
    return this.queue.run(async (onLongPrompt) => {
      if (typeof delegate !== 'string') checkObject(delegate, 'A delegate');
      checkOptions(options, 'The options', ['id', 'expiresAt']);
      const [address, sessionKey] = typeof delegate === 'string' ? [delegate] : [delegate.address, delegate];
      const { session } = await withOptions({}, { sessionKey });
      const expiresAt = options.expiresAt ?? this.now() + WEEK_SECONDS;
      const prepared = this.#prepare({ type: 'set-delegate', delegate: address, expiresAt });
      const hash = await this.#send(prepared, { ...options, onLongPrompt });
      this.#signers = { ...this.#signers, ...(session && { session }) };
      return this.#stateAfter(hash, options);
    });
  }

  revokeDelegate(options?: ActionOptions): Promise<MatchState> {
    return this.queue.run((onLongPrompt) =>
      this.#run(this.#prepare({ type: 'revoke-delegate' }), { ...options, onLongPrompt }),
    );
  }

  /** Carries out a step that waits in another queue, which `giveWay` lets go on. */
  perform(step: Step, options: ActionOptions & Insistence, giveWay: () => void): Promise<MatchState> {
    giveWay();
    return this.queue.run((onLongPrompt) => this.carryOut(step, options, onLongPrompt));
  }

  protected async carryOut(
    step: Step,
    { insist, ...given }: ActionOptions & Insistence,
    onLongPrompt: () => void,
  ): Promise<MatchState> {
    if ('seat' in step) requirePlayerAt(this.#signers, this.state, step.seat);
    // The opponent may have made the same offer since the last read, and it is then accepted, not replaced.
    if (step.type === 'offer') await this.refresh();
    if (step.type === 'claim-timeout' && this.seat !== null) {
      // The contract takes a claim from anyone, against whoever is on turn by then.
      await this.isOverdue();
      const { turn, revision, outcome, finish } = this.state;
      const isOnTurn = turn === this.seat && outcome === null && finish === null;
      if (isOnTurn && revision !== step.revision) throw new Refusal(MOVED_IN_TIME);
    }
    const prepared = this.#prepare(this.#unforking(step, insist));
    return this.#run(await this.#checked(prepared, given.id), { ...given, onLongPrompt });
  }

  /** Otherwise the opponent could stop a delegate, by naming it too. */
  #keepSeat(): void {
    const seat = this.#signers.seat ?? seatPlayed(this.#signers, this.#reading.state);
    if (seat !== null) this.#signers = { ...this.#signers, seat };
  }

  #publish(): MatchState {
    this.#keepSeat();
    return this.feed.publish(viewOf(this.#reading, this.parts));
  }

  /** Refuses what could undo turns that were signed elsewhere. */
  #unforking(action: Action, insist = this.#signers.insist): Action {
    if (insist !== true && this.state.channel) requireNoSignedTurns(this.#reading.stored, action);
    return action;
  }

  async #poll(options: FollowOptions): Promise<void> {
    const deadline = (): number | null => {
      const { deadline: running, moveSeconds, outcome } = this.state;
      // The opponent can start a stopped clock at any moment.
      return running ?? (moveSeconds === null || outcome ? null : this.now() + moveSeconds);
    };
    const changes = this.#contract.follow(() => this.refresh(), { ...options, deadline })[Symbol.asyncIterator]();
    while ((await changes.next()).done !== true);
  }

  async #run(prepared: PreparedCalls, options: SendOptions): Promise<MatchState> {
    return this.#stateAfter(await this.#send(prepared, options), options);
  }

  /** Gives the last transaction's hash. */
  async #send({ action, actor, calls }: PreparedCalls, given: SendOptions): Promise<string> {
    const { player, session } = this.#signers;
    // A move names its revision, so it is safe to repeat, and a clock does not wait for a store that is full.
    const send = (call: Call, { signer }: Actor, options: SendOptions): ReturnType<Call['send']> =>
      call.send(signer, options).catch((error: unknown) => {
        const isAgainstClock = action.type === 'play' && this.state.deadline !== null;
        if (!isUnrecorded(error) || !isAgainstClock || options.id !== undefined) throw error;
        return call.send(signer, { ...options, isRepeatable: true });
      });
    const steps = calls.map(
      (call, index) => (options: SendOptions) =>
        send(call, actor, options).catch((error: unknown) => {
          // The session key has expired by the ledger's clock, or cannot pay. The player's own signature may do.
          const isKeysFault = isRefusal(error, 'DelegateExpired') || isKind(error, 'unfunded');
          if (!isKeysFault || actor !== session || player === undefined || this.seat === null) throw error;
          return send(this.#prepare(action, player).calls[index] as Call, player, options);
        }),
    );
    try {
      return await sendRun(steps, factsOf(this.state.game).movesPerCall, {
        ...given,
        ...this.#haste(action),
        label: action.type,
        actsFor: player?.address,
      });
    } catch (error) {
      // A refusal often means that the state here is behind, and part of a long run may have been played.
      if (isRefusal(error) || calls.length > 1) await this.refresh().catch(() => undefined);
      throw error;
    }
  }

  #haste({ type }: Action): SendOptions {
    return { deadline: type === 'play' || type === 'accept' ? this.state.deadline : null };
  }

  #stateAfter(hash: string, { id }: ActionOptions): Promise<MatchState> {
    return this.refresh().catch((cause: unknown) => {
      throw new ClientError('unconfirmed', 'That went through, but the match could not be read again.', {
        hash,
        id,
        cause,
      });
    });
  }

  /** A session key's address is public, so the opponent can name it too. That does not count. */
  #ownDelegate(): Actor | undefined {
    const at = (seat: Seat): Actor | undefined => delegateFor(this.#signers, this.state, seat, this.now());
    return this.seat === null ? (at(0) ?? at(1)) : at(this.seat);
  }

  /** Unless it is told who signs, it picks the session key wherever that may. */
  #prepare(given: Action, signer?: Actor): PreparedCalls {
    const revision = this.revisionOf('revision' in given ? given : undefined);
    const action = given.type === 'play' ? { type: given.type, moves: movesOf(given.moves), revision } : given;
    const actor = signer ?? this.#signerOf(action);
    const [seat = this.state.turn, other] = seatsPlayed(this.#signers, this.state);
    if (other !== undefined && action.type === 'play' && factsOf(this.state.game).hasSecrets) {
      throw badInput('Both seats have named this key. Which does it play for? Give { seat: 0 } or { seat: 1 }.');
    }
    const viewer = { address: this.address, seat, cardKey: this.#cardKey };
    const calls = callsOf(
      this.#contract,
      this.#reading.stored,
      { action, revision, seat: this.seat },
      viewer,
      actor.address,
    );
    return { action, actor, calls };
  }

  #signerOf({ type }: Action): Actor {
    const { player, session } = this.#signers;
    if (type === 'play') {
      return delegateFor(this.#signers, this.state, this.state.turn, this.now()) ?? requireSigner(player ?? session);
    }
    // Anyone may claim, so the session key spares the player a prompt. In a pooled match it may do the rest too.
    return (type === 'claim-timeout' || this.#pooled ? this.#ownDelegate() : undefined) ?? requireSigner(player);
  }

  /** A run that takes several transactions is checked whole, so that a bad move late in it plays nothing. */
  async #checked(prepared: PreparedCalls, id?: string): Promise<PreparedCalls> {
    const { action, calls } = prepared;
    const { state } = this;
    if (action.type !== 'play' || calls.length === 1 || action.revision !== state.revision) return prepared;
    const refusal = this.#engine.checkTurn(state, action.moves);
    if (!refusal) return prepared;
    // An earlier call with this id may be what played these moves.
    if (await mayHaveApplied(this.#network.outbox, id)) return prepared;
    throw refusal;
  }
}
