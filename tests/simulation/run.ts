// One seed, from the first challenge to the last payment.

import { Address, type Keypair, nativeToScVal, Operation, xdr } from '@stellar/stellar-sdk';

import { Faults } from './faults.ts';
import { giveKey } from './live/arena.ts';
import { LiveGames } from './live/games.ts';
import { liveStoryOf } from './live/story.ts';
import { judge, type Verdict } from './oracle.ts';
import { Cheat } from './players/cheat.ts';
import { Honest } from './players/honest.ts';
import { readMessage, roomOf } from '../support/relay-message.ts';
import { Table } from './players/table.ts';
import { startTower } from './players/tower.ts';
import { type Cue, type MatchPlan, STAKE, type Story, storyOf } from './story.ts';
import {
  addressOf,
  BYSTANDER,
  callIn,
  callOf,
  type Chain,
  cheatAt,
  type Code,
  HONEST,
  keyNamed,
  LEDGER_SECONDS,
  type Venue,
} from './world/chain.ts';
import { Disk } from './world/disk.ts';
import { type Device, Process } from './world/process.ts';
import type { Program } from './world/program.ts';
import { Random } from './world/random.ts';
import { LIMITS } from './world/relay-limits.ts';
import { type NostrEvent, Relay } from './world/relay.ts';
import { RpcLine } from './world/rpc.ts';
import { SECOND, Timeline } from './world/timeline.ts';

const MAX_SECONDS = 2400;
const SESSION_KEY_XLM = '50';
const LEAST_NAP_SECONDS = 40;

export interface Stage {
  readonly chain: Chain;
  readonly venues: Record<Code, Venue>;
  readonly program: Program;
  readonly isLive: boolean;
}

export interface Report {
  readonly seed: number;
  readonly isLive: boolean;
  readonly code: Code;
  readonly games: readonly { plot: string; ending: string; verdict: Verdict; violations: readonly string[] }[];
  readonly faults: readonly string[];
  readonly trace: readonly string[];
}

export async function runSeed(stage: Stage, seed: number): Promise<Report> {
  const { chain } = stage;
  const story = (stage.isLive ? liveStoryOf : storyOf)(seed);
  await chain.rewind();
  const sessionKey = story.hasSessionKey ? keyNamed(`session key ${seed}`) : undefined;
  if (sessionKey) {
    const opening = { destination: sessionKey.publicKey(), startingBalance: SESSION_KEY_XLM };
    await chain.send([BYSTANDER], Operation.createAccount(opening));
  }
  if (stage.isLive && sessionKey) {
    await giveKey(chain, stage.venues.current, HONEST, sessionKey);
    return new Run(stage, seed, story, sessionKey, []).play();
  }
  const addresses = [];
  for (const plan of story.matches) addresses.push(await challenge(chain, stage.venues[story.code], plan));
  return new Run(stage, seed, story, sessionKey, addresses).play();
}

/** Gives the address that the match will have. */
async function challenge(
  chain: Chain,
  { arena }: Venue,
  { dots, moveSeconds, seat, index }: MatchPlan,
): Promise<string> {
  const terms = [
    addressOf(HONEST),
    xdr.ScVal.scvVec([xdr.ScVal.scvSymbol(dots === null ? 'ConnectFour' : 'Dots')]),
    nativeToScVal(STAKE, { type: 'i128' }),
    xdr.ScVal.scvU32(moveSeconds),
    nativeToScVal(chain.closeTime + MAX_SECONDS, { type: 'u64' }),
    dots === null ? xdr.ScVal.scvVoid() : xdr.ScVal.scvU32(dots),
    addressOf(cheatAt(index)),
    xdr.ScVal.scvBool(seat === 0),
  ];
  const id = await chain.invoke(HONEST, callOf(arena, 'challenge', ...terms));
  chain.closeLedger();
  return Address.contract(id as Uint8Array).toString();
}

