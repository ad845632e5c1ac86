// Instant play between honest clients, through the devnet's relay.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import type { Keypair } from '@stellar/stellar-sdk';
import type { ChainMatch, Quote } from 'dots-and-boxes-client';

import { until } from '../devnet/support/until.ts';
import { mapStore, transactionsAfter } from '../support/channel.ts';
import { startNostrRelay } from '../support/nostr-relay.ts';
import { fails, refused, untyped } from './support/asserts.ts';
import { CLOCKED_DOTS, openTable, playOn, seatBoth, seeing } from './support/instant.ts';
import { CONNECT_FOUR, SMALL_DOTS, startWorld, XLM } from './support/world.ts';

const world = await startWorld();
const { alice, bob, devnet } = world;

const ended = (...matches: ChainMatch[]) =>
  until('it ends', () => matches.every(({ state }) => state.outcome !== null));
const onChain = async ({ address }: ChainMatch) => (await (await world.client()).join(address)).state;

for (const [terms, relay] of [
  [CLOCKED_DOTS, "the devnet's relay"],
  [{ ...CONNECT_FOUR, moveSeconds: 600 }, "the devnet's relay"],
  [{ ...CLOCKED_DOTS, dots: [4, 4] }, 'nostr-relay'],
] as const) {
  test(`a match of ${terms.game} through ${relay} takes four transactions, and a spectator sees each move`, async (t) => {
    const relays = relay === 'nostr-relay' ? [await startNostrRelay(t)] : undefined;
    const { sequence } = await devnet.call<{ sequence: number }>('getLatestLedger');
    const table = await openTable(world, t, terms, relays);
    await playOn(world, table, 3);
    const spectator = await table.join(undefined);
    await seeing(3, spectator);
    assert.equal((await onChain(spectator)).moves.length, 0);
    for (let moves = 4; table.hers.state.finish === null; moves++) {
      await playOn(world, table, moves);
      await seeing(moves, spectator);
    }
    const { moves, revision } = table.hers.state;
    await ended(table.hers, table.his, spectator);
    await Promise.all([table.hers.instant?.done(), table.his.instant?.done()]);

    const stored = await onChain(spectator);
    assert.deepEqual([stored.moves, stored.revision, stored.outcome?.reason], [moves, revision, 'played']);
    assert.deepEqual(await transactionsAfter(devnet, sequence), ['SUCCESS', 'SUCCESS', 'SUCCESS', 'SUCCESS']);
    assert.deepEqual(
      table.stores.map(({ texts }) => texts.size),
      [0, 0],
    );
  });
}

test('a rematch opens a channel of its own', async (t) => {
  const table = await openTable(world, t);
  await playOn(world, table);
  await ended(table.hers, table.his);
  await table.hers.offer(0, 'rematch');
  await table.his.offer(1, 'rematch');
  await until('both reopen', () =>
    [table.hers, table.his].every(({ state }) => !state.outcome && state.channel?.stage === 'open'),
  );
  assert.equal(table.hers.state.turn, 1);
  await playOn(world, table);
  await ended(table.hers, table.his);
  const { wins, draws } = table.hers.state.series;
  assert.equal(wins[0] + wins[1] + draws, 2);
});

test('a client that comes back with its store goes on, and two that share one sign one line', async (t) => {
  const table = await openTable(world, t);
  await playOn(world, table, 3);
  table.hers.instant?.close();
  await table.his.play([
    [1, 1],
    [2, 1],
  ]);

  const [one, other] = [
    await table.join(alice, { channelStore: table.stores[0] }),
    await table.join(alice, { channelStore: table.stores[0] }),
  ];
  await seeing(4, one, other);
  const tries = await Promise.allSettled([
    one.play([
      [0, 2],
      [1, 2],
    ]),
    other.play([
      [1, 2],
      [2, 2],
    ]),
  ]);
  assert.deepEqual(
    tries.map(({ status }) => status),
    ['fulfilled', 'rejected'],
  );
  await seeing(5, one, other, table.his);
  assert.deepEqual([other.state.moves, table.his.state.moves], [one.state.moves, one.state.moves]);
  assert.equal(one.state.channel?.stage, 'open');
});

