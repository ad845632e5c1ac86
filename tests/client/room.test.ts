// The room on the devnet's relay, and on one that misbehaves. Most of these only wait, so they run together.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { after, describe, test } from 'node:test';
import { promisify } from 'node:util';

import { generateSecretKey, verifyEvent } from 'nostr-tools/pure';

import { openRelays } from '../../web/client/src/relay/room.ts';
import { checkRelays } from '../../web/client/src/relay/urls.ts';
import { startDevnet } from '../support/devnet.ts';
import {
  enter,
  join,
  letter,
  newTopic,
  now,
  publishAsStrangers,
  startFakeRelay,
  textOf,
  until,
} from './support/nostr.ts';

const devnet = await startDevnet();
after(() => devnet.stop());

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

test('a list of relays is tidied, and a bad one is refused without being quoted', () => {
  const tidied = checkRelays([' WSS://Relay.Example\r\n', 'wss://relay.example:443/', 'ws://127.0.0.1:8000/relay']);
  assert.deepEqual(tidied, ['wss://relay.example/', 'ws://127.0.0.1:8000/relay']);
  for (const [input, message] of [
    ['wss://a.example', 'Relays are a list of at most 4 URLs.'],
    [times(5, (index) => `wss://${index}.example`), 'Relays are a list of at most 4 URLs.'],
    [['wss://a.example', 'https://b.example'], 'Relay 2 is not one wss:// or ws:// URL.'],
    [['wss://a.example,wss://b.example'], 'Relay 1 is not one wss:// or ws:// URL.'],
    [[null], 'Relay 1 is not one wss:// or ws:// URL.'],
    [['wss://me:secret@a.example'], 'Relay 1 has a user, a password or a # in its URL.'],
    [[`wss://a.example/${'a'.repeat(256)}`], 'Relay 1 is longer than 256 characters.'],
  ] as const) {
    assert.throws(() => checkRelays(input), { kind: 'bad-input', message });
  }
});

test('a bad topic and a long message are refused, and no relay is no reach', async (t) => {
  assert.throws(() => join(t, 'abc', devnet.relayUrl), { kind: 'bad-input' });
  const alone = join(t, newTopic());
  assert.throws(() => alone.say('a'.repeat(4353)), { kind: 'bad-input' });
  await alone.judges(false);
});

test('strangers who fill the store and replay old messages do not keep a player from being heard', async (t) => {
  const topic = newTopic();
  const [ann, bob] = [join(t, topic, devnet.relayUrl), join(t, topic, devnet.relayUrl)];
  ann.say('first');
  await bob.hears('first');
  const noise = times(210, (index) => letter(topic, index % 2 ? 'first' : `junk ${index}`, undefined, now() + 600));
  await publishAsStrangers(devnet.relayUrl, noise);
  const late = join(t, topic, devnet.relayUrl);
  await until(() => late.verdicts.includes(true));
  ann.say('second');
  await Promise.all([bob.hears('second'), late.hears('second')]);
  assert.equal(bob.heard.filter((text) => text === 'first').length, 1);
});

test('a known sender goes before a crowd, whose junk is rationed', async (t) => {
  const [topic, player, relay] = [newTopic(), newTopic(), await startFakeRelay(t)];
  const member = join(t, topic, relay.url);
  await member.judges(true);
  const replayers = times(400, newTopic);
  relay.push(
    letter(topic, 'first', player),
    ...replayers.map((sender) => letter(topic, 'first', sender)),
    ...times(1200, (index) => letter(topic, `junk ${index}`, replayers[index % 400])),
    letter(topic, 'second', player),
  );
  await member.hears('second');
  assert.ok(member.heard.indexOf('second') < 256, `heard after ${member.heard.indexOf('second')} others`);
});

