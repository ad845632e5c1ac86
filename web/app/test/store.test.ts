import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { beforeEach, test } from 'node:test';

import { isAction } from '../src/store/actions.ts';
import { savedAccount, savedSessionKey } from '../src/store/keys.ts';
import { unpackMatchList } from '../src/store/match-list.ts';
import { droppedMatch, MAX_SAVED_MATCHES, savedMatch, savedMatches, saveMatch } from '../src/store/matches.ts';
import { savedRuns } from '../src/store/runs.ts';

const PASSPHRASE = 'Standalone Network ; February 2017';

/** As in a browser, the stored keys are the object's own. */
const stored = Object.create({
  getItem: (key: string) => stored[key] ?? null,
  setItem: (key: string, text: string) => (stored[key] = text),
  removeItem: (key: string) => Reflect.deleteProperty(stored, key),
}) as Record<string, string>;
Object.defineProperty(globalThis, 'localStorage', { value: stored });
beforeEach(() => Object.keys(stored).forEach((key) => localStorage.removeItem(key)));

const sample = (name: string): Record<string, Record<string, unknown>> =>
  JSON.parse(readFileSync(new URL(`../samples/${name}.json`, import.meta.url), 'utf8')) as ReturnType<typeof sample>;

function load(values: Record<string, unknown> = sample('browser-save-v1')): void {
  for (const [key, value] of Object.entries(values)) stored[key] = JSON.stringify(value);
  unpackMatchList();
}

test('the outbox’s sample gives back its matches, its moves and its actions', () => {
  const { localStorage: values, actions = {} } = sample('browser-outbox-v1');
  load(values);
  const kept = (kind: string): unknown[] =>
    Object.entries(values ?? {}).flatMap(([key, value]) => (key.includes(`:${kind}:`) ? [value] : []));
  const withVersion = (read: object[]): unknown =>
    JSON.parse(JSON.stringify(read.map((each) => ({ version: 1, ...each }))));
  assert.deepEqual(withVersion(savedMatches()), kept('match'));
  assert.deepEqual(withVersion(savedRuns()), kept('run'));
  assert.deepEqual(Object.values(actions).map(isAction), [true, true]);
});

test('the released sample gives back its keys and its pending move', () => {
  load();
  const account = savedAccount(PASSPHRASE).read();
  assert.equal(account?.kind, 'built-in');
  assert.match(account.builtInSecret ?? '', /^SC5M/);
  const owner = 'GCD6LTURO2AAVQARZTH4ZYPXMOPD75P2ITSEB7RNE6SFYXYMXWA4LGBY';
  assert.match(savedSessionKey(PASSPHRASE, owner).read()?.secret ?? '', /^SAZP/);
  assert.equal(savedAccount('Another network').read(), undefined);

  const matches = savedMatches();
  assert.deepEqual(
    matches.map(({ guest }) => guest?.holder),
    ['me', undefined, undefined, 'bot'],
  );
  assert.deepEqual(savedRuns().find(({ match }) => match === matches[0]?.id)?.run, {
    revision: 9,
    after: 9,
    moves: [
      [
        [0, 1],
        [1, 1],
      ],
    ],
  });
});

test('a full list drops finished matches first, and keeps those on chain', () => {
  load();
  const onChain = (): string[] => savedMatches().flatMap(({ id, local }) => (local === undefined ? [id] : []));
  const before = onChain();
  saveMatch('finished', { local: '', over: true });
  for (let index = 0; index < MAX_SAVED_MATCHES - 4; index++) saveMatch(`match${index}`, { local: '' });
  assert.equal(savedMatch('finished'), undefined);
  assert.notEqual(savedMatch('dqosops5'), undefined);

  assert.equal(droppedMatch.get(), undefined);
  for (const id of ['one', 'two', 'three']) saveMatch(id, { local: '' });
  assert.equal(savedMatches().length, MAX_SAVED_MATCHES);
  assert.deepEqual(onChain(), before);
  assert.notEqual(droppedMatch.get(), undefined);
});

test('a damaged part of a saved match is dropped alone, and so is a damaged match', () => {
  const guest = { secret: `S${'A'.repeat(55)}`, holder: 'me' };
  const id = `C${'A'.repeat(55)}`;
  const matches = [
    null,
    { id: '../x', local: '' },
    { id, title: 7, guest, run: { revision: -1, after: 0, moves: [] } },
  ];
  load({ 'dots-and-boxes:matches': { version: 1, matches } });
  assert.deepEqual(savedMatches(), [{ id, savedAt: -2, title: '', summary: '', over: false, guest }]);
  assert.deepEqual(savedRuns(), []);
});
