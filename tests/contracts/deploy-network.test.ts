// deploy.sh on a network that behaves as public ones do.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';

import { Asset, Networks, Transaction } from '@stellar/stellar-sdk';

import { PASSPHRASE } from '../support/devnet.ts';
import { passThenDrop, startRelay } from '../support/relay.ts';
import { type Desk, startDesk } from './support/operator.ts';

const DEPLOY = ['deploy.sh', 'mine', 'owner', 'chain-link'];

async function assertDeploys({ script, cli }: Desk, command = DEPLOY, env: NodeJS.ProcessEnv = {}): Promise<string> {
  const { status, stdout, stderr } = await script(command, { env });
  assert.equal(status, 0, stderr);
  assert.match(
    await cli.run('contract', 'invoke', '--id', stdout.trim(), '--source', 'owner', '--', 'get_day'),
    /^\d+$/,
  );
  return stderr;
}

test('its first bids get in, with a time limit, in a surge that the statistics do not show', async () => {
  const desk = await startDesk({ rentRate: 1_000 });
  await desk.devnet.congest({ inclusionFee: 30_000, reported: 100 });
  await assertDeploys(desk);
  const sent = desk.relay.sent().map((each) => new Transaction(each, PASSPHRASE));
  assert.deepEqual(
    sent.map(({ timeBounds }) => Number(timeBounds?.maxTime) > 0),
    [true, true],
  );
});

test("it pays nothing for another network's token, and asks first where lumens are not free", async () => {
  const desk = await startDesk({ rentRate: 1_000 });
  const token = Asset.native().contractId(Networks.TESTNET);
  assert.match(
    (await desk.script(['deploy.sh', 'mine', 'owner', 'arena', '--token', token])).stderr,
    /not on this network/,
  );
  desk.relay.on('getNetwork', async ({ pass }) => ({ ...(await pass()), friendbotUrl: undefined }));
  assert.match((await desk.script(DEPLOY)).stderr, /Total, at most[^]*nothing was paid/);
  assert.deepEqual(desk.relay.sent(), []);
  await assertDeploys(desk, [...DEPLOY, '--yes']);
});

test("lost answers cost nothing more, and code with testnet's week to live is extended, in a surge too", async () => {
  const desk = await startDesk({ lifetimes: 'testnet' });
  desk.relay.on('sendTransaction', passThenDrop);
  desk.relay.on('getTransaction', () => 502, 2);
  assert.match(await assertDeploys(desk), /Extended chain_link\.wasm for [1-9]/);
  assert.equal(desk.relay.sent().length, 3, 'the upload, the extension and the deployment');

  desk.relay.reset();
  await desk.devnet.advance({ ledgers: 20 * 17_280 });
  await desk.devnet.congest({ inclusionFee: 30_000, reported: 100 });
  const report = await assertDeploys(desk);
  assert.match(report, /Extended/);
  assert.doesNotMatch(report, /Restored|Uploaded/);
});

test('the named network wins over a .env file and over variables', async (context) => {
  const desk = await startDesk();
  const other = await startRelay(desk.devnet);
  context.after(() => other.stop());
  const astray = (prefix: string): Record<string, string> => ({
    [`${prefix}_RPC_URL`]: other.url,
    [`${prefix}_NETWORK_PASSPHRASE`]: 'Another network',
  });
  const lines = Object.entries(astray('SOROBAN')).map(([name, value]) => `${name}="${value}"\n`);
  await writeFile(join(desk.cli.dir, '.env'), lines.join(''));
  const { status, stderr } = await desk.script(DEPLOY, { env: astray('STELLAR') });
  assert.equal(status, 0, stderr);
  assert.deepEqual([other.seen.length, desk.relay.sent().length], [0, 2]);

  const unknown = await desk.script(['deploy.sh', 'nowhere', 'owner', 'chain-link']);
  assert.match(unknown.stderr, /^error: the Stellar CLI has no RPC for a network named nowhere/);
});

test("the network's headers go with every request", async (context) => {
  const desk = await startDesk();
  let refused = 0;
  const provider = createServer((request, response) => {
    if (request.headers['x-key'] !== 'open "sesame"') {
      refused += 1;
      response.writeHead(401).end();
      return;
    }
    void text(request)
      .then((body) => fetch(desk.devnet.rpcUrl, { method: 'POST', body }))
      .then(async (answer) => response.setHeader('content-type', 'application/json').end(await answer.text()));
  });
  await once(provider.listen(0, '127.0.0.1'), 'listening');
  context.after(() => provider.close());
  const url = `http://127.0.0.1:${(provider.address() as AddressInfo).port}`;
  await desk.cli.run('network', 'add', 'mine', '--rpc-url', url, '--rpc-header', 'X-Key: open "sesame"');

  await assertDeploys(desk);
  assert.equal(refused, 0);
  const { stderr } = await desk.script(['host.sh', 'mine', 'owner', 'site', '--yes']);
  assert.match(stderr, /^error: this network's RPC takes a key, which a site would publish/);
});
