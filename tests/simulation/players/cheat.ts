// The opponent. It shares no code with the client's channel, its transactions land in the next ledger whatever the
// surge, and no fault touches it.

import { Address, type Keypair, nativeToScVal, Operation, SorobanDataBuilder, xdr } from '@stellar/stellar-sdk';
import type { Seat } from 'dots-and-boxes-client';

import type { Cue } from '../story.ts';
import { addressOf, type Chain, cheatAt, cheatsKeyAt, LEDGER_SECONDS, type Venue, XLM } from '../world/chain.ts';
import type { Random } from '../world/random.ts';
import type { Relay } from '../world/relay.ts';
import { SECOND, type Timeline } from '../world/timeline.ts';
import { continues, type Log } from './board.ts';
import { type Message, signLog, signResignation, writeMessage } from '../../support/relay-message.ts';
import { Speaker } from './speaker.ts';
import type { Standing, Table } from './table.ts';

const FLOOD_PER_SECOND = 200;
/** It claims a match that she has won only when she has left it this long, so that the run ends. */
const ABANDONED_SECONDS = 45;
const DRAW = xdr.ScVal.scvVec([xdr.ScVal.scvSymbol('Draw')]);

export interface Surroundings {
  readonly timeline: Timeline;
  readonly chain: Chain;
  readonly venue: Venue;
  readonly relays: readonly Relay[];
  cue(cue: Cue): void;
}

const bytes = (value: Uint8Array | Log): xdr.ScVal => nativeToScVal(Buffer.from(value));
const u32 = (value: unknown): xdr.ScVal =>
  Array.isArray(value) ? xdr.ScVal.scvVec(value.map(u32)) : xdr.ScVal.scvU32(value as number);

export class Cheat {
  readonly account: Keypair;
  readonly #world: Surroundings;
  readonly #table: Table;
  readonly #random: Random;
  readonly #key: Keypair;
  readonly #speaker: Speaker;
  readonly #seat: Seat;
  /** Her signatures, by the log that each signs. */
  readonly #hoard = new Map<string, Uint8Array>();
  #line: Log = [];
  #mood: 'playing' | 'silent' | 'posting' | 'baiting' | 'trapping' | 'springing' | 'agreeing' = 'playing';
  #hasOpened: boolean;
  #hasFlooded = false;
  #hasPosted = false;
  /** The latest ledger when it last sent. */
  #sentIn = 0;
  #last: Message | undefined;

  constructor(world: Surroundings, table: Table, random: Random) {
    this.#world = world;
    this.#table = table;
    this.#random = random;
    this.account = cheatAt(table.plan.index);
    this.#key = cheatsKeyAt(table.plan.index);
    // The host of a pooled match has opened its channel.
    this.#hasOpened = table.plan.opening !== undefined;
    if (table.plan.plot === 'abandon') this.#mood = 'silent';
    this.#speaker = new Speaker(this.#key, random);
    this.#seat = table.plan.seat === 0 ? 1 : 0;
  }

  /** It has nothing left to try, unless she does something. */
  get isSpent(): boolean {
    return this.#sentIn < this.#world.chain.sequence && this.#mood !== 'playing' && this.#mood !== 'springing';
  }

