// This tab's client for rated games. For as long as it is open, it defends and settles the player's games.

import type { Arena } from 'dots-and-boxes-client/arena';
import type { Live } from 'dots-and-boxes-client/live';
import { openRated, type Rated } from 'dots-and-boxes-client/rated';

import { InputProblem } from '../../../base/problem.ts';
import { openSiteArena } from '../../../chain/arenas.ts';
import { connectQuietly, ownAddresses, playerAmong, walletOnCall, type Connection } from '../../../chain/connection.ts';
import { liveClient } from '../../../live/connection.ts';
import { isUnderWay, liveSlots, savedBudget } from '../../../store/live-games.ts';
import { takeUp } from './games.ts';

export interface Session extends Connection {
  arena: Arena;
  live: Live;
  rated: Rated;
}

let current: Session | undefined;
let changing: Promise<unknown> = Promise.resolve();

/** Whoever has a game to defend, even after another account has been connected. */
async function playerAddress({ network }: Connection): Promise<string | undefined> {
  const game = liveSlots.all().find((each) => each.stakes && isUnderWay(each));
  return game?.state?.players[game.seat] ?? (await ownAddresses(network))[0] ?? savedBudget.read()?.player;
}

async function open(): Promise<Session> {
  const [connection, live] = await Promise.all([connectQuietly(), liveClient()]);
  const { network, client } = connection;
  if (network.arena === undefined) throw new InputProblem('This site has no arena, and so no rated games.');
  const address = await playerAddress(connection);
  if (current && current.player?.address === address) return current;
  const old = current;
  current = undefined;
  await old?.rated.close();
  const arena = await openSiteArena(connection, network.arena);
  const player =
    address === undefined ? address : (playerAmong(connection, [address]) ?? walletOnCall(network, address));
  const rated = await openRated(live, {
    ...{ network: client.network, arena, signer: player?.signer },
    onGame: (match) => takeUp(match, arena.token),
  });
  return (current = { ...connection, player, arena, live, rated });
}

/** It never prompts. Without a player it can only watch. */
export function ratedSession(): Promise<Session> {
  const opening = changing.then(open);
  changing = Promise.allSettled([opening]);
  return opening;
}
