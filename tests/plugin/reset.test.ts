// A network that is reset under the same passphrase, while the plugin has state from before.

import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';

import { wasmPath } from '../support/paths.ts';
import { startPlugin } from './support/plugin.ts';

const NEW = `new -s alice --opponent bob --size 3 --wasm ${wasmPath('dots')}`;

// With no state file, a restart is a reset.
const plugin = await startPlugin({ stateFile: undefined });
const { cli, devnet, relay, viaRelay } = plugin;

test('outbox entries and a list of games from before a reset are named, kept, and not believed', async () => {
  const old = await plugin.run(NEW);
  assert.match(await plugin.run('games alice'), new RegExp(old));
  const games = join(cli.dir, 'config/stellar/dots/games');
  const list = join(games, ...(await readdir(games)), `${plugin.alice}.json`);
  const listed = await readFile(list, 'utf8');

  // One entry is proved to have gone through, and the other is in doubt.
  await plugin.killAt('sendTransaction', NEW, ({ pass }) => pass());
  const dead = /gave (C\w+)/.exec(await plugin.run('pending -s alice --settle'))?.[1];
  await plugin.killAt('sendTransaction', `resign ${old} -s alice`);
  const bot = plugin.start(`autoplay ${old} -s bob`);
  await bot.see(/plays for/);

  await devnet.restart();
  for (const name of ['alice', 'bob']) await cli.run('keys', 'fund', name);
  assert.equal(await bot.finished(), 1, bot.output);

  relay.reset();
  const { status, stdout, stderr } = await plugin.attempt(`${NEW} ${viaRelay}`);
  const made = stdout.trim();
  assert.deepEqual([status, made === dead, relay.sent().length], [0, false, 2], stderr);
  assert.match(stderr, /^Earlier: The resign transaction .* was sent before this network was reset/);
  assert.equal((await plugin.attempt(`resign ${made} -s alice`)).stderr, '');
  const { hash, elsewhere } = JSON.parse(await plugin.run('pending -s alice --settle --json')) as Record<
    string,
    unknown
  >;
  assert.equal(elsewhere, true);
  await plugin.run(`pending -s alice --forget ${String(hash)}`);

  const anew = await plugin.attempt('games alice');
  assert.ok(anew.stderr.startsWith(`${list} is from before this network was reset`), anew.stderr);
  assert.deepEqual(anew.stdout.match(/^C\w{55}$/gm), [made]);
  assert.deepEqual([(await plugin.attempt('games alice')).stderr, await readFile(list, 'utf8')], ['', listed]);
});
