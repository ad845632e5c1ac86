// A winner who leaves for good is paid all the same.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { createClient } from 'dots-and-boxes-client';
import { openArena } from 'dots-and-boxes-client/arena';

import { following, seeing } from '../client/support/instant.ts';
import { XLM } from '../client/support/world.ts';
import { hoard, mapStore } from '../support/channel.ts';
import { startCommand } from '../watchtower/support.ts';
import { playMove } from './support/board.ts';
import { see } from './support/browser.ts';
import { forThisFile } from './support/fixture.ts';
import { startChainSite } from './support/site.ts';

const STAKE = 50n * XLM;

const { site, browser } = await forThisFile(startChainSite());
const { devnet } = site;
const settings = { rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase, pollMilliseconds: 100 };
const relays = [devnet.relayUrl];
const ledger = await createClient(settings);
const token = await site.cli.run('contract', 'id', 'asset', '--asset', 'native');
const games = { dots_wasm: site.wasm.dots, connect_four_wasm: site.wasm.connectFour };
const arena = await openArena(ledger.network, await site.deploy('arena', { token, ...games }));
await site.configure({ arena: arena.address, relays });

async function funded(): Promise<Keypair> {
  const key = Keypair.random();
  await ledger.network.requestAirdrop(key.publicKey());
  return key;
}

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
  const onChain = async () => (await ledger.join(address)).state;
  async function advanceToDeadline(seconds: number): Promise<void> {
    const { closeTime } = await devnet.advance({ ledgers: 1 });
    await devnet.advance({ seconds: ((await onChain()).deadline ?? NaN) + seconds - closeTime, ledgers: 1 });
  }

  const account = JSON.stringify({ version: 1, kind: 'built-in', builtInSecret: alice.secret() });
  const stored = JSON.stringify({ [`dots-and-boxes:account:${devnet.passphrase}`]: account });
  const page = await browser.open(`${site.url}#/match/${address}`, {
    prepare: (opened) => opened.addInitScript(`Object.assign(localStorage, ${stored})`),
  });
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
  const { moves, turn } = await onChain();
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
