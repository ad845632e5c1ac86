// Installs the packed client in an empty project outside the checkout, then type-checks and runs the
// docs' examples there, which play a match on a devnet, and starts its watchtower. It needs the npm registry.
// Usage: packed.ts [TARBALL]   (default: packs web/client)

import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

import { Keypair } from '@stellar/stellar-sdk';

import { startDevnet } from '../support/devnet.ts';
import { typeCheckExamples } from '../support/examples.ts';
import { assertPrintsAsSaid, CLIENT_PAGES, programOf } from '../support/pages.ts';
import { CLIENT_DIR } from '../support/paths.ts';

const devnet = await startDevnet();
const project = mkdtempSync(join(tmpdir(), 'dots-packed-'));

function run(command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd: project, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();
}

async function tryWatchtower(): Promise<void> {
  const { rpcUrl, passphrase, relayUrl, friendbotUrl } = devnet;
  const wasm = { dots: '0'.repeat(64), connectFour: '0'.repeat(64) };
  const network = { name: 'Devnet', rpcUrl, passphrase, relays: [relayUrl], wasm };
  writeFileSync(join(project, 'config.json'), JSON.stringify({ version: 1, network }));
  const key = Keypair.random();
  await fetch(`${friendbotUrl}?addr=${key.publicKey()}`);
  const env = { ...process.env, DOTS_WATCHTOWER_KEY: key.secret() };
  const command = join(project, 'node_modules/.bin/dots-watchtower');
  const child = spawn(command, ['config.json'], { cwd: project, env, stdio: ['ignore', 'pipe', 'inherit'] });
  for await (const line of createInterface(child.stdout)) {
    if (line.includes('Watching up to')) return void child.kill();
  }
  throw new Error('the watchtower did not start');
}

try {
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }\n');
  const given = process.argv[2];
  const tarball = given ? resolve(given) : join(project, run('npm', 'pack', '--silent', CLIENT_DIR));
  run('npm', 'install', '--silent', '--no-audit', '--no-fund', tarball, '@types/node@24');
  await tryWatchtower();
  console.log('ok: dots-watchtower');
  typeCheckExamples(project);
  for (const page of CLIENT_PAGES) {
    assertPrintsAsSaid(programOf(page, devnet.rpcUrl), project);
    console.log(`ok: ${page}`);
  }
} finally {
  await devnet.stop();
  rmSync(project, { recursive: true });
}
