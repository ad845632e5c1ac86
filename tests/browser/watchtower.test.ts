// A winner who leaves for good is paid all the same.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createClient } from 'dots-and-boxes-client';

import { following, seeing } from '../client/support/instant.ts';
import { XLM } from '../client/support/world.ts';
import { hoard, mapStore } from '../support/channel.ts';
import { startCommand } from '../watchtower/support.ts';
import { playMove } from './support/board.ts';
import { see } from './support/browser.ts';
import { stakedForThisFile } from './support/staked.ts';

const STAKE = 50n * XLM;

const { site, devnet, ledger, arena, funded, phoneOf, stored } = await stakedForThisFile();
const settings = { rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase, pollMilliseconds: 100 };
const relays = [devnet.relayUrl];

test("the winner's page closes before it can post, the loser posts an old log, and the watchtower gets her paid", async (t) => {
  const [alice, bob, operator] = await Promise.all([funded(), funded(), funded()]);
  const watchtower = startCommand(t, operator, `${site.url}config.json`);
  const terms = {
    game: 'connect-four',
    stake: STAKE,
    moveSeconds: 120,
    expiresAt: ledger.network.now() + 3600,
  } as const;
  const address = await arena.accept(await arena.challenge(terms, alice), bob);
  async function advanceToDeadline(seconds: number): Promise<void> {
    const { closeTime } = await devnet.advance({ ledgers: 1 });
    await devnet.advance({ seconds: ((await stored(address)).deadline ?? NaN) + seconds - closeTime, ledgers: 1 });
  }

  const page = await phoneOf(alice, `match/${address}`);
  const store = mapStore();
  const cheat = await createClient({ ...settings, relays, signer: bob, channelStore: store });
  const his = following(t, await cheat.join(address));
  const spectator = following(t, await (await createClient({ ...settings, relays })).join(address));
  await see(page, 'Moves are instant.');

  for (const column of [0, 1]) {
    await playMove(page, column);
    await seeing(2 * column + 1, his);
    await his.play(column);
  }
  await playMove(page, 2);
  await seeing(5, his);
  const postOldLog = hoard(store, address);
  await his.play(2);
  await seeing(6, spectator);
  // He will not countersign, and nothing more of hers reaches the network.
  his.instant?.close();
  await page.route('**/rpc', (route) =>
    route.request().postData()?.includes('sendTransaction') ? route.abort() : route.continue(),
  );
  await playMove(page, 3);
  await seeing(7, spectator);
  await page.context().close();

  await postOldLog(cheat, bob, [2]);
  const { moves, turn } = await stored(address);
  assert.deepEqual([moves.length, turn], [6, 0], 'on chain she is now the one who would lose on time');
  await watchtower.says(`${address}: watching, with 50 XLM from each player`);
  await advanceToDeadline(-70);
  await watchtower.says(`${address}: posted the best signed log`);
  await advanceToDeadline(31);
  await watchtower.says(`${address}: settled in the arena`);

  const credits = await Promise.all([alice, bob].map(async (key) => (await arena.getPlayer(key.publicKey())).credit));
  assert.deepEqual(credits, [2n * STAKE, 0n]);
  assert.equal(await arena.withdraw(alice), 2n * STAKE);
});
