// Casual games, on the devnet's relay.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, test, type TestContext } from 'node:test';

import { type ClientError, secondsLeft } from 'dots-and-boxes-client/engine';
import { type Live, type LiveOptions, openLive, type Preset, type Waiting } from 'dots-and-boxes-client/live';

import { startDevnet } from '../support/devnet.ts';
import { readSource } from '../support/paths.ts';
import { fails, refused, untyped } from './support/asserts.ts';
import { BLITZ, drivenTime, drop, player, seated, sees, storeOn } from './support/live.ts';
import { letter, publishAsStrangers, until } from './support/nostr.ts';

const devnet = await startDevnet();
after(() => devnet.stop());

const open = (t: TestContext, options?: Partial<LiveOptions>): Promise<Live> => player(t, devnet.relayUrl, options);
const UNTIMED: Preset = { game: 'connect-four' };

test('a takeback, a refused draw, a resignation and a rematch reach the opponent and a spectator', async (t) => {
  const [host, guest] = await seated(await open(t), await open(t), UNTIMED);
  await drop([host, guest], 3, 4, 5);
  const watcher = await (await open(t)).join(host.room);
  assert.deepEqual([watcher.seat, watcher.state.moves, watcher.state.players], [null, [3, 4, 5], host.state.players]);
  await fails(() => watcher.play(0), 'no-signer');
  await fails(() => host.resign(1), 'no-signer');
  await refused(() => host.play(0), 'NotYourTurn');

  await host.offer(0, 'takeback');
  await sees(guest, ({ offer }) => offer);
  await guest.accept(1, 'takeback');
  for (const match of [host, watcher]) await sees(match, ({ moves }) => moves.length === 2);
  await guest.offer(1, 'draw');
  await sees(host, ({ offer }) => offer);
  await host.decline(0);
  await sees(guest, ({ offer }) => offer === null);

  await guest.resign(1);
  assert.deepEqual((await sees(host, ({ outcome }) => outcome)).outcome, { winner: 0, reason: 'resigned' });
  assert.match(host.exportLog(), /Resigned/);
  await Promise.all([host.offer(0, 'rematch'), guest.offer(1, 'rematch')]);
  for (const match of [host, guest, watcher]) {
    const { turn, moves, series } = await sees(match, ({ firstSeat }) => firstSeat === 1);
    assert.deepEqual([turn, moves, series.wins], [1, [], [1, 0]]);
  }
});

test('of three guests who come while the host is away, one is seated and two watch', async (t) => {
  const store = storeOn();
  const first = await open(t, { store });
  const room = await first.invite(BLITZ);
  const waiting = fails(() => first.join(room), 'cancelled');
  const guests = await Promise.all([open(t), open(t), open(t)]);
  // A visitor who only watches shows that the invitation has gone out.
  const waits: Waiting[] = [];
  const watching = (await open(t)).join(room, { watch: true, onWaiting: (wait) => waits.push(wait) });
  await until(() => waits.some((wait) => wait.for === 'players'));
  await Promise.all([first.close(), waiting]);

  const joining = guests.map((guest) => guest.join(room, { onWaiting: (wait) => waits.push(wait) }));
  await until(() => waits.filter((wait) => wait.for === 'host').length === 3);
  assert.deepEqual(waits.at(-1)?.preset, BLITZ);
  const host = await (await open(t, { store })).join(room);
  const matches = await Promise.all([...joining, watching]);
  assert.deepEqual(matches.map(({ seat }) => seat).sort(), [1, null, null, null]);
  await drop([host, ...matches], 0, 1);
  assert.equal((await Promise.all(guests.map((guest) => guest.games()))).flat().length, 1);
});

