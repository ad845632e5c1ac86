// Opens a seat's side of a channel, with a session key that can pay for its defence.

import type { Seated } from '../seating.ts';
import { fundSessionKey, ownSessionKey, topUpFor, type TopUp } from '../session-key.ts';

/** What a wallet has to send to its session key first. Any other player pays for the defence themselves. */
export async function topUpToOpen({ player, match, ...connection }: Seated): Promise<TopUp | undefined> {
  if (player?.kind !== 'wallet' || !match.instant?.canOpen) return undefined;
  const sessionKey = await ownSessionKey({ ...connection, player });
  await match.use({ sessionKey });
  return topUpFor(sessionKey, await match.instant.shortfall());
}

/** A wallet is asked as for any session key: once for `topUp`, which is `topUpToOpen`'s, and once to name it here. */
export async function openChannel(seated: Seated, topUp: TopUp | undefined, signal: AbortSignal): Promise<void> {
  const { player, match } = seated;
  if (topUp && player) await fundSessionKey({ ...seated, player }, signal, topUp.amount);
  if (match.instant?.canOpen) await match.instant.open();
}
