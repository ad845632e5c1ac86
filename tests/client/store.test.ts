// The stores that a client has under Node when it is given none. tests/browser/default-store.test.ts has a page's.

import assert from 'node:assert/strict';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs, { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { beforeEach, test, type TestContext } from 'node:test';

import type { OutboxEntry } from 'dots-and-boxes-client';

import { lastingStores } from '../../web/client/src/store/index.ts';
import { stateFolder } from '../../web/client/src/store/node.ts';
import { PASSPHRASE } from '../support/devnet.ts';
import { scratchFolder } from '../support/scratch.ts';
import { until } from './support/nostr.ts';

const SAMPLES = join(import.meta.dirname, 'samples');
const ENTRY = JSON.parse(readFileSync(join(SAMPLES, 'outbox-entry-v1.json'), 'utf8')) as OutboxEntry;
const OWNER = ENTRY.payer;

let state = '';
beforeEach(() => void (process.env.XDG_STATE_HOME = state = scratchFolder()));

async function open(owner = OWNER, passphrase = PASSPHRASE) {
  const stores = await lastingStores(passphrase, owner);
  const exclusively = stores?.channels.exclusively?.bind(stores.channels);
  assert.ok(stores && exclusively);
  return { ...stores, exclusively, ids: async () => (await stores.outbox.list()).map(({ id }) => id).sort() };
}

const paths = (): string[] =>
  readdirSync(state, { recursive: true, encoding: 'utf8' }).map((name) => join(state, name));
const files = (part = ''): string[] => paths().filter((path) => statSync(path).isFile() && path.includes(part));

function warnings(t: TestContext): () => string[] {
  const { mock } = t.mock.method(process, 'emitWarning', () => undefined);
  return () => mock.calls.map((call) => String(call.arguments[0]));
}

/** Another process with the same stores, as `channels` and `outbox`. */
function startOther(t: TestContext, body: string): { child: ChildProcess; lines: string[]; ended: Promise<unknown> } {
  const program = `
    import { lastingStores } from ${JSON.stringify(import.meta.resolve('../../web/client/src/store/index.ts'))};
    const { channels, outbox } = await lastingStores(${JSON.stringify(PASSPHRASE)}, '${OWNER}');
    ${body}`;
  const child = spawn(process.execPath, ['--input-type=module', '--eval', program], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  t.after(() => child.kill('SIGKILL'));
  const lines: string[] = [];
  createInterface(child.stdout).on('line', (line) => lines.push(line));
  return { child, lines, ended: once(child, 'close') };
}

test('the sample of the layout opens whole', async () => {
  cpSync(join(SAMPLES, 'state-v1'), state, { recursive: true });
  const { outbox, channels } = await open();
  assert.deepEqual(await outbox.list(), [ENTRY]);
  assert.equal(await channels.get('CMATCH:0'), '{"version":1}');
});

test('only the user can read the folders and files, whatever the umask and the modes that they had', async () => {
  const umask = process.umask(0);
  mkdirSync(join(state, 'dots-and-boxes'), { mode: 0o777 });
  const { outbox, channels, exclusively } = await open();
  await outbox.put(ENTRY);
  await channels.put('seat', 'secret');
  const modes = await exclusively('lock', () => Promise.resolve(paths().map((path) => statSync(path).mode)));
  process.umask(umask);
  assert.deepEqual(modes.map((mode) => mode.toString(8)).sort(), [
    ...Array<string>(3).fill('100600'),
    ...Array<string>(6).fill('40700'),
  ]);
});

test('any name has a file of its own, inside the folder', async () => {
  const names = [
    '',
    '.',
    '..',
    '../../x',
    '/',
    'a/b',
    'a_b',
    'A_B',
    'CON',
    'a\0',
    '\ud800',
    '\ud801',
    '__proto__',
    'é'.repeat(999),
  ];
  const { channels } = await open();
  for (const name of names) await channels.put(name, `text of ${name}`);
  for (const name of names) assert.equal(await channels.get(name), `text of ${name}`);
  assert.equal(new Set(files().map((file) => file.toLowerCase())).size, names.length);
  for (const file of files()) assert.match(file, /\/channels\/\w{0,24}-[0-9a-f]{32}\.json$/);
  for (const name of [...names, 'absent']) await channels.delete(name);
  assert.deepEqual([files(), await channels.get('')], [[], undefined]);
});

test("an outbox is one owner's on one network, and the channels are that network's", async () => {
  const [first, again, other, elsewhere] = await Promise.all([open(), open(), open('GOTHER'), open(OWNER, 'Another')]);
  assert.ok(first.outbox === again.outbox && first.channels === other.channels);
  await first.outbox.put(ENTRY);
  await first.channels.put('seat', 'text');
  assert.deepEqual(
    [await other.ids(), await elsewhere.ids(), await elsewhere.channels.get('seat')],
    [[], [], undefined],
  );
});

test('a file that cannot be read is told of once, is kept, and hides no other', async (t) => {
  const told = warnings(t);
  const { outbox, channels, ids } = await open();
  const damage = { cut: '{"id":', empty: '', null: 'null', huge: `{"id":"huge"}${' '.repeat(8 << 20)}` };
  for (const id of ['whole', ...Object.keys(damage)]) await outbox.put({ ...ENTRY, id });
  for (const [id, text] of Object.entries(damage)) {
    const [file = ''] = files(`/${id}-`);
    writeFileSync(file, text);
    await assert.rejects(async () => await outbox.put({ ...ENTRY, id }), { message: `The file ${file} is damaged.` });
    await assert.rejects(async () => await outbox.delete(id), /is damaged/);
    assert.equal(readFileSync(file, 'utf8'), text);
  }
  assert.deepEqual([await ids(), await ids(), told().length], [['whole'], ['whole'], 4]);

  await channels.put('seat', 'SECRET');
  writeFileSync(files('/seat-')[0] ?? '', 'SECRET');
  await assert.rejects(
    async () => channels.get('seat'),
    (error: Error) => /damaged\.$/.test(error.message) && !error.cause,
  );
});

test('a write is flushed before it takes the place of the old text, which a full disk leaves', async (t) => {
  const { channels } = await open();
  const steps: string[] = [];
  const { fsyncSync } = fs;
  t.mock.method(fs, 'fsyncSync', (descriptor: number) => {
    steps.push(fs.fstatSync(descriptor).isFile() ? 'flush file' : 'flush folder');
    if (steps.length > 3) throw Object.assign(new Error('No space'), { code: 'ENOSPC' });
    fsyncSync(descriptor);
  });
  const rename = renameSync;
  t.mock.method(fs, 'renameSync', (from: string, to: string) => {
    steps.push('rename');
    rename(from, to);
  });
  await channels.put('seat', 'old');
  assert.deepEqual(steps, ['flush file', 'rename', 'flush folder']);
  await assert.rejects(async () => await channels.put('seat', 'new'), { code: 'ENOSPC' });
  assert.deepEqual([await channels.get('seat'), files().length], ['old', 1]);
});

test('where no folder can be made there are no stores, until one can', async (t) => {
  const told = warnings(t);
  writeFileSync(join(state, 'dots-and-boxes'), '');
  assert.equal(await lastingStores(PASSPHRASE, OWNER), undefined);
  assert.match(told().join(), /will not survive a restart/);
  fs.rmSync(join(state, 'dots-and-boxes'));
  assert.deepEqual(await (await open()).ids(), []);
});

test('the state folder is the usual one of each system', (t) => {
  const { env, platform } = process;
  t.after(() => Object.defineProperties(process, { env: { value: env }, platform: { value: platform } }));
  process.env = { XDG_STATE_HOME: 'relative', LOCALAPPDATA: '/local' };
  t.mock.method(process.getBuiltinModule('node:os'), 'homedir', () => '/home/ann');
  const folders = ['linux', 'darwin', 'win32'].map(
    (value) => (Object.defineProperty(process, 'platform', { value }), stateFolder()),
  );
  assert.deepEqual(folders, ['/home/ann/.local/state', '/home/ann/Library/Application Support', '/local']);
});

test('three processes that count under one lock lose no step', async (t) => {
  const count = `
    console.log('ready');
    await new Promise((go) => process.stdin.on('end', go).resume());
    await Promise.all([0, 1].map(async () => {
      for (let step = 0; step < 15; step++) await channels.exclusively('count', async () => {
        const before = Number(await channels.get('count') ?? 0);
        await new Promise((resume) => setTimeout(resume, 1));
        await channels.put('count', String(before + 1));
      });
    }));`;
  const others = [0, 1, 2].map(() => startOther(t, count));
  await until(() => others.every(({ lines }) => lines.length > 0));
  for (const { child } of others) child.stdin?.end();
  await Promise.all(others.map(({ ended }) => ended));
  assert.deepEqual([await (await open()).channels.get('count'), files('/locks/')], ['90', []]);
});

test('a process that is killed as it writes leaves whole text, and no lock held', async (t) => {
  const { child, lines, ended } = startOther(
    t,
    `
    const fs = process.getBuiltinModule('node:fs');
    await channels.exclusively('seat', async () => {
      await channels.put('seat', 'old');
      fs.renameSync = () => { fs.writeSync(1, 'writing\\n'); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); };
      await channels.put('seat', 'new');
    });`,
  );
  await until(() => lines.length > 0);
  child.kill('SIGKILL');
  await ended;
  assert.deepEqual([files('/draft.').length, files('/locks/').length], [1, 1]);
  const { channels, exclusively } = await open();
  // With the clock stopped, no lock can lapse.
  t.mock.method(performance, 'now', () => 0);
  assert.equal(await exclusively('seat', async () => channels.get('seat')), 'old');
  assert.equal(files().length, 1);
});

test('a process that stands still loses its lock in the end, and may then not write', async (t) => {
  const { child, lines } = startOther(
    t,
    `
    await channels.exclusively('seat', async () => {
      const fs = process.getBuiltinModule('node:fs');
      fs.writeSync(1, 'holding\\n');
      process.kill(process.pid, 'SIGSTOP');
      await channels.put('seat', 'stale').catch((error) => console.log(error.message));
    });`,
  );
  await until(() => lines.length > 0);
  const { channels, exclusively } = await open();
  let now = 0;
  t.mock.method(performance, 'now', () => (now += 500));
  await exclusively('seat', async () => await channels.put('seat', 'fresh'));
  assert.ok(now > 10_000);
  await until(() => (child.kill('SIGCONT'), lines.length > 1));
  assert.deepEqual(
    [lines[1], await channels.get('seat')],
    ['This program was held up for so long that another took its lock.', 'fresh'],
  );
});

test('a holder that is only slow keeps its lock, and one that fails lets go', async (t) => {
  const { exclusively } = await open();
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'], now: Date.now() });
  t.mock.method(performance, 'now', () => Date.now());
  const order: string[] = [];
  const { promise, reject } = Promise.withResolvers<undefined>();
  const first = exclusively('seat', () => promise).catch(() => order.push('first'));
  const second = exclusively('seat', () => Promise.resolve(order.push('second')));
  for (let seconds = 0; seconds < 62; seconds++) {
    if (seconds === 60) reject(new Error('failed'));
    await new Promise(setImmediate);
    t.mock.timers.tick(1000);
  }
  await Promise.all([first, second]);
  assert.deepEqual(order, ['first', 'second']);
});
