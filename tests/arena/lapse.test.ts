// A stake on code that could be archived too soon, on a network whose new entries live for seven days.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { CodeMayLapse, type NewChallenge, openArena } from 'dots-and-boxes-client/arena';

import { XLM } from '../client/support/world.ts';
import { startArenaWorld, STAKE } from './support.ts';

const DAY = 86_400;
const DAY_LEDGERS = 17_280;
/** Eight allowances on 2x2 dots, and a day to collect: nine days. */
const SLOW = { moveSeconds: DAY };

async function start() {
  const world = await startArenaWorld({ lifetimes: 'testnet' });
  const { network } = world.host;
  const [carol, dave] = await Promise.all([world.fundedKey(), world.fundedKey()]);
  const codes = [world.arena.wasmHashes.dots[0], await network.wasmHashOf(world.arena.address)];
  const lives = (): Promise<unknown[]> =>
    Promise.all(codes.map((wasmHash) => network.lifetimes.left({ wasmHash: wasmHash ?? '' })));
  const wait = async (days: number): Promise<void> => {
    await world.devnet.advance({ seconds: days * DAY, ledgers: days * DAY_LEDGERS });
    await world.arena.getLobby();
  };

  /** Refused, with nothing paid; then extended for no more than the refusal said. */
  async function assertNeedsRent(stake: NewChallenge | string, player: typeof carol): Promise<bigint> {
    const { arena } = world;
    const before = await network.balance(player.publicKey());
    const tries =
      typeof stake === 'string'
        ? [() => arena.quoteAccept(stake, player), () => arena.accept(stake, player)]
        : [() => arena.quoteChallenge(stake, player), () => arena.challenge(stake, player)];
    let price = 0n;
    for (const attempt of tries) {
      const error = await attempt().catch((thrown: unknown) => thrown);
      assert.ok(error instanceof CodeMayLapse, String(error));
      assert.match(error.message, /for \d+ days, which is not paid for\. Extending it costs up to [\d,.]+ XLM\.$/);
      price = error.fee;
    }
    // Each ledger that closes adds its own rent.
    const quoted = await arena.quoteExtend(stake, player);
    assert.ok(price <= quoted && quoted < price + price / 10n);
    assert.equal(await network.balance(player.publicKey()), before);

    const paid = await arena.extend(stake, player);
    assert.ok(price / 2n < paid && paid <= price, `${paid} for a quote of ${price}`);
    assert.equal(await network.balance(player.publicKey()), (before ?? 0n) - paid);
    assert.deepEqual([await arena.quoteExtend(stake, player), await arena.extend(stake, player)], [0n, 0n]);
    return paid;
  }
  return { ...world, carol, dave, lives, wait, assertNeedsRent };
}

test('a challenge needs its code until the longest match after its expiry, and its acceptance then needs no more', async () => {
  const { arena, terms, carol, dave, lives, wait, assertNeedsRent } = await start();
  await arena.challenge(terms(), carol);
  await arena.challenge(terms({ ...SLOW, stake: 0n }), carol);

  const slow = terms(SLOW);
  const late = { ...slow, expiresAt: slow.expiresAt + 2 * DAY };
  assert.ok((await assertNeedsRent(late, carol)) > XLM);
  for (const left of await lives()) assert.equal(Math.floor(Number(left) / DAY_LEDGERS), 11);
  const id = await arena.challenge(late, carol);
  await wait(2);
  await arena.accept(id, dave);
});

test('an acceptance is checked too, and archived code is restored only when asked', async () => {
  const { arena, terms, carol, dave, devnet, client, lives, assertNeedsRent } = await start();
  const slow = terms(SLOW);
  await arena.extend(slow, carol);
  const [first, second] = [await arena.challenge(slow, carol), await arena.challenge(slow, carol)];

  // The ledgers run ahead of the clock, so the challenges stay open.
  await devnet.advance({ seconds: 1, ledgers: DAY_LEDGERS });
  await assertNeedsRent(first, dave);
  await arena.accept(first, dave);

  await devnet.advance({ seconds: 1, ledgers: 10 * DAY_LEDGERS });
  assert.deepEqual(await lives(), ['archived', 'archived']);
  await assertNeedsRent(second, dave);
  for (const left of await lives()) assert.equal(Math.floor(Number(left) / DAY_LEDGERS), 9);
  await assert.rejects(arena.accept(second, dave), { name: 'FeeNotAllowed', restores: true });
  await (await openArena((await client({ restore: true })).network, arena.address)).accept(second, dave);
});

test("the arena's instance is extended only where the call itself would not renew it far enough", async () => {
  const { arena, terms, carol, host, assertNeedsRent } = await start();
  const left = async (): Promise<number> =>
    Math.floor(Number(await host.network.lifetimes.left({ address: arena.address })) / DAY_LEDGERS);
  await assertNeedsRent(terms(SLOW), carol);
  assert.equal(await left(), 6);
  await assertNeedsRent(terms({ expiresAt: host.network.now() + 101 * DAY }), carol);
  assert.equal(await left(), 102);
});

test('no rent is asked or paid for a stake that would be refused, and a repeat gets its first answer', async () => {
  const { arena, terms, carol, host, devnet } = await start();
  const before = await host.network.balance(carol.publicKey());
  const cases = [
    [terms({ ...SLOW, gridSize: 6 }), { reason: 'MatchTooLong' }],
    [terms({ ...SLOW, opponent: carol.publicKey() }), { reason: 'SelfChallenge' }],
    [terms({ expiresAt: host.network.now() + 400 * DAY }), { kind: 'bad-input', message: /longer than it allows/ }],
  ] as const;
  for (const [stake, error] of cases) {
    await assert.rejects(arena.challenge(stake, carol), error);
    await assert.rejects(arena.extend(stake, carol), error);
  }
  assert.equal(await host.network.balance(carol.publicKey()), before);

  const id = await arena.challenge(terms(), carol, { id: 'once' });
  await devnet.advance({ seconds: 1, ledgers: 6 * DAY_LEDGERS });
  await assert.rejects(arena.challenge(terms(), carol), CodeMayLapse);
  assert.equal(await arena.challenge(terms(), carol, { id: 'once' }), id);
  assert.deepEqual(
    (await arena.getChallenges(carol.publicKey())).map(({ stake }) => stake),
    [STAKE],
  );
});
