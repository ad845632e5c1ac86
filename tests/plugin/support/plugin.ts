// The built plugin under the real `stellar`, on a devnet of its own, with alice and bob funded.

import assert from 'node:assert/strict';
import { after } from 'node:test';

import { createCli, type Cli, type Finished } from '../../support/cli.ts';
import { startDevnet, type Devnet, type DevnetOptions } from '../../support/devnet.ts';
import { PLUGIN_BINARY, wasmPath } from '../../support/paths.ts';
import { startRelay, type Relay, type Request } from '../../support/relay.ts';
import { scratchFile } from '../../support/scratch.ts';
import { inTerminal, start, type Running } from './running.ts';

/** The part of `show --json` that tests look at. */
export interface State {
  status: number;
  turn: number | null;
  move_count: number;
  revision: number;
  players: [string, string];
  match_id?: string;
  score?: [number, number];
  moves: unknown[];
  seconds_left: number | null;
  outcome?: { winner: number | null; reason: string };
  channel?: { stage: string; opened: [boolean, boolean]; turns: number } | null;
  provisional?: boolean;
  provisional_winner?: number | null;
}

export interface Plugin {
  readonly devnet: Devnet;
  readonly cli: Cli;
  /** Commands go through it when given `viaRelay`. */
  readonly relay: Relay;
  readonly viaRelay: string;
  readonly alice: string;
  readonly bob: string;
  /** Runs `stellar dots` with these space-separated words, then `more` as they are. Throws if it fails. */
  run(words: string, ...more: string[]): Promise<string>;
  /** The same, whatever the exit status. */
  attempt(words: string, ...more: string[]): Promise<Finished>;
  /** Leaves the command running, with pipes. */
  start(words: string): Running;
  /** The same, without `stellar` around it, which is quicker. */
  startAlone(words: string, env?: NodeJS.ProcessEnv): Running;
  /** Runs the command through the relay, and kills it at its first request of this method, once `before` is done. */
  killAt(method: string, words: string, before?: (request: Request) => Promise<unknown>): Promise<void>;
  /** Leaves the command running, in a terminal. */
  terminal(words: string, env?: NodeJS.ProcessEnv): Running;
  /** Deploys a match of alice against bob, with an upload if need be, and gives its address. */
  newMatch(options: string): Promise<string>;
  /** Deploys an arena for XLM, under the alias `arena`. */
  newArena(wasm?: (contract: string) => string): Promise<string>;
  /** Makes these turns, for alice and bob alternately. */
  playTurns(match: string, turns: string[]): Promise<void>;
  state(match: string): Promise<State>;
}

/** Call it at the top of a test file; everything stops when the file's tests end. */
export async function startPlugin(options: DevnetOptions = {}): Promise<Plugin> {
  const devnet = await startDevnet({ stateFile: await scratchFile('ledger'), ...options });
  const [cli, relay] = [await createCli(devnet), await startRelay(devnet)];
  const started: Running[] = [];
  after(async () => {
    for (const running of started) running.stop();
    await Promise.all([relay.stop(), devnet.stop()]);
    await cli.remove();
  });
  const [alice, bob] = await Promise.all([cli.fund('alice'), cli.fund('bob')]);

  const dots = (words: string): string[] => ['dots', ...words.trim().split(' ')];
  const run = (words: string, ...more: string[]): Promise<string> => cli.run(...dots(words), ...more);
  function keep(running: Running): Running {
    started.push(running);
    return running;
  }
  const startAlone = (words: string, env?: NodeJS.ProcessEnv): Running =>
    keep(start(cli, [PLUGIN_BINARY, ...words.split(' ')], env));
  const viaRelay = `--rpc-url ${relay.url}`;
  const colourful = { TERM: 'xterm', NO_COLOR: undefined, CLICOLOR: undefined, SHELL: '/bin/sh' };

  return {
    devnet,
    cli,
    relay,
    viaRelay,
    alice,
    bob,
    run,
    attempt: (words, ...more) => cli.attempt(...dots(words), ...more),
    start: (words) => keep(start(cli, ['stellar', ...dots(words)])),
    startAlone,
    async killAt(method, words, before) {
      const running = startAlone(`${words} ${viaRelay}`);
      relay.on(method, async (request) => (await before?.(request), running.stop(), 'drop' as const), 1);
      assert.equal(await running.finished(), null, running.output);
    },
    terminal: (words, env) => keep(start(cli, inTerminal(['stellar', ...dots(words)]), { ...colourful, ...env })),
    newMatch(terms) {
      const code = terms.includes('--wasm') ? [] : ['--wasm', wasmPath(/--game (\S+)/.exec(terms)?.[1] ?? 'dots')];
      return run(`new --source alice --opponent bob ${terms}`, ...code);
    },
    async newArena(wasm = wasmPath) {
      const send = (command: string, name: string, ...rest: string[]): Promise<string> =>
        cli.run('contract', command, '--source', 'alice', '--wasm', wasm(name), ...rest);
      const token = await cli.run('contract', 'id', 'asset', '--asset', 'native');
      const games = [
        '--dots_wasm',
        await send('upload', 'dots'),
        '--connect_four_wasm',
        await send('upload', 'connect_four'),
      ];
      return send('deploy', 'arena', '--alias', 'arena', '--', '--token', token, ...games);
    },
    async playTurns(match, turns) {
      for (const [index, turn] of turns.entries()) {
        const move = startAlone(`move ${match} ${turn} --json --source ${index % 2 === 0 ? 'alice' : 'bob'}`);
        assert.equal(await move.finished(), 0, move.output);
      }
    },
    state: async (match) => JSON.parse(await run(`show ${match} --json`)) as State,
  };
}
