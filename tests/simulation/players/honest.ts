// The honest player: a bot that uses the client as its documentation says, with default options.

import type { Keypair } from '@stellar/stellar-sdk';
import type { ChannelStore, Client, ClientError, Match, MatchState } from 'dots-and-boxes-client';
import type { Live, LiveMatch } from 'dots-and-boxes-client/live';

import type { Partner } from '../live/partner.ts';
import { STAKE } from '../story.ts';
import { HONEST, PASSPHRASE, type Code, type Venue } from '../world/chain.ts';
import type { Process } from '../world/process.ts';
import type { Library } from '../world/program.ts';
import type { Random } from '../world/random.ts';
import { RPC_URL } from '../world/rpc.ts';
import { SECOND } from '../world/timeline.ts';
import type { Table } from './table.ts';

export interface Setting {
  readonly code: Code;
  readonly venue: Venue;
  readonly relays: readonly string[];
  readonly sessionKey: Keypair | undefined;
  /** Without one she has the default. */
  readonly channelStore: ChannelStore | undefined;
  readonly random: Random;
  /** Told of a move of hers that wins a game. */
  win(): void;
}

/** How long she waits in a room for a live game to start. */
const PATIENCE = { late: 8 * SECOND, usual: 100 * SECOND };

type Troubled = Pick<LiveMatch, 'trouble' | 'onTrouble'>;

const wait = (milliseconds: number): Promise<void> => new Promise((wake) => setTimeout(wake, milliseconds));

/** One run of her program, from its start until it is killed. */
export class Honest {
  readonly #process: Process;
  readonly #library: Library;
  readonly #setting: Setting;
  readonly #client: Promise<Client>;

