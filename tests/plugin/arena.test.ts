import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { xdr } from '@stellar/stellar-sdk';

import { ledgerOf } from '../support/faults.ts';
import { startRelay } from '../support/relay.ts';
import { startPlugin } from './support/plugin.ts';

const plugin = await startPlugin();
const { cli, devnet, alice, bob } = plugin;
const arena = (words: string): Promise<string> => plugin.run(`arena ${words}`);

async function refused(words: string, status: number, message: RegExp): Promise<void> {
  const finished = await plugin.attempt(`arena ${words}`);
  assert.match(finished.stderr, message);
  assert.deepEqual([finished.status, finished.stdout], [status, '']);
}

test('without an arena, it says how to name one', async () => {
  await refused('lobby', 1, /add --arena ADDRESS/);
  await plugin.newArena();
  assert.equal(await arena('lobby'), 'Nobody is waiting for a match.');
});

test('a staked match runs from challenge to withdrawal', async () => {
  const id = await arena('challenge --source alice --stake 12.5XLM --size 2x2 --clock 1h --open-for 1d');
  assert.match(
    await arena('lobby'),
    new RegExp(
      `^${id}\\n  Dots 2x2, 12.5 XLM each, 1h a move; G...….... \\(1500\\) moves first against anyone\\n  Open for `,
    ),
  );
  await refused(
    `accept ${id} --source bob`,
    1,
    /^(?!.*unrated).*stakes 12.5 XLM from each player. To agree, give --stake 12.5\./s,
  );
  await refused(`accept ${id} --source bob --stake 12`, 1, /stakes 12.5 XLM/);
  await refused(`accept ${id} --source alice --stake 12.5`, 3, /your own challenge/);
  await refused(`cancel ${id} --source bob`, 1, /Only its creator/);

  const match = await arena(`accept ${id} --source bob --stake 12.5`);
  assert.match(await arena('status alice'), new RegExp(`${match}\\n.*\\n  Your turn, `));
  await refused(`settle ${match} --source bob`, 3, /not over yet/);
  await plugin.playTurns(match, ['0,0-1,0', '0,1-1,1', '0,0-0,1', '1,0-1,1']);
  assert.match(await arena('status bob'), /Won; collect to settle it/);

  await arena(`settle ${match} --source alice`);
  assert.match(await arena('status bob'), /^Credit: 25 XLM\nDots and Boxes: rated 1516; 1 won, 0 drawn, 0 lost/);
  assert.equal(await arena('withdraw --source bob'), 'Paid 25 XLM to bob.');
  await refused('withdraw --source alice', 3, /nothing to withdraw/);
  assert.equal(await arena('top'), `1. 1516  ${bob}\n 2. 1484  ${alice}`);
  assert.deepEqual(JSON.parse(await arena('top --chains 2×2 --json')), { player: bob, score: 1 });
  assert.match(await arena(`show ${id}`), new RegExp(`Won by G...…....: ${match}`));
});

test('collect ends an abandoned match and closes an expired challenge', async () => {
  const id = await arena('challenge --source alice --game ConnectFour --stake 3 --opponent bob --second');
  await refused(`accept ${id} --source bob`, 1, /this match is unrated if it starts within .*give --stake 3/s);
  const match = await arena(`accept ${id} --source bob --stake 3`);
  await plugin.run(`move ${match} 0 --source bob`);
  await plugin.run(`move ${match} 1 --source alice`);
  await arena(`cancel ${await arena('challenge --source alice --stake 0.5')} --source alice`);
  await arena('challenge --source alice --stake 1');
  await devnet.advance({ seconds: 7_200 });

  const status = JSON.parse(await arena('status alice --json')) as {
    matches: { situation: string }[];
    challenges: { stage: string }[];
  };
  assert.deepEqual(
    [status.matches.map(({ situation }) => situation), status.challenges.map(({ stage }) => stage)],
    [['overdue'], ['Expired']],
  );
  assert.deepEqual(
    [Object.keys(status), Object.keys(status.matches[0] ?? {})],
    [
      ['challenges', 'key', 'live_games', 'matches', 'player'],
      ['challenge', 'deadline', 'result', 'situation'],
    ],
  );
  assert.equal(await arena('collect --source alice --json'), '{"paid":"75000000"}');
  assert.equal(await arena('collect --source bob'), 'There is nothing to withdraw.');
});

test("--json gives the arena's answers as the Stellar CLI prints them", async () => {
  const id = await arena('challenge --source alice --stake 2 --size 4 --opponent bob');
  const invoke = async (...call: string[]): Promise<unknown> =>
    JSON.parse(await cli.run('contract', 'invoke', '--id=arena', '-s=bob', '--send=no', '--', ...call));
  assert.deepEqual(JSON.parse(await arena(`show ${id} --json`)), await invoke('get_challenge', `--id=${id}`));
  const { player } = JSON.parse(await arena('status alice --json')) as { player: unknown };
  assert.deepEqual(player, await invoke('get_player', '--player=alice'));
  await arena(`cancel ${id} --source alice`);
  await arena('withdraw --source alice');
});

test('bad terms are refused in words', async () => {
  await refused('challenge --source alice --stake -1', 1, /Write an amount in digits/);
  await refused('challenge --source alice --stake 1000000', 3, /the sender has too little/);
  await refused('challenge --source alice --stake 1 --clock 2d', 3, /within 90 days/);
  await refused('challenge --source alice --game connect-four --size 6', 3, /takes no grid size/);
  await refused('show 12ab', 2, /64 hexadecimal digits/);
  await refused(`show ${'0'.repeat(64)}`, 3, /no such challenge/);
});

