// A Stellar asset's errors have numbers but no words, so the client supplies them.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Asset, Keypair, xdr } from '@stellar/stellar-sdk';
import { type AssembledTransaction, type MethodOptions, Spec } from '@stellar/stellar-sdk/contract';

import { createCli } from '../support/cli.ts';
import { fails } from './support/asserts.ts';
import { startWorld, XLM } from './support/world.ts';

const world = await startWorld();
const { alice, devnet } = world;
const [from, to] = world.players;
const { network } = await world.client();
const LUMENS = Asset.native().contractId(devnet.passphrase);

const ADDRESS = xdr.ScSpecTypeDef.scSpecTypeAddress();
const AMOUNT = xdr.ScSpecTypeDef.scSpecTypeI128();

function signature(name: string, types: Record<string, xdr.ScSpecTypeDef>): xdr.ScSpecEntry {
  const inputs = Object.entries(types).map(([name, type]) => new xdr.ScSpecFunctionInputV0({ doc: '', name, type }));
  return xdr.ScSpecEntry.scSpecEntryFunctionV0(new xdr.ScSpecFunctionV0({ doc: '', name, inputs, outputs: [] }));
}

type Call<Args> = (args: Args, options?: MethodOptions) => Promise<AssembledTransaction<unknown>>;

class Token {
  readonly spec = new Spec([
    signature('balance', { id: ADDRESS }),
    signature('transfer', { from: ADDRESS, to: ADDRESS, amount: AMOUNT }),
  ]);
  declare balance: Call<{ id: string }>;
  declare transfer: Call<{ from: string; to: string; amount: bigint }>;
}

const lumens = network.contract(Token, LUMENS);

test('too small a balance names the account to fund', async () => {
  const transfer = lumens.send('transfer', { from, to, amount: 1_000_000n * XLM }, alice);
  assert.equal((await fails(transfer, 'unfunded', /too little of the token/)).address, from);
});

test('a missing account', async () => {
  await fails(lumens.read('balance', { id: Keypair.random().publicKey() }), 'unfunded', /does not exist/);
});

test('a missing trustline', async (t) => {
  const cli = await createCli(devnet);
  t.after(() => cli.remove());
  const asset = `CHIP:${await cli.fund('issuer')}`;
  const chips = network.contract(Token, await cli.run('contract', 'asset', 'deploy', '-s=issuer', `--asset=${asset}`));
  await fails(chips.send('transfer', { from, to, amount: 1n }, alice), 'unfunded', /no trustline/);
});

test('a frozen account', async (t) => {
  // The devnet has no operation that lets an issuer freeze one.
  const relay = await world.relay(t);
  relay.on('simulateTransaction', () => ({ error: 'HostError: Error(Contract, #11)', latestLedger: 1 }));
  const frozen = (await world.client({ rpcUrl: relay.url })).network.contract(Token, LUMENS);
  await fails(frozen.send('transfer', { from, to, amount: 1n }, alice), 'transaction-failed', /frozen/);
});

test('any other error goes by its number, and names the contract', async () => {
  const transfer = lumens.send('transfer', { from, to, amount: -1n }, alice);
  assert.equal((await fails(transfer, 'transaction-failed', /error 8\.$/)).address, LUMENS);
});