  /** Call it inside `process`. */
  constructor(process: Process, library: Library, setting: Setting) {
    this.#process = process;
    this.#library = library;
    this.#setting = setting;
    const { venue, relays, channelStore } = setting;
    const wasmHashes = Object.fromEntries(Object.entries(venue.hashes).map(([game, hash]) => [game, [hash]]));
    this.#client = this.#insist(async () => {
      const options = {
        rpcUrl: RPC_URL,
        networkPassphrase: PASSPHRASE,
        signer: HONEST,
        relays,
        wasmHashes,
        channelStore,
      };
      const client = await library.createClient(options);
      await library.openArena(client.network, venue.arena);
      return client;
    });
  }

  async play(table: Table): Promise<void> {
    const { code, sessionKey: key } = this.#setting;
    // She knows that a match is undefended for as long as she has not joined it.
    const joining = this.#worry(table);
    const client = await this.#client;
    const options = { sessionKey: key && client.sessionKey(key.secret()), ...(code === 'released' && { stake: 0n }) };
    const match = await this.#insist(() => client.join(table.address, options));
    if (match.instant === undefined) throw new Error('The match has no instant play.');
    joining();
    await this.#playOut(table, match, match.instant);
  }

  /** She is given her games by the client, and asks only for those that have yet to start. */
  async playLive(partners: readonly Partner[]): Promise<void> {
    const { venue, relays, channelStore: store, sessionKey } = this.#setting;
    const tables = partners.map(({ table }) => table);
    const joining = new Map(tables.map((table) => [table, this.#worry(table)]));
    const onGame = (match: LiveMatch): void => {
      const table = tables.find(({ address }) => address === match.state.address);
      if (table === undefined) return void this.#process.device.timeline.note('honest', "she sees the thief's game");
      joining.get(table)?.();
      void this.#playOut(table, match, match);
    };
    const { network } = await this.#client;
    const live = await this.#insist(() =>
      this.#library.openLive({ relays, store, secret: sessionKey?.rawSecretKey() }),
    );
    const arena = await this.#insist(() => this.#library.openArena(network, venue.arena));
    await this.#insist(() => this.#library.openRated(live, { network, arena, signer: HONEST, onGame }));
    for (const partner of partners) void this.#meet(live, partner, onGame);
  }

  async #meet(live: Live, partner: Partner, onGame: (match: LiveMatch) => void): Promise<void> {
    const { table } = partner;
    const { seat, dots, moveSeconds, opening, startAt } = table.plan;
    const preset = {
      game: table.board.game,
      ...(dots && { dots: [dots, dots] as const }),
      moveSeconds,
      rated: true,
      stake: STAKE,
    };
    for (await wait(startAt * SECOND); partner.isWaiting; await wait(SECOND)) {
      try {
        const room = partner.room ?? partner.invite(await live.invite(preset, { firstSeat: seat }));
        const signal = AbortSignal.timeout(PATIENCE[opening === 'late' ? 'late' : 'usual']);
        return void onGame(await live.join(room, { signal, confirm: ({ stake }) => stake === STAKE }));
      } catch (error) {
        table.note(`she has no game yet: ${this.#named(error)}`);
        await wait(opening === 'late' ? PATIENCE.usual : 5 * SECOND);
      }
    }
  }

  async #playOut(table: Table, match: Match, troubled: Troubled): Promise<void> {
    this.#heed(table, troubled);
    let isActing = false;
    let lastRefusal: string | undefined;
    const act = async (): Promise<void> => {
      isActing = true;
      while (this.#intent(table, match.state) !== undefined) {
        await wait(this.#setting.random.between(200, 1500));
        await this.#act(table, match).catch(async (error: unknown) => {
          const refusal = this.#named(error);
          if (refusal !== lastRefusal) table.note(`she is refused: ${(lastRefusal = refusal)}`);
          await wait(SECOND);
        });
      }
      isActing = false;
    };
    const isBusy = (): boolean => isActing;
    for await (const state of match.follow()) {
      if (state.outcome) break;
      if (!isBusy()) void act();
    }
  }

  #intent({ plan }: Table, { outcome, finish, turn, offer, channel }: MatchState): 'agree' | 'move' | undefined {
    if (outcome || finish) return undefined;
    if (offer?.kind === 'draw' && offer.by !== plan.seat && plan.plot !== 'agree') return 'agree';
    // Having agreed to a draw, she waits until she is told that play goes on.
    return turn === plan.seat && channel?.draw !== 'agreed' ? 'move' : undefined;
  }

  async #act(table: Table, match: Match): Promise<void> {
    const { board, plan } = table;
    const intent = this.#intent(table, match.state);
    if (intent === 'agree') {
      table.note('she agrees to a draw');
      table.wantsDraw = true;
      await match.accept(plan.seat, 'draw');
    } else if (intent === 'move') {
      const before = board.logOf(match.state.moves);
      const log = board.withTurn(before, this.#setting.random, true);
      await match.playTurn(board.movesOf(log.slice(before.length)));
      table.note(`she plays [${log.join(' ')}]`);
      table.commit(log);
      if (board.at(log).finish?.winner === plan.seat) this.#setting.win();
      const asks = plan.plot === 'agree' && board.turnsOf(log).length > plan.turnsBefore && board.onTurn(log) !== null;
      if (asks && match.state.channel?.stage === 'open') await match.offer(plan.seat, 'draw');
    }
  }

  #heed(table: Table, instant: Troubled): void {
    let calm: (() => void) | undefined;
    instant.onTrouble = (trouble: ClientError | null) => {
      table.note(trouble ? `trouble: ${trouble.kind}: ${trouble.message}` : 'trouble is over');
      calm?.();
      calm = trouble ? this.#worry(table) : undefined;
    };
    if (instant.trouble) instant.onTrouble(instant.trouble);
  }

  /** Notes that she knows of trouble. Gives the way to note its end. */
  #worry({ troubles }: Table): () => void {
    const { timeline } = this.#process.device;
    const trouble = { from: timeline.now, until: Infinity };
    for (const earlier of troubles) earlier.until = Math.min(earlier.until, timeline.now);
    troubles.push(trouble);
    return () => void (trouble.until = timeline.now);
  }

  /** Anything but the client's own error is a bug, and ends the program. */
  #named(error: unknown): string {
    if (!(error instanceof this.#library.ClientError)) throw error;
    return `${error.kind}: ${error.message}`;
  }

  async #insist<Result>(attempt: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        this.#process.device.timeline.note('honest', `cannot start: ${this.#named(error)}`);
        await wait(SECOND);
      }
    }
  }
}
