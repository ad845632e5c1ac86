// The client's list of one player's games.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { Asset, Contract, Keypair, StrKey } from '@stellar/stellar-sdk';
import type { GameList, GameWatcher, ListedMatch } from 'dots-and-boxes-client';
import { openArena } from 'dots-and-boxes-client/arena';

import { CONNECT_FOUR, SMALL_DOTS } from '../client/support/world.ts';
import { RpcError } from '../support/devnet.ts';
import type { Fields } from '../support/relay.ts';
import { MOVE_SECONDS, OPEN_SECONDS, STAKE, startArenaWorld } from './support.ts';

const world = await startArenaWorld();
const { arena, host, devnet } = world;
const HISTORY_LEDGERS = 120_960;
/** An address of protocol 30, which this SDK cannot decode: a muxed contract. */
const MUXED = Buffer.concat([Buffer.from('0000001200000005', 'hex'), Buffer.alloc(40, 1)]).toString('base64');
// Every list here is read from a node that is far behind, and gives up on a search that has no index.
await devnet.degrade({ scansTimeOut: true, unhealthy: true });

const twoPlayers = (): Promise<[Keypair, Keypair]> => Promise.all([world.fundedKey(), world.fundedKey()]);
const addresses = (one: Keypair, two: Keypair): [string, string] => [one.publicKey(), two.publicKey()];
const fieldsOf = ({ matches }: GameList, ...names: (keyof ListedMatch)[]): unknown[] =>
  matches.map((match) => names.map((name) => match[name]));

/** A staked match, which `loser` resigns. */
async function beat(winner: Keypair, loser: Keypair): Promise<string> {
  const address = await world.start(loser, winner);
  await (await host.join(address, { signer: loser })).resign(0);
  return address;
}

test('a match that names the player appears, and follows its turn, score, clock and rematch', async () => {
  const [ann, ben] = await twoPlayers();
  const watcher = host.watchGames(ben.publicKey());
  assert.deepEqual(await watcher.list(), { matches: [], challenges: [], refunds: [], collectable: 0n, gone: [] });
  const terms = { game: 'dots', dots: [2, 2], moveSeconds: MOVE_SECONDS, players: addresses(ann, ben) } as const;
  const hers = await host.create(terms, { signer: ann });
  const [found] = (await watcher.list()).matches;
  assert.deepEqual(
    [found?.address, found?.seat, found?.situation, found?.dots, found?.hasPlayed, found?.deadline, found?.arena],
    [hers.address, 1, 'their-turn', [2, 2], [false, false], hers.state.deadline, null],
  );
  assert.equal(found?.startedAt, (hers.state.deadline ?? 0) - MOVE_SECONDS);

  const his = await host.join(hers.address, { signer: ben });
  for (const [index, edge] of ['A1-B1', 'A2-B2', 'A1-A2', 'B1-B2'].entries()) {
    const mover = index % 2 === 0 ? hers : his;
    await mover.playTurn(host.engine.readMoves(await mover.refresh(), edge));
    if (index === 0) assert.deepEqual(fieldsOf(await watcher.list(), 'situation'), [['your-turn']]);
  }
  await his.offer(1, 'rematch');
  assert.deepEqual(fieldsOf(await watcher.list(), 'situation', 'score', 'deadline'), [['won', [0, 1], null]]);
  await hers.refresh();
  await hers.accept(0, 'rematch');
  assert.deepEqual(fieldsOf(await watcher.list(), 'outcome', 'hasPlayed'), [[null, [true, true]]]);
  await devnet.advance({ seconds: MOVE_SECONDS + 60 });
  assert.deepEqual(fieldsOf(await watcher.list(), 'situation'), [['overdue']]);
});

test('only trusted code is listed, "except" hides a match, and "also" adds one', async () => {
  const [ann, ben] = await twoPlayers();
  const players = addresses(ann, ben);
  const dots = await host.create({ ...SMALL_DOTS, players });
  const four = await host.create({ ...CONNECT_FOUR, players });
  const [foreign] = await world.match(SMALL_DOTS);
  const watcher = (await world.client({ wasmHashes: { 'connect-four': [] } })).watchGames(ann.publicKey());
  assert.deepEqual(fieldsOf(await watcher.list(), 'address', 'deadline'), [[dots.address, null]]);

  const nowhere = StrKey.encodeContract(Buffer.alloc(32, 7));
  const list = await watcher.list({ also: [foreign.address, four.address, nowhere], except: [dots.address] });
  assert.deepEqual(fieldsOf(list, 'address', 'seat', 'situation'), [[foreign.address, null, null]]);
  assert.deepEqual(list.gone, [four.address, nowhere]);
});

