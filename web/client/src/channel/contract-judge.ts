// A session's judge for a match that a contract holds: it reads the contract, finds the signer's seat in each round, and
// sends the transactions that dots-channel asks for.

import { Spectator } from '../../wasm/channel.js';
import type { ContractMatch } from '../chain/chain-match.ts';
import type { Reading } from '../chain/reading.ts';
import { requireSigner } from '../chain/signers.ts';
import { asClientError, ClientError, isKind, notify } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import type { MatchState, Seat } from '../engine/state.ts';
import { askWasm, callWasm } from '../engine/wasm.ts';
import { millisecondsOn, secondsOn } from '../network/clock.ts';
import { Alarm, elapsed, isHidden, sleep } from '../network/time.ts';
import type { Instant } from './api.ts';
import { catchUpCall, type DueCall, nextCall, rescueCall } from './due-calls.ts';
import { type HolderOptions, SeatHolder } from './holder.ts';
import type { Connection, Judge } from './judge.ts';
import { ChannelSender } from './sender.ts';
import { Session, type SessionOptions } from './session.ts';
import type { Change, SignedSeat } from './signed-seat.ts';
import { Troubles } from './troubles.ts';

const RENEWAL_MILLISECONDS = 15_000;
const RETRY_MILLISECONDS = 1000;
/** How long the other relays have to bring what they hold, once one has answered. */
const CATCH_UP_MILLISECONDS = 2000;
/** How long relays that do not answer are waited for. */
const MAX_CATCH_UP_MILLISECONDS = 60_000;

export type ContractJudgeOptions = HolderOptions & Omit<SessionOptions, 'troubles'>;

/** A move, or another client's resignation, may have been saved since the time was seen to be up. */
const resignIfFlagged: Change = (player, now) => (player.has_flagged() ? player.resign(now) : undefined);

export class ContractJudge implements Judge, Instant {
  readonly session: Session;
  onTrouble: Instant['onTrouble'];
  readonly #chain: ContractMatch;
  readonly #options: ContractJudgeOptions;
  readonly #holder: SeatHolder;
  readonly #spectator: Spectator;
  readonly #troubles = new Troubles((trouble) => notify(this.onTrouble, trouble));
  #sender: ChannelSender;
  /** The state that the contract has called overdue. */
  #overdue: MatchState | undefined;
  /** The latest that went to dots-channel's player, so that it is not repeated. */
  #told: { readonly reading: Reading; readonly isOverdue: boolean } | undefined;
  #needsRead = false;
  /** A read that a tick began, and that may outlast it. */
  #isReading = false;
  /** By `elapsed`: when this client began or came back from an absence, and since when a relay has answered. */
  #backAt = elapsed();
  #reachedAt: number | undefined;

