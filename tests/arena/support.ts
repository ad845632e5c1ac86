// An arena on a devnet of its own.

import { Asset, type Keypair } from '@stellar/stellar-sdk';
import type { Client } from 'dots-and-boxes-client';
import { type Arena, type NewChallenge, openArena } from 'dots-and-boxes-client/arena';
import { Client as ArenaBindings } from 'dots-and-boxes-client/bindings/arena';

import { startWorld, wasmOf, type World, XLM } from '../client/support/world.ts';
import type { DevnetOptions } from '../support/devnet.ts';

export const STAKE = 25n * XLM;
export const MOVE_SECONDS = 600;
export const OPEN_SECONDS = 3_600;

export interface ArenaWorld extends World {
  readonly host: Client;
  /** Its stakes are in lumens. */
  readonly arena: Arena;
  readonly deploy: (token: string) => Promise<Arena>;
  /** Staked 2x2 Dots, unless changed. */
  readonly terms: (change?: Partial<NewChallenge>) => NewChallenge;
  /** Gives the match's address. */
  readonly start: (creator: Keypair, opponent: Keypair, change?: Partial<NewChallenge>) => Promise<string>;
}

export async function startArenaWorld(options?: DevnetOptions): Promise<ArenaWorld> {
  const world = await startWorld(options);
  const host = await world.client();
  const upload = (name: string): Promise<string> => host.network.upload(wasmOf(name), world.alice);
  const wasmHash = await upload('arena');
  const games = {
    dots_wasm: Buffer.from(await upload('dots'), 'hex'),
    connect_four_wasm: Buffer.from(await upload('connect_four'), 'hex'),
  };
  const deploy = async (token: string): Promise<Arena> =>
    openArena(
      host.network,
      await host.network.deploy(ArenaBindings, { wasmHash, args: { token, ...games } }, world.alice),
    );
  const arena = await deploy(Asset.native().contractId(world.devnet.passphrase));

  const terms: ArenaWorld['terms'] = (change) => ({
    game: 'dots',
    gridSize: 2,
    stake: STAKE,
    moveSeconds: MOVE_SECONDS,
    expiresAt: host.network.now() + OPEN_SECONDS,
    ...change,
  });
  return {
    ...world,
    host,
    arena,
    deploy,
    terms,
    start: async (creator, opponent, change) => arena.accept(await arena.challenge(terms(change), creator), opponent),
  };
}
