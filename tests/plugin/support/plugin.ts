// The built plugin under the real `stellar`, on a devnet of its own, with alice and bob funded.

import { after } from 'node:test';

import { createCli, type Cli, type Finished } from '../../support/cli.ts';
import { startDevnet, type Devnet, type DevnetOptions } from '../../support/devnet.ts';
import { startRelay, type Relay } from '../../support/relay.ts';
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
  /** Leaves the command running, in a terminal. */
  terminal(words: string, env?: NodeJS.ProcessEnv): Running;
  /** Deploys a match of alice against bob, and gives its address. */
  newMatch(options: string): Promise<string>;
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
  const colourful = { TERM: 'xterm', NO_COLOR: undefined, CLICOLOR: undefined, SHELL: '/bin/sh' };

  return {
    devnet,
    cli,
    relay,
    viaRelay: `--rpc-url ${relay.url}`,
    alice,
    bob,
    run,
    attempt: (words, ...more) => cli.attempt(...dots(words), ...more),
    start: (words) => keep(start(cli, ['stellar', ...dots(words)])),
    terminal: (words, env) => keep(start(cli, inTerminal(['stellar', ...dots(words)]), { ...colourful, ...env })),
    newMatch: (terms) => run(`new --source alice --opponent bob ${terms}`),
    async playTurns(match, turns) {
      for (const [index, turn] of turns.entries()) {
        await run(`move ${match} ${turn} --json --source ${index % 2 === 0 ? 'alice' : 'bob'}`);
      }
    },
    state: async (match) => JSON.parse(await run(`show ${match} --json`)) as State,
  };
}
