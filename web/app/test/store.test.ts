import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { beforeEach, test } from 'node:test';

import { loadEngine } from 'dots-and-boxes-client/engine';

import { moneyOf } from '../src/match/money.ts';
import { gamesOnChain, localGamesReader, remoteGames, removeGame, withEarlierGames } from '../src/match/my-games.ts';
import { rowWords } from '../src/match/row-words.ts';
import { channelSeats } from '../src/store/channels.ts';
import { gameCache } from '../src/store/game-cache.ts';
import { isEntry } from '../src/store/journal-entry.ts';
import { upgrade } from '../src/store/journal-upgrade.ts';
import { pendingRuns } from '../src/store/journal.ts';
import { savedAccount, savedSessionKey } from '../src/store/keys.ts';
import { savedBudget } from '../src/store/live-games.ts';
import { unpackMatchList } from '../src/store/match-list.ts';
import { MAX_FINISHED, savedMatch, savedMatches, saveMatch } from '../src/store/matches.ts';
import { keepRound, MAX_LOG_CHARACTERS, savedRounds } from '../src/store/rounds.ts';
import { unreadableValues } from '../src/store/unreadable.ts';

interface Released {
  id: string;
  sequel: object;
}

const PASSPHRASE = 'Standalone Network ; February 2017';

const engine = await loadEngine();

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
  const { localStorage: values, actions = {}, transactions = {} } = sample('browser-outbox-v1');
  load(values);
  const kept = (kind: string): unknown[] =>
    Object.entries(values ?? {}).flatMap(([key, value]) => (key.includes(`:${kind}:`) ? [value] : []));
  const withVersion = (read: object[]): unknown =>
    JSON.parse(JSON.stringify(read.map((each) => ({ version: 1, ...each }))));
  assert.deepEqual(withVersion(savedMatches()), kept('match'));
  assert.deepEqual(withVersion(pendingRuns()), kept('run'));
  const [posting, created] = Object.values(actions) as [Released, Released];
  const [signed] = Object.values(transactions) as [{ id: string }];
  const [collecting] = Object.values(sample('browser-collect-v1').actions ?? {}) as [Released];
  const entryOf = ({ sequel, ...rest }: Released, own: object[] = []): object => ({
    ...rest,
    kind: 'action',
    followUp: sequel,
    transactions: own,
  });
  const move = { ...signed, id: 'CDAX:3158:0' };
  assert.deepEqual(upgrade([posting, created, collecting, null, { id: 'damaged' }], [signed, move, null]), [
    entryOf(posting, [signed]),
    entryOf(created),
    entryOf(collecting),
    { version: 1, id: move.id, kind: 'step', transactions: [move] },
  ]);
});