test('a relay that floods is left, and then asked for known senders alone', async (t) => {
  const [topic, player, relay] = [newTopic(), newTopic(), await startFakeRelay(t)];
  const member = join(t, topic, relay.url);
  await member.judges(true);
  relay.push(letter(topic, 'first', player));
  await until(() => {
    if (relay.requests.length === 1) relay.push(...times(2000, () => '[]'));
    return relay.requests.length > 1;
  });
  assert.deepEqual(
    relay.requests[1]?.map(({ authors }) => authors),
    [[player]],
  );
});

test('512 rooms share the eight subscriptions of the devnet, and the next is refused', async (t) => {
  const own = await startDevnet();
  t.after(() => own.stop());
  const topics = times(512, newTopic);
  // The first room's events are the latest, and more than one request gets.
  const [crowded = '', last = ''] = [topics[0], topics.at(-1)];
  await publishAsStrangers(own.relayUrl, [
    ...topics.map((topic, index) => letter(topic, `stored ${index}`)),
    ...times(210, () => letter(crowded, 'junk', undefined, now() + 600)),
  ]);
  const relays = openRelays([own.relayUrl]);
  const members = topics.map((topic) => enter(t, topic, relays));
  assert.throws(() => enter(t, newTopic(), relays), { kind: 'bad-input', message: /at most 512/ });
  await until(() => members.every(({ verdicts }) => verdicts.at(-1)));
  assert.deepEqual(
    members.map(({ heard }) => heard.join()),
    ['junk', ...times(511, (index) => `stored ${index + 1}`)],
  );

  members[1]?.close();
  const newcomer = enter(t, last, relays);
  await newcomer.hears('stored 511');
  await publishAsStrangers(
    own.relayUrl,
    [0, 200, 300, 511].map((index) => letter(topics[index] ?? '', 'live')),
  );
  await until(() => members.filter(({ heard }) => heard.includes('live')).length === 4);
});

test('a flood of genuine messages on four relays gets ten checks a second, and its newest is heard', async (t) => {
  const [topic, calmTopic, player] = [newTopic(), newTopic(), newTopic()];
  const fakes = await Promise.all(times(4, () => startFakeRelay(t)));
  const relays = openRelays(fakes.map(({ url }) => url));
  const start = performance.now();
  const [flooded, calm] = [enter(t, topic, relays), enter(t, calmTopic, relays)];
  await until(() => fakes.every(({ requests }) => requests.length > 0));
  let sent = 0;
  await until(() => {
    // No two relays bring the same message. The flood lasts until the room has left every live subscription.
    for (const fake of fakes) fake.push(...times(10, () => letter(topic, `move ${++sent}`, player, sent)));
    return fakes.every(({ live }) => [...live.values()].join() === calmTopic);
  });
  fakes[0]?.push(letter(calmTopic, 'calm'));
  await Promise.all([calm.hears('calm'), ...times(4, (index) => flooded.hears(`move ${sent - 10 * index}`))]);
  const seconds = (performance.now() - start) / 1000;
  t.diagnostic(`${flooded.heard.length} checks of ${sent} messages in ${seconds.toFixed(1)} s`);
  // On each relay the sender was a stranger for a check or two.
  assert.ok(flooded.heard.length <= 64 + 8 + 10 * seconds);
  assert.deepEqual(
    fakes.map(({ connections }) => connections),
    [1, 1, 1, 1],
  );
});

test('a flooded room goes on hearing from the store, and the room beside it hears live', async (t) => {
  const [topic, calmTopic, relays] = [newTopic(), newTopic(), openRelays([devnet.relayUrl])];
  const [flooded, calm] = [enter(t, topic, relays), enter(t, calmTopic, relays)];
  await Promise.all([flooded.judges(true), calm.judges(true)]);
  const flood = times(700, (index) => letter(topic, `move ${index}`, undefined, now() + index));
  await publishAsStrangers(devnet.relayUrl, flood, generateSecretKey());
  await publishAsStrangers(devnet.relayUrl, [letter(topic, 'the other player'), letter(calmTopic, 'calm')]);
  await Promise.all([flooded.hears('move 699'), flooded.hears('the other player'), calm.hears('calm')]);
});

