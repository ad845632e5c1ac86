// What the plugin reads of the CLI's settings, what it runs, and what it does to the user's files.

import assert from 'node:assert/strict';
import { chmod, copyFile, mkdir, readdir, readFile, rm, stat, symlink, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';

import { Transaction } from '@stellar/stellar-sdk';

import { PLUGIN_BINARY, wasmPath } from '../support/paths.ts';
import { startPlugin } from './support/plugin.ts';
import { type Running, start } from './support/running.ts';

const plugin = await startPlugin();
const { cli, devnet } = plugin;
const config = join(cli.dir, 'config/stellar');
await cli.run('network', 'add', 'mine', '--rpc-url', devnet.rpcUrl, '--network-passphrase', devnet.passphrase);

/** Puts a `stellar` on PATH that runs this line of shell before the real one. */
async function wrapCli(line: string): Promise<NodeJS.ProcessEnv> {
  const bin = join(cli.dir, 'wrapper');
  await mkdir(bin, { recursive: true });
  await writeFile(join(bin, 'stellar'), `#!/bin/sh\n${line}\nPATH=$REAL_PATH exec stellar "$@"\n`, { mode: 0o755 });
  return { PATH: `${bin}${delimiter}${cli.env.PATH ?? ''}`, REAL_PATH: cli.env.PATH };
}

test('a move by alias, identity and network runs the CLI twice at first, and then once', async () => {
  await plugin.newMatch('--game connect-four --clock 1h --alias counted');
  await rm(join(config, 'dots'), { recursive: true });
  const env = await wrapCli('echo "$1 $2" >>runs');
  const runs: string[] = [];
  let board = '';
  for (const player of ['alice', 'bob', 'alice']) {
    await writeFile(join(cli.dir, 'runs'), '');
    const move = plugin.startAlone(`move counted d --source ${player} --network mine`, env);
    assert.equal(await move.finished(), 0, move.output);
    runs.push(await readFile(join(cli.dir, 'runs'), 'utf8'));
    board = move.output;
  }
  assert.deepEqual(runs, ['keys address\ntx sign\n', 'keys address\ntx sign\n', 'tx sign\n']);
  assert.match(board, /X alice\nO bob\n/);
});

test('an identity that has changed signs as its new account, or not at all', async () => {
  const match = await plugin.newMatch('--game connect-four');
  const file = (name: string): string => join(config, `identity/${name}.toml`);
  await copyFile(file('alice'), file('me'));
  await plugin.run(`move ${match} a -s me`);
  await copyFile(file('bob'), file('me'));
  await plugin.run(`move ${match} b -s me`);

  const swapped = await wrapCli(`[ "$1" != tx ] || cp '${file('alice')}' '${file('me')}'`);
  const resign = plugin.startAlone(`resign ${match} -s me`, swapped);
  assert.deepEqual([await resign.finished(), (await plugin.state(match)).status], [1, 2]);
  assert.match(resign.output, /The identity me is no longer G\w+\. Nothing was sent\./);
  await rm(file('me'));
});

test('an identity that is slow to sign, as on a device, gets transactions that live longer and bid the most', async () => {
  await cli.fund('device');
  const match = await plugin.run('new -s device --opponent bob --game connect-four');
  const slowOnce = await wrapCli('[ -e confirmed ] || { sleep 11; : >confirmed; }');
  plugin.relay.reset();
  const first = plugin.startAlone(`move ${match} a -s device ${plugin.viaRelay}`, slowOnce);
  assert.deepEqual([await first.finished(), first.output.includes('made again with more time')], [0, true]);
  await plugin.run(`resign ${match} -s device ${plugin.viaRelay}`);

  const { closeTime } = await devnet.advance({});
  const livesLong = (envelope: string): boolean =>
    Number(new Transaction(envelope, devnet.passphrase).timeBounds?.maxTime) > closeTime + 60;
  assert.deepEqual(plugin.relay.sent().map(livesLong), [true, true]);
  for (const envelope of plugin.relay.sent()) {
    const { fee, ext } = new Transaction(envelope, devnet.passphrase).tx;
    assert.equal(fee - Number(ext.type === 'sorobanData' ? ext.value.resourceFee : 0), 1_000_000);
  }
});

test("--config-dir's identities, aliases and defaults are used, and not the usual folder's", async () => {
  const other = (...words: string[]): Promise<string> => cli.run(...words, '--config-dir', 'other');
  await other('keys', 'generate', 'carol');
  await other('keys', 'fund', 'carol');
  await other('keys', 'use', 'carol');
  await cli.run('keys', 'use', 'alice');
  const match = await plugin.run(
    `new --opponent ${plugin.bob} --alias elsewhere --config-dir other`,
    '--wasm',
    wasmPath('dots'),
  );
  await cli.run('keys', 'unset');
  assert.equal((await plugin.state(match)).players[0], await other('keys', 'address', 'carol'));
  assert.match(await plugin.run('show elsewhere --config-dir other'), /carol to move/);
  assert.match((await plugin.attempt('show elsewhere')).stderr, /neither a contract's address nor an alias/);
});

test('an alias that the CLI would refuse is refused before the match is paid for', async () => {
  plugin.relay.reset();
  const { status, stderr } = await plugin.attempt(`new -s alice --opponent bob --alias bob ${plugin.viaRelay}`);
  assert.deepEqual([status, plugin.relay.sent()], [1, []], stderr);
});

test('a stored file that cannot be read is named, and stays as it is', async () => {
  const match = await plugin.newMatch('--game connect-four --alias torn');
  for (const [name, words, status] of [
    ['dots/addresses/alice', `move ${match} d -s alice`, 0],
    ['contract-ids/torn.json', 'new -s alice --opponent bob --game connect-four --alias torn', 1],
    ['config.toml', `show ${match}`, 1],
  ] as const) {
    await writeFile(join(config, name), '{"ver');
    const running = plugin.startAlone(words);
    assert.deepEqual([await running.finished(), await readFile(join(config, name), 'utf8')], [status, '{"ver']);
    assert.ok(running.output.includes(`${name} is damaged`), running.output);
    await rm(join(config, name));
  }
});

test('a match whose id is not UTF-8 can be played', async () => {
  const built = await cli.run(
    ...['contract', 'deploy', '-s=alice', '--wasm', wasmPath('dots'), '--build-only', '--'],
    ...['--grid_size=3', '--player_one=alice', '--player_two=bob', '--match_id=caf?!'],
  );
  const bytes = Buffer.from(built, 'base64');
  bytes[bytes.indexOf('caf?!') + 3] = 0xe9;
  const simulated = await cli.run('tx', 'simulate', '-s=alice', bytes.toString('base64'));
  const sent = await cli.run('tx', 'send', await cli.run('tx', 'sign', '--sign-with-key=alice', simulated));
  const [, match = ''] = /"return_value":\s*\{\s*"address":\s*"(\w+)"/.exec(sent) ?? assert.fail(sent);
  assert.match(await plugin.run(`move ${match} A1r -s alice`), /^Dots and Boxes · caf\uFFFD!\n[^]*bob to move/);
});

test('a write that fails leaves the earlier file, and one that replaces a file says so', async () => {
  const match = await plugin.newMatch('--size 3');
  const folder = join(cli.dir, 'saves');
  await mkdir(folder);
  await writeFile(join(folder, 'game.json'), 'earlier');
  const onFullDisk = (words: string): Running =>
    start(cli, ['sh', '-c', 'trap "" XFSZ; ulimit -f 0; exec "$@"', 'sh', PLUGIN_BINARY, ...words.split(' ')]);
  for (const words of [
    `export ${match} -o saves/game.json`,
    `play ${match} -s alice --save saves/game.json`,
    'play --save saves/new.json',
  ]) {
    const failing = onFullDisk(words);
    assert.deepEqual(
      [await failing.finished(), failing.output.includes('Cannot write saves/')],
      [1, true],
      failing.output,
    );
    assert.deepEqual(
      [await readdir(folder), await readFile(join(folder, 'game.json'), 'utf8')],
      [['game.json'], 'earlier'],
    );
  }

  await chmod(join(folder, 'game.json'), 0o640);
  await symlink('game.json', join(folder, 'link.json'));
  assert.equal((await plugin.attempt(`export ${match} -o saves/link.json`)).stderr, 'Replaced saves/link.json.\n');
  assert.match(await readFile(join(folder, 'game.json'), 'utf8'), /"version": 1/);
  assert.equal((await stat(join(folder, 'game.json'))).mode & 0o777, 0o640);
});
