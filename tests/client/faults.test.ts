// Every kind of paid action, over a network that misbehaves and in a program that is killed at random.
// After each, the ledger must hold it once, and agree with all that the caller was told.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Address, Keypair, scValToNative } from '@stellar/stellar-sdk';
import { type ChainMatch, type Client, ClientError, type Edge, type Terms } from 'dots-and-boxes-client';
import { type Arena, openArena } from 'dots-and-boxes-client/arena';
import { Client as ChainLinkBindings } from 'dots-and-boxes-client/bindings/chain-link';
import { loadChainLink } from 'dots-and-boxes-client/chain-link';
import { openChainLink } from 'dots-and-boxes-client/chain-link/contract';

import { STAKE, startArenaWorld } from '../arena/support.ts';
import { FAULT_SEED, faultActions, injectFaults, ledgerOf, type Paid, seeded } from '../support/faults.ts';
import { longRun } from './support/long-run.ts';
import { textStore } from './support/store.ts';
import { CONNECT_FOUR, SMALL_DOTS, wasmOf, XLM } from './support/world.ts';

const world = await startArenaWorld();
const { devnet, host, arena } = world;
const puzzleCode = await host.network.upload(wasmOf('chain_link'), world.bob);
const puzzles = await host.network.deploy(ChainLinkBindings, { wasmHash: puzzleCode, args: {} }, world.bob);
const rules = await loadChainLink();
const DAY = 86_400;

/** One life of the program under test. */
interface Life {
  readonly client: Client;
  readonly options: { id?: string };
}

type Act = <Told>(what: string[], action: (life: Life) => Promise<Told>) => Promise<[Told, Paid]>;
/** `me` acts through the faults. Whatever `other` does is set-up, straight on the devnet. */
type Story = (act: Act, me: Keypair, other: Keypair) => Promise<void>;

const returned = ({ returned: value }: Paid): unknown => value && scValToNative(value);
const hex = (bytes: unknown): string => Buffer.from(bytes as Uint8Array).toString('hex');
const arenaOf = ({ client }: Life): Promise<Arena> => openArena(client.network, arena.address);
const staked = (): ReturnType<typeof world.terms> =>
  world.terms({ moveSeconds: DAY, expiresAt: world.host.network.now() + 30 * DAY });

async function matchOf(act: Act, me: Keypair, other: Keypair, terms: Terms) {
  const players = [me.publicKey(), other.publicKey()] as const;
  const [{ address }, paid] = await act(['create'], ({ client, options }) =>
    client.create({ ...terms, players }, options),
  );
  assert.equal(address, paid.returned && Address.fromScVal(paid.returned).toString());
  const theirs = await host.join(address, { signer: other });
  async function mine(
    what: string[],
    action: (match: ChainMatch, options: Life['options'] & { revision: number }) => Promise<unknown>,
  ) {
    const { revision } = await theirs.refresh();
    await act(what, async ({ client, options }) => action(await client.join(address), { ...options, revision }));
    return theirs.refresh();
  }
  return { theirs, mine };
}

