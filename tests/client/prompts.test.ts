// A wallet that never answers.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { Wallet } from 'dots-and-boxes-client';

import { withPromptTimeout, PROMPT_SECONDS } from '../../web/client/src/network/prompt.ts';
import { ledgerOf } from '../support/faults.ts';
import { fails } from './support/asserts.ts';
import { walletOf } from './support/wallet.ts';
import { CONNECT_FOUR, startWorld, XLM } from './support/world.ts';

const world = await startWorld();

/** Its first prompt stays open until `approve` is called. */
function slowWallet(): { signer: Wallet; opened: Promise<unknown>; approve: () => void } {
  const wallet = walletOf(world.alice);
  const [opening, approval] = [Promise.withResolvers<undefined>(), Promise.withResolvers<undefined>()];
  let prompts = 0;
  const signTransaction: Wallet['signTransaction'] = async (...args) => {
    opening.resolve(undefined);
    if (prompts++ === 0) await approval.promise;
    return wallet.signTransaction(...args);
  };
  return {
    signer: { ...wallet, signTransaction },
    opened: opening.promise,
    approve: () => approval.resolve(undefined),
  };
}

test('a prompt can be cancelled, and an approval that comes later sends nothing', async () => {
  const [{ signer, opened, approve }, stop, news] = [slowWallet(), new AbortController(), await ledgerOf(world.devnet)];
  const key = (await world.client({ signer })).sessionKey();
  const funding = key.fund(5n * XLM, signer, { signal: stop.signal });
  await opened;
  stop.abort();
  await fails(funding, 'signature-rejected', /cancelled/);
  approve();
  await key.fund(XLM);
  assert.deepEqual([await key.balance(), (await news()).length], [XLM, 1]);
});

test('a prompt times out', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const waiting = withPromptTimeout(() => new Promise(() => undefined));
  t.mock.timers.tick(PROMPT_SECONDS * 1000);
  await assert.rejects(waiting, { kind: 'signature-rejected', message: /did not answer in time/ });
});

test('an open prompt holds up neither its match nor its account, and counts once when it is answered', async () => {
  const [{ signer, opened, approve }, [{ address }]] = [slowWallet(), await world.match(CONNECT_FOUR)];
  const [hers, news] = [await (await world.client({ signer })).join(address), await ledgerOf(world.devnet)];
  const resigning = hers.resign(0);
  await opened;
  assert.deepEqual((await hers.play(3)).moves, [3]);
  approve();
  assert.equal((await resigning).status, 'won');
  assert.deepEqual(
    (await news()).map(({ what }) => what),
    ['drop_piece', 'resign'],
  );
});
