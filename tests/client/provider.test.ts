// What an RPC provider asks for: a key in a header, pauses, and few polls.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { test, type TestContext } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import type { ClientError } from 'dots-and-boxes-client';

import { LedgerClock } from '../../web/client/src/network/clock.ts';
import { sleepWhileHidden } from '../../web/client/src/network/time.ts';
import { fails, untyped } from './support/asserts.ts';
import { startWorld } from './support/world.ts';

const world = await startWorld();

/** Hands on to the devnet whatever `gate` does not answer itself. It also serves as the friendbot. */
async function provider(
  t: TestContext,
  gate: (request: IncomingMessage, response: ServerResponse) => unknown,
): Promise<string> {
  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (gate(request, response)) return;
    const answer = await fetch(world.devnet.url + (request.url ?? ''), { method: 'POST', body: await buffer(request) });
    response.setHeader('content-type', 'application/json').end((await answer.text()).replace(world.devnet.url, url));
  }
  const server = createServer((request, response) => void serve(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return `${url}/rpc`;
}

test('a key goes to the RPC and not to the friendbot, and a refusal of it is named', async (t) => {
  const seen = new Set<string>();
  const rpcUrl = await provider(t, ({ url = '', headers }, response) => {
    seen.add(`${url.split('?')[0]} ${String(headers['x-api-key'])}`);
    return url === '/rpc' && headers['x-api-key'] !== 'sesame' && response.writeHead(401).end();
  });
  const client = await world.client({ rpcUrl, headers: { 'X-Api-Key': 'sesame' } });
  await client.network.requestAirdrop(Keypair.random().publicKey());
  assert.deepEqual([...seen], ['/rpc sesame', '/friendbot undefined']);
  await fails(world.client({ rpcUrl }), 'unreachable', /refused access \(HTTP 401\)/);
  for (const headers of [{ 'no spaces': 'x' }, { key: 'a\nb' }, { key: 5 }, 'key: x'].map(untyped)) {
    await fails(world.client({ rpcUrl, headers }), 'bad-input', /^"headers"/);
  }
});

test('no request comes before Retry-After has passed', async (t) => {
  let [quietUntil, early, isLimited] = [0, 0, false];
  const rpcUrl = await provider(t, (_, response) => {
    if (Date.now() < quietUntil) early += 1;
    if (!isLimited) return false;
    [isLimited, quietUntil] = [false, Date.now() + 990];
    return response.writeHead(429, { 'retry-after': '1' }).end();
  });
  const { network } = await world.client({ rpcUrl });
  isLimited = true;
  assert.ok(await network.balance(world.players[0]));
  assert.deepEqual([quietUntil > 0, early], [true, 0]);
});

test('a follower is told of an RPC that hangs, and of its return; it never fetches a ledger', async (t) => {
  const { relay, hers } = await world.relayedMatch(t);
  const [stop, told] = [new AbortController(), new Array<string | undefined>()];
  const { promise: noticed, resolve: notice } = Promise.withResolvers<undefined>();
  relay.on('getEvents', ({ pass }) => noticed.then(pass), 1);
  function onConnection(trouble: ClientError | null): void {
    told.push(trouble?.message);
    if (trouble) notice(undefined);
    else stop.abort();
  }
  await hers.play(3);
  for await (const state of hers.follow({ signal: stop.signal, onConnection })) assert.ok(state);
  assert.deepEqual(told, ['The network is not answering.', undefined]);
  assert.equal(relay.count('getLatestLedger') + relay.count('getLedgers'), 0);
});

test('polls wait for the next ledger once its pace is known, and a jump in time is no pace', (t) => {
  t.mock.timers.enable({ apis: ['Date'], now: 0 });
  t.mock.method(performance, 'now', () => Date.now());
  const clock = new LedgerClock();
  const after = (seconds: number, ledger: number): number => {
    t.mock.timers.tick(seconds * 1000);
    clock.note(ledger, Date.now() / 1000);
    return clock.secondsToNextLedger();
  };
  assert.deepEqual([after(5, 1), after(5, 2), after(10, 4), after(5, 5)], [0, 0, 0, 4]);
  t.mock.timers.tick(3000);
  assert.equal(clock.secondsToNextLedger(), 1);
  assert.deepEqual([after(900, 6), after(900, 7), after(900, 8), after(1, 9)], [4, 4, 0, 0]);
});

test('a hidden page waits longer, until it is shown', async (t) => {
  const page = Object.assign(new EventTarget(), { hidden: true });
  Object.assign(globalThis, { document: page });
  t.after(() => Reflect.deleteProperty(globalThis, 'document'));
  const events: string[] = [];
  const waiting = sleepWhileHidden(3_600_000).then(() => events.push('woke'));
  await new Promise(setImmediate);
  events.push('shown');
  page.dispatchEvent(new Event('visibilitychange'));
  await waiting;
  page.hidden = false;
  await sleepWhileHidden(3_600_000);
  assert.deepEqual(events, ['shown', 'woke']);
});
