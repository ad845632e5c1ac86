// Everybody simulates before anybody submits. These use the bare SDK: the client would hide a miss by trying again.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Account, Contract, type Keypair, rpc, type Transaction, TransactionBuilder } from '@stellar/stellar-sdk';
import { Client as ArenaBindings } from 'dots-and-boxes-client/bindings/arena';

import { MOVE_SECONDS, STAKE, startArenaWorld } from './support.ts';

const { arena, devnet, fundedKey, host, terms } = await startArenaWorld();
const server = new rpc.Server(devnet.rpcUrl, { allowHttp: true });
const networkPassphrase = devnet.passphrase;
const { spec } = new ArenaBindings({
  contractId: arena.address,
  rpcUrl: devnet.rpcUrl,
  networkPassphrase,
  allowHttp: true,
});

interface Call {
  signer: Keypair;
  name: string;
  args: object;
  /** How many of the signer's transactions land before this one. */
  behind?: number;
}

async function simulate({ signer, name, args, behind = 0 }: Call): Promise<Transaction> {
  const sequence = BigInt((await server.getAccount(signer.publicKey())).sequenceNumber()) + BigInt(behind);
  const built = new TransactionBuilder(new Account(signer.publicKey(), String(sequence)), {
    fee: '100',
    networkPassphrase,
  })
    .addOperation(new Contract(arena.address).call(name, ...spec.funcArgsToScVals(name, args)))
    .setTimeout(0)
    .build();
  const prepared = await server.prepareTransaction(built);
  prepared.sign(signer);
  return prepared;
}

/** Gives each transaction's status. */
async function simulateAllThenSubmit(calls: readonly Call[]): Promise<string[]> {
  const statuses: string[] = [];
  for (const transaction of await Promise.all(calls.map(simulate))) {
    const { hash } = await server.sendTransaction(transaction);
    statuses.push((await server.pollTransaction(hash, { attempts: 600, sleepStrategy: () => 50 })).status);
  }
  return statuses;
}

async function allLand(calls: readonly Call[]): Promise<void> {
  assert.deepEqual(
    await simulateAllThenSubmit(calls),
    calls.map(() => 'SUCCESS'),
  );
}

const challenge = (signer: Keypair): Call => ({
  signer,
  name: 'challenge',
  args: {
    creator: signer.publicKey(),
    game: { tag: 'Dots' },
    stake: STAKE,
    move_seconds: MOVE_SECONDS,
    expires_at: 2n ** 40n,
    grid_size: null,
    opponent: null,
    creator_starts: null,
  },
});
const accept = (signer: Keypair, id = ''): Call => ({
  signer,
  name: 'accept',
  args: { player: signer.publicKey(), id: Buffer.from(id, 'hex') },
});
const [alice, bob, carol, dave] = await Promise.all([fundedKey(), fundedKey(), fundedKey(), fundedKey()]);

test('two people challenge, two accept, and all settle and withdraw', async () => {
  await allLand([challenge(alice), challenge(bob)]);
  const [bobs, alices] = await arena.getLobby();
  await allLand([accept(carol, alices?.id), accept(dave, bobs?.id)]);

  const settlements: Call[] = [];
  for (const loser of [carol, dave]) {
    const [{ matchAddress } = { matchAddress: '' }] = await arena.getMatches(loser.publicKey());
    await (await host.join(matchAddress, { signer: loser })).resign(1);
    settlements.push({ signer: loser, name: 'settle', args: { match_address: matchAddress } });
  }
  await allLand(settlements);
  assert.equal((await arena.getTopRatings('dots')).length, 4);
  await allLand([alice, bob].map((signer) => ({ signer, name: 'withdraw', args: { player: signer.publicKey() } })));
});

test("two people accept one creator's challenges while the creator posts another", async () => {
  const [first, second] = [await arena.challenge(terms(), alice), await arena.challenge(terms(), alice)];
  await allLand([accept(bob, first), accept(dave, second), challenge(alice)]);
  assert.equal((await arena.getPlayer(alice.publicKey())).unsettledMatches, 2);
});

test("two people accept each other's challenges, and only the first match is rated", async () => {
  const [hers, his] = [await arena.challenge(terms(), carol), await arena.challenge(terms(), dave)];
  await allLand([accept(dave, hers), accept(carol, his)]);
  assert.deepEqual([(await arena.getChallenge(hers)).rated, (await arena.getChallenge(his)).rated], [true, false]);
});

test('of two people who accept the same challenge, only the first pays a stake', async () => {
  const id = await arena.challenge(terms(), alice);
  const before = (await host.network.balance(dave.publicKey())) ?? 0n;
  assert.deepEqual(await simulateAllThenSubmit([accept(carol, id), accept(dave, id)]), ['SUCCESS', 'FAILED']);
  assert.ok(before - ((await host.network.balance(dave.publicKey())) ?? 0n) < STAKE / 100n);
});

test("the devnet does hold calls to their footprints: one creator's two challenges need the same id", async () => {
  assert.deepEqual(await simulateAllThenSubmit([challenge(bob), { ...challenge(bob), behind: 1 }]), [
    'SUCCESS',
    'FAILED',
  ]);
});
