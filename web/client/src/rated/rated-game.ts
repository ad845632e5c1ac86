// One rated game while this client follows it. A player's is defended, ended and settled whether or not anyone looks.

import { Closing } from '../../wasm/channel.js';
import type { LiveGame } from '../arena/live-types.ts';
import { ContractMatch } from '../chain/chain-match.ts';
import { read } from '../chain/reading.ts';
import type { Signers } from '../chain/signers.ts';
import { InstantMatch } from '../channel/instant-match.ts';
import type { Connection } from '../channel/judge.ts';
import { Troubles } from '../channel/troubles.ts';
import { type ClientError, isKind, isRefusal } from '../engine/errors.ts';
import type { MatchState, Seat } from '../engine/state.ts';
import { askWasm, callWasm } from '../engine/wasm.ts';
import { cancelled } from '../live/errors.ts';
import { gameRoom } from '../live/room-name.ts';
import { secondsOn } from '../network/clock.ts';
import { addressOf, type AnySigner } from '../network/signer.ts';
import { sleep } from '../network/time.ts';
import { worthOf } from './fitness.ts';
import { NO_WALLET, openRound } from './pooled-contract.ts';
import type { Saved } from './saved.ts';
import type { Setting } from './setting.ts';
import { seatOf, showsStart } from './terms.ts';

const TICK_MILLISECONDS = 1000;
/** Nothing hangs on the work that this delays. */
const AFTER_FAILURE_MILLISECONDS = 5000;

type ClosingStep = 'start-clock' | 'claim' | 'settle';

/** Whoever shows the game. */
export interface Viewer {
  changed(): void;
  connection: Connection;
}

interface Running {
  readonly chain: ContractMatch;
  readonly match: InstantMatch;
  /** Aborts when the match has been seated again. */
  readonly passed: AbortSignal;
}

function signersOf(setting: Setting, { terms }: LiveGame): Signers {
  const { key, player, wallet = NO_WALLET } = setting;
  const seat = seatOf(terms, player);
  if (seat === null) return {};
  const { player: address, key: seatsKey } = terms.seats[seat];
  const session = seatsKey === key.publicKey() ? { address: seatsKey, signer: key } : undefined;
  return { player: { address, signer: wallet }, session, stake: worthOf(setting, terms.stake) };
}

/** The contract's last word has no clock for the whole game, so the times stay as they were, and so does a loss on time. */
function withGameClock(next: MatchState, { clock, outcome: shown }: MatchState): MatchState {
  if (next.outcome === null || clock === undefined) return next;
  const wasOnTime =
    shown?.reason === 'timeout' && next.outcome.reason === 'resigned' && shown.winner === next.outcome.winner;
  return {
    ...next,
    outcome: wasOnTime ? shown : next.outcome,
    clock: next.clock ?? { ...clock, runningSinceMs: null },
  };
}

export class RatedGame {
  /** The arena's. */
  record: LiveGame;
  /** Of the room in which its terms were signed, if the store has that. */
  topic: string | undefined;
  readonly seat: Seat | null;
  /** Resolves when there is nothing left to follow, or nobody to follow it for. */
  readonly done: Promise<void>;
  readonly #setting: Setting;
  readonly #saved: Saved;
  readonly #running: Running | undefined;
  readonly #viewers = new Set<Viewer>();
  readonly #stopped = new AbortController();
  readonly #troubles = new Troubles(() => this.#tell());
  #state: MatchState;
  #isAdopted: boolean;
  /** Ends the wait for the next tick. */
  #nap = new AbortController();

