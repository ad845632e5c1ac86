// Reads the player's games from the network, and leaves what it sees for every screen and tab. It never prompts,
// and raises no banner: the player may be in a local game.

import {
  ClientError,
  type Client,
  type GameList,
  type GameWatcher,
  type ListedMatch,
  type Refund,
} from 'dots-and-boxes-client';
import { formatAmount, payoutOf, type Arena, type Challenge } from 'dots-and-boxes-client/arena';
import { replyBehind, sleep } from 'dots-and-boxes-client/helpers';
import { parse } from 'valibot';

import { isOutage } from '../base/problem.ts';
import { isLate } from '../match/scene.ts';
import { gameName } from '../match/words.ts';
import { forgetMatch, isChallenge, matchSlots, savedMatch, savedMatches } from '../store/matches.ts';
import { noteReply, quietMilliseconds } from '../store/outage.ts';
import { arenasOf } from '../store/config.ts';
import {
  hiddenIds,
  isBehind,
  savedGameCache,
  gameCache,
  owedKey,
  watcherSlots,
  type ChallengeTerms,
  type GameCache,
} from '../store/game-cache.ts';
import { keepRound, roundId, savedRound } from '../store/rounds.ts';
import type { Slot } from '../store/slot.ts';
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
  slot: Slot<{ saved: string }>;
  savedAt: number;
}

/** The site's arenas, the one in use first. Undefined stands for one that is broken, or for none. */
type Reached = Connection & { arenas: (Arena | undefined)[] };

let reached: Reached | undefined;
const watches = new Map<string, Watch>();

/** An arena that is not there must not hide the other matches. The arena's page says what is wrong with it. */
function unlessBroken(error: unknown): undefined {
  if (isOutage(error)) throw error;
}

async function reach(): Promise<Reached> {
  const connection = await connectQuietly();
  const open = (address: string): Promise<Arena | undefined> => openSiteArena(connection, address).catch(unlessBroken);
  const arenas = [...new Set(await Promise.all(arenasOf(connection.network).map(open)))];
  return { ...connection, arenas: arenas.length > 0 ? arenas : [undefined] };
}

function watchOf({ client, network }: Connection, player: string | null, arena: Arena | undefined): Watch {
  /** Undefined for a save that is damaged, from a later version, or for another arena. */
  function resume(from: Watch['slot']): GameWatcher | undefined {
    try {
      const saved = from.read()?.saved;
      return saved === undefined ? undefined : client.watchGames(player, { arena, saved });
    } catch (error) {
      if (error instanceof ClientError && error.kind === 'bad-save') return undefined;
      throw error;
    }
  }

  function open(slot: Watch['slot']): GameWatcher {
    const own = resume(slot);
    if (own) return own;
    if (slot.read()) slot.setAside();
    // An earlier release had one save for each player. It stays, since it may be for another of the arenas.
    return resume(watcherSlots.at(player ?? 'guest')) ?? client.watchGames(player, { arena });
  }

  const name = [network.passphrase, player ?? 'guest', arena?.address ?? 'none'].join(':');
  const slot = watcherSlots.at(name);
  const watch = watches.get(name) ?? { watcher: open(slot), slot, savedAt: 0 };
  watches.set(name, watch);
  return watch;
}

const inWords = (amount: bigint, arena: Arena | undefined): string | undefined =>
  arena && amount > 0n ? formatAmount(amount, arena.token) : undefined;

/** The arena rates matches in the order in which anybody settles them. A rating is shown only by the match that came next. */
function isInOrder({ game, arena: stakes }: ListedMatch, older: readonly ListedMatch[]): boolean {
  const before = older.find((each) => each.game === game && each.arena?.rated && each.arena.elo !== null)?.arena?.elo;
  if (stakes === null || stakes.elo === null || stakes.eloChange === null || before === undefined) return true;
  return stakes.elo - stakes.eloChange === before;
}

interface Read {
  player: string | null;
  arena: Arena | undefined;
  /** The ledger's time when it began. */
  began: number;
}

