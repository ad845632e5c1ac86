// Ledgers that are full. DOTS_LEDGER_SECONDS=5 gives a real network's pace.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { FeeBumpTransaction } from '@stellar/stellar-sdk';

import { ledgerOf } from '../support/faults.ts';
import { playOn } from './support/busy.ts';
import { parseEnvelope } from './support/wallet.ts';
import { CONNECT_FOUR, startWorld } from './support/world.ts';

const world = await startWorld({ ledgerSeconds: Number(process.env.DOTS_LEDGER_SECONDS ?? 1) });
const { devnet, players } = world;

test('a match with a 30-second clock finishes in a surge that the fee statistics do not show', async (t) => {
  const [relay, news] = [await world.relay(t), await ledgerOf(devnet)];
  const hers = await (
    await world.client({ rpcUrl: relay.url })
  ).create({ ...CONNECT_FOUR, players, moveSeconds: 30, ranked: true });
  const his = await (await world.client({ signer: world.bob })).join(hers.address);
  await devnet.congest({ inclusionFee: 50_000, reported: 100, dropAfter: 4 });
  relay.reset();
  const [{ outcome }] = await Promise.all([playOn(hers), playOn(his)]);
  assert.deepEqual(outcome, { winner: 0, reason: 'played' });
  assert.ok(relay.sent().some((sent) => parseEnvelope(sent) instanceof FeeBumpTransaction));
  assert.deepEqual(
    (await news()).map(({ what }) => what),
    ['create', ...new Array<string>(7).fill('drop_piece')],
  );
});

test('a payment is raised until a full queue takes it, and is made once', async () => {
  await devnet.congest({ inclusionFee: 5_000, reported: 100, queueFull: true });
  const key = (await world.client()).sessionKey();
  await key.fund(7n);
  assert.equal(await key.balance(), 7n);
});
