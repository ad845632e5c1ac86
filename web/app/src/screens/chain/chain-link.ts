// The daily board's calls to the contract. Load it with `import()`: it brings the Stellar SDK.

import type { Path } from 'dots-and-boxes-client/chain-link';
import { openChainLink, type Standing } from 'dots-and-boxes-client/chain-link/contract';

import { connect, signIn } from '../../chain/connection.ts';
import { perform, type Intent } from '../../chain/outbox/actions.ts';
import { untilAnswered } from '../../chain/outage-monitor.ts';

interface Leaderboard {
  standings: Standing[];
  own?: string;
}

export function readLeaderboard(address: string, day: number, signal: AbortSignal): Promise<Leaderboard> {
  return untilAnswered(async () => {
    const { client, player } = await connect();
    const standings = await openChainLink(client.network, address).getLeaderboard(day);
    return { standings, own: player?.address };
  }, signal);
}

export async function submitRun(
  address: string,
  day: number,
  paths: readonly Path[],
  signal: AbortSignal,
): Promise<void> {
  const { client, player } = await signIn();
  const topic = `submit ${player.address}`;
  const intent: Intent = {
    name: 'Your Chain Link run',
    topic,
    terms: JSON.stringify([day, paths]),
    followUp: { type: 'score' },
  };
  const submit = (id: string): Promise<unknown> =>
    openChainLink(client.network, address).submitDaily(day, paths, player.signer, { id });
  await perform(client.network, intent, signal, submit);
}
