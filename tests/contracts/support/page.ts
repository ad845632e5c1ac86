// Runs a docs page's commands as a reader would.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';

import { createCli, type Cli } from '../../support/cli.ts';
import { startDevnet } from '../../support/devnet.ts';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

export interface Block {
  heading: string;
  code: string;
}

export function readPage(path: string): string {
  return readFileSync(join(ROOT, path), 'utf8');
}

/** A page's code blocks in this language, each with the heading above it. */
export function blocks(path: string, language: string): Block[] {
  let heading = '';
  const found: Block[] = [];
  for (const [, title, tag, code = ''] of readPage(path).matchAll(/^#+ (.*)$|^```(\w*)\n([^]*?)^```$/gm)) {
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
