// Players of rated games, each with a wallet that counts its prompts and a store that outlasts a restart.

import type { TestContext } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import { connect, type Network } from 'dots-and-boxes-client';
import { type Arena, type Board, openArena } from 'dots-and-boxes-client/arena';
import { type Live, type LiveMatch, openLive, type Preset } from 'dots-and-boxes-client/live';
import { openRated, type Rated } from 'dots-and-boxes-client/rated';

import { walletOf } from '../client/support/wallet.ts';
import { XLM } from '../client/support/world.ts';
import { type MapStore, mapStore } from '../support/channel.ts';
import type { ArenaWorld } from './support.ts';

export const BUDGET = 20n * XLM;
export const STAKE = 5n * XLM;
export const STAKED: Preset = { game: 'connect-four', moveSeconds: 60, rated: true, stake: STAKE };
/** Whoever starts wins with these. */
export const FOUR = [0, 1, 0, 1, 0, 1, 0] as const;

export interface Device {
  readonly account: Keypair;
  readonly address: string;
  readonly wallet: ReturnType<typeof walletOf>;
  readonly store: MapStore;
  readonly network: Network;
  readonly arena: Arena;
  readonly live: Live;
  readonly rated: Rated;
  /** What `onGame` has been given. */
  readonly found: LiveMatch[];
}

export interface DeviceOptions {
  readonly account: Keypair;
  readonly store?: MapStore;
  readonly rpcUrl?: string;
  readonly rematches?: boolean;
}

/** In a lobby of the test's own, and closed when the test ends. */
export async function device(
  { devnet, arena: { address } }: ArenaWorld,
  test: TestContext,
  options: DeviceOptions,
): Promise<Device> {
  const { account, store = mapStore(), rpcUrl = devnet.rpcUrl, rematches } = options;
  const network = await connect({
    rpcUrl,
    networkPassphrase: devnet.passphrase,
    pollMilliseconds: 50,
    outboxStore: 'memory',
  });
  const arena = await openArena(network, address);
  const live = await openLive({ relays: [devnet.relayUrl], lobby: test.name, store });
  test.after(() => live.close());
  const wallet = walletOf(account);
  const found: LiveMatch[] = [];
  const rated = await openRated(live, {
    network,
    arena,
    signer: wallet,
    rematches,
    onGame: (match) => found.push(match),
  });
  return { account, address: account.publicKey(), wallet, store, network, arena, live, rated, found };
}

/** A new player who has set a budget. */
export async function regular(world: ArenaWorld, test: TestContext, options?: Partial<DeviceOptions>): Promise<Device> {
  const opened = await device(world, test, { account: await world.fundedKey(), ...options });
  await opened.rated.setBudget({ fromWallet: BUDGET });
  return opened;
}

export const regulars = (world: ArenaWorld, test: TestContext): Promise<[Device, Device]> =>
  Promise.all([regular(world, test), regular(world, test)]);

/** The profile's key, as a thief would read it from the store. */
export function gameKeyOf({ store }: Device): Keypair {
  const { secret } = JSON.parse(store.texts.get('key:') ?? '') as { secret: string };
  return Keypair.fromRawEd25519Seed(Buffer.from(secret, 'hex'));
}

export async function stock(
  { arena, alice }: ArenaWorld,
  count: number,
  board: Board = { game: 'connect-four' },
): Promise<void> {
  const { size } = await arena.getPool(board);
  for (let added = 0; added < count; added++) await arena.addMatch(board, size + added, alice);
}

/** The host starts. */
export async function invited(host: Device, guest: Device, preset = STAKED): Promise<[LiveMatch, LiveMatch]> {
  const room = await host.live.invite(preset, { firstSeat: 0 });
  return Promise.all([host.live.join(room), guest.live.join(room, { confirm: () => true })]);
}

export async function settled(...matches: readonly LiveMatch[]): Promise<void> {
  for (const { rated } of matches) await (rated?.settled() ?? Promise.reject(new Error('That game is casual.')));
}

/** The player's budget, and their credit. */
export async function holdings({ arena, address }: Device): Promise<[bigint, bigint]> {
  return [(await arena.getLivePlayer(address)).budget, (await arena.getPlayer(address)).credit];
}

/** Moves the ledger's clock on, and has these devices learn of it. */
export async function pass({ devnet }: ArenaWorld, seconds: number, ...devices: readonly Device[]): Promise<void> {
  await devnet.advance({ seconds });
  await Promise.all(devices.map(({ network }) => network.readTime()));
}

export const ledgerOf = async ({ devnet }: ArenaWorld): Promise<number> =>
  (await devnet.call<{ sequence: number }>('getLatestLedger')).sequence;
