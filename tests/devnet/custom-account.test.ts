// A smart wallet: a contract whose `__check_auth` checks a secp256r1 signature, as a passkey's does.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Operation, authorizeEntry, type xdr, type SigningCallback } from '@stellar/stellar-sdk';

import { PASSPHRASE } from '../support/devnet.ts';
import { newPasskey, type Passkey } from '../support/passkey.ts';
import { Chain } from './support/chain.ts';
import { deployAccount, deployProbe } from './support/contracts.ts';
import { signed } from './support/transactions.ts';

const chain = await Chain.start();
const relayer = await chain.fund();
const probe = await deployProbe(chain, relayer);
const owner = newPasskey();
const wallet = await deployAccount(chain, relayer, owner.publicKey);

function vouch(auth: xdr.SorobanAuthorizationEntry[] = []): xdr.Operation {
  const args = [wallet.address().toScVal()];
  return Operation.invokeContractFunction({ contract: probe.contractId(), function: 'vouch', args, auth });
}

function signerFor(key: Passkey): SigningCallback {
  return (preimage) => Promise.resolve({ signatureScVal: key.sign(preimage.toXdr()) });
}

async function consent(key: Passkey): Promise<xdr.SorobanAuthorizationEntry> {
  const { result, latestLedger } = await chain.simulate(await chain.build(relayer, [vouch()]));
  assert.ok(result?.auth[0]);
  return authorizeEntry(result.auth[0], signerFor(key), latestLedger + 1_000, PASSPHRASE);
}

test("the owner's signature authorises a call that another account pays for", async () => {
  await chain.invoke(relayer, vouch([await consent(owner)]));
});

test("another key's signature fails in simulation, and in a ledger", async () => {
  const wrong = vouch([await consent(newPasskey())]);
  await assert.rejects(chain.simulate(await chain.build(relayer, [wrong])), /Error\(Auth, InvalidAction\)/);

  const { result, latestLedger } = await chain.simulate(await chain.build(relayer, [vouch()]));
  const blank = result?.auth[0];
  assert.ok(blank);
  const callBy = async (key: Passkey): Promise<xdr.Operation> =>
    vouch([await authorizeEntry(blank, signerFor(key), latestLedger + 1_000, PASSPHRASE)]);
  const right = await callBy(owner);
  const sorobanData = (await chain.simulate(await chain.build(relayer, [right]))).transactionData.build();
  const outcome = async (call: xdr.Operation): Promise<string[]> =>
    chain.outcome(signed(await chain.build(relayer, [call], { sorobanData }), relayer));
  assert.deepEqual(await outcome(await callBy(newPasskey())), ['txFailed', 'invokeHostFunctionTrapped']);
  assert.deepEqual(await outcome(right), ['txSuccess', 'invokeHostFunctionSuccess']);
});
