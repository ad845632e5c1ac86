// Rated live games when a partner, a device or a key fails.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Refusal } from 'dots-and-boxes-client/engine';
import { type LiveMatch, openLive, type Preset } from 'dots-and-boxes-client/live';
import { openRated } from 'dots-and-boxes-client/rated';

import { fails, refused } from '../client/support/asserts.ts';
import { drop, player as casualPlayer, sees } from '../client/support/live.ts';
import { until } from '../devnet/support/until.ts';
import { mapStore } from '../support/channel.ts';
import { signedTerms, termsBetween } from '../support/live-terms.ts';
import { readSource } from '../support/paths.ts';
import { BUDGET, type Device, device, FOUR, gameKeyOf, holdings, invited, pass, regular } from './rated-support.ts';
import { regulars, settled, STAKE, STAKED, stock } from './rated-support.ts';
import { startArenaWorld } from './support.ts';

const world = await startArenaWorld();
await stock(world, 15);
/** Past the five minutes that a dispute first gives. */
const ANSWER_SECONDS = 310;
const onChain = ({ channel }: { channel?: { stage: string } }): boolean => channel?.stage === 'on-chain';
const dotsOf = (dots: number): Preset => ({ ...STAKED, game: 'dots', dots: [dots, dots] });
const seatOf = (player: Device, starts = 0): { player: string; key: string; starts: number } => ({
  player: player.address,
  key: player.rated.key,
  starts,
});

async function freeMatch(): Promise<string> {
  const { matches } = await world.arena.getPool({ game: 'connect-four' });
  return matches.find(({ round }) => round === null)?.matchAddress ?? assert.fail('the pool is used up');
}

test('an opponent who vanishes loses on time, and the key claims and settles with no prompt', async (t) => {
  const [alice, bob] = await regulars(world, t);
  const [hers, his] = await invited(alice, bob);
  await drop([hers, his], 3, 3, 4);
  await bob.live.close();
  await hers.close();
  await pass(world, 70, alice);
  const again = await alice.live.join(hers.room);
  await sees(again, onChain);
  await fails(alice.live.forget(hers.room), 'bad-input', /not settled/);
  await fails(alice.rated.returnFees(), 'bad-input', /defend/);
  await pass(world, ANSWER_SECONDS, alice);
  await settled(again);
  assert.deepEqual(again.state.outcome, { winner: 0, reason: 'timeout' });
  assert.deepEqual([await holdings(alice), alice.wallet.prompts.length], [[BUDGET, STAKE], 1]);
});

test('a game whose first move never comes is called off, and refunded', async (t) => {
  const [alice, bob] = await regulars(world, t);
  const [, his] = await invited(alice, bob);
  await alice.live.close();
  await pass(world, 70, bob);
  await sees(his, onChain);
  await pass(world, ANSWER_SECONDS + 20, bob);
  await sees(his, ({ outcome }) => outcome?.reason === 'no-show');
  await pass(world, 20, bob);
  await settled(his);
  assert.deepEqual([await holdings(bob), his.rated?.countsForRating], [[BUDGET, 0n], false]);
});

test('after a restart the game is found in the arena, and goes on from its signed turns', async (t) => {
  const [alice, bob] = await regulars(world, t);
  const [hers, his] = await invited(alice, bob);
  await drop([hers, his], ...FOUR.slice(0, 3));
  await alice.live.close();
  await his.play(FOUR[3]);

  const { found } = await device(world, t, alice);
  const [resumed = assert.fail('the game was not found')] = found;
  await sees(resumed, ({ moves }) => moves.length === 4);
  await drop([resumed, his], ...FOUR.slice(4));
  await settled(resumed);
  assert.deepEqual(await holdings(alice), [BUDGET, STAKE]);
});

test('after a restart on an RPC that is behind the start, the game is waited for and not taken as settled', async (t) => {
  const [alice, bob] = await regulars(world, t);
  const { arena, network, store, address: player } = alice;
  const before = await arena.getLivePlayer(player);
  const [hers] = await invited(alice, bob);
  await alice.live.close();

  const wrongRound = new Refusal({ reason: 'WrongRound', code: 436, message: 'Not that round.' });
  const lags = [
    t.mock.method(arena, 'getLivePlayer', () => Promise.resolve(before)),
    t.mock.method(arena, 'getLiveGame', () => Promise.reject(wrongRound)),
  ];
  const live = await casualPlayer(t, world.devnet.relayUrl, { store });
  const found: LiveMatch[] = [];
  await openRated(live, { network, arena, player, onGame: (match) => found.push(match) });
  await fails(live.forget(hers.room), 'bad-input', /not settled/);
  for (const { mock } of lags) mock.restore();
  await until('the game is found', () => found[0]?.room === hers.room);
});

