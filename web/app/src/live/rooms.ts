// The rooms that this tab is in. A game is followed for as long as it is under way, whichever screen is open, since
// its clock runs anyway.

import type { MatchState, Seat } from 'dots-and-boxes-client/engine';
import type { LiveMatch, Waiting } from 'dots-and-boxes-client/live';

import { cell, type Cell } from '../base/cell.ts';
import { href } from '../base/route.ts';
import { every } from '../base/time.ts';
import { idOnScreen } from '../match/waiting-games.ts';
import { followedRooms, isUnderWay, liveSlots, type LiveGame } from '../store/live-games.ts';
import { nameOf } from '../store/nicknames.ts';
import { noteSlotChange } from '../store/slot.ts';
import { mark } from '../store/waits.ts';
import { openPost } from '../view/notice-place.ts';
import { noteState } from './history.ts';

const CHECK_MILLISECONDS = 1000;
/** How long a finished game stays open for a rematch, once it is off the screen. */
const LINGER_MILLISECONDS = 60_000;

export interface Stay {
  /** Resolves once the game has begun. */
  match: Promise<LiveMatch>;
  waiting: Cell<Waiting | undefined>;
  /** Whether the browser took the game's last save. */
  stored: Cell<boolean>;
}

type Join = (signal: AbortSignal, onWaiting: (waiting: Waiting) => void) => Promise<LiveMatch>;

type StakesOf = (match: LiveMatch) => LiveGame['stakes'];

const stays = new Map<string, Stay>();
const post = openPost();

/** Calls the player back to one game whose clock is running. */
function remind(): void {
  const games = followedRooms.get().flatMap((room) => liveSlots.at(room).read() ?? []);
  const game = games.find(({ room, state }) => state?.outcome === null && room !== idOnScreen());
  if (!game?.state) return void post([]);
  const text = `Your game with ${nameOf(game.state.players[1 - game.seat] ?? '')} is under way.`;
  post([{ id: game.room, tone: 'ask', text, waysOn: [{ label: 'Go to the board', href: href(`live/${game.room}`) }] }]);
}

addEventListener('hashchange', remind);

function setFollowed(room: string, isFollowed: boolean): void {
  mark(followedRooms, room, isFollowed);
  // The lists of games are drawn again.
  noteSlotChange();
  remind();
}

async function follow(
  match: LiveMatch,
  seat: Seat,
  { stored }: Stay,
  signal: AbortSignal,
  stakesOf?: StakesOf,
): Promise<void> {
  let before: MatchState | undefined;
  function note(): void {
    stored.set(noteState(match, { seat, before, stakes: stakesOf?.(match) }));
    before = match.state;
    remind();
  }
  const onConnection = (trouble: unknown): void => setFollowed(match.room, trouble === null);
  onConnection(null);
  // Settling changes no state. If the client closes first, the game is noted when it is next joined.
  match.rated?.settled().then(note, () => undefined);
  const changes = match.follow({ signal, onConnection })[Symbol.asyncIterator]();
  while ((await changes.next()).done !== true) note();
}

/** Aborts `leaving` once nobody looks at the room, and nothing more is expected of it. */
function leaveWhenDone(room: string, leaving: AbortController): void {
  let wantedAt = performance.now();
  every(CHECK_MILLISECONDS, leaving.signal, () => {
    const saved = liveSlots.at(room).read();
    if (idOnScreen() === room || (saved && isUnderWay(saved))) wantedAt = performance.now();
    else if (!saved?.state || performance.now() - wantedAt > LINGER_MILLISECONDS) leaving.abort();
  });
}

/** `join` is called unless the tab is in that room already. A rated game needs `stakesOf`. */
export function stayIn(room: string, join: Join, stakesOf?: StakesOf): Stay {
  const known = stays.get(room);
  if (known) return known;
  const leaving = new AbortController();
  const { signal } = leaving;
  const waiting = cell<Waiting | undefined>(undefined);
  const stay = { match: join(signal, (now) => waiting.set(now)), waiting, stored: cell(true) };
  const left = new Promise((resolve) => signal.addEventListener('abort', resolve));
  stays.set(room, stay);
  signal.addEventListener('abort', () => stays.delete(room) && setFollowed(room, false));
  leaveWhenDone(room, leaving);

  async function attend(match: LiveMatch): Promise<void> {
    await (match.seat === null ? left : follow(match, match.seat, stay, signal, stakesOf)).finally(() => match.close());
  }

  // The room's screen reports a failure, and joins again. Without one, the game's row says "last seen".
  const leave = (): void => leaving.abort();
  stay.match.then(attend).then(leave, leave);
  return stay;
}

export const isIn = (room: string): boolean => stays.has(room);