function describe(list: GameList, { player, arena, began }: Read): Pick<GameCache, 'matches' | 'challenges'> {
  function match(listed: ListedMatch, index: number): GameCache['matches'][number] {
    const { address, seat, startedAt, arena: stakes } = listed;
    const state = parse(SUMMARY, listed);
    // The arena's matches are asked themselves, since money hangs on the answer.
    const isMissed = stakes ? stakes.result !== null : isLate(state, began);
    const common = {
      id: address,
      state,
      seat,
      startedAt,
      missed: isMissed ? (state.deadline ?? undefined) : undefined,
    };
    if (stakes === null) return common;
    const { creator, stake, result, payment, elo, ...rest } = stakes;
    const told = {
      ...rest,
      isMyChallenge: creator === player,
      stake: inWords(stake, arena),
      pot: inWords(payoutOf('won', stake), arena),
      result: result ?? undefined,
      payment: payment ?? undefined,
      elo: isInOrder(listed, list.matches.slice(index + 1)) ? elo : null,
    };
    return { ...common, stakes: told };
  }
  function challenge({ id, game, gridSize, creator, opponent, stake, expiresAt, stage }: Challenge): ChallengeTerms {
    const board = gameName(game, gridSize === null ? undefined : [gridSize, gridSize]);
    // Only a challenge that was posted here is saved, perhaps with a wallet that is no longer connected.
    const isMine = creator === player || savedMatch(id) !== undefined;
    const terms = { id, board, isMine, opponent: isMine ? opponent : creator, stake: inWords(stake, arena), expiresAt };
    return { ...terms, stage: stage === 'expired' || stage === 'cancelled' ? stage : 'open' };
  }
  const refund = (cancelled: Refund): ChallengeTerms => ({
    ...challenge(cancelled),
    cancelledAt: cancelled.cancelledAt ?? undefined,
    payment: cancelled.payment ?? undefined,
  });
  return {
    matches: list.matches.map(match),
    challenges: [...list.challenges.map(challenge), ...list.refunds.map(refund)],
  };
}

/** Of those with one id, the first with the highest `rank` is kept. */
function once<Item extends { id: string }>(items: Item[], rank: (item: Item) => number): Item[] {
  const ranked = items.toSorted((one, other) => rank(other) - rank(one));
  return ranked.filter((item, index) => ranked.findIndex(({ id }) => id === item.id) === index);
}

type Owed = Pick<Read, 'player' | 'arena'> & { owed: bigint };

/** Arenas may differ in their token, and each token has a sum of its own. */
function moneyIn(lists: readonly Owed[]): Pick<GameCache, 'collectable' | 'owed'> {
  const debts = lists.flatMap(({ player, arena, owed }) =>
    player && arena && owed > 0n ? [{ player, arena, owed }] : [],
  );
  const sums = new Map<string, { arena: Arena; owed: bigint }>();
  for (const { arena, owed } of debts) {
    sums.set(arena.token.address, { arena, owed: owed + (sums.get(arena.token.address)?.owed ?? 0n) });
  }
  return {
    collectable:
      [...sums.values()].map(({ arena, owed }) => formatAmount(owed, arena.token)).join(' and ') || undefined,
    owed: Object.fromEntries(
      debts.map(({ player, arena, owed }) => [owedKey(arena.address, player), formatAmount(owed, arena.token)]),
    ),
  };
}

/** A closed challenge gives way to its match, and a finished match may make room for others. */
function tidySaves({ matches, challenges, gone }: GameCache): void {
  const cancelled = challenges.flatMap(({ id, stage }) => (stage === 'cancelled' && savedMatch(id) ? [id] : []));
  for (const id of [...gone.filter(isChallenge), ...cancelled]) forgetMatch(id);
  for (const { id, state } of matches) {
    const slot = matchSlots.at(id);
    const over = state.outcome !== null;
    const saved = slot.read();
    if (saved?.over === !over && progress(state) > progress(saved.state)) slot.write({ ...saved, over, state });
  }
}

/** A game that has just ended, or has a rematch on offer, is copied while its moves are still on chain. */
async function keepEnded(client: Client, { matches }: GameCache, before: GameCache): Promise<void> {
  for (const { id, state, seat } of matches) {
    if (state.outcome === null || state.ranked || seat === null) continue;
    const wasInPlay = before.matches.some((each) => each.id === id && each.state.outcome === null);
    if (!(wasInPlay || state.offer) || savedRound(roundId(id, state))) continue;
    const isListed = (): boolean =>
      savedMatch(id) !== undefined || (state.hasPlayed[seat] && !hiddenIds().includes(id));
    const match = isListed() && (await client.join(id));
    if (match && isListed()) keepRound(match, { match: id, kind: 'chain', seat, botLevel: savedMatch(id)?.botLevel });
  }
}

