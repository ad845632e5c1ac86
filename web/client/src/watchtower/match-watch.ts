// One match in a watchtower. The decisions are dots-channel's `Tower`, and this is its I/O.

import { Tower } from '../../wasm/channel.js';
import { Client as ArenaBindings } from '../bindings/arena/index.ts';
import { type AnyContract, argsOf, type NamedCall, openGame } from '../chain/calls.ts';
import type { ContractMatch } from '../chain/chain-match.ts';
import { isRefusal } from '../engine/errors.ts';
import { askWasm, callWasm } from '../engine/wasm.ts';
import type { Network } from '../network/api.ts';
import { secondsOn } from '../network/clock.ts';
import type { Relays, Room } from '../relay/room.ts';
import { Retrier } from './back-off.ts';
import type { Payer, Payment } from './payer.ts';
import type { Records } from './records.ts';
import { describe, lumens, Trouble } from './reporter.ts';
import type { FoundMatch, Site } from './site.ts';

const DONE = {
  post: 'posted the best signed log',
  finish: 'finished the game that both players signed',
  resign: 'ended the game with a signed resignation',
  'start-clock': 'started the clock of an abandoned game',
  claim: 'claimed the result on time',
  settle: 'settled in the arena',
};

type Purpose = keyof typeof DONE;

/** What all of a watchtower's matches share. */
export interface Services {
  readonly site: Site;
  readonly relays: Relays;
  readonly records: Records;
  readonly payer: Payer;
  /** The matches whose posts are on their way. */
  readonly posting: Set<MatchWatch>;
  readonly log: (line: string) => void;
  readonly reach: (isReachable: boolean) => void;
}

export class MatchWatch {
  /** From each player. */
  readonly stake: bigint;
  /** Whether what was saved of the match is of an earlier round. */
  readonly isLaterRound: boolean;
  readonly #services: Services;
  readonly #chain: ContractMatch;
  readonly #tower: Tower;
  readonly #stopped = new AbortController();
  readonly #trouble: Trouble;
  readonly #tasks = { follow: this.#retrier(), overdue: this.#retrier(), save: this.#retrier(), send: this.#retrier() };
  /** The arena that has yet to settle it. */
  #arena: string | undefined;
  #room: { readonly topic: string; readonly room: Room } | undefined;
  /** The reading that the contract has called overdue. */
  #overdue: string | undefined;
  /** How often the tower's proof has changed, and which of those changes was saved last. */
  #proofChanges = 0;
  #savedChange = 0;
  /** What the tower was last told. */
  #told = { stored: '', isOverdue: false };

