// How one of the player's games stands. The lists, the arena, the title, the badge and the notifications all read this.
//
// A deadline that has passed by this device's clock proves nothing: the opponent may have moved since the last read.
// So time is up only where a read that began after the deadline said so.

import { situationOf, type MatchSummary, type Outcome, type Seat } from 'dots-and-boxes-client/engine';

import { clockFace } from '../base/format.ts';
import { isBehind, type ChallengeTerms } from '../store/game-cache.ts';
import { nameOf } from '../store/nicknames.ts';
import { botSeat } from './bot-seat.ts';
import { isFollowed, isOutOfTime, isOver, isUnasked, type MyGame } from './my-games.ts';
import { other, secondsLeft, welcomesLateMove } from './scene.ts';
import { HOW_WON, SHAPES } from './words.ts';

/** The reasons to call the player to a game, most pressing first. */
export const CALLS = ['Challenge accepted', 'Your turn', 'Rematch offered', 'Invitation'] as const;
export type Call = (typeof CALLS)[number];

export interface Status {
  status: string;
  /** Such as `4:32 left`. */
  timeLeft?: string;
  call?: Call;
}

export function playerName({ botLevel }: MyGame, { players }: MatchSummary, seat: Seat): string {
  if (seat === 1 && botLevel !== undefined) return botSeat(botLevel).name;
  return nameOf(players[seat]) || SHAPES[seat];
}

function result(game: MyGame, state: MatchSummary, { winner, reason }: Outcome): string {
  if (reason === 'no-show') return 'Called off';
  if (winner === null) return 'Drawn';
  if (game.seat === undefined) return `${playerName(game, state, winner)} won${HOW_WON[reason]}`;
  return `You ${winner === game.seat ? 'won' : 'lost'}${HOW_WON[reason]}`;
}

function callTo(game: MyGame, { hasPlayed, turn, outcome, offer }: MatchSummary): Call | undefined {
  const { kind, saved, stakes, seat } = game;
  // Nobody waits on a local match, and its clock is stopped.
  if (kind === 'local' || seat === undefined) return undefined;
  if (outcome) return offer?.by === other(seat) && !isUnasked(game) ? 'Rematch offered' : undefined;
  if (stakes?.isMyChallenge && !saved && !hasPlayed[seat]) return 'Challenge accepted';
  if (turn === seat) return 'Your turn';
  return isUnasked(game) ? 'Invitation' : undefined;
}

const lacksNews = ({ kind, id }: MyGame): boolean => (kind === 'live' ? !isFollowed(id) : isBehind.get());

/** For what was true at the last read, and may not be now. */
const lastSeen = (status: string, isStale = isBehind.get()): Status => ({
  status: isStale ? `Last seen: ${status}` : 'Checking the clock…',
});

function matchStatus(game: MyGame, state: MatchSummary, now: number): Status {
  const { outcome, finish, turn } = state;
  if (outcome) return { status: result(game, state, outcome), call: callTo(game, state) };
  if (finish) {
    const stands = `${result(game, state, { winner: finish.winner, reason: 'played' })} on the board`;
    return { status: isOutOfTime(game) ? stands : 'Played out, not yet final' };
  }
  const situation = situationOf(state, turn, now);
  if (situation === 'off-chain' && (game.kind !== 'live' || game.stakes))
    return { status: 'In instant play elsewhere' };
  const name = playerName(game, state, turn);
  const isMine = turn === game.seat;
  const isLocal = game.kind === 'local';
  const isLate = isLocal ? situation === 'overdue' : isOutOfTime(game);
  if (isLate && !welcomesLateMove(state)) return { status: isMine ? 'Your time is up' : `${name} is out of time` };
  const theirs = turn === 1 && game.botLevel !== undefined ? 'The bot moves when you open it' : `${name} to move`;
  const status = isMine ? 'Your turn' : theirs;
  // Only the player can end their own turn, so that needs no fresh read until its time has run out.
  if ((situation === 'overdue' && !isLate) || (!isLocal && !isMine && lacksNews(game)))
    return lastSeen(status, lacksNews(game));
  const left = isLate ? undefined : secondsLeft(state, now);
  const timeLeft = left === undefined ? left : `${clockFace(left)} left${isLocal ? ', paused' : ''}`;
  if (isMine && game.isSending) return { status: 'Sending your move', timeLeft };
  return { status, timeLeft, call: callTo(game, state) };
}

/** The record does not say when it was closed, so after its expiry a cancelled one cannot be told from an expired one. */
export function howClosed({ stage, expiresAt }: { stage: string; expiresAt: number }, now: number) {
  if (stage === 'expired') return { status: 'Expired', sentence: 'This challenge has expired.' };
  return now > expiresAt
    ? { status: 'Closed without a match', sentence: 'This challenge closed without a match.' }
    : { status: 'Cancelled', sentence: 'This challenge was cancelled.' };
}

function challengeStatus(terms: ChallengeTerms, now: number): Status {
  const { isMine, expiresAt, stage } = terms;
  if (stage !== 'open') return { status: howClosed(terms, now).status };
  const status = isMine ? 'Waiting for an opponent' : 'Challenges you';
  if (Math.floor(now) > expiresAt || isBehind.get()) return lastSeen(status);
  return { status, timeLeft: `${clockFace(expiresAt - now)} left`, call: isMine ? undefined : 'Invitation' };
}

/** `deviceNow` is in seconds. Only a result is told from an old save's own words: any other may have stopped being true. */
export function statusOf(game: MyGame, deviceNow: number): Status {
  const { state, terms, saved, kind } = game;
  const now = game.clock(deviceNow);
  if (game.isGone && kind === 'local') return { status: 'Its save cannot be read' };
  if (game.isGone && kind === 'live') return { status: 'Settled while you were away' };
  if (game.isGone && !isOver(game)) return { status: 'Not found on this network' };
  if (game.invitation) return { status: 'Open it to let your friend in' };
  if (terms) return challengeStatus(terms, now);
  if (state) return matchStatus(game, state, now);
  return { status: saved?.over ? saved.summary : 'Not read yet' };
}