test('a turn that cannot be saved is not played', async (t) => {
  const table = await openTable(world, t);
  await playOn(world, table, 2);
  const put = t.mock.method(table.stores[0], 'put', () => Promise.reject(new Error('full')));
  await fails(
    table.hers.play([
      [0, 2],
      [1, 2],
    ]),
    'bad-save',
  );
  put.mock.restore();
  await table.hers.play([
    [1, 2],
    [2, 2],
  ]);
  await seeing(3, table.his);
  assert.deepEqual(table.his.state.moves.at(-1), [
    [1, 2],
    [2, 2],
  ]);
});

test("a store or a lock that fails for a while loses neither the opponent's turn nor the seat", async (t) => {
  const table = await openTable(world, t);
  await playOn(world, table, 1);
  const put = t.mock.method(table.stores[0], 'put', () => Promise.reject(new Error('full')));
  await table.his.play([
    [0, 2],
    [1, 2],
  ]);
  await until('she is told', () => table.hers.instant?.trouble?.kind === 'bad-save');
  put.mock.restore();
  await until('it is saved', () => [...table.stores[0].texts.values()].some((text) => text.includes('moves\\":2')));
  table.hers.instant?.close();

  let isBroken = true;
  const exclusively = <Result>(_: string, task: () => Promise<Result>) =>
    isBroken ? Promise.reject(new Error('no lock')) : task();
  const locked = await table.join(alice, { channelStore: { ...table.stores[0], exclusively } });
  assert.equal(locked.state.channel?.holdsLog, true);
  await fails(
    locked.play([
      [1, 2],
      [2, 2],
    ]),
    'bad-save',
  );
  locked.instant?.close();

  const get = (name: string) => (isBroken ? Promise.reject(new Error('no disk')) : table.stores[0].get(name));
  const hers = await table.join(alice, { channelStore: { ...table.stores[0], get } });
  assert.equal(hers.instant?.trouble?.kind, 'bad-save');
  isBroken = false;
  await until('her seat is found', () => hers.state.channel?.holdsLog === true);
  await hers.play([
    [1, 2],
    [2, 2],
  ]);
  await seeing(3, table.his);
});

test('without the signed turns, a seat neither moves nor starts the clock unless it insists', async (t) => {
  const table = await openTable(world, t);
  await playOn(world, table, 2);
  const elsewhere = await table.join(alice);
  await seeing(2, elsewhere);
  const plain = await table.join(alice, { relays: [] });
  for (const match of [elsewhere, plain]) {
    assert.equal(match.state.channel?.holdsLog, false);
    await fails(
      match.play([
        [0, 2],
        [1, 2],
      ]),
      'no-signer',
      /signed off chain/,
    );
    await fails(match.offer(0, 'draw'), 'no-signer', /signed off chain/);
  }
  assert.equal((await onChain(plain)).channel?.stage, 'open');

  await plain.use({ insist: true });
  await plain.play([
    [0, 2],
    [1, 2],
  ]);
  await until('the signed turns replace it', async () => (await onChain(plain)).moves.length === 2);
  assert.deepEqual((await onChain(plain)).moves, table.his.state.moves);
});

test('a draw is asked for and declined off chain, and agreed on it', async (t) => {
  const table = await openTable(world, t);
  const { hers, his } = table;
  await playOn(world, table, 2);
  await refused(his.accept(1, 'draw'), 'NoOffer');
  await hers.offer(0, 'draw');
  await until('he is asked', () => his.state.offer?.by === 0);
  await his.decline(1);
  await until('she is told', () => hers.state.offer === null);
  await refused(hers.offer(0, 'takeback'), 'ChannelInUse');
  assert.equal((await onChain(hers)).channel?.stage, 'open');

  await playOn(world, table, 3);
  await hers.offer(0, 'draw');
  await until('he is asked again', () => his.state.offer?.by === 0);
  await his.accept(1, 'draw');
  await ended(hers, his);
  assert.deepEqual([hers.state.outcome, hers.state.moves.length], [{ winner: null, reason: 'agreed' }, 3]);
});