test('a flood that breaks the connection shelters only its own room', async (t) => {
  const [topic, calmTopic, relay] = [newTopic(), newTopic(), await startFakeRelay(t)];
  const relays = openRelays([relay.url]);
  const [flooded, calm] = [enter(t, topic, relays), enter(t, calmTopic, relays)];
  await flooded.judges(true);
  relay.push(letter(calmTopic, 'first'));
  await until(() => {
    if (relay.connections === 1) relay.push(...times(2000, () => letter(topic, 'junk')));
    return relay.connections > 1;
  });
  const calmFilters = () =>
    relay.requests
      .slice(1)
      .flat()
      .filter((filter) => filter['#d'][0]?.endsWith(calmTopic));
  await until(() => calmFilters().length > 0);
  assert.deepEqual([...relay.live.values()], [[calmTopic]]);
  assert.deepEqual(
    calmFilters().map(({ authors }) => authors?.length),
    [1, undefined],
  );
  await until(() => calm.verdicts.at(-1) === true);
});

test("one player's many senders do not push out the other's", async (t) => {
  const [topic, honest, relay] = [newTopic(), newTopic(), await startFakeRelay(t)];
  const member = join(t, topic, relay.url);
  await member.judges(true);
  // A message's second byte is its signer.
  relay.push(letter(topic, '-0 first', honest), ...times(40, (index) => letter(topic, `-1 move ${index}`)));
  await member.hears('-1 move 39');
  member.recheck();
  await until(() => relay.requests.length === 2);
  const authors = relay.requests[1]?.[0]?.authors;
  assert.deepEqual([authors?.length, authors?.[0]], [9, honest]);
});

