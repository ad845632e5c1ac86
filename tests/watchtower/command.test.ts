// `dots-watchtower`, as an operator meets it. tests/client/packed.ts runs it from the tarball.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';

import { serve } from '../../web/app/scripts/serve.ts';
import { XLM } from '../client/support/world.ts';
import { until } from '../devnet/support/until.ts';
import { readSource } from '../support/paths.ts';
import { COMMAND, scratchText, startCommand, startTowerWorld } from './support.ts';

const world = await startTowerWorld();
const configFile = (change?: object): string => scratchText('config.json', JSON.stringify(world.config(change)));

function stateFiles(part: string): string[] {
  const state = process.env.XDG_STATE_HOME ?? '';
  const names = readdirSync(state, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => name.endsWith('.json') && name.includes(part)).map((name) => join(state, name));
}

function attempt(secret: string, ...args: string[]): Promise<{ code: unknown; printed: string }> {
  return new Promise((resolve) => {
    const env = { ...process.env, DOTS_WATCHTOWER_KEY: secret };
    execFile(process.execPath, [COMMAND, ...args], { env }, (error, stdout, stderr) => {
      resolve({ code: error?.code ?? 0, printed: error ? stderr : stdout });
    });
  });
}

test('its help names each cap and default that the manual does', async () => {
  const { code, printed } = await attempt('', '--help');
  const rows = [...readSource('docs/watchtower.md').matchAll(/^\| `(--[\w-]+) \w+` \| ([^|]*)\|/gm)];
  assert.deepEqual([code, rows.length], [0, 3]);
  for (const [, option = '', usual = ''] of rows) assert.match(printed, new RegExp(`${option} .*${usual.trim()}`));
});

test('what stops it from starting has a name, and no secret is repeated', async () => {
  const secret = (await world.fundedKey()).secret();
  const config = configFile();
  const cases: [key: string, args: string[], error: RegExp][] = [
    [secret, [config, secret], /\(bad-input\) Give the path or the URL of one config/],
    [secret, [config, `--key=${secret}`], /\(bad-input\) An option is unknown/],
    [secret, [secret], /\(not-found\) The site’s config.json cannot be read \(ENOENT\)/],
    ['', [config], /\(no-signer\) Put a funded account's secret key in DOTS_WATCHTOWER_KEY/],
    [secret.slice(1), [config], /\(bad-input\) That is not a secret key/],
    [secret, [scratchText('key', secret)], /\(bad-input\) The site’s config.json is not JSON/],
    [secret, [scratchText('long', ' '.repeat(300_000))], /\(bad-input\) .* longer than 256 KiB/],
    [secret, [`${world.devnet.url}/config.json`], /\(unreachable\) .* \(HTTP 404\)/],
    [secret, [configFile({ arena: secret })], /\(bad-input\) .* no valid “arena”/],
    [secret, [configFile({ relays: [] })], /\(bad-input\) .* names no “relays”/],
    [secret, [configFile({ passphrase: 'Another' })], /\(wrong-network\)/],
    [secret, [config, '--max-matches', '513'], /\(bad-input\) A watchtower watches from 1 to 512 matches/],
    [secret, [config, '--max-per-day', '0'], /\(bad-input\) --max-per-day: It must be more than 0/],
    [Keypair.random().secret(), [config], /\(unfunded\) The account G\w+ has no lumens/],
  ];
  for (const [key, args, error] of cases) {
    const { code, printed } = await attempt(key, ...args);
    assert.match(printed, new RegExp(`^error: ${error.source}.*\n$`));
    assert.deepEqual([code, printed.includes(secret.slice(8, 24))], [1, false]);
  }
});

test('after kill -9 it defends from its own files, with the relay gone', async (t) => {
  const key = await world.fundedKey();
  const site = await serve(dirname(configFile()), 0);
  t.after(() => site.close());
  const first = startCommand(t, key, `${site.url}config.json`);
  const match = await world.staked(10n * XLM);
  await match.say(7);
  await until('the log is saved', () => stateFiles(match.address.slice(0, 24)).length === 1);
  await first.kill();

  await world.devnet.cutNostr();
  t.after(() => world.devnet.restoreNostr());
  await match.post(6);
  await match.advanceToDeadline(-140);
  // As an editor on Windows saves them.
  const keyFile = scratchText('key', `\ufeff${key.secret()}\r\n`);
  const config = scratchText('config.json', `\ufeff${JSON.stringify(world.config())}\r\n`);
  const second = startCommand(t, Keypair.random(), config, '--key-file', keyFile);
  await second.says(/^\d{4}-\d\d-\d\dT[\d:]{8}Z C\w+: posted the best signed log/);
  await match.advanceToDeadline(31);
  await second.says(/no longer watched/);
  assert.equal((await world.arena.getPlayer(world.players[0])).credit, 20n * XLM);
  await until('the log is deleted', () => stateFiles(match.address.slice(0, 24)).length === 0);
});

test('it goes on from the sample of its files, and refuses a damaged budget without touching it', async (t) => {
  const key = Keypair.fromRawEd25519Seed(Buffer.alloc(32, 1));
  await world.host.network.requestAirdrop(key.publicKey());
  cpSync(join(import.meta.dirname, 'samples/state-v1'), process.env.XDG_STATE_HOME ?? '', { recursive: true });
  const files = (): string[] => stateFiles(`watchtower-${key.publicKey().slice(0, 24)}`);
  assert.equal(files().length, 2);
  // Its match is of another devnet, so it is looked for, and then forgotten.
  const tower = await world.tower(t, { key });
  await until('the match is forgotten', () => files().length === 1);
  await tower.stop();
  const [budget = ''] = files();
  assert.match(readFileSync(budget, 'utf8'), /"spent\\":[1-9]\d+,\\"matches\\":\{\}/);

  for (const damage of ['"{', '"{}"']) {
    writeFileSync(budget, damage);
    assert.match((await attempt(key.secret(), configFile())).printed, /^error: \(bad-save\) /);
    assert.equal(readFileSync(budget, 'utf8'), damage);
  }
});
