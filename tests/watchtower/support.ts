// A site on a devnet, players who sign by hand and are then gone, and a watchtower that is started as an operator would.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { TestContext } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import type { MatchState } from 'dots-and-boxes-client';
import { Client as ConnectFour } from 'dots-and-boxes-client/bindings/connect-four';
import { runWatchtower, type WatchtowerOptions } from 'dots-and-boxes-client/watchtower';

import { type ArenaWorld, startArenaWorld } from '../arena/support.ts';
import { letter, publishAsStrangers } from '../client/support/nostr.ts';
import { until } from '../devnet/support/until.ts';
import type { Devnet } from '../support/devnet.ts';
import { CLIENT_DIR } from '../support/paths.ts';
import type { KeyedPlayer } from '../support/pooled-match.ts';
import { type Message, signLog, signResignation, writeMessage } from '../support/relay-message.ts';
import { scratchFolder } from '../support/scratch.ts';

export const MOVE_SECONDS = 600;
/** Columns. The first seat fills the bottom row from 0 to 3. */
export const FOUR_ACROSS = [0, 0, 1, 1, 2, 2, 3];

const { bin } = JSON.parse(readFileSync(join(CLIENT_DIR, 'package.json'), 'utf8')) as { bin: Record<string, string> };
export const COMMAND = join(CLIENT_DIR, bin['dots-watchtower'] ?? '');

/** A game of Connect Four whose channel is open. A number of moves stands for that much of `FOUR_ACROSS`. */
export interface Channel {
  readonly address: string;
  /** The last mover tells the relay of this many moves. If `isEndorsed`, the other seat has signed them too. */
  say(moves: number, isEndorsed?: boolean): Promise<void>;
  /** The same, and the last mover resigns. Only a pooled match takes that. */
  sayAndResign(moves: number): Promise<void>;
  /** The last mover posts this many moves. */
  post(moves: number): Promise<void>;
  /** The first seat resigns on chain. */
  resign(): Promise<void>;
  state(): Promise<MatchState>;
  /** Moves ledger time to this many seconds after the deadline. */
  advanceToDeadline(seconds: number): Promise<void>;
}

export interface Lines {
  readonly lines: string[];
  readonly says: (pattern: RegExp | string) => Promise<void>;
}

export interface Tower extends Lines {
  readonly key: Keypair;
  stop(): Promise<void>;
}

export interface TowerWorld extends ArenaWorld {
  readonly config: (change?: object) => object;
  /** In the arena. */
  readonly staked: (stake: bigint) => Promise<Channel>;
  /** Outside the arena, on this code or else the site's. */
  readonly free: (wasm?: Uint8Array) => Promise<Channel>;
  /** Runs in this process until the test ends, with a key of its own unless it is given one. */
  readonly tower: (test: TestContext, options?: Partial<WatchtowerOptions>) => Promise<Tower>;
}

function collectLines(): Lines {
  const lines: string[] = [];
  const says: Lines['says'] = (pattern) =>
    until(`it says ${pattern.toString()}`, () => lines.some((line) => line.match(pattern))).catch((cause: unknown) => {
      throw new Error(`It said only:\n${lines.join('\n')}`, { cause });
    });
  return { lines, says };
}

async function openChannel(world: ArenaWorld, address: string): Promise<Channel> {
  const { host, alice, bob } = world;
  const contract = host.network.contract(ConnectFour, address);
  const seats = [alice, bob].map((player) => ({ player, key: Keypair.random() }));
  for (const { player, key } of seats) {
    await contract.send('open_channel', { player: player.publicKey(), key: key.rawPublicKey() }, player);
  }
  return channelOf(world, address, seats);
}

