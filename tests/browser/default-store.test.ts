// A dApp that bundles the client and gives it no store. The app has stores of its own, so its tests do not show this.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import type { ChainMatch, Client } from 'dots-and-boxes-client';
import type * as BrowserStore from 'dots-and-boxes-client/browser-store';
import type { Page } from 'playwright-core';
import { build } from 'rolldown';

import { serve } from '../../web/app/scripts/serve.ts';
import { CLOCKED_DOTS, following, seeing } from '../client/support/instant.ts';
import { startWorld } from '../client/support/world.ts';
import { until } from '../devnet/support/until.ts';
import { scratchFolder } from '../support/scratch.ts';
import { forThisFile } from './support/fixture.ts';

declare const dApp: { store: typeof BrowserStore; client: Promise<Client>; match: ChainMatch };

const world = await startWorld();
const { rpcUrl, passphrase: networkPassphrase, relayUrl } = world.devnet;
const relays = [relayUrl];

async function startDapp() {
  const dir = scratchFolder();
  const from = (name: string): string => JSON.stringify(fileURLToPath(import.meta.resolve(name)));
  const options = JSON.stringify({ rpcUrl, networkPassphrase, relays, pollMilliseconds: 100 });
  writeFileSync(join(dir, 'index.html'), '<!doctype html><script type="module" src="out/main.js"></script>');
  writeFileSync(
    join(dir, 'main.js'),
    `import { Keypair } from ${from('@stellar/stellar-sdk')};
     import { createClient } from ${from('dots-and-boxes-client')};
     import * as store from ${from('dots-and-boxes-client/browser-store')};
     window.dApp = { store, client: createClient({ ...${options}, signer: Keypair.fromSecret('${world.alice.secret()}') }) };`,
  );
  // `development` puts the Wasm inside the script.
  const resolve = { conditionNames: ['development', 'browser', 'import', 'default'] };
  await build({ input: join(dir, 'main.js'), platform: 'browser', resolve, output: { dir: join(dir, 'out') } });
  const server = await serve(dir, 0);
  return { url: server.url, dir, stop: () => server.close() };
}

const { site, browser } = await forThisFile(startDapp());
const terms = { ...CLOCKED_DOTS, players: world.players };

const create = (page: Page, id: string): Promise<string> =>
  page.evaluate(
    async (given) => (dApp.match = await (await dApp.client).create(given.terms, { id: given.id })).address,
    { terms, id },
  );

async function playFirstFree(page: Page, after: number): Promise<void> {
  await page.waitForFunction((count) => dApp.match.state.moves.length === count, after);
  await page.evaluate(async () => {
    await dApp.match.playTurn((await dApp.client).engine.legalMoves(dApp.match.state).slice(0, 1));
  });
}

for (const locks of ['with', 'without']) {
  test(`its signed turns and its outbox survive a reload, ${locks} Web Locks`, async (t) => {
    const prepare = (page: Page) => page.addInitScript(locks === 'with' ? '' : 'delete Navigator.prototype.locks');
    const page = await browser.open(site.url, { prepare });
    const address = await create(page, 'first');
    const bob = await world.client({ signer: world.bob, relays, channelStore: 'memory' });
    const his = following(t, await bob.join(address));
    await until('the channel is open', () => his.state.channel?.stage === 'open');
    await page.waitForFunction(() => dApp.match.state.channel?.stage === 'open');
    await playFirstFree(page, 0);
    await seeing(1, his);

    await page.reload();
    assert.equal(await create(page, 'first'), address, 'the same id pays for no second match');
    assert.equal(await page.evaluate(() => dApp.match.state.channel?.holdsLog), true);
    await his.playTurn(bob.engine.legalMoves(his.state).slice(0, 1));
    await playFirstFree(page, 2);
    await seeing(3, his);
    assert.equal(his.state.channel?.stage, 'open');
  });
}

test('a page that has lost its lease writes nothing under it', async () => {
  const page = await browser.open(site.url, {
    prepare: (opened) => opened.addInitScript('delete Navigator.prototype.locks'),
  });
  const outcomes = await page.evaluate(() => {
    const { database, exclusively, putExclusively } = dApp.store;
    const put = () => putExclusively('name', 'text', database('test')).then(() => 'written', String);
    return exclusively('name', async () => {
      const before = await put();
      // As another tab leaves it, which has taken the lease and given it back.
      await database('leases')('readwrite', (leases) => leases.clear());
      return [before, await put()];
    });
  });
  assert.deepEqual(outcomes, ['written', 'Error: This program was held up for so long that another took its lock.']);
});

test('where the browser refuses IndexedDB, no staked channel opens', async () => {
  const refuse = 'indexedDB.open = () => { throw new DOMException("No", "SecurityError"); }';
  const page = await browser.open(site.url, { prepare: (opened) => opened.addInitScript(refuse) });
  const kind = await page.evaluate(async (given) => {
    const match = await (await dApp.client).create(given, { stake: 10_000_000n, instant: 'on-request' });
    return match.instant?.open().catch((error: unknown) => (error as { kind: string }).kind);
  }, terms);
  assert.equal(kind, 'bad-save');
});
