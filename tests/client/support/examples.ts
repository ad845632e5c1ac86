// The examples in the client's docs, as programs. A comment after a `console.log` says what it prints.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const DOCUMENTED_RPC = 'http://localhost:8000/rpc';

export const PAGES = ['docs/dapp.md', 'docs/from-dots-engine.md', 'web/client/README.md'];

export function programOf(page: string, rpcUrl: string): string {
  const text = readFileSync(new URL(`../../../${page}`, import.meta.url), 'utf8');
  const blocks = [...text.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
  const program = blocks.join('\n').replaceAll(DOCUMENTED_RPC, rpcUrl);
  assert.doesNotMatch(program, /localhost/, 'an example must reach only the devnet that it is given');
  return program;
}

/** Runs a program with the packages that `project` has installed. */
export function assertPrintsAsSaid(program: string, project: string): void {
  const promised = [...program.matchAll(/console\.log\(.*\); \/\/ (.*)$/gm)].map(([, line]) => line);
  const env = { ...process.env, FORCE_COLOR: '0' };
  const printed = execFileSync(process.execPath, ['--input-type=module'], { cwd: project, env, input: program });
  assert.deepEqual(printed.toString().trim().split('\n'), promised);
}
