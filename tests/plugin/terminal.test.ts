// A person, scripted through a real terminal.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { followHints } from './support/person.ts';
import { startPlugin } from './support/plugin.ts';

const COLOUR = '\u001b[36m';

const plugin = await startPlugin();

test('a person plays a whole Dots match against a bot, a transaction to a turn', async () => {
  const match = await plugin.newMatch('--size 4x3');
  plugin.relay.reset();
  const terminal = plugin.terminal(
    `play ${match} -s alice --bot greedy --bot-source bob --seed 1 --save game.json ${plugin.viaRelay}`,
  );
  await terminal.see(/alice> /);
  terminal.type('0,0-2,0');
  await terminal.see(/An edge joins two dots side by side/);
  await followHints(terminal);
  assert.equal(await terminal.finished(), 0);
  assert.ok(terminal.output.includes(COLOUR));

  const end = await plugin.state(match);
  assert.deepEqual([end.move_count, end.outcome?.reason], [17, 'Played']);
  const saved = JSON.parse(await plugin.run('replay game.json --json')) as { moves: unknown[]; steps: { seat: number }[] };
  assert.deepEqual(saved.moves, end.moves);
  const turns = saved.steps.filter((step, index) => step.seat !== saved.steps[index - 1]?.seat);
  assert.match(terminal.output, /Your captures go out with the move that ends your turn/);
  assert.equal(plugin.relay.count('sendTransaction'), turns.length);
});

test('a person plays a whole Connect Four match against a bot that runs elsewhere, under NO_COLOR', async () => {
  const match = await plugin.newMatch('--game connect-four');
  const bot = plugin.start(`autoplay ${match} -s alice --bot medium --seed 1 --poll 200ms`);
  const terminal = plugin.terminal(`play ${match} -s bob --poll 200ms`, { NO_COLOR: '1' });
  // Filling the columns from the left loses soon.
  let column = 0;
  while ((await terminal.see(/bob> |wins\./))[0] === 'bob> ') {
    if (terminal.output.includes(`${column}: That column is full.`)) column += 1;
    terminal.type(String(column));
  }
  assert.deepEqual([await terminal.finished(), await bot.finished()], [0, 0]);
  assert.deepEqual((await plugin.state(match)).outcome, { status: 3, winner: 0, reason: 'Played' });
  assert.ok(!terminal.output.includes('\u001b'));
});

test("a person sees the other's offers as they come, and can undo captures that are not sent", async () => {
  const match = await plugin.newMatch('--size 3x2');
  await plugin.playTurns(match, ['0,0r', '0,1r', '0,0d']);
  const terminal = plugin.terminal(`play ${match} -s bob --poll 200ms`, { NO_COLOR: '1' });
  await terminal.see(/bob> /);
  terminal.type('take');
  await terminal.see(/O bob +1 square[^]*bob> /);
  terminal.type('undo');
  await terminal.see(/O bob +0 squares[^]*bob> /);
  await plugin.run(`offer ${match} draw -s alice`);
  await terminal.see(/alice offers a draw/);
  terminal.type('accept draw');
  await terminal.see(/A draw, by agreement/);
  assert.equal(await terminal.finished(), 0);
  assert.equal((await plugin.state(match)).move_count, 3);
});

test("a person who types `draw` while the other's offer stands accepts it", async () => {
  const match = await plugin.newMatch('--size 3');
  await plugin.run(`offer ${match} draw -s bob`);
  const terminal = plugin.terminal(`play ${match} -s alice --poll 200ms`, { NO_COLOR: '1' });
  await terminal.see(/alice> /);
  terminal.type('draw');
  await terminal.see(/so you accepted[^]*A draw, by agreement/);
  assert.equal(await terminal.finished(), 0);
});
