// Runs the bots, the solver and the coach away from the page, which stays responsive while they think.

import { expose } from 'comlink';
import type { Coach, ReviewOptions } from 'dots-and-boxes-client/coach';
import { loadBook, loadEngine, loadRules, type Bot, type Engine, type GameRecord } from 'dots-and-boxes-client/engine';

import { fetchBook, PERFECT } from './book.ts';
import { NO_BOT } from './no-bot.ts';

/** Nobody waits on a review, so it may search longer than a bot does. */
const REVIEW_BUDGET = { nodes: 20_000_000 };

let book: 'unasked' | 'loaded' | 'missing' = 'unasked';

const loadBots = (): Promise<Engine> =>
  loadEngine().catch((cause: unknown) => {
    throw new Error(NO_BOT, { cause });
  });

async function requireBook(): Promise<void> {
  if (book === 'loaded') return;
  book = 'missing';
  await loadBook(await fetchBook());
  book = 'loaded';
}

/** Advice can do without the book, and then says what it could not search. So it waits for that only once. */
async function tryBook({ game }: GameRecord): Promise<void> {
  if (!(await loadRules()).botLevels(game).includes(PERFECT)) return;
  const isFirstTry = book === 'unasked';
  const trying = requireBook().catch(() => undefined);
  if (isFirstTry) await trying;
}

/** A game against a bot needs none of the coach's code. */
async function loadCoach(): Promise<Coach> {
  const code = await import('dots-and-boxes-client/coach').catch((cause: unknown) => {
    throw new Error('The coach could not be loaded. Check your connection.', { cause });
  });
  return code.loadCoach();
}

const advice = {
  /** Spares the first question the wait for the bots' code. */
  async getReady() {
    await loadBots();
  },
  async botTurn(record: GameRecord, bot: Bot) {
    const [engine] = await Promise.all([loadBots(), bot.level === PERFECT && requireBook()]);
    return engine.botTurn(record, bot);
  },
  /** A stand-in is the strongest bot that can play here and now. */
  async standInTurn(record: GameRecord, bot: Bot) {
    const [engine] = await Promise.all([loadBots(), tryBook(record)]);
    const level = engine.botLevels(record.game).findLast((each) => each !== PERFECT || book === 'loaded');
    return engine.botTurn(record, { ...bot, level: level ?? bot.level });
  },
  async hint(record: GameRecord) {
    const [engine, coach] = await Promise.all([loadBots(), loadCoach().catch(() => undefined), tryBook(record)]);
    const move = engine.hint(record);
    return { move, why: coach?.explain(record, move) };
  },
  async review(record: GameRecord, names: ReviewOptions['names'], onProgress: (percent: number) => void) {
    const [coach] = await Promise.all([loadCoach(), tryBook(record)]);
    return coach.review(record, { ...REVIEW_BUDGET, names, onProgress });
  },
};

export type Advice = typeof advice;

expose((name: keyof Advice, ...args: unknown[]) => (advice[name] as (...args: unknown[]) => unknown)(...args));
