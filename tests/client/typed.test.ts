// What people type and paste is read as they meant it, or refused by name.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { fails, refused, untyped } from './support/asserts.ts';
import { CONNECT_FOUR, SMALL_DOTS, startWorld } from './support/world.ts';

const world = await startWorld();
const client = await world.client();
const { engine } = client;
const [DOTS, FOUR] = [
  { ...SMALL_DOTS, moves: [] },
  { ...CONNECT_FOUR, moves: [] },
];

test('every move is read back from its name, which the labels spell', async () => {
  for (const record of [DOTS, FOUR]) {
    for (const move of engine.legalMoves(record))
      assert.deepEqual(engine.readMoves(record, engine.moveName(move)), [move]);
  }
  assert.deepEqual(
    [
      engine.moveName([
        [0, 0],
        [1, 0],
      ]),
      engine.moveName(3),
    ],
    ['A1-B1', 'd'],
  );
  assert.deepEqual(engine.labels(DOTS), { columns: ['A', 'B', 'C'], rows: ['1', '2', '3'] });
  assert.deepEqual([engine.labels(FOUR).columns.join(''), engine.readSize(' 8 × 5')], ['abcdefg', [8, 5]]);
  await refused(() => engine.readMoves(DOTS, 'C1 to D1'), 'OutOfBounds');
  await fails(() => engine.readMoves(FOUR, 'h'), 'bad-input', /a to g/);
  for (const slip of [
    () => engine.readMoves(DOTS, untyped(3)),
    () => engine.moveName(-1),
    () => engine.readSize('big'),
  ]) {
    await fails(slip, 'bad-input');
  }
});

test("a match's state, saved as JSON, opens as a move log", async () => {
  const match = engine.createMatch({ ...SMALL_DOTS, firstSeat: 1, matchId: 'friday' });
  await match.play([
    [0, 0],
    [1, 0],
  ]);
  await match.resign(0);
  assert.equal(engine.exportLog(engine.importLog(JSON.stringify(match.state))), match.exportLog());
});

test("a field in a contract's or a file's spelling is named, not ignored", async () => {
  const slips = [
    [() => engine.createMatch(untyped({ ...SMALL_DOTS, move_seconds: 60 })), /"moveSeconds", not "move_seconds"/],
    [() => engine.position(untyped({ ...DOTS, first_seat: 1 })), /"firstSeat"/],
    [() => engine.exportLog(untyped({ ...DOTS, match_id: 'friday' })), /"matchId"/],
    [() => engine.importLog('[]', untyped({ grid_size: 3 })), /"gridSize"/],
    [() => client.create(untyped({ ...SMALL_DOTS, players: world.players, Ranked: true })), /"ranked"/],
    [() => world.client(untyped({ confirm_fee: () => false })), /"confirmFee"/],
  ] as const;
  for (const [slip, message] of slips) await fails(slip, 'bad-input', message);
});

test("a caller's own fields are left alone, whatever another call would make of their names", () => {
  const row = { ...DOTS, match_id: 5, expires_at: 0, Stake: 1 };
  assert.deepEqual(engine.position(row), engine.position(DOTS));
});

test("the other game's move is bad input, even once the match is over", async () => {
  const match = engine.createMatch(SMALL_DOTS);
  await match.resign(0);
  await fails(() => match.play(untyped(3)), 'bad-input', /A move of Dots and Boxes/);
});

test('what JSON would turn into a default is refused, and so is a clock in milliseconds', async () => {
  for (const slip of [{ moveSeconds: NaN }, { firstSeat: untyped(NaN) }, { moveSeconds: 60, now: Date.now }]) {
    await fails(() => engine.createMatch({ ...SMALL_DOTS, ...slip }), 'bad-input');
  }
});

test('a pasted address or secret may have blanks, a line end or small letters', async () => {
  const pasted = (text: string): string => ` ${text.toLowerCase()}\r\n`;
  const created = await client.create({ ...SMALL_DOTS, players: [pasted(world.players[0]), pasted(world.players[1])] });
  const joined = await client.join(pasted(created.address));
  assert.deepEqual(
    [joined.address, joined.state.address, joined.state.players],
    [created.address, created.address, world.players],
  );
  assert.equal(client.sessionKey(pasted(world.bob.secret())).address, world.players[1]);
  const short = world.bob.secret().slice(0, -1);
  for (const slip of [() => client.sessionKey(short), () => client.join(short), () => engine.readMoves(DOTS, short)]) {
    assert.ok(!(await fails(slip, 'bad-input')).message.includes(short.slice(1, 9)));
  }
});

test('offering the draw or the rematch that the opponent offers accepts it, even unseen', async () => {
  const [hers, his] = await world.match(CONNECT_FOUR);
  const local = engine.createMatch(CONNECT_FOUR);
  for (const [one, two] of [
    [hers, his],
    [local, local],
  ] as const) {
    await one.offer(0, 'draw');
    assert.deepEqual((await two.offer(1, 'draw')).outcome, { winner: null, reason: 'agreed' });
    await two.offer(1, 'rematch');
    assert.equal((await one.offer(0, 'rematch')).firstSeat, 1);
  }
});
