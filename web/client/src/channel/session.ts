// One client's part in a match's channels. The decisions are dots-channel's, and this is its I/O. Every piece of news
// ends in `#step`, which waits for nothing: it sends, says, saves and shows what is now due.

import { Spectator } from '../../wasm/channel.js';
import type { ContractMatch } from '../chain/chain-match.ts';
import type { Reading } from '../chain/reading.ts';
import { requireSigner } from '../chain/signers.ts';
import { ClientError, isKind, notify } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import type { MatchState, Seat } from '../engine/state.ts';
import { askWasm, callWasm } from '../engine/wasm.ts';
import { secondsOn } from '../network/clock.ts';
import { Alarm, isHidden } from '../network/time.ts';
import type { Relays } from '../relay/room.ts';
import type { Instant } from './api.ts';
import { catchUpCall, type DueCall, nextCall, rescueCall } from './due-calls.ts';
import { type HolderOptions, SeatHolder } from './holder.ts';
import type { Change, SignedSeat } from './seat.ts';
import { ChannelSender } from './sender.ts';
import { Troubles } from './troubles.ts';
import { Watch } from './watch.ts';

const RENEWAL_MILLISECONDS = 15_000;

type Connection = (trouble: ClientError | null) => void;

export interface SessionOptions extends HolderOptions {
  readonly relays: Relays;
  publish(state: MatchState): void;
}

export class Session implements Instant {
  onTrouble: Instant['onTrouble'];
  readonly #chain: ContractMatch;
  readonly #options: SessionOptions;
  readonly #holder: SeatHolder;
  readonly #spectator: Spectator;
  readonly #troubles = new Troubles((trouble) => notify(this.onTrouble, trouble));
  readonly #followers = new Set<Connection>();
  #sender: ChannelSender;
  #watch: Watch | undefined;
  /** The state that the contract has called overdue. */
  #overdue: MatchState | undefined;
  /** The latest that went to dots-channel's player, to the relay and to the user, so that nothing is repeated. */
  #told: { readonly reading: Reading; readonly isOverdue: boolean } | undefined;
  #said: { readonly record: string; readonly told: unknown; readonly message: string } | undefined;
  #shown = '';
  #needsRead = false;
  /** The work of a tick that may outlast it. */
  readonly #underWay = new Set<'read' | 'save'>();
  #whenDone: (() => void)[] = [];

  constructor(chain: ContractMatch, options: SessionOptions) {
    this.#chain = chain;
    this.#options = options;
    this.#holder = new SeatHolder(chain, options, this.#troubles, () => this.#changeSeat());
    this.#spectator = callWasm(() => Spectator.open(chain.reading.stored, secondsOn(chain)));
    this.#sender = this.#newSender();
  }

  get trouble(): ClientError | null {
    return this.#troubles.worst;
  }

  /** Whether the signer's moves are signed here, and not sent by the caller. */
  get isPlaying(): boolean {
    return this.#holder.seat !== undefined;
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
    this.#step();
    await this.catchUp();
  }

  done(): Promise<void> {
    return new Promise((resolve) => {
      this.#whenDone.push(resolve);
      this.#startOrStopWatch();
    });
  }

  close(): void {
    this.#holder.isClosed = true;
    this.#holder.release();
    this.#startOrStopWatch();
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
    const holding = this.#holder.hold(isAsked).finally(() => this.#step());
    // A slow store must not delay the defence of a seat that is loaded already. Any other seat waits for the store, or
    // the user could move on chain in a round that has signed turns.
    if (this.isPlaying && !isAsked) this.#step();
    else await holding;
  }

  /** Rejects, changing nothing, if the player refuses or the store fails. */
  async commit(change: Change): Promise<void> {
    const { seat } = this.#holder;
    if (seat === undefined) throw badInput('This client holds no signed turns of this match.');
    try {
      await seat.commit(change);
    } catch (error) {
      if (isKind(error, 'bad-save')) this.#troubles.report('store', error);
      throw error;
    } finally {
      this.#step();
    }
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

  /** Keeps the background work running for someone who follows the match, until the returned function is called. */
  addFollower(onConnection: Connection): () => void {
    this.#followers.add(onConnection);
    this.#startOrStopWatch();
    return () => {
      this.#followers.delete(onConnection);
      this.#startOrStopWatch();
    };
  }

  async #commitOffering(isOffering: boolean): Promise<void> {
    const committing = this.#holder.seat?.commit((player, now) => player.offering(isOffering, now));
    if (committing) await this.#troubles.watch('store', committing);
  }

