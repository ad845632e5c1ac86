// What Stellar's RPC may do to a transaction, and what an archived match costs.

import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';

import { xdr } from '@stellar/stellar-sdk';

import { RpcError } from '../support/devnet.ts';
import { type Fields, passThenDrop } from '../support/relay.ts';
import { scratchFile } from '../support/scratch.ts';
import { startPlugin } from './support/plugin.ts';

const PERSISTENT_LEDGERS = 2_073_600;

const plugin = await startPlugin();
const { devnet, relay, viaRelay } = plugin;

beforeEach(() => relay.reset());

async function moveOnce(match: string): Promise<void> {
  await plugin.run(`move ${match} 0,0r -s alice ${viaRelay}`);
  assert.deepEqual((await plugin.state(match)).moves, [
    [
      [0, 0],
      [1, 0],
    ],
  ]);
}

test('after TRY_AGAIN_LATER the same transaction is sent again', async () => {
  const match = await plugin.newMatch('--size 3');
  const result = { status: 'TRY_AGAIN_LATER', hash: '0'.repeat(64), latestLedger: 1, latestLedgerCloseTime: '1' };
  relay.on('sendTransaction', () => result, 1);
  await moveOnce(match);
  assert.ok(relay.count('sendTransaction') >= 2);
  assert.equal(relay.sent().length, 1);
});

test('a transaction whose answer was lost is recognised, however long ago it applied', async () => {
  for (const ledgers of [1, 20]) {
    const match = await plugin.newMatch('--size 3');
    relay.reset();
    relay.on(
      'sendTransaction',
      ({ pass }) =>
        pass()
          .then(() => devnet.advance({ ledgers }))
          .then(() => 'drop' as const),
      1,
    );
    await moveOnce(match);
    assert.equal(relay.sent().length, 1);
  }
});

test('an error while waiting for the verdict is not taken for a refusal', async () => {
  const match = await plugin.newMatch('--size 3');
  const error = new RpcError(-32602, 'an error that the plugin has never heard of');
  relay.on('getTransaction', ({ pass }) => (relay.count('sendTransaction') === 1 ? error : pass()));
  await moveOnce(match);
  assert.equal(relay.sent().length, 1);
});

test('a server that lags does not show the board as it was before the move', async () => {
  const match = await plugin.newMatch('--size 3');
  let before: Fields | undefined;
  relay.on('simulateTransaction', async ({ pass }) => {
    if (before && relay.sent().length > 0) return before;
    const answer = await pass();
    before ??= answer;
    return answer;
  });
  const { status, stdout, stderr } = await plugin.attempt(`move ${match} 0,0r -s alice ${viaRelay}`);
  assert.deepEqual([status, stdout], [0, '']);
  assert.match(stderr, /^Done, but .* The RPC server is behind the network/);
});

test("a move that would also act elsewhere in the player's name is not signed", async () => {
  const match = await plugin.newMatch('--size 3');
  const withSubCall = (encoded: string): string => {
    const { credentials, rootInvocation: root } = xdr.SorobanAuthorizationEntry.fromXdr(encoded, 'base64');
    const rootInvocation = new xdr.SorobanAuthorizedInvocation({ function: root.function, subInvocations: [root] });
    return new xdr.SorobanAuthorizationEntry({ credentials, rootInvocation }).toXdr('base64');
  };
  relay.on('simulateTransaction', async ({ pass }) => {
    const answer = await pass();
    const [call] = (answer.results ?? []) as { auth?: string[] }[];
    if (call?.auth) call.auth = call.auth.map(withSubCall);
    return answer;
  });
  const { status, stderr } = await plugin.attempt(`move ${match} 0,0r -s alice ${viaRelay}`);
  assert.deepEqual([status, relay.sent()], [1, []]);
  assert.match(stderr, /Nothing was signed/);
});

test('a transaction whose sequence number was taken is built again', async () => {
  const [match, other] = [await plugin.newMatch('--size 3'), await plugin.newMatch('--size 3')];
  // As from another machine, which does not queue with this one.
  const elsewhere = { DOTS_STATE_DIR: await scratchFile('state') };
  let overtaking: Promise<unknown> | undefined;
  relay.on('sendTransaction', async ({ pass }) => {
    await (overtaking ??= plugin.startAlone(`move ${other} 1,1r -s alice`, elsewhere).finished());
    return pass();
  });
  await moveOnce(match);
  assert.equal(relay.sent().length, 2);
});

test('a deployment whose answer was lost is found, not paid for twice', async () => {
  await plugin.newMatch('--size 3');
  relay.on('sendTransaction', passThenDrop, 1);
  const match = await plugin.newMatch(`--size 3 ${viaRelay}`);
  assert.equal(relay.sent().length, 1);
  assert.equal((await plugin.state(match)).status, 1);
});

test('a server that hangs up, or is not ready, has its own exit status', async () => {
  const match = await plugin.newMatch('--size 3');
  for (const answer of ['drop', new RpcError(-32603, 'not ready')] as const) {
    relay.reset();
    relay.on('*', () => answer);
    const { status, stderr } = await plugin.attempt(`show ${match} ${viaRelay}`);
    assert.equal(status, 4, stderr);
  }
});

test('an archived match is read for free, and restored only within --max-fee', async () => {
  const match = await plugin.newMatch('--size 3');
  await devnet.advance({ ledgers: 2 * PERSISTENT_LEDGERS });
  assert.match(await plugin.run(`show ${match} ${viaRelay}`), /alice to move\.$/);
  const { status, stderr } = await plugin.attempt(`move ${match} 0,0r -s alice ${viaRelay}`);
  assert.deepEqual([status, relay.sent()], [1, []]);

  const [advice = ''] = /--max-fee \d+/.exec(stderr) ?? assert.fail(stderr);
  await plugin.run(`move ${match} 0,0r -s alice ${advice}`);
  await plugin.run(`move ${match} 1,0r -s bob --max-fee 1`);
  assert.equal((await plugin.state(match)).move_count, 2);
});
