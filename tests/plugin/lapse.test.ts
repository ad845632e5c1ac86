// A stake on code that could be archived too soon, on a network whose new entries live for seven days.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { connect } from 'dots-and-boxes-client';

import { startPlugin } from './support/plugin.ts';

const plugin = await startPlugin({ lifetimes: 'testnet' });
const { devnet, alice, bob } = plugin;
const network = await connect({ rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase });
await plugin.newArena();

const DAY_LEDGERS = 17_280;
/** Eight allowances on 2x2 dots, an hour in the lobby and a day to collect. */
const SLOW = 'arena challenge --source alice --size 2 --clock 1d';

async function assertRefused(words: string, player: string, status: number, message: RegExp): Promise<string> {
  const before = await network.balance(player);
  const finished = await plugin.attempt(words);
  assert.match(finished.stderr, message);
  assert.deepEqual([finished.status, await network.balance(player)], [status, before]);
  return finished.stderr;
}

/** Refused with a price, and then done with --extend for no more than that. Gives what it printed. */
async function withRent(words: string, player: string, steps: string[]): Promise<string> {
  const said = await assertRefused(words, player, 1, /game's code and the arena's code to stay .* add --extend/);
  const price = Number(/up to ([\d.]+) XLM/.exec(said)?.[1]);
  const { status, stdout, stderr } = await plugin.attempt(`${words} --extend`);
  assert.equal(status, 0, stderr);
  const notes = [...stderr.matchAll(/(\w+) the \w+'s code, for a fee of ([\d.]+) XLM/g)];
  const paid = notes.reduce((sum, note) => sum + Number(note[2]), 0);
  assert.deepEqual(
    notes.map((note) => note[1]),
    steps,
  );
  assert.ok(price / 2 < paid && paid <= price, `${paid} for a price of ${price}`);
  return stdout.trim();
}

test('a short match, a free one and a refused one are asked for no rent', async () => {
  await plugin.run('arena challenge --source alice --stake 5');
  assert.doesNotMatch((await plugin.attempt(`${SLOW} --extend`)).stderr, /Extended/);
  await assertRefused(`${SLOW} --stake 5 --opponent alice --extend`, alice, 3, /yourself|creator/i);
  await assertRefused(`${SLOW} --stake 5 --open-for 300d --extend`, alice, 1, /longer than it allows/);
  await assertRefused(`${SLOW} --stake 5 --extend --max-fee 1`, alice, 1, /add --max-fee/);
});

test('a challenge and an acceptance each name the price of the code, and pay it only with --extend', async () => {
  const first = await withRent(`${SLOW} --stake 5`, alice, ['Extended', 'Extended']);
  const second = await plugin.run(`${SLOW} --stake 5`);

  // The ledgers run ahead of the clock, so the challenges stay open.
  await devnet.advance({ seconds: 1, ledgers: DAY_LEDGERS });
  assert.match(
    await withRent(`arena accept ${first} --source bob --stake 5`, bob, ['Extended', 'Extended']),
    /^C\w{55}$/,
  );
  await devnet.advance({ seconds: 1, ledgers: 10 * DAY_LEDGERS });
  // By now the arena's top lists are archived too, which is the call's own affair.
  const steps = ['Restored', 'Extended', 'Restored', 'Extended'];
  assert.match(await withRent(`arena accept ${second} --source bob --stake 5 --restore`, bob, steps), /^C\w{55}$/);
});
