// Rated live games between honest players, from the budget to the payout.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { secondsLeft } from 'dots-and-boxes-client/engine';
import { kindOfRoom, openLive, type Preset } from 'dots-and-boxes-client/live';
import { gameOfRoom, NoFreeMatch, openRated } from 'dots-and-boxes-client/rated';

import { fails, refused, untyped } from '../client/support/asserts.ts';
import { drop, sees } from '../client/support/live.ts';
import { XLM } from '../client/support/world.ts';
import { until } from '../devnet/support/until.ts';
import { transactionsAfter } from '../support/channel.ts';
import { assertPrintsAsSaid, programOf } from '../support/pages.ts';
import { BUDGET, device, FOUR, holdings, invited, ledgerOf, pass, regular, regulars } from './rated-support.ts';
import { settled, STAKE, STAKED, stock } from './rated-support.ts';
import { startArenaWorld } from './support.ts';

const world = await startArenaWorld();
await stock(world, 10);
const TWO_TRANSACTIONS = ['SUCCESS', 'SUCCESS'];
const BLITZ: Preset = { game: 'connect-four', gameSeconds: 60, incrementSeconds: 2, rated: true };

test('after one signature each, a staked game and its rematch take two transactions each and no prompt', async (t) => {
  const players = await regulars(world, t);
  const before = await ledgerOf(world);
  const first = await Promise.all(players.map(({ live }) => live.seek([STAKED])));
  assert.deepEqual(
    first.map(({ kind, room, state }) => [kind, room, state.ranked]),
    Array(2).fill(['rated', first[0]?.room, true]),
  );
  assert.deepEqual(first[0]?.rated?.preset, STAKED);
  await drop(first, ...FOUR);
  await settled(...first);
  assert.deepEqual(await transactionsAfter(world.devnet, before), TWO_TRANSACTIONS);

  const between = await ledgerOf(world);
  const second = await Promise.all(first.map((match) => match.rematch()));
  assert.deepEqual(
    second.map(({ seat }) => seat),
    first.map(({ seat }) => 1 - Number(seat)),
  );
  assert.deepEqual([first[0].rated.countsForRating, second[0]?.rated?.countsForRating], [true, false]);
  await drop(second, ...FOUR);
  await settled(...second);
  assert.deepEqual(await transactionsAfter(world.devnet, between), TWO_TRANSACTIONS);

  for (const [index, player] of players.entries()) {
    const wonFirst = first[index]?.seat === 0;
    assert.deepEqual(await holdings(player), wonFirst ? [BUDGET - STAKE, STAKE] : [BUDGET, 0n]);
    assert.equal((await player.arena.getPlayer(player.address)).ratings['connect-four'].elo, wonFirst ? 1516 : 1484);
    assert.deepEqual([player.wallet.prompts.length, player.found.length], [1, 0]);
    const games = await player.live.games();
    assert.deepEqual(
      games.map(({ room }) => room),
      [second[0]?.room, first[0].room],
    );
    assert.deepEqual(
      games.map(({ state }) => [state?.moves, state?.outcome]),
      Array(2).fill([FOUR, { winner: 0, reason: 'played' }]),
    );
  }
});

test('a resignation goes off chain, and a rematch can be offered, declined and accepted as in any match', async (t) => {
  const [alice, bob] = await regulars(world, t);
  const before = await ledgerOf(world);
  const [hers, his] = await invited(alice, bob);
  await refused(hers.rematch(), 'MatchNotOver');
  await drop([hers, his], 3, 3, 4);
  const resigned = await hers.resign(0);
  assert.deepEqual(resigned.outcome, { winner: 1, reason: 'resigned' });
  await refused(hers.play(0), 'GameOver');
  await settled(hers, his);
  assert.deepEqual(await transactionsAfter(world.devnet, before), TWO_TRANSACTIONS);
  assert.deepEqual([his.state.moves, his.state.outcome], [[3, 3, 4], resigned.outcome]);
  assert.deepEqual(
    [await holdings(alice), await holdings(bob)],
    [
      [BUDGET - STAKE, 0n],
      [BUDGET, STAKE],
    ],
  );

  await refused(his.accept(1, 'rematch'), 'NoOffer');
  const asking = fails(hers.rematch(), 'cancelled', /declined/);
  assert.deepEqual((await sees(his, ({ offer }) => offer)).offer, { by: 0, kind: 'rematch' });
  await his.decline(1);
  await asking;
  await his.offer(1, 'rematch');
  await sees(hers, ({ offer }) => offer?.by === 1);
  assert.equal((await hers.rematch()).seat, 1);
  await until('Bob is told of the rematch', () => bob.found[0]?.seat === 0);
});