describe('a room', { concurrency: true }, () => {
  test('carries the longest message to the others on its topic, and not to its sender or another topic', async (t) => {
    const topic = newTopic();
    const [ann, bob] = [join(t, topic, devnet.relayUrl), join(t, topic.toUpperCase(), devnet.relayUrl)];
    const other = join(t, newTopic(), devnet.relayUrl);
    ann.say('a'.repeat(4352));
    await bob.hears('a'.repeat(4352));
    bob.say('answer');
    await ann.hears('answer');
    assert.deepEqual([ann.heard, other.heard], [['answer'], []]);
  });

  test('shares a socket with the other rooms of its client, from the first to the last', async (t) => {
    const relay = await startFakeRelay(t);
    const relays = openRelays([relay.url]);
    for (const visit of [1, 2]) {
      const members = times(3, () => enter(t, newTopic(), relays));
      await Promise.all(members.map((member) => member.judges(true)));
      assert.equal(relay.connections, visit);
      members.pop()?.close();
      await until(() => relay.live.get('live:0')?.length === 2);
      for (const member of members) member.close();
      await until(() => relay.sockets.size === 0);
    }
  });

  test('hears another room of its client on the same topic, and when its position arose', async (t) => {
    const [topic, relays] = [newTopic(), openRelays([devnet.relayUrl])];
    const [ann, bob] = [enter(t, topic, relays), enter(t, topic, relays)];
    ann.say('move', 1_800_000_000);
    await bob.hears('move');
    const tagged = (since: string) => ({
      ...letter(topic, since),
      tags: [...letter(topic, '').tags, ['since', since]],
    });
    await publishAsStrangers(devnet.relayUrl, [
      ...['-1', '1.5', '9'.repeat(16)].map(tagged),
      letter(topic, 'released'),
    ]);
    await bob.hears('released');
    assert.deepEqual(bob.since, [1_800_000_000, undefined, undefined, undefined, undefined]);
    assert.ok(!ann.heard.includes('move'));
  });

  test('gives its verdict again after a recheck, having replaced a socket that died unnoticed', async (t) => {
    const relay = await startFakeRelay(t);
    const member = join(t, newTopic(), relay.url);
    await member.judges(true);
    member.recheck();
    await member.judges(true, true);
    assert.deepEqual([relay.connections, relay.requests.length], [1, 2]);
    for (const socket of relay.sockets) socket.removeAllListeners('message');
    member.recheck();
    await member.judges(true, true, true);
    assert.deepEqual([relay.connections, relay.requests.length], [2, 3]);
    relay.hangs = true;
    await member.judges(true, true, true, false);
    member.recheck();
    await member.judges(true, true, true, false, false);
  });

  test('stays in reach while the relay refuses what another room says', async (t) => {
    const relay = await startFakeRelay(t);
    const relays = openRelays([relay.url]);
    const [refused, heeded] = [enter(t, newTopic(), relays), enter(t, newTopic(), relays)];
    await refused.judges(true);
    relay.refusal = (event) => (textOf(event) === 'unwanted' ? 'blocked: no' : undefined);
    refused.say('unwanted');
    heeded.say('move');
    await refused.judges(true, false);
    assert.deepEqual([heeded.verdicts, relay.connections], [[true], 1]);
  });

  test("gives a latecomer each sender's newest message before it says that it is in reach", async (t) => {
    const topic = newTopic();
    const [ann, bob] = [join(t, topic, devnet.relayUrl), join(t, topic, devnet.relayUrl)];
    for (let turn = 1; turn <= 5; turn += 1) {
      ann.say(`ann ${turn}`);
      await bob.hears(`ann ${turn}`);
      bob.say(`bob ${turn}`);
      await ann.hears(`bob ${turn}`);
    }
    for (const member of [ann, bob]) member.close();
    await publishAsStrangers(
      devnet.relayUrl,
      times(40, (index) => letter(topic, `junk ${index}`, undefined, now() + 600)),
    );
    const late = join(t, topic, devnet.relayUrl);
    await until(() => late.verdicts.includes(true));
    assert.deepEqual(late.heard.filter((text) => !text.startsWith('junk')).sort(), ['ann 5', 'bob 5']);
  });

  test('notices a cut, sends the newest of what was said meanwhile, and refills an emptied store', async (t) => {
    const own = await startDevnet();
    t.after(() => own.stop());
    const topic = newTopic();
    const [ann, bob] = [join(t, topic, own.relayUrl), join(t, topic, own.relayUrl)];
    await Promise.all([ann.judges(true), bob.judges(true)]);
    await own.cutNostr();
    await ann.judges(true, false);
    for (const text of ['replaced', 'newest']) ann.say(text);
    await own.call('getHealth');
    await own.restoreNostr();
    await Promise.all([ann.judges(true, false, true), bob.hears('newest')]);
    assert.deepEqual(bob.heard, ['newest']);
    await own.restart();
    await join(t, topic, own.relayUrl).hears('newest');
  });

  test('merges a burst, dates each event later than the last, and slows down after thirty', async (t) => {
    const relay = await startFakeRelay(t);
    const member = join(t, newTopic(), relay.url);
    await member.judges(true);
    const start = performance.now();
    for (let index = 0; index < 100; index += 1) member.say(`burst ${index}`);
    await until(() => relay.events.length === 2);
    assert.deepEqual(relay.events.map(textOf), ['burst 0', 'burst 99']);
    await until(() => (member.say(`more ${relay.events.length}`), relay.events.length >= 36));
    assert.ok(relay.events.length <= 31 + (performance.now() - start) / 1000);
    const dates = relay.events.map((event) => event.created_at);
    assert.deepEqual(dates, [...new Set(dates)].sort());
    assert.ok(relay.events.slice(0, 2).every(verifyEvent));
  });

  for (const minutes of [-7, 7]) {
    test(`finds the time of a relay that is ${minutes} minutes off, and keeps its own for another`, async (t) => {
      const [strict, easy] = [await startFakeRelay(t), await startFakeRelay(t)];
      const kept: string[] = [];
      strict.refusal = (event) =>
        Math.abs(event.created_at - now() - 60 * minutes) > 90
          ? 'invalid: created_at is too far off'
          : void kept.push(textOf(event));
      const member = join(t, newTopic(), strict.url, easy.url);
      member.say('move');
      await until(() => kept.includes('move') && easy.events.length > 0);
      assert.ok(easy.events.every((event) => Math.abs(event.created_at - now()) < 90));
    });
  }

  for (const fault of ['refuses', 'hangs', 'hangs while nobody speaks'] as const) {
    test(`is out of reach while its relay ${fault}`, async (t) => {
      const relay = await startFakeRelay(t);
      const member = join(t, newTopic(), relay.url);
      await member.judges(true);
      relay.hangs = fault !== 'refuses';
      relay.refusal = () => 'blocked: no';
      if (fault !== 'hangs while nobody speaks') member.say('move');
      await member.judges(true, false);
      relay.hangs = false;
      relay.refusal = () => undefined;
      await member.judges(true, false, true);
    });
  }

  test('drops junk, oversized frames and repeats', async (t) => {
    const [topic, relay] = [newTopic(), await startFakeRelay(t)];
    const member = join(t, topic, relay.url);
    await member.judges(true);
    relay.push(
      ...['', '{', 'null', '{}', '["EVENT"]', '["OK"]', '["EOSE",1]', '['.repeat(16_000), Buffer.from('[]'), null, 1],
      letter(newTopic(), 'another topic'),
      letter(topic, 'a'.repeat(4353)),
      letter(topic, 'no sender', 'nobody'),
      { ...letter(topic, 'another kind'), kind: 1 },
      { ...letter(topic, 'no tags'), tags: [null] },
      { ...letter(topic, 'a long frame'), sig: 'a'.repeat(16_384) },
      ...[1, '%', ` ${btoa('once')}`].map((content) => ({ ...letter(topic, ''), content })),
      ...['once', 'junk', 'trap', 'once', 'junk', 'trap', 'last'].map((text) => letter(topic, text)),
    );
    await member.hears('last');
    assert.deepEqual(member.heard, ['once', 'junk', 'trap', 'last']);
  });

  test('is served by a good relay beside one that hangs and one that lies', async (t) => {
    const [topic, hanging, lying] = [newTopic(), await startFakeRelay(t), await startFakeRelay(t)];
    hanging.hangs = true;
    const relays = [hanging.url, lying.url, devnet.relayUrl];
    const [ann, bob] = [join(t, topic, ...relays), join(t, topic, ...relays)];
    await until(() => lying.requests.length === 2);
    // It answers each event with junk that has the same id and sender, and a later date.
    lying.refusal = (event) => void lying.push({ ...event, created_at: 2 ** 40, content: btoa(`junk ${event.id}`) });
    for (const text of ['first', 'second', 'third']) {
      ann.say(text);
      await bob.hears(text);
    }
    await until(() => bob.heard.some((text) => text.startsWith('junk')));
    assert.equal(ann.verdicts.at(-1), true);
  });

  test('lets a process end once it is closed, whatever its relays are doing', async (t) => {
    const hanging = await startFakeRelay(t);
    hanging.hangs = true;
    const program = `
      import { openRelays } from ${JSON.stringify(import.meta.resolve('../../web/client/src/relay/room.ts'))};
      const { openRoom } = openRelays(process.argv.slice(1));
      const options = { topic: '${newTopic()}', hear: () => true, reach: () => {} };
      openRoom(options).close();
      const room = openRoom({ ...options, reach(reachable) {
        if (!reachable) return;
        room.say(Uint8Array.of(1), 0);
        room.say(Uint8Array.of(2), 0);
        room.close();
        room.say(Uint8Array.of(3), 0);
        room.recheck();
        console.log('closed');
      } });`;
    const args = ['--input-type=module', '--eval', program, devnet.relayUrl, hanging.url, `${devnet.relayUrl}/absent`];
    const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 60_000 });
    assert.equal(stdout, 'closed\n');
  });
});
