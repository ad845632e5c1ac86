// Two honest clients play 6x6 dots through one relay, in simulated time. It takes a list of `Pairing`s in JSON, and
// prints their `Played`s. Like any simulation, it needs a real process to itself.

import type { Keypair } from '@stellar/stellar-sdk';
import type { ChainMatch, Client, MatchState } from 'dots-and-boxes-client';

import { EVENT_KIND } from '../support/relay-message.ts';
import { Board } from './players/board.ts';
import { BYSTANDER, callIn, Chain, HONEST, LEDGER_SECONDS, PASSPHRASE } from './world/chain.ts';
import { Disk } from './world/disk.ts';
import { Process, replaceGlobals } from './world/process.ts';
import { loadProgram } from './world/program.ts';
import { Random } from './world/random.ts';
import { LIMITS } from './world/relay-limits.ts';
import { Relay } from './world/relay.ts';
import { RPC_URL, RpcLine } from './world/rpc.ts';
import { SECOND, Timeline } from './world/timeline.ts';

export interface Pairing {
  readonly seed: number;
  readonly limits: keyof typeof LIMITS;
  readonly moveSeconds: number;
  /** How long each thinks about a turn. */
  readonly turnSeconds: number;
  /** Captures are made one at a time, as in the app. */
  readonly isByEdge?: boolean;
  /** The relay keeps events, and shows them to nobody. */
  readonly withholds?: boolean;
  /** The second player's client speaks and listens in the last release's kind of event. */
  readonly hasReleasedOpponent?: boolean;
  /** The run ends at this many moves, and not with the match. */
  readonly lastMove?: number;
}

export interface Played {
  readonly reason: string | undefined;
  readonly turns: number;
  /** From the opening of the channel to the last move. */
  readonly seconds: number;
  /** The functions that were called, each once. */
  readonly calls: string[];
  /** Why each seat's client says that the match is on chain. */
  readonly retreats: (string | null)[];
  readonly events: number;
  readonly connections: number;
  readonly refusals: Relay['refusals'];
}

const MAX_SECONDS = 1200;
const CAPTURE_MILLISECONDS = 400;
const RELEASED_KIND = 30_078;

const pairings = JSON.parse(process.argv[2] ?? '') as Pairing[];
const current = await loadProgram([]);
const released = await loadProgram([
  ['relay/wire.js', EVENT_KIND.toLocaleString('en').replace(',', '_'), String(RELEASED_KIND)],
]);
const chain = new Chain();
const { hashes } = (await chain.found()).current;
const board = new Board(6);
replaceGlobals();

const wait = (milliseconds: number): Promise<void> => new Promise((wake) => setTimeout(wake, milliseconds));

async function playTurn(match: ChainMatch, { turnSeconds, isByEdge }: Pairing, random: Random): Promise<void> {
  await wait(turnSeconds * SECOND);
  const before = board.logOf(match.state.moves);
  const moves = board.movesOf(board.withTurn(before, random, true).slice(before.length));
  for (const [index, part] of (isByEdge === true ? moves.map((move) => [move]) : [moves]).entries()) {
    if (index > 0) await wait(CAPTURE_MILLISECONDS);
    await match.playTurn(part);
  }
}

async function play(pairing: Pairing): Promise<Played> {
  const { seed, moveSeconds, lastMove = Infinity } = pairing;
  await chain.rewind();
  const timeline = new Timeline(chain.closeTime);
  const calls = new Set<string>();
  const rpc = new RpcLine(chain, new Random(seed, 'rpc'), (sent) => calls.add(callIn(sent)?.name ?? 'create'));
  let events = 0;
  const relay = new Relay(timeline, 40, () => (events += 1));
  relay.limit(LIMITS[pairing.limits]);
  relay.withholds = pairing.withholds === true;
  const states: (MatchState | undefined)[] = [undefined, undefined];
  const times: { opened?: number; lastMove: number } = { lastMove: 0 };
  const crashes: unknown[] = [];
  const crash = (error: unknown): void => void crashes.push(error);

  function start(seat: 0 | 1, signer: Keypair, open: (client: Client) => Promise<ChainMatch>): void {
    const random = new Random(seed, `seat ${seat}`);
    const outside = { fetch: rpc.fetch.bind(rpc), connect: (from: Process) => relay.connect(from) };
    const process = new Process({ name: `seat ${seat}`, timeline, random, skew: 0, outside, crash });
    const program = seat === 1 && pairing.hasReleasedOpponent === true ? released : current;
    async function run(): Promise<void> {
      const client = await program(new Disk().hostFor(process, crash)).createClient({
        rpcUrl: RPC_URL,
        networkPassphrase: PASSPHRASE,
        relays: ['wss://relay.invalid'],
        wasmHashes: { dots: [hashes.dots] },
        signer,
      });
      const match = await open(client);
      let turn: Promise<unknown> | undefined;
      const act = (): void => {
        const { finish, outcome, turn: mover } = match.state;
        if (turn || finish || outcome || mover !== seat || times.opened === undefined) return;
        turn = playTurn(match, pairing, random).then(() => {
          [turn, times.lastMove] = [undefined, timeline.now];
          act();
        });
      };
      for await (const state of match.follow()) {
        states[seat] = state;
        if (state.channel?.stage === 'open') times.opened ??= timeline.now;
        act();
      }
    }
    process.after(0, () => void run());
  }

  start(0, HONEST, async (client) => {
    const players = [HONEST.publicKey(), BYSTANDER.publicKey()] as const;
    const match = await client.create({ game: 'dots', dots: [6, 6], players, moveSeconds });
    start(1, BYSTANDER, (other) => other.join(match.address));
    return match;
  });
  function closeLedger(): void {
    chain.closeLedger();
    timeline.after(LEDGER_SECONDS * SECOND, closeLedger);
  }
  timeline.after(LEDGER_SECONDS * SECOND, closeLedger);
  const isOver = (state: MatchState | undefined): boolean =>
    state !== undefined && (state.outcome !== null || state.moves.length >= lastMove);
  await timeline.runUntil(() => crashes.length > 0 || timeline.now > MAX_SECONDS * SECOND || states.every(isOver));
  if (crashes.length > 0) throw crashes[0];

  return {
    reason: states[0]?.outcome?.reason,
    turns: board.turnsOf(board.logOf(states[0]?.moves ?? [])).length,
    seconds: Math.round((times.lastMove - (times.opened ?? 0)) / SECOND),
    calls: [...calls],
    retreats: states.map((state) => state?.channel?.retreat ?? null),
    events,
    connections: relay.connections,
    refusals: relay.refusals,
  };
}

const results: Played[] = [];
for (const pairing of pairings) results.push(await play(pairing));
chain.stop();
process.stdout.write(JSON.stringify(results));