  /** The contract's state has changed. */
  notice(): void {
    const { history, plan, standing } = this.#table;
    if (standing?.stage === 'Open' && history.at(-2)?.stage !== 'Open' && this.#seat === 0) this.#think();
    if (
      this.#mood === 'playing' &&
      standing?.stage !== 'Open' &&
      (standing?.stage === 'OnChain' || standing?.log.length)
    ) {
      this.#mood = ['fair', 'stall'].includes(plan.plot) ? 'silent' : 'posting';
    }
    if (this.#mood === 'baiting' && standing?.drawOfferedBy === plan.seat) {
      this.#mood = 'trapping';
      this.#move();
    }
  }

  async hear({ log, last, endorsement, asksDraw }: Message): Promise<void> {
    const { board, plan } = this.#table;
    const hers = board.at(log).movers.at(-1) === plan.seat ? last : endorsement;
    if (hers) this.#hoard.set(log.join(), hers);
    if (asksDraw && plan.plot === 'agree' && this.#mood === 'playing') this.#mood = 'agreeing';
    if (!hers || log.length <= this.#line.length || !continues(log, this.#line)) return;
    this.#line = log;
    if (this.#mood === 'trapping') {
      this.#mood = 'springing';
      await this.act();
    } else if (this.#mood === 'playing') {
      if (board.onTurn(log) === null) this.#conclude();
      else this.#think();
    }
  }

  /** Sends what is due. It is called just before each ledger closes, and so can use that ledger's first second. */
  async act(): Promise<void> {
    const { chain, timeline } = this.#world;
    const { standing, plan, board, isOver } = this.#table;
    if (standing === undefined || isOver || this.#sentIn === chain.sequence || plan.plot === 'abandon') return;
    const me = addressOf(this.account);
    const closesAt = timeline.fromUnix(chain.closeTime + LEDGER_SECONDS);
    const left = ((standing.deadline ?? Infinity) - closesAt) / SECOND;
    const onTurn = board.onTurn(standing.log);
    if (left < 0) {
      const isHers = (board.at(standing.log).finish?.winner ?? (onTurn === this.#seat && plan.seat)) === plan.seat;
      const isCalledOff = board.turnsOf(standing.log).length < 2;
      if (!isHers || isCalledOff || left < -ABANDONED_SECONDS) await this.#send('claim_timeout');
    } else if (!this.#hasOpened) {
      this.#hasOpened = true;
      await this.#send('open_channel', me, bytes(this.#key.rawPublicKey()));
    } else if (this.#mood === 'springing') {
      this.#mood = 'silent';
      await this.#strike('accept', me, DRAW, xdr.ScVal.scvVoid());
    } else if (this.#mood === 'posting' && plan.floods && !this.#hasFlooded) {
      this.#hasFlooded = true;
      this.#world.cue('threat');
    } else if (this.#mood === 'agreeing') {
      await this.#agree(standing);
    } else if (
      this.#mood === 'posting' &&
      (!this.#hasPosted || left < LEDGER_SECONDS) &&
      (await this.#postOld(standing))
    ) {
      this.#hasPosted = true;
    } else if (standing.stage === 'Open') {
      await this.#leaveOpen();
    } else if (onTurn === this.#seat && plan.playsOn && (standing.stage === 'OnChain' || standing.log.length > 0)) {
      await this.#moveOnChain(standing);
    }
  }

  /** Messages that it has really signed, each unlike the last. */
  flood(seconds: number): void {
    for (let sent = 0; sent < seconds * FLOOD_PER_SECOND; sent++) {
      this.#world.timeline.after((sent * SECOND) / FLOOD_PER_SECOND, () => {
        const message = this.#last && { ...this.#last, endorsement: this.#random.bytes(64) };
        const relay = this.#world.relays[sent % this.#world.relays.length] as Relay;
        if (message) this.#publish(message, [relay]);
      });
    }
  }

  #think(): void {
    const { timeline } = this.#world;
    const { plan, board } = this.#table;
    const turnsLeft = plan.turnsBefore - Math.floor((board.turnsOf(this.#line).length + 1 - this.#seat) / 2);
    const isPaced = plan.plot !== 'fair' && plan.plot !== 'withhold' && plan.plot !== 'agree';
    const paced = (plan.strikeAt * SECOND - timeline.now) / (Math.max(turnsLeft, 0) + 1);
    const wait = Math.min(isPaced ? paced : 0, (plan.moveSeconds - 10) * SECOND);
    timeline.after(Math.max(wait, this.#random.between(300, 2500)), () => {
      if (this.#mood !== 'playing') return;
      if (!isPaced || turnsLeft > 0) return void this.#move();
      this.#table.note(`cheat: ${plan.plot}`);
      this.#mood =
        plan.plot === 'trap' ? 'baiting' : ['stall', 'sleeping-asker'].includes(plan.plot) ? 'silent' : 'posting';
      if (plan.plot === 'trap') this.#say({ seat: this.#seat, log: this.#line, asksDraw: true });
      if (plan.plot === 'sleeping-asker') this.#move(true);
      if (plan.plot === 'resign') this.#resign();
    });
  }

  #resign(): void {
    const log = this.#line;
    const resignation = signResignation(this.#key, this.#table.domain as Uint8Array, log);
    this.#say({ seat: this.#seat, log, last: this.#hoard.get(log.join()), resignation });
  }

  #move(asksDraw = false): void {
    const { board, cheatsLogs } = this.#table;
    const previous = this.#hoard.get(this.#line.join());
    const log = (this.#line = board.withTurn(this.#line, this.#random, false));
    cheatsLogs.push(log);
    this.#say({ seat: this.#seat, log, last: this.#sign(log), previous, asksDraw });
    if (board.onTurn(log) === null && this.#mood === 'playing') this.#conclude();
  }

  #conclude(): void {
    const { board, plan } = this.#table;
    const log = this.#line;
    this.#mood = 'silent';
    if (plan.plot !== 'fair') {
      if (plan.plot !== 'stall') this.#world.timeline.after(plan.sulkSeconds * SECOND, () => (this.#mood = 'posting'));
    } else if (board.at(log).movers.at(-1) === plan.seat) {
      this.#say({ seat: this.#seat, log, last: this.#hoard.get(log.join()), endorsement: this.#sign(log) });
    }
  }

  async #leaveOpen(): Promise<void> {
    const { board, plan } = this.#table;
    const hers = this.#hoard.get(this.#line.join());
    if (this.#mood === 'posting') return this.#strike('start_clock', addressOf(this.account));
    if (hers === undefined || board.at(this.#line).finish?.winner !== this.#seat) return;
    const signatures = [bytes(this.#sign(this.#line)), bytes(hers)];
    await this.#send('finish_channel', bytes(this.#line), ...(plan.seat === 0 ? signatures.reverse() : signatures));
  }

  /** Posts a log that ends with a turn of its own, and lacks her answer to that. False if none outranks the contract's. */
  async #postOld(standing: Standing): Promise<boolean> {
    const { board, plan, cheatsLogs } = this.#table;
    if (standing.stage === 'Closed' || (plan.plot === 'start-clock' && standing.stage === 'Open')) return false;
    const rank = board.turnsOf(standing.log).length;
    const turns = board.turnsOf(this.#line);
    const isOld = (log: Log, index: number): boolean =>
      index >= rank - 1 && index + 2 < turns.length && this.#hoard.has(log.join()) && board.onTurn(log) === this.#seat;
    const bases = turns.filter(isOld);
    const base = this.#random.chance(0.7) ? bases.at(-1) : bases[0];
    if (base === undefined) return false;
    const log =
      plan.plot === 'fork' ? board.withTurn(base, this.#random, true) : (turns[turns.indexOf(base) + 1] as Log);
    cheatsLogs.push(log);
    const signatures = [this.#sign(log), this.#hoard.get(base.join()) as Uint8Array].map(bytes);
    await this.#strike('post_turns', addressOf(this.account), bytes(log), ...signatures);
    return true;
  }

  /** It posts the game, and then offers the draw. */
  async #agree(standing: Standing): Promise<void> {
    const me = addressOf(this.account);
    const before = this.#table.board.turnsOf(this.#line).at(-2);
    const hers = this.#hoard.get(this.#line.join());
    if (before && hers && standing.log.length < this.#line.length) {
      return this.#strike('post_turns', me, bytes(this.#line), bytes(hers), bytes(this.#sign(before)));
    }
    this.#mood = 'silent';
    this.#say({ seat: this.#seat, log: this.#line, agreesDraw: true });
    await this.#send('offer', me, DRAW);
  }

  async #moveOnChain({ log }: Standing): Promise<void> {
    const { board, cheatsLogs } = this.#table;
    const longer = board.withTurn(log, this.#random, false);
    const moves = board.movesOf(longer.slice(log.length));
    cheatsLogs.push(longer);
    const me = addressOf(this.account);
    if (board.game === 'dots') await this.#send('play_turn', me, u32(moves), xdr.ScVal.scvVoid());
    else await this.#send('drop_piece', me, u32(moves[0]), xdr.ScVal.scvVoid());
  }

  #sign(log: Log): Uint8Array {
    return signLog(this.#key, this.#table.domain as Uint8Array, log);
  }

  #say(message: Message): void {
    this.#table.note(`cheat says [${message.log.join(' ')}]${message.asksDraw ? ' and asks for a draw' : ''}`);
    this.#publish((this.#last = message), this.#world.relays);
  }

  #publish(message: Message, relays: readonly Relay[]): void {
    const domain = this.#table.domain as Uint8Array;
    this.#speaker.publish(domain, writeMessage(message, this.#key, domain), relays);
  }

  async #strike(name: string, ...args: xdr.ScVal[]): Promise<void> {
    await this.#send(name, ...args);
    this.#world.cue('strike');
  }

  /** Without a simulation, which would run at the last ledger's time and refuse a claim in the next. */
  async #send(functionName: string, ...args: xdr.ScVal[]): Promise<void> {
    const { chain, venue } = this.#world;
    const { address, board } = this.#table;
    const contractAddress = new Address(address).toScAddress();
    const call = new xdr.InvokeContractArgs({ contractAddress, functionName, args });
    const rootInvocation = new xdr.SorobanAuthorizedInvocation({
      function: xdr.SorobanAuthorizedFunction.sorobanAuthorizedFunctionTypeContractFn(call),
      subInvocations: [],
    });
    const credentials = xdr.SorobanCredentials.sorobanCredentialsSourceAccount();
    const auth = [new xdr.SorobanAuthorizationEntry({ credentials, rootInvocation })];
    const code = new xdr.LedgerKeyContractCode({ hash: Buffer.from(venue.hashes[board.game], 'hex') });
    const instance = new xdr.LedgerKeyContractData({
      contract: contractAddress,
      key: xdr.ScVal.scvLedgerKeyContractInstance(),
      durability: xdr.ContractDataDurability.persistent,
    });
    const resources = new SorobanDataBuilder()
      .setFootprint([xdr.LedgerKey.contractCode(code)], [xdr.LedgerKey.contractData(instance)])
      .setResources(50_000_000, 0, 4000)
      .setResourceFee(10n * XLM);
    this.#sentIn = chain.sequence;
    this.#table.note(`cheat sends ${functionName}`);
    const func = xdr.HostFunction.hostFunctionTypeInvokeContract(call);
    await chain.send([this.account], Operation.invokeHostFunction({ func, auth }), resources.build());
  }
}
