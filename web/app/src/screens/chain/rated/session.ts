// This tab's clients for rated games, one for each arena. While open, they defend and settle the player's games.

import { isRefusal } from 'dots-and-boxes-client';
import type { Arena } from 'dots-and-boxes-client/arena';
import type { Live } from 'dots-and-boxes-client/live';
import { gameOfRoom, openRated, type Rated } from 'dots-and-boxes-client/rated';

import { InputProblem, throwAnyOf } from '../../../base/problem.ts';
import { openSiteArena } from '../../../chain/arenas.ts';
import { connectQuietly, ownAddresses, playerAmong, walletOnCall, type Connection } from '../../../chain/connection.ts';
import { liveClient, newLiveClient } from '../../../live/connection.ts';
import { arenasOf, loadNetwork } from '../../../store/config.ts';
import { isUnderWay, liveSlots, savedBudget } from '../../../store/live-games.ts';
import { takeUp } from './games.ts';

export interface Session extends Connection {
  arena: Arena;
  live: Live;
  rated: Rated;
}

/** Both by the arena's address. */
const sessions = new Map<string, Session>();
const changes = new Map<string, Promise<unknown>>();

/** Whoever has a game to defend, even after another account has been connected. */
async function playerAddress({ network }: Connection): Promise<string | undefined> {
  const game = liveSlots.all().find((each) => each.stakes && isUnderWay(each));
  return game?.state?.players[game.seat] ?? (await ownAddresses(network))[0] ?? savedBudget.read()?.player;
}

async function open(arenaAddress: string): Promise<Session> {
  const connection = await connectQuietly();
  const { network, client } = connection;
  const address = await playerAddress(connection);
  const old = sessions.get(arenaAddress);
  if (old && old.player?.address === address) return old;
  sessions.delete(arenaAddress);
  await old?.rated.close();
  const arena = await openSiteArena(connection, arenaAddress);
  const live = old?.live ?? (await (arenaAddress === network.arena ? liveClient() : newLiveClient()));
  const player =
    address === undefined ? address : (playerAmong(connection, [address]) ?? walletOnCall(network, address));
  const rated = await openRated(live, {
    ...{ network: client.network, arena, signer: player?.signer },
    rematches: arenaAddress === network.arena,
    onGame: (match) => takeUp(match, arena.token),
  });
  const session = { ...connection, player, arena, live, rated };
  sessions.set(arenaAddress, session);
  return session;
}

/** It never prompts. Without a player it can only watch. */
export function sessionIn(arenaAddress: string): Promise<Session> {
  const opening = Promise.resolve(changes.get(arenaAddress)).then(() => open(arenaAddress));
  changes.set(arenaAddress, Promise.allSettled([opening]));
  return opening;
}

/** In the site's current arena, which is the only one where games start. */
export async function ratedSession(): Promise<Session> {
  const { arena } = await loadNetwork();
  if (arena === undefined) throw new InputProblem('This site has no arena, and so no rated games.');
  return sessionIn(arena);
}

async function holds(connection: Connection, arenaAddress: string, room: string): Promise<boolean> {
  const arena = sessions.get(arenaAddress)?.arena ?? (await openSiteArena(connection, arenaAddress));
  try {
    await arena.getLiveGame(gameOfRoom(room));
    return true;
  } catch (error) {
    if (isRefusal(error, 'ForeignMatch')) return false;
    if (isRefusal(error, 'WrongRound')) return true;
    throw error;
  }
}

/** In the arena that holds this game. If none of the site's does, it is in the current one, which refuses the room. */
export async function sessionOfGame(room: string): Promise<Session> {
  const connection = await connectQuietly();
  if (!connection.network.earlierArenas?.length) return ratedSession();
  const failures: unknown[] = [];
  for (const address of arenasOf(connection.network)) {
    if (await holds(connection, address, room).catch((error: unknown) => void failures.push(error)))
      return sessionIn(address);
  }
  // An arena that could not be read may hold it, so the game must not be taken for one that is over.
  throwAnyOf(failures);
  return ratedSession();
}
