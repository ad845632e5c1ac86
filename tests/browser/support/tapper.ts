// A player who knows no rules: it taps whatever the page has enabled, until the game is over.

import assert from 'node:assert/strict';

import type { Page } from 'playwright-core';

import { seeded } from '../../support/faults.ts';
import { inviteLink, startMatch, type Setup } from './board.ts';
import { press, type Browser } from './browser.ts';
import { goHome, rows, seeRow } from './game-list.ts';
import type { Site } from './site.ts';
import { fingerOn, type Finger } from './touch.ts';

export interface TapGame {
  game: 'dots' | 'connect-four' | 'wild-dots';
  against: 'bot' | 'device' | 'chain';
  setup?: Setup;
}

/** Far more than the longest game of these sizes takes. */
const MOST_TAPS = 600;
const TOOL_CHANCE = 0.08;

type Point = [x: number, y: number];

interface Target {
  name: string;
  at: Point;
  isTool: boolean;
}

/** What a match or a replay shows. */
interface Story {
  names: string[];
  scores: string[];
  turn: number;
  winner: number;
  isOver: boolean;
}

/** Runs in the page. It changes with each tap on the board or on a card that is heard. */
function look(): { mark: string; trouble: string; phase: 'over' | 'open' | 'waiting' } {
  const count = (selector: string): number => document.querySelectorAll(selector).length;
  const board = document.querySelector<HTMLElement>('.stage .board');
  const isOpen = board?.dataset.open !== undefined;
  const mark = [board?.dataset.moves, isOpen, count('.stage :is(.edge, .piece)'), count('[aria-pressed="true"]')];
  const asked = [...document.querySelectorAll('.notice')].some(({ textContent }) => /Waiting for an/.test(textContent));
  const isBusy = asked || count('[data-busy], .notice[data-tone="busy"]') > 0;
  return {
    mark: `${mark.join()} ${document.querySelector('.wild-answers')?.textContent}`,
    trouble: document.querySelector('.status[data-nudge], .notice[data-tone="problem"]')?.textContent ?? '',
    phase: isBusy ? 'waiting' : count('.status[data-over]') > 0 ? 'over' : isOpen ? 'open' : 'waiting',
  };
}

/** Runs in the page. A place on the board counts as enabled if it lights up under a pointer. */
function choose([toolDraw, kindDraw, draw]: number[]): Target | string {
  const shown = (selector: string): HTMLElement[] =>
    [...document.querySelectorAll<HTMLElement>(selector)].filter((element) => element.checkVisibility());
  const isEnabled = (element: HTMLElement): boolean => element.getAttribute('aria-disabled') !== 'true';
  const pick = <Item>(items: Item[]): Item | undefined => items[Math.floor((draw ?? 0) * items.length)];

  function target(button: HTMLElement, isTool: boolean): Target {
    button.scrollIntoView({ block: 'center' });
    const { x, y, width, height } = button.getBoundingClientRect();
    return { name: button.innerText, at: [x + width / 2, y + height / 2], isTool };
  }

  function place(): Target | undefined {
    const canvas = document.querySelector<SVGSVGElement>('.stage .board > svg');
    if (!canvas?.checkVisibility()) return undefined;
    scrollTo(0, 0);
    const { width, height } = canvas.viewBox.baseVal;
    const places: Point[] = [];
    for (let x = 0; x < width; x++) {
      if (canvas.querySelector('.rack')) places.push([x, 2]);
      else for (let y = 0; y < height; y++) places.push([x + 0.5, y], [x, y + 0.5]);
    }
    // A stride that shares no factor with the count visits every place, and favours none for following a drawn one.
    const stride = [101, 103, 107, 109, 113][Math.floor((draw ?? 0) * 1e6) % 5] ?? 1;
    for (const index of places.keys()) {
      const [x, y] = places[(Math.floor((draw ?? 0) * places.length) + index * stride) % places.length] ?? [];
      const point = new DOMPoint(x, y).matrixTransform(canvas.getScreenCTM() ?? undefined);
      canvas.dispatchEvent(
        new PointerEvent('pointermove', { clientX: point.x, clientY: point.y, pointerType: 'mouse' }),
      );
      const isLit = canvas.querySelector('.cursor[d]') !== null;
      canvas.dispatchEvent(new PointerEvent('pointerleave', { pointerType: 'mouse' }));
      if (isLit) return { name: `the board at ${x}, ${y}`, at: [point.x, point.y], isTool: false };
    }
    return undefined;
  }

  const question = pick(shown('dialog[open] button'));
  if (question) return target(question, true);
  const mute = shown('.wild-answers button, .tool').find(
    (it) => !isEnabled(it) && !it.title && !it.querySelector('small'),
  );
  if (mute) return `"${mute.innerText}" is disabled, and does not say why`;
  const buttons = shown('.wild-cover button, .wild-answers button, [data-take]').filter(isEnabled);
  const [button, onBoard] = [pick(buttons), place()];
  if (!button && !onBoard) return 'the player on turn has nothing to tap';
  // The other tools leave the match, end it, or play for the person.
  const tool = pick(shown('.tool:is([data-tool="hint"], [data-tool="undo"], [data-tool="equal"])').filter(isEnabled));
  const answer = pick(shown('.notice[data-tone="ask"] button'));
  if (answer && (kindDraw ?? 0) < 0.7) return target(answer, true);
  if (tool && (toolDraw ?? 1) < 1) return target(tool, true);
  return onBoard && !(button && (kindDraw ?? 0) < 0.5) ? onBoard : target(button as HTMLElement, false);
}

