// A disk that fills, a temporary folder that is missing, and replies that would be huge.

import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { openSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { test } from 'node:test';

import { Operation, rpc } from '@stellar/stellar-sdk';

import { DEVNET_BINARY } from '../support/paths.ts';
import { scratchFile } from '../support/scratch.ts';
import { Chain } from './support/chain.ts';
import { DOTS_WASM } from './support/contracts.ts';
import { until } from './support/until.ts';

const MIB = 1 << 20;
const lacksPrlimit = spawnSync('prlimit', ['--version']).status !== 0 && "this takes Linux's prlimit";

for (const where of ['a state file', 'a temporary file']) {
  test(`with ${where}, ledgers close again once a full disk has room`, { skip: lacksPrlimit }, async (context) => {
    const state = where === 'a state file' ? ['--state', await scratchFile('state')] : [];
    // With the signal ignored, a limit on file size fails writes as a full disk does. The log is on that disk too.
    const command = [
      '-c',
      'trap "" XFSZ; exec "$@"',
      '-',
      DEVNET_BINARY,
      '--port',
      '0',
      '--ledger-seconds',
      '1',
      ...state,
    ];
    const devnet = spawn('bash', command, { stdio: ['ignore', 'pipe', openSync(await scratchFile('log'), 'w')] });
    context.after(() => devnet.kill());
    assert.ok(devnet.stdout);
    const announced = await createInterface(devnet.stdout)[Symbol.asyncIterator]().next();
    const server = new rpc.Server(`${String(announced.value).replace('listening on ', '')}/rpc`, { allowHttp: true });
    const limitFiles = (bytes: string): unknown =>
      execFileSync('prlimit', [`--pid=${String(devnet.pid)}`, `--fsize=${bytes}:`]);
    const latest = (): Promise<number> =>
      server.getHealth().then(
        ({ latestLedger }) => latestLedger,
        () => 0,
      );

    const account = 'GAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAWHF';
    await server.fundAddress(account);
    limitFiles('0');
    await until('a write has failed', async () => (await latest()) === 0);
    await assert.rejects(server.getHealth(), { code: -32603, message: /File too large/ });

    limitFiles('unlimited');
    const resumedAt = await latest();
    assert.ok(resumedAt > 0);
    await until('a ledger closes', async () => (await latest()) > resumedAt);
    assert.equal((await server.getAccountEntry(account)).balance, 100_000_000_000n);
  });
}

test('a missing temporary folder is named as the cause, with or without a state file', async () => {
  const [stateFile, missing] = [await scratchFile('state'), await scratchFile('missing')];
  await (await Chain.start({ stateFile })).devnet.stop();
  for (const state of [[], ['--state', stateFile]]) {
    const options = { env: { TMPDIR: missing }, encoding: 'utf8', timeout: 60_000 } as const;
    const { status, stderr } = spawnSync(DEVNET_BINARY, ['--port', '0', ...state], options);
    assert.equal(status, 1);
    assert.ok(stderr.includes(`cannot write in the temporary folder ${missing}`), stderr);
  }
});

test('a page of large transactions ends early and loses none, and a batch of such pages is cut short', async () => {
  const chain = await Chain.start();
  const alice = await chain.fund();
  const { sequence: startLedger } = await chain.devnet.advance({});
  // A custom section of 75,000 bytes: its id, its length, and an empty name.
  const wasm = Buffer.concat([readFileSync(DOTS_WASM), Buffer.from('00f8c904', 'hex'), Buffer.alloc(75_000)]);
  const hashes = [];
  for (let count = 0; count < 56; count++)
    hashes.push((await chain.invoke(alice, Operation.uploadContractWasm({ wasm }))).txHash);

  type Page = rpc.Api.RawGetTransactionsResponse;
  const params = { startLedger, pagination: { limit: 200 } };
  const first = await chain.devnet.call<Page>('getTransactions', params);
  const rest = await chain.devnet.call<Page>('getTransactions', { pagination: { cursor: first.cursor, limit: 200 } });
  const [some, others] = [first.transactions ?? [], rest.transactions ?? []];
  assert.ok(some.length < hashes.length);
  assert.deepEqual(
    [...some, ...others].map(({ txHash }) => txHash),
    hashes,
  );

  const batch = Array.from({ length: 20 }, (_, id) => ({ jsonrpc: '2.0', id, method: 'getTransactions', params }));
  const reply = await (await fetch(chain.devnet.rpcUrl, { method: 'POST', body: JSON.stringify(batch) })).text();
  assert.ok(reply.length < 9 * MIB);
  const answers = JSON.parse(reply) as { id: number; error?: { code: number } }[];
  assert.deepEqual(
    answers.map(({ id, error }) => [id, error?.code]),
    batch.map(({ id }) => [id, id ? -32600 : undefined]),
  );
});