const STORIES: Story[] = [
  async function table(act, me, other) {
    const { theirs, mine } = await matchOf(act, me, other, CONNECT_FOUR);
    assert.deepEqual((await mine(['drop_piece'], (match, guard) => match.play(3, guard))).moves, [3]);
    await mine(['offer'], (match, options) => match.offer(0, 'takeback', options));
    await theirs.offer(1, 'draw');
    await mine(['decline'], (match, options) => match.decline(0, options));
    await mine(['reset_game'], (match, options) => match.reset(0, options));
    await mine(['set_delegate'], (match, options) => match.setDelegate(world.players[0], options));
    await mine(['revoke_delegate'], (match, options) => match.revokeDelegate(options));
    await mine(['resign'], (match, options) => match.resign(0, options));
    await theirs.offer(1, 'rematch');
    assert.equal((await mine(['accept'], (match, guard) => match.accept(0, 'rematch', guard))).firstSeat, 1);
  },
  async function clock(act, me, other) {
    const { theirs, mine } = await matchOf(act, me, other, { ...SMALL_DOTS, moveSeconds: DAY });
    await mine(['play_turn'], (match, guard) =>
      match.play(
        [
          [0, 0],
          [1, 0],
        ] as Edge,
        guard,
      ),
    );
    await devnet.advance({ seconds: DAY + 1 });
    await mine(['claim_timeout'], (match, options) => match.claimTimeout(options));
    assert.equal(theirs.state.status, 'aborted');
  },
  async function sessionKey(act, me) {
    const { secret, address } = host.sessionKey();
    await act(['createAccount'], ({ client, options }) => client.sessionKey(secret).fund(50n * XLM, me, options));
    await act(['payment'], ({ client, options }) => client.sessionKey(secret).fund(50n * XLM, me, options));
    assert.equal(await host.network.balance(address), 100n * XLM);
    const [amount, { fee }] = await act(['accountMerge'], ({ client, options }) =>
      client.sessionKey(secret).takeBack(undefined, options),
    );
    assert.equal(amount, 101n * XLM - fee);
  },
  async function stakes(act, me, other) {
    const [id, posted] = await act(['challenge'], async (life) =>
      (await arenaOf(life)).challenge(staked(), me, life.options),
    );
    assert.equal(id, hex(returned(posted)));
    await act(['cancel'], async (life) => (await arenaOf(life)).cancel(id, me, life.options));
    assert.equal((await act(['withdraw'], async (life) => (await arenaOf(life)).withdraw(me, life.options)))[0], STAKE);
    for (const byHand of [true, false]) {
      const theirs = await arena.challenge(staked(), other);
      const [address, accepted] = await act(['accept'], async (life) =>
        (await arenaOf(life)).accept(theirs, me, life.options),
      );
      assert.equal(address, returned(accepted));
      await (await host.join(address, { signer: other })).resign(0);
      if (byHand) await act(['settle'], async (life) => (await arenaOf(life)).settle(address, me, life.options));
    }
    const [paid] = await act(['settle', 'withdraw'], async (life) => (await arenaOf(life)).collect(me, life.options));
    assert.equal(paid, 4n * STAKE);
  },
  async function puzzle(act, me) {
    const contract = ({ client }: Life) => openChainLink(client.network, puzzles);
    const [run] = await act(['start'], (life) => contract(life).start({ type: 'numbers' }, me, life.options));
    assert.equal(run.packed, (await openChainLink(host.network, puzzles).getRun(me.publicKey())).packed);
    const [{ moves }] = await act(['link_many'], (life) =>
      contract(life).linkMany([rules.hint(run) ?? []], me, life.options),
    );
    assert.equal(moves, 1);
    // To just after midnight, so that no fault carries the clock into the next day.
    const { closeTime } = await devnet.advance({});
    const day = rules.dayOf((await devnet.advance({ seconds: DAY - (closeTime % DAY) + 1 })).closeTime);
    const path = rules.hint(rules.start({ type: 'daily', day })) ?? [];
    await act(['submit_daily'], (life) => contract(life).submitDaily(day, [path], me, life.options));
  },
  async function code(act, me) {
    const fresh = Uint8Array.from([
      ...Buffer.from('0061736d01000000', 'hex'),
      ...contractMeta,
      0,
      57,
      56,
      ...Buffer.from(me.publicKey()),
    ]);
    const [hash, paid] = await act(['upload'], ({ client, options }) => client.network.upload(fresh, me, options));
    assert.equal(hash, hex(returned(paid)));
  },
];

/** The least that the host takes as a contract: a section that names a protocol. */
const contractMeta = [0, 30, 17, ...Buffer.from('contractenvmetav0'), 0, 0, 0, 0, 0, 0, 0, 22, 0, 0, 0, 0];

