import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { connect } from 'dots-and-boxes-client';
import { loadChainLink } from 'dots-and-boxes-client/chain-link';
import { openChainLink } from 'dots-and-boxes-client/chain-link/contract';
import type { Page } from 'playwright-core';

import { followHints } from '../chain-link/puzzles.ts';
import { assertAccessible, press, see } from './support/browser.ts';
import { drag, seeBoard, withSave } from './support/chain-link.ts';
import { forThisFile } from './support/fixture.ts';
import { startChainSite } from './support/site.ts';

const DAY_SECONDS = 86_400;

const rules = await loadChainLink();
const { site, browser } = await forThisFile(startChainSite());
const chainLink = await site.deploy('chain_link', null);
await site.configure({ chainLink });

test('a daily run played in the page reaches the leaderboard, even after a failed try', async () => {
  // Both clocks stand at about one in the morning, so that the day cannot change under the test.
  const { closeTime } = await site.devnet.advance({
    seconds: DAY_SECONDS - (Math.floor(Date.now() / 1000) % DAY_SECONDS) + 3_600,
  });
  const day = rules.dayOf(closeTime);
  const page = await browser.open(`${site.url}#/chain-link/daily`, {
    prepare: (fresh) => fresh.clock.setSystemTime(closeTime * 1000),
  });
  await see(page, 'Nobody has submitted a score today.');

  const { run, paths } = followHints(rules, rules.start({ type: 'daily', day }));
  await page.context().setOffline(true);
  for (const path of paths) await drag(page, path);
  await seeBoard(page, run);
  await press(page, 'Submit score');
  await see(page, 'The network cannot be reached.');

  await page.context().setOffline(false);
  await press(page, 'Try again');
  await see(page, `${run.score} points submitted. You are number 1.`);
  const ownCell = page.getByRole('cell', { name: 'You', exact: true });
  const player = await ownCell.getByRole('link').getAttribute('title');
  await assertAccessible(page);
  await page.reload();
  await ownCell.waitFor();
  assert.equal(await page.getByRole('button', { name: 'Submit' }).count(), 0, 'a score is not offered twice');

  const read = [
    'contract',
    'invoke',
    '--id',
    chainLink,
    '--source',
    'deployer',
    '--',
    'get_leaderboard',
    '--day',
    String(day),
  ];
  assert.deepEqual(JSON.parse(await site.cli.run(...read)), [{ player, score: run.score }]);
});

test('a score that was sent, or that cannot reach the top ten, is not offered', async () => {
  const { closeTime } = await site.devnet.advance({ seconds: DAY_SECONDS });
  const day = rules.dayOf(closeTime);
  const { run, paths } = followHints(rules, rules.start({ type: 'daily', day }));
  const save = JSON.stringify({ version: 1, daily: { day, paths, best: paths } });
  const prepare = (fresh: Page) => Promise.all([withSave(save)(fresh), fresh.clock.setSystemTime(closeTime * 1000)]);
  const open = (): Promise<Page> => browser.open(`${site.url}#/chain-link/daily`, { prepare });
  const offers = (page: Page): Promise<number> => page.getByRole('button', { name: 'Submit' }).count();

  const [page, slow] = await Promise.all([open(), open()]);
  for (const each of [page, slow]) await see(each, 'Nobody has submitted a score today.');
  const network = await connect({
    rpcUrl: site.devnet.rpcUrl,
    networkPassphrase: site.devnet.passphrase,
    pollMilliseconds: 20,
  });
  for (let rival = 0; rival < 10; rival++) {
    const signer = Keypair.random();
    await network.requestAirdrop(signer.publicKey());
    await openChainLink(network, chainLink).submitDaily(day, paths, signer);
  }
  await press(page, 'Submit score');
  const sent = `${run.score} points submitted. That is outside the top ten.`;
  await see(page, sent);
  await page.reload();
  await see(page, sent);
  assert.equal(await offers(page), 0);

  const late = await open();
  await see(late, `It takes ${run.score + 1} to reach the top ten.`);
  assert.equal(await offers(late), 0);

  await site.devnet.advance({ seconds: 2 * DAY_SECONDS });
  await press(slow, 'Submit score');
  await slow.getByRole('alert').waitFor();
  assert.deepEqual(
    await slow.getByRole('alert').getByRole('button').allInnerTexts(),
    ['OK'],
    'no retry opens a closed board',
  );
});
