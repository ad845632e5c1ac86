// The cheat, before its live game has started. It keeps every signature that she gives it.

import type { Keypair } from '@stellar/stellar-sdk';
import type { LiveTerms, SignedTerms } from 'dots-and-boxes-client/arena';

import { signTerms } from '../../support/live-terms.ts';
import { Speaker } from '../players/speaker.ts';
import type { Table } from '../players/table.ts';
import { STAKE } from '../story.ts';
import { type Chain, cheatAt, cheatsKeyAt, HONEST, LEDGER_SECONDS, PASSPHRASE, type Venue } from '../world/chain.ts';
import type { Random } from '../world/random.ts';
import type { Relay } from '../world/relay.ts';
import { SECOND, type Timeline } from '../world/timeline.ts';
import { accountOf, isTaken, seatOf, startOf, vacantMatch } from './arena.ts';
import { type Greeting, type Offer, roomFor, topicOf, writeGreeting } from './greeting.ts';

/** After this long, a game that has not started is given up. */
const GIVE_UP_SECONDS = 300;
const OFFER_SECONDS = 60;

export interface World {
  readonly timeline: Timeline;
  readonly chain: Chain;
  readonly venue: Venue;
  readonly relays: readonly Relay[];
  /** Her game key. */
  readonly sessionKey: Keypair | undefined;
}

export class Partner {
  readonly table: Table;
  /** The invitation that she has sent, or been sent. */
  room: string | undefined;
  /** What the arena has taken, or refused, of the cheat's. */
  readonly events = new Set<string>();
  readonly #world: World;
  readonly #account: Keypair;
  readonly #key: Keypair;
  readonly #speaker: Speaker;
  readonly #hoard: SignedTerms[] = [];
  readonly #isHost: boolean;
  #greeting: Greeting | undefined;

  constructor(world: World, table: Table, random: Random) {
    const { index, opening, seat } = table.plan;
    this.table = table;
    this.#world = world;
    this.#account = cheatAt(index);
    this.#key = cheatsKeyAt(index);
    this.#speaker = new Speaker(this.#key, random);
    this.#isHost = opening === 'guest' || opening === 'raced';
    if (!this.#isHost) return;
    this.#greeting = { room: roomFor(this.#key, random.bytes(16), seat === 1, world.venue.arena, this.#terms(0)) };
    this.room = `rated-${topicOf(this.#greeting.room).toString('hex')}`;
  }

  get isWaiting(): boolean {
    return this.table.address === '' && this.#world.timeline.now < GIVE_UP_SECONDS * SECOND;
  }

  /** Nothing that she has signed for it can start a game any more. */
  get hasGivenUp(): boolean {
    return this.table.address === '' && this.#world.timeline.now > (GIVE_UP_SECONDS + 4 * OFFER_SECONDS) * SECOND;
  }

  invite(room: string): string {
    return (this.room = room);
  }

  hear({ room, offer }: Greeting): void {
    if (this.room !== `rated-${topicOf(room).toString('hex')}`) return;
    if (offer) this.#keep(offer);
    if (this.#isHost || this.#greeting?.room.equals(room) === true) return;
    this.#greeting = { room };
    this.#greet();
  }

  /** Just before each ledger closes. */
  async act(): Promise<void> {
    if (!this.isWaiting) return;
    if (this.#isHost) await this.#offer();
    else await this.#start();
    this.#greet();
  }

  /** The arena has changed. Once the game has started, none of her signatures may start another. */
  async notice(): Promise<void> {
    const { chain, venue } = this.#world;
    const { table } = this;
    table.address ||= (await accountOf(chain, venue, this.#account)).games[0]?.match_address ?? '';
    for (const signed of table.address === '' ? [] : this.#hoard.splice(0)) {
      const again = startOf(venue, signed, await vacantMatch(chain, venue, table.plan.dots));
      if (await isTaken(chain.read(again))) table.violate('replayed: a stale signature starts a second game');
      this.events.add('stale-signature');
    }
  }

  #keep({ terms, signature }: Offer): void {
    const { seat } = this.table.plan;
    const { seats, ...rest } = terms;
    const isAgreed =
      seats[seat].player === HONEST.publicKey() &&
      rest.stake === STAKE &&
      rest.moveSeconds === this.table.plan.moveSeconds;
    if (!isAgreed) this.table.violate('misled: she signed other terms than those of the room');
    const own = this.#sign(terms);
    this.#hoard.push({ terms, signatures: seat === 0 ? [signature, own] : [own, signature] });
  }

  /** It makes a new offer once the last has gone stale. */
  async #offer(): Promise<void> {
    const { chain, venue, sessionKey } = this.#world;
    const { seat } = this.table.plan;
    const hers = await seatOf(chain, venue, HONEST, sessionKey as Keypair);
    const own = await seatOf(chain, venue, this.#account, this.#key);
    const last = this.#greeting?.offer?.terms;
    if (last?.seats[seat].starts === hers.starts && last.expiresAt > chain.closeTime + 40) return;
    const terms: LiveTerms = {
      ...this.#terms(chain.closeTime + OFFER_SECONDS),
      seats: seat === 0 ? [hers, own] : [own, hers],
    };
    this.#greeting &&= { room: this.#greeting.room, offer: { terms, signature: this.#sign(terms) } };
  }

  async #start(): Promise<void> {
    const { chain, venue } = this.#world;
    const { opening, dots } = this.table.plan;
    const signed = this.#hoard.at(-1);
    const left = (signed?.terms.expiresAt ?? 0) - chain.closeTime;
    if (signed === undefined || left < LEDGER_SECONDS || (opening === 'late' && left >= 2 * LEDGER_SECONDS)) return;
    const isSent = await isTaken(
      chain.invoke(this.#account, startOf(venue, signed, await vacantMatch(chain, venue, dots))),
    );
    this.table.note(`cheat sends start: ${isSent ? 'pending' : 'refused'}`);
    if (isSent && opening === 'late') this.events.add('late-start');
  }

  #terms(expiresAt: number): Omit<LiveTerms, 'seats'> {
    const { board, plan } = this.table;
    const clock = { moveSeconds: plan.moveSeconds, gameSeconds: 0, incrementSeconds: 0 };
    return { game: board.game, gridSize: plan.dots, stake: STAKE, ...clock, expiresAt };
  }

  #sign(terms: LiveTerms): Uint8Array {
    return signTerms(PASSPHRASE, this.#world.venue.arena, terms, this.#key);
  }

  #greet(): void {
    const { timeline, relays } = this.#world;
    if (this.#greeting === undefined) return;
    const content = writeGreeting(
      this.#greeting,
      this.#key,
      this.#account.publicKey(),
      timeline.epoch * SECOND + timeline.now,
    );
    this.#speaker.publish(topicOf(this.#greeting.room), content, relays);
  }
}
