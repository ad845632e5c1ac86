// Matches with a channel for instant play, seen and ended by a plugin that has none of their signed turns.

import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { createClient } from 'dots-and-boxes-client';
import { openArena } from 'dots-and-boxes-client/arena';

import { scratchFile } from '../support/scratch.ts';
import { startPlugin, type State } from './support/plugin.ts';

const plugin = await startPlugin();
const { cli, devnet, alice, bob } = plugin;
const client = await createClient({ rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase });
const NEEDS_INSIST = /signed off chain.*add --insist/;
/** Bob closes the only square, which leaves him on turn in name. */
const SQUARE = ['A1-B1', 'A2-B2', 'A1-A2', 'B1-B2'].map((edge) => `${edge} --insist`);

async function open(match: string, ...players: string[]): Promise<string> {
  for (const player of players) {
    const key = Buffer.from(Keypair.random().rawPublicKey()).toString('hex');
    await cli.run(
      'contract',
      'invoke',
      `--id=${match}`,
      `-s=${player}`,
      '--',
      'open_channel',
      `--player=${player}`,
      `--key=${key}`,
    );
  }
  return match;
}

const openMatch = async (): Promise<string> =>
  open(await plugin.newMatch('--size 2 --clock 1h --match-id friday'), 'alice', 'bob');
const passDeadline = (): Promise<unknown> => devnet.advance({ seconds: 3_700 });

async function refused(words: string, status: number, message: RegExp): Promise<void> {
  const finished = await plugin.attempt(words);
  assert.match(finished.stderr, message);
  assert.equal(finished.status, status);
}

/** Both the plugin and the npm engine write this file, and read it back to this outcome. */
async function assertLog(match: string, outcome: State['outcome'], lastLine: RegExp): Promise<void> {
  const [text, file] = [`${await plugin.run(`export ${match}`)}\n`, await scratchFile('log.json')];
  await writeFile(file, text);
  assert.match(await plugin.run('replay --boards', file), lastLine);
  const replayed = JSON.parse(await plugin.run('replay --json', file)) as State;
  assert.deepEqual([replayed.outcome?.reason, replayed.outcome?.winner], [outcome?.reason, outcome?.winner]);

  const joined = await client.join(match);
  assert.equal(joined.exportLog(), text);
  for (const source of [text, JSON.stringify(joined.state)]) {
    const log = client.engine.importLog(source);
    assert.deepEqual(log.outcome, joined.state.outcome);
    assert.equal(client.engine.exportLog(log), text);
  }
}

test('while one seat waits for a channel, a move plays as ever and closes it', async () => {
  const match = await open(await plugin.newMatch('--size 2 --clock 1h'), 'bob');
  assert.match(await plugin.run(`show ${match}`), /for this round\)\nbob asks for instant play.*\nalice to move, /);
  await refused(`start-clock ${match} --source alice --insist`, 3, /channel/);
  await plugin.playTurns(match, ['A1-B1']);
  assert.deepEqual((await plugin.state(match)).channel, { stage: 'closed', opened: [false, false], turns: 1 });
});

test('an open channel is left alone unless the user insists, and start-clock lets a claim end it', async () => {
  const match = await openMatch();
  assert.match(await plugin.run(`show ${match}`), /this board is not the game\.\nThe clock is stopped\.$/);
  assert.match(await plugin.run('games alice'), /Instant play, off chain; the clock is stopped/);
  assert.match((await plugin.attempt(`export ${match}`)).stderr, /not the game/);
  const before = await plugin.state(match);
  assert.deepEqual([before.channel, before.seconds_left], [{ stage: 'open', opened: [true, true], turns: 0 }, null]);

  for (const words of [
    `move ${match} A1-B1`,
    `offer ${match} draw`,
    `autoplay ${match}`,
    `autoplay ${match} --when-low 1m`,
  ])
    await refused(`${words} --source alice`, 1, NEEDS_INSIST);
  await refused(`play ${match} --source bob --bot random --bot-source alice`, 1, NEEDS_INSIST);
  for (const line of ['A1-B1', 'draw']) {
    const session = plugin.startAlone(`play ${match} --source alice`);
    session.type(line);
    assert.equal(await session.finished(), 1);
    assert.match(session.output, NEEDS_INSIST);
  }
  await refused(`claim ${match} --source alice`, 3, /clock is stopped.*`start-clock`/);
  await refused(`start-clock ${match} --source alice`, 1, /or lose.*add --insist/);
  assert.deepEqual(await plugin.state(match), before);

  assert.match(await plugin.run(`start-clock ${match} --source bob --insist`), /gone on chain.*\nalice to move, /);
  await refused(`start-clock ${match} --source bob --insist`, 3, /clock/);
  await refused(`move ${match} A1-B1 --source alice`, 1, NEEDS_INSIST);
  await passDeadline();
  assert.match(await plugin.run(`claim ${match} --source bob`), /Aborted/);
});