test('an invitation comes and goes, and an expiry becomes money to collect', async () => {
  const [ann, ben] = await twoPlayers();
  const [hers, his] = [ann, ben].map((key) => host.watchGames(key.publicKey(), { arena }));
  assert.ok(hers && his);
  await Promise.all([hers.list(), his.list()]);
  const post = (): Promise<string> => arena.challenge(world.terms({ opponent: ben.publicKey() }), ann);
  const [accepted, ignored] = [await post(), await post()];
  const ids = ({ challenges }: GameList): string[] => challenges.map(({ id }) => id);
  assert.deepEqual(ids(await his.list()), [ignored, accepted]);

  const address = await arena.accept(accepted, ben);
  const list = await hers.list({ also: [accepted] });
  assert.deepEqual([ids(list), list.gone, list.collectable], [[ignored], [accepted], 0n]);
  const stakes = { challengeId: accepted, creator: ann.publicKey(), stake: STAKE, rated: true, settled: false };
  assert.deepEqual(fieldsOf(list, 'address', 'situation', 'arena'), [
    [address, 'your-turn', { ...stakes, result: null, payment: null, elo: null, eloChange: null }],
  ]);

  await (await host.join(address, { signer: ann })).resign(0);
  assert.equal((await his.list()).collectable, 2n * STAKE);
  await devnet.advance({ seconds: OPEN_SECONDS + 60 });
  assert.deepEqual([ids(await his.list()), (await hers.list()).collectable], [[], STAKE]);
});

test('an invitation that is cancelled goes, though the event names only its creator', async () => {
  const [ann, ben] = await twoPlayers();
  const id = await arena.challenge(world.terms({ opponent: ben.publicKey() }), ann);
  const watcher = host.watchGames(ben.publicKey(), { arena });
  assert.equal((await watcher.list()).challenges.length, 1);
  await arena.cancel(id, ann);
  assert.deepEqual((await watcher.list()).challenges, []);
});

test('an idle list of 100 matches is two requests, or three with an arena, however long the pause', async (t) => {
  const [ann, ben] = await twoPlayers();
  await arena.challenge(world.terms({ opponent: ann.publicKey() }), ben);
  await arena.settle(await beat(ann, ben), ann);
  for (let count = 1; count < 100; count++) {
    // She keeps only 50 matches that she has not moved in.
    const match = await host.create({ ...CONNECT_FOUR, players: addresses(ann, ben) }, { signer: ann });
    if (count >= 49) await match.play(0);
  }
  const relay = await world.relay(t);
  const client = await world.client({ rpcUrl: relay.url });
  const watcher = client.watchGames(ann.publicKey(), { arena: await openArena(client.network, arena.address) });
  const list = await watcher.list();
  assert.deepEqual([list.matches.length, list.challenges.length], [100, 1]);
  const saved = watcher.save();
  for (const [idle, searches] of [
    [watcher, ['getEvents', 'getEvents']],
    [client.watchGames(ann.publicKey(), { saved }), ['getEvents']],
  ] as const) {
    await devnet.advance({ seconds: 61 });
    relay.reset();
    assert.equal((await idle.list()).matches.length, 100);
    assert.deepEqual(
      relay.seen.map(({ method }) => method),
      [...searches, 'getLedgerEntries'],
    );
  }
});

test('a search that times out goes on from its last page, and one that a lagging node refuses waits', async (t) => {
  const [ann, ben] = await twoPlayers();
  const relay = await world.relay(t);
  const watcher = (await world.client({ rpcUrl: relay.url })).watchGames(ann.publicKey());
  await watcher.list();
  const early = await host.create({ ...SMALL_DOTS, players: addresses(ann, ben) });
  await devnet.advance({ ledgers: 15_000 });
  const late = await host.create({ ...SMALL_DOTS, players: addresses(ann, ben) });
  const starts = (): unknown[] =>
    relay.seen.flatMap(({ method, params }) => (method === 'getEvents' ? [(params.pagination as Fields).cursor] : []));

  relay.reset();
  relay.on('getEvents', ({ pass }) => pass(), 1);
  relay.on('getEvents', () => new RpcError(-32001, 'processing the request took too long'));
  await assert.rejects(watcher.list(), { kind: 'unreachable' });
  const [, second, ...again] = starts();
  assert.deepEqual(again, [second, second]);
  relay.reset();
  assert.deepEqual(fieldsOf(await watcher.list(), 'address').sort(), [[early.address], [late.address]].sort());
  assert.deepEqual(starts(), [second]);

  relay.reset();
  relay.on('getEvents', () => new RpcError(-32600, 'startLedger must be within the ledger range'), 1);
  relay.on(
    'getTransaction',
    async ({ pass }) => ({ ...(await pass()), latestLedger: 9, latestLedgerCloseTime: '9' }),
    1,
  );
  assert.equal((await watcher.list()).matches.length, 2);
  assert.equal(starts().length, 1);
});

