import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { loadEngine } from 'dots-and-boxes-client/engine';
import type { Locator, Page } from 'playwright-core';

import { readSource } from '../support/paths.ts';
import { edges, history, playByTurns, playMove, scores, waitForMoves, waitForTurn } from './support/board.ts';
import {
  assertAccessible,
  assertGameInView,
  assertInReach,
  press,
  see,
  SMALL_PHONE,
  WINDOWS,
} from './support/browser.ts';
import { hostAndGuest } from './support/chain.ts';
import { forThisFile } from './support/fixture.ts';
import { startChainSite, withWildDots } from './support/site.ts';

const { site, browser, newMatch } = await forThisFile(startChainSite());
const withoutIt = await browser.open(`${site.url}#/new/wild-dots?mode=chain`);
await see(withoutIt, 'This site does not offer Wild Dots on chain.');
await withWildDots(site);
const engine = await loadEngine();

/** A button by its first line. */
const control = (page: Page, name: string): Locator => page.getByRole('button', { name: new RegExp(`^${name}\\b`) });
const tap = (page: Page, name: string): Promise<void> => control(page, name).click();
const answers = (page: Page): Promise<string[]> => page.locator('.wild-answers > *').allInnerTexts();
const line = (page: Page): Promise<string> => page.locator('.wild-question').innerText();
const hand = async (page: Page, seat: number): Promise<string[]> =>
  (await page.locator(`.wild-hand[data-seat="${seat}"] span.wild-chip`).allInnerTexts()).toSorted();

async function seal(page: Page, ...cards: string[]): Promise<void> {
  for (const card of [...cards, 'Seal']) await tap(page, card);
}

/** Opens a match against a bot after these moves, of which the person made the first. */
async function resumed(dots: [number, number], moves: string): Promise<Page> {
  const match = engine.createMatch({ game: 'wild-dots', dots });
  for (const move of moves.split(', ')) await match.playTurn(engine.readMoves(match.state, move));
  const saved = JSON.stringify({ version: 1, id: 'kept', local: match.save(), botLevel: 'chain' });
  const keep = (text: string): void => void (localStorage['dots-and-boxes:match:kept'] ??= text);
  const prepare = (page: Page) => page.addInitScript(keep, saved);
  const page = await browser.open(`${site.url}#/local/kept`, { viewport: SMALL_PHONE, prepare });
  await waitForMoves(page, match.state.moves.length);
  return page;
}

/** On 4x2 dots the person closes square A1, and the bot is to move. */
const ONE_SQUARE = 'A1-B1, A2-B2, D1-D2, A1-A2, B1-B2, C1-D1';

test('a Mine before the board is full, and a Veto of a Shield, can be allowed', async () => {
  const mined = `seal shield pass mine C1, seal veto mine A1 mine C1, ${ONE_SQUARE}, mine A1`;
  for (const [moves, told, shield] of [
    [mined, 'Chain bot played Mine A1 and took 1 square. Play Shield, or press Allow.', 'Shield\nUndoes a Mine'],
    [
      `${mined}, shield, veto`,
      'Chain bot played Veto and took back 1 square. No card of yours can be played. Press Allow.',
      '',
    ],
  ] as const) {
    const page = await resumed([4, 2], moves);
    assert.equal(await line(page), told);
    assert.deepEqual(await answers(page), [
      'Mine C1\nAnswer first',
      'Pass\nAnswer first',
      shield,
      'Allow\nLets it stand',
    ]);
    const count = (await history(page)).length;
    await assertInReach(control(page, 'Allow'));
    await tap(page, 'Allow');
    await page
      .locator('.history li')
      .nth(count + 1)
      .waitFor({ state: 'attached' });
  }
});

test('on every screen the board, Allow and the news of a card stay in view beside a notice', async () => {
  const page = await resumed([4, 4], `seal shield pass mine C1, seal veto mine A1 mine C1, ${ONE_SQUARE}, mine A1`);
  await press(page, 'Offer draw');
  await see(page, 'The offer was declined.');
  for (const size of WINDOWS) {
    await page.setViewportSize(size);
    await assertGameInView(page);
    for (const part of [control(page, 'Allow'), page.locator('.wild-question'), page.locator('.notice')])
      await assertInReach(part);
  }
});

test('a takeback that would undo both hands is not asked of a bot without a warning', async () => {
  const page = await resumed([3, 3], 'seal shield pass mine A1, seal veto mine A1 mine B1');
  await press(page, 'Take back');
  await see(page, 'It undoes both hands');
  await press(page, 'Keep playing');
  assert.deepEqual(await hand(page, 0), ['Mine A1', 'Pass', 'Shield']);
  await press(page, 'Take back');
  await press(page, 'Yes, ask');
  await see(page, 'The takeback undid both hands.');
});