  constructor(services: Services, { chain, stake, arena, round }: FoundMatch, proof: Uint8Array | undefined) {
    this.#services = services;
    this.#chain = chain;
    this.stake = stake ?? 0n;
    this.#arena = arena?.address;
    this.#trouble = new Trouble(services.log);
    const tower = callWasm(() => Tower.open(chain.reading.stored, this.stake > 0n, this.#now()));
    this.#tower = round ? tower.pooled(round.abandonedAt) : tower;
    this.isLaterRound = proof !== undefined && !this.#tower.hear(proof, this.#now());
  }

  /** Whether nothing is left to send, in the match or in the arena. */
  get isDone(): boolean {
    return this.#tower.has_round_passed() || (this.#tower.is_done() && this.#arena === undefined);
  }

  /** Starts whatever is due. A failure stays with this match. */
  tick(): void {
    try {
      this.#work();
    } catch (error) {
      this.#report('could not decide what to do', error);
    }
  }

  /** Cancels what has not been signed, and resolves when nothing of it runs any more. */
  async stop(): Promise<void> {
    this.#stopped.abort();
    this.#listenTo(undefined);
    await Promise.all(Object.values(this.#tasks).map(({ idle }) => idle));
    this.#tower.free();
  }

  #work(): void {
    const { address, state, reading } = this.#chain;
    const { follow, overdue, save } = this.#tasks;
    const { stored } = reading;
    const isOverdue = this.#overdue === stored;
    if (stored !== this.#told.stored || isOverdue !== this.#told.isOverdue) {
      callWasm(() => this.#tower.read(stored, isOverdue, this.#now()));
      this.#told = { stored, isOverdue };
    }
    if (this.#tower.has_round_passed()) return;
    this.#listenTo(state.outcome === null ? reading.domain : undefined);
    follow.attempt('follow the match', address, () => this.#follow());

    // The local estimate of the time only prompts the question. The contract decides whether the match is overdue.
    const isLate = state.deadline !== null && this.#chain.now() > state.deadline && !isOverdue;
    if (isLate) overdue.attempt('read the clock', stored, () => this.#askIfOverdue());

    const change = this.#proofChanges;
    if (change > this.#savedChange) save.attempt('save', String(change), () => this.#saveProof(change));
    this.#sendNext();
  }

  #hear(message: Uint8Array): boolean {
    if (!this.#tower.hear(message, this.#now())) return false;
    // The proof is always one of the messages, and the relay brings none twice.
    if (String(this.#tower.proof()) === String(message)) this.#proofChanges += 1;
    return true;
  }

  async #saveProof(change: number): Promise<void> {
    const proof = this.#tower.proof();
    if (!proof || (await this.#services.records.saveProof(this.#chain.address, proof))) this.#savedChange = change;
  }

  #retrier(): Retrier {
    return new Retrier((error, purpose) => this.#report(`could not ${purpose}`, error));
  }

  #report(what: string, error: unknown): void {
    if (!this.#stopped.signal.aborted) this.#trouble.tell(`${this.#chain.address}: ${what}: ${describe(error)}`);
  }

  #now(): bigint {
    return secondsOn(this.#chain);
  }

  #listenTo(topic: string | undefined): void {
    if (topic === this.#room?.topic) return;
    this.#room?.room.close();
    this.#room = undefined;
    if (topic === undefined) return;
    const { relays, reach } = this.#services;
    this.#room = {
      topic,
      room: relays.openRoom({ topic, reach, hear: (message) => this.#hear(message) }),
    };
  }

  /** This keeps `chain` current, and each tick reads that. */
  async #follow(): Promise<void> {
    const changes = this.#chain.follow({ signal: this.#stopped.signal });
    while ((await changes.next()).done !== true);
  }

  async #askIfOverdue(): Promise<void> {
    if (await this.#chain.isOverdue()) this.#overdue = this.#chain.reading.stored;
  }

  #sendNext(): void {
    const { address, state, reading } = this.#chain;
    const { send } = this.#tasks;
    const arena = this.#arena;
    if (arena !== undefined && this.#tower.is_over())
      return void send.attempt('settle', arena, () => this.#settle(arena));
    const next = askWasm(() => this.#tower.next(this.#services.payer.address, this.#now())) as
      [Purpose, NamedCall] | null;
    if (next === null) return;
    const [purpose, call] = next;
    const { posting } = this.#services;
    const isUrgent = purpose !== 'claim' && purpose !== 'start-clock';
    // One account sends one transaction a ledger. The greatest stake goes first, so small ones cannot crowd it out.
    const isFirst = (): boolean => this.stake > 0n && [...posting].every(({ stake }) => stake <= this.stake);
    const deadline = (): number | null => (isUrgent && isFirst() ? this.#chain.state.deadline : null);
    const contractOn = (network: Network): AnyContract => openGame(network, state.game, address);
    send.attempt(purpose, JSON.stringify([next, reading.stored]), async () => {
      if (isUrgent) posting.add(this);
      try {
        await this.#send(purpose, { contractOn, function: call.function, args: argsOf(call), deadline });
      } finally {
        posting.delete(this);
      }
      if (purpose === 'post') this.#tower.posted();
      await this.#chain.refresh();
    });
  }

  async #settle(arena: string): Promise<void> {
    const contractOn = (network: Network): AnyContract =>
      network.contract(ArenaBindings, arena) as unknown as AnyContract;
    try {
      await this.#send('settle', { contractOn, function: 'settle', args: { match_address: this.#chain.address } });
    } catch (error) {
      if (!isRefusal(error, 'AlreadySettled')) throw error;
    }
    this.#arena = undefined;
  }

  async #send(purpose: Purpose, payment: Omit<Payment, 'match'>): Promise<void> {
    const { payer, log } = this.#services;
    const match = this.#chain.address;
    const onTrouble = (error: unknown): void => this.#report(`still trying to ${purpose}`, error);
    const { fee, hash } = await payer.send({ ...payment, match, signal: this.#stopped.signal, onTrouble });
    this.#trouble.end();
    log(`${match}: ${DONE[purpose]}, for ${lumens(fee)}, in transaction ${hash}.`);
  }
}
