// A provider's RPC server: its key, its rate limit, what it is asked, and being sure that it is the one meant.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, beforeEach, test } from 'node:test';

import { RpcError } from '../support/devnet.ts';
import { wasmPath } from '../support/paths.ts';
import { startPlugin } from './support/plugin.ts';
import { start } from './support/running.ts';
import { variantOf } from './support/variant.ts';

/** It has the looks of a secret key, which any other option refuses. */
const KEY = 'ZXCVBNMASDFGHJKLQWERTYUIOP234567ZXCVBNMASDFG';

const plugin = await startPlugin();
const { cli, devnet, relay, viaRelay } = plugin;
const match = await plugin.newMatch('--game connect-four --clock 1h');

let retryAfter: string | undefined;
const arrivals: number[] = [];
const gate = createServer((request, response) => {
  arrivals.push(Date.now());
  if (request.headers['x-key'] !== KEY) {
    response.writeHead(request.headers['x-key'] ? 403 : 401).end();
  } else if (retryAfter === undefined) {
    void text(request)
      .then(async (body) => (await fetch(relay.url, { method: 'POST', body })).text())
      .then((answer) => response.end(answer));
  } else {
    response.writeHead(429, { 'retry-after': retryAfter }).end();
    retryAfter = undefined;
  }
});
await once(gate.listen(0, '127.0.0.1'), 'listening');
after(() => gate.close().closeAllConnections());
const gateUrl = `http://127.0.0.1:${(gate.address() as AddressInfo).port}`;
const showAtGate = (...more: string[]) => plugin.attempt(`show ${match} --rpc-url ${gateUrl}`, ...more);

beforeEach(() => relay.reset());

test("a key comes from --rpc-header, the CLI's variable or the network's own headers", async () => {
  assert.equal((await showAtGate('--rpc-header', `X-Key: ${KEY}`)).status, 0);
  const byVariable = plugin.startAlone(`show ${match} --rpc-url ${gateUrl}`, {
    STELLAR_RPC_HEADERS: `A: b\nX-Key:${KEY}`,
  });
  assert.equal(await byVariable.finished(), 0, byVariable.output);
  await cli.run(
    'network',
    'add',
    'keyed',
    '--rpc-url',
    gateUrl,
    '--network-passphrase',
    devnet.passphrase,
    '--rpc-header',
    `X-Key: ${KEY}`,
  );
  await plugin.run(`move ${match} d -s alice --network keyed`);
});

test('a missing or wrong key is named as the cause, and no key is printed', async () => {
  assert.match((await showAtGate()).stderr, /^error: The RPC server refused access \(HTTP 401\)\. .*--rpc-header/);
  relay.on('*', () => new RpcError(-32600, 'the key abc-123-def has no quota'));
  for (const [headers, words] of [
    [['X-Key: abc-123-def'], /refused access \(HTTP 403\)/],
    [['abc-123-def'], /An RPC header is written/],
    [[`X-Key: ${KEY}`, 'Authorization: Bearer abc-123-def'], /the key \(hidden\) has no quota/],
  ] as const) {
    const { stderr } = await showAtGate(...headers.map((header) => `--rpc-header=${header}`));
    assert.match(stderr, words);
    assert.doesNotMatch(stderr, /abc-123/);
  }
});

test('a status that blames the request exits with 1, and one that blames the server with 4', async () => {
  for (const [answer, exit] of [
    [401, 1],
    [403, 1],
    [404, 1],
    [408, 4],
    [503, 4],
  ] as const) {
    relay.reset();
    relay.on('*', () => answer);
    const { status, stderr } = await plugin.attempt(`show ${match} ${viaRelay}`);
    assert.deepEqual([status, stderr.includes(`(HTTP ${answer})`)], [exit, true], stderr);
  }
});

test('after a 429 it stays away for as long as Retry-After says, in seconds or as a date', async () => {
  for (const form of [() => '2', () => new Date(Date.now() + 4_000).toUTCString()]) {
    arrivals.length = 0;
    const asked = (retryAfter = form());
    assert.equal((await showAtGate('--rpc-header', `X-Key: ${KEY}`)).status, 0);
    const [refused = 0, next = 0] = arrivals;
    assert.ok(next >= (asked === '2' ? refused + 2_000 : Date.parse(asked)) - 5);
  }
});

