// A site with an arena and a relay, and staked instant matches on it.

import assert from 'node:assert/strict';
import { afterEach, type TestContext } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { createClient } from 'dots-and-boxes-client';
import { openArena, type NewChallenge } from 'dots-and-boxes-client/arena';
import type { Page } from 'playwright-core';

import { following } from '../../client/support/instant.ts';
import { mapStore } from '../../support/channel.ts';
import { press, see, SMALL_PHONE, type OpenOptions } from './browser.ts';
import { until } from './faults.ts';
import { forThisFile } from './fixture.ts';
import { startChainSite } from './site.ts';

export const XLM = 10_000_000n;
export const MOVE_SECONDS = 600;
export const INSTANT = 'Moves are instant.';

type Terms = Partial<NewChallenge>;

export async function stakedForThisFile() {
  const { site, browser } = await forThisFile(startChainSite());
  const { devnet } = site;
  const settings = { rpcUrl: devnet.rpcUrl, networkPassphrase: devnet.passphrase, pollMilliseconds: 100 };
  const ledger = await createClient(settings);
  const token = await site.cli.run('contract', 'id', 'asset', '--asset', 'native');
  const games = { dots_wasm: site.wasm.dots, connect_four_wasm: site.wasm.connectFour };
  const arena = await openArena(ledger.network, await site.deploy('arena', { token, ...games }));
  await site.configure({ arena: arena.address, relays: [devnet.relayUrl] });
  afterEach(() => devnet.restoreNostr());

  const funded = async (): Promise<Keypair> => {
    const key = Keypair.random();
    await ledger.network.requestAirdrop(key.publicKey());
    return key;
  };

  /** A browser whose built-in key is `key`. */
  const phoneOf = (key: Keypair, route: string, options: OpenOptions = {}): Promise<Page> => {
    const account = JSON.stringify({ version: 1, kind: 'built-in', builtInSecret: key.secret() });
    const stored = JSON.stringify({ [`dots-and-boxes:account:${devnet.passphrase}`]: account });
    async function prepare(page: Page): Promise<void> {
      await page.addInitScript(`Object.assign(localStorage, ${stored}, { ...localStorage })`);
      await options.prepare?.(page);
    }
    return browser.open(`${site.url}#/${route}`, { viewport: SMALL_PHONE, ...options, prepare });
  };

  /** By default, Connect Four for 50 XLM. */
  const challenge = async (creator: Keypair, terms: Terms = {}, at = arena): Promise<string> => {
    const expiresAt = (await devnet.advance({ ledgers: 1 })).closeTime + 3600;
    const usual = { game: 'connect-four', stake: 50n * XLM, moveSeconds: MOVE_SECONDS, expiresAt } as const;
    return at.challenge({ ...usual, ...terms }, creator);
  };

  /** Alice starts. Nobody has opened it. */
  const stakedMatch = async (terms?: Terms): Promise<{ alice: Keypair; bob: Keypair; address: string }> => {
    const [alice, bob] = await Promise.all([funded(), funded()]);
    return { alice, bob, address: await arena.accept(await challenge(alice, terms), bob) };
  };

  /** A match that is open in both players' browsers. */
  const stakedPages = async (terms?: Terms, options?: OpenOptions) => {
    const { alice, bob, address } = await stakedMatch(terms);
    const route = `match/${address}`;
    const pages = await Promise.all([phoneOf(alice, route, options), phoneOf(bob, route, options)]);
    for (const page of pages) await see(page, INSTANT);
    return { alice, bob, address, pages };
  };

  /** A player who uses the npm client. */
  const programAt = async (t: TestContext, address: string, signer: Keypair) => {
    const channelStore = mapStore();
    const client = await createClient({ ...settings, relays: [devnet.relayUrl], channelStore, signer });
    return { match: following(t, await client.join(address)), channelStore };
  };

  /** A match that is open in Alice's browser, against Bob's program. */
  const pageAndProgram = async (t: TestContext, terms?: Terms, options?: OpenOptions) => {
    const { alice, bob, address } = await stakedMatch(terms);
    const [page, program] = await Promise.all([
      phoneOf(alice, `match/${address}`, options),
      programAt(t, address, bob),
    ]);
    await see(page, INSTANT);
    await until(() => Promise.resolve(program.match.state.channel?.stage === 'open'));
    return { alice, bob, address, page, his: program.match };
  };

  const stored = async (address: string) => (await ledger.join(address)).state;

  return {
    ...{ site, browser, devnet, ledger, arena, token },
    ...{ funded, phoneOf, challenge, stakedMatch, stakedPages, programAt, pageAndProgram, stored },
    passDeadline: () => devnet.advance({ seconds: MOVE_SECONDS + 1, ledgers: 1 }),
    untilStored: (address: string, moves: number) => until(async () => (await stored(address)).moves.length === moves),
    assertCollects: async (page: Page, winner: Keypair): Promise<void> => {
      await see(page, 'You won 100 XLM.');
      const balance = async () => (await ledger.network.balance(winner.publicKey())) ?? 0n;
      const before = await balance();
      await press(page, 'Collect 100 XLM');
      await see(page, '100 XLM has been paid to your account.');
      assert.equal(((await balance()) - before + XLM / 2n) / XLM, 100n);
    },
  };
}