test('the journal’s sample has an entry of each kind, and a later version’s is not taken for one', () => {
  const entries = Object.values(sample('browser-journal-v1').journal ?? {});
  assert.deepEqual(new Set(entries.map((entry) => isEntry(entry) && entry.kind)), new Set(['action', 'run', 'step']));
  assert.equal(isEntry({ ...(entries[0] as object), version: 2 }), false);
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
  assert.deepEqual(pendingRuns().find(({ match }) => match === matches[0]?.id)?.run, {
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

test('only the oldest finished matches ever make room', () => {
  load();
  const before = savedMatches();
  for (let index = 0; index <= MAX_FINISHED; index++) saveMatch(`done${index}`, { local: '', over: true });
  assert.deepEqual([savedMatch('done0'), savedMatch('done1')?.over], [undefined, true]);
  assert.deepEqual(
    savedMatches().filter(({ over }) => !over),
    before,
  );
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
  assert.deepEqual(pendingRuns(), []);
  assert.deepEqual(JSON.parse(unreadableValues().get('dots-and-boxes:matches:unreadable') ?? ''), {
    version: 1,
    matches,
  });
});

test('a key that cannot be read is named, and neither it nor an earlier copy is ever written over', () => {
  const key = `dots-and-boxes:account:${PASSPHRASE}`;
  const account = savedAccount(PASSPHRASE);
  const damaged = ['{"version":1,"builtInSecret":"SCUT"}', '{"version":2}', '{"vers', '{"v'];
  for (const text of damaged) {
    stored[key] = text;
    assert.equal(account.read()?.builtInSecret, undefined);
    assert.equal(unreadableValues().get(key), text);
    assert.equal(account.write({ kind: 'wallet' }), true);
  }
  const copies = [...unreadableValues()].filter(([name]) => name.startsWith(key)).map(([, text]) => text);
  assert.deepEqual(copies, damaged);
  stored[key] = 'one too many';
  assert.deepEqual([account.write({ kind: 'wallet' }), stored[key]], [false, 'one too many']);
  account.remove();
});

test('the sample of games on chain gives back its rows, without the hidden one', () => {
  load(sample('browser-games-v1'));
  const games = gamesOnChain();
  const started = (games[0]?.date ?? 0) / 1000;
  const rows = games.map((game) => rowWords(game, started + 60));
  assert.deepEqual(
    rows.map(({ title, status, call }) => [title.replace(/G\w{3}…\w{4}/, 'G'), status, call]),
    [
      ['Dots 12×12 · Rival', 'Your turn', 'Your turn'],
      ['Dots 12×12 · Rival', 'You lost by resignation', undefined],
      ['Dots 12×12 · G', 'You won by resignation', undefined],
      ['Dots 12×12', 'Waiting for an opponent', undefined],
      ['Dots 12×12 · G', 'Challenges you', 'Invitation'],
    ],
  );
  assert.deepEqual(rows[2]?.facts.slice(0, 2), ['1,234.5678901 XLM each', 'Rating 1516 (+16)']);
});

test('the history’s sample gives back what was won and paid, and an earlier game with its moves', () => {
  const values = sample('browser-history-v1');
  load(values);
  assert.deepEqual({ version: 1, ...gameCache() }, values['dots-and-boxes:games']);
  assert.deepEqual(gamesOnChain().map(moneyOf), [
    { fate: 'won', amount: '10 XLM', payment: 'owed' },
    { fate: 'refunded', amount: '25 XLM', payment: 'paid' },
  ]);
  assert.deepEqual(
    withEarlierGames([]).map((game) => rowWords(game, 0).status),
    ['You won'],
  );
  assert.match(savedRounds()[0]?.log ?? '', /"moves": \[0, 0, 1, 1, 2, 2, 3\]/);
});

test('the sample of live games gives back a result with its moves, an invitation, and a whole-game clock', () => {
  load(sample('browser-live-v1'));
  const games = withEarlierGames([...remoteGames(), ...localGamesReader(engine)()]);
  const rows = games.map((game) => rowWords(game, 0)).map(({ title, status, timeLeft }) => [title, status, timeLeft]);
  assert.deepEqual(rows.toSorted(), [
    ['Connect Four · Ring and Diamond', 'Diamond to move', '3:01 left, paused'],
    ['Dots 4×4 · Guest 6f44', 'You won by resignation', undefined],
    ['Dots 6×6 · Your invitation', 'Open it to let your friend in', undefined],
  ]);
  assert.equal(engine.importLog(savedRounds()[0]?.log ?? '').moves.length, 3);
  for (const game of games) removeGame(game);
  assert.deepEqual(Object.keys(stored), []);
});

test('the sample of a rated game gives back its money, its moves, and whose budget the key has', () => {
  load(sample('browser-rated-v1'));
  const [game, ...others] = withEarlierGames(remoteGames());
  assert.ok(game && others.length === 0);
  const { status, facts } = rowWords(game, 0);
  assert.deepEqual([status, ...facts.slice(0, 3)], ['You won', 'Won 10 XLM', 'Rated', 'Arena']);
  assert.equal(savedBudget.read()?.player, game.state?.players[0]);
  assert.equal(engine.importLog(savedRounds()[0]?.log ?? '').moves.length, 7);
});

test('the oldest copies of games make room, by their number and by their length', async () => {
  const match = engine.createMatch({ game: 'connect-four' });
  const state = await match.resign(0);
  const keep = (endedAt: number, log = ''): void =>
    keepRound({ state, exportLog: () => log }, { match: `m${endedAt}`, kind: 'local', endedAt });
  const kept = (): number[] => savedRounds().map(({ endedAt }) => endedAt);
  for (let time = 0; time <= MAX_FINISHED; time++) keep(time);
  assert.deepEqual([kept().length, kept().at(-1)], [MAX_FINISHED, 1]);
  for (const time of [1001, 1002, 1003]) keep(time, ' '.repeat(MAX_LOG_CHARACTERS / 2));
  assert.deepEqual(kept(), [1003, 1002]);
});

test('a match with no deadline has no clock, and a full board with no outcome calls nobody', () => {
  load(sample('browser-games-v1'));
  const [game] = gamesOnChain();
  assert.ok(game?.state);
  const { state } = game;
  const words = (change: Partial<typeof state>, missed?: number): unknown[] => {
    const { status, timeLeft, call } = rowWords({ ...game, missed, state: { ...state, ...change } }, 2 ** 32);
    return [status, timeLeft, call];
  };
  assert.deepEqual(words({}), ['Checking the clock…', undefined, undefined]);
  assert.deepEqual(words({}, state.deadline ?? 0), ['Your time is up', undefined, undefined]);
  assert.deepEqual(words({ deadline: null, moveSeconds: null }), ['Your turn', undefined, 'Your turn']);
  assert.deepEqual(words({ deadline: null }), ['In instant play elsewhere', undefined, undefined]);
  assert.deepEqual(words({ finish: { winner: 0 } }), ['Played out, not yet final', undefined, undefined]);
});

test('the instant match’s sample gives back what was seen of it, and its seat is defended without its store', () => {
  load(sample('browser-instant-v1'));
  const [{ id: address, seen } = assert.fail('no match')] = savedMatches();
  assert.deepEqual(seen, { firstSeat: 0, moves: 4, isOnChain: false, isOver: false });
  const own = { name: `${address}:0`, address, seat: 0, isHeld: true };
  assert.deepEqual(channelSeats([]), [own]);
  assert.deepEqual(channelSeats([own.name, `${address}:1`]), [own, { ...own, name: `${address}:1`, seat: 1 }]);
  saveMatch(address, { over: true });
  assert.deepEqual(channelSeats([]), []);
});