test("the time is read without a ledger's contents, and looks are spaced by the ledger's pace", async () => {
  relay.on('getTransaction', async ({ pass }) => {
    const answer = await pass();
    return {
      ...answer,
      oldestLedger: Number(answer.latestLedger) - 1,
      oldestLedgerCloseTime: Number(answer.latestLedgerCloseTime) - 5,
    };
  });
  const looks: number[] = [];
  const thirdLook = Promise.withResolvers<undefined>();
  relay.on('simulateTransaction', ({ pass }) => (looks.push(Date.now()) === 3 && thirdLook.resolve(undefined), pass()));
  const watcher = plugin.start(`watch ${match} ${viaRelay}`);
  await Promise.all([watcher.see(/left\./), thirdLook.promise]);
  watcher.stop();
  assert.ok((looks[2] ?? 0) - (looks[1] ?? 0) >= 2_495);
  assert.deepEqual(
    new Set(relay.seen.map(({ method }) => method)),
    new Set(['getLedgerEntries', 'simulateTransaction', 'getTransaction']),
  );
});

test('--network beats a .env file, for the signature and the alias too', async () => {
  await cli.run('network', 'add', 'mine', '--rpc-url', devnet.rpcUrl, '--network-passphrase', devnet.passphrase);
  for (const prefix of ['STELLAR', 'SOROBAN']) {
    await writeFile(join(cli.dir, '.env'), `${prefix}_RPC_URL=${relay.url}\n${prefix}_NETWORK_PASSPHRASE=Another\n`);
    const words = `stellar dots new -s alice --opponent bob --game connect-four --network mine --alias ${prefix}`.split(
      ' ',
    );
    const running = start(cli, words, { STELLAR_RPC_URL: undefined, STELLAR_NETWORK_PASSPHRASE: undefined });
    assert.deepEqual([await running.finished(), relay.seen], [0, []], running.output);
    await rm(join(cli.dir, '.env'));
    assert.equal(await cli.run('contract', 'alias', 'show', prefix), running.stdout.trim());
  }
});

test('code that is no release draws a warning, is refused under --released-only, and gets a stake only by --trust', async () => {
  const foreign = await plugin.newMatch(`--wasm ${await variantOf('dots', 'foreign')}`);
  const hash = await cli.run('contract', 'info', 'hash', '--id', foreign);
  const token = await cli.run('contract', 'id', 'asset', '--asset', 'native');
  const deployArena = (wasm: string): Promise<string> =>
    cli.run(
      'contract',
      'deploy',
      '-s=bob',
      '--wasm',
      wasm,
      '--',
      '--token',
      token,
      '--dots_wasm',
      hash,
      '--connect_four_wasm',
      hash,
    );
  const [foreignArena, foreignGames] = [
    await deployArena(await variantOf('arena', 'foreign')),
    await deployArena(wasmPath('arena')),
  ];
  for (const words of [
    `move ${foreign} A1r -s alice`,
    `new -s alice --opponent bob --wasm-hash ${hash}`,
    `arena lobby --arena ${foreignArena}`,
    `arena challenge -s alice --arena ${foreignGames}`,
  ]) {
    const refused = await plugin.attempt(`${words} --released-only ${viaRelay}`);
    assert.deepEqual([refused.status, relay.sent()], [1, []], words);
    const { status, stderr } = await plugin.attempt(words);
    assert.deepEqual([status, stderr], [0, refused.stderr.replace('error:', 'warning:')]);
    assert.match(stderr, /is not a release that this program knows/);
  }
  assert.equal((await plugin.attempt(`show ${match} --released-only`)).stderr, '');

  const arenaHash = await cli.run('contract', 'info', 'hash', '--id', foreignArena);
  for (const [arena, trust] of [
    [foreignGames, `--trust ${hash}`],
    [foreignArena, `--trust ${arenaHash} --trust ${hash}`],
  ]) {
    const stake = async (words: string): Promise<string> => {
      const refused = await plugin.attempt(`arena ${words} --stake 1 --arena ${arena} ${viaRelay}`);
      assert.deepEqual([refused.status, relay.sent()], [1, []], words);
      assert.ok(refused.stderr.endsWith(`add ${trust}.\n`), refused.stderr);
      const trusting = await plugin.attempt(`arena ${words} --stake 1 --arena ${arena} ${trust}`);
      assert.deepEqual([trusting.status, trusting.stderr], [0, '']);
      return trusting.stdout.trim();
    };
    await stake(`accept ${await stake('challenge -s alice')} -s bob`);
  }
});
