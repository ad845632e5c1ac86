// Runs a Nostr relay that this project did not write: PyPI's nostr-relay, with the settings that operators are given.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { TestContext } from 'node:test';

import { readSource } from './paths.ts';
import { scratchFolder } from './scratch.ts';

/** Gives its URL, on a free port of loopback. It stops with the test. */
export async function startNostrRelay(test: TestContext): Promise<string> {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'relay.yaml'), readSource('scripts/nostr-relay.yaml').replace(':6969', ':0'));
  const child = spawn('nostr-relay', ['-c', 'relay.yaml', 'serve', '--use-uvicorn'], {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  await once(child, 'spawn').catch((cause: unknown) => {
    throw new Error('cannot run nostr-relay; install it with scripts/setup.sh nostr-relay', { cause });
  });
  test.after(() => child.kill('SIGKILL'));
  const lines: string[] = [];
  for await (const line of createInterface(child.stderr)) {
    const address = /running on http:\/\/(127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (address !== undefined) return `ws://${address}`;
    lines.push(line);
  }
  throw new Error(`nostr-relay did not start: ${lines.join('\n')}`);
}
