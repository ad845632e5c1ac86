// Full ledgers, and the margin that a network wants before a transaction expires.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { Keypair, Transaction } from '@stellar/stellar-sdk';

import { Chain, type BuildOptions } from './support/chain.ts';
import { feeBump, payment, signed, type Signed } from './support/transactions.ts';

/** With this long between ledgers, only `advance` closes one. */
const A_DAY = 86_400;

async function pay(chain: Chain, from: Keypair, options: BuildOptions = {}): Promise<Transaction> {
  return signed(await chain.build(from, [payment(from)], options), from);
}

async function send(chain: Chain, tx: Signed): Promise<string> {
  return (await chain.server.sendTransaction(tx)).status;
}

/** What a transaction has been charged once another ledger has closed, if it is in one. */
async function charged(chain: Chain, tx: Signed): Promise<bigint | undefined> {
  await chain.devnet.advance({});
  const found = await chain.server.getTransaction(Buffer.from(tx.hash()).toString('hex'));
  return 'resultXdr' in found ? found.resultXdr.feeCharged : undefined;
}

async function lasting(chain: Chain, seconds: number): Promise<BuildOptions> {
  return { timebounds: { minTime: 0, maxTime: (await chain.devnet.advance({})).closeTime + seconds } };
}

for (const [pace, options] of Object.entries({ instant: {}, timed: { ledgerSeconds: A_DAY } })) {
  const chain = await Chain.start(options);

  test(`${pace}: a low bid waits for a tenfold fee bump, and a high one pays the going rate`, async () => {
    await chain.devnet.congest({ inclusionFee: 5_000 });
    const [alice, bob] = [await chain.fund(), await chain.fund()];
    const [low, high] = [await pay(chain, alice, { fee: '600' }), await pay(chain, bob, { fee: '9000' })];
    assert.deepEqual([await send(chain, low), await send(chain, high)], ['PENDING', 'PENDING']);
    assert.deepEqual([await charged(chain, low), await charged(chain, high)], [undefined, 5_000n]);

    assert.equal(await send(chain, low), 'DUPLICATE');
    assert.equal(await send(chain, await pay(chain, alice, { fee: '9000' })), 'TRY_AGAIN_LATER');
    assert.deepEqual(await chain.refusal(feeBump(low, alice, '5999')), ['txInsufficientFee']);
    const bump = feeBump(low, alice, '6000');
    assert.equal(await send(chain, bump), 'PENDING');
    assert.equal(await charged(chain, bump), 10_000n);
  });

  test(`${pace}: a low bid expires for free, or gets in when the surge ends`, async () => {
    await chain.devnet.congest({ inclusionFee: 5_000 });
    const alice = await chain.fund();
    const before = await chain.account(alice);
    assert.equal(await send(chain, await pay(chain, alice, await lasting(chain, 3_600))), 'PENDING');
    await chain.devnet.advance({ seconds: 3_601 });
    assert.deepEqual(await chain.account(alice), before);

    const patient = await pay(chain, alice);
    assert.equal(await send(chain, patient), 'PENDING');
    assert.equal(await charged(chain, patient), undefined);
    await chain.devnet.congest({ inclusionFee: 0 });
    assert.equal(await charged(chain, patient), 100n);
  });

  test(`${pace}: a full queue refuses a low bid, and names the fee that would do`, async () => {
    await chain.devnet.congest({ inclusionFee: 5_000, queueFull: true });
    const alice = await chain.fund();
    const { errorResult } = await chain.server.sendTransaction(await pay(chain, alice, { fee: '4999' }));
    assert.deepEqual([errorResult?.result.type, errorResult?.feeCharged], ['txInsufficientFee', 5_000n]);
    assert.equal(await send(chain, await pay(chain, alice, { fee: '5000' })), 'PENDING');
  });
}

test('the statistics show the going rate, or the one that they are told to', async () => {
  const { devnet, server } = await Chain.start();
  const shown = async (): Promise<string[]> => {
    const stats = await server.getFeeStats();
    return [stats.sorobanInclusionFee.p90, stats.inclusionFee.min];
  };
  await devnet.congest({ inclusionFee: 5_000 });
  assert.deepEqual(await shown(), ['5000', '5000']);
  await devnet.congest({ inclusionFee: 5_000, reported: 200 });
  assert.deepEqual(await shown(), ['200', '200']);
  await assert.rejects(devnet.congest({ inclusionFee: -1 }), { code: -32602 });
  await assert.rejects(devnet.call('devnet_congest', { fee: 1 }), { code: -32602 });
  await devnet.congest({ inclusionFee: 0 });
  assert.deepEqual(await shown(), ['100', '100']);
});

test('with dropAfter, a bid that is passed over is dropped, and put off for ten ledgers', async () => {
  const chain = await Chain.start({ ledgerSeconds: A_DAY });
  const low = await pay(chain, await chain.fund());
  await chain.devnet.congest({ inclusionFee: 5_000, dropAfter: 4 });
  const answers = [];
  for (let ledger = 0; ledger <= 14; ledger++) {
    answers.push(await send(chain, low));
    await chain.devnet.advance({});
  }
  const times = (count: number, answer: string): string[] => Array<string>(count).fill(answer);
  assert.deepEqual(answers, ['PENDING', ...times(3, 'DUPLICATE'), ...times(10, 'TRY_AGAIN_LATER'), 'PENDING']);
});

test('at the timed pace, a transaction that expires within two ledgers is refused', async () => {
  const chain = await Chain.start({ ledgerSeconds: 5 });
  const alice = await chain.fund();
  assert.deepEqual(await chain.refusal(await pay(chain, alice, await lasting(chain, 9))), ['txTooLate']);
  assert.equal(await send(chain, await pay(chain, alice, await lasting(chain, 600))), 'PENDING');
});