test("a signature covers one transfer of a stake, and nothing else in the player's name", async () => {
  const { relay, viaRelay } = plugin;
  type Invocation = xdr.SorobanAuthorizedInvocation;
  const around = ({ function: called }: Invocation, ...subInvocations: Invocation[]): Invocation =>
    new xdr.SorobanAuthorizedInvocation({ function: called, subInvocations });
  for (const [stake, more] of [
    [0, (root: Invocation) => around(root, root)],
    [1, (root: Invocation) => around(root, root)],
    [1, (root: Invocation) => around(root, ...root.subInvocations, ...root.subInvocations)],
    [1, (root: Invocation) => around(root, ...root.subInvocations.map((transfer) => around(transfer, transfer)))],
  ] as const) {
    relay.reset();
    relay.on('simulateTransaction', async ({ pass }) => {
      const answer = await pass();
      const [call] = (answer.results ?? []) as { auth?: string[] }[];
      for (const [index, encoded] of call?.auth?.entries() ?? []) {
        const { credentials, rootInvocation } = xdr.SorobanAuthorizationEntry.fromXdr(encoded, 'base64');
        const entry = new xdr.SorobanAuthorizationEntry({ credentials, rootInvocation: more(rootInvocation) });
        call?.auth?.splice(index, 1, entry.toXdr('base64'));
      }
      return answer;
    });
    await refused(`challenge -s alice --stake ${stake} ${viaRelay}`, 1, /Nothing was signed/);
  }
  relay.reset();
});

test('both players collect five games at once, and each is settled once', async (context) => {
  for (let count = 0; count < 5; count += 1) {
    const id = await arena('challenge --source alice --stake 1 --size 2');
    await plugin.run(`resign ${await arena(`accept ${id} --source bob --stake 1`)} --source bob`);
  }
  const [paidSince, bobsRelay] = [await ledgerOf(devnet), await startRelay(devnet)];
  context.after(() => bobsRelay.stop());

  // Alice's first transaction is on its way until Bob has made his own plan. From then on he is slowed to her pace.
  const planned = Promise.withResolvers<undefined>();
  let [looks, alicesStep] = [0, Promise.withResolvers<undefined>()];
  plugin.relay.on('sendTransaction', async ({ pass }) => {
    await planned.promise;
    const answer = await pass();
    alicesStep.resolve(undefined);
    alicesStep = Promise.withResolvers<undefined>();
    return answer;
  });
  const alices = plugin.attempt(`arena collect -s alice ${plugin.viaRelay}`);
  bobsRelay.on('sendTransaction', ({ pass }) => (planned.resolve(undefined), pass()));
  bobsRelay.on('simulateTransaction', async ({ params, pass }) => {
    if (Buffer.from(String(params.transaction), 'base64').includes('get_player') && (looks += 1) > 1) {
      planned.resolve(undefined);
      await Promise.race([alicesStep.promise, alices, sleep(5_000, undefined, { ref: false })]);
    }
    return pass();
  });
  const both = await Promise.all([alices, plugin.attempt(`arena collect -s bob --rpc-url ${bobsRelay.url}`)]);
  plugin.relay.reset();
  assert.deepEqual(
    both.map(({ stdout }) => stdout),
    ['Paid 10 XLM to alice.\n', 'There is nothing to withdraw.\n'],
  );
  assert.deepEqual(
    (await paidSince()).map(({ what, source, succeeded }) => [what, source, succeeded]),
    [...Array<string>(5).fill('settle'), 'withdraw'].map((what) => [what, alice, true]),
  );

  // A loser who is alone settles too.
  const id = await arena('challenge --source alice --size 2');
  const match = await arena(`accept ${id} --source bob`);
  await plugin.run(`resign ${match} --source bob`);
  assert.equal((await plugin.attempt('arena collect -s bob')).stderr, `Settled ${match}\n`);
});

test('collect pays what it can when one win is in archived code, and says what it skipped', async () => {
  const matches: string[] = [];
  for (const game of ['dots', 'connect-four', 'dots']) {
    const id = await arena(`challenge --source alice --game ${game} --stake 10`);
    matches.push(await arena(`accept ${id} --source bob --stake 10`));
    await plugin.run(`resign ${matches.at(-1)} --source bob`);
  }
  // Everything but Connect Four's code is kept alive, past the life that an upload starts with.
  await devnet.advance({ ledgers: 1_500_000 });
  const hashOf = (id = 'arena'): Promise<string> => cli.run('contract', 'info', 'hash', '--id', id);
  const kept = [`--wasm-hash=${await hashOf()}`, `--wasm-hash=${await hashOf(matches[0])}`];
  for (const entry of kept) await cli.run('contract', 'extend', '-s=bob', '--ledgers-to-extend=700000', entry);
  await devnet.advance({ ledgers: 600_000 });

  const { status, stdout, stderr } = await plugin.attempt('arena collect --source alice --max-fee 50 --json');
  assert.deepEqual([status, JSON.parse(stdout)], [0, { paid: '400000000', skipped: [matches[1]] }], stderr);
  assert.match(stderr, new RegExp(`Skipped ${matches[1]}\\. .*--max-fee`));
  await refused('collect --source alice --max-fee 50', 1, /Nothing could be collected/);
  assert.equal(await arena('collect --source alice --max-fee 1000'), 'Paid 20 XLM to alice.');
});