  private constructor(setting: Setting, saved: Saved, record: LiveGame, source: Running | MatchState) {
    this.record = record;
    this.seat = seatOf(record.terms, setting.player);
    this.#setting = setting;
    this.#saved = saved;
    this.#running = 'match' in source ? source : undefined;
    this.#state = 'match' in source ? source.match.state : source;
    this.#isAdopted = this.seat === null;
    this.done = new Promise((resolve) => this.#stopped.signal.addEventListener('abort', () => resolve()));
  }

  /** A game whose match may hold another by now. */
  static past(setting: Setting, saved: Saved, record: LiveGame, state: MatchState): RatedGame {
    const game = new RatedGame(setting, saved, record, state);
    game.stop();
    return game;
  }

  /** `record` must be the arena's own word, since that is what shows the match to be one of its pool. */
  static async open(setting: Setting, saved: Saved, record: LiveGame): Promise<RatedGame> {
    const { engine, network, relays, seatStore } = setting;
    const passed = new AbortController();
    const contract = openRound(setting, record, (refusal) => passed.abort(refusal));
    const { gameSeconds, incrementSeconds } = record.terms;
    const pooled = { round: record.round, gameSeconds, incrementSeconds };
    const parts = { engine, network, contract, signers: signersOf(setting, record), pooled };
    const chain = new ContractMatch(await read(contract, true), parts);
    const match = new InstantMatch(chain, { mode: 'on-request', relays, hasRelays: true, seatStore, hasWindow: true });
    const game = new RatedGame(setting, saved, record, { chain, match, passed: passed.signal });
    // A store that fails must not keep the seat from being defended with what the relay has.
    await game.#troubles.watch('store', game.#adopt(chain));
    await match.instant.sync();
    void game.#run({ chain, match, passed: passed.signal });
    return game;
  }

  /** Missing once there is nothing left to do in the game. */
  get match(): InstantMatch | undefined {
    return this.#stopped.signal.aborted ? undefined : this.#running?.match;
  }

  get state(): MatchState {
    this.#state = withGameClock(this.match?.state ?? this.#state, this.#state);
    return this.#state;
  }

  get trouble(): ClientError | null {
    return this.match?.instant.trouble ?? this.#troubles.worst;
  }

  /** Gives the way to leave. A spectator's game stops with its last viewer. */
  view(viewer: Viewer): () => void {
    this.#viewers.add(viewer);
    return () => {
      this.#viewers.delete(viewer);
      if (this.seat === null && this.#viewers.size === 0) this.stop();
    };
  }

  async settled(): Promise<void> {
    await this.done;
    if (!this.record.settled) throw cancelled();
  }

  stop(): void {
    this.#state = this.state;
    this.#stopped.abort();
    this.#running?.match.instant.close();
    this.#nap.abort();
  }

  async #run(running: Running): Promise<void> {
    const { match, passed } = running;
    const { signal } = this.#stopped;
    const { seat, record } = this;
    const closing = seat === null ? undefined : callWasm(() => Closing.open(seat, BigInt(record.terms.expiresAt)));
    // The arena's word may come before the match's, from an RPC whose servers are not in step.
    const isFinal = (): boolean => this.record.settled && (running.chain.state.outcome !== null || passed.aborted);
    match.instant.onTrouble = () => this.#tell();
    passed.addEventListener('abort', () => this.#nap.abort());
    void this.#follow(running);
    while (!signal.aborted) {
      const isKept = await this.#troubles.watch('store', this.#adopt(running.chain, match));
      const isSound = await this.#troubles.watch('sending', this.#close(running, closing));
      if (isFinal()) break;
      await sleep(isKept && isSound ? TICK_MILLISECONDS : AFTER_FAILURE_MILLISECONDS, this.#nap.signal);
      this.#nap = new AbortController();
    }
    closing?.free();
    if (isFinal()) await this.#troubles.watch('store', this.#saved.update(this.record, running.chain.reading.stored));
    if (passed.aborted && this.state.outcome === null) this.#troubles.report('network', passed.reason);
    this.stop();
    this.#tell();
  }

  async #follow({ chain, match }: Running): Promise<void> {
    const onConnection: Connection = (trouble) => this.#viewers.forEach((viewer) => viewer.connection(trouble));
    const changes = match.follow({ signal: this.#stopped.signal, onConnection })[Symbol.asyncIterator]();
    while ((await changes.next()).done !== true) {
      // Noted even if nobody looks, since the next state may lack the clock.
      this.#state = this.state;
      this.#tell();
      if (chain.state.outcome) this.#nap.abort();
    }
  }

  async #adopt(chain: ContractMatch, match?: InstantMatch): Promise<void> {
    if (this.#isAdopted) return;
    this.topic = await this.#saved.adopt(this.record, chain.reading.stored);
    this.#isAdopted = true;
    await match?.instant.sync();
  }

  /** Learns whether the arena has settled the game, and sends what is due if it has not. */
  async #close({ chain, match, passed }: Running, closing: Closing | undefined): Promise<void> {
    if (chain.state.outcome && !passed.aborted) await this.#readRecord();
    // A match is seated again only once its game is settled.
    if (passed.aborted) this.record = { ...this.record, settled: true };
    if (this.record.settled || closing === undefined) return;
    const next = (): string => closing.next(chain.reading.stored, match.instant.isPlaying, secondsOn(chain));
    const step = askWasm(next) as ClosingStep | null;
    if (step === null || (step === 'claim' && this.#mayHaveWon(match))) return;
    const { key, wallet } = this.#setting;
    try {
      await this.#send(step, chain, key).catch((error: unknown) => {
        // It is not worth a prompt: the arena's `collect` does the same when the player asks.
        if (!isKind(error, 'unfunded') || wallet === undefined || !('canSign' in wallet)) throw error;
        return this.#send(step, chain, wallet);
      });
    } catch (error) {
      // The opponent was first, or the deadline has moved.
      if (!isRefusal(error)) throw error;
    }
    await (step === 'settle' ? this.#readRecord() : match.refresh());
  }

  /** A claim could throw away a resignation of the opponent's, which is held here or still waits on a relay. */
  #mayHaveWon(match: InstantMatch): boolean {
    // After a freeze, this may run before the session has noticed it.
    match.instant.session.step();
    return match.instant.isCatchingUp || match.state.outcome?.winner === this.seat;
  }

  async #send(step: ClosingStep, { address, parts }: ContractMatch, signer: AnySigner): Promise<void> {
    const options = { isRepeatable: true, signal: this.#stopped.signal };
    if (step === 'settle') await this.#setting.arena.settle(address, signer, options);
    else if (step === 'claim') await parts.contract.send('claim_timeout', {}, signer, options);
    else await parts.contract.send('start_clock', { submitter: await addressOf(signer) }, signer, options);
  }

  async #readRecord(): Promise<void> {
    try {
      this.record = await this.#setting.arena.getLiveGame(this.record);
    } catch (error) {
      if (!isRefusal(error, 'WrongRound')) throw error;
      const { terms } = this.record;
      const { player } = terms.seats[this.seat ?? 0];
      const account = await this.#setting.arena.getLivePlayer(player);
      const isListed = account.games.some((game) => gameRoom(game) === gameRoom(this.record));
      if (showsStart(account, terms, player) && !isListed) this.record = { ...this.record, settled: true };
    }
  }

  #tell(): void {
    for (const viewer of this.#viewers) viewer.changed();
  }
}