test('a first claim waits out the answer window, and an unranked board can be replaced even after it', async () => {
  const match = await open(await plugin.newMatch('--size 2 --clock 30s'), 'alice', 'bob');
  await refused(`start-clock ${match} --source alice`, 1, /anyone can post them.* within 5m, `claim`/);
  await plugin.run(`start-clock ${match} --source alice --insist`);
  await devnet.advance({ seconds: 31 });
  await refused(`claim ${match} --source bob`, 3, /not passed yet/);
  await devnet.advance({ seconds: 270 });
  assert.match(await plugin.run(`show ${match}`), /can still replace this board\.\nalice is late/);
  assert.match(await plugin.run(`claim ${match} --source bob`), /Aborted/);
});

test("a finished board is provisional until its deadline, and then its winner's claim stands", async () => {
  const match = await openMatch();
  await plugin.playTurns(match, SQUARE);
  const { status, turn, outcome, provisional, provisional_winner } = await plugin.state(match);
  assert.deepEqual([status, turn, outcome, provisional, provisional_winner], [2, null, undefined, true, 1]);
  assert.match(
    await plugin.run(`play ${match} --source bob`),
    /\nProvisional: bob wins on the board\. It is final once [^\n]*$/,
  );
  await assertLog(match, undefined, /\nProvisional: G\S+ wins on the board\.$/);
  await refused(`move ${match} A1-B1 --source bob`, 3, /not final yet/);
  await refused(`claim ${match} --source bob`, 3, /not passed yet/);

  const watch = plugin.startAlone(`watch ${match}`);
  await passDeadline();
  assert.match(
    await plugin.run(`show ${match}`),
    /bob wins on the board\. The deadline has passed: `claim` makes it final\.$/,
  );
  assert.match(await plugin.run('games bob'), /Won on the board, provisionally; claim to make it final/);
  assert.match(await plugin.run(`claim ${match} --source bob`), /\nbob wins\.$/);
  assert.equal(await watch.finished(), 0);
  assert.doesNotMatch(watch.output, /to move|out of time/);
});

test('a resignation or an agreed draw overrules a provisional board, in its move log too', async () => {
  const [resigned, agreed] = [await openMatch(), await openMatch()];
  for (const match of [resigned, agreed]) await plugin.playTurns(match, SQUARE);
  await plugin.run(`resign ${resigned} --source bob`);
  await assertLog(resigned, { winner: 0, reason: 'Resigned' }, /wins by resignation\.$/);
  for (const player of ['alice', 'bob']) await plugin.run(`offer ${agreed} draw --source ${player}`);
  await assertLog(agreed, { winner: null, reason: 'Agreed' }, /A draw, by agreement\.$/);
});

test("the arena pays a provisional board's winner once the deadline has passed", async () => {
  const arena = await openArena(client.network, await plugin.newArena());
  const id = await plugin.run('arena challenge --source alice --stake 5 --size 2 --clock 1h');
  const match = await open(await plugin.run(`arena accept ${id} --source bob --stake 5`), 'alice', 'bob');
  async function assertStands(player: string, words: RegExp, situation: string, provisional?: string): Promise<void> {
    assert.match(await plugin.run(`arena status ${player}`), words);
    const found = (await arena.getAgenda(player)).matches.map((it) => [it.situation, it.provisional]);
    assert.deepEqual(found, [[situation, provisional]]);
    const { matches } = await client.watchGames(player, { arena }).list();
    assert.equal(matches.find(({ address }) => address === match)?.situation, situation);
  }
  await assertStands(alice, /Instant play, off chain; the clock is stopped/, 'off-chain');

  await plugin.playTurns(match, SQUARE);
  await assertStands(alice, /Lost on the board, provisionally; collect in /, 'provisional', 'lost');
  assert.equal(await plugin.run('arena collect --source bob'), 'There is nothing to withdraw.');
  await passDeadline();
  await assertStands(bob, /Won on the board, provisionally; collect to make/, 'overdue', 'won');
  const { stdout, stderr } = await plugin.attempt('arena collect --source bob');
  assert.match(stderr, new RegExp(`Won on the board, now final: ${match}`));
  assert.equal(stdout.trim(), 'Paid 10 XLM to bob.');
});
