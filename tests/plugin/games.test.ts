import assert from 'node:assert/strict';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { createClient } from 'dots-and-boxes-client';
import { openArena } from 'dots-and-boxes-client/arena';

import { RpcError } from '../support/devnet.ts';
import { wasmPath } from '../support/paths.ts';
import type { Fields } from '../support/relay.ts';
import { startPlugin } from './support/plugin.ts';
import { variantOf } from './support/variant.ts';

const plugin = await startPlugin();
const { cli, devnet, relay, viaRelay, alice } = plugin;
const HISTORY_LEDGERS = 120_960;
const DATE = '\\d{4}-\\d\\d-\\d\\d';

interface Line {
  kind: string;
  address: string;
  situation: string;
  score: number[] | null;
  deadline: number | null;
  started_at: number | null;
  arena: { stake: string; elo: number | null; elo_change: number | null } | null;
}

const listed = async (words: string): Promise<Line[]> =>
  (await plugin.run(`games ${words} --json`))
    .split('\n')
    .flatMap((line) => (line === '' ? [] : [JSON.parse(line) as Line]))
    .filter(({ kind }) => kind === 'match');
const addresses = async (words: string): Promise<string[]> => (await listed(words)).map(({ address }) => address);

/** A staked match of alice's, which she wins. */
async function beat(loser: string): Promise<string> {
  const id = await plugin.run('arena challenge --source alice --stake 12.5 --size 2 --clock 1h');
  const match = await plugin.run(`arena accept ${id} --source ${loser} --stake 12.5`);
  await plugin.run(`resign ${match} --source ${loser}`);
  return match;
}

let friendly = '';

test('matches that name a player are found, if their code is trusted, and can be hidden', async () => {
  assert.equal(await plugin.run('games bob'), 'No match or challenge names that player.');
  friendly = await plugin.newMatch(`--size 3 --wasm ${wasmPath('dots')}`);
  await plugin.playTurns(friendly, ['A1-B1']);
  const variant = await plugin.newMatch(`--clock 1h --wasm ${await variantOf('dots', 'other rules')}`);
  const { stdout, stderr } = await plugin.attempt('games --source bob');
  assert.match(
    stdout,
    new RegExp(`^In play:\n${friendly}\n  Dots and Boxes 3x3 against G...…...., ${DATE}\n  Your turn; 0 to 0\\s*$`),
  );
  const hash = new RegExp(`${variant} is left out: its code, (\\w{64}),`).exec(stderr)?.[1] ?? '';
  assert.match(
    await plugin.run(`games bob --trust ${hash}`),
    new RegExp(`${variant}\n.*\n  Their turn, (1h|5\\dm.*) left$`),
  );

  assert.deepEqual(await addresses(`bob --hide ${friendly} --hide ${variant}`), []);
  assert.deepEqual(await addresses('bob'), []);
  assert.deepEqual(await addresses(`bob --add ${friendly}`), [friendly]);
  const refused = await plugin.attempt('games bob --hide nonsense');
  assert.deepEqual([refused.status, refused.stdout], [1, '']);
  assert.match(refused.stderr, /nonsense is neither/);
});

test('with an arena it adds challenges, stakes, ratings and money, and agrees with the client', async () => {
  const arena = await plugin.newArena();
  const won = await beat('bob');
  const id = await plugin.run('arena challenge --source bob --opponent alice --clock 1h');
  const before = await plugin.run('games alice');
  assert.match(before, new RegExp(`Challenges:\n${id}\n`));
  assert.match(
    before,
    new RegExp(`Finished:\n${won}\n.*\n  Won by resignation; won 25 XLM, to collect; rated\n\nTo collect:\n25 XLM`),
  );
  await plugin.run(`arena settle ${won} --source bob`);
  assert.match(await plugin.run('games bob'), /Lost by resignation; lost 12.5 XLM; rating 1484 \(-16\)$/);

  const client = await createClient({ rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase });
  const { matches } = await client.watchGames(alice, { arena: await openArena(client.network, arena) }).list();
  assert.deepEqual(
    (await listed('alice')).map((it) => [
      it.address,
      it.situation,
      it.score,
      it.deadline,
      it.started_at,
      it.arena?.elo_change,
    ]),
    matches
      .toReversed()
      .map((it) => [it.address, it.situation, it.score, it.deadline, it.startedAt, it.arena?.eloChange]),
  );
});

test('what the server has forgotten is remembered', async () => {
  await cli.fund('carol');
  await devnet.advance({ ledgers: HISTORY_LEDGERS + 100 });
  await plugin.run(`arena settle ${await beat('carol')} --source carol`);
  const changes = async (): Promise<unknown[]> =>
    (await listed('alice')).map(({ arena }) => arena && [arena.elo, arena.elo_change]);
  assert.deepEqual(await changes(), [null, [1531, 15], [1516, 16]]);

  const games = join(cli.dir, 'config/stellar/dots/games');
  const file = join(games, ...(await readdir(games)), `${alice}.json`);
  const whole = await readFile(file, 'utf8');
  const torn = whole.slice(0, whole.indexOf(`"address":"${friendly}"`) + 100);
  await writeFile(file, torn);
  const { stdout, stderr } = await plugin.attempt('games alice');
  assert.ok(stderr.startsWith(`warning: ${file} is damaged. It is kept`), stderr);
  assert.deepEqual([stdout.includes(friendly), await readFile(file, 'utf8')], [true, torn]);

  cli.env.DOTS_STATE_DIR = `${cli.dir}/elsewhere`;
  assert.deepEqual(await changes(), [
    [1531, null],
    [null, null],
  ]);
});

