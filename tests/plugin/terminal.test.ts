// A person, scripted through a real terminal.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { followHints } from './support/person.ts';
import { startPlugin } from './support/plugin.ts';
import type { Running } from './support/running.ts';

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
  const saved = JSON.parse(await plugin.run('replay game.json --json')) as {
    moves: unknown[];
    steps: { seat: number }[];
  };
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

/** Bob is at the prompt with one capture held, and more of his turn to play. */
async function holdCapture(terms: string, begin: (words: string) => Running): Promise<[string, Running]> {
  const match = await plugin.newMatch(`--size 3 ${terms}`);
  await plugin.playTurns(match, ['0,0r', '0,1r', '0,0d']);
  const running = begin(`play ${match} -s bob --poll 200ms`);
  await running.see(/bob> /);
  running.type('take');
  await running.see(/Your captures go out with the move[^]*bob> /);
  assert.equal((await plugin.state(match)).move_count, 3);
  return [match, running];
}

const inTerminal = (words: string): Running => plugin.terminal(words, { NO_COLOR: '1' });

test('held captures go out before the deadline', async () => {
  const [match, terminal] = await holdCapture('--clock 1h', inTerminal);
  await plugin.devnet.advance({ seconds: ((await plugin.state(match)).seconds_left ?? 0) - 16 });
  await terminal.see(/your captures go out now[^]*bob> /);
  const { score, seconds_left } = await plugin.state(match);
  assert.deepEqual([score, (seconds_left ?? 0) > 3_000], [[0, 1], true]);
  terminal.stop();
});

test('held captures are sent on `quit` and at the end of input', async () => {
  for (const leave of [(running: Running) => running.type('quit'), (running: Running) => running.endInput()]) {
    const [match, running] = await holdCapture('', (words) => plugin.start(words));
    leave(running);
    await running.see(/Sent your captures: B1-B2/);
    assert.deepEqual([await running.finished(), (await plugin.state(match)).score], [0, [0, 1]]);
  }
});

test('held captures that can no longer be played are named', async () => {
  const [match, terminal] = await holdCapture('', inTerminal);
  await plugin.run(`resign ${match} -s alice`);
  await terminal.see(/Your last captures were not played: B1-B2/);
  assert.equal(await terminal.finished(), 0);
});

test('`claim` on a board that is out of date does not concede the match', async () => {
  const match = await plugin.newMatch('--size 3 --clock 1h');
  await plugin.playTurns(match, ['0,0r']);
  await plugin.run(`move ${match} 1,0r -s bob`);
  const terminal = inTerminal(`play ${match} -s bob --poll 1h`);
  await terminal.see(/alice to move/);
  await plugin.run(`move ${match} 0,2r -s alice`);
  await plugin.devnet.advance({ seconds: 3_601 });
  terminal.type('claim');
  await terminal.see(/it is your own time that ran out/);
  terminal.stop();
  assert.equal((await plugin.attempt(`claim ${match} -s bob`)).status, 3);
  assert.equal((await plugin.state(match)).status, 2);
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

test('an engine that reads the terminal is late, and does not hold the plugin up', async () => {
  const session = plugin.terminal(`play --second --bot-time 1s --bot-command head\t/dev/tty`);
  await session.see(/did not answer in 1000 ms/);
  assert.equal(await session.finished(), 1);
});

test('a review shows its progress, and clears it before the summary', async () => {
  const terminal = plugin.terminal('review d1c2g4 --nodes 3000000');
  await terminal.see(/Reviewing: 0%/);
  await terminal.see(/Reviewing: [1-9]\d%/);
  await terminal.see(/\r +\rPlayer one had an estimated/);
  assert.equal(await terminal.finished(), 0);
});
