import assert from 'node:assert/strict';
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { Asset, Networks } from '@stellar/stellar-sdk';
import type { RELEASED_HASHES } from 'dots-and-boxes-client';

import { firstWasmPath, readSource } from '../support/paths.ts';
import { startRelay } from '../support/relay.ts';
import { type Desk, startDesk } from './support/operator.ts';

const HOST = ['host.sh', 'mine', 'owner', 'my site'];
const STATUS = ['host.sh', 'mine', 'my site', '--status'];
const DAY_LEDGERS = 17_280;

interface Config {
  network: Record<string, unknown> & { arena: string; wasm: Record<string, string> };
}

const configFile = ({ cli }: Desk): string => join(cli.dir, 'my site/config.json');
const configOf = (desk: Desk): Config => JSON.parse(readFileSync(configFile(desk), 'utf8')) as Config;

/** Runs it to the end, and holds it to its total, which must also be near the truth. */
async function assertPaysAsShown(desk: Desk, options: string[], input = ''): Promise<string> {
  const before = await desk.balance();
  const { status, stderr } = await desk.script([...HOST, ...options], { input });
  assert.equal(status, 0, stderr);
  const [paid, shown] = [
    Number(before - (await desk.balance())) / 1e7,
    Number(/Total, at most +(\S+)/.exec(stderr)?.[1]),
  ];
  assert.ok(paid <= shown && shown < 1.25 * paid, `paid ${paid} after:\n${stderr}`);
  return stderr;
}

test('it asks, fills a folder, does nothing the second time, reports, renews and restores', async () => {
  const desk = await startDesk({ lifetimes: 'testnet', rentRate: 1_000 });
  for (const input of ['', 'n\n']) {
    const { status, stderr } = await desk.script(HOST, { input });
    assert.equal(status, 1);
    assert.match(stderr, /Total, at most[^]*nothing was paid/);
  }
  assert.deepEqual([desk.relay.sent(), existsSync(configFile(desk))], [[], false]);

  const badRelay = await desk.script([...HOST, '--yes', '--relay', 'https://a.example']);
  assert.deepEqual([badRelay.status, desk.relay.sent()], [1, []]);
  assert.match(badRelay.stderr, /Relay 1 is not/);

  await assertPaysAsShown(desk, ['--relay', 'wss://a.example, wss://b.example', '--relay=wss://c.example'], 'Yes\r\n');
  assert.ok(existsSync(join(desk.cli.dir, 'my site/index.html')));
  const { rpcUrl, ...network } = configOf(desk).network;
  assert.equal(rpcUrl, desk.relay.url);
  assert.deepEqual(network.relays, ['wss://a.example/', 'wss://b.example/', 'wss://c.example/']);
  const terms = await desk.cli.run(
    'contract',
    'invoke',
    '--id',
    network.arena,
    '--source',
    'owner',
    '--',
    'get_config',
  );
  assert.equal((JSON.parse(terms) as { dots_wasm: string }).dots_wasm, network.wasm.dots);

  desk.relay.reset();
  const edited = {
    version: 1,
    note: 'mine',
    network: { ...network, name: 'Our club', rpc_url: 'https://rpc.example/' },
  };
  writeFileSync(configFile(desk), `\uFEFF${JSON.stringify(edited)}`);
  assert.equal((await desk.script(HOST)).status, 0);
  assert.deepEqual(desk.relay.sent(), []);
  assert.deepEqual(configOf(desk), {
    ...edited,
    network: { ...network, name: 'Our club', rpcUrl: 'https://rpc.example/' },
  });

  await desk.devnet.advance({ ledgers: 100 * DAY_LEDGERS });
  assert.equal((await desk.script(STATUS)).stdout.match(/expires in 20\.0 days, about \d{4}-/g)?.length, 7);
  await assertPaysAsShown(desk, ['--yes', '--days', '150']);

  await desk.devnet.advance({ ledgers: 151 * DAY_LEDGERS });
  const lapsed = await desk.script(STATUS);
  assert.deepEqual([lapsed.status, lapsed.stdout.match(/archived/g)?.length], [1, 7]);
  assert.match(await assertPaysAsShown(desk, ['--yes']), /Restored the arena/);
  assert.equal((await desk.script(STATUS)).status, 0);
});

test("killed while the arena's transaction waits, it finishes the next time with that arena", async () => {
  const desk = await startDesk({ rentRate: 1_000 });
  const kill = new AbortController();
  let held: (() => Promise<unknown>) | undefined;
  const stopHolding = desk.relay.on('sendTransaction', ({ pass }) => {
    if (desk.relay.sent().length <= 5) return pass();
    held = pass;
    kill.abort();
    return 'drop';
  });
  assert.equal((await desk.script([...HOST, '--yes'], { signal: kill.signal })).status, null);
  stopHolding();

  // The first run's transaction lands at the worst moment: just ahead of the second's.
  desk.relay.on('sendTransaction', async ({ pass }) => held?.().then(pass) ?? 'drop', 1);
  const { status, stderr } = await desk.script([...HOST, '--yes']);
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stderr, /upload/i);
  const { transactions } = await desk.devnet.call<{ transactions: unknown[] }>('getTransactions', { startLedger: 1 });
  assert.equal(transactions.length, 2 + 7 + 12, "friendbot's two, five uploads, two deployments and the pools");
  assert.equal((await desk.script(STATUS)).status, 0);
});

