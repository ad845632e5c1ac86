// A match on chain whose moves are signed turns. Whatever else a player does goes to the contract, as ever.

import bundled from 'dots-and-boxes-client/wasm-source/channel';

import init from '../../wasm/channel.js';
import type { Action, ChainMatch, JoinOptions, SessionKey } from '../chain/api.ts';
import type { ContractMatch } from '../chain/chain-match.ts';
import { hasAnswerWindow, readChannel } from '../chain/reading.ts';
import { requirePlayerAt } from '../chain/signers.ts';
import { BaseMatch, type Step } from '../engine/base-match.ts';
import { isKind, Refusal } from '../engine/errors.ts';
import { toJson } from '../engine/input.ts';
import type { ActionOptions, FollowOptions } from '../engine/match.ts';
import type { Game, MatchState, Seat } from '../engine/state.ts';
import { loadWasm } from '../engine/wasm.ts';
import type { Quote } from '../network/api.ts';
import { openRelays, type Relays } from '../relay/room.ts';
import type { InstantMode } from './api.ts';
import { ContractJudge, type ContractJudgeOptions } from './contract-judge.ts';
import type { InstantSetup } from './options.ts';

const MOVED_MEANWHILE = {
  reason: 'StaleRevision',
  code: 105,
  message: 'A move has been made since, so no draw was offered.',
};

export class InstantMatch extends BaseMatch<Game> implements ChainMatch {
  readonly address: string;
  readonly instant: ContractJudge;
  readonly #chain: ContractMatch;
  /** The revision at which a move went on chain unsaved. It may still land, so no other may be signed there. */
  #unsavedAt: number | undefined;

  constructor(chain: ContractMatch, options: Omit<ContractJudgeOptions, 'publish'>) {
    super(chain.state);
    this.address = chain.address;
    this.#chain = chain;
    this.instant = new ContractJudge(chain, { ...options, publish: (state) => this.feed.publish(state) });
  }

  get seat(): Seat | null {
    return this.#chain.seat;
  }

  get delegated(): boolean {
    return this.#chain.delegated || (this.instant.isPlaying && this.state.channel?.stage === 'open');
  }

  now(): number {
    return this.#chain.now();
  }

  refresh(): Promise<MatchState> {
    return this.#after(this.#chain.refresh());
  }

  follow(options?: FollowOptions): AsyncIterable<MatchState> {
    return this.instant.session.follow(this.feed, options);
  }

  isOverdue(): Promise<boolean> {
    return this.instant.isOverdue();
  }

  async use(options: JoinOptions): Promise<void> {
    await this.#after(this.#chain.use(options));
  }

  async quote(action: Action): Promise<Quote> {
    const { state, seat } = this;
    if (action.type !== 'play' || seat === null || !this.instant.isPlaying) return this.#chain.quote(action);
    const refusal = this.#chain.parts.engine.checkTurn(state, action.moves);
    if (refusal) throw refusal;
    if (state.channel?.stage === 'on-chain' && !state.channel.ahead) return this.#chain.quote(action, { insist: true });
    return { fee: 0n, payer: state.players[seat], purpose: 'sign', restores: false };
  }

  setDelegate(delegate: SessionKey | string, options?: ActionOptions & { expiresAt?: number }): Promise<MatchState> {
    return this.#after(this.#chain.setDelegate(delegate, options));
  }

  revokeDelegate(options?: ActionOptions): Promise<MatchState> {
    return this.#after(this.#chain.revokeDelegate(options));
  }

  /** As `ContractMatch.perform`. */
  perform(step: Step, options: ActionOptions, giveWay: () => void): Promise<MatchState> {
    giveWay();
    return this.queue.run((onLongPrompt) => this.carryOut(step, options, onLongPrompt));
  }

