// Which code a stake may go to.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { Asset } from '@stellar/stellar-sdk';
import { openArena } from 'dots-and-boxes-client/arena';
import { Client as ArenaBindings } from 'dots-and-boxes-client/bindings/arena';

import { fails, untyped } from '../client/support/asserts.ts';
import { variantOf } from '../plugin/support/variant.ts';
import { startArenaWorld } from './support.ts';

const { arena, host, alice, devnet, terms } = await startArenaWorld();
const { network } = host;
const token = Asset.native().contractId(devnet.passphrase);
const released = (await network.wasmHashOf(arena.address)) ?? '';
const [[dots = ''], [four = '']] = [arena.wasmHashes.dots, arena.wasmHashes['connect-four']];

function deploy(wasmHash: string, dotsHash: string): Promise<string> {
  const args = { token, dots_wasm: Buffer.from(dotsHash, 'hex'), connect_four_wasm: Buffer.from(four, 'hex') };
  return network.deploy(ArenaBindings, { wasmHash, args }, alice);
}

test('an arena on unreleased code is refused with its hash, and takes stakes once that is named', async () => {
  const own = await network.upload(readFileSync(await variantOf('arena', 'own')), alice);
  const address = await deploy(own, dots);
  await fails(openArena(network, address), 'untrusted-contract', new RegExp(`not a released arena.*${own}`));
  await fails(openArena(network, address, { trustedHashes: [dots] }), 'untrusted-contract');
  const opened = await openArena(network, address, { trustedHashes: [own.toUpperCase()] });
  assert.equal((await opened.getChallenge(await opened.challenge(terms(), alice))).stake, terms().stake);
});

test("a released arena is refused if a game's code is unreleased, or another game's", async () => {
  for (const hash of ['ab'.repeat(32), four]) {
    const address = await deploy(released, hash);
    await fails(openArena(network, address), 'untrusted-contract', new RegExp(`"dots".*${hash}`));
    assert.deepEqual((await openArena(network, address, { trustedHashes: [hash] })).wasmHashes.dots, [hash]);
  }
});

test('a token is no arena, and the hashes are a list', async () => {
  await fails(openArena(network, token), 'untrusted-contract', /not an arena/);
  for (const options of [{ trustedHashes: dots }, { trustedHashes: ['dots'] }, { trusted_hashes: [] }])
    await fails(openArena(network, arena.address, untyped(options)), 'bad-input');
});