/** Its set-up takes a hundred moves, so it is told once in a while. */
const twoTransactionRun: Story = async (act, me, other) => {
  const { setUp, run, dots } = longRun(host.engine);
  const { theirs, mine } = await matchOf(act, me, other, { game: 'dots', dots });
  const direct = await host.join(theirs.address, { signer: me });
  for (const [revision, edge] of setUp.entries()) await (revision % 2 === 0 ? direct : theirs).play(edge, { revision });
  const after = await mine(['play_turn', 'play_turn'], (match, guard) => match.playTurn(run, guard));
  assert.deepEqual(after.game === 'dots' && after.score, [81, 0]);
};

test('each paid action happens once, and is reported as it happened', async (t) => {
  const [relay, random, texts] = [await world.relay(t), seeded(FAULT_SEED + 1), new Map<string, string>()];
  let life = { isDead: false };
  // A dead program reaches neither the network nor its store, and nobody hears what it says.
  const kill = (): void => void (life.isDead = true);
  const faults = injectFaults(relay, devnet, FAULT_SEED, kill, () => life.isDead);
  const news = await ledgerOf(devnet);
  const counts = { actions: 0, calls: 0, restarts: 0, unconfirmed: 0, failed: 0, failedInLedger: 0 };

  function storeFor(own: typeof life) {
    return textStore(texts, (use) => {
      if (random() < 0.02) kill();
      if (own.isDead) throw new Error('killed');
      const result = use();
      if (random() < 0.02) kill();
      return result;
    });
  }

  const actorFor =
    (me: Keypair): Act =>
    async (what, action) => {
      await news();
      const id = `action ${++counts.actions}`;
      const paid: Paid[] = [];
      const applied = (): Paid[] => paid.filter(({ succeeded }) => succeeded);
      for (let tries = 1; ; tries++) {
        const own: typeof life = { isDead: false };
        life = own;
        counts.calls += 1;
        const settings = { rpcUrl: relay.url, signer: me, pollMilliseconds: 1, outboxStore: storeFor(own) };
        const outcome = await world
          .client(settings)
          .then((client) => action({ client, options: { id } }))
          .then(
            (told) => ({ told }),
            (error: unknown) => ({ error }),
          );
        await faults.flush();
        paid.push(...(await news()));
        assert.deepEqual(
          applied().map((each) => each.what),
          what.slice(0, applied().length),
          `${id} was repeated`,
        );
        if (own.isDead) {
          counts.restarts += 1;
        } else if ('told' in outcome) {
          assert.equal(applied().length, what.length, `${id}, ${what.join()}, was reported done`);
          counts.failedInLedger += paid.length - what.length;
          await (await world.client({ outboxStore: textStore(texts) })).network.outbox.forget(id);
          return [outcome.told, applied().at(-1) as Paid];
        } else {
          if (!(outcome.error instanceof ClientError)) throw outcome.error;
          const { kind } = outcome.error;
          counts[kind === 'unconfirmed' ? 'unconfirmed' : 'failed'] += 1;
          // A call that could not reach the network says nothing of earlier calls. Any other failure is a verdict.
          if (kind !== 'unconfirmed' && kind !== 'unreachable') {
            assert.ok(applied().length < what.length, `${id} applied, and was reported as: ${outcome.error.message}`);
          }
          assert.ok(tries < 50, `${id} never gets through: ${outcome.error.message}`);
        }
      }
    };

  for (let round = 0; counts.actions < faultActions(50); round++) {
    for (const story of round % 20 === 0 ? [twoTransactionRun, ...STORIES] : STORIES) {
      const [me, other] = await Promise.all([world.fundedKey(), world.fundedKey()]);
      await story(actorFor(me), me, other);
    }
  }
  t.diagnostic(JSON.stringify({ ...counts, faults: faults.tally }));
  assert.ok(counts.restarts > 0 && Object.keys(faults.tally).length > 12);
});