test("a site on the first release's code has its status, is renewed on that code, and keeps its arena beside a new one", async () => {
  const desk = await startDesk({ rentRate: 1_000 });
  const first = join(desk.cli.dir, 'first');
  mkdirSync(first);
  for (const name of ['dots', 'connect_four', 'arena', 'chain_link']) {
    copyFileSync(firstWasmPath(name), join(first, `${name}.wasm`));
  }
  assert.equal((await desk.script([...HOST, '--yes', '--wasm-dir', first])).status, 0);
  const { arena, wasm } = configOf(desk).network;
  const released = JSON.parse(readSource('contracts/released-hashes.json')) as typeof RELEASED_HASHES;
  assert.deepEqual(wasm, { dots: released.dots[0], connectFour: released['connect-four'][0] });

  const { status, stdout } = await desk.script(STATUS);
  assert.deepEqual([status, stdout.match(/expires in/g)?.length], [0, 6]);
  assert.match((await desk.script([...HOST, '--yes'])).stderr, /from another source, token or build.*--wasm-dir/);
  await desk.devnet.advance({ ledgers: 100 * DAY_LEDGERS });
  await assertPaysAsShown(desk, ['--yes', '--wasm-dir', first]);
  assert.deepEqual([configOf(desk).network.arena, configOf(desk).network.wasm], [arena, wasm]);

  const chainLink = String(configOf(desk).network.chainLink);
  assert.match((await desk.script([...HOST, '--yes', '--token', chainLink])).stderr, /does not answer as a token/);
  const { arenaWasm } = configOf(desk).network;
  const lost = { arena: Asset.native().contractId(Networks.TESTNET), wasm };
  writeFileSync(
    configFile(desk),
    JSON.stringify({ version: 1, network: { ...configOf(desk).network, earlierArenas: [lost] } }),
  );
  const said = await assertPaysAsShown(desk, ['--yes', '--replace', '--wallet-connect', 'abc123']);
  assert.match(said, new RegExp(`no arena ${lost.arena}.*reset`));
  const { network } = configOf(desk);
  assert.notEqual(network.arena, arena);
  assert.deepEqual([network.earlierArenas, network.walletConnectProjectId], [[{ arena, arenaWasm, wasm }], 'abc123']);

  // It is renewed only while it holds tokens.
  await desk.devnet.advance({ ledgers: 100 * DAY_LEDGERS });
  assert.doesNotMatch((await desk.script(HOST)).stderr, /earlier/);
  const lumens = Asset.native().contractId(desk.devnet.passphrase);
  const transfer = ['transfer', '--from', 'owner', '--to', arena, '--amount', '1'];
  await desk.cli.run('contract', 'invoke', '--id', lumens, '--source', 'owner', '--', ...transfer);
  assert.match(await assertPaysAsShown(desk, ['--yes']), /Extended earlier arena\.wasm[^]*Extended an earlier arena/);
  assert.equal((await desk.script(STATUS)).stdout.match(/earlier arena\S* +expires in 120\.0/g)?.length, 2);
});

test("a later run takes the token from the site's arena, even an archived one", async () => {
  const desk = await startDesk({ rentRate: 1_000 });
  const asset = `CHIP:${await desk.cli.fund('issuer')}`;
  const token = await desk.cli.run('contract', 'asset', 'deploy', '--source', 'issuer', '--asset', asset);
  assert.equal((await desk.script([...HOST, '--yes', '--token', token])).status, 0);
  const { arena } = configOf(desk).network;
  await desk.devnet.advance({ ledgers: 121 * DAY_LEDGERS });
  assert.match(await assertPaysAsShown(desk, ['--yes']), /Restored the arena/);
  assert.equal(configOf(desk).network.arena, arena);
});

test('a wrong folder, option or balance is refused before anything is paid', async (t) => {
  const desk = await startDesk({ rentRate: 1_000_000 });
  async function assertRefuses(options: string[], why: RegExp): Promise<void> {
    const { status, stderr } = await desk.script([...HOST, '--yes', ...options]);
    assert.equal(status, 1);
    assert.match(stderr, why);
  }
  await assertRefuses([], /can spend only 9999\.00 XLM/);
  await assertRefuses(['--days', '181'], /--days must be from 1 to 180/);
  await assertRefuses(['--token', 'USDC'], /not a contract's address/);
  await assertRefuses(['--token', Asset.native().contractId(Networks.TESTNET)], /is not on this network/);
  await assertRefuses(['--wallet-connect', 'not an id'], /no valid “walletConnectProjectId”/);
  const other = await startRelay(desk.devnet);
  t.after(() => other.stop());
  other.on('getNetwork', async ({ pass }) => ({ ...(await pass()), passphrase: Networks.TESTNET }));
  await assertRefuses(['--public-rpc', other.url], /serves another network/);
  await assertRefuses(['extra'], /usage: host\.sh/);

  mkdirSync(join(desk.cli.dir, 'my site'));
  writeFileSync(join(desk.cli.dir, 'my site/index.html'), 'my own page');
  await assertRefuses([], /is not empty/);
  writeFileSync(configFile(desk), JSON.stringify({ version: 1, theme: 'of another site' }));
  await assertRefuses([], /index\.html is not this app's/);
  assert.equal(readFileSync(join(desk.cli.dir, 'my site/index.html'), 'utf8'), 'my own page');
  writeFileSync(configFile(desk), JSON.stringify({ version: 1, network: { passphrase: 'Another' } }));
  await assertRefuses([], /the site of another network/);
  writeFileSync(
    configFile(desk),
    JSON.stringify({ version: 1, network: { passphrase: desk.devnet.passphrase, arena: 'COLD' } }),
  );
  await assertRefuses([], /has the arena COLD, from another source/);
  assert.deepEqual(desk.relay.sent(), []);
});
