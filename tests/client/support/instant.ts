// Two clients in an instant match, each with a store of its own.

import type { TestContext } from 'node:test';

import type { Keypair } from '@stellar/stellar-sdk';
import type { ChainMatch, ClientOptions, JoinOptions, Terms } from 'dots-and-boxes-client';

import { until } from '../../devnet/support/until.ts';
import { type MapStore, mapStore } from '../../support/channel.ts';
import type { World } from './world.ts';

export const CLOCKED_DOTS = { game: 'dots', dots: [3, 3], moveSeconds: 600 } as const;

export interface Table {
  readonly hers: ChainMatch;
  readonly his: ChainMatch;
  readonly stores: readonly [MapStore, MapStore];
  /** One more client of this match, closed with the test. */
  readonly join: (
    signer: Keypair | undefined,
    options?: Partial<ClientOptions>,
    given?: JoinOptions,
  ) => Promise<ChainMatch>;
}

/** Keeps a match's state current until the test ends. */
export function following(test: TestContext, match: ChainMatch): ChainMatch {
  const done = new AbortController();
  const changes = match.follow({ signal: done.signal })[Symbol.asyncIterator]();
  const read = (async () => {
    while ((await changes.next()).done !== true);
  })();
  test.after(async () => {
    match.instant?.close();
    done.abort();
    await read;
  });
  return match;
}

export async function seatBoth(
  world: World,
  test: TestContext,
  terms: Terms,
  his?: JoinOptions,
  relays = [world.devnet.relayUrl],
): Promise<Table> {
  const stores = [mapStore(), mapStore()] as const;
  const hers = await (
    await world.client({ relays, channelStore: stores[0] })
  ).create({ ...terms, players: world.players });
  const join: Table['join'] = async (signer, options, given) =>
    following(test, await (await world.client({ relays, signer, ...options })).join(hers.address, given));
  return { hers: following(test, hers), his: await join(world.bob, { channelStore: stores[1] }, his), stores, join };
}

export async function openTable(
  world: World,
  test: TestContext,
  terms: Terms = CLOCKED_DOTS,
  relays?: string[],
): Promise<Table> {
  const table = await seatBoth(world, test, terms, undefined, relays);
  await until('the channel is open', () =>
    [table.hers, table.his].every(({ state }) => state.channel?.stage === 'open'),
  );
  return table;
}

export const seeing = (count: number, ...matches: ChainMatch[]): Promise<void> =>
  until(`${count} moves show`, () => matches.every(({ state }) => state.moves.length === count));

/** Plays the first free edge or column for whoever is on turn, until the board has this many moves or is finished. */
export async function playOn(
  world: World,
  { hers, his }: Pick<Table, 'hers' | 'his'>,
  count = Infinity,
): Promise<void> {
  const { engine } = await world.client();
  while (hers.state.moves.length < count && hers.state.finish === null) {
    const mover = hers.state.turn === 0 ? hers : his;
    const [move] = engine.legalMoves(mover.state);
    if (move === undefined) return;
    await seeing((await mover.play(move)).moves.length, hers, his);
  }
}