  protected async carryOut(step: Step, options: ActionOptions, giveWay: () => void): Promise<MatchState> {
    const { instant } = this;
    if (!instant.isPlaying) return this.#after(this.#chain.perform(step, options, giveWay));
    if ('seat' in step) requirePlayerAt(this.#chain.parts.signers, this.state, step.seat);
    if (step.type === 'play') return this.#play(step, options, giveWay);
    if (await this.#signed(step)) return this.state;

    // A draw that was asked for over the relay is offered on chain, where the asker's client accepts it.
    const agrees = this.state.channel?.stage === 'open' && 'kind' in step && step.kind === 'draw';
    const last: Step = agrees ? { ...step, type: 'offer' } : step;
    const offersDraw = last.type === 'offer' && last.kind === 'draw';
    const send = async (): Promise<MatchState> => {
      // The contract should hold the whole game before it ends, for its replay.
      const { length } = this.state.moves;
      if (last.type === 'resign' || offersDraw) await instant.catchUp(options);
      // An offer names no revision, so the contract would let it stand on a position that nobody agreed to.
      if (offersDraw && this.state.moves.length > length) throw new Refusal(MOVED_MEANWHILE);
      return this.#after(this.#chain.perform(last, { ...options, insist: true }, giveWay));
    };
    if (!offersDraw) return send();
    await instant.whileOffering((player) => (agrees ? player.require_draw_asked(step.revision) : undefined), send);
    return this.state;
  }

  /** A turn that cannot be saved is not signed. Against a running clock it is made on chain, which is its own record. */
  async #play(step: Extract<Step, { type: 'play' }>, options: ActionOptions, giveWay: () => void): Promise<MatchState> {
    if (step.revision !== this.#unsavedAt) {
      try {
        await this.instant.commit((player, now) => player.play(toJson(step.moves), step.revision, now));
        return this.state;
      } catch (error) {
        const { channel } = this.state;
        const isLevel = channel?.stage === 'on-chain' && !channel.ahead;
        if (!(isKind(error, 'bad-save') && isLevel)) throw error;
      }
    }
    this.#unsavedAt = step.revision;
    return this.#after(this.#chain.perform(step, { ...options, insist: true }, giveWay));
  }

  /** Carries out what needs only the seat's key, and says whether that was all. */
  async #signed(step: Step): Promise<boolean> {
    const { channel, offer } = this.state;
    const isOpen = channel?.stage === 'open';
    if (isOpen && step.type === 'decline') {
      await this.instant.commit((player) => player.decline_draw());
    } else if (isOpen && step.type === 'offer' && step.kind === 'draw' && (offer === null || offer.by === step.seat)) {
      await this.instant.commit((player) => player.ask_draw());
    } else if (step.type === 'resign' && this.instant.seat?.player.can_resign() === true) {
      await this.instant.commit((player, now) => player.resign(now));
    } else {
      return false;
    }
    return true;
  }

  /** Syncs after a failure too, since a refused call has also read the contract. */
  async #after(call: Promise<unknown>): Promise<MatchState> {
    await call.finally(() => this.instant.sync());
    return this.state;
  }
}

/** A client's matches share its sockets. */
const relaysOf = new WeakMap<InstantSetup, Relays>();

export async function withInstantPlay(
  chain: ContractMatch,
  setup: InstantSetup,
  mode: InstantMode,
): Promise<ChainMatch> {
  const { contract } = chain.parts;
  const [hasWindow, seatStore] = await Promise.all([
    hasAnswerWindow(contract),
    setup.seatStore(),
    loadWasm(init, setup.wasm ?? bundled()),
  ]);
  if (!hasWindow && (chain.state.channel ?? (await readChannel(contract))) === null) return chain;
  const relays = relaysOf.get(setup) ?? openRelays(setup.relays);
  relaysOf.set(setup, relays);
  const match = new InstantMatch(chain, { mode, relays, hasRelays: setup.relays.length > 0, seatStore, hasWindow });
  await match.instant.sync();
  return match;
}