test('the last call names the Mine that would win, and what Done would cost', async () => {
  const ladder = 'A1-B1, B1-C1, A2-B2, B2-C2, A1-A2, C1-C2, pass, B1-B2';
  const page = await resumed([3, 2], `seal pass shield mine B1, seal pass shield veto, ${ladder}`);
  assert.equal(await line(page), 'Last call: Mine B1 would win, unless it is answered.');
  assert.deepEqual(await answers(page), [
    'Mine B1\nTakes their squares',
    '',
    'Shield\nNo Mine to undo',
    'Done\nGives up the win',
  ]);
  assert.match(await page.locator('.wild-answers .primary').innerText(), /^Mine B1/);
  await assertAccessible(page);
});

test('a player with no cards is told of each card, in view on a short phone', async () => {
  const spent = 'seal pass veto mine A1, seal pass mine A1 mine C1, pass, A1-B1, veto, A2-B2, A1-A2, A1-B1, D1-D2';
  const page = await resumed([4, 2], `${spent}, B1-B2, C1-D1, mine A1, allow, B1-C1, mine A1, pass`);
  assert.equal(await line(page), 'Chain bot played Mine A1 and took 1 square. Chain bot played Pass and drew nothing.');
  assert.deepEqual(await answers(page), []);
  await assertInReach(page.locator('.wild-question'));
});

test('a vetoed turn loses its +1 in the list', async () => {
  const page = await resumed([4, 2], `seal shield pass mine C1, seal veto mine A1 mine C1, ${ONE_SQUARE}, veto`);
  assert.equal(await line(page), 'Chain bot played Veto and undid the turn. Begin with another edge.');
  assert.doesNotMatch((await history(page)).join(), /\+/);
  await playMove(page, edges('1,0-2,0')[0] ?? 0);
});

test('sealing says what each card does, and a fourth pick drops nothing', async () => {
  const page = await newMatch('wild-dots', {}, { viewport: SMALL_PHONE });
  await see(page, 'Tap a square to hide a Mine. If they win it');
  const others = await page.locator('.wild-others button').allInnerTexts();
  assert.deepEqual(others, ['Pass\nSkips your turn', 'Shield\nUndoes a Mine', 'Veto\nUndoes a turn or card']);
  for (const card of ['B2', 'Pass', 'Shield']) await tap(page, card);
  await control(page, 'Veto').click({ force: true });
  await see(page, 'Your hand is full. Tap a card to put it back.');
  assert.equal(await control(page, 'Seal').innerText(), 'Seal Mine B2, Pass, Shield');
  assert.equal(await control(page, 'Seal').and(page.locator('.wild-card')).count(), 0);
  await assertInReach(control(page, 'Seal'));
  for (const card of ['B2', 'Veto']) await tap(page, card);
  await see(page, 'You may play only two of these.');
});

test('a takeback that undoes both hands says so, and a leader who then presses nothing on a full board wins', async () => {
  const [host, guest] = await hostAndGuest(site, browser, 'wild-dots', { dots: [2, 2], options: ['5 min'] });
  await seal(host, 'A1', 'Pass', 'Veto');
  await seal(guest, 'A1', 'Pass', 'Veto');
  await waitForMoves(guest, 2);
  await press(guest, 'Take back');
  await press(guest, 'Yes, ask');
  await see(host, 'It undoes both hands');
  await press(host, 'Accept');
  for (const page of [host, guest]) {
    await see(page, 'The takeback undid both hands.');
    await seal(page, 'Shield', 'Pass', 'Veto');
  }

  await playByTurns([host, guest], edges('0,0-1,0 0,1-1,1 0,0-0,1 1,0-1,1'));
  await tap(host, 'Done');
  await control(guest, 'Done').waitFor();
  await site.devnet.advance({ seconds: 301, ledgers: 1 });
  await see(guest, 'You are out of time. That only lets the board stand.');
  await press(host, 'Go on');
  await see(guest, 'You win 1–0');
});