test('an asker who is late to accept a draw does not claim on time against whoever agreed', async (t) => {
  const table = await openTable(world, t);
  await playOn(world, table, 3);
  table.hers.instant?.close();
  let prompts = 0;
  const confirmFee = ({ purpose }: Quote) => purpose !== 'accept' || new Promise<boolean>(() => prompts++);
  const hers = await table.join(alice, { channelStore: table.stores[0], confirmFee });
  await hers.offer(0, 'draw');
  await until('he is asked', () => table.his.state.offer?.by === 0);
  await table.his.accept(1, 'draw');
  await until('she is prompted', () => prompts === 1);
  await devnet.advance({ seconds: CLOCKED_DOTS.moveSeconds + 1 });
  await hers.instant?.done();
  assert.deepEqual([await hers.isOverdue(), hers.state.turn, hers.state.outcome, prompts], [true, 1, null, 1]);
});

test('a resignation leaves the whole game on chain', async (t) => {
  const table = await openTable(world, t);
  await playOn(world, table, 5);
  const { outcome, moves } = await table.his.resign(1);
  assert.deepEqual([outcome, moves.length], [{ winner: 0, reason: 'resigned' }, 5]);
});

test('a first move waits for the opponent, and goes on chain if they never open', async (t) => {
  const late = await seatBoth(world, t, CLOCKED_DOTS, { instant: 'on-request' });
  await late.hers.play([
    [0, 0],
    [1, 0],
  ]);
  assert.equal(late.his.instant?.canOpen, true);
  await late.his.instant.open();
  await seeing(1, late.his);
  assert.equal((await onChain(late.his)).moves.length, 0);

  const never = await seatBoth(world, t, CLOCKED_DOTS, { instant: false });
  await until('she has opened', () => never.hers.state.channel?.stage === 'waiting');
  await never.hers.play([
    [0, 0],
    [1, 0],
  ]);
  await devnet.advance({ seconds: 30 });
  await seeing(1, never.his);
  await playOn(world, never);
  await ended(never.hers, never.his);
  assert.equal(never.hers.state.channel?.stage, 'closed');
});

test('a session key signs the turns and pays for the finish', async (t) => {
  const client = await world.client();
  const keys = [client.sessionKey(), client.sessionKey()] as const;
  for (const key of keys) await key.fund(XLM);
  const made = await client.create({ ...CLOCKED_DOTS, players: world.players });
  const relays = [devnet.relayUrl];
  const sit = async (signer: Keypair, sessionKey: (typeof keys)[0]) => {
    const match = await (await world.client({ relays, signer })).join(made.address, { sessionKey });
    t.after(() => match.instant?.close());
    return match;
  };
  const table = { hers: await sit(alice, keys[0]), his: await sit(bob, keys[1]) };
  await until('it is open', () => [table.hers, table.his].every(({ state }) => state.channel?.stage === 'open'));
  assert.deepEqual(
    table.hers.state.delegates.map((delegate) => delegate?.address),
    keys.map(({ address }) => address),
  );

  const balances = () => Promise.all(world.players.map((address) => client.network.balance(address)));
  const before = await balances();
  await playOn(world, table);
  await Promise.all([table.hers.instant?.done(), table.his.instant?.done()]);
  assert.equal(table.hers.state.outcome?.reason, 'played');
  assert.deepEqual(await balances(), before);
});

test('a match without a clock, and one on the first release, play on chain as ever', async () => {
  const client = await world.client({ relays: [devnet.relayUrl] });
  const wasm = readFileSync(new URL('../contracts/samples/dots-v1.wasm', import.meta.url));
  for (const terms of [SMALL_DOTS, { ...CLOCKED_DOTS, wasm }]) {
    const match = await client.create({ ...terms, players: world.players });
    assert.equal(match.instant, undefined);
    await match.play([
      [0, 0],
      [1, 0],
    ]);
    assert.equal((await onChain(match)).moves.length, 1);
  }
});

test('bad options are refused by name', async () => {
  await fails(world.client({ instant: true }), 'bad-input', /needs "relays"/);
  await fails(world.client({ relays: ['https://relay.invalid'] }), 'bad-input', /Relay 1/);
  await fails(world.client({ instant: untyped('yes') }), 'bad-input', /"instant"/);
  await fails(world.client({ channelStore: untyped({ ...mapStore(), put: 1 }) }), 'bad-input', /"channelStore"/);
});
