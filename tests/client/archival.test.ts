// Matches whose rent has run out.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  Account,
  Contract,
  FeeBumpTransaction,
  Operation,
  SorobanDataBuilder,
  TransactionBuilder,
} from '@stellar/stellar-sdk';
import { FeeNotAllowed, type Quote } from 'dots-and-boxes-client';
import { Client as ConnectFour } from 'dots-and-boxes-client/bindings/connect-four';

import { cutAfterSend, type Fields } from '../support/relay.ts';
import { fails } from './support/asserts.ts';
import { walletOf } from './support/wallet.ts';
import { CONNECT_FOUR, startWorld, XLM } from './support/world.ts';

const world = await startWorld();
const { devnet, players } = world;
const [[first], [second]] = [await world.match(CONNECT_FOUR), await world.match(CONNECT_FOUR)];
const [third] = await world.match({ game: 'dots', dots: [3, 3] });
await devnet.advance({ ledgers: 4_000_000 });

test('a move that must restore is refused with its price and the way to allow it, and nothing is sent', async (t) => {
  const relay = await world.relay(t);
  const match = await (await world.client({ rpcUrl: relay.url })).join(first.address);
  const { fee } = await match.quote({ type: 'play', moves: [3] });
  const told = new RegExp(`must restore .* up to ${fee / XLM}\\.\\d+ XLM.*"maxFee: ${fee}n" or "restore: true"`);
  const refusal = await fails(match.play(3), 'signature-rejected', told);
  assert.ok(refusal instanceof FeeNotAllowed);
  assert.deepEqual([refusal.fee, refusal.restores], [fee, true]);
  const capped = await world.client({ rpcUrl: relay.url, restore: true, maxFee: fee / 2n, confirmFee: () => true });
  await fails((await capped.join(first.address)).play(3), 'signature-rejected', /"maxFee: \d+n"\.$/);
  assert.deepEqual(relay.sent(), []);
});

test('a call restores within what it is worth, and not beyond', async (t) => {
  const relay = await world.relay(t);
  const { network } = await world.client({ rpcUrl: relay.url, confirmFee: () => false, maxFee: 0n });
  const contract = network.contract(ConnectFour, first.address);
  const { fee } = await contract.quote('resign', { player: players[0] }, world.alice);
  const resign = (worth: bigint): Promise<unknown> =>
    contract.send('resign', { player: players[0] }, world.alice, { worth });
  await assert.rejects(resign(fee / 2n), FeeNotAllowed);
  await fails(resign(fee), 'signature-rejected', /The fee was declined/);
  await fails(resign(-1n), 'bad-input', /"worth"/);
});

test('an archived match can be read for nothing, and the next move restores it if that is allowed', async () => {
  const match = await (await world.client({ restore: true })).join(first.address);
  assert.equal(match.state.status, 'not-started');
  assert.equal((await match.quote({ type: 'play', moves: [3] })).restores, true);
  assert.deepEqual((await match.play(3)).moves, [3]);
  assert.equal((await match.quote({ type: 'resign' })).restores, false);
});

test('a fee beyond 32 bits goes in a fee bump, which the wallet also signs', async (t) => {
  const [relay, wallet] = [await world.relay(t), walletOf(world.alice)];
  relay.on('simulateTransaction', async ({ pass }) => {
    const result = await pass();
    const dearer = new SorobanDataBuilder(result.transactionData as string).setResourceFee(2n ** 33n);
    return { ...result, transactionData: dearer.build().toXdr('base64') };
  });
  const match = await (
    await world.client({ rpcUrl: relay.url, signer: wallet, maxFee: 2n ** 33n })
  ).join(third.address);
  const { fee } = await match.quote({ type: 'resign' });
  assert.equal((await match.resign(0)).status, 'won');
  assert.deepEqual(
    wallet.prompts.map((prompt) => prompt instanceof FeeBumpTransaction),
    [false, true],
  );
  assert.deepEqual([fee, wallet.prompts[1]?.fee], [2n ** 33n + 2_000_000n, String(fee)]);
});

test("an RPC may ask for a restoration in a transaction of its own, whose doubt goes by the move's id", async (t) => {
  const footprint = new SorobanDataBuilder().setReadWrite([new Contract(second.address).getFootprint()]).build();
  const options = { fee: '100', networkPassphrase: devnet.passphrase, sorobanData: footprint };
  const restore = new TransactionBuilder(new Account(players[0], '0'), options).addOperation(
    Operation.restoreFootprint({}),
  );
  const restorePreamble = await devnet.call<Fields>('simulateTransaction', {
    transaction: restore.setTimeout(0).build().toXdr(),
  });

  const [relay, asked] = [await world.relay(t), new Array<Quote>()];
  const client = await world.client({
    rpcUrl: relay.url,
    pollMilliseconds: 1,
    confirmFee: (quote) => asked.push(quote) > 0,
  });
  const match = await client.join(second.address);
  relay.on('simulateTransaction', async ({ pass }) => ({ ...(await pass()), restorePreamble }), 1);
  const mend = cutAfterSend(relay);
  assert.equal((await fails(match.play(3, { id: 'move' }), 'unconfirmed')).id, 'move');
  mend();
  assert.deepEqual((await match.play(3, { id: 'move' })).moves, [3]);
  assert.deepEqual(
    asked.map(({ purpose, restores }) => [purpose, restores]),
    [
      ['restore', true],
      ['drop_piece', false],
    ],
  );
});
