// Runs the built `dots-devnet` on loopback for a test or a script.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

import { DEVNET_BINARY } from './paths.ts';
import { scratchFolder } from './scratch.ts';

// A client keeps its stores in the user's state folder. Those of this process, and of any that it starts, go here.
process.env.XDG_STATE_HOME = scratchFolder();

export const PASSPHRASE = 'Standalone Network ; February 2017';

/** A JSON-RPC error. */
export class RpcError extends Error {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

export interface DevnetOptions {
  /** Default: any free port. */
  port?: number;
  /** Keeps the ledger across `restart`, which otherwise starts an empty network. */
  stateFile?: string;
  /** Closes a ledger this often. Default: at once, for each transaction. */
  ledgerSeconds?: number;
  /** Stroops for each KiB. Default: 12,000. */
  rentRate?: number;
  /** Whose shortest lifetimes new entries get: 120 days on mainnet, the default, and 7 on testnet. */
  lifetimes?: 'mainnet' | 'testnet';
}

export interface Congestion {
  /** The going rate, in stroops for each operation. A lower bid waits. 0 ends the surge. */
  inclusionFee: number;
  /** What `getFeeStats` shows. Default: the going rate. */
  reported?: number;
  /** Refuses a lower bid as `txInsufficientFee`, instead of letting it wait. */
  queueFull?: boolean;
  /** Drops a bid that this many ledgers have passed over, and puts it off for ten more. Core's number is 4. */
  dropAfter?: number;
}

export interface Ledger {
  sequence: number;
  /** Unix seconds. */
  closeTime: number;
}

export interface Devnet {
  readonly url: string;
  readonly rpcUrl: string;
  readonly friendbotUrl: string;
  /** The Nostr relay of instant play. It has nothing to do with `relay.ts`, which stands before the RPC. */
  readonly relayUrl: string;
  readonly passphrase: string;
  readonly port: number;
  readonly pid: number;
  /** Calls a JSON-RPC method, and throws an `RpcError` if the answer is one. */
  call<Result>(method: string, params?: object): Promise<Result>;
  /** Moves the clock and the ledger number forward. */
  advance(by: { seconds?: number; ledgers?: number }): Promise<Ledger>;
  /** Fills the ledgers with other people's transactions, until the next call or restart. */
  congest(congestion: Congestion): Promise<void>;
  /** Ends the Nostr relay's connections and refuses new ones. The RPC stays up, and the relay keeps its store. */
  cutNostr(): Promise<void>;
  restoreNostr(): Promise<void>;
  /** Holds each connection to the Nostr relay to a public one's rates. */
  limitNostr(): Promise<void>;
  /** Makes the RPC fail as a busy or lagging stellar-rpc does, until the next call or restart. */
  degrade(degradation: { scansTimeOut?: boolean; unhealthy?: boolean }): Promise<void>;
  /** Kills the process without warning, if it still runs, and starts another on the same port. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

interface Running {
  url: string;
  pid: number;
  kill(): Promise<void>;
}

/** Clients tell networks apart by their ledgers' close times, which are whole seconds. So no two begin in one second. */
let nextSecond: Promise<void> | undefined;

async function launch({ port = 0, stateFile, ledgerSeconds, rentRate, lifetimes }: DevnetOptions): Promise<Running> {
  await nextSecond;
  const args = ['--port', String(port)];
  if (stateFile !== undefined) args.push('--state', stateFile);
  if (ledgerSeconds !== undefined) args.push('--ledger-seconds', String(ledgerSeconds));
  if (rentRate !== undefined) args.push('--rent-rate', String(rentRate));
  if (lifetimes !== undefined) args.push('--lifetimes', lifetimes);
  const child = spawn(DEVNET_BINARY, args, { stdio: ['ignore', 'pipe', 'pipe'] });

  // A test that throws before `stop` must not leave a server behind.
  const killNow = (): void => void child.kill('SIGKILL');
  process.once('exit', killNow);
  child.once('close', () => process.off('exit', killNow));

  let complaints = '';
  const collect = (chunk: Buffer): void => void (complaints += chunk.toString());
  child.stderr.on('data', collect);
  const firstLine = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).once('line', resolve);
    child.once('error', (cause) => {
      reject(new Error(`cannot run ${DEVNET_BINARY}; build it with cargo build -p dots-devnet`, { cause }));
    });
    child.once('close', () => {
      reject(new Error(`the devnet did not start: ${complaints}`));
    });
  });
  nextSecond = sleep(1010 - (Date.now() % 1000));
  createInterface(child.stderr.off('data', collect)).on('line', (line) => {
    if (!line.startsWith('relay at ')) console.error(line);
  });

  const url = /^listening on (\S+)$/.exec(firstLine)?.[1];
  if (url === undefined || child.pid === undefined) {
    killNow();
    throw new Error(`the devnet did not name its address: ${firstLine}`);
  }
  return {
    url,
    pid: child.pid,
    async kill() {
      if (child.exitCode !== null || child.signalCode !== null) return;
      killNow();
      await once(child, 'close');
    },
  };
}

export async function startDevnet(options: DevnetOptions = {}): Promise<Devnet> {
  let running = await launch(options);
  const { url } = running;
  const port = Number(new URL(url).port);
  const rpcUrl = `${url}/rpc`;

  async function call<Result>(method: string, params?: object): Promise<Result> {
    const response = await fetch(rpcUrl, {
      method: 'POST',
      // A kept connection would be dead after `restart`.
      headers: { 'content-type': 'application/json', connection: 'close' },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
    });
    const answer = (await response.json()) as { result: Result; error?: { code: number; message: string } };
    if (answer.error) throw new RpcError(answer.error.code, answer.error.message);
    return answer.result;
  }

  async function switchNostr(to: 'up' | 'down' | 'limited'): Promise<void> {
    const response = await fetch(`${url}/relay/${to}`, { method: 'POST', headers: { connection: 'close' } });
    if (!response.ok) throw new Error('this devnet has no relay; rebuild it with cargo build -p dots-devnet');
  }

  return {
    url,
    rpcUrl,
    friendbotUrl: `${url}/friendbot`,
    relayUrl: `${url.replace('http', 'ws')}/relay`,
    passphrase: PASSPHRASE,
    port,
    get pid() {
      return running.pid;
    },
    call,
    advance: (by) => call<Ledger>('devnet_advance', by),
    async congest(congestion) {
      await call('devnet_congest', congestion);
    },
    cutNostr: () => switchNostr('down'),
    restoreNostr: () => switchNostr('up'),
    limitNostr: () => switchNostr('limited'),
    async degrade(degradation) {
      await call('devnet_degrade', degradation);
    },
    async restart() {
      await running.kill();
      running = await launch({ ...options, port });
    },
    stop: () => running.kill(),
  };
}
