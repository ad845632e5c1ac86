// `require_auth` for an address that is not the transaction's source.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Operation, authorizeEntry, rpc, type Keypair, type Transaction, type xdr } from '@stellar/stellar-sdk';

import { PASSPHRASE } from '../support/devnet.ts';
import { Chain } from './support/chain.ts';
import { address, deployProbe } from './support/contracts.ts';
import { signed } from './support/transactions.ts';

const chain = await Chain.start();
const [relayer, player] = [await chain.fund(), await chain.fund()];
const probe = await deployProbe(chain, relayer);
const TRAPPED = ['txFailed', 'invokeHostFunctionTrapped'];

function vouch(auth: xdr.SorobanAuthorizationEntry[] = []): xdr.Operation {
  const contract = probe.contractId();
  return Operation.invokeContractFunction({ contract, function: 'vouch', args: [address(player)], auth });
}

/** The player's consent for the next 1,000 ledgers, and a way to send any entry with resources that fit it. */
async function consent(): Promise<{
  blank: xdr.SorobanAuthorizationEntry;
  signedBy: (key: Keypair) => Promise<xdr.SorobanAuthorizationEntry>;
  carrying: (...auth: xdr.SorobanAuthorizationEntry[]) => Promise<Transaction>;
}> {
  const recorded = await chain.simulate(await chain.build(relayer, [vouch()]));
  const blank = recorded.result?.auth[0];
  assert.ok(blank);
  const signedBy = (key: Keypair): Promise<xdr.SorobanAuthorizationEntry> =>
    authorizeEntry(blank, key, recorded.latestLedger + 1_000, PASSPHRASE);
  const enforced = await chain.simulate(await chain.build(relayer, [vouch([await signedBy(player)])]));
  const sorobanData = enforced.transactionData.build();
  return {
    blank,
    signedBy,
    carrying: async (...auth) => signed(await chain.build(relayer, [vouch(auth)], { sorobanData }), relayer),
  };
}

test("a player's signed entry lets another account send and pay, once", async () => {
  const { signedBy, carrying } = await consent();
  const entry = await signedBy(player);
  const before = await chain.account(player);

  await chain.succeed(await carrying(entry));
  assert.deepEqual(await chain.account(player), before);
  assert.deepEqual(await chain.outcome(await carrying(entry)), TRAPPED);
});

test("no entry, an unsigned one and one with another's signature all fail", async () => {
  const { blank, signedBy, carrying } = await consent();
  for (const auth of [[], [blank], [await signedBy(relayer)]]) {
    assert.deepEqual(await chain.outcome(await carrying(...auth)), TRAPPED);
  }
  await chain.succeed(await carrying(await signedBy(player)));
});

test('an entry expires with its ledger', async () => {
  const { signedBy, carrying } = await consent();
  await chain.devnet.advance({ ledgers: 1_000 });
  assert.deepEqual(await chain.outcome(await carrying(await signedBy(player))), TRAPPED);
});

test('simulation records the credentials that the client asks for, or enforces when told to', async () => {
  const tx = await chain.build(relayer, [vouch()]);
  const credentials = async (upgraded: boolean): Promise<string | undefined> => {
    const simulation = await chain.server.simulateTransaction(tx, undefined, 'record', upgraded);
    assert.ok(rpc.Api.isSimulationSuccess(simulation));
    return simulation.result?.auth[0]?.credentials.type;
  };
  assert.equal(await credentials(false), 'sorobanCredentialsAddress');
  assert.equal(await credentials(true), 'sorobanCredentialsAddressV2');

  const enforced = await chain.server.simulateTransaction(tx, undefined, 'enforce');
  assert.ok(rpc.Api.isSimulationError(enforced));
  assert.match(enforced.error, /Error\(Auth, InvalidAction\)/);
});