test("after a restart past its own deadline, the opponent's resignation is sent and no loss is claimed", async (t) => {
  const [rpc, bobsRpc, alice] = await Promise.all([world.relay(t), world.relay(t), regular(world, t)]);
  const bob = await regular(world, t, { rpcUrl: bobsRpc.url });
  const [hers, his] = await invited(alice, bob);
  await drop([hers, his], 3, 3);
  await alice.live.close();
  // A copy of Bob's client starts her clock. He has not seen that, and so resigns over the relay.
  bobsRpc.on('*', () => 'drop');
  const copy = await device(world, t, { account: bob.account, store: mapStore(new Map(bob.store.texts)) });
  await copy.found[0]?.rated?.goOnChain();
  await copy.live.close();
  await his.resign(1);
  await bob.live.close();
  await pass(world, ANSWER_SECONDS + 70);

  // The resignation is slow to land, so a claim would overtake it.
  const calls = (name: string, transaction: unknown): boolean =>
    Buffer.from(String(transaction), 'base64').includes(name);
  const slowUntil = Date.now() + 5000;
  rpc.on('simulateTransaction', async ({ params, pass }) => {
    if (calls('conclude', params.transaction)) await until('it may land', () => Date.now() > slowUntil);
    return pass();
  });
  const { found } = await device(world, t, { ...alice, rpcUrl: rpc.url });
  await settled(...found);
  assert.deepEqual(found[0]?.state.outcome, { winner: 0, reason: 'resigned' });
  assert.ok(!rpc.sent().some((transaction) => calls('claim_timeout', transaction)));
});

test('an open tab that joins an invitation gets the game that a closed tab signed, and stakes no more', async (t) => {
  const [rpc, alice] = await Promise.all([world.relay(t), regular(world, t)]);
  const [bob, tab] = await Promise.all([regular(world, t, { rpcUrl: rpc.url }), device(world, t, alice)]);
  const gate = Promise.withResolvers<undefined>();
  rpc.on('sendTransaction', ({ pass }) => gate.promise.then(pass));
  const sent = rpc.count('sendTransaction');
  const room = await alice.live.invite(STAKED, { firstSeat: 0 });
  const hosting = fails(alice.live.join(room), 'cancelled');
  const joining = bob.live.join(room, { confirm: () => true });
  await until('Bob has sent the start', () => rpc.count('sendTransaction') > sent);
  await Promise.all([alice.live.close(), hosting]);
  await fails(tab.rated.returnFees(), 'bad-input', /Revoke/);
  gate.resolve(undefined);
  const his = await joining;

  const hers = await tab.live.join(room, { signal: AbortSignal.timeout(10_000) });
  assert.deepEqual([hers.room, tab.found, await holdings(alice)], [his.room, [], [BUDGET - STAKE, 0n]]);
  await drop([hers, his], 3, 3);
});

test('a key that a restart would lose is sent nothing', async (t) => {
  const { network, arena, wallet: signer } = await device(world, t, { account: await world.fundedKey() });
  // No folder can be made under a file.
  t.mock.property(process, 'env', { ...process.env, XDG_STATE_HOME: import.meta.filename });
  const open = async (secret?: Uint8Array): ReturnType<typeof openRated> => {
    const live = await openLive({ relays: [world.devnet.relayUrl], secret });
    t.after(() => live.close());
    return openRated(live, { network, arena, signer });
  };
  const fleeting = await open();
  await fails(fleeting.quoteBudget({}), 'bad-save');
  await fails(fleeting.setBudget({}), 'bad-save');
  assert.equal(signer.prompts.length, 0);
  await (await open(crypto.getRandomValues(new Uint8Array(32)))).setBudget({});
});

test("another device signs no turn, and defends the game with the relay's copy", async (t) => {
  const [alice, bob] = await regulars(world, t);
  const [hers, his] = await invited(alice, bob);
  await drop([hers, his], 3, 3, 4);
  await Promise.all([alice.live.close(), bob.live.close()]);

  const store = mapStore(new Map([['key:', alice.store.texts.get('key:') ?? '']]));
  const other = await device(world, t, { account: alice.account, store });
  const [found = assert.fail('the game was not found')] = other.found;
  await sees(found, ({ moves }) => moves.length === 3);
  await fails(found.play(0), 'no-signer', /not here/);
  await pass(world, 70, other);
  await sees(found, onChain);
  await pass(world, ANSWER_SECONDS, other);
  await settled(found);
  assert.deepEqual([await holdings(alice), other.wallet.prompts.length], [[BUDGET, STAKE], 0]);
});

