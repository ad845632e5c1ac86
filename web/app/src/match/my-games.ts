// The one list of the player's games: what this browser has saved, joined with what the watcher has seen.

import { summaryOf, type Engine, type MatchState, type MatchSummary, type Seat } from 'dots-and-boxes-client/engine';

import { forgetMatch, isChallenge, savedMatches, type SavedMatch } from '../store/matches.ts';
import { pendingRuns } from '../store/journal.ts';
import { hiddenIds, hide, gameCache, type ChallengeTerms, type GameCache, type Stakes } from '../store/game-cache.ts';
import { followedRooms, liveSlots } from '../store/live-games.ts';
import { forgetRound, roundId, savedRounds, type Round } from '../store/rounds.ts';
import { progress } from '../store/summary.ts';
import { stoppedTime } from './local-clock.ts';

export interface MyGame {
  id: string;
  kind: 'local' | 'chain' | 'challenge' | 'live';
  /** Its route, without the `#/`. */
  path: string;
  /** Missing for one that the watcher found, and that has not been opened here. */
  saved?: SavedMatch;
  /** Missing for a challenge, and for a match that has not been read. */
  state?: MatchSummary;
  /** Missing where two people share the device. */
  seat?: Seat;
  /** The level of the bot in the second seat. */
  botLevel?: string;
  /** When it ended, if that is known. Else when a match on chain began, or a local one was last played. In milliseconds. */
  date?: number;
  /** The time by its own clock, given the device's. Both are in seconds. */
  clock: (now: number) => number;
  /** A deadline that a read found to have passed. */
  missed?: number;
  stakes?: Stakes;
  terms?: ChallengeTerms;
  /** The board of a live game that waits for its guest. */
  invitation?: string;
  /** Whether the network lacks it, its save cannot be read, or its pooled match has gone on to another game. */
  isGone?: boolean;
  isSending?: boolean;
  /** Whether it is an earlier game of its match, which is known only from the copy that was kept. */
  isEarlier?: boolean;
  /** Whether a copy of its moves is kept. */
  isKept?: boolean;
}

type CachedMatch = GameCache['matches'][number];

/** The first release recorded no dates. */
const dateOf = (saved: SavedMatch | undefined): number | undefined =>
  saved && saved.savedAt > 0 ? saved.savedAt : undefined;

function onChain(id: string, saved: SavedMatch | undefined, seen: CachedMatch | undefined): Partial<MyGame> {
  const guestSeat = saved?.guest && (saved.guest.holder === 'me' ? 1 : 0);
  return {
    // The match's own screen is often ahead of the watcher.
    state: progress(saved?.state) > progress(seen?.state) ? saved?.state : seen?.state,
    seat: seen?.seat ?? saved?.seat ?? guestSeat,
    date: seen?.startedAt ? seen.startedAt * 1000 : dateOf(saved),
    botLevel: saved?.botLevel,
    missed: seen?.missed,
    stakes: seen?.stakes,
    isSending: pendingRuns().some(({ match }) => match === id),
  };
}

/** Each match as it stands now, and the challenges. */
export function gamesOnChain({ withHidden = false } = {}): MyGame[] {
  const { matches, challenges, gone, skew } = gameCache();
  const saves = new Map(savedMatches().flatMap((saved) => (saved.local === undefined ? [[saved.id, saved]] : [])));
  const hidden = new Set(withHidden ? [] : hiddenIds());
  const found = [...matches, ...challenges].map(({ id }) => id).filter((id) => !hidden.has(id));
  const ids = [...new Set([...saves.keys(), ...found])];
  const accepted = new Set(matches.map(({ stakes }) => stakes?.challengeId));
  return ids
    .filter((id) => !accepted.has(id))
    .map((id): MyGame => {
      const saved = saves.get(id);
      const common = { id, saved, clock: (now: number) => now + skew, isGone: gone.includes(id) };
      if (isChallenge(id)) {
        const terms = challenges.find((each) => each.id === id);
        const date = terms?.cancelledAt === undefined ? dateOf(saved) : terms.cancelledAt * 1000;
        return { ...common, kind: 'challenge', path: `arena/challenge/${id}`, terms, date };
      }
      const seen = matches.find((each) => each.id === id);
      return { ...common, kind: 'chain', path: `match/${id}`, ...onChain(id, saved, seen) };
    });
}

/** Whether this tab gets news of a live game. */
export const isFollowed = (room: string): boolean => followedRooms.get().includes(room);