let written = '';

async function look(): Promise<void> {
  const connection = (reached ??= await reach());
  const { network, client, arenas } = connection;
  const addresses = await ownAddresses(network);
  const saves = savedMatches().filter(({ local }) => local === undefined);
  const unfinishedFirst = saves.sort((one, other) => Number(one.over) - Number(other.over));
  const also = unfinishedFirst.slice(0, MAX_FOLLOWED).map(({ id }) => id);

  const readAt = Date.now();
  const began = client.network.now();
  const lists = [];
  const players: (string | null)[] = addresses.length > 0 ? addresses : [null];
  const except = hiddenIds().filter((id) => !also.includes(id));
  let gone = also;
  for (const player of players) {
    for (const arena of arenas) {
      const watch = watchOf(connection, player, arena);
      // One watcher reads the saved matches. A saved challenge may be in any of the arenas.
      const isFirst = lists.length === 0;
      const asked = isFirst ? also : player === players[0] ? also.filter(isChallenge) : [];
      const reading = watch.watcher.list({ also: asked, except });
      const list: GameList | undefined = await (arena === arenas[0] ? reading : reading.catch(unlessBroken));
      gone = gone.filter((id) => !asked.includes(id) || list?.gone.includes(id));
      if (list === undefined) continue;
      const { matches, challenges } = describe(list, { player, arena, began });
      // Nothing new is staked in an earlier arena, so it has no invitations.
      const shown = challenges.filter(({ isMine }) => isMine || arena?.address === network.arena);
      lists.push({ matches, challenges: shown, owed: list.collectable, player, arena, watch });
    }
  }

  const before = gameCache();
  const skew = client.network.now() - Date.now() / 1000;
  const challenges = once(
    lists.flatMap((list) => list.challenges),
    ({ isMine }) => Number(isMine),
  );
  const seen: GameCache = {
    skew: Math.abs(skew - before.skew) > SKEW_SECONDS ? skew : before.skew,
    ...moneyIn(lists),
    matches: once(
      lists.flatMap((list) => list.matches),
      ({ seat, stakes }) => Number(seat !== null) + Number(stakes !== undefined),
    ),
    challenges,
    gone: gone.filter((id) => !challenges.some((each) => each.id === id)),
  };
  // Another tab has written what it read later than this.
  if (before.readAt !== undefined && before.readAt > readAt && before.readAt <= Date.now()) return;
  const content = (cache: GameCache): string => JSON.stringify([seen, { ...cache, readAt: undefined }]);
  const isNews = content(before) !== written;
  if (isNews) savedGameCache.write({ ...seen, readAt });
  written = content(gameCache());
  tidySaves(seen);
  for (const { watch } of lists) {
    if (!isNews && Date.now() - watch.savedAt <= RESAVE_MILLISECONDS) continue;
    watch.slot.write({ saved: watch.watcher.save() });
    watch.savedAt = Date.now();
  }
  await keepEnded(client, seen, before);
}

async function lookOnce(): Promise<void> {
  await sleep(quietMilliseconds());
  try {
    await look();
    isBehind.set(false);
  } catch (error) {
    if (isOutage(error) && replyBehind(error)) noteReply(replyBehind(error));
    isBehind.set(true);
  }
}

let latest = Promise.resolve();

/** Resolves after a read that began after this call. Its failure shows in `isBehind`. */
export const refreshGames = (): Promise<void> => (latest = latest.then(lookOnce));

/** One round. Gives the client's own pause between polls. */
export async function lookAtGames(): Promise<number> {
  await refreshGames();
  return reached?.options.pollMilliseconds ?? 1000;
}

/** A match's move log, for its replay. */
export const readLog = (address: string, signal: AbortSignal): Promise<string> =>
  untilAnswered(async () => (await (await connectToWatch()).client.join(address)).exportLog(), signal);
