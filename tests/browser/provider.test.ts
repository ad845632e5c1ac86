// An RPC provider that wants a key, refuses it, or limits the rate.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import type { Page, Request } from 'playwright-core';

import { RpcError } from '../support/devnet.ts';
import { playMove, startMatch, waitForMoves } from './support/board.ts';
import { see } from './support/browser.ts';
import { startFaultySite, until } from './support/faults.ts';
import { forThisFile } from './support/fixture.ts';

const { site, browser } = await forThisFile(startFaultySite());
const rpcUrl = `${site.relay.url}/rpc`;
const NEW_MATCH = `${site.url}#/new/connect-four?mode=chain`;
await site.configure({ headers: { 'X-Api-Key': 'for this site' } });

test('the key goes with each request to the RPC, the probe too, and with no other', async (t) => {
  t.after(() => site.mend());
  const requests: Request[] = [];
  const prepare = (page: Page): Promise<unknown> => Promise.resolve(page.on('request', (each) => requests.push(each)));
  const page = await browser.open(NEW_MATCH, { prepare });
  // Slow work makes the page probe.
  site.relay.on(
    'simulateTransaction',
    async ({ pass }) => {
      const before = site.relay.count('getHealth');
      await until(() => Promise.resolve(site.relay.count('getHealth') > before));
      return pass();
    },
    1,
  );
  await startMatch(page);
  assert.ok(requests.some((request) => request.url().includes('friendbot')));
  for (const request of requests) {
    assert.equal(request.headers()['x-api-key'], request.url() === rpcUrl ? 'for this site' : undefined, request.url());
  }
});

test('a node that is behind, and so calls itself unhealthy, is no outage', async (t) => {
  t.after(() => site.mend());
  const page = await browser.open(NEW_MATCH);
  site.relay.on('getHealth', () => new RpcError(-32_603, 'latency (31s) since last known ledger closed is too high'));
  let shown = '';
  site.relay.on(
    'simulateTransaction',
    async ({ pass }) => {
      const before = site.relay.count('getHealth');
      await until(() => Promise.resolve(site.relay.count('getHealth') > before + 1));
      shown = await page.locator('.banner').innerText();
      return pass();
    },
    1,
  );
  await startMatch(page);
  assert.equal(shown, 'Creating the match…');
});

test('a refused key is named, in a match and on opening one, and the move is kept', async () => {
  const page = await browser.open(NEW_MATCH);
  await startMatch(page);
  site.relay.on('*', () => 401);
  await playMove(page, 3);
  await see(page, /refused this site’s key\..* Your move is kept/);
  site.mend();
  site.relay.on('*', () => 403);
  await page.reload();
  await page.getByRole('alert').getByText('refused this site’s key').waitFor();
  assert.doesNotMatch(await page.locator('body').innerText(), /not answering|cannot be reached/);
  site.mend();
  await page.reload();
  await waitForMoves(page, 1);
});

test('the probe sends nothing until Retry-After has passed', async () => {
  const asked: number[] = [];
  async function prepare(page: Page): Promise<void> {
    await page.route(rpcUrl, async (route) => {
      // The client's own requests stay open, so that all else is the probe's.
      if (route.request().postData() !== JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'getHealth' })) return;
      asked.push(Date.now());
      const headers = { 'retry-after': '8', 'access-control-allow-origin': '*', 'access-control-expose-headers': '*' };
      await route.fulfill({ status: 429, headers });
    });
  }
  const page = await browser.open(`${site.url}#/account`, { prepare });
  await see(page, 'asked this page to slow down');
  const told = asked.length;
  await until(() => Promise.resolve(asked.length > told));
  const [before = 0, after = 0] = asked.slice(told - 1);
  assert.ok(after - before >= 8000, `${after - before} ms`);
});
