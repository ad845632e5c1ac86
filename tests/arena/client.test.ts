import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import type { Keypair } from '@stellar/stellar-sdk';
import { type CollectStep, formatAmount, openArena, parseAmount } from 'dots-and-boxes-client/arena';

import { fails, refused, untyped } from '../client/support/asserts.ts';
import { XLM } from '../client/support/world.ts';
import { createCli } from '../support/cli.ts';
import { MOVE_SECONDS, OPEN_SECONDS, STAKE, startArenaWorld } from './support.ts';

const world = await startArenaWorld();
const { arena, host, devnet, deploy, fundedKey, start, terms } = world;
const CONNECT_FOUR = { game: 'connect-four', gridSize: null } as const;

const pair = (): Promise<[Keypair, Keypair]> => Promise.all([fundedKey(), fundedKey()]);

async function situations(player: Keypair): Promise<string[]> {
  return (await arena.getAgenda(player.publicKey())).matches.map(({ situation }) => situation);
}

async function dropPieces(address: string, players: readonly Keypair[]): Promise<void> {
  for (const signer of players) await (await host.join(address, { signer })).play(0);
}

test('a staked match runs from challenge to payment', async () => {
  const [alice, bob] = await pair();
  const quote = await arena.quoteChallenge(terms(), alice);
  const before = (await host.network.balance(alice.publicKey())) ?? 0n;
  const id = await arena.challenge(terms(), alice);
  const spent = before - ((await host.network.balance(alice.publicKey())) ?? 0n);
  assert.ok(spent > STAKE && spent <= STAKE + quote.fee, 'the quote bounds the fee');
  assert.deepEqual(await arena.getLobby(), [await arena.getChallenge(id)]);

  const address = await arena.accept(id, bob);
  assert.deepEqual([await situations(alice), await situations(bob)], [['your-turn'], ['their-turn']]);
  const edges = [
    [
      [0, 0],
      [1, 0],
    ],
    [
      [0, 1],
      [1, 1],
    ],
    [
      [0, 0],
      [0, 1],
    ],
    [
      [1, 0],
      [1, 1],
    ],
  ] as const;
  for (const [index, edge] of edges.entries())
    await (await host.join(address, { signer: index % 2 ? bob : alice })).play(edge);
  assert.deepEqual([await situations(alice), await situations(bob)], [['lost'], ['won']]);

  assert.equal((await arena.getAgenda(bob.publicKey())).collectable, 2n * STAKE);
  assert.equal(await arena.collect(bob), 2n * STAKE);
  assert.equal(await arena.collect(alice), 0n);
  assert.equal((await arena.getMatch(address)).winner, bob.publicKey());
  assert.deepEqual((await arena.getPlayer(bob.publicKey())).ratings.dots, { elo: 1516, wins: 1, draws: 0, losses: 0 });
  assert.deepEqual(
    (await arena.getTopRatings('dots')).map(({ score }) => score),
    [1516, 1484],
  );
  assert.deepEqual(await arena.getTopChains(2), [{ player: bob.publicKey(), score: 1 }]);
});

test('collecting needs nothing from an opponent who has gone, and leaves running matches alone', async () => {
  const [alice, bob] = await pair();
  await dropPieces(await start(alice, bob, CONNECT_FOUR), [alice, bob, alice]);
  await start(bob, alice);
  await arena.challenge(terms(), alice);
  await start(alice, bob, { moveSeconds: 10 * OPEN_SECONDS });
  await devnet.advance({ seconds: OPEN_SECONDS + MOVE_SECONDS });
  assert.deepEqual(await situations(alice), ['your-turn', 'overdue', 'overdue']);

  const steps: CollectStep[] = [];
  // A win on time, an expired stake, and the refund of an abort that was first Bob's to settle.
  assert.equal(await arena.collect(alice, { onStep: (step) => steps.push(step) }), 4n * STAKE);
  assert.deepEqual(steps, ['claim-timeout', 'settle', 'cancel', 'claim-timeout', 'settle', 'withdraw']);
  assert.equal((await arena.getAgenda(alice.publicKey())).canCollect, false);
  assert.deepEqual(await situations(alice), ['your-turn']);
  assert.equal(await arena.withdraw(bob), STAKE);
});

test('both players can collect the same drawn match at once', async () => {
  const [alice, bob] = await pair();
  const address = await start(alice, bob);
  await (await host.join(address, { signer: alice })).offer(0, 'draw');
  await (await host.join(address, { signer: bob })).accept(1, 'draw');
  assert.deepEqual(await situations(alice), ['drawn']);
  assert.deepEqual(await Promise.all([arena.collect(alice), arena.collect(bob)]), [STAKE, STAKE]);
});

