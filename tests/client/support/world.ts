// A devnet with both games' code on it, and two funded players.

import { readFileSync } from 'node:fs';
import { after, type TestContext } from 'node:test';

import { Keypair } from '@stellar/stellar-sdk';
import {
  type ChainMatch,
  type Client,
  type ClientOptions,
  createClient,
  type Game,
  type Terms,
} from 'dots-and-boxes-client';

import { type Devnet, type DevnetOptions, startDevnet } from '../../support/devnet.ts';
import { type Relay, startRelay } from '../../support/relay.ts';

export const XLM = 10_000_000n;
export const SMALL_DOTS = { game: 'dots', dots: [3, 3] } as const;
export const CONNECT_FOUR = { game: 'connect-four' } as const;

export function wasmOf(name: string): Uint8Array {
  return readFileSync(new URL(import.meta.resolve(`dots-and-boxes-client/contracts/${name}.wasm`)));
}

export interface World {
  readonly devnet: Devnet;
  readonly alice: Keypair;
  readonly bob: Keypair;
  readonly players: readonly [string, string];
  /** Signs as Alice, and shares no store with another client, unless told otherwise. */
  readonly client: (options?: Partial<ClientOptions>) => Promise<Client>;
  readonly fundedKey: () => Promise<Keypair>;
  /** A new match, as Alice and as Bob see it. */
  readonly match: <G extends Game>(terms: Terms<G>) => Promise<[ChainMatch<G>, ChainMatch<G>]>;
  /** A relay to the devnet, for the length of one test. */
  readonly relay: (test: TestContext) => Promise<Relay>;
  /** A new game of Connect Four, in which Alice reaches the devnet through a relay. */
  readonly relayedMatch: (
    test: TestContext,
    options?: Partial<ClientOptions>,
  ) => Promise<{ relay: Relay; hers: ChainMatch; his: ChainMatch }>;
}

/** Stops with the file's tests. */
export async function startWorld(devnetOptions?: DevnetOptions): Promise<World> {
  const devnet = await startDevnet(devnetOptions);
  after(() => devnet.stop());
  const settings = {
    rpcUrl: devnet.rpcUrl,
    networkPassphrase: devnet.passphrase,
    pollMilliseconds: 20,
    outboxStore: 'memory',
    channelStore: 'memory',
  } as const;
  const host = await createClient(settings);

  async function fundedKey(): Promise<Keypair> {
    const key = Keypair.random();
    await host.network.requestAirdrop(key.publicKey());
    return key;
  }

  const [alice, bob] = await Promise.all([fundedKey(), fundedKey()]);
  await Promise.all([host.network.upload(wasmOf('dots'), alice), host.network.upload(wasmOf('connect_four'), bob)]);
  const players = [alice.publicKey(), bob.publicKey()] as const;
  const client: World['client'] = (options) => createClient({ ...settings, signer: alice, ...options });

  async function match<G extends Game>(terms: Terms<G>): Promise<[ChainMatch<G>, ChainMatch<G>]> {
    const hers = await (await client()).create<G>({ ...terms, players });
    const his = await (await client({ signer: bob })).join(hers.address);
    return [hers, his as unknown as ChainMatch<G>];
  }

  async function relay(test: TestContext): Promise<Relay> {
    const started = await startRelay(devnet);
    test.after(() => started.stop());
    return started;
  }

  const relayedMatch: World['relayedMatch'] = async (test, options) => {
    const [[, his], between] = await Promise.all([match<Game>(CONNECT_FOUR), relay(test)]);
    const hers = await (await client({ rpcUrl: between.url, ...options })).join(his.address);
    return { relay: between, hers, his };
  };

  return { devnet, alice, bob, players, client, fundedKey, match, relay, relayedMatch };
}
