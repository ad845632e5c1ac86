// Runs the real `stellar` against a devnet, away from the user's own identities and settings.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';

import type { Devnet } from './devnet.ts';
import { PLUGIN_BINARY, WASM_DIR } from './paths.ts';

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Cli {
  /** A temporary folder: the CLI's working directory, which also holds its settings. */
  readonly dir: string;
  /** The environment under which `stellar`, the built plugin or a script uses this devnet and these settings. */
  readonly env: NodeJS.ProcessEnv;
  /** Runs `stellar`, whatever its exit status. */
  attempt(...args: string[]): Promise<Finished>;
  /** Runs `stellar` and gives its trimmed output. Throws if it fails. */
  run(...args: string[]): Promise<string>;
  /** Makes a funded identity and gives its address. */
  fund(name: string): Promise<string>;
  /** Deletes the folder. */
  remove(): Promise<void>;
}

export async function createCli(devnet: Devnet): Promise<Cli> {
  const dir = await mkdtemp(join(tmpdir(), 'dots-cli-'));
  const inherited = Object.entries(process.env).filter(([name]) => !/^(STELLAR|SOROBAN)_/.test(name));
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(inherited),
    PATH: `${dirname(PLUGIN_BINARY)}${delimiter}${process.env.PATH ?? ''}`,
    DOTS_WASM_DIR: WASM_DIR,
    XDG_CONFIG_HOME: join(dir, 'config'),
    XDG_DATA_HOME: join(dir, 'data'),
    STELLAR_NO_UPDATE_CHECK: '1',
    STELLAR_RPC_URL: devnet.rpcUrl,
    STELLAR_NETWORK_PASSPHRASE: devnet.passphrase,
  };

  async function attempt(...args: string[]): Promise<Finished> {
    const child = spawn('stellar', args, { cwd: dir, env, stdio: ['ignore', 'pipe', 'pipe'] });
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { status: child.exitCode, stdout, stderr };
  }

  async function run(...args: string[]): Promise<string> {
    const { status, stdout, stderr } = await attempt(...args);
    if (status !== 0) throw new Error(`stellar ${args.join(' ')} failed:\n${stderr}`);
    return stdout.trim();
  }

  async function fund(name: string): Promise<string> {
    // Not `generate --fund`, which exits 0 when the funding fails.
    await run('keys', 'generate', name);
    await run('keys', 'fund', name);
    return run('keys', 'address', name);
  }

  return { dir, env, attempt, run, fund, remove: () => rm(dir, { recursive: true, force: true }) };
}