test("a later protocol's address, in an event or in a stranger's contract, does not stop the list", async (t) => {
  const [ann, ben] = await twoPlayers();
  const players = addresses(ann, ben);
  const [own, strange] = [await host.create({ ...SMALL_DOTS, players }), await host.create({ ...SMALL_DOTS, players })];
  const id = await arena.challenge(world.terms({ opponent: ann.publicKey() }), ben);
  const relay = await world.relay(t);
  relay.on('getEvents', async ({ pass }) => {
    const page = await pass();
    const events = (page.events as Fields[]).flatMap((event) => {
      const [name, ...topics] = event.topic as string[];
      return [{ ...event, value: MUXED }, { ...event, topic: [name, ...topics.map(() => MUXED)] }, event];
    });
    return { ...page, events };
  });
  const key = new Contract(strange.address).getFootprint().toXdr('base64');
  relay.on('getLedgerEntries', async ({ pass }) => {
    const answer = await pass();
    const entries = (answer.entries as Fields[]).map((entry) => (entry.key === key ? { ...entry, xdr: MUXED } : entry));
    return { ...answer, entries };
  });
  const list = await (await world.client({ rpcUrl: relay.url })).watchGames(ann.publicKey(), { arena }).list();
  assert.deepEqual([fieldsOf(list, 'address'), list.challenges.map((open) => open.id)], [[[own.address]], [id]]);
});

test('a match is read again until the answer comes from a node that has its last change', async (t) => {
  const [ann, ben] = await twoPlayers();
  const relay = await world.relay(t);
  const watcher = (await world.client({ rpcUrl: relay.url, pollMilliseconds: 1 })).watchGames(ann.publicKey());
  const match = await host.create({ ...CONNECT_FOUR, players: addresses(ann, ben) }, { signer: ann });
  let stale: Fields = {};
  relay.on('simulateTransaction', async ({ pass }) => (stale = await pass()), 1);
  await watcher.list();
  await match.play(0);
  const catchUp = relay.on('simulateTransaction', () => stale);
  assert.deepEqual(fieldsOf(await watcher.list(), 'situation'), [['your-turn']]);
  catchUp();
  assert.deepEqual(fieldsOf(await watcher.list(), 'situation'), [['their-turn']]);
});

test('an idle read is two requests, and one that fails loses no news', async (t) => {
  const [ann, ben] = await twoPlayers();
  const relay = await world.relay(t);
  const watcher = (await world.client({ rpcUrl: relay.url })).watchGames(ann.publicKey());
  await host.create({ ...SMALL_DOTS, players: addresses(ann, ben) });
  relay.on('simulateTransaction', () => 'drop');
  await assert.rejects(watcher.list(), { kind: 'unreachable' });
  relay.reset();
  assert.equal((await watcher.list()).matches.length, 1);

  const asked: string[] = [];
  relay.on('*', ({ method, pass }) => (asked.push(method), pass()));
  await watcher.list();
  assert.deepEqual(asked, ['getEvents', 'getLedgerEntries']);
});

test('bad input is refused by name, and the sample saves open', async () => {
  const player = Keypair.random().publicKey();
  assert.throws(() => host.watchGames('nobody'), { kind: 'bad-input' });
  for (const also of [['junk'], 'text', Array(1001).fill(arena.address)]) {
    await assert.rejects(host.watchGames(player).list({ also: also as string[] }), { kind: 'bad-input' });
  }
  const saves = { '{': /damaged/, '{"version":2}': /later version/, [host.watchGames(null).save()]: /another player/ };
  for (const [saved, message] of Object.entries(saves)) {
    assert.throws(() => host.watchGames(player, { saved }), { kind: 'bad-save', message });
  }

  for (const sample of ['games-v1.json', 'games-v1-payments.json']) {
    const saved = readFileSync(new URL(`../client/samples/${sample}`, import.meta.url), 'utf8');
    const [, owner, address] = JSON.parse((JSON.parse(saved) as { subject: string }).subject) as [
      string,
      string,
      string,
    ];
    const reopened = host.watchGames(owner, { arena: { ...arena, address }, saved }).save();
    assert.partialDeepStrictEqual(JSON.parse(reopened), JSON.parse(saved));
  }
});

