import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, test } from 'node:test';

import { finalizeEvent, generateSecretKey } from 'nostr-tools/pure';
import { WebSocket } from 'ws';

import { startDevnet } from '../support/devnet.ts';

const devnet = await startDevnet();
after(() => devnet.stop());

async function connect(origin?: string, { relayUrl } = devnet): Promise<WebSocket> {
  const socket = new WebSocket(relayUrl, { origin });
  await once(socket, 'open');
  return socket;
}

async function ask(socket: WebSocket, ...frame: unknown[]): Promise<string> {
  socket.send(JSON.stringify(frame));
  return String((await once(socket, 'message'))[0]);
}

const note = (content: string) => finalizeEvent({ kind: 1, created_at: 1, tags: [], content }, generateSecretKey());

test('the relay serves local pages only, and only by WebSocket', async () => {
  (await connect('http://localhost:4173')).close();
  await assert.rejects(connect('https://elsewhere.example'), /403/);
  assert.equal((await fetch(`${devnet.url}/relay`)).status, 400);
  assert.equal((await fetch(`${devnet.url}/relay/down`)).status, 405);
});

test('it passes over junk, checks signatures, takes a fast sender and hangs up on a long frame', async () => {
  const socket = await connect();
  for (const junk of ['{', '["NOTHING"]', Buffer.from('[]')]) socket.send(junk);
  assert.match(await ask(socket, 'EVENT', { ...note('forged'), sig: note('other').sig }), /false,"invalid/);
  const event = note('again');
  for (let count = 0; count < 200; count += 1) assert.match(await ask(socket, 'EVENT', event), /",true,/);
  socket.send(JSON.stringify(['EVENT', note('a'.repeat(16_384))]));
  await once(socket, 'close');
});

test("its switch holds each connection to a public relay's rates", async (t) => {
  const own = await startDevnet();
  t.after(() => own.stop());
  await own.limitNostr();
  const [socket, other] = [await connect(undefined, own), await connect(undefined, own)];
  /** How many are taken before the first refusal, and that refusal. */
  async function untilRefused(...frame: unknown[]): Promise<[number, string]> {
    for (let taken = 0; ; taken += 1) {
      const answer = await ask(socket, ...frame);
      if (answer.includes('rate-limited:') || taken > 200) return [taken, answer];
    }
  }
  const event = note('again');
  const [events, receipt] = await untilRefused('EVENT', event);
  assert.ok(events >= 10, String(events));
  assert.deepEqual(JSON.parse(receipt), ['OK', event.id, false, 'rate-limited: slow down']);
  const [requests, closed] = await untilRefused('REQ', 'mine', { kinds: [2] }, { kinds: [3] });
  assert.ok(requests >= 50, String(requests));
  assert.deepEqual(JSON.parse(closed), ['CLOSED', 'mine', 'rate-limited: slow down']);
  assert.match(await ask(other, 'EVENT', note('other')), /",true,/);
});

test('a cut ends connections and refuses new ones, and spares the RPC and the store', async () => {
  const [socket, event] = [await connect(), note('kept')];
  await ask(socket, 'EVENT', event);
  await Promise.all([once(socket, 'close'), devnet.cutNostr()]);
  await assert.rejects(connect(), /503/);
  assert.equal((await devnet.call<{ status: string }>('getHealth')).status, 'healthy');
  await devnet.restoreNostr();
  assert.match(await ask(await connect(), 'REQ', 'mine', { ids: [event.id] }), /"kept"/);
});