test('by default a key and its games outlast the client, and two clients on one store play one game', async (t) => {
  const lasting = { store: undefined, profile: 'lasting' };
  const before = await open(t, lasting);
  const [host, guest] = await seated(before, await open(t), UNTIMED);
  await drop([host, guest], 0);
  await before.close();
  await fails(() => host.play(0), 'bad-input', /closed/);
  await guest.play(1);

  const tabs = [await open(t, lasting), await open(t, lasting)] as const;
  assert.equal(tabs[0].player, before.player);
  const [saved] = await tabs[0].games();
  assert.deepEqual([saved?.room, saved?.seat, saved?.preset, saved?.state?.moves], [host.room, 0, UNTIMED, [0]]);
  const matches = await Promise.all(tabs.map((tab) => tab.join(host.room)));
  for (const match of matches) await sees(match, ({ moves }) => moves.length === 2);
  const tries = await Promise.allSettled(matches.map((match, index) => match.play(5 + index)));
  assert.deepEqual(tries.map(({ status }) => status).sort(), ['fulfilled', 'rejected']);
  const { moves } = await sees(guest, (state) => state.moves.length === 3);
  for (const match of matches) assert.deepEqual((await sees(match, ({ turn }) => turn === 1)).moves, moves);
});

test('a flag falls, and an opponent who has gone loses on time', async (t) => {
  const pass = drivenTime(t);
  const [host, guest] = await seated(await open(t), await open(t));
  await drop([host, guest], 0, 1);
  await pass(61, host, guest);
  for (const match of [host, guest]) {
    const state = await sees(match, ({ outcome }) => outcome);
    assert.deepEqual([state.outcome, secondsLeft(state, 0, match.now())], [{ winner: 1, reason: 'timeout' }, 0]);
  }

  await Promise.all([host.offer(0, 'rematch'), guest.offer(1, 'rematch')]);
  for (const match of [host, guest]) await sees(match, ({ outcome }) => !outcome);
  await drop([host, guest], 0, 1);
  await guest.close();
  await refused(() => host.claimTimeout(), 'TooEarly');
  await pass(66, host);
  assert.deepEqual(host.state.outcome, { winner: 0, reason: 'timeout' });
});

test('with no relay the game waits, says so, and goes on with the move that was made meanwhile', async (t) => {
  const pass = drivenTime(t);
  const [host, guest] = await seated(await open(t), await open(t), { ...BLITZ, gameSeconds: 120 });
  await drop([host, guest], 0, 1);
  const troubles: (ClientError | null)[] = [];
  guest.onTrouble = (trouble) => troubles.push(trouble);
  await devnet.cutNostr();
  try {
    await until(() => host.trouble !== null && guest.trouble !== null);
    await pass(200, host, guest);
    await host.play(2);
    assert.deepEqual([guest.state.outcome, guest.state.clock?.runningSinceMs], [null, null]);
  } finally {
    await devnet.restoreNostr();
  }
  await sees(guest, ({ moves }) => moves.length === 3);
  await until(() => guest.trouble === null);
  await drop([host, guest], 3);
  assert.deepEqual(
    troubles.map((trouble) => trouble?.kind),
    ['unreachable', undefined],
  );
});

test('a move that cannot be saved is refused, and is not sent', async (t) => {
  const store = storeOn();
  const [host, guest] = await seated(await open(t, { store }), await open(t), UNTIMED);
  await drop([host, guest], 0, 1);
  const full = t.mock.method(store, 'put', () => Promise.reject(new Error('full')));
  await fails(() => host.play(6), 'bad-save');
  assert.equal(host.trouble?.kind, 'bad-save');
  full.mock.restore();
  await drop([host, guest], 2);
  assert.deepEqual(guest.state.moves, [0, 1, 2]);
  await until(() => host.trouble === null);
});

test('junk in a room holds up no move, and each action is one event', async (t) => {
  const [host, guest] = await seated(await open(t), await open(t), UNTIMED);
  await drop([host, guest], 0, 1);
  await publishAsStrangers(
    devnet.relayUrl,
    Array.from({ length: 50 }, (_, index) => letter(host.room, `junk ${index}`)),
  );
  const send = t.mock.method(WebSocket.prototype, 'send');
  await drop([host, guest], 2, 3, 4, 5);
  const events = send.mock.calls.filter(({ arguments: [frame] }) => (frame as string).startsWith('["EVENT"'));
  assert.equal(events.length, 4);
});