test("a skipped partner's late start is noticed and played", async (t) => {
  const [relay, alice] = await Promise.all([world.relay(t), regular(world, t)]);
  const bob = await regular(world, t, { rpcUrl: relay.url });
  const gate = Promise.withResolvers<undefined>();
  relay.on('sendTransaction', ({ pass }) => gate.promise.then(pass));
  const sent = relay.count('sendTransaction');
  const room = await alice.live.invite(STAKED, { firstSeat: 0 });
  const leaving = new AbortController();
  const hosting = fails(alice.live.join(room, { signal: leaving.signal }), 'cancelled');
  const joining = bob.live.join(room, { confirm: () => true });
  await until('Bob has sent the start', () => relay.count('sendTransaction') > sent);
  leaving.abort();
  await hosting;

  gate.resolve(undefined);
  const his = await joining;
  await until('Alice is told of the game', () => alice.found.length > 0);
  await drop([...alice.found, his], ...FOUR);
  await settled(his);
  assert.deepEqual(await holdings(alice), [BUDGET, STAKE]);
});

test('a signature is stale once its player has started another game, or its time has passed', async (t) => {
  const [[alice, bob], carol] = await Promise.all([regulars(world, t), regular(world, t)]);
  const sign = (other: Device, starts: number): ReturnType<typeof signedTerms> => {
    const terms = termsBetween([seatOf(alice, starts), seatOf(other)], STAKE, Math.floor(alice.network.now()) + 60);
    return signedTerms(world.devnet.passphrase, world.arena.address, terms, [gameKeyOf(alice), gameKeyOf(other)]);
  };
  const hoarded = sign(carol, 0);
  await invited(alice, bob);
  await refused(world.arena.start(hoarded, await freeMatch(), carol.account), 'StaleTerms');
  const fresh = sign(carol, 1);
  await pass(world, 70);
  await refused(world.arena.start(fresh, await freeMatch(), carol.account), 'TermsExpired');
  assert.deepEqual(
    [await holdings(alice), await holdings(carol)],
    [
      [BUDGET - STAKE, 0n],
      [BUDGET, 0n],
    ],
  );
});

test('a start that loses the race for a match takes another', async (t) => {
  await stock(world, 1, { game: 'dots', gridSize: 3 });
  const [relay, alice, rivals] = await Promise.all([world.relay(t), regular(world, t), regulars(world, t)]);
  const bob = await regular(world, t, { rpcUrl: relay.url });
  let rivalsRoom: string | undefined;
  const overtake = async (): Promise<void> => {
    [{ room: rivalsRoom }] = await invited(...rivals, dotsOf(3));
    await stock(world, 1, { game: 'dots', gridSize: 3 });
  };
  const overtaking = Promise.withResolvers<undefined>();
  relay.on(
    'sendTransaction',
    ({ pass }) =>
      overtake()
        .then(pass)
        .finally(() => overtaking.resolve(undefined)),
    1,
  );
  const [hers, his] = await invited(alice, bob, dotsOf(3));
  await overtaking.promise;
  const { matches } = await world.arena.getPool({ game: 'dots', gridSize: 3 });
  assert.deepEqual(
    [rivalsRoom, hers.room, his.room],
    [0, 1, 1].map((number) => `${matches[number]?.matchAddress}-1`),
  );
  assert.deepEqual(await holdings(bob), [BUDGET - STAKE, 0n]);
});

test('a partner whose key is revoked is passed over, and nothing is signed for them', async (t) => {
  const [[alice, bob], carol] = await Promise.all([regulars(world, t), regular(world, t)]);
  const bobsSeek = bob.live.seek([STAKED]).catch((error: unknown) => error);
  for await (const seekers of alice.live.seekers()) if (seekers[0]?.rating === 1500) break;
  await bob.arena.revokeKey(bob.account);
  const seeking = alice.live.seek([STAKED]);
  for await (const seekers of carol.live.seekers())
    if (seekers.some(({ player }) => player === alice.live.player)) break;
  const [hers] = await Promise.all([seeking, carol.live.seek([STAKED])]);
  assert.deepEqual(hers.state.players.toSorted(), [alice.address, carol.address].toSorted());
  const offers = [...alice.store.texts].filter(([name]) => name.endsWith(':offers')).map(([, text]) => text);
  assert.ok(offers.length === 1 && !offers.join().includes(bob.address));
  await bob.live.close();
  await bobsSeek;
  await refused((await device(world, t, bob)).live.seek([STAKED]), 'UnknownKey');
});