test('two browsers play a Veto of a Veto through a reload, and a Mine wins after the last edge', async () => {
  const [host, guest] = await hostAndGuest(site, browser, 'wild-dots', { dots: [3, 2] });
  await seal(host, 'B1', 'Pass', 'Veto');
  await seal(guest, 'A1', 'Shield', 'Veto');
  const watcher = await browser.open(host.url());
  const [first, ...rest] = edges('0,0-1,0 1,0-2,0 0,1-1,1 1,1-2,1 0,0-0,1 2,0-2,1 1,0-1,1');
  await playMove(host, first ?? 0);
  const places = async () => (await answers(guest)).map((text) => text.split('\n')[0]);
  await see(guest, 'veto that turn');
  const before = await places();
  await tap(guest, 'Veto');
  await see(host, 'veto that Veto');
  await waitForMoves(watcher, 4);
  assert.deepEqual(
    [before, await places()],
    [
      ['Mine A1', 'Shield', 'Veto', ''],
      ['Mine A1', 'Shield', '', ''],
    ],
  );
  assert.equal(await watcher.locator('.stage .edge').count(), 0);

  await Promise.all([host.reload(), guest.reload()]);
  await see(host, 'veto that Veto');
  await see(guest, 'may veto that Veto');
  const unknown = ['?', '?'];
  assert.deepEqual([await hand(host, 0), await hand(host, 1)], [['Mine B1', 'Pass', 'Veto'], unknown]);
  assert.deepEqual(
    [await hand(guest, 0), await hand(guest, 1)],
    [
      [...unknown, '?'],
      ['Mine A1', 'Shield'],
    ],
  );
  assert.deepEqual([await hand(watcher, 0), await hand(watcher, 1)], [[...unknown, '?'], unknown]);
  await assertAccessible(host);

  // A card that is played while the network is down waits, and is played once.
  await site.devnet.stop();
  await tap(host, 'Veto');
  await see(host, 'Your move is kept');
  await site.devnet.restart();
  await waitForMoves(watcher, 5);
  assert.equal(await watcher.locator('.stage .edge').count(), 1);
  const secondTab = await host.context().newPage();
  await secondTab.goto(host.url());
  await see(secondTab, 'Mine B1');

  for (const [index, edge] of rest.entries()) await playMove(index % 2 === 0 ? guest : secondTab, edge);
  await tap(guest, 'Mine A1');
  await see(host, 'Last call: Mine B1 would win');
  await tap(host, 'Done');
  await tap(guest, 'Done');
  await see(guest, 'You win 2–0');
  await see(watcher, 'wins 2–0');
  assert.deepEqual(await scores(watcher), ['0', '2']);

  const [download] = await Promise.all([host.waitForEvent('download'), press(host, 'Export log')]);
  const log = readFileSync(await download.path(), 'utf8');
  assert.deepEqual([log.includes('"mine A1"'), log.includes('mine B1')], [true, false]);
  await press(watcher, 'Replay');
  await see(watcher, 'Mine A1');
});

test("a game against a bot never shows the bot's cards, and ends", async () => {
  const options = { viewport: SMALL_PHONE };
  const page = await newMatch('wild-dots', { dots: [3, 3], options: ['Characters'] }, options);
  await press(page, 'Judge');
  await tap(page, 'Pass');
  await assertAccessible(page);
  await seal(page, 'A1', 'B2');
  await waitForMoves(page, 4);
  await page.reload();
  await see(page, 'Mine B2');
  assert.deepEqual(
    [await hand(page, 0), await hand(page, 1)],
    [
      ['Mine A1', 'Mine B2', 'Pass'],
      ['?', '?', '?'],
    ],
  );
  assert.doesNotMatch((await history(page)).join(), /mine/i);

  await press(page, 'Let a bot play for me');
  await see(page, /wins? (\d|the tie)|It’s a draw/);
  assert.equal(
    (await scores(page)).reduce((sum, score) => sum + Number(score), 0),
    4,
  );
});

test('a hint marks its character and picks its hand, and a resignation closes the question', async () => {
  const page = await newMatch('wild-dots', { options: ['Characters'] });
  await press(page, 'Hint');
  await page.locator('.wild-picker .primary').click();
  await see(page, 'Choose 3 secret cards');
  await press(page, 'Hint');
  await tap(page, 'Seal');
  await playMove(page, edges('0,0-1,0')[0] ?? 0);
  await waitForTurn(page);
  await press(page, 'Resign');
  await press(page, 'Yes, resign');
  await see(page, 'by resignation');
  assert.equal((await page.locator('.wild-question, .wild-answers').allTextContents()).join(''), '');
});

test('the saved card key of version 1 stays in use', async () => {
  const sample = JSON.parse(readSource('web/app/samples/browser-card-key-v1.json')) as object;
  const saves = Object.fromEntries(Object.entries(sample).map(([name, value]) => [name, JSON.stringify(value)]));
  const holding = (all: object) => ({
    prepare: (page: Page) => page.addInitScript((given) => void Object.assign(localStorage, given), all),
  });
  const page = await newMatch('wild-dots?mode=chain', {}, holding(saves));
  await seal(page, 'A1', 'B2', 'C3');
  await waitForMoves(page, 1);
  const others = await page.evaluate(() => Object.entries(localStorage).filter(([name]) => !name.endsWith('card-key')));
  await see(await browser.open(page.url(), holding({ ...Object.fromEntries(others), ...saves })), 'Mine C3');
  await see(await browser.open(page.url(), holding(Object.fromEntries(others))), 'sealed on another device');
});