test('the first format of the store is read, and a damaged game hides no other', async (t) => {
  const sample = JSON.parse(readSource('tests/client/samples/casual-store-v1.json')) as Record<string, string>;
  const texts = new Map(Object.entries(sample));
  const live = await open(t, { store: storeOn(texts) });
  const [game] = await live.games();
  assert.ok(game);
  assert.deepEqual((await (await live.join(game.room)).play(2)).moves, [3, 4, 2]);

  const damaged = await live.invite(BLITZ);
  texts.set(`${live.player}:${damaged}`, '{"version":2}');
  const warn = t.mock.method(console, 'warn', () => undefined);
  assert.deepEqual([(await live.games()).length, warn.mock.callCount()], [1, 1]);
  await fails(() => live.join(damaged), 'bad-save');
  for (const room of [damaged, game.room]) await live.forget(room);
  assert.deepEqual([await live.games(), texts.size], [[], 2]);
});

test('the hundred-and-first game pushes out a finished one, and then an invitation, but no game in play', async (t) => {
  const [live, other] = [await open(t), await open(t)];
  const [playing] = await seated(live, other, UNTIMED);
  const invitation = await live.invite(BLITZ);
  const [finished] = await seated(live, other, UNTIMED);
  await finished.resign(0);
  await finished.close();
  const oldest = async (): Promise<string[]> => (await live.games()).slice(-2).map(({ room }) => room);
  const next = await live.invite(BLITZ);
  for (let count = 4; count <= 100; count++) await live.invite(BLITZ);
  assert.deepEqual(await oldest(), [invitation, playing.room]);
  await live.invite(BLITZ);
  assert.deepEqual([await oldest(), (await live.games()).length], [[next, playing.room], 100]);
});

test('bad options, presets and rooms are refused by name, and a wait can be called off', async (t) => {
  const relays = [devnet.relayUrl];
  for (const options of [
    { relays: [] },
    { relays, secret: new Uint8Array(31) },
    { relays, store: {} },
    { relays, lobby: 'a'.repeat(257) },
    undefined,
  ])
    await fails(() => openLive(untyped(options)), 'bad-input');
  const live = await open(t);
  for (const preset of [
    { game: 'wild-dots', dots: [4, 4] },
    { game: 'dots' },
    { ...BLITZ, gameSeconds: NaN },
    { ...BLITZ, moveSeconds: 30 },
    { game: 'connect-four', game_seconds: 60 },
    null,
  ]) {
    await fails(() => live.invite(untyped(preset)), 'bad-input');
    await fails(() => live.seek([untyped(preset)]), 'bad-input');
  }
  await fails(() => live.seek(Array.from({ length: 9 }, () => BLITZ)), 'bad-input', /1 to 8/);
  await fails(() => live.join('<b>'), 'bad-input');
  await fails(() => live.join('0'.repeat(64), { signal: AbortSignal.timeout(1) }), 'cancelled');
});

test('a live game loads no Stellar SDK, and a given key is not stored', () => {
  const program = `
    import { registerHooks } from 'node:module';
    registerHooks({ load: (url, context, next) => (console.log(url), next(url, context)) });
    const { openLive } = await import('dots-and-boxes-client/live');
    const store = { get() {}, put: (name, text) => console.log(text), delete() {} };
    const live = await openLive({ relays: ['${devnet.relayUrl}'], store, secret: new Uint8Array(32).fill(0xab) });
    await live.invite({ game: 'connect-four' });`;
  const output = execFileSync(process.execPath, ['--input-type=module'], { cwd: import.meta.dirname, input: program });
  assert.match(output.toString(), /wasm\/channel\.js[^]*"record"/);
  assert.doesNotMatch(output.toString(), /node_modules\/@stellar|abababab/);
});