test('a stolen key loses the budget and no more, and its owner sees the game', async (t) => {
  const [alice, accomplice] = await regulars(world, t);
  const thiefsStore = mapStore(new Map([['key:', alice.store.texts.get('key:') ?? '']]));
  const thief = await device(world, t, { account: alice.account, store: thiefsStore });
  const [stolen] = await invited(thief, accomplice, { ...STAKED, stake: BUDGET - STAKE });

  assert.equal((await alice.rated.account()).games.length, 1);
  assert.equal(alice.found[0]?.room, stolen.room);
  await alice.arena.revokeKey(alice.account);
  await stolen.resign(0);
  await settled(stolen);
  await refused(thief.live.invite(STAKED), 'UnknownKey');
  await refused(world.arena.withdraw(gameKeyOf(alice)), 'NoCredit');
  assert.deepEqual(await holdings(alice), [0n, STAKE]);
});

test('an old link shows its own game or nothing, and never the next in that match', async (t) => {
  await stock(world, 1, { game: 'dots', gridSize: 2 });
  const [[alice, bob], others] = await Promise.all([regulars(world, t), regulars(world, t)]);
  const [hers, his] = await invited(alice, bob, dotsOf(2));
  const { moves } = await hers.play([
    [0, 0],
    [1, 0],
  ]);
  await sees(his, (state) => state.moves.length === 1);
  await his.resign(1);
  await bob.live.close();
  await settled(hers);
  await fails(alice.live.invite(dotsOf(2)), 'not-found');
  await pass(world, 610, ...others);
  const [later] = await invited(...others, dotsOf(2));
  assert.equal(later.rated?.matchAddress, hers.rated?.matchAddress);

  await refused(others[0].live.join(hers.room), 'WrongRound');
  for (const player of [alice, bob]) {
    const { live } = await device(world, t, player);
    const { state, rated } = await live.join(hers.room);
    assert.deepEqual([state.moves, state.outcome, rated?.isSettled], [moves, { winner: 0, reason: 'resigned' }, true]);
    await live.forget(hers.room);
    assert.deepEqual(await live.games(), []);
  }
});

test('a store that fails while a game is taken up never has the seat begin again', async (t) => {
  const store = mapStore();
  let isFailing = true;
  const put: typeof store.put = (name, text) => {
    if (isFailing && name.endsWith(':games')) throw new Error('full');
    return store.put(name, text);
  };
  const [alice, bob] = await Promise.all([regular(world, t, { store: { ...store, put } }), regular(world, t)]);
  const [hers, his] = await invited(alice, bob);
  assert.equal(hers.trouble?.kind, 'bad-save');
  await drop([hers, his], 3, 3, 4);
  isFailing = false;
  await until('the game is listed', () => hers.trouble === null);
  assert.deepEqual((await alice.live.games())[0]?.state?.moves, [3, 3, 4]);
});

test('the first format of the store is read, and a damaged game hides no other', async (t) => {
  const sample = readSource('tests/client/samples/rated-store-v1.json').replaceAll('ARENA', world.arena.address);
  const store = mapStore(new Map(Object.entries(JSON.parse(sample) as Record<string, string>)));
  const name = [...store.texts.keys()].find((each) => each.endsWith(':games'))?.replace(':games', '') ?? '';
  const live = await casualPlayer(t, world.devnet.relayUrl, { store });
  const troubles: unknown[] = [];
  const player = name.split(':')[2];
  await openRated(live, {
    network: world.host.network,
    arena: world.arena,
    player,
    onTrouble: (each) => troubles.push(each),
  });
  const [invitation, game = assert.fail('no game is listed')] = await live.games();
  assert.deepEqual([invitation?.preset, invitation?.state, game.preset, troubles], [STAKED, null, STAKED, []]);
  const { state } = await live.join(game.room);
  assert.deepEqual([state.moves, state.outcome], [[3, 4], { winner: 0, reason: 'resigned' }]);

  store.texts.set(`${name}:${game.room}`, '{"version":2}');
  const warn = t.mock.method(console, 'warn', () => undefined);
  assert.deepEqual([await live.games(), warn.mock.callCount()], [[invitation], 1]);
  await fails(live.join(game.room), 'bad-save');
});
