import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';

import { loadChainLink, type Path } from 'dots-and-boxes-client/chain-link';
import type { Page } from 'playwright-core';

import { EXAMPLE, followHints } from '../chain-link/puzzles.ts';
import { assertAccessible, press, see, type OpenOptions } from './support/browser.ts';
import { centresOf, drag, hold, SAVE_KEY, SAVE_V1, seeBoard, swipe, withSave } from './support/chain-link.ts';
import { forThisFile } from './support/fixture.ts';
import { startSite } from './support/site.ts';
import { fingerOn, middleOfButton } from './support/touch.ts';

const rules = await loadChainLink();
const { site, browser } = await forThisFile(startSite());

interface SavedLevel {
  number: number;
  packed: string;
}

const saved = JSON.parse(SAVE_V1) as Record<'level' | 'climb', { packed: string }>;
const [level, climb] = [rules.open(saved.level.packed), rules.open(saved.climb.packed)];
/** On the saved level, whose lower rows are these, with red as 0: 01022, 12001, 22000. */
const LOOP: Path = [
  [2, 3],
  [3, 3],
  [3, 4],
  [2, 4],
  [2, 3],
];

/** The sample was saved on this day, and every page opens at its noon. */
const DAY = 20_000;
const noonOf = (day: number): number => (day + 0.5) * 86_400_000;

const open = (route: string, { prepare = withSave(SAVE_V1), ...options }: OpenOptions = {}): Promise<Page> =>
  browser.open(`${site.url}#/${route}`, {
    ...options,
    prepare: (page) => Promise.all([prepare(page), page.clock.setSystemTime(noonOf(DAY))]),
  });

const selected = (page: Page): Promise<number> => page.getByRole('gridcell', { selected: true }).count();

test('a level is won by dragging, which opens the next for good', async () => {
  const page = await open('', { motion: 'full' });
  await press(page, 'Chain Link');
  await press(page, 'Play level 3');
  const { run, paths } = followHints(rules, level);
  for (const path of paths) await drag(page, path);
  await see(page, 'Level won!');
  await seeBoard(page, run);

  await press(page, 'Next level');
  await see(page, 'Level 4');
  await page.reload();
  await press(page, 'All puzzles');
  await see(page, '3 of 40 won');
  await page.goto(`${site.url}#/chain-link/level/5`);
  await see(page, 'Win level 4 first.');
});

test('a drag says what it would do or why not, and can be drawn back', async () => {
  const page = await open('chain-link/level/3');
  await hold(page, [
    [2, 3],
    [3, 3],
    [4, 3],
  ]);
  await see(page, 'Those pieces do not match.');
  const moveTo = async (path: Path): Promise<void> => {
    for (const { x, y } of await centresOf(page, path)) await page.mouse.move(x, y);
  };
  await moveTo(LOOP.slice(1));
  await see(page, 'Loop! All 9 red');
  assert.equal(await selected(page), 9);
  await moveTo([[2, 4]]);
  await see(page, '4 red');
  await moveTo([
    [3, 4],
    [3, 3],
    [2, 3],
  ]);
  await page.mouse.up();
  assert.equal(await selected(page), 0);
  await see(page, '12 moves left');

  await drag(page, [
    [2, 4],
    [4, 4],
  ]);
  await seeBoard(
    page,
    rules.link(level, [
      [2, 4],
      [3, 4],
      [4, 4],
    ]).run,
  );
});

test('a finger links numbers along diagonals, and the climb survives a reload', async () => {
  const page = await open('chain-link/climb', { hasTouch: true });
  const { run, paths } = followHints(rules, climb, 3);
  assert.ok(
    paths.some((path) =>
      path.some(([x, y], step) => step > 0 && x !== path[step - 1]?.[0] && y !== path[step - 1]?.[1]),
    ),
  );
  for (const path of paths) await swipe(page, path);
  await seeBoard(page, run);
  await page.reload();
  await seeBoard(page, run);
});

