// One player's matches and challenges. Events say what there is, and storage says how each stands.

import { badInput, checkOptions } from '../engine/input.ts';
import { situationOf } from '../engine/summary.ts';
import { isForeign } from '../network/clock.ts';
import { accountOrContractOf, contractOf, hashOf } from '../network/input.ts';
import type { Rpc } from '../network/rpc.ts';
import type { GameList, GameWatcher, ListedMatch, ListOptions, Stakes, WatchOptions } from './api.ts';
import { type Look, refresh } from './matches.ts';
import { emptyMemory, type Known, type Memory, prune, readMemory, recall } from './memory.ts';
import { type ArenaNews, readArenaNews, readMatchNews } from './news.ts';
import { notePayments, refundsOf } from './payments.ts';
import { type ArenaActivity, noteSettlements, readActivity, stakesOf } from './stakes.ts';

const MAX_NAMED = 1000;
const THOROUGH_SECONDS = 60;
/** For this long after a deadline or an expiry, the ledger may not have passed it yet. */
const LAG_SECONDS = 10;

const isChallenge = (id: string): boolean => id.length === 64;

function idsOf(given: unknown = []): Set<string> {
  if (!Array.isArray(given) || given.length > MAX_NAMED) {
    throw badInput(`"also" and "except" are lists of at most ${MAX_NAMED} matches and challenges.`);
  }
  return new Set(given.map((id) => (isChallenge(String(id).trim()) ? hashOf(id, "A challenge's id") : contractOf(id))));
}

/** The times at which the arena's answers change with no event. */
const turningPoints = ({ agenda, invitations }: ArenaActivity): number[] => [
  ...agenda.matches.flatMap(({ deadline }) => deadline ?? []),
  ...[...agenda.challenges, ...invitations].map(({ expiresAt }) => expiresAt),
];

const placeIn = ({ arenaCursor, stretch }: Memory): Partial<Memory> => ({ arenaCursor, stretch });

export function watchGames(rpc: Rpc, look: Look, whose: string | null, options: WatchOptions = {}): GameWatcher {
  checkOptions(options, 'The options', ['arena', 'saved']);
  const player = whose === null ? null : accountOrContractOf(whose);
  const { arena, saved } = options;
  const subject = JSON.stringify([rpc.passphrase, player, arena?.address]);
  let memory = saved === undefined ? emptyMemory(subject) : readMemory(saved, subject);

  // These outlast a read that fails, so that the next one loses none of its news.
  let news: ArenaNews = { settled: [], movements: [] };
  // A save holds no news, so it goes on from the last of the arena's events that was acted on.
  let actedOn = placeIn(memory);
  let activity: (ArenaActivity & { readonly at: number; readonly also: readonly string[] }) | undefined;
  let thoroughAt = -Infinity;
  let last: Promise<unknown> = Promise.resolve();

  /** Either request tells the ledger's time. A search that a reset has broken also tells the oldest ledger anew. */
  const findMatches = (): Promise<unknown> =>
    player === null ? rpc.latestLedger() : readMatchNews(rpc, memory, player);

  async function catchUp(also: Set<string>, isShown: (id: string) => boolean): Promise<void> {
    await findMatches();
    if (isForeign(memory, rpc.oldest)) {
      memory = emptyMemory(subject);
      news = { settled: [], movements: [] };
      actedOn = placeIn(memory);
      activity = undefined;
      await findMatches();
    }
    memory.madeAfter = rpc.clock.latest;
    memory.historyFrom = rpc.oldest;
    if (arena && player !== null) {
      const invitations = activity?.invitations.map(({ id }) => id) ?? [];
      await readArenaNews(rpc, memory, news, { player, arena: arena.address, invitations });
    }
    for (const id of also) if (!isChallenge(id)) recall(memory, id);
    memory.matches = memory.matches.filter((known) => known.arena !== undefined || isShown(known.address));
    memory.invitations = memory.invitations.filter(isShown);

    const now = rpc.clock.now();
    const isThorough = Math.abs(now - thoroughAt) >= THOROUGH_SECONDS;
    // The arena's matches are followed to their end even if hidden, since ratings and credit depend on them.
    const wanted = (): Known[] => memory.matches.filter((known) => isShown(known.address) || !known.summary?.outcome);
    const changed = await refresh(rpc, look, wanted(), isThorough);
    const [asked, since] = [[...also].filter(isChallenge), (activity?.at ?? 0) - LAG_SECONDS];
    const isOutdated =
      activity === undefined ||
      news.changedIn !== undefined ||
      changed.some((known) => known.arena) ||
      asked.some((id) => !activity?.also.includes(id)) ||
      turningPoints(activity).some((time) => time >= since && time < now);
    if (arena && player !== null && isOutdated) {
      activity = undefined;
      const { value, isCurrent } = await rpc.asOf(news.changedIn ?? 0, () =>
        readActivity(arena, memory, player, asked),
      );
      activity = { ...value, at: now, also: asked };
      if (isCurrent) news.changedIn = undefined;
      const unread = memory.matches.filter((known) => known.changedIn === undefined && !changed.includes(known));
      await refresh(rpc, look, unread, false);
    }
    noteSettlements(memory, player, news.settled.splice(0));
    // An answer from a node that is behind the events must not say what they paid.
    if (activity && news.changedIn === undefined) {
      notePayments(memory, news.movements.splice(0), activity.agenda);
      actedOn = placeIn(memory);
    }
    if (isThorough) thoroughAt = now;
    prune(memory, player, also);
  }

  function listed(known: Known, stakes: ReadonlyMap<Known, Stakes>): ListedMatch[] {
    const { address, summary, startedAt = null } = known;
    if (summary === undefined) return [];
    const seat = ([0, 1] as const).find((each) => summary.players[each] === player) ?? null;
    const situation = seat === null ? null : situationOf(summary, seat, rpc.clock.now());
    return [{ ...summary, address, seat, situation, startedAt, arena: stakes.get(known) ?? null }];
  }

  async function read(given: ListOptions): Promise<GameList> {
    checkOptions(given, 'The options', ['also', 'except']);
    const [also, except] = [idsOf(given.also), idsOf(given.except)];
    const isShown = (id: string): boolean => also.has(id) || !except.has(id);
    await catchUp(also, isShown);
    const stakes = new Map(activity && stakesOf(memory, player, activity.agenda));
    const matches = memory.matches
      .flatMap((known) => listed(known, stakes))
      .filter(({ address, seat }) => also.has(address) || (seat !== null && isShown(address)))
      .sort((one, other) => (other.startedAt ?? 0) - (one.startedAt ?? 0));
    const challenges = [...(activity?.agenda.challenges ?? []), ...(activity?.invitations ?? [])].filter(({ id }) =>
      isShown(id),
    );
    const present = new Set([...matches.map(({ address }) => address), ...challenges.map(({ id }) => id)]);
    const gone = [...also].filter((id) => !present.has(id) && (activity !== undefined || !isChallenge(id)));
    return { matches, challenges, refunds: refundsOf(memory), collectable: activity?.agenda.collectable ?? 0n, gone };
  }

  return {
    list(given = {}) {
      const list = last.then(() => read(given));
      last = list.catch(() => undefined);
      return list;
    },
    save: () => JSON.stringify({ ...memory, ...actedOn }),
  };
}