test("once the opponent's time is up, every client counts the pot that collecting pays", async () => {
  const [dora] = [await cli.fund('dora'), await cli.fund('evan')];
  const address = await plugin.newArena();
  const id = await plugin.run('arena challenge --source dora --stake 10 --game connect-four --clock 1m');
  const match = await plugin.run(`arena accept ${id} --source evan --stake 10`);
  for (const mover of ['dora', 'evan', 'dora']) await plugin.run(`move ${match} d --source ${mover}`);
  await devnet.advance({ seconds: 120 });

  const client = await createClient({ rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase });
  const arena = await openArena(client.network, address);
  const { collectable, matches } = await arena.getAgenda(dora);
  assert.deepEqual([collectable, matches[0]?.situation, matches[0]?.result], [200_000_000n, 'overdue', 'won']);
  assert.equal((await client.watchGames(dora, { arena }).list()).collectable, collectable);
  assert.match(await plugin.run('games dora'), /Their time is up.*\n\nTo collect:\n20 XLM/);
  assert.doesNotMatch(await plugin.run('games evan'), /To collect/);
  assert.equal(await plugin.run('arena collect --source dora'), 'Paid 20 XLM to dora.');
});

test('a search uses an index, skips what it cannot decode, and goes on from where it timed out', async () => {
  await cli.fund('fay');
  await devnet.advance({ ledgers: 25_000 });
  const match = await plugin.run('new -s fay --opponent bob --size 2');
  const searches = (): Fields[] => relay.seen.flatMap(({ method, params }) => (method === 'getEvents' ? [params] : []));
  const timeOut = new RpcError(-32001, 'request exceeded processing limit threshold');
  let reached: unknown;
  relay.reset();
  relay.on('getEvents', ({ pass }) => pass().then((page) => ((reached = page.cursor), page)), 2);
  relay.on('getEvents', () => timeOut);
  const stopped = await plugin.attempt(`games fay ${viaRelay}`);
  assert.deepEqual([stopped.status, /may lack the newest games/.test(stopped.stderr)], [4, true], stopped.stderr);

  relay.reset();
  relay.on('getHealth', () => new RpcError(-32603, 'latency since last known ledger closed is too high'));
  relay.on('getEvents', () => timeOut, 1);
  relay.on('getEvents', async ({ pass }) => {
    const page = await pass();
    const unread = (event: Fields): Fields[] => [{}, { ...event, topic: ['AAAAYw=='], value: 'AAAAYw==' }, event];
    return { ...page, events: (page.events as Fields[]).flatMap(unread) };
  });
  assert.deepEqual(await addresses(`fay ${viaRelay}`), [match]);
  assert.deepEqual(searches()[0]?.pagination, { cursor: reached, limit: 1_000 });
  for (const { filters } of searches()) {
    const [only, ...more] = filters as { contractIds?: string[]; topics: string[][] }[];
    assert.deepEqual(more, []);
    assert.ok(only?.contractIds?.length === 1 || only?.topics.every(([first]) => first !== '*'));
  }
  relay.reset();
});

test('an idle list of 100 matches takes five requests, and a change is still seen', async () => {
  await cli.fund('gil');
  const id = await plugin.run('arena challenge -s gil --stake 1 --size 2 --clock 1h');
  const staked = await plugin.run(`arena accept ${id} -s bob --stake 1`);
  const expiring = await plugin.run('arena challenge -s gil --stake 2 --open-for 30m');
  const invitation = await plugin.run('arena challenge -s bob --opponent gil');

  // Those that the player has not joined have a limit of their own, so she moves in half of them.
  const gil = Keypair.fromSecret(await cli.run('keys', 'secret', 'gil'));
  const client = await createClient({ rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase });
  for (let count = 1; count < 100; count += 1) {
    const match = await client.create(
      { game: 'connect-four', players: [gil.publicKey(), plugin.bob] },
      { signer: gil },
    );
    if (count % 2 === 1) await match.play(3);
  }
  const first = await listed('gil');
  relay.reset();
  assert.deepEqual([first.length, await listed(`gil ${viaRelay}`)], [100, first]);
  assert.deepEqual(
    relay.seen.map(({ method }) => method),
    ['getTransaction', 'getEvents', 'getLedgerEntries', 'getEvents', 'getLedgerEntries'],
  );

  await plugin.run(`resign ${staked} -s bob`);
  assert.match(await plugin.run('games gil'), new RegExp(`${invitation}[^]*To collect:\n2 XLM`));
  await devnet.advance({ seconds: 1_801 });
  assert.match(await plugin.run('games gil'), new RegExp(`${expiring}\n.*\n  Expired[^]*To collect:\n4 XLM`));
  await plugin.run(`arena cancel ${invitation} -s bob`);
  assert.doesNotMatch(await plugin.run('games gil'), new RegExp(invitation));
});
