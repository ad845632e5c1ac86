import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { beforeEach, test } from 'node:test';

import { savedAccount, savedSessionKey } from '../src/store/keys.ts';
import { MAX_SAVED_MATCHES, savedMatch, savedMatches, saveMatch } from '../src/store/matches.ts';

const PASSPHRASE = 'Standalone Network ; February 2017';
const SAMPLE = new URL('../samples/browser-save-v1.json', import.meta.url);

const stored = new Map<string, string>();
Object.defineProperty(globalThis, 'localStorage', {
  value: {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, text: string) => stored.set(key, text),
  },
});
beforeEach(() => stored.clear());

function loadSample(): void {
  const sample = JSON.parse(readFileSync(SAMPLE, 'utf8')) as Record<string, object>;
  for (const [key, value] of Object.entries(sample)) stored.set(key, JSON.stringify(value));
}

test('the released sample gives back its keys and its pending move', () => {
  loadSample();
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
  assert.deepEqual(matches[0]?.run, {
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
  loadSample();
  const onChain = (): string[] => savedMatches().flatMap(({ id, local }) => (local === undefined ? [id] : []));
  const before = onChain();
  saveMatch('finished', { local: '', over: true });
  for (let index = 0; index < MAX_SAVED_MATCHES - 4; index++) saveMatch(`match${index}`, { local: '' });
  assert.equal(savedMatch('finished'), undefined);
  assert.notEqual(savedMatch('dqosops5'), undefined);

  for (const id of ['one', 'two', 'three']) saveMatch(id, { local: '' });
  assert.equal(savedMatches().length, MAX_SAVED_MATCHES);
  assert.deepEqual(onChain(), before);
});

test('a damaged part of a saved match is dropped alone, and so is a damaged match', () => {
  const guest = { secret: `S${'A'.repeat(55)}`, holder: 'me' };
  const id = `C${'A'.repeat(55)}`;
  const matches = [
    null,
    { id: '../x', local: '' },
    { id, title: 7, guest, run: { revision: -1, after: 0, moves: [] } },
  ];
  stored.set('dots-and-boxes:matches', JSON.stringify({ version: 1, matches }));
  assert.deepEqual(savedMatches(), [{ id, title: '', summary: '', over: false, guest, run: undefined }]);
});