test('the agenda finds an old match and an old challenge behind a page of newer ones', async () => {
  const [alice, bob] = await pair();
  const free = { stake: 0n, opponent: bob.publicKey() };
  const [oldChallenge, oldMatch] = [await arena.challenge(terms(free), alice), await start(alice, bob, free)];
  for (let made = 0; made < 20; made++) await start(alice, bob, free);
  const { challenges, matches } = await arena.getAgenda(alice.publicKey());
  assert.deepEqual(
    challenges.map(({ id }) => id),
    [oldChallenge],
  );
  assert.deepEqual([matches.length, matches.at(-1)?.challenge.matchAddress], [21, oldMatch]);
});

test('mistakes are refused by name', async () => {
  const [alice, bob] = await pair();
  const post = (change: object): Promise<string> => arena.challenge(terms(change), alice);
  await refused(post({ stake: -(2n ** 200n) }), 'NegativeStake');
  await refused(post({ stake: 2n ** 200n }), 'StakeTooLarge');
  await refused(post({ moveSeconds: 2 ** 32 + 60 }), 'InvalidClock');
  await refused(post({ gridSize: -1 }), 'InvalidGridSize');
  await refused(post({ expiresAt: -1 }), 'InvalidExpiry');
  await fails(post({ stake: 1_000_000n * XLM }), 'unfunded');
  for (const change of [
    { stake: 5 },
    { game: 'chess' },
    { expiresAt: NaN },
    { expiresAt: Date.now() },
    { creator_starts: false },
    { dots: [5, 5], gridSize: undefined },
    { opponent: 'bob' },
    { creatorStarts: 'yes' },
  ]) {
    await fails(post(change), 'bad-input');
  }
  await fails(arena.challenge(untyped(null), alice), 'bad-input');

  const id = await post({});
  await refused(arena.quoteAccept(id, alice), 'OwnChallenge');
  await fails(arena.accept(id.slice(1), bob), 'bad-input');
  await fails(arena.cancel(id, bob), 'no-signer', /Only its creator/);
  await refused(arena.settle(arena.address, bob), 'ForeignMatch');
  await refused(arena.withdraw(bob), 'NoCredit');
  await fails(openArena(host.network, await arena.accept(id, bob)), 'untrusted-contract');
});

test('amounts are read and written exactly', async () => {
  const { token } = arena;
  assert.deepEqual(
    ['10', ' 2.50 ', '2,5', '.0000001', '0'].map((text) => parseAmount(text, token)),
    [10n * XLM, 25_000_000n, 25_000_000n, 1n, 0n],
  );
  assert.deepEqual(
    [12_345_000_001n, -1n, 0n].map((amount) => formatAmount(amount, token)),
    ['1,234.5000001 XLM', '-0.0000001 XLM', '0 XLM'],
  );
  assert.equal(formatAmount(100n, { ...token, decimals: 0 }), '100 XLM');
  for (const amount of [0n, 25_000_000n, 12_345_000_001n, 1_500_000n * XLM]) {
    assert.equal(parseAmount(formatAmount(amount, token), token), amount);
  }
  await fails(() => parseAmount('1,500 XLM', token), 'bad-input', /1500 or 1\.500/);
  for (const text of ['', '.', '-1', '1,500', '5 USD', '1e3', '0.00000001', '9'.repeat(39)])
    await fails(() => parseAmount(text, token), 'bad-input');
  await fails(() => formatAmount(2n ** 127n, token), 'bad-input', /128 bits/);
  await fails(() => formatAmount(1n, { ...token, decimals: 39 }), 'bad-input', /too many decimals/);
});

test('an issued asset goes by its code, unless it calls itself XLM', async () => {
  const cli = await createCli(devnet);
  after(() => cli.remove());
  const issuer = await cli.fund('issuer');
  const issue = (code: string): Promise<string> =>
    cli.run('contract', 'asset', 'deploy', '--source', 'issuer', '--asset', `${code}:${issuer}`);
  const [chips, fake] = [await deploy(await issue('CHIP')), await deploy(await issue('XLM'))];
  assert.deepEqual([chips.token.symbol, chips.token.decimals, fake.token.symbol], ['CHIP', 7, fake.token.address]);
  await fails(chips.challenge(terms(), await fundedKey()), 'unfunded', /no trustline/);
});

test('winnings are paid after the arena, the match and their code have all been archived', async () => {
  const [alice, bob] = await pair();
  await dropPieces(await start(alice, bob, CONNECT_FOUR), [alice, bob, alice]);
  await devnet.advance({ seconds: 400 * 86_400, ledgers: 400 * 17_280 });
  assert.equal((await arena.quoteChallenge(terms({ stake: 0n, expiresAt: 2 ** 36 }), bob)).restores, true);
  await assert.rejects(arena.collect(alice), { name: 'FeeNotAllowed' });
  const { network } = await world.client({ restore: true });
  assert.equal(await (await openArena(network, arena.address)).collect(alice), 2n * STAKE);
});