test('a share is owed until a withdrawal follows its crediting, whatever the sum', async () => {
  const [ann, ben] = await twoPlayers();
  const watch = (): GameWatcher => host.watchGames(ann.publicKey(), { arena });
  const watcher = watch();
  async function payments(of = watcher): Promise<unknown[]> {
    const { matches, refunds } = await of.list();
    return [matches.map((match) => match.arena?.payment), refunds.map(({ payment }) => payment)];
  }
  const cancelOne = async (): Promise<void> => arena.cancel(await arena.challenge(world.terms({}), ann), ann);
  const first = await beat(ann, ben);
  assert.deepEqual(await payments(), [['owed'], []]);
  await arena.settle(first, ben);
  await cancelOne();
  assert.deepEqual(await payments(), [['owed'], ['owed']]);
  await arena.withdraw(ann);
  await arena.settle(await beat(ann, ben), ben);
  await beat(ben, ann);
  await cancelOne();
  const expected = [
    [null, 'owed', 'paid'],
    ['owed', 'paid'],
  ];
  assert.deepEqual([await payments(), await payments(watch())], [expected, expected]);
});

test("a save with another arena keeps its matches, and nothing of that arena's", async () => {
  const [ann, ben] = await twoPlayers();
  const address = await beat(ann, ben);
  await arena.cancel(await arena.challenge(world.terms({}), ann), ann);
  const watcher = host.watchGames(ann.publicKey(), { arena });
  assert.equal((await watcher.list()).refunds.length, 1);
  const next = await world.deploy(Asset.native().contractId(devnet.passphrase));
  const list = await host.watchGames(ann.publicKey(), { arena: next, saved: watcher.save() }).list();
  assert.deepEqual([fieldsOf(list, 'address', 'arena'), list.refunds], [[[address, null]], []]);
});

test('a save made after a read that failed loses no payment and no rating', async (t) => {
  const [ann, ben] = await twoPlayers();
  const relay = await world.relay(t);
  const client = await world.client({ rpcUrl: relay.url });
  const watcher = client.watchGames(ann.publicKey(), { arena: await openArena(client.network, arena.address) });
  const won = await beat(ann, ben);
  await watcher.list();
  await arena.settle(won, ben);
  await arena.withdraw(ann);
  await arena.cancel(await arena.challenge(world.terms({}), ann), ann);
  relay.on('simulateTransaction', () => 'drop');
  await assert.rejects(watcher.list(), { kind: 'unreachable' });
  const { matches, refunds } = await host.watchGames(ann.publicKey(), { arena, saved: watcher.save() }).list();
  assert.deepEqual(
    [matches[0]?.arena?.payment, matches[0]?.arena?.eloChange, refunds[0]?.payment],
    ['paid', 16, 'owed'],
  );
});

// Last, since it outlives the history.
test('rating changes are told only where they are certain, and a save outlasts the events', async () => {
  const [[ann, ben], [cat, dan]] = await Promise.all([twoPlayers(), twoPlayers()]);
  const ratings = ({ matches }: GameList): unknown[] => matches.map((it) => [it.arena?.elo, it.arena?.eloChange]);
  const friendly = await host.create({ ...CONNECT_FOUR, players: addresses(ann, ben) });
  await friendly.use({ signer: ann });
  await friendly.play(3);
  await arena.settle(await beat(ann, ben), ben);
  await arena.settle(await beat(ann, ben), ben);
  await arena.settle(await beat(cat, ann), cat);
  const watcher = host.watchGames(ann.publicKey(), { arena });
  const [unrated, none] = [
    [null, null],
    [undefined, undefined],
  ];
  const early = [[1499, -17], unrated, [1516, 16], none];
  const list = await watcher.list();
  assert.deepEqual([ratings(list), list.collectable], [early, 4n * STAKE]);

  const saved = watcher.save();
  await devnet.advance({ ledgers: HISTORY_LEDGERS + 100 });
  await arena.settle(await beat(ann, dan), dan);
  assert.deepEqual(ratings(await host.watchGames(ann.publicKey(), { arena, saved }).list()), [[1515, 16], ...early]);
  const afresh = await host.watchGames(ann.publicKey(), { arena }).list();
  assert.deepEqual(ratings(afresh), [[1515, null], unrated, unrated, unrated]);
  assert.deepEqual(fieldsOf(afresh, 'situation'), [['won'], ['lost'], ['won'], ['won']]);

  // Nor is a payment told, until a withdrawal that was seen, or an empty credit, proves it.
  const payments = ({ matches }: GameList): unknown[] => matches.map((it) => it.arena?.payment);
  assert.deepEqual(payments(afresh), ['owed', null, null, null]);
  await arena.withdraw(ann);
  await arena.settle(await beat(ann, dan), dan);
  const later = await host.watchGames(ann.publicKey(), { arena }).list();
  assert.deepEqual(payments(later), ['owed', 'paid', null, 'paid', 'paid']);
});
