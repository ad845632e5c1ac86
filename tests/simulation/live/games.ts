// What a run of live games adds: how each starts, the rivals who take her match, a thief, and the arena's payouts.

import { type Keypair, nativeToScVal } from '@stellar/stellar-sdk';
import type { LiveTerms } from 'dots-and-boxes-client/arena';

import { signedTerms, termsBetween } from '../../support/live-terms.ts';
import { signResignation } from '../../support/relay-message.ts';
import type { Table } from '../players/table.ts';
import { STAKE, type Story } from '../story.ts';
import { addressOf, callIn, callOf, cheatAt, cheatsKeyAt, HONEST, PASSPHRASE, TOWER } from '../world/chain.ts';
import type { Random } from '../world/random.ts';
import type { NostrEvent } from '../world/relay.ts';
import type { RpcLine } from '../world/rpc.ts';
import { SECOND } from '../world/timeline.ts';
import { accountOf, BUDGET, isTaken, seatOf, startOf, u32, vacantMatch } from './arena.ts';
import { readGreeting } from './greeting.ts';
import { Partner, type World } from './partner.ts';

/** Among the cheats' accounts. A game's rivals are the two at this and twice its index. */
const FIRST_RIVAL = 3;
const ACCOMPLICE = 9;
const THIEF_RESIGNS_SECONDS = 45;
/** Each pooled match is used once in a run. */
const ROUND = 1;

type Run = World & { readonly story: Story; readonly rpc: RpcLine };
type Side = readonly [player: Keypair, key: Keypair];

const cheat = (index: number): Side => [cheatAt(index), cheatsKeyAt(index)];

export class LiveGames {
  readonly partners: readonly Partner[];
  readonly #run: Run;
  readonly #key: Keypair;
  readonly #events = new Set<string>();
  readonly #raced = new Set<Table>();
  /** When the thief last tried to start his game. */
  #stolenAt = 0;
  #hasResigned = false;
  #unsettled = 0;

  constructor(run: Run, tables: readonly Table[], random: Random) {
    this.#run = run;
    this.#key = run.sessionKey as Keypair;
    this.partners = tables.map((table) => new Partner(run, table, random));
    run.rpc.overtake = (transaction) => this.#race(transaction);
  }

  /** What has come about, besides the faults. */
  get events(): string[] {
    return [...this.#events, ...this.partners.flatMap(({ events }) => [...events])];
  }

  /** Nobody else settles her games, so her client must. */
  get isOver(): boolean {
    return this.#unsettled === 0 && this.partners.every(({ table, hasGivenUp }) => table.isOver || hasGivenUp);
  }

  async act(): Promise<void> {
    for (const partner of this.partners) await partner.act();
    await this.#steal();
  }

  async notice(): Promise<void> {
    const { chain, venue } = this.#run;
    for (const partner of this.partners) await partner.notice();
    this.#unsettled = (await accountOf(chain, venue, HONEST)).games.length;
  }

  /** Outside her own games she may only greet. Above all, she signs no turn of the thief's game. */
  overhear({ content }: NostrEvent, isKept: boolean): void {
    const greeting = readGreeting(content, this.#key.publicKey());
    if (greeting === undefined) this.#violate('stray: she spoke in a game whose terms she never signed');
    else if (isKept) this.#run.timeline.after(20, () => this.partners.forEach((partner) => partner.hear(greeting)));
  }

  /** What each game that has ended paid her. All that she holds must come from those, less what a thief has lost. */
  async payouts(): Promise<Map<Table, bigint>> {
    const { chain, venue } = this.#run;
    const payouts = new Map<Table, bigint>();
    let expected = BUDGET - (this.#events.has('theft') ? STAKE : 0n);
    for (const { table } of this.partners.filter(({ table }) => table.address !== '')) {
      const game = await chain.read(callOf(venue.arena, 'get_live_game', addressOf(table.address), u32(ROUND)));
      const { settled, winner } = game as { settled: boolean; winner: string | null };
      if (!settled && table.isOver) table.violate('unsettled: her client left the stakes in the arena');
      const paid = !settled ? 0n : winner === null ? STAKE : winner === HONEST.publicKey() ? 2n * STAKE : 0n;
      payouts.set(table, paid);
      expected += paid - STAKE;
    }
    const credit = (await chain.read(callOf(venue.arena, 'get_balance', addressOf(HONEST)))) as bigint;
    const held = credit + (await accountOf(chain, venue, HONEST)).budget;
    if (held !== expected) this.#violate(`unaccounted: she holds ${held} stroops, and should hold ${expected}`);
    return payouts;
  }

  /** Rivals start a game in the match that she has picked, and reach the ledger first. */
  async #race(transaction: string): Promise<void> {
    const { name, args = [] } = callIn(transaction) ?? {};
    const [terms, match] = args as [{ one: { player: string }; two: { player: string } }, string];
    const isAgainst = ({ table: { plan } }: Partner): boolean =>
      plan.opening === 'raced' && [terms.one.player, terms.two.player].includes(cheatAt(plan.index).publicKey());
    const table = name === 'start' ? this.partners.find(isAgainst)?.table : undefined;
    if (table === undefined || this.#raced.has(table)) return;
    this.#raced.add(table);
    const first = FIRST_RIVAL + 2 * table.plan.index;
    const board = { game: table.board.game, gridSize: table.plan.dots };
    if (await this.#start(cheatAt(first), [cheat(first), cheat(first + 1)], match, board))
      this.#events.add('lost-race');
  }

  async #steal(): Promise<void> {
    const { chain, venue, story, timeline } = this.#run;
    if (this.#hasResigned || timeline.now < (story.theftAt ?? Infinity) * SECOND) return;
    const [stolen] = (await accountOf(chain, venue, cheatAt(ACCOMPLICE))).games;
    if (stolen === undefined) {
      // A start of hers in the same ledger may have beaten the last try.
      const match = await vacantMatch(chain, venue, null);
      await this.#start(TOWER, [[HONEST, this.#key], cheat(ACCOMPLICE)], match);
      this.#stolenAt = timeline.now;
      return;
    }
    this.#events.add('theft');
    if (timeline.now < this.#stolenAt + THIEF_RESIGNS_SECONDS * SECOND) return;
    const { domain } = (await chain.read(callOf(stolen.match_address, 'get_channel'))) as { domain: Uint8Array };
    const signatures = [signResignation(this.#key, domain, []), Buffer.alloc(64)];
    const proof = [Buffer.alloc(0), ...signatures].map((bytes) => nativeToScVal(bytes));
    await chain.invoke(
      TOWER,
      callOf(venue.arena, 'conclude', addressOf(stolen.match_address), u32(ROUND), ...proof, u32(0)),
    );
    this.#hasResigned = true;
  }

  async #start(
    sender: Keypair,
    [one, two]: readonly [Side, Side],
    match: string,
    board?: Partial<LiveTerms>,
  ): Promise<boolean> {
    const { chain, venue } = this.#run;
    const seats = [await seatOf(chain, venue, ...one), await seatOf(chain, venue, ...two)] as const;
    const terms = { ...termsBetween(seats, STAKE, chain.closeTime + 60), ...board };
    const signed = signedTerms(PASSPHRASE, venue.arena, terms, [one[1], two[1]]);
    return isTaken(chain.invoke(sender, startOf(venue, signed, match)));
  }

  #violate(what: string): void {
    this.partners[0]?.table.violate(what);
  }
}