test('taps win a level, and one too many neither picks a piece nor presses the card that appears', async () => {
  const page = await open('chain-link/level/3', { hasTouch: true });
  const clicks = await page.evaluateHandle(() => {
    const seen: string[] = [];
    addEventListener('click', (event) => seen.push(event.type));
    return seen;
  });
  const finger = await fingerOn(page);
  for (const path of followHints(rules, level).paths) {
    for (const { x, y } of await centresOf(page, path)) await finger.tap([x, y]);
    for (const { x, y } of await centresOf(page, path.slice(-1))) await finger.doubleTap([x, y]);
    assert.equal(await selected(page), 0);
  }
  await see(page, 'Level won!');
  assert.deepEqual(await clicks.jsonValue(), []);
});

test('a shuffle is announced, and its pieces come to rest in their cells', async () => {
  const mode = { type: 'numbers', merge: 'round-up', lowest: 1, highest: 1, risesAt: 20 } as const;
  const run = rules.start({ ...EXAMPLE, width: 2, height: 2, mode, board: [3, 3, 4, 6] });
  const page = await open('chain-link/climb', {
    motion: 'full',
    prepare: withSave(JSON.stringify({ version: 1, climb: run })),
  });
  await drag(page, [
    [0, 0],
    [1, 0],
  ]);
  await see(page, 'the board shuffled');
  await seeBoard(
    page,
    rules.link(run, [
      [0, 0],
      [1, 0],
    ]).run,
  );
  await page.waitForFunction(() =>
    [...document.querySelectorAll('.cl-piece')].every((piece) => getComputedStyle(piece).translate === 'none'),
  );
});

test('the keyboard asks for a hint and plays it', async () => {
  const page = await open('chain-link/level/3');
  await page.getByRole('grid').focus();
  const type = async (...keys: string[]): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await type('ArrowDown', 'ArrowRight', 'Space', 'ArrowRight', 'Space');
  await see(page, '2 red');
  await type('Backspace');
  assert.equal(await selected(page), 1);
  await type('Escape', 'h');
  await see(page, 'Hint: Loop! All 9 red.');
  await type('Shift+ArrowRight', 'Shift+ArrowDown', 'Shift+ArrowLeft', 'Shift+ArrowUp', 'Enter');
  await seeBoard(page, rules.link(level, LOOP).run);
});

test('the Motion setting chooses between falls, fades and nothing', async () => {
  for (const [motion, expected] of [
    ['full', 'translate'],
    ['reduced', 'opacity'],
    ['off', ''],
  ] as const) {
    const page = await open('chain-link/level/3', { motion });
    await hold(page, LOOP);
    // Read in the same task as the link, before any animation can end.
    const watch = await page.evaluateHandle(() => ({
      animated: new Promise<string>((resolve) => {
        addEventListener('pointerup', () => {
          const scripted = document.querySelector('[role=grid]')?.getAnimations({ subtree: true });
          const frames = scripted?.flatMap((it) =>
            it.constructor === Animation ? (it.effect as KeyframeEffect).getKeyframes() : [],
          );
          resolve(['translate', 'opacity'].filter((name) => frames?.some((frame) => name in frame)).join());
        });
      }),
    }));
    await page.mouse.up();
    assert.equal(await watch.evaluate(({ animated }) => animated), expected);
  }
});

test('a lost level can be tried again, and a run under way is not dropped unasked', async () => {
  const page = await open('chain-link/level/3', { hasTouch: true });
  await drag(page, LOOP);
  await (await fingerOn(page)).doubleTap(await middleOfButton(page, 'Restart'));
  await see(page, 'Start over?');
  await assertAccessible(page);
  await page.keyboard.press('Escape');
  await press(page, 'Restart');
  await press(page, 'Keep playing');
  await see(page, '11 moves left');

  let run = rules.link(level, LOOP).run;
  const pairs = run.board.flatMap((_, index): Path[] => {
    const [x, y] = [index % 5, Math.floor(index / 5)];
    return [
      [
        [x, y],
        [x + 1, y],
      ],
      [
        [x, y],
        [x, y + 1],
      ],
    ];
  });
  while (run.status === 'playing') {
    const links = pairs.map((path) => ({ path, verdict: rules.check(run, path) })).filter(({ verdict }) => verdict.ok);
    const wasteful = links.find(({ verdict }) => verdict.ok && verdict.piece !== 2) ?? links[0];
    assert.ok(wasteful);
    await drag(page, wasteful.path);
    run = rules.link(run, wasteful.path).run;
  }
  await see(page, 'Out of moves');
  await press(page, 'Play again');
  await see(page, '12 moves left');
});

