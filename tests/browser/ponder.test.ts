// The expert thinks on the player's time. These tests watch what the page asks its workers.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { loadEngine, type Bot, type Position } from 'dots-and-boxes-client/engine';
import type { Page } from 'playwright-core';

import { edges, history, playMove, startMatch, waitForMoves, waitForTurn } from './support/board.ts';
import { press, see } from './support/browser.ts';
import { until } from './support/faults.ts';
import { forThisFile } from './support/fixture.ts';
import { startSite } from './support/site.ts';

const MOST_REPLIES = 12;
const OPENING = edges('0,0-1,0');

interface Question {
  /** Workers count from 0, in the order in which they start. The bot's own is the first. */
  worker: number;
  position: Position<'dots'>;
  bot: Bot;
}

interface Watched {
  questions: Question[];
  stopped: number[];
}

const { site, browser } = await forThisFile(startSite());
const engine = await loadEngine();

/** With `stall`, every worker but the first is slow without end at a reply. */
function watchWorkers(stall: boolean): void {
  const watched: Watched = { questions: [], stopped: [] };
  let started = 0;
  class WatchedWorker extends Worker {
    readonly number = started++;

    override postMessage(message: { argumentList?: { value: unknown }[] }): void {
      const [name, position, bot] = (message.argumentList ?? []).map(({ value }) => value);
      const question = { worker: this.number, position, bot } as Question;
      if (name === 'botTurn') watched.questions.push(question);
      if (!(stall && this.number > 0 && question.position.turn === 1)) super.postMessage(message);
    }

    override terminate(): void {
      watched.stopped.push(this.number);
      super.terminate();
    }
  }
  Object.assign(globalThis, { watched, Worker: WatchedWorker });
}

const watched = (page: Page): Promise<Watched> => page.evaluate<Watched>('watched');
const questions = async (page: Page): Promise<Question[]> => (await watched(page)).questions;
/** The questions about the bot's own turn. The others are guesses at the player's. */
const replies = async (page: Page): Promise<Question[]> =>
  (await questions(page)).filter(({ position }) => position.turn === 1);
const untilStopped = (page: Page, worker: number): Promise<unknown> =>
  until(async () => (await watched(page)).stopped.includes(worker));

const setHidden = (page: Page, value: boolean): Promise<void> =>
  page.evaluate((hidden) => {
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, value);

async function against(level: string, { stall = false, hidden = false } = {}): Promise<Page> {
  const prepare = (fresh: Page): Promise<unknown> => fresh.addInitScript(watchWorkers, stall);
  const page = await browser.open(`${site.url}#/new/dots?mode=bot`, { prepare });
  await setHidden(page, hidden);
  await startMatch(page, { options: [level], dots: [4, 4] });
  await waitForTurn(page);
  return page;
}

test('the expert works out a limited number of replies, and plays one without being asked again', async () => {
  const page = await against('Expert');
  await untilStopped(page, 1);
  const ahead = await replies(page);
  const likely = ahead.at(-1);
  assert.ok(likely && ahead.length > 1 && ahead.length <= MOST_REPLIES, `${ahead.length} replies`);
  assert.equal(new Set(ahead.map(({ position }) => String(position.moves))).size, ahead.length);

  for (const move of likely.position.moves) await playMove(page, move);
  await waitForMoves(page, 2);
  assert.ok((await questions(page)).every(({ worker }) => worker > 0));
  const [reply] = engine.botTurn(likely.position, { level: 'expert', seed: likely.bot.seed });
  assert.ok(reply && (await history(page)).join().includes(engine.moveName(reply)));

  await until(async () => (await replies(page)).some(({ position }) => position.moves.length >= 3));
});

test('another move is answered without waiting for the pondering, which stops', async () => {
  const page = await against('Expert', { stall: true });
  await until(async () => (await replies(page)).length > 0);
  const guessed = String((await replies(page))[0]?.position.moves);
  const unexpected = edges('0,0-1,0 0,0-0,1').find((move) => String(move) !== guessed);
  assert.ok(unexpected);
  await playMove(page, unexpected);
  await waitForMoves(page, 2);
  assert.ok((await watched(page)).stopped.includes(1));
});

test('the end of the game stops the pondering', async () => {
  const page = await against('Expert', { stall: true });
  await until(async () => (await replies(page)).length > 0);
  await press(page, 'Resign');
  await press(page, 'Yes, resign');
  await see(page, 'Expert bot wins');
  await untilStopped(page, 1);
});

test('a hidden page ponders only once it is shown, and a weaker bot never does', async () => {
  const [hidden, weaker] = [await against('Expert', { hidden: true }), await against('Veteran')];
  for (const page of [hidden, weaker]) {
    for (const move of OPENING) await playMove(page, move);
    await waitForMoves(page, 2);
    assert.deepEqual(
      (await questions(page)).map(({ worker }) => worker),
      [0],
    );
  }
  await setHidden(hidden, false);
  await until(async () => (await replies(hidden)).some(({ worker }) => worker > 0));
});