function liveGames(): MyGame[] {
  const { skew } = gameCache();
  return liveSlots.all().map(({ room, savedAt, state, ...rest }) => ({
    ...{ ...rest, id: room, kind: 'live', path: `live/${room}`, date: savedAt },
    clock: (now) => (rest.stakes ? now + skew : now),
    // Whoever made an offer in a room that was left has probably left too.
    state: state && (isFollowed(room) ? state : { ...state, offer: null }),
    isGone: rest.stakes?.settled && !state?.outcome,
  }));
}

/** The games that go on whether or not they are on screen. */
export const remoteGames = (): MyGame[] => [...gamesOnChain(), ...liveGames()];

function restored(engine: Engine, save: string): MatchState | undefined {
  try {
    return engine.restoreMatch(save, { now: () => 0 }).state;
  } catch {
    return undefined;
  }
}

/** Gives a function that lists the matches on this device. It replays a save only when that has changed. */
export function localGamesReader(engine: Engine): () => MyGame[] {
  const states = new Map<string, [save: string, state: MatchState | undefined]>();
  return () =>
    savedMatches().flatMap((saved): MyGame[] => {
      const { id, local, botLevel } = saved;
      if (local === undefined) return [];
      if (states.get(id)?.[0] !== local) states.set(id, [local, restored(engine, local)]);
      const state = states.get(id)?.[1];
      const stoppedAt = state ? stoppedTime(id, state) : 0;
      const game = { id, saved, botLevel, path: `local/${id}`, date: dateOf(saved), clock: () => stoppedAt };
      const seat = botLevel === undefined ? undefined : 0;
      return [{ ...game, kind: 'local', state: state && summaryOf(state), seat, isGone: !state }];
    });
}

function earlierGame({ match, kind, state, seat, botLevel, endedAt }: Round): MyGame {
  const path = `${kind === 'chain' ? 'match' : kind}/${match}`;
  const game = {
    id: roundId(match, state),
    kind,
    path,
    seat,
    botLevel,
    date: endedAt > 0 ? endedAt : undefined,
    clock: () => 0,
  };
  return { ...game, state: { ...state, offer: null }, isEarlier: true, isKept: true };
}

/** Adds the games that a rematch has cleared from their boards. */
export function withEarlierGames(games: readonly MyGame[]): MyGame[] {
  const rounds = savedRounds();
  const byId = new Map(games.map((game) => [game.id, game]));
  const isEarlier = ({ match, state }: Round): boolean =>
    !byId.has(match) || (byId.get(match)?.state?.revision ?? -1) > state.revision;
  const dated = (game: MyGame): MyGame => {
    const latest = rounds.find(({ match }) => match === game.id);
    // A rematch sorts ahead of the game before it.
    return latest ? { ...game, date: Math.max(game.date ?? 0, latest.endedAt + 1), isKept: !isEarlier(latest) } : game;
  };
  return [...games.map(dated), ...rounds.filter(isEarlier).map(earlierGame)];
}

export function isOver({ state, terms, saved, stakes, kind }: MyGame): boolean {
  if (kind === 'live' && stakes?.settled) return true;
  if (terms) return terms.stage === 'cancelled';
  return state ? state.outcome !== null : saved?.over === true;
}

/** For a match on chain, by the network's word and not by this device's clock. */
export const isOutOfTime = ({ state, missed }: MyGame): boolean => missed !== undefined && state?.deadline === missed;

/** Whether somebody else named the player in it, and the player has had nothing to do with it. */
export function isUnasked({ kind, saved, state, seat, stakes, terms, isEarlier }: MyGame): boolean {
  if (saved || stakes || isEarlier || kind === 'live') return false;
  return terms ? !terms.isMine : seat !== undefined && state?.hasPlayed[seat] === false;
}

/** The opponent's address, unless that is only a bot's throwaway key. */
export function opponentOf({ kind, state, seat, botLevel, terms }: MyGame): string | undefined {
  if (kind === 'local' || botLevel !== undefined) return undefined;
  return terms?.opponent ?? (seat === undefined ? undefined : state?.players[1 - seat]);
}

/** The other games of its match stay. */
export function removeGame({ id, kind, state, isEarlier }: MyGame): void {
  if (isEarlier) return void forgetRound(id);
  if (state) forgetRound(roundId(id, state));
  if (kind === 'live') return void liveSlots.at(id).remove();
  if (kind !== 'local') hide(id);
  forgetMatch(id);
}
