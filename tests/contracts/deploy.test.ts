import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';

import { startReader } from '../support/pages.ts';

const cli = await startReader();
await Promise.all([cli.fund('alice'), cli.fund('bob')]);

const PLAYERS = ['--player_one', 'alice', '--player_two', 'bob'];

async function deploy(...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)('scripts/deploy.sh', args, { cwd: cli.dir, env: cli.env });
  return stdout.trim();
}

test("a constructor's refusal is given by name", async () => {
  const tooLarge = deploy('local', 'alice', 'dots', '--grid_size', '33', '--match_id', 'x', ...PLAYERS);
  await assert.rejects(tooLarge, { stderr: /^error: the contract refused: InvalidGridSize \(#203\)\n$/m });
  const tooQuick = deploy('local', 'alice', 'connect-four', '--move_seconds', '5', ...PLAYERS);
  await assert.rejects(tooQuick, { stderr: /^error: the contract refused: InvalidClock \(#107\)\n$/m });
});

test('a wrong command says what is wrong', async () => {
  await assert.rejects(deploy('local'), { stderr: /usage: deploy\.sh NETWORK SOURCE/ });
  await assert.rejects(deploy('local', 'alice', '../dots'), { stderr: /unknown contract: \.\.\/dots/ });
  await assert.rejects(deploy('local', 'nobody', 'chain-link'), { stderr: /nobody/ });
});

test('a match id stays text', async () => {
  const id = 'a b; $(touch x) *';
  const match = await deploy('local', 'alice', 'dots', '--grid_size', '2', '--match_id', id, ...PLAYERS);
  const state = await cli.run('contract', 'invoke', '--id', match, '--source', 'alice', '--', 'get_state');
  assert.equal((JSON.parse(state) as { match_id: string }).match_id, id);
});

test("a constructor's enum and optional arguments arrive as typed", async () => {
  const terms = ['--grid_size', '3', '--grid_rows', '4', '--mode', 'Characters', '--move_seconds', '60', ...PLAYERS];
  const match = await deploy('local', 'alice', 'wild-dots', ...terms);
  const state = await cli.run('contract', 'invoke', '--id', match, '--source', 'alice', '--', 'get_state');
  const { height, mode, table } = JSON.parse(state) as { height: number; mode: string; table: Record<string, unknown> };
  assert.deepEqual([height, mode, table.move_seconds, table.ranked], [4, 'Characters', 60, false]);
});

test('the source may be a secret key, or an address whose key a variable names', async () => {
  const [secret, address] = [await cli.run('keys', 'secret', 'alice'), await cli.run('keys', 'address', 'alice')];
  assert.match(await deploy('local', secret, 'connect-four', ...PLAYERS), /^C\w{55}$/);

  const command = ['local', address, 'connect-four', ...PLAYERS];
  await assert.rejects(deploy(...command), { stderr: /did not sign/ });
  const env = { ...cli.env, STELLAR_SIGN_WITH_KEY: 'alice' };
  const { stdout } = await promisify(execFile)('scripts/deploy.sh', command, { cwd: cli.dir, env });
  assert.match(stdout, /^C\w{55}$/m);
});
