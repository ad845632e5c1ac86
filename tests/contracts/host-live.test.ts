// What host.sh does for live games: the arena's pools, and a site with only a relay.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';

import { Keypair } from '@stellar/stellar-sdk';
import { connect } from 'dots-and-boxes-client';
import { type Arena, openArena } from 'dots-and-boxes-client/arena';
import { parseSiteConfig, parseSiteRelays } from 'dots-and-boxes-client/site-config';

import { ROOT } from '../support/paths.ts';
import { type Desk, startDesk } from './support/operator.ts';

const HOST = ['host.sh', 'mine', 'owner', 'site', '--yes'];
const STATUS = ['host.sh', 'mine', 'site', '--status'];
const DAY_LEDGERS = 17_280;
const GAMES = ['dots', 'connect-four'] as const;
const BOARDS = [{ game: 'dots', gridSize: 4 }, { game: 'dots', gridSize: 6 }, { game: 'connect-four' }] as const;

const configOf = ({ cli }: Pick<Desk, 'cli'>): unknown =>
  JSON.parse(readFileSync(join(cli.dir, 'site/config.json'), 'utf8'));

async function arenaOf({ devnet, cli }: Pick<Desk, 'devnet' | 'cli'>): Promise<Arena> {
  const network = await connect({ rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase, outboxStore: 'memory' });
  return openArena(network, parseSiteConfig(configOf({ cli }), GAMES)?.arena ?? '');
}

/** Gives what it said, and holds it to its total. */
async function host(desk: Desk, ...options: string[]): Promise<string> {
  const before = await desk.balance();
  const { status, stderr } = await desk.script([...HOST, ...options]);
  assert.equal(status, 0, stderr);
  const paid = Number(before - (await desk.balance())) / 1e7;
  assert.ok(paid <= Number(/Total, at most +(\S+)/.exec(stderr)?.[1] ?? 0), stderr);
  return stderr;
}

test('it stocks the pools, enlarges them, remembers their size, and renews only its own matches', async () => {
  const desk = await startDesk();
  const { devnet } = desk;
  assert.match((await desk.script([...HOST, '--pool', '1.5'])).stderr, /--pool.* from 0 to 1000/);
  assert.equal((await host(desk, '--pool', '1')).match(/^pool, .* add 1 /gm)?.length, 3);
  assert.equal((await host(desk, '--pool', '2')).match(/^pool, .* add 1 /gm)?.length, 3);
  assert.doesNotMatch(await host(desk), /Total/);

  const arena = await arenaOf(desk);
  await desk.cli.fund('stranger');
  const stranger = Keypair.fromSecret(await desk.cli.run('keys', 'secret', 'stranger'));
  await arena.addMatch(BOARDS[2], 2, stranger);
  const stocked = await desk.script(STATUS);
  assert.deepEqual(
    [stocked.status, stocked.stdout.match(/2 of 2 matches, 2 free; renew within 92\.0 days/g)?.length],
    [0, 3],
  );

  await devnet.advance({ ledgers: 95 * DAY_LEDGERS });
  const lapsed = await desk.script(STATUS);
  assert.deepEqual([lapsed.status, lapsed.stdout.match(/0 free; 2 to renew now/g)?.length], [1, 3]);
  assert.equal((await host(desk, '--days', '20')).match(/^pool, .* renew 2 /gm)?.length, 3);
  const pools = await Promise.all(BOARDS.map((board) => arena.getPool(board)));
  assert.deepEqual(
    pools.map(({ matches }) => matches.map(({ needsRenewal }) => needsRenewal)),
    [
      [false, false],
      [false, false],
      [false, false, true],
    ],
  );
  assert.equal((await desk.script(STATUS)).status, 0);
});

test('a site with only a relay asks no network, and keeps its relay when it gains one', async () => {
  const desk = await startDesk({ rentRate: 1_000 });
  const relay = 'wss://a.example/';
  for (const [options, why] of [
    [[], /usage: host\.sh/],
    [['--relay', ''], /needs a relay/],
    [['--relay', 'https://a.example'], /Relay 1 is not/],
    [['--relay', relay, '--pool', '2'], /usage: host\.sh/],
  ] as const) {
    const { status, stderr } = await desk.script(['host.sh', 'site', ...options]);
    assert.match(stderr, why);
    assert.deepEqual([status, existsSync(join(desk.cli.dir, 'site'))], [1, false]);
  }

  desk.relay.reset();
  for (const options of [['--relay', relay], []]) {
    assert.match((await desk.script(['host.sh', 'site', ...options])).stderr, /Paid nothing\. site is ready to host/);
    assert.deepEqual(configOf(desk), { version: 1, relays: [relay] });
  }
  assert.deepEqual([desk.relay.seen, existsSync(join(desk.cli.dir, 'site/index.html'))], [[], true]);
  assert.deepEqual(
    [parseSiteConfig(configOf(desk), GAMES), parseSiteRelays(configOf(desk), GAMES)],
    [undefined, [relay]],
  );

  assert.doesNotMatch(await host(desk, '--pool', '0'), /pool/);
  assert.deepEqual(Object.keys(configOf(desk) as object), ['version', 'network']);
  assert.deepEqual(parseSiteRelays(configOf(desk), GAMES), [relay]);
  assert.match((await desk.script(['host.sh', 'site', '--relay', relay])).stderr, /is the site of a network/);
});

test('the site of `make play` has its pools', async () => {
  const { devnet, cli } = await startDesk();
  const program = [join(ROOT, 'scripts/operator/play.ts'), devnet.url, devnet.passphrase, 'site', 'key'];
  await promisify(execFile)(process.execPath, program, { cwd: cli.dir });
  const arena = await arenaOf({ devnet, cli });
  for (const board of BOARDS) assert.equal((await arena.getPool(board)).size, 8);
});
