// The process and its state file. Every restart here follows a SIGKILL.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startDevnet } from '../support/devnet.ts';
import { scratchFile } from '../support/scratch.ts';
import { Chain } from './support/chain.ts';
import { deployMatch, play, uploadDots } from './support/contracts.ts';
import { payment, signed } from './support/transactions.ts';

test('with --state, a match, its history and the clock outlive the process', async () => {
  const chain = await Chain.start({ stateFile: await scratchFile('state') });
  const [alice, bob] = [await chain.fund(), await chain.fund()];
  const match = await deployMatch(chain, await uploadDots(chain, alice), 3, [alice, bob]);
  const { closeTime } = await chain.devnet.advance({ seconds: 86_400 });
  const before = await chain.invoke(
    alice,
    play(match, alice, [
      [0, 0],
      [1, 0],
    ]),
  );

  await chain.devnet.restart();

  await assert.rejects(
    chain.invoke(
      bob,
      play(match, bob, [
        [0, 0],
        [1, 0],
      ]),
    ),
    /Error\(Contract, #202\)/,
  );
  const after = await chain.invoke(
    bob,
    play(match, bob, [
      [1, 0],
      [2, 0],
    ]),
  );
  assert.ok(after.createdAt >= closeTime);
  assert.equal((await chain.server.getTransaction(before.txHash)).status, 'SUCCESS');
  const { events } = await chain.server.getEvents({ startLedger: before.ledger, filters: [] });
  assert.deepEqual(
    events.map(({ txHash }) => txHash),
    [before.txHash, after.txHash],
  );
});

test('a transaction that was waiting for its ledger is applied on restart', async () => {
  const chain = await Chain.start({ stateFile: await scratchFile('state'), ledgerSeconds: 86_400 });
  const alice = await chain.fund();
  const { hash } = await chain.server.sendTransaction(signed(await chain.build(alice, [payment(alice)]), alice));
  assert.equal((await chain.server.getTransaction(hash)).status, 'NOT_FOUND');

  await chain.devnet.restart();
  assert.equal((await chain.server.getTransaction(hash)).status, 'SUCCESS');
});

test('without --state, a restart begins an empty network', async () => {
  const chain = await Chain.start();
  const alice = await chain.fund();
  await chain.account(alice);

  await chain.devnet.restart();
  await assert.rejects(chain.account(alice), /Account not found/);
});

test('a second devnet on the same file or port says why it cannot start, and the first goes on', async () => {
  const stateFile = await scratchFile('state');
  const { devnet, server } = await Chain.start({ stateFile });

  await assert.rejects(startDevnet({ stateFile }), /another devnet is using it/);
  await assert.rejects(startDevnet({ port: devnet.port }), new RegExp(`cannot listen on port ${devnet.port}`));
  assert.equal((await server.getHealth()).status, 'healthy');
});