/** For the round that the match holds now, whose channel these keys have. */
export async function channelOf(world: ArenaWorld, address: string, seats: readonly KeyedPlayer[]): Promise<Channel> {
  const { host, devnet } = world;
  const contract = host.network.contract(ConnectFour, address);
  const domain = Buffer.from((await contract.read('get_channel', {})).domain ?? []);
  const mover = (moves: number) => seats[(moves + 1) % 2] as KeyedPlayer;
  const logOf = (moves: number): number[] => FOUR_ACROSS.slice(0, moves);
  const signature = (moves: number, by = mover(moves)): Uint8Array => signLog(by.key, domain, logOf(moves));
  const state = async (): Promise<MatchState> => (await host.join(address)).state;
  async function tell(moves: number, more: Partial<Message>): Promise<void> {
    const seat = moves % 2 === 1 ? 0 : 1;
    const message = {
      seat,
      log: logOf(moves),
      last: signature(moves),
      previous: signature(moves - 1),
      ...more,
    } as const;
    const text = atob(writeMessage(message, mover(moves).key, domain));
    await publishAsStrangers(devnet.relayUrl, [letter(domain.toString('hex'), text)]);
  }
  return {
    address,
    state,
    say: (moves, isEndorsed) => tell(moves, isEndorsed ? { endorsement: signature(moves, mover(moves + 1)) } : {}),
    sayAndResign: (moves) => tell(moves, { resignation: signResignation(mover(moves).key, domain, logOf(moves)) }),
    async post(moves) {
      const { player } = mover(moves);
      const args = {
        submitter: player.publicKey(),
        log: Buffer.from(logOf(moves)),
        last: signature(moves),
        previous: signature(moves - 1),
      };
      await contract.send('post_turns', args, player);
    },
    async resign() {
      const { player } = mover(1);
      await contract.send('resign', { player: player.publicKey() }, player);
    },
    advanceToDeadline: (seconds) => advanceToDeadline(world, address, seconds),
  };
}

/** Moves ledger time to this many seconds after the match's deadline. */
export async function advanceToDeadline({ host, devnet }: ArenaWorld, address: string, seconds: number): Promise<void> {
  const { closeTime } = await devnet.advance({ ledgers: 1 });
  const { deadline } = (await host.join(address)).state;
  await devnet.advance({ seconds: (deadline ?? NaN) + seconds - closeTime, ledgers: 1 });
}

/** Lets ledger time pass in steps until something holds, for what a watchtower does after a wait of its own. */
export function passTimeUntil(devnet: Devnet, what: string, holds: () => Promise<boolean> | boolean): Promise<void> {
  return until(what, async () => {
    if (await holds()) return true;
    await devnet.advance({ seconds: 5, ledgers: 1 });
    return false;
  });
}

export async function startTowerWorld(): Promise<TowerWorld> {
  const world = await startArenaWorld();
  await world.devnet.degrade({ scansTimeOut: true });
  const { devnet, arena, alice, bob, host, players } = world;
  const { rpcUrl, passphrase, relayUrl } = devnet;
  const wasm = { dots: arena.wasmHashes.dots[0], connectFour: arena.wasmHashes['connect-four'][0] };
  const config: TowerWorld['config'] = (change) => ({
    version: 1,
    network: { name: 'Devnet', rpcUrl, passphrase, wasm, arena: arena.address, relays: [relayUrl], ...change },
  });
  const terms = { game: 'connect-four', moveSeconds: MOVE_SECONDS } as const;
  return {
    ...world,
    config,
    staked: async (stake) => openChannel(world, await world.start(alice, bob, { ...terms, gridSize: null, stake })),
    free: async (code) => openChannel(world, (await host.create({ ...terms, players, wasm: code })).address),
    async tower(test, options) {
      const key = options?.key ?? (await world.fundedKey());
      const { lines, says } = collectLines();
      const stopped = new AbortController();
      const log = (line: string): void => void lines.push(line);
      const running = runWatchtower({
        config: config(),
        key,
        log,
        pollMilliseconds: 50,
        signal: stopped.signal,
        ...options,
      });
      const stop = (): Promise<void> => {
        stopped.abort();
        return running;
      };
      test.after(stop);
      await Promise.race([running, says(/^Watching up to/)]);
      return { key, lines, says, stop };
    },
  };
}

export function scratchText(name: string, text: string): string {
  const file = join(scratchFolder(), name);
  writeFileSync(file, text);
  return file;
}

/** The command, in a process of its own until the test ends. */
export function startCommand(test: TestContext, key: Keypair, ...args: string[]): Lines & { kill(): Promise<unknown> } {
  const env = { ...process.env, DOTS_WATCHTOWER_KEY: key.secret() };
  const child = spawn(process.execPath, [COMMAND, ...args], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(child, 'close');
  const collected = collectLines();
  createInterface(child.stdout).on('line', (line) => collected.lines.push(line));
  const kill = (): Promise<unknown> => (child.kill('SIGKILL'), ended);
  test.after(kill);
  return { ...collected, kill };
}
