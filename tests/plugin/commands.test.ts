// The one-shot commands, on both games.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { wasmPath } from '../support/paths.ts';
import { startPlugin, type State } from './support/plugin.ts';

const plugin = await startPlugin();

async function assertFails(status: number, message: string, words: string, ...more: string[]): Promise<void> {
  const finished = await plugin.attempt(words, ...more);
  assert.deepEqual([finished.status, finished.stderr.trim(), finished.stdout], [status, `error: ${message}`, '']);
}

test('a Dots match is made, played, shown, exported and solved', async () => {
  const title = '--x "$(y)" \\ é';
  const address = await plugin.run(
    'new -s bob --opponent alice --second --size 3x2 --alias friday',
    `--match-id=${title}`,
    `--wasm=${wasmPath('dots')}`,
  );
  assert.equal(await plugin.cli.run('contract', 'alias', 'show', 'friday'), address);
  await plugin.playTurns('friday', ['0,0r', 'B1-C1', 'A2 to B2', '[[1, 1], [2, 1]]', 'a1d']);
  assert.match(await plugin.run('show friday'), /^ 1 {2}•───•───•\n {4}║\n[^]*X alice {2}0 squares[^]*bob to move\.$/m);
  assert.equal(await plugin.run('hint friday'), 'B1-B2 C1-C2');
  await plugin.run('export friday --output friday.json');
  assert.match(await plugin.run('export friday --output -'), /^\{\n {2}"version": 1,/);
  assert.equal(await plugin.run('solve friday.json --json'), '{"value": 2, "best": [[[1,0],[1,1]]]}');

  plugin.relay.reset();
  const end = JSON.parse(await plugin.run(`move friday take -s bob --json ${plugin.viaRelay}`)) as State;
  assert.equal(plugin.relay.count('sendTransaction'), 1);
  assert.deepEqual([end.score, end.match_id, end.players], [[0, 2], title, [plugin.alice, plugin.bob]]);
  assert.equal(
    await plugin.cli.run('contract', 'invoke', '--id=friday', '-s=bob', '--', 'get_winner'),
    `"${plugin.bob}"`,
  );
});

test('refusals come in words, with their own exit status', async () => {
  const match = await plugin.newMatch('--game connect-four');
  await plugin.cli.fund('carol');
  await assertFails(3, "It is the other player's turn.", `move ${match} 3 -s bob`);
  await assertFails(3, 'Only a player of this match may do that.', `move ${match} 3 -s carol`);
  await assertFails(3, '7: Columns run from a to g. Bare numbers count from 0, so g is 6.', `move ${match} 7 -s alice`);
  await assertFails(3, 'This match has no clock.', `claim ${match} -s alice`);
  await assertFails(1, 'Say who signs: add --source NAME, or run `stellar keys use NAME`.', `resign ${match}`);
  await assertFails(1, 'native is another kind of contract.', 'show native');
  const keyless = 'Only an identity with a secret can sign. Give its name, from `stellar keys ls`.';
  await assertFails(1, keyless, `resign ${match} -s ${plugin.alice}`);
  await plugin.cli.run('keys', 'generate', 'poor');
  await assertFails(
    1,
    'That account is not on this network. Fund it: stellar keys fund NAME',
    `resign ${match} -s poor`,
  );
  assert.equal((await plugin.state(match)).revision, 0);
});

test("a constructor's refusal comes in words, and so does the wrong Wasm", async () => {
  await assertFails(3, 'The two players must differ.', 'new -s alice --opponent alice');
  await assertFails(3, 'A match id has at most 64 bytes.', `new -s alice --opponent bob --match-id ${'x'.repeat(65)}`);
  const wrong = 'That Wasm is not the Dots and Boxes contract. Check it and --game.';
  await assertFails(1, wrong, 'new -s alice --opponent bob --wasm', wasmPath('connect-four'));
  await assertFails(1, 'That file is not Wasm.', 'new -s alice --opponent bob --wasm', import.meta.filename);
  const unknown = 'This network has no code with that hash. Upload it with --wasm FILE.';
  await assertFails(1, unknown, `new -s alice --opponent bob --wasm-hash ${'1'.repeat(64)}`);
});

test('a match is made from a hash, on a named network, by the default identity', async () => {
  const { cli, devnet, relay } = plugin;
  const hash = await cli.run('contract', 'info', 'hash', '--id', await plugin.newMatch('--size 2'));
  await cli.run('network', 'add', 'mine', '--rpc-url', relay.url, '--network-passphrase', devnet.passphrase);
  await cli.run('keys', 'use', 'bob');
  relay.reset();
  const made = await plugin.run(`new --network mine --wasm-hash ${hash} --opponent ${plugin.alice} --json`);
  await cli.run('keys', 'unset');
  assert.equal(relay.count('sendTransaction'), 1);
  const { address } = JSON.parse(made) as { address: string };
  assert.deepEqual((await plugin.state(address)).players, [plugin.bob, plugin.alice]);
});

test("the clock is the ledger's, and `watch` follows a match to a claimed timeout", async () => {
  const match = await plugin.newMatch('--game connect-four --clock 2h --ranked');
  const watcher = plugin.start(`watch ${match} --json --poll 200ms`);
  await watcher.see(/"move_count":0/);
  await plugin.playTurns(match, ['3', '4']);
  await watcher.see(/"move_count":2/);
  await plugin.devnet.advance({ seconds: 3_601 });
  assert.match(await plugin.run(`show ${match}`), /2h a move · ranked[^]*alice to move, 5\dm( \d+s)? left\.$/);
  await assertFails(3, 'The deadline has not passed yet.', `claim ${match} -s bob`);

  await plugin.devnet.advance({ seconds: 3_600 });
  assert.match(await plugin.run(`show ${match}`), /alice is out of time/);
  assert.match(await plugin.run(`claim ${match} -s bob`), /bob wins on time\.$/);
  await watcher.see(/"reason":"Timeout"/);
  assert.equal(await watcher.finished(), 0);
});

test('offers are made, declined and accepted, and a resignation starts a series', async () => {
  const match = await plugin.newMatch('--size 3');
  assert.match(await plugin.run(`offer ${match} draw -s alice`), /alice offers a draw\./);
  await assertFails(3, 'There is no such offer.', `accept ${match} takeback -s bob`);
  assert.doesNotMatch(await plugin.run(`decline ${match} -s bob`), /offers/);
  await assertFails(3, 'There is no such offer.', `accept ${match} draw -s bob`);
  assert.match(await plugin.run(`resign ${match} -s alice`), /bob wins by resignation\.$/);
  await plugin.run(`offer ${match} rematch -s alice`);
  assert.match(await plugin.run(`accept ${match} rematch -s bob`), /Series: 0 to 1, 0 draws\nbob to move\.$/);
});

test('to offer what the opponent offers is to accept it, and the player on turn is warned', async () => {
  const match = await plugin.newMatch('--size 3');
  const offer = (kind: string, player: string) => plugin.attempt(`offer ${match} ${kind} -s ${player}`);
  assert.equal((await offer('draw', 'bob')).stderr, '');
  await plugin.run(`decline ${match} -s alice`);
  assert.match((await offer('draw', 'alice')).stderr, /your own move will void the offer/);
  const drawn = await offer('Draw', 'bob');
  assert.match(drawn.stderr, /so you accepted/);
  assert.match(drawn.stdout, /A draw, by agreement/);
  assert.equal((await offer('rematch', 'alice')).stderr, '');
  assert.match((await offer('rematch', 'bob')).stdout, /Series: 0 to 0, 1 draw\nbob to move/);
});
