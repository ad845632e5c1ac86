import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { RELEASED_HASHES } from 'dots-and-boxes-client';

import { GAMES } from '../../scripts/contracts.ts';
import { ROOT, wasmPath } from '../support/paths.ts';

const read = (name: string): string => readFileSync(join(ROOT, 'contracts', name), 'utf8').trim();
const rustc = (...args: string[]): string => execFileSync('rustc', args, { encoding: 'utf8' }).trim();
const released = JSON.parse(read('released-hashes.json')) as Record<string, string[]>;

const CONTRACTS = Object.keys(released);
const SAMPLES = join(ROOT, 'tests/contracts/samples');

const hashOf = (file: string): string => createHash('sha256').update(readFileSync(file)).digest('hex');

function metadata(file: string): Record<string, string> {
  const json = execFileSync('stellar', ['contract', 'info', 'meta', '--quiet', '--output', 'json', '--wasm', file]);
  const entries = JSON.parse(json.toString()) as { sc_meta_v0: { key: string; val: string } }[];
  return Object.fromEntries(entries.map(({ sc_meta_v0: { key, val } }) => [key, val]));
}

/** A contract's bytes depend on the compiler, and on the `core` that it links: the release had rustup's. */
function otherToolchain(): string | false {
  const recorded = read('released-compiler.txt');
  if (rustc('--version') !== recorded) return `the release was built with ${recorded}`;
  const hasRustups = existsSync(join(rustc('--print', 'sysroot'), 'lib/rustlib/wasm32v1-none'));
  return !hasRustups && "the release was built with rustup's Wasm target";
}

test('the recorded compiler builds the released contracts, byte for byte', { skip: otherToolchain() }, () => {
  for (const contract of CONTRACTS) {
    assert.equal(hashOf(wasmPath(contract)), released[contract]?.at(-1), `${contract}'s hash is not the last listed`);
  }
});

test("each contract's binver is above that of all its earlier releases, which are kept as samples", () => {
  const samples = new Map(readdirSync(SAMPLES).map((name) => [hashOf(join(SAMPLES, name)), join(SAMPLES, name)]));
  for (const contract of CONTRACTS) {
    const { binver = '' } = metadata(wasmPath(contract));
    for (const hash of released[contract]?.slice(0, -1) ?? assert.fail(`${contract} is not listed`)) {
      const before = metadata(samples.get(hash) ?? assert.fail(`add ${contract}'s ${hash} to ${SAMPLES}`)).binver;
      assert.ok(
        before !== undefined && binver.localeCompare(before, 'en', { numeric: true }) > 0,
        `raise the version in contracts/${contract}/Cargo.toml above ${before}`,
      );
    }
  }
});

test('the metadata names the tools that made the bytes, and no others', () => {
  const wasmOpt = execFileSync('wasm-opt', ['--version'], { encoding: 'utf8' });
  for (const contract of CONTRACTS) {
    const { name, rsver, wasmoptver, bldscript = '', ...rest } = metadata(wasmPath(contract));
    assert.deepEqual([name, rsver, wasmoptver], [contract, rustc('--version').split(' ')[1], wasmOpt.split(' ')[2]]);
    assert.match(readFileSync(join(ROOT, bldscript), 'utf8'), /wasm-opt /);
    assert.deepEqual(Object.keys(rest).sort(), ['binver', 'rssdk_spec_shaking', 'rssdkver']);
  }
});

test("the npm package lists the games' hashes only", () => {
  assert.deepEqual(
    Object.keys(RELEASED_HASHES),
    GAMES.map(({ name }) => name),
  );
});
