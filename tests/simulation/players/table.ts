// One staked match, as an onlooker who misses nothing sees it: the contract's states, and what the honest player did.

import type { Seat } from 'dots-and-boxes-client';

import type { MatchPlan } from '../story.ts';
import { callOf, type Chain, draftOf } from '../world/chain.ts';
import type { Timeline } from '../world/timeline.ts';
import { Board, continues, type Log } from './board.ts';

/** The contract's state, from the ledger that closed at `since`. Times are the timeline's. */
export interface Standing {
  readonly since: number;
  readonly stage: 'Closed' | 'Waiting' | 'Open' | 'OnChain';
  readonly log: Log;
  readonly revision: number;
  readonly deadline: number | undefined;
  readonly drawOfferedBy: Seat | undefined;
  readonly reason: 'NotOver' | 'Played' | 'Resigned' | 'Timeout' | 'Agreed' | 'NoShow';
}

interface StoredState {
  readonly log?: Uint8Array;
  readonly moves?: number[];
  readonly revision: number;
  readonly deadline: bigint | null;
  readonly table: { readonly offers: { seat: Seat }[]; readonly outcome: { reason: [Standing['reason']] } };
}

interface StoredChannel {
  readonly stage: [Standing['stage']];
  readonly domain: Uint8Array | null;
}

export class Table {
  readonly plan: MatchPlan;
  readonly name: string;
  /** Empty until a live game has been seated. */
  address: string;
  readonly board: Board;
  readonly history: Standing[] = [];
  domain: Uint8Array | undefined;
  /** The honest player's line, up to her last move or countersignature; and when it last grew. */
  line: Log = [];
  lineSince = 0;
  /** As much of it as a relay or the contract has kept. */
  published: Log = [];
  /** The whole turns that the cheat has made, signed or on chain. */
  readonly cheatsLogs: Log[] = [];
  /** She has asked for a draw or agreed to one, and has sent no turn over the relay since. */
  wantsDraw = false;
  /** When her program was told of trouble, and when that was over. */
  readonly troubles: { readonly from: number; until: number }[] = [];
  readonly violations: string[] = [];
  readonly #timeline: Timeline;

  constructor(timeline: Timeline, plan: MatchPlan, address: string) {
    this.#timeline = timeline;
    this.plan = plan;
    this.name = `match ${plan.index}`;
    this.address = address;
    this.board = new Board(plan.dots);
  }

  /** Undefined until the match has begun. */
  get standing(): Standing | undefined {
    return this.history.at(-1);
  }

  get isOver(): boolean {
    return (this.standing?.reason ?? 'NotOver') !== 'NotOver';
  }

  async read(chain: Chain): Promise<void> {
    const state = (await chain.view(draftOf(callOf(this.address, 'get_state')))) as StoredState;
    const channel = (await chain.view(draftOf(callOf(this.address, 'get_channel')))) as StoredChannel;
    const standing: Standing = {
      since: this.#timeline.now,
      stage: channel.stage[0],
      log: [...(state.log ?? state.moves ?? [])],
      revision: state.revision,
      deadline: state.deadline === null ? undefined : this.#timeline.fromUnix(Number(state.deadline)),
      drawOfferedBy: state.table.offers[0]?.seat,
      reason: state.table.outcome.reason[0],
    };
    this.domain ??= channel.domain ?? undefined;
    this.history.push(standing);
    const { stage, log, deadline, drawOfferedBy, reason } = standing;
    const clock = deadline === undefined ? '' : `, ${this.#turnIn(log)} until ${deadline / 1000}`;
    const offer = drawOfferedBy === undefined ? '' : `, seat ${drawOfferedBy} offers a draw`;
    this.note(`chain: ${this.isOver ? reason : stage} [${log.join(' ')}]${clock}${offer}`);
    this.#publish(log);
  }

  note(what: string): void {
    this.#timeline.note(this.name, what);
  }

  violate(what: string): void {
    if (this.violations.includes(what)) return;
    this.violations.push(what);
    this.note(`VIOLATION: ${what}`);
  }

  /** She has played or signed this log. With `isEndorsed`, that includes a last turn of the cheat's. */
  commit(log: Log, isEndorsed = false): void {
    const signed = isEndorsed ? log : this.board.upToLastBy(this.plan.seat, log);
    if (continues(this.line, signed)) return;
    if (!continues(signed, this.line)) this.violate(`two lines: [${this.line.join(' ')}] and [${signed.join(' ')}]`);
    this.line = signed;
    this.lineSince = this.#timeline.now;
  }

  /** A relay has kept a message of hers. */
  relayed(log: Log): void {
    const known = this.published.length;
    this.#publish(log);
    if (this.published.length > known) this.wantsDraw = false;
  }

  #publish(log: Log): void {
    const hers = this.board.upToLastBy(this.plan.seat, log);
    if (hers.length > this.published.length && continues(this.line, hers)) this.published = hers;
  }

  #turnIn(log: Log): string {
    const seat = this.board.onTurn(log);
    if (seat === null) return 'provisional';
    return seat === this.plan.seat ? 'her turn' : "the cheat's turn";
  }
}
