// Bids on a busy network, restores, and the life of a game's code, at mainnet's lowest rent and testnet's lifetimes.

import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';

import { FeeBumpTransaction, TransactionBuilder, xdr } from '@stellar/stellar-sdk';

import { ledgerOf } from '../support/faults.ts';
import { wasmPath } from '../support/paths.ts';
import { startPlugin } from './support/plugin.ts';

const DAY_LEDGERS = 17_280;

const plugin = await startPlugin({ rentRate: 1_000, lifetimes: 'testnet' });
const { cli, devnet, relay, viaRelay } = plugin;

beforeEach(async () => {
  relay.reset();
  await devnet.congest({ inclusionFee: 0 });
});

/** For each operation, in each distinct envelope that was sent. */
const bids = (): number[] =>
  relay.sent().map((envelope) => {
    const outer = TransactionBuilder.fromXdr(envelope, devnet.passphrase);
    const isBump = outer instanceof FeeBumpTransaction;
    const { ext } = (isBump ? outer.innerTransaction : outer).tx;
    return (Number(outer.fee) - Number(ext.type === 'sorobanData' ? ext.value.resourceFee : 0)) / (isBump ? 2 : 1);
  });

async function daysOfCode(hash: string): Promise<number> {
  const key = xdr.LedgerKey.contractCode(new xdr.LedgerKeyContractCode({ hash: Buffer.from(hash, 'hex') }));
  const { entries, latestLedger } = await devnet.call<{
    entries: { liveUntilLedgerSeq: number }[];
    latestLedger: number;
  }>('getLedgerEntries', { keys: [key.toXdr('base64')] });
  return Math.round(((entries[0]?.liveUntilLedgerSeq ?? 0) - latestLedger) / DAY_LEDGERS);
}

test("`new` extends the code's life when it is short, and only then", async () => {
  const paidSince = await ledgerOf(devnet);
  const { stdout, stderr } = await plugin.attempt('new -s alice --opponent bob --wasm', wasmPath('dots'));
  const hash = await cli.run('contract', 'info', 'hash', '--id', stdout.trim());
  await plugin.newMatch(`--wasm-hash ${hash}`);
  const paid = await paidSince();
  assert.deepEqual(
    [paid.map(({ what }) => what), await daysOfCode(hash)],
    [['upload', 'create', 'extendFootprintTtl', 'create'], 30],
  );
  assert.equal(Math.round(Number(/30 days, for a fee of ([\d.]+) XLM/.exec(stderr)?.[1]) * 1e7), Number(paid[2]?.fee));

  await devnet.advance({ ledgers: 25 * DAY_LEDGERS });
  const thrifty = await plugin.attempt(`new -s alice --opponent bob --wasm-hash ${hash} --max-fee 1`);
  assert.deepEqual([thrifty.status, await daysOfCode(hash)], [0, 5]);
  assert.match(thrifty.stderr, /archived within 5 days/);
  await plugin.newMatch(`--wasm-hash ${hash}`);
  assert.equal(await daysOfCode(hash), 30);
});

test('code that was found, and not named, is uploaded only within --max-fee', async () => {
  const words = `new -s alice --opponent bob --game wild-dots ${viaRelay}`;
  const { status, stderr } = await plugin.attempt(`${words} --restore`);
  const [, xlm] = /must upload .* up to (\d+) XLM.* add --wasm FILE or --max-fee/.exec(stderr) ?? assert.fail(stderr);
  const tooLow = await plugin.attempt(`${words} --max-fee ${Number(xlm) - 1}`);
  assert.deepEqual([status, tooLow.status, relay.sent()], [1, 1, []]);
  assert.match((await plugin.attempt(`${words} --max-fee ${xlm}`)).stderr, /Uploaded the game's code/);
});

test('the first bid follows the going rate, and --inclusion-fee is bid as it is', async () => {
  const match = await plugin.newMatch('--game connect-four');
  await plugin.run(`move ${match} a -s alice ${viaRelay}`);
  await devnet.congest({ inclusionFee: 4_000 });
  await plugin.run(`move ${match} b -s bob ${viaRelay}`);
  await plugin.run(`move ${match} c -s alice --inclusion-fee 4500 ${viaRelay}`);
  assert.deepEqual(bids(), [100, 8_000, 4_500]);
});

test('a bid that waits, or that is refused, is raised tenfold around the same transaction', async () => {
  for (const queueFull of [false, true]) {
    const match = await plugin.newMatch('--game connect-four');
    const paidSince = await ledgerOf(devnet);
    relay.reset();
    await devnet.congest({ inclusionFee: 5_000, reported: 100, queueFull });
    await plugin.run(`move ${match} a -s alice ${viaRelay}`);
    await devnet.congest({ inclusionFee: 0 });
    assert.deepEqual([bids(), (await paidSince()).length], [[100, 1_000, 10_000], 1]);
  }
});

test('--inclusion-fee is never raised', async () => {
  const match = await plugin.newMatch('--game connect-four');
  await devnet.congest({ inclusionFee: 5_000, queueFull: true });
  relay.on('sendTransaction', async ({ pass }) => {
    const answer = await pass();
    if (relay.count('sendTransaction') === 3) await devnet.advance({ seconds: 31 });
    return answer;
  });
  const { status, stderr } = await plugin.attempt(`move ${match} a -s alice --inclusion-fee 200 ${viaRelay}`);
  assert.deepEqual(
    [status, stderr, bids()],
    [1, 'error: The network is busy. Bid more with --inclusion-fee.\n', [200]],
  );
});

test('a restore is refused however cheap, in `new` too, until it is asked for', async () => {
  const match = await plugin.newMatch('--size 3');
  const hash = await cli.run('contract', 'info', 'hash', '--id', match);
  for (const words of [`move ${match} A1r -s alice`, `new -s alice --opponent bob --wasm-hash ${hash}`]) {
    await devnet.advance({ ledgers: 40 * DAY_LEDGERS });
    const { status, stderr } = await plugin.attempt(`${words} ${viaRelay}`);
    const [, xlm] = /must restore .* up to (\d+) XLM.* add --restore or --max-fee/.exec(stderr) ?? assert.fail(stderr);
    assert.deepEqual([status, relay.sent(), Number(xlm) < 50], [1, [], true]);
    await plugin.run(`${words} --restore`);
  }
});