test('a save of version 1 brings back the day’s run and the records', async () => {
  const page = await open('chain-link');
  await see(page, 'Your best today: 56 points');
  await see(page, 'Your biggest number: 16K');
  await press(page, 'Daily board');
  await see(page, '18 moves left');
  await see(page, '10 score');
});

test('each level keeps its own run', async () => {
  const page = await open('chain-link/level/3');
  await drag(page, LOOP);
  await page.goto(`${site.url}#/chain-link/level/1`);
  await see(page, 'Level 1');
  await press(page, 'Restart');
  await page.goto(`${site.url}#/chain-link/level/3`);
  await seeBoard(page, rules.link(level, LOOP).run);
});

test('the sample with runs in two levels opens both', async () => {
  const sample = await readFile(new URL('../chain-link/save-v1-levels.json', import.meta.url), 'utf8');
  const { level: last, otherLevels } = JSON.parse(sample) as { level: SavedLevel; otherLevels: SavedLevel[] };
  const page = await open('chain-link', { prepare: withSave(sample) });
  for (const { number, packed } of [last, ...otherLevels]) {
    await page.goto(`${site.url}#/chain-link/level/${number}`);
    await seeBoard(page, rules.open(packed));
  }
});

test('at midnight an open page moves on to the new day’s board', async () => {
  const page = await open('chain-link/daily');
  await see(page, '18 moves left');
  await page.clock.setSystemTime(noonOf(DAY + 1));
  await seeBoard(page, rules.start({ type: 'daily', day: DAY + 1 }));
  await see(page, 'That board closed at midnight UTC, with any run on it.');

  const menu = await open('chain-link');
  await see(menu, 'Your best today: 56 points');
  await menu.clock.setSystemTime(noonOf(DAY + 1));
  await see(menu, 'Twenty moves, the same for everyone');
});

test('a move on a board that has just closed leaves the save alone', async () => {
  const page = await open('chain-link/daily');
  await see(page, '18 moves left');
  const stored = (): Promise<string | null> => page.evaluate((key) => localStorage.getItem(key), SAVE_KEY);
  await page.clock.pauseAt(noonOf(DAY) + 3_600_000);
  await page.clock.setSystemTime(noonOf(DAY + 1));
  const { daily } = JSON.parse(SAVE_V1) as { daily: { best: Path[] } };
  await drag(page, daily.best[2] ?? []);
  await see(page, '17 moves left');
  assert.equal(await stored(), SAVE_V1);
});

test('damaged parts of a save are dropped, and a newer save is set aside', async () => {
  const damaged = {
    version: 1,
    progress: 2,
    level: { number: 3, packed: '01' },
    climb: 7,
    daily: { day: DAY, paths: [[1]], best: [0] },
  };
  const page = await open('chain-link/level/3', { prepare: withSave(JSON.stringify(damaged)) });
  await see(page, '12 moves left');
  await page.goto(`${site.url}#/chain-link/daily`);
  await see(page, '20 moves left');

  const newer = await open('chain-link/climb', { prepare: withSave('{"version":2}') });
  await press(newer, 'Restart');
  assert.equal(await newer.evaluate((key) => localStorage.getItem(`${key}:unreadable`), SAVE_KEY), '{"version":2}');
});

test('the puzzles are accessible in both themes, and fit a small phone', async () => {
  for (const colorScheme of ['light', 'dark'] as const) {
    const page = await open('chain-link', { colorScheme, viewport: { width: 320, height: 568 } });
    await see(page, 'Levels');
    await assertAccessible(page);
    for (const [route, title] of [
      ['level/3', 'Level 3'],
      ['climb', 'Endless climb'],
    ] as const) {
      await page.goto(`${site.url}#/chain-link/${route}`);
      await see(page, title);
      await assertAccessible(page);
      const overflow = await page.evaluate(() => {
        const { scrollWidth, scrollHeight } = document.documentElement;
        return [scrollWidth - innerWidth, scrollHeight - innerHeight];
      });
      assert.deepEqual(overflow, [0, 0], title);
    }
  }
});