test('a draw is agreed on chain by the keys, and refunds both stakes', async (t) => {
  const players = await regulars(world, t);
  const [hers, his] = await invited(...players);
  await drop([hers, his], 3, 3);
  await hers.offer(0, 'draw');
  await sees(his, ({ offer }) => offer?.kind === 'draw');
  await his.accept(1, 'draw');
  await settled(hers);
  assert.deepEqual(hers.state.outcome, { winner: null, reason: 'agreed' });
  for (const player of players)
    assert.deepEqual([await holdings(player), player.wallet.prompts.length], [[BUDGET, 0n], 1]);
});

test('a visitor who does not confirm stakes nothing, and watches the game through the same link', async (t) => {
  const [[alice, bob], carol] = await Promise.all([regulars(world, t), regular(world, t)]);
  const room = await alice.live.invite(BLITZ, { firstSeat: 1 });
  assert.equal(kindOfRoom(room), 'rated');
  const hosting = alice.live.join(room);
  const waits: string[] = [];
  const watching = carol.live.join(room, { onWaiting: (waiting) => waits.push(waiting.for) });
  await until('Carol waits to watch', () => waits.includes('players'));
  const asked: Preset[] = [];
  const his = await bob.live.join(room, { confirm: (preset) => asked.push(preset) > 0 });
  const [hers, watched] = await Promise.all([hosting, watching]);
  assert.deepEqual(asked, [{ ...BLITZ, moveSeconds: 60, stake: 0n }]);
  assert.deepEqual([hers.seat, his.seat, watched.seat, watched.room], [1, 0, null, hers.room]);
  assert.equal((await carol.rated.account()).starts, 0);
  assert.equal((await alice.live.join(room)).room, hers.room);

  await drop([hers, his, watched], 3, 3, 4);
  assert.deepEqual(watched.state.clock?.leftMs, his.state.clock?.leftMs);
  await fails(watched.resign(0), 'no-signer');
  await hers.resign(1);
  await settled(watched);
  assert.deepEqual(watched.state.outcome, { winner: 0, reason: 'resigned' });
});

test('a player whose time for the whole game is up resigns, and both are told that it was on time', async (t) => {
  const [alice, bob] = await regulars(world, t);
  const [hers, his] = await invited(alice, bob, { ...BLITZ, gameSeconds: 15, moveSeconds: 300 });
  await drop([hers, his], 3, 3);
  assert.equal(hers.state.clock?.gameSeconds, 15);
  assert.ok(Number(secondsLeft(hers.state, 0, hers.now())) <= 15);
  await pass(world, 16, alice);
  await refused(hers.play(0), 'TooLate');
  await settled(hers, his);
  const onTime = { winner: 1, reason: 'timeout' };
  assert.deepEqual([hers.state.outcome, his.state.outcome], [onTime, onTime]);
  for (const { live, account, store } of [alice, bob]) {
    await live.close();
    const restarted = await device(world, t, { account, store });
    assert.deepEqual((await restarted.live.join(hers.room)).state.outcome, onTime);
  }
});

test('a client without rematches offers none, and is shown none', async (t) => {
  const [alice, bob] = await Promise.all([regular(world, t, { rematches: false }), regular(world, t)]);
  const [hers, his] = await invited(alice, bob);
  assert.deepEqual([hers.rated?.hasRematch, his.rated?.hasRematch], [false, true]);
  assert.deepEqual(gameOfRoom(hers.room), { matchAddress: hers.rated?.matchAddress, round: hers.rated?.round });
  assert.throws(() => gameOfRoom(`rated-${'0'.repeat(64)}`), { kind: 'bad-input' });
  await hers.resign(0);
  await settled(hers, his);
  await his.offer(1, 'rematch');
  for (const ask of [() => hers.rematch(), () => hers.offer(0, 'rematch'), () => hers.accept(0, 'rematch')])
    await fails(ask(), 'bad-input', /without rematches/);
  assert.equal((await hers.refresh()).offer, null);
});

