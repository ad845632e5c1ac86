// Runs a docs page's examples as a reader would, and checks that they print what the page says.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after } from 'node:test';

import { createCli, type Cli } from './cli.ts';
import { startDevnet } from './devnet.ts';
import { readSource, ROOT } from './paths.ts';

export const DOCUMENTED_RPC = 'http://localhost:8000/rpc';

/** The pages whose examples need only the npm client and a devnet. */
export const CLIENT_PAGES = [
  'docs/dapp.md',
  'docs/instant-play.md',
  'docs/live-games.md',
  'docs/from-dots-engine.md',
  'web/client/README.md',
];

export interface Block {
  heading: string;
  code: string;
}

/** A page's code blocks in this language, each with the heading above it. */
export function blocks(path: string, language: string): Block[] {
  let heading = '';
  const found: Block[] = [];
  for (const [, title, tag, code = ''] of readSource(path).matchAll(/^#+ (.*)$|^```(\w*)\n([^]*?)^```$/gm)) {
    heading = title ?? heading;
    if (tag === language) found.push({ heading, code });
  }
  return found;
}

/** A folder that looks like the checkout, with a CLI whose network `local` is a devnet of its own. */
export async function startReader(): Promise<Cli> {
  const devnet = await startDevnet();
  const cli = await createCli(devnet);
  after(() => Promise.all([devnet.stop(), cli.remove()]));
  await cli.run('network', 'add', 'local');
  delete cli.env.STELLAR_RPC_URL;
  delete cli.env.STELLAR_NETWORK_PASSPHRASE;
  Object.assign(cli.env, { STELLAR_NETWORK: 'local', DEVNET_PORT: String(devnet.port) });
  for (const name of ['scripts', 'target', 'node_modules']) {
    await symlink(join(ROOT, name), join(cli.dir, name));
  }
  return cli;
}

/** Runs commands in one Bash. Each must succeed, and print what the `# →` lines under it promise. */
export async function paste(cli: Cli, commands: Block[]): Promise<string> {
  const script = commands.map(({ code }) => code).join('');
  const announced = script.replaceAll(/^# → (.*)$/gm, (_, promised: string) => {
    return `printf '\\0%s\\0' '${promised.replaceAll("'", "'\\''")}'`;
  });
  const bash = spawn('bash', ['-ec', `exec 2>&1\n${announced}`], {
    cwd: cli.dir,
    env: cli.env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [output] = await Promise.all([text(bash.stdout), once(bash, 'close')]);
  assert.equal(bash.exitCode, 0, output);

  // Printed text and promises alternate; promises in a row share the text before them.
  const parts = output.split('\0');
  let printed = '';
  for (let at = 0; at + 1 < parts.length; at += 2) {
    if (parts[at] !== '') printed = parts[at] ?? '';
    assert.ok(printed.includes(parts[at + 1] ?? ''), `expected ${parts[at + 1] ?? ''} in:\n${printed}`);
  }
  return output;
}

/** A page's JavaScript with this tag as one program, which talks to this RPC. */
export function programOf(page: string, rpcUrl: string, tag = 'js'): string {
  const examples = blocks(page, tag).map(({ code }) => code);
  const program = examples.join('\n').replaceAll(DOCUMENTED_RPC, rpcUrl);
  assert.doesNotMatch(program, /localhost/, 'an example must reach only the devnet that it is given');
  return program;
}

/** Runs a program with the packages of `project`. A comment after a `console.log` says what it must print. */
export function assertPrintsAsSaid(program: string, project: string): void {
  const promised = [...program.matchAll(/console\.log\(.*\); \/\/ (.*)$/gm)].map(([, line]) => line);
  const env = { ...process.env, FORCE_COLOR: '0' };
  const printed = execFileSync(process.execPath, ['--input-type=module'], { cwd: project, env, input: program });
  assert.deepEqual(printed.toString().trim().split('\n'), promised);
}
