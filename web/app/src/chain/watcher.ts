// Reads the player's games from the network, and leaves what it sees for every screen and tab. It never prompts,
// and raises no banner: the player may be in a local game.

import { ClientError, type Client, type GameList, type GameWatcher, type ListedMatch } from 'dots-and-boxes-client';
import { formatAmount, payoutOf, type Arena, type Challenge } from 'dots-and-boxes-client/arena';
import { replyBehind, sleep } from 'dots-and-boxes-client/helpers';
import { parse } from 'valibot';

import { isOutage } from '../base/problem.ts';
import { gameName } from '../match/words.ts';
import { forgetMatch, isChallenge, matchSlots, savedMatches } from '../store/matches.ts';
import { noteReply, quietMilliseconds } from '../store/outage.ts';
import {
  hiddenIds,
  savedGameCache,
  gameCache,
  watcherSlots,
  type ChallengeTerms,
  type GameCache,
} from '../store/game-cache.ts';
import { progress, SUMMARY } from '../store/summary.ts';
import { openSiteArena } from './arenas.ts';
import { connectQuietly, connectToWatch, ownAddresses, type Connection } from './connection.ts';
import { untilAnswered } from './outage-monitor.ts';

const MAX_FOLLOWED = 400;
/** The estimate of the ledger's time wavers by about this much. */
const SKEW_SECONDS = 2;
/** A save with nothing new in it only shortens the next search, so it is seldom worth a write. */
const RESAVE_MILLISECONDS = 60_000;

interface Watch {
  watcher: GameWatcher;
  savedAt: number;
}

let reached: (Connection & { arena?: Arena }) | undefined;
const watches = new Map<string | null, Watch>();

async function reach(): Promise<Connection & { arena?: Arena }> {
  const connection = await connectQuietly();
  const { network } = connection;
  // An arena that is not there must not hide the other matches.
  const unlessBroken = (error: unknown): undefined => {
    if (isOutage(error)) throw error;
  };
  if (network.arena === undefined) return connection;
  return { ...connection, arena: await openSiteArena(connection, network.arena).catch(unlessBroken) };
}

function openWatcher(client: Client, player: string | null, arena: Arena | undefined): GameWatcher {
  try {
    return client.watchGames(player, { arena, saved: watcherSlots.at(player ?? 'guest').read()?.saved });
  } catch (error) {
    if (!(error instanceof ClientError && error.kind === 'bad-save')) throw error;
    return client.watchGames(player, { arena });
  }
}

function describe(list: GameList, player: string | null, arena: Arena | undefined): Omit<GameCache, 'skew' | 'gone'> {
  const inWords = (amount: bigint): string | undefined =>
    arena && amount > 0n ? formatAmount(amount, arena.token) : undefined;
  function match(listed: ListedMatch): GameCache['matches'][number] {
    const [{ address, seat, startedAt, arena: stakes }, state] = [listed, parse(SUMMARY, listed)];
    if (stakes === null) return { id: address, state, seat, startedAt };
    const { creator, stake, ...rest } = stakes;
    const told = {
      ...rest,
      isMyChallenge: creator === player,
      stake: inWords(stake),
      pot: inWords(payoutOf('won', stake)),
    };
    return { id: address, state, seat, startedAt, stakes: told };
  }
  function challenge({ id, game, gridSize, creator, opponent, stake, expiresAt }: Challenge): ChallengeTerms {
    const board = gameName(game, gridSize === null ? undefined : [gridSize, gridSize]);
    const isMine = creator === player;
    return { id, board, isMine, opponent: isMine ? opponent : creator, stake: inWords(stake), expiresAt };
  }
  return {
    collectable: inWords(list.collectable),
    matches: list.matches.map(match),
    challenges: list.challenges.map(challenge),
  };
}

/** Of two with one id, the one that `isOwn` picks is kept. */
function once<Item extends { id: string }>(items: Item[], isOwn: (item: Item) => boolean): Item[] {
  const ownFirst = [...items.filter(isOwn), ...items];
  return ownFirst.filter((item, index) => ownFirst.findIndex(({ id }) => id === item.id) === index);
}

/** A closed challenge gives way to its match, and a finished match may make room for others. */
function tidySaves({ matches, gone }: GameCache): void {
  for (const id of gone.filter(isChallenge)) forgetMatch(id);
  for (const { id, state } of matches) {
    const slot = matchSlots.at(id);
    const over = state.outcome !== null;
    const saved = slot.read();
    if (saved?.over === !over && progress(state) > progress(saved.state)) slot.write({ ...saved, over, state });
  }
}

let written = '';

async function look(): Promise<number> {
  const { network, client, arena, options } = (reached ??= await reach());
  const addresses = await ownAddresses(network);
  const saves = savedMatches().filter(({ local }) => local === undefined);
  const unfinishedFirst = saves.sort((one, other) => Number(one.over) - Number(other.over));
  const also = unfinishedFirst.slice(0, MAX_FOLLOWED).map(({ id }) => id);

  const lists = [];
  const players: (string | null)[] = addresses.length > 0 ? addresses : [null];
  for (const player of players) {
    const watch = watches.get(player) ?? { watcher: openWatcher(client, player, arena), savedAt: 0 };
    watches.set(player, watch);
    const list = await watch.watcher.list({
      also: player === players[0] ? also : [],
      except: hiddenIds().filter((id) => !also.includes(id)),
    });
    lists.push({ ...describe(list, player, arena), gone: list.gone });
  }

  const before = gameCache();
  const skew = client.network.now() - Date.now() / 1000;
  const challenges = once(
    lists.flatMap((list) => list.challenges),
    ({ isMine }) => isMine,
  );
  const seen: GameCache = {
    skew: Math.abs(skew - before.skew) > SKEW_SECONDS ? skew : before.skew,
    // Collect pays the account in use.
    collectable: lists[0]?.collectable,
    matches: once(
      lists.flatMap((list) => list.matches),
      ({ seat }) => seat !== null,
    ),
    challenges,
    gone: lists[0]?.gone.filter((id) => !challenges.some((each) => each.id === id)) ?? [],
  };
  const isNews = JSON.stringify([seen, before]) !== written;
  if (isNews) savedGameCache.write(seen);
  written = JSON.stringify([seen, gameCache()]);
  tidySaves(seen);
  for (const [player, watch] of watches) {
    if (!players.includes(player) || !(isNews || Date.now() - watch.savedAt > RESAVE_MILLISECONDS)) continue;
    watcherSlots.at(player ?? 'guest').write({ saved: watch.watcher.save() });
    watch.savedAt = Date.now();
  }
  return options.pollMilliseconds ?? 1000;
}

/** One round. Gives the client's own pause between polls. */
export async function lookAtGames(): Promise<number> {
  await sleep(quietMilliseconds());
  return look().catch((error: unknown) => {
    if (isOutage(error) && replyBehind(error)) noteReply(replyBehind(error));
    throw error;
  });
}

/** A match's move log, for its replay. */
export const readLog = (address: string, signal: AbortSignal): Promise<string> =>
  untilAnswered(async () => (await (await connectToWatch()).client.join(address)).exportLog(), signal);
