// What Stellar's RPC may do to a transaction, and what an archived match costs.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { xdr } from '@stellar/stellar-sdk';

import { startPlugin } from './support/plugin.ts';
import type { Answer } from './support/relay.ts';

const PERSISTENT_LEDGERS = 2_073_600;

const plugin = await startPlugin();
const { devnet, relay, viaRelay } = plugin;

/** Handles the first `sendTransaction` in its own way, and passes everything else. */
function onFirstSending(handle: (pass: () => Promise<Answer>) => Promise<Answer>): void {
  relay.intercept(({ method }, pass) => (method === 'sendTransaction' && relay.sent.length === 1 ? handle(pass) : pass()));
}

async function loseTheAnswer(pass: () => Promise<Answer>): Promise<Answer> {
  await pass();
  throw new Error('the connection is cut');
}

async function moveOnce(match: string): Promise<void> {
  await plugin.run(`move ${match} 0,0r -s alice ${viaRelay}`);
  assert.deepEqual((await plugin.state(match)).moves, [[[0, 0], [1, 0]]]);
}

test('after TRY_AGAIN_LATER the same transaction is sent again', async () => {
  const match = await plugin.newMatch('--size 3');
  const result = { status: 'TRY_AGAIN_LATER', hash: '0'.repeat(64), latestLedger: 1, latestLedgerCloseTime: '1' };
  onFirstSending(() => Promise.resolve({ result }));
  await moveOnce(match);
  assert.ok(relay.sent.length >= 2);
  assert.equal(new Set(relay.sent).size, 1);
});

test('a transaction whose answer was lost is recognised, however long ago it applied', async () => {
  for (const ledgers of [1, 20]) {
    const match = await plugin.newMatch('--size 3');
    onFirstSending((pass) => loseTheAnswer(pass).finally(() => devnet.advance({ ledgers })));
    await moveOnce(match);
    assert.equal(new Set(relay.sent).size, 1);
  }
});

test('an error while waiting for the verdict is not taken for a refusal', async () => {
  const match = await plugin.newMatch('--size 3');
  const error = { code: -32602, message: 'an error that the plugin has never heard of' };
  relay.intercept(({ method }, pass) =>
    method === 'getTransaction' && relay.sent.length === 1 ? Promise.resolve({ error }) : pass(),
  );
  await moveOnce(match);
  assert.equal(new Set(relay.sent).size, 1);
});

test('a server that lags does not show the board as it was before the move', async () => {
  const match = await plugin.newMatch('--size 3');
  let before: Answer | undefined;
  relay.intercept(async ({ method }, pass) => {
    if (method !== 'simulateTransaction') return pass();
    if (before && relay.sent.length > 0) return before;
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
  relay.intercept(async (_, pass) => {
    const answer = await pass();
    const [call] = (answer.result?.results ?? []) as { auth?: string[] }[];
    if (call?.auth) call.auth = call.auth.map(withSubCall);
    return answer;
  });
  const { status, stderr } = await plugin.attempt(`move ${match} 0,0r -s alice ${viaRelay}`);
  assert.deepEqual([status, relay.sent], [1, []]);
  assert.match(stderr, /Nothing was signed/);
});

test('a transaction whose sequence number was taken is built again', async () => {
  const [match, other] = [await plugin.newMatch('--size 3'), await plugin.newMatch('--size 3')];
  const overtaking = Promise.withResolvers<undefined>();
  relay.intercept(async ({ method }, pass) => {
    if (method !== 'sendTransaction') return pass();
    if (relay.sent.length === 1) overtaking.resolve(plugin.playTurns(other, ['1,1r']).then(() => undefined));
    await overtaking.promise;
    return pass();
  });
  await moveOnce(match);
  assert.equal(new Set(relay.sent).size, 2);
});

test('a deployment whose answer was lost is found, not paid for twice', async () => {
  await plugin.newMatch('--size 3');
  onFirstSending(loseTheAnswer);
  const match = await plugin.newMatch(`--size 3 ${viaRelay}`);
  assert.equal(relay.sent.length, 1);
  assert.equal((await plugin.state(match)).status, 1);
});

test('a server that hangs up, or is not ready, has its own exit status', async () => {
  const match = await plugin.newMatch('--size 3');
  const hangUp = (): Promise<Answer> => Promise.reject(new Error('the connection is cut'));
  const notReady = (): Promise<Answer> => Promise.resolve({ error: { code: -32603, message: 'not ready' } });
  for (const handler of [hangUp, notReady]) {
    relay.intercept(handler);
    const { status, stderr } = await plugin.attempt(`show ${match} ${viaRelay}`);
    assert.equal(status, 4, stderr);
  }
});

test('an archived match is read for free, and restored only within --max-fee', async () => {
  const match = await plugin.newMatch('--size 3');
  await devnet.advance({ ledgers: 2 * PERSISTENT_LEDGERS });
  relay.intercept();
  assert.match(await plugin.run(`show ${match} ${viaRelay}`), /alice to move\.$/);
  const { status, stderr } = await plugin.attempt(`move ${match} 0,0r -s alice ${viaRelay}`);
  assert.deepEqual([status, relay.sent], [1, []]);

  const [advice = ''] = /--max-fee \d+/.exec(stderr) ?? assert.fail(stderr);
  await plugin.run(`move ${match} 0,0r -s alice ${advice}`);
  await plugin.run(`move ${match} 1,0r -s bob --max-fee 1`);
  assert.equal((await plugin.state(match)).move_count, 2);
});
