// A smart wallet: a contract whose `__check_auth` checks a secp256r1 signature, as a passkey's does.

import assert from 'node:assert/strict';
import { generateKeyPairSync, sign, type KeyObject } from 'node:crypto';
import { test } from 'node:test';

import { Operation, authorizeEntry, xdr, type SigningCallback } from '@stellar/stellar-sdk';

import { PASSPHRASE } from '../support/devnet.ts';
import { Chain } from './support/chain.ts';
import { deployAccount, deployProbe } from './support/contracts.ts';
import { signed } from './support/transactions.ts';

const CURVE_ORDER = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;
const newKeys = (): { publicKey: KeyObject; privateKey: KeyObject } => generateKeyPairSync('ec', { namedCurve: 'P-256' });

const chain = await Chain.start();
const relayer = await chain.fund();
const probe = await deployProbe(chain, relayer);
const owner = newKeys();
const wallet = await deployAccount(chain, relayer, owner.publicKey.export({ type: 'spki', format: 'der' }).subarray(-65));

function vouch(auth: xdr.SorobanAuthorizationEntry[] = []): xdr.Operation {
  const args = [wallet.address().toScVal()];
  return Operation.invokeContractFunction({ contract: probe.contractId(), function: 'vouch', args, auth });
}

/** Of the two values of `s` that verify, the host takes only the lower. */
function signerFor(key: KeyObject): SigningCallback {
  return (preimage) => {
    const raw = sign('sha256', preimage.toXdr(), { key, dsaEncoding: 'ieee-p1363' });
    const s = BigInt(`0x${raw.toString('hex', 32)}`);
    raw.write((s > CURVE_ORDER / 2n ? CURVE_ORDER - s : s).toString(16).padStart(64, '0'), 32, 'hex');
    return Promise.resolve({ signatureScVal: xdr.ScVal.scvBytes(raw) });
  };
}

async function consent(key: KeyObject): Promise<xdr.SorobanAuthorizationEntry> {
  const { result, latestLedger } = await chain.simulate(await chain.build(relayer, [vouch()]));
  assert.ok(result?.auth[0]);
  return authorizeEntry(result.auth[0], signerFor(key), latestLedger + 1_000, PASSPHRASE);
}

test("the owner's signature authorises a call that another account pays for", async () => {
  await chain.invoke(relayer, vouch([await consent(owner.privateKey)]));
});

test("another key's signature fails in simulation, and in a ledger", async () => {
  const wrong = vouch([await consent(newKeys().privateKey)]);
  await assert.rejects(chain.simulate(await chain.build(relayer, [wrong])), /Error\(Auth, InvalidAction\)/);

  const { result, latestLedger } = await chain.simulate(await chain.build(relayer, [vouch()]));
  const blank = result?.auth[0];
  assert.ok(blank);
  const callBy = async (key: KeyObject): Promise<xdr.Operation> =>
    vouch([await authorizeEntry(blank, signerFor(key), latestLedger + 1_000, PASSPHRASE)]);
  const right = await callBy(owner.privateKey);
  const sorobanData = (await chain.simulate(await chain.build(relayer, [right]))).transactionData.build();
  const outcome = async (call: xdr.Operation): Promise<string[]> =>
    chain.outcome(signed(await chain.build(relayer, [call], { sorobanData }), relayer));
  assert.deepEqual(await outcome(await callBy(newKeys().privateKey)), ['txFailed', 'invokeHostFunctionTrapped']);
  assert.deepEqual(await outcome(right), ['txSuccess', 'invokeHostFunctionSuccess']);
});