  constructor(chain: ContractMatch, options: ContractJudgeOptions) {
    this.#chain = chain;
    this.#options = options;
    this.session = new Session(this, { ...options, troubles: this.#troubles });
    this.#holder = new SeatHolder(chain, options, this.#troubles, () => this.#changeSeat());
    this.#spectator = callWasm(() => Spectator.open(chain.reading.stored, secondsOn(chain)));
    const { pooled } = chain.parts;
    if (pooled) this.#spectator.pool(pooled.gameSeconds, pooled.incrementSeconds);
    this.#sender = this.#newSender();
  }

  get trouble(): ClientError | null {
    return this.#troubles.worst;
  }

  /** Whether the signer's moves are signed here, and not sent by the caller. */
  get isPlaying(): boolean {
    return this.#holder.seat !== undefined;
  }

  get seat(): SignedSeat | undefined {
    return this.#holder.seat;
  }

  get topic(): string | undefined {
    return this.#chain.state.outcome === null ? this.#chain.reading.domain : undefined;
  }

  /** Whether there is a seat to defend. */
  get isBusy(): boolean {
    const { seat, needsRetry, isClosed } = this.#holder;
    return seat ? !seat.player.is_done() : (needsRetry && !isClosed) || this.#seatToRescue() !== undefined;
  }

  /** Whether a relay may yet bring what the opponent said while this client was away. */
  get isCatchingUp(): boolean {
    const caughtUpAt = (this.#reachedAt ?? Infinity) + CATCH_UP_MILLISECONDS;
    return elapsed() < Math.min(caughtUpAt, this.#backAt + MAX_CATCH_UP_MILLISECONDS);
  }

  get news(): unknown {
    return this.#told;
  }

  get canOpen(): boolean {
    return this.#holder.canOpen;
  }

  get hasAnswerWindow(): boolean {
    return this.#options.hasWindow;
  }

  shortfall(): Promise<bigint> {
    return this.#holder.stake.shortfall();
  }

  async open(): Promise<void> {
    await this.sync(true);
    if (!this.isPlaying) throw badInput('This seat cannot open a channel in this match now.');
    const due = this.#due();
    if (due?.[0] === 'open') await this.#sender.open(due);
  }

  async goOnChain(): Promise<void> {
    if (this.#holder.seat === undefined) return this.#startClock();
    this.#holder.seat.player.go_on_chain();
    this.session.step();
    await this.catchUp();
  }

  done(): Promise<void> {
    return this.session.done();
  }

  close(): void {
    this.#holder.isClosed = true;
    this.#holder.release();
    this.session.startOrStopWatch();
  }

  async isOverdue(): Promise<boolean> {
    const isOverdue = await this.#chain.isOverdue();
    if (isOverdue) this.#overdue = this.#chain.state;
    await this.sync();
    return isOverdue;
  }

  /** Takes in the contract's latest state, and finds the signer's seat in the store. It rejects only if `isAsked`. */
  async sync(isAsked = false): Promise<void> {
    this.#takeReading();
    const holding = this.#holder.hold(isAsked).finally(() => this.session.step());
    // A slow store must not delay the defence of a seat that is loaded already. Any other seat waits for the store, or
    // the user could move on chain in a round that has signed turns.
    if (this.isPlaying && !isAsked) this.session.step();
    else await holding;
  }

  /** Rejects, changing nothing, if the player refuses or the store fails. */
  async commit(change: Change): Promise<void> {
    const { seat } = this.#holder;
    if (seat === undefined) throw badInput('This client holds no signed turns of this match.');
    await this.session.afterCommit(seat.commit(change));
  }

  /** While `send` takes a draw offer to the chain, the seat keeps off the relay, or the offer could outlive a turn. */
  async whileOffering(check: Change, send: () => Promise<unknown>): Promise<void> {
    await this.commit((player, now) => {
      check(player, now);
      player.offering(true, now);
    });
    // It lapses by itself, in case this program dies, so it is renewed for as long as the offer is on its way.
    const renewal = new Alarm();
    const renew = (): void => {
      renewal.set(RENEWAL_MILLISECONDS, renew);
      void this.#commitOffering(true);
    };
    renewal.set(RENEWAL_MILLISECONDS, renew);
    let mayYetLand = false;
    try {
      await send();
    } catch (error) {
      mayYetLand = isKind(error, 'unconfirmed');
      throw error;
    } finally {
      renewal.clear();
      await this.#commitOffering(mayYetLand);
      await this.#reread();
    }
  }

  /** Gives the contract every move that has been played off chain. */
  catchUp({ signal }: { readonly signal?: AbortSignal } = {}): Promise<void> {
    return this.#sender.catchUp(() => (this.#holder.seat ? catchUpCall(this.#chain, this.#holder.seat) : null), signal);
  }

  decide(): void {
    this.#takeReading();
    this.#holder.seat?.player.hide(isHidden());
    this.#holder.seat?.player.tell_time(millisecondsOn(this.#chain));
    this.#sender.work(this.#due());
    if (this.#chain.state.moves.length > 0) this.#troubles.clear('opening');
  }

  tick(): void {
    const { seat, needsRetry } = this.#holder;
    const { state } = this.#chain;
    if (seat?.player.has_flagged() === true) void this.#troubles.watch('store', this.commit(resignIfFlagged));
    // The local estimate of the time only prompts the question. The contract decides whether the match is overdue.
    const isLate = state.deadline !== null && this.#chain.now() > state.deadline && this.#overdue !== state;
    if (isLate && seat) this.#unlessReading(() => this.#troubles.watch('network', this.isOverdue()));
    else if (this.#needsRead) this.#unlessReading(() => this.#reread());
    else if (needsRetry) this.#unlessReading(() => this.sync());
  }

  overhear(message: Uint8Array, since: bigint | undefined): boolean {
    return this.#spectator.hear(message, since, secondsOn(this.#chain));
  }

  reach(reachable: boolean): void {
    this.#reachedAt = reachable ? (this.#reachedAt ?? elapsed()) : undefined;
    for (const listener of [this.#spectator, this.seat?.player]) listener?.relay(reachable, secondsOn(this.#chain));
  }

  absent(): void {
    this.#backAt = elapsed();
    this.#reachedAt = undefined;
    for (const listener of [this.#spectator, this.seat?.player]) listener?.absent(secondsOn(this.#chain));
    this.#needsRead = true;
  }

  envelope(): ReturnType<Judge['envelope']> {
    const player = this.seat?.player;
    // A finished game goes to the chain unless it is countersigned within seconds.
    const state = player && (askWasm(() => player.view('')) as MatchState);
    const isUrgent = state !== undefined && (state.finish ?? state.outcome) !== null;
    return { since: player && Number(player.since()), isUrgent };
  }

  view(): string {
    const { address, parts, state } = this.#chain;
    const viewer = this.#holder.seat?.player ?? (parts.signers.insist === true ? undefined : this.#spectator);
    return viewer ? callWasm(() => viewer.view(address)) : JSON.stringify(state);
  }

  /** A stake may depend on it, so no failure ends it. */
  async follow(signal: AbortSignal, connection: Connection): Promise<void> {
    for (let hasFailed = false; !signal.aborted; hasFailed = true) {
      try {
        if (hasFailed) {
          await this.#chain.refresh();
          connection(null);
        }
        const changes = this.#chain.follow({ signal, onConnection: connection });
        while ((await changes.next()).done !== true) void this.sync();
      } catch (error) {
        connection(asClientError(error));
        await sleep(RETRY_MILLISECONDS, signal);
      }
    }
  }

  async #commitOffering(isOffering: boolean): Promise<void> {
    const committing = this.#holder.seat?.commit((player, now) => player.offering(isOffering, now));
    if (committing) await this.#troubles.watch('store', committing);
  }

  #unlessReading(read: () => Promise<unknown>): void {
    if (this.#isReading) return;
    this.#isReading = true;
    void read().finally(() => (this.#isReading = false));
  }

  /** If the read fails, each tick tries it again. */
  async #reread(): Promise<void> {
    this.#needsRead = false;
    if (!(await this.#troubles.watch('network', this.#chain.refresh()))) this.#needsRead = true;
    await this.sync();
  }

  #takeReading(): void {
    const { reading, state } = this.#chain;
    const isOverdue = this.#overdue === state;
    const now = secondsOn(this.#chain);
    this.#holder.releaseIfPast();
    // Telling an old reading again would pass it off as a fresh one.
    if (this.#told?.reading === reading && this.#told.isOverdue === isOverdue) return;
    this.#told = { reading, isOverdue };
    callWasm(() => this.#spectator.read(reading.stored, now));
    callWasm(() => this.#holder.seat?.player.read(reading.stored, isOverdue, now));
    this.#holder.releaseIfPast();
  }

  #changeSeat(): void {
    this.#sender.stop();
    this.#sender = this.#newSender();
    this.#told = undefined;
    if (this.isPlaying) this.session.step();
  }

  /** The signer's seat, if it has a channel here and no signed turns. The relay's copy is then its defence. */
  #seatToRescue(): Seat | undefined {
    const { seat, state } = this.#chain;
    if (seat === null || this.isPlaying || this.#holder.isClosed || !this.#options.hasRelays) return undefined;
    return state.channel?.opened[seat] === true && this.#spectator.has_stake_in(seat) ? seat : undefined;
  }

  #due(): DueCall | null {
    if (this.#holder.seat) return nextCall(this.#chain, this.#holder.seat);
    const seat = this.#seatToRescue();
    return seat === undefined ? null : rescueCall(this.#chain, this.#spectator, seat, secondsOn(this.#chain));
  }

  /** The channel will not be opened, so nothing should wait for it. */
  async #giveUp(mayYetLand: boolean): Promise<void> {
    const { seat } = this.#holder;
    seat?.player.go_on_chain();
    // Another client that shares the store may have opened it meanwhile.
    await this.#reread();
    if (seat === undefined || this.#holder.seat !== seat) return;
    const hasOpened = this.#chain.state.channel?.opened[seat.place.seat] === true;
    const hasMoved = (askWasm(() => seat.player.view('')) as MatchState).channel?.ahead === true;
    // Its key is kept while the channel may still come to need it.
    if (!hasOpened && (hasMoved || mayYetLand || this.#needsRead)) return;
    this.#holder.release();
    if (!hasOpened) await this.#troubles.watch('store', seat.forget());
    await this.sync();
  }

  /** For a seat without its signed turns, whose opponent could otherwise leave the match stopped for good. */
  async #startClock(): Promise<void> {
    const { contract, signers } = this.#chain.parts;
    if (signers.insist !== true) {
      const message = "This match's signed turns are not here. To start its clock all the same, insist.";
      throw new ClientError('no-signer', message);
    }
    const { address, signer } = requireSigner(signers.player);
    await contract.send('start_clock', { submitter: address }, signer);
    await this.#reread();
  }

  #newSender(): ChannelSender {
    return new ChannelSender({
      chain: this.#chain,
      troubles: this.#troubles,
      stake: () => this.#holder.stake.amount,
      reread: () => this.#reread(),
      giveUp: (mayYetLand) => this.#giveUp(mayYetLand),
      onIdle: () => this.session.step(),
    });
  }
}
