import assert from 'node:assert/strict';
import { test } from 'node:test';

import { loadChainLink, type Cell, type LinkEvent, type Path, type Run } from 'dots-and-boxes-client/chain-link';

import { EXAMPLE, followHints, randomPuzzle } from './puzzles.ts';

const rules = await loadChainLink();
const square = rules.start({ ...EXAMPLE, width: 3, height: 3, board: [0, 0, 1, 0, 0, 2, 1, 2, 0] });
const LOOP: Path = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
  [0, 0],
];

/** Follows events as a screen would, knowing no rules. */
function apply(run: Run, events: readonly LinkEvent[]): (number | undefined)[] {
  const cells: (number | undefined)[] = [...run.board];
  const at = ([x, y]: Cell): number => y * run.width + x;
  for (const event of events) {
    if (event.type === 'fell') [cells[at(event.to)], cells[at(event.from)]] = [cells[at(event.from)], undefined];
    else if (event.type === 'shuffled') cells[at(event.to)] = event.piece;
    else if ('cell' in event) cells[at(event.cell)] = 'piece' in event ? event.piece : undefined;
  }
  return cells;
}

test('the example is won by following its hints', () => {
  const { run } = followHints(rules, rules.start(EXAMPLE, 7n));
  assert.equal(run.status, 'won');
  assert.deepEqual(run.goals, [
    { colour: 0, count: 15, left: 0 },
    { colour: 2, count: 15, left: 0 },
  ]);
  assert.partialDeepStrictEqual(rules.check(run, LOOP), { ok: false, reason: 'GameOver' });
});

test('check previews a link, and names a fault that link throws', () => {
  assert.deepEqual(rules.check(square, LOOP), { ok: true, piece: 0, count: 5, isLoop: true, points: 5 });
  const faults: [Path, string, number][] = [
    [[[0, 0]], 'TooShort', 501],
    [[...LOOP, [1, 0]], 'AfterLoop', 502],
    [
      [
        [0, 0],
        [-1, 0],
      ],
      'OffBoard',
      503,
    ],
    [
      [
        [1, 0],
        [2 ** 32, 0],
      ],
      'OffBoard',
      503,
    ],
    [
      [
        [0, 0],
        [1, 1],
      ],
      'NotAdjacent',
      504,
    ],
    [
      [
        [0, 0],
        [1, 0],
        [0, 0],
      ],
      'Revisit',
      505,
    ],
    [
      [
        [1, 0],
        [2, 0],
      ],
      'NoMatch',
      506,
    ],
  ];
  for (const [path, reason, code] of faults) {
    assert.partialDeepStrictEqual(rules.check(square, path), { ok: false, reason, code });
    assert.throws(() => rules.link(square, path), { name: 'Refusal', reason, code });
  }
});

test('on random puzzles, events lead from each board to the next, and a packed run reopens', () => {
  const kinds = new Set<string>();
  for (let seed = 0; seed < 80; seed++) {
    let run = rules.start(randomPuzzle(seed), BigInt(seed));
    for (const path of followHints(rules, run, 8).paths) {
      const linked = rules.link(run, path);
      assert.deepEqual(apply(run, linked.events), linked.run.board, `seed ${seed}`);
      for (const { type } of linked.events) kinds.add(type);
      run = linked.run;
    }
    assert.deepEqual(rules.open(run.packed), run);
  }
  assert.equal(kinds.size, 10, 'every kind of event came up');
});

test('the daily board depends on the day alone', () => {
  const day = rules.dayOf(Date.UTC(2027, 0, 15, 23, 59, 59) / 1000);
  assert.equal(day, 20_833);
  assert.deepEqual(rules.start({ type: 'daily', day }, 1n), rules.start({ type: 'daily', day }, 2n));
  assert.notDeepEqual(rules.start({ type: 'daily', day }).board, rules.start({ type: 'daily', day: day + 1 }).board);
});

test('an impossible puzzle is refused by name', () => {
  assert.throws(() => rules.start({ type: 'level', level: rules.levels + 1 }), { reason: 'NoSuchLevel' });
  assert.throws(() => rules.start({ ...EXAMPLE, width: 11 }), { reason: 'InvalidSize' });
  assert.throws(() => rules.start({ ...EXAMPLE, moveLimit: 1 }), { reason: 'GoalsOutOfReach' });
  assert.throws(() => rules.start({ ...EXAMPLE, board: [0] }), { reason: 'InvalidBoard' });
});

test('input of the wrong shape gets a sentence, and the rules go on working', () => {
  const badly: [() => unknown, RegExp][] = [
    [() => rules.start(null as never), /must be an object/],
    [() => rules.start({ type: 'chess' } as never), /unknown variant `chess`/],
    [() => rules.start({ ...EXAMPLE, movelimit: 3 } as never), /unknown field `movelimit`/],
    [() => rules.start({ ...EXAMPLE, width: 2.5 }), /expected u32/],
    [() => rules.start({ ...EXAMPLE, width: 6n } as never), /plain data/],
    [() => rules.start({ ...EXAMPLE, board: Array<number>(10_000).fill(0) }), /far too long/],
    [() => rules.start(EXAMPLE, -1n), /seed/],
    [() => rules.start(EXAMPLE, 2n ** 64n), /seed/],
    [() => rules.check(square, [[0, 0, 0]] as never), /list of two/],
    [() => rules.check(square, Array<Cell>(10_000).fill([0, 0])), /at most 200/],
    [() => rules.hint(undefined as never), /must be an object/],
    [() => rules.dayOf(NaN), /seconds/],
  ];
  for (const [call, message] of badly) assert.throws(call, { kind: 'bad-input', message });
  for (const packed of ['', 'zz', square.packed.slice(2), `02${square.packed.slice(2)}`]) {
    assert.throws(() => rules.open(packed), { kind: 'bad-save' });
  }
  assert.equal(rules.link(square, LOOP).run.score, 5);
});
