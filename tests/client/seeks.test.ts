// Seeks, and the docs' house bot, on the devnet's relay.

import assert from 'node:assert/strict';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { after, test, type TestContext } from 'node:test';

import type { Live, LiveOptions, Preset, Seeker } from 'dots-and-boxes-client/live';

import { startDevnet } from '../support/devnet.ts';
import { blocks } from '../support/pages.ts';
import { fails } from './support/asserts.ts';
import { BLITZ, drop, player, sees, storeOn } from './support/live.ts';

const devnet = await startDevnet();
after(() => devnet.stop());

const open = (t: TestContext, options?: Partial<LiveOptions>): Promise<Live> => player(t, devnet.relayUrl, options);

async function lists(live: Live, count: number): Promise<readonly Seeker[]> {
  for await (const seekers of live.seekers({ signal: AbortSignal.timeout(60_000) }))
    if (seekers.length === count) return seekers;
  throw new Error(`The lobby never had ${count} seekers.`);
}

test('twelve who seek at once play six games, and keep no room that came to nothing', async (t) => {
  const crowd = await Promise.all(Array.from({ length: 12 }, () => open(t)));
  const matches = await Promise.all(crowd.map((live) => live.seek([BLITZ])));
  const games = [...Map.groupBy(matches, ({ room }) => room).values()];
  assert.deepEqual(
    games.map((pair) => pair.map(({ seat }) => seat).sort()),
    Array(6).fill([0, 1]),
  );
  await Promise.all(games.map((pair) => drop(pair, 0, 1)));
  for (const live of crowd) assert.equal((await live.games()).length, 1);
});

test('a seek is listed until it is withdrawn, and a client has one at a time', async (t) => {
  const [seeker, watcher] = [await open(t), await open(t)];
  const presets: Preset[] = [BLITZ, { game: 'dots', dots: [6, 6], moveSeconds: 30 }];
  const stop = new AbortController();
  const seeking = fails(() => seeker.seek(presets, { signal: stop.signal }), 'cancelled');
  assert.deepEqual(await lists(watcher, 1), [{ player: seeker.player, presets }]);
  await fails(() => seeker.seek(presets), 'bad-input', /already/);
  stop.abort();
  await Promise.all([seeking, lists(watcher, 0)]);
});

test('a partner who does not confirm is skipped for the next', async (t) => {
  const store = storeOn();
  const [stuck, first, second] = [await open(t, { store }), await open(t), await open(t)];
  let thaw = (): void => undefined;
  const thawed = new Promise<void>((resolve) => (thaw = resolve));
  const hasTried = new Promise<void>((tried) => t.mock.method(store, 'put', () => (tried(), thawed)));
  const neverPaired = fails(() => stuck.seek([BLITZ]), 'cancelled');
  const seeking = first.seek([BLITZ]);
  await hasTried;
  const matches = await Promise.all([seeking, second.seek([BLITZ])]);
  assert.deepEqual([...matches[0].state.players].sort(), [first.player, second.player].sort());
  await Promise.all([stuck.close(), neverPaired]);
  thaw();
});

test('a seek fails if its game cannot be saved', async (t) => {
  const store = storeOn();
  const [broken, other] = [await open(t, { store }), await open(t)];
  t.mock.method(store, 'put', () => Promise.reject(new Error('full')));
  const waiting = fails(() => other.seek([BLITZ]), 'cancelled');
  await fails(() => broken.seek([BLITZ]), 'bad-save');
  await Promise.all([other.close(), waiting]);
});

test("the docs' house bot has under 40 lines, finishes its game after being killed, and seeks again", async (t) => {
  const [{ code } = { code: '' }] = blocks('docs/live-games.md', 'javascript');
  assert.ok(code.trimEnd().split('\n').length < 40);
  function startBot(): ChildProcess {
    const args = ['--input-type=module', '-', devnet.relayUrl];
    const bot = spawn(process.execPath, args, { cwd: import.meta.dirname, stdio: ['pipe', 'ignore', 'inherit'] });
    bot.stdin.end(code);
    t.after(() => bot.kill());
    return bot;
  }
  const live = await open(t, { lobby: '' });
  const preset: Preset = { game: 'dots', dots: [4, 4], gameSeconds: 180, incrementSeconds: 2 };
  const bot = startBot();
  const match = await live.seek([preset]);
  for await (const state of match.follow()) {
    if (state.outcome) break;
    if (state.turn !== match.seat) continue;
    if (state.moves.length >= 6 && !bot.killed) {
      bot.kill('SIGKILL');
      await once(bot, 'exit');
      startBot();
    }
    await match.playTurn(live.engine.botTurn(state, { level: 'greedy' }));
  }
  assert.deepEqual([bot.killed, match.state.outcome?.reason], [true, 'played']);
  const next = await sees(await live.seek([preset]), ({ outcome }) => outcome === null);
  assert.deepEqual([...next.players].sort(), [...match.state.players].sort());
});
