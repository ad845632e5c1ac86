// An operator's machine: a Stellar CLI whose network `mine` reaches a devnet through a relay.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after } from 'node:test';

import { rpc } from '@stellar/stellar-sdk';

import { createCli, type Cli, type Finished } from '../../support/cli.ts';
import { startDevnet, type Devnet, type DevnetOptions } from '../../support/devnet.ts';
import { ROOT } from '../../support/paths.ts';
import { startRelay, type Relay } from '../../support/relay.ts';

export interface Desk {
  readonly devnet: Devnet;
  readonly relay: Relay;
  readonly cli: Cli;
  /** Of the identity `owner`, in stroops. */
  readonly balance: () => Promise<bigint>;
  /** Runs one of scripts/, with `input` typed in. The signal kills it without warning. */
  readonly script: (
    command: string[],
    options?: { input?: string; env?: NodeJS.ProcessEnv; signal?: AbortSignal },
  ) => Promise<Finished>;
}

export async function startDesk(options?: DevnetOptions): Promise<Desk> {
  const devnet = await startDevnet(options);
  const [relay, cli] = [await startRelay(devnet), await createCli(devnet)];
  after(() => Promise.all([devnet.stop(), relay.stop(), cli.remove()]));
  await cli.run('network', 'add', 'mine', '--rpc-url', relay.url);
  const owner = await cli.fund('owner');
  const server = new rpc.Server(devnet.rpcUrl, { allowHttp: true });
  return {
    devnet,
    relay,
    cli,
    balance: async () => (await server.getAccountEntry(owner)).balance,
    async script([name = '', ...args], { input = '', env, signal } = {}) {
      const child = spawn(join(ROOT, 'scripts', name), args, { cwd: cli.dir, env: { ...cli.env, ...env } });
      signal?.addEventListener('abort', () => child.kill('SIGKILL'));
      child.stdin.end(input);
      const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
      return { status: child.exitCode, stdout, stderr };
    },
  };
}
