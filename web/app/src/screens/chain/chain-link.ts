// The daily board's calls to the contract. Load it with `import()`: it brings the Stellar SDK.

import type { Path } from 'dots-and-boxes-client/chain-link';
import { openChainLink, type Standing, type Summary } from 'dots-and-boxes-client/chain-link/contract';

import { connect, signIn } from '../../chain/connection.ts';

export async function readLeaderboard(address: string, day: number): Promise<{ standings: Standing[]; own?: string }> {
  const { client, player } = await connect();
  const standings = await openChainLink(client.network, address).getLeaderboard(day);
  return { standings, own: player?.address };
}

export async function submitRun(address: string, day: number, paths: readonly Path[]): Promise<Summary> {
  const { client, player } = await signIn();
  return openChainLink(client.network, address).submitDaily(day, paths, player.signer);
}
