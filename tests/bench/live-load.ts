// `make load-live`: players arrive one after another in one lobby, set a budget, seek a staked game and play it. Once
// the pool has rested, each plays another. It fails if a game is not settled, or if games add a lasting entry.
// Usage: live-load.ts [PLAYERS [MILLISECONDS_BETWEEN_ARRIVALS]]

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

import type { Keypair } from '@stellar/stellar-sdk';
import { type Live, openLive, type Preset } from 'dots-and-boxes-client/live';
import { openRated, type Rated } from 'dots-and-boxes-client/rated';

import { XLM } from '../client/support/world.ts';
import { age, playOut, startSite, usageOf, visit, type Visitor } from './live-site.ts';
import { percentile } from './percentile.ts';

const PRESET: Preset = { game: 'dots', dots: [4, 4], moveSeconds: 120, rated: true, stake: XLM };
const REST_SECONDS = 610;
const MAX_PLAYERS = 1000;

const [count = 200, gap = 1000] = process.argv.slice(2).map(Number);
if (!(Number.isInteger(count / 2) && count >= 2 && count <= MAX_PLAYERS && gap >= 0)) {
  console.error(`error: give an even number of players up to ${MAX_PLAYERS}, and then a number of milliseconds`);
  process.exit(2);
}

interface Player extends Visitor {
  readonly live: Live;
  readonly rated: Rated;
}

/** Half as large again as the games of one wave need. */
const site = await startSite(count, { game: 'dots', gridSize: 4 }, Math.ceil(0.75 * count));
const players: Player[] = [];

async function arrive(account: Keypair): Promise<void> {
  const visitor = await visit(site, account);
  const live = await openLive({ relays: [site.devnet.relayUrl], store: 'memory' });
  const rated = await openRated(live, {
    network: visitor.client.network,
    arena: visitor.arena,
    signer: visitor.wallet,
  });
  players.push({ ...visitor, live, rated });
  await rated.setBudget({ fromWallet: 10n * XLM });
}

const inTurn = <Item>(
  items: readonly Item[],
  milliseconds: number,
  task: (item: Item, index: number) => Promise<void>,
): Promise<unknown> =>
  Promise.all(items.map((item, index) => sleep(index * milliseconds).then(() => task(item, index))));

const spread = (seconds: readonly number[]): Record<string, number> =>
  Object.fromEntries(
    Object.entries({ median: 0.5, p90: 0.9, longest: 1 }).map(([name, share]) => [
      name,
      Number(percentile(seconds, share).toFixed(1)),
    ]),
  );

async function wave(): Promise<object> {
  const toSigned: number[] = [];
  const toGame: number[] = [];
  const rooms = new Set<string>();
  let notStarted = 0;
  let disputed = 0;
  async function play(player: Player, index: number): Promise<void> {
    const began = performance.now();
    const since = (): number => (performance.now() - began) / 1000;
    let signedAfter: number | undefined;
    const onStarting = (isStarting: boolean): void => void (isStarting ? (signedAfter = since()) : (notStarted += 1));
    const match = await player.live.seek([PRESET], { onStarting });
    toGame.push(since());
    toSigned.push(signedAfter ?? since());
    rooms.add(match.room);
    await playOut(player, match, index);
    await match.rated?.settled();
    if (match.state.channel?.stage !== 'open' && match.seat === 0) disputed += 1;
    await match.close();
  }
  const usage = await usageOf(site, () => inTurn(players, gap, play));
  assert.deepEqual([rooms.size, usage.lastingEntries], [count / 2, 0]);
  return {
    games: rooms.size,
    seconds_to_both_signed: spread(toSigned),
    seconds_to_game: spread(toGame),
    seeks_resumed: notStarted,
    games_taken_on_chain: disputed,
    ...usage,
  };
}

try {
  const budgets = await usageOf(site, () => inTurn(site.accounts, gap / 10, arrive));
  console.error('The budgets are set.');
  const first = await wave();
  console.error('The first wave is settled.');
  await age(site, REST_SECONDS);
  const second = await wave();
  for (const { rated } of players) assert.deepEqual((await rated.account()).games, []);
  console.log(JSON.stringify({ players: count, budgets, waves: [first, second] }, undefined, 2));
} finally {
  await Promise.all(players.map(({ live }) => live.close()));
  await site.devnet.stop();
}