class Run {
  readonly story: Story;
  readonly chain: Chain;
  readonly venue: Venue;
  readonly timeline: Timeline;
  readonly rpc: RpcLine;
  readonly relays: readonly Relay[];
  readonly disk = new Disk(() => this.#refusals.push(this.timeline.now));
  readonly device: Device;
  readonly sessionKey: Keypair | undefined;
  /** The latest run of her program. */
  process: Process;
  readonly #seed: number;
  readonly #program: Program;
  readonly #faults = new Faults(this);
  readonly #cheats = new Map<Table, Cheat>();
  readonly #refusals: number[] = [];
  readonly #moves: Random;
  readonly #live: LiveGames | undefined;
  #honest: Honest | undefined;
  #kills = 0;

  constructor(
    { chain, venues, program, isLive }: Stage,
    seed: number,
    story: Story,
    sessionKey: Keypair | undefined,
    addresses: string[],
  ) {
    const timeline = (this.timeline = new Timeline(chain.closeTime));
    this.#seed = seed;
    this.#program = program;
    this.#moves = new Random(seed, 'moves');
    this.story = story;
    this.chain = chain;
    this.venue = venues[story.code];
    this.sessionKey = sessionKey;
    this.rpc = new RpcLine(chain, new Random(seed, 'rpc'), (transaction, answer) => this.#sent(transaction, answer));
    this.relays = Array.from({ length: story.relays }, (_, index) => {
      const relay = new Relay(timeline, 20 + 15 * index, (event, isKept) => this.#overhear(event, isKept));
      relay.limit(LIMITS[story.relayLimits]);
      return relay;
    });
    this.device = this.#deviceOn(this.rpc, 'honest');
    for (const plan of story.matches) {
      const table = new Table(timeline, plan, addresses[plan.index] ?? '');
      const surroundings = {
        timeline,
        chain,
        venue: this.venue,
        relays: this.relays,
        cue: (cue: Cue) => this.#faults.cue(cue),
      };
      this.#cheats.set(table, new Cheat(surroundings, table, new Random(seed, table.name)));
      table.note(JSON.stringify(plan));
    }
    this.#live = isLive ? new LiveGames(this, this.#tables, new Random(seed, 'openings')) : undefined;
    this.#faults.cue('start');
    this.process = this.#start();
    if (story.hasTower) {
      const line = new RpcLine(chain, new Random(seed, "tower's rpc"), () => undefined);
      startTower(this.#deviceOn(line, 'tower'), program, this.venue, this.#relayUrls);
    }
  }

  async play(): Promise<Report> {
    const { timeline, story } = this;
    timeline.note('story', JSON.stringify({ ...story, matches: undefined, faults: undefined }));
    timeline.after(LEDGER_SECONDS * SECOND, () => this.#closeLedger());
    const isOver = (): boolean => this.#live?.isOver ?? this.#tables.every((table) => table.isOver);
    await timeline.runUntil(() => timeline.now > MAX_SECONDS * SECOND || isOver());
    const livePayouts = await this.#live?.payouts();

    const { incidents } = this.#faults;
    const evidence = { ...story, incidents, refusals: this.#refusals, tables: this.#tables };
    const games = [];
    let credit = 0n;
    for (const table of this.#tables) {
      if (this.#live && table.standing === undefined) {
        const verdict: Verdict = table.violations.length > 0 ? 'violated' : 'paid';
        games.push({ plot: table.plan.plot, ending: 'not started', verdict, violations: table.violations });
        continue;
      }
      const paid = table.isOver ? (livePayouts?.get(table) ?? (await this.#settle(table)) - credit) : undefined;
      credit += paid ?? 0n;
      const verdict = judge(table, paid, evidence);
      const result = paid === STAKE ? 'even' : paid === 0n ? 'lost' : 'won';
      const ending = table.isOver ? `${table.standing?.reason ?? ''} (${result})` : 'none';
      games.push({ plot: table.plan.plot, ending, verdict, violations: table.violations });
    }
    return {
      seed: this.#seed,
      isLive: this.#live !== undefined,
      code: story.code,
      games,
      faults: [...incidents.map(({ kind }) => kind), ...(this.#live?.events ?? [])],
      trace: timeline.trace,
    };
  }

  get flooder(): Cheat | undefined {
    return [...this.#cheats].find(([{ plan }]) => plan.floods)?.[1];
  }

  /** Gives the way to start her program again. */
  kill(losesStore: boolean): () => void {
    this.process.kill();
    this.#honest = undefined;
    this.#kills += 1;
    if (losesStore) {
      this.disk.wipe();
      // Whatever was on its way to a relay arrives within this.
      this.timeline.after(SECOND, () => this.#tables.forEach((table) => (table.line = table.published)));
    }
    return () => {
      if (--this.#kills === 0) this.process = this.#start();
    };
  }

  get #tables(): Table[] {
    return [...this.#cheats.keys()];
  }

  get #relayUrls(): string[] {
    return this.relays.map((_, index) => `wss://relay.invalid/${index}`);
  }

  #deviceOn(rpc: RpcLine, name: string): Device {
    return {
      name,
      timeline: this.timeline,
      random: new Random(this.#seed, name),
      skew: 0,
      outside: {
        fetch: (from, init) => rpc.fetch(from, init),
        connect: (from, url) => (this.relays[this.#relayUrls.indexOf(url)] as Relay).connect(from),
      },
      crash: (error) =>
        this.#tables[0]?.violate(`crash: ${error instanceof Error ? String(error.stack) : String(error)}`),
    };
  }

  #start(): Process {
    const process = new Process(this.device);
    const { story, venue, sessionKey } = this;
    const setting = {
      code: story.code,
      venue,
      relays: this.#relayUrls,
      sessionKey,
      channelStore: story.hasDatabase ? this.disk.databaseFor(process) : undefined,
      random: this.#moves,
      win: () => this.#faults.cue('win'),
    };
    process.after(0, () => {
      const host = this.disk.hostFor(process, (warning) => this.timeline.note('honest', `warning: ${warning}`));
      const honest = (this.#honest = new Honest(process, this.#program(host), setting));
      if (this.#live) void honest.playLive(this.#live.partners);
      else for (const table of this.#tables) if (table.standing && !table.isOver) void honest.play(table);
    });
    return process;
  }

  async #closeLedger(): Promise<void> {
    const { chain, timeline } = this;
    timeline.after(LEDGER_SECONDS * SECOND, () => this.#closeLedger());
    for (const [table, cheat] of this.#cheats) {
      if (!this.#live && table.standing === undefined && table.plan.startAt * SECOND < timeline.now) {
        const id = nativeToScVal(new Address(table.address).toBuffer());
        await chain.invoke(cheat.account, callOf(this.venue.arena, 'accept', addressOf(cheat.account), id));
      }
      await cheat.act();
    }
    await this.#live?.act();
    const changed = await chain.closeLedgerWithEvents();
    if (changed.has(this.venue.arena)) await this.#live?.notice();
    for (const [table, cheat] of this.#cheats) {
      const { standing } = table;
      // An offer lapses with the deadline, which no event tells of.
      const hasLapsed = standing?.drawOfferedBy !== undefined && timeline.now > (standing.deadline ?? Infinity);
      if (!changed.has(table.address) && !hasLapsed) continue;
      await table.read(chain);
      cheat.notice();
      const honest = this.#honest;
      if (standing === undefined && honest && !this.#live) this.process.after(100, () => void honest.play(table));
    }
    await this.#nap();
  }

  /** Most of a run is a wait for the cheat's clock, which costs least while her device sleeps. */
  async #nap(): Promise<void> {
    const live = this.#tables.filter(({ isOver }) => !isOver);
    const isSafe = (table: Table): boolean =>
      table.standing?.log.join() === table.line.join() &&
      table.board.turnsOf(table.line).length >= 2 &&
      table.standing.drawOfferedBy === undefined &&
      (!table.plan.playsOn || table.board.onTurn(table.line) === null) &&
      this.#cheats.get(table)?.isSpent === true;
    // A watchtower may post a turn of the cheat's, which she must be awake to answer.
    if (!this.story.naps || this.story.hasTower || !this.process.isAwake || live.length === 0 || !live.every(isSafe))
      return;
    const seconds = (Math.min(...live.map(({ standing }) => standing?.deadline ?? 0)) - this.timeline.now) / SECOND;
    if (seconds >= LEAST_NAP_SECONDS) await this.#faults.begin({ kind: 'nap', cue: 'start', delay: 0, seconds });
  }

  /** Gives her credit in the arena afterwards. */
  async #settle({ address }: Table): Promise<bigint> {
    const { chain, venue } = this;
    // A ledger in which the bystander has nothing pending.
    chain.closeLedger();
    await chain.invoke(BYSTANDER, callOf(venue.arena, 'settle', addressOf(address)));
    chain.closeLedger();
    return (await chain.read(callOf(venue.arena, 'get_balance', addressOf(HONEST)))) as bigint;
  }

  #overhear(event: NostrEvent, isKept: boolean): void {
    const isIn = ({ domain }: Table): boolean =>
      domain !== undefined && event.tags.some(([, name]) => name === roomOf(domain));
    const table = this.#tables.find(isIn);
    if (table === undefined && this.#live) return void this.#live.overhear(event, isKept);
    if (table === undefined) throw new Error(`The client spoke in an unknown room: ${JSON.stringify(event.tags)}`);
    const message = readMessage(event.content);
    table.commit(message.log, message.endorsement !== undefined);
    if (!isKept) return;
    table.relayed(message.log);
    this.timeline.after(20, () => this.#cheats.get(table)?.hear(message));
  }

  #sent(transaction: string, answer: unknown): void {
    const envelope = xdr.TransactionEnvelope.fromXdr(transaction, 'base64');
    const call = callIn(transaction);
    if (call === undefined) throw new Error('The client sent something other than a call.');
    const { name, address, args } = call;
    const table = this.#tables.find((each) => each.address === (address === this.venue.arena ? args[0] : address));
    if (table === undefined) return void this.timeline.note('honest', `she sends ${name}`);
    const { status, errorResultXdr } = answer as { status?: string; errorResultXdr?: string };
    const refusal = errorResultXdr && xdr.TransactionResult.fromXdr(errorResultXdr, 'base64').result.type;
    table.note(`she sends ${name}, with a fee of ${envelope.value.tx.fee}: ${refusal ?? status ?? 'an error'}`);
    if (name === 'post_turns') table.commit([...(args[1] as Uint8Array)]);
    if (name === 'finish_channel') table.commit([...(args[0] as Uint8Array)], true);
    if (name === 'conclude' && args[5] === null) table.commit([...(args[2] as Uint8Array)], true);
    // An opponent who has moved since has taken the agreement back.
    const hasAgreed = table.history.some(
      ({ drawOfferedBy = table.plan.seat, revision }) =>
        drawOfferedBy !== table.plan.seat && revision === table.history.at(-1)?.revision,
    );
    if (name === 'claim_timeout' && hasAgreed)
      table.violate('unfair: she claimed against an opponent who had agreed to her draw');
    this.#faults.cue('send');
  }
}