test('an opponent who ignores that clock is taken on chain, where the clock for each move takes over', async (t) => {
  const [alice, bob] = await regulars(world, t);
  const [hers, his] = await invited(alice, bob, { ...BLITZ, gameSeconds: 15, moveSeconds: 300 });
  await drop([hers, his], 3, 3);
  await alice.live.close();
  await pass(world, 30, bob);
  const { clock, channel, moves, deadline } = await sees(his, (state) => state.channel?.stage === 'on-chain');
  assert.deepEqual([clock, channel?.retreat, moves], [undefined, 'overrun', [3, 3]]);
  assert.ok(Number(deadline) > his.now() + 200);
});

test('nothing is signed without a key, a budget, fees and a free match, and each lack is named', async (t) => {
  const alice = await device(world, t, { account: await world.fundedKey() });
  await refused(alice.live.seek([STAKED]), 'UnknownKey');
  const quote = await alice.rated.quoteBudget({ fromWallet: STAKE });
  assert.deepEqual([quote.forFees, alice.wallet.prompts.length], [32_000_000n, 0]);
  await alice.rated.setBudget({ fromWallet: STAKE, forFees: 2n * XLM });
  await fails(alice.live.invite(STAKED), 'unfunded', /0\.2 XLM more/);
  await alice.rated.setBudget({ fromCredit: STAKE });
  const { isReady, budget, feeBalance } = await alice.rated.account();
  assert.deepEqual([isReady, budget, feeBalance], [true, STAKE, 22_000_000n]);
  await refused(alice.live.seek([{ ...STAKED, stake: STAKE + 1n }]), 'BudgetTooLow');

  const unstocked: Preset = { game: 'dots', dots: [3, 3], moveSeconds: 30, rated: true };
  const lack = await fails(alice.live.seek([unstocked]), 'not-found', /costs up to/);
  assert.ok(lack instanceof NoFreeMatch && lack.fee > 0n);
  await alice.rated.addMatch(lack.preset);
  await alice.rated.addMatch(lack.preset);
  await alice.rated.check(unstocked);
  assert.equal((await world.arena.getPool({ game: 'dots', gridSize: 3 })).size, 1);

  await fails(alice.rated.returnFees(), 'bad-input', /Revoke/);
  await alice.arena.revokeKey(alice.account);
  assert.ok((await alice.rated.returnFees()) > 3n * XLM);
  assert.equal((await alice.rated.account()).feeBalance, null);
});

test('bad presets and rooms are refused before anything is read', async (t) => {
  const { live } = await device(world, t, { account: await world.fundedKey() });
  for (const [change, message] of [
    [{ rated: false }, /Only a rated game/],
    [{ stake: -1n }, /0 or more/],
    [{ stake: untyped(5) }, /bigint/],
    [{ gameSeconds: 60 }, /whole game/],
    [{ moveSeconds: 301 }, /30 to 300/],
    [{ moveSeconds: undefined }, /30 to 300/],
    [{ game: 'dots', dots: [3, 4] }, /square/],
  ] as const) {
    await fails(live.seek([{ ...STAKED, ...change }]), 'bad-input', message);
  }
  await refused(live.join(`${world.arena.address}-1`), 'ForeignMatch');
  await fails(live.join(`${world.arena.address}-x`), 'bad-input');

  const casual = await openLive({ relays: [world.devnet.relayUrl], store: 'memory' });
  t.after(() => casual.close());
  await fails(casual.seek([STAKED]), 'bad-input', /openRated/);
  await openRated(casual, { network: world.host.network, arena: world.arena });
  await fails(casual.seek([STAKED]), 'no-signer');
});

test('credit can be staked in a challenge and in its acceptance', async (t) => {
  const players = await regulars(world, t);
  for (const { arena, account } of players) await arena.revokeKey(account);
  const [alice, bob] = players;
  const terms = world.terms({ stake: BUDGET + STAKE });
  await refused(alice.arena.quoteChallenge(terms, alice.account, { fromCredit: BUDGET + 1n }), 'CreditTooLow');
  const id = await alice.arena.challenge(terms, alice.account, { fromCredit: BUDGET });
  await bob.arena.accept(id, bob.account, { fromCredit: STAKE });
  assert.deepEqual(
    [await holdings(alice), await holdings(bob)],
    [
      [0n, 0n],
      [0n, BUDGET - STAKE],
    ],
  );
});

test('the example of a rated game prints what it says', () => {
  process.env.ARENA = world.arena.address;
  assertPrintsAsSaid(programOf('docs/live-games.md', world.devnet.rpcUrl, 'mjs'), import.meta.dirname);
});