const storyOn = (page: Page): Promise<Story> =>
  page.locator('.stage').evaluate((stage) => {
    const plates = [...stage.querySelectorAll<HTMLElement>('.plate')];
    const texts = (part: string): string[] => plates.map((plate) => plate.querySelector(part)?.textContent ?? '');
    return {
      names: texts('.name'),
      scores: texts('.score'),
      turn: plates.findIndex((plate) => plate.dataset.onTurn !== undefined),
      winner: plates.findIndex((plate) => plate.dataset.winner !== undefined),
      isOver: stage.querySelector('.status[data-over]') !== null,
    };
  });

/** What a row of a list must say of this story. */
function rowPattern({ names, scores, turn, winner, isOver }: Story): RegExp {
  const own = names.indexOf('You');
  const result = winner < 0 ? 'Drawn' : own < 0 ? `${names[winner]} won` : `You ${own === winner ? 'won' : 'lost'}`;
  const standing = isOver ? result : turn === own ? 'Your turn' : `${names[turn]} to move`;
  const score = scores[0] === '' ? '' : (own === 1 ? scores.toReversed() : scores).join('–');
  return new RegExp(`${standing}.*${score}`);
}

/** Visits the replay, Home and My games, and comes back to the match. */
async function compareScreens(page: Page): Promise<void> {
  const story = await storyOn(page);
  const address = page.url();
  await press(page, 'Replay');
  await page.locator('.stage.replay').waitFor();
  assert.deepEqual(await storyOn(page), story, 'the replay disagrees with the match');
  await goHome(page);
  await seeRow(page, rowPattern(story));
  await page.locator('.my-games a[href="#/games"]').click();
  await page.getByRole('heading', { level: 1, name: 'My games' }).waitFor();
  await seeRow(page, rowPattern(story));
  assert.equal(await rows(page).count(), 1);
  await page.goto(address);
  await page.locator('.stage:not(.replay) .plate').first().waitFor();
  assert.deepEqual(await storyOn(page), story, 'the match has changed its story');
}

async function open(site: Site, browser: Browser, { game, against, setup }: TapGame, seed: number): Promise<Page[]> {
  // A bot takes its seed from here.
  const prepare = (page: Page): Promise<unknown> => page.addInitScript(`Math.random = (${String(seeded)})(${seed});`);
  const host = await browser.open(`${site.url}#/new/${game}?mode=${against}`, { hasTouch: true, prepare });
  await startMatch(host, setup);
  return against === 'chain' ? [host, await browser.open(await inviteLink(host), { hasTouch: true })] : [host];
}

/** Waits in the page until `holds`, a function's text, is true of what `look` gives. */
const until = (page: Page, holds: string): Promise<unknown> =>
  page.waitForFunction(`(${holds})((${String(look)})())`, undefined, { polling: 20 });

/** The page whose player may move, or none once all of them show the end. */
async function pageOnTurn(pages: readonly Page[]): Promise<Page | undefined> {
  const [first] = pages;
  if (pages.length === 1 && first) await until(first, `({ phase, trouble }) => phase !== 'waiting' || trouble`);
  for (let tries = 0; tries < 2000; tries++) {
    const looks = await Promise.all(pages.map((page) => page.evaluate(look)));
    assert.equal(looks.map(({ trouble }) => trouble).join(''), '', 'an enabled control was refused');
    if (looks.every(({ phase }) => phase === 'over')) return undefined;
    const index = looks.findIndex(({ phase }) => phase === 'open');
    if (index >= 0) return pages[index];
    await first?.waitForTimeout(30);
  }
  return assert.fail('nobody may move, and the game is not over');
}

/** Plays one whole game, and compares the screens once on the way and once at the end. Gives what was tapped. */
export async function playByTaps(site: Site, browser: Browser, played: TapGame, seed: number): Promise<string[]> {
  return tapToTheEnd(await open(site, browser, played, seed), seed);
}

/** The same for a match that is open already, with touch, in each player's page. */
export async function tapToTheEnd(pages: readonly Page[], seed: number): Promise<string[]> {
  const random = seeded(seed);
  const fingers = new Map<Page, Finger>();
  for (const page of pages) fingers.set(page, await fingerOn(page));
  const tapped: string[] = [];
  let compareAfter = 3 + Math.floor(random() * 6);
  try {
    for (let page = await pageOnTurn(pages); page; page = await pageOnTurn(pages)) {
      assert.ok(tapped.length < MOST_TAPS, 'the game does not end');
      const isSettled = async (): Promise<boolean> =>
        (await page.locator('[data-pending], .wild-cover:visible, dialog[open], .board[data-moves="0"]').count()) === 0;
      if (tapped.length >= compareAfter && (await isSettled())) {
        compareAfter = Infinity;
        await compareScreens(page);
        continue;
      }
      // On chain an offer's answer would race with the other page's taps.
      const toolDraw = pages.length > 1 ? 1 : random() / TOOL_CHANCE;
      const { mark } = await page.evaluate(look);
      const target = await page.evaluate(choose, [toolDraw, random(), random()]);
      if (typeof target === 'string') assert.fail(target);
      tapped.push(target.name.split('\n')[0] ?? '');
      await fingers.get(page)?.tap(target.at);
      if (!target.isTool) await until(page, `({ mark, trouble }) => trouble || mark !== ${JSON.stringify(mark)}`);
    }
    for (const page of pages) await compareScreens(page);
    return tapped;
  } catch (cause) {
    const shown = await Promise.all(pages.map((page) => page.locator('body').innerText()));
    throw new Error(`seed ${seed}, after: ${tapped.join('; ')}\n${shown.join('\n———\n')}`, { cause });
  }
}