  #step(): void {
    this.#watch?.noticeAbsence();
    this.#takeReading();
    const { seat } = this.#holder;
    seat?.player.hide(isHidden());
    this.#sender.work(this.#due());
    this.#startOrStopWatch();
    if (seat?.isSaved === true) this.#say(seat);
    else if (seat) this.#save(seat);
    this.#show();
  }

  #tick(): void {
    this.#step();
    const { seat, needsRetry } = this.#holder;
    // Another tab or process may have saved a turn.
    if (seat) this.#save(seat);
    const { state } = this.#chain;
    // The local estimate of the time only prompts the question. The contract decides whether the match is overdue.
    const isLate = state.deadline !== null && this.#chain.now() > state.deadline && this.#overdue !== state;
    if (isLate && seat) this.#unlessUnderWay('read', () => this.#troubles.watch('network', this.isOverdue()));
    else if (this.#needsRead) this.#unlessUnderWay('read', () => this.#reread());
    else if (needsRetry) this.#unlessUnderWay('read', () => this.sync());
  }

  #unlessUnderWay(name: 'read' | 'save', work: () => Promise<unknown>): void {
    if (this.#underWay.has(name)) return;
    this.#underWay.add(name);
    void work().finally(() => this.#underWay.delete(name));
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
    if (this.isPlaying) this.#step();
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

  #save(seat: SignedSeat): void {
    this.#unlessUnderWay('save', async () => {
      const saved = seat.saved;
      if ((await this.#troubles.watch('store', seat.save())) && seat.saved !== saved) this.#step();
    });
  }

  /** A message takes two signatures, so it is made only when it can have changed. */
  #say({ player, saved: record }: SignedSeat): void {
    if (this.#said?.record === record && this.#said.told === this.#told) return;
    const message = player.message();
    const isNew = String(message) !== this.#said?.message;
    this.#said = { record, told: this.#told, message: String(message) };
    if (!message || !isNew) return;
    // A finished game goes to the chain unless it is countersigned within seconds.
    const { finish } = askWasm(() => player.view('')) as MatchState;
    this.#watch?.say(message, player.since(), finish !== null);
  }

  #show(): void {
    const { address, parts, state } = this.#chain;
    const viewer = this.#holder.seat?.player ?? (parts.signers.insist === true ? undefined : this.#spectator);
    const view = viewer ? callWasm(() => viewer.view(address)) : JSON.stringify(state);
    if (view === this.#shown) return;
    this.#shown = view;
    this.#options.publish(JSON.parse(view) as MatchState);
  }

  #defends(): boolean {
    const { seat, needsRetry, isClosed } = this.#holder;
    return seat ? !seat.player.is_done() : (needsRetry && !isClosed) || this.#seatToRescue() !== undefined;
  }

  /** Starts or stops the background, which runs for a seat with something to defend, and for any reader. */
  #startOrStopWatch(): void {
    const { state, reading } = this.#chain;
    const defends = this.#defends();
    if (state.moves.length > 0) this.#troubles.clear('opening');
    if (!defends) {
      this.#troubles.clear('network', 'stake');
      for (const resolve of this.#whenDone.splice(0)) resolve();
    }
    if (!defends && this.#followers.size === 0) {
      this.#watch?.stop();
      this.#watch = undefined;
      return;
    }
    this.#watch ??= this.#newWatch();
    if (this.#watch.listenTo(state.outcome === null ? reading.domain : undefined, this.#holder.seat))
      this.#said = undefined;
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
      onIdle: () => this.#step(),
    });
  }

  #newWatch(): Watch {
    const tell = (news: (listener: Pick<Spectator, 'relay' | 'absent'>, now: bigint) => void): void => {
      for (const listener of [this.#spectator, this.#holder.seat?.player])
        if (listener) news(listener, secondsOn(this.#chain));
    };
    return new Watch(this.#chain, this.#options.relays, {
      read: () => void this.sync(),
      tick: () => this.#tick(),
      hear: (message, since) => {
        const isGenuine =
          this.#holder.seat?.hear(message, since) ?? this.#spectator.hear(message, since, secondsOn(this.#chain));
        if (isGenuine) this.#step();
        return isGenuine;
      },
      reach: (reachable) => {
        tell((listener, now) => listener.relay(reachable, now));
        this.#step();
      },
      absent: () => {
        tell((listener, now) => listener.absent(now));
        this.#needsRead = true;
      },
      connection: (trouble) => {
        if (trouble && this.#defends()) this.#troubles.report('network', trouble);
        else this.#troubles.clear('network');
        for (const follower of this.#followers) notify(follower, trouble);
      },
    });
  }
}
