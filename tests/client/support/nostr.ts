// Parties to a room's tests: a member, a stranger, and a Nostr relay that misbehaves on request.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { type Event, finalizeEvent, generateSecretKey } from 'nostr-tools/pure';
import { WebSocket, WebSocketServer } from 'ws';

import { openRelays, type Relays } from '../../../web/client/src/relay/room.ts';
import type { Filter } from '../../../web/client/src/relay/wire.ts';
import { EVENT_KIND } from '../../support/relay-message.ts';

export const newTopic = (): string => randomBytes(32).toString('hex');
export const now = (): number => Math.floor(Date.now() / 1000);
export const textOf = ({ content }: Event): string => atob(content);

export async function until(isSo: () => boolean): Promise<void> {
  for (let tries = 0; !isSo(); tries += 1) {
    assert.ok(tries < 6000, `never came true: ${isSo.toString()}`);
    await sleep(10);
  }
}

export interface Member {
  readonly heard: string[];
  /** What came with each text that was heard. */
  readonly since: (number | undefined)[];
  readonly verdicts: boolean[];
  say(text: string, since?: number): void;
  recheck(): void;
  close(): void;
  hears(text: string): Promise<void>;
  /** Waits for this many verdicts, and asserts that they are these. */
  judges(...verdicts: boolean[]): Promise<void>;
}

/** As a client of its own. */
export const join = (context: TestContext, topic: string, ...urls: string[]): Member =>
  enter(context, topic, openRelays(urls));

/** Takes any text for genuine unless it starts with `junk`, and throws on one that starts with `trap`. */
export function enter(context: TestContext, topic: string, relays: Relays): Member {
  const heard: string[] = [];
  const since: (number | undefined)[] = [];
  const verdicts: boolean[] = [];
  const room = relays.openRoom({
    topic,
    hear(message, time) {
      const text = Buffer.from(message).toString();
      heard.push(text);
      since.push(time);
      if (text.startsWith('trap')) throw new Error('unreadable');
      return !text.startsWith('junk');
    },
    reach: (reachable) => void verdicts.push(reachable),
  });
  context.after(() => room.close());
  return {
    heard,
    since,
    verdicts,
    say: (text, time = 0) => room.say(Buffer.from(text), time),
    recheck: () => room.recheck(),
    close: () => room.close(),
    hears: (text) => until(() => heard.includes(text)),
    async judges(...expected) {
      await until(() => verdicts.length >= expected.length);
      assert.deepEqual(verdicts, expected);
    },
  };
}

/** An event as a room's, with no signature, since only a relay checks that. */
export function letter(topic: string, text: string, sender = newTopic(), date = now()): Event {
  const tags = [['d', `dots-and-boxes/1/${topic}`]];
  return { kind: EVENT_KIND, created_at: date, tags, content: btoa(text), pubkey: sender, id: '', sig: '' };
}

/** Publishes each event under a new key, or all under this one, and waits until the relay has kept them all. */
export async function publishAsStrangers(url: string, events: Event[], key?: Uint8Array): Promise<void> {
  const socket = new WebSocket(url);
  await once(socket, 'open');
  for (const event of events) {
    socket.send(JSON.stringify(['EVENT', finalizeEvent(event, key ?? generateSecretKey())]));
    assert.match(String(await once(socket, 'message')), /^\["OK","\w+",true/);
  }
  socket.close();
}

export interface FakeRelay {
  readonly url: string;
  /** All that it was sent, with those that it refused. */
  readonly events: Event[];
  /** The filters of each request for stored events. */
  readonly requests: Filter[][];
  /** The topics that are listened to, by subscription. */
  readonly live: Map<string, string[]>;
  /** How many connections it has had. */
  connections: number;
  readonly sockets: Set<WebSocket>;
  /** Answers nothing. */
  hangs: boolean;
  /** Gives a reason to refuse an event. */
  refusal: (event: Event) => string | undefined;
  /** Sends these to everyone: a string or bytes as they are, and anything else as an event. */
  push(...frames: unknown[]): void;
}

/** It stores nothing, and passes an event on to its sender alone. */
export async function startFakeRelay(context: TestContext): Promise<FakeRelay> {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  context.after(() => {
    for (const socket of server.clients) socket.terminate();
    server.close();
  });
  const relay: FakeRelay = {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    events: [],
    requests: [],
    live: new Map(),
    connections: 0,
    sockets: server.clients,
    hangs: false,
    refusal: () => undefined,
    push(...frames) {
      for (const frame of frames) {
        const isRaw = typeof frame === 'string' || frame instanceof Buffer;
        for (const socket of server.clients) socket.send(isRaw ? frame : JSON.stringify(['EVENT', 'live:0', frame]));
      }
    },
  };
  server.on('connection', (socket) => {
    relay.connections += 1;
    socket.on('message', (data: Buffer) => {
      const [type, subject, ...filters] = JSON.parse(data.toString()) as [string, unknown, ...Filter[]];
      if (relay.hangs) return;
      if (type === 'REQ') socket.send(JSON.stringify(['EOSE', subject]));
      const name = typeof subject === 'string' ? subject : '';
      if (type === 'REQ' && name.startsWith('stored:')) relay.requests.push(filters);
      if (type === 'REQ' && name.startsWith('live:'))
        relay.live.set(name, filters[0]?.['#d'].map((tag) => tag.slice(-64)) ?? []);
      if (type === 'CLOSE') relay.live.delete(name);
      if (type !== 'EVENT') return;
      const event = subject as Event;
      const reason = relay.refusal(event);
      relay.events.push(event);
      socket.send(JSON.stringify(['OK', event.id, reason === undefined, reason ?? '']));
      if (reason === undefined) socket.send(JSON.stringify(['EVENT', 'live:0', event]));
    });
  });
  return relay;
}
