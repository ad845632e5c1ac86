// Playing on the page's board as a person does: by pointing at places on it.

import type { Edge } from 'dots-and-boxes-client/engine';
import type { Locator, Page } from 'playwright-core';

import { choose, press } from './browser.ts';

/** An edge, or a column. */
type Move = Edge | number;

/** The window's point for a point in the board's own units. */
export function pointOn(page: Page, point: readonly [number, number]): Promise<[number, number]> {
  return page.locator('.stage .board > svg').evaluate((canvas: SVGSVGElement, [x, y]) => {
    canvas.scrollIntoView({ block: 'nearest' });
    const onScreen = new DOMPoint(x, y).matrixTransform(canvas.getScreenCTM() ?? undefined);
    return [onScreen.x, onScreen.y];
  }, point);
}

export const middleOf = (move: Move): [number, number] =>
  typeof move === 'number' ? [move, 2] : [(move[0][0] + move[1][0]) / 2, (move[0][1] + move[1][1]) / 2];

export const waitForTurn = (page: Page): Promise<void> => page.locator('.board[data-open]').waitFor();

/** Waits until the match has taken exactly this many moves. Pending ones do not count. */
export const waitForMoves = (page: Page, count: number): Promise<void> =>
  page.locator(`.stage .board[data-moves="${count}"]`).waitFor({ state: 'attached' });

/** Waits for the page's turn, clicks an edge or a column, and waits until the move shows, pending or not. */
export async function playMove(page: Page, move: Move): Promise<void> {
  await waitForTurn(page);
  const drawn = page.locator('.stage :is(.edge, .piece)');
  const before = await drawn.count();
  await page.mouse.click(...(await pointOn(page, middleOf(move))));
  await drawn.nth(before).waitFor({ state: 'attached' });
}

/** Reads edges written as `0,0-1,0 1,0-1,1`. */
export const edges = (text: string): Edge[] =>
  text.split(' ').map((edge) => edge.split('-').map((dot) => dot.split(',').map(Number)) as unknown as Edge);

/** A bot's level, as the form shows it. */
export const labelOf = (level: string): string => level.charAt(0).toUpperCase() + level.slice(1);

export interface Setup {
  dots?: readonly [number, number];
  /** The labels of options to choose. */
  options?: readonly string[];
  /** Text to type, by label. */
  fields?: Record<string, string>;
}

export async function fillSetup(page: Page, { dots, options = [], fields = {} }: Setup): Promise<void> {
  for (const option of dots ? [...options, 'Other'] : options) await choose(page, option);
  const typed = { ...fields, ...(dots && { 'Size, across by down': dots.join('x') }) };
  for (const [label, text] of Object.entries(typed)) await page.getByLabel(label).fill(text);
}

/** Fills in the new-match form that the page shows, and waits for the board. */
export async function startMatch(page: Page, setup: Setup = {}): Promise<void> {
  await fillSetup(page, setup);
  await press(page, 'Start match');
  await page.locator('.stage-board > :visible').first().waitFor();
}

/** On a phone it is folded away at first. */
export async function moveField(page: Page): Promise<Locator> {
  const field = page.getByLabel('Type a move');
  await field.waitFor({ state: 'attached' });
  if (await field.isHidden()) await page.getByText('Type a move', { exact: true }).click();
  return field;
}

export async function typeMove(page: Page, text: string): Promise<void> {
  await (await moveField(page)).fill(text);
  await page.keyboard.press('Enter');
}

export const history = (page: Page): Promise<string[]> => page.locator('.history li').allTextContents();

export const scores = (page: Page): Promise<string[]> => page.locator('.plate .score').allInnerTexts();

/** Plays moves that each pass the turn, on the first page and the second by turns. */
export async function playByTurns(pages: readonly [Page, Page], moves: readonly Move[]): Promise<void> {
  for (const [index, move] of moves.entries()) await playMove(pages[index % 2 === 0 ? 0 : 1], move);
}

export async function playAll(page: Page, moves: readonly Move[]): Promise<void> {
  for (const move of moves) await playMove(page, move);
}

export const inviteLink = (page: Page): Promise<string> => page.getByLabel('Invite link').inputValue();
