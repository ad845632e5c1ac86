// One of the player's games in a few words. The list, the title, the badge and the notifications all read these.

import { resultOf, situationOf, type MatchSummary, type Outcome, type Seat } from 'dots-and-boxes-client/engine';

import { clockFace } from '../base/format.ts';
import { nameOf } from '../store/nicknames.ts';
import type { ChallengeTerms, Stakes } from '../store/game-cache.ts';
import { botSeat } from './bots.ts';
import { isOver, isUnasked, opponentOf, type MyGame } from './my-games.ts';
import { other, secondsLeft } from './scene.ts';
import { gameName, HOW_WON, SHAPES } from './words.ts';

/** The reasons to call the player to a game, most pressing first. */
export const CALLS = ['Challenge accepted', 'Your turn', 'Invitation'] as const;
export type Call = (typeof CALLS)[number];

export interface RowWords {
  title: string;
  status: string;
  /** Such as `4:32 left`. */
  timeLeft?: string;
  facts: string[];
  call?: Call;
}

type Standing = Pick<RowWords, 'status' | 'timeLeft' | 'call'>;

const OFFERS = { draw: 'Offers a draw', takeback: 'Asks for a takeback', rematch: 'Offers a rematch' };

function playerName({ saved }: MyGame, { players }: MatchSummary, seat: Seat): string {
  if (seat === 1 && saved?.botLevel !== undefined) return botSeat(saved.botLevel).name;
  return nameOf(players[seat]) || SHAPES[seat];
}

function result(game: MyGame, state: MatchSummary, { winner, reason }: Outcome): string {
  if (reason === 'no-show') return 'Called off';
  if (winner === null) return 'Drawn';
  if (game.seat === undefined) return `${playerName(game, state, winner)} won${HOW_WON[reason]}`;
  return `You ${winner === game.seat ? 'won' : 'lost'}${HOW_WON[reason]}`;
}

function callTo(game: MyGame, { hasPlayed, turn }: MatchSummary): Call | undefined {
  const { kind, saved, stakes, seat } = game;
  // Nobody waits on a local match, and its clock is stopped.
  if (kind === 'local' || seat === undefined) return undefined;
  if (stakes?.isMyChallenge && !saved && !hasPlayed[seat]) return 'Challenge accepted';
  if (turn === seat) return 'Your turn';
  return isUnasked(game) ? 'Invitation' : undefined;
}

function matchStanding(game: MyGame, state: MatchSummary, now: number): Standing {
  const { outcome, finish, turn } = state;
  if (outcome) return { status: result(game, state, outcome) };
  if (finish) return { status: 'Played out, not yet final' };
  const situation = situationOf(state, turn, now);
  if (situation === 'off-chain') return { status: 'In instant play elsewhere' };
  const [name, isMine] = [playerName(game, state, turn), turn === game.seat];
  if (situation === 'overdue') {
    return { status: isMine ? 'Your time is up' : `${name} is out of time` };
  }
  const left = secondsLeft(state, now);
  const timeLeft = left === undefined ? left : `${clockFace(left)} left${game.kind === 'local' ? ', paused' : ''}`;
  if (isMine && game.isSending) return { status: 'Sending your move', timeLeft };
  const isBot = turn === 1 && game.saved?.botLevel !== undefined;
  const theirs = isBot ? 'The bot moves when you open it' : `${name} to move`;
  return { status: isMine ? 'Your turn' : theirs, timeLeft, call: callTo(game, state) };
}

function challengeStanding({ isMine, expiresAt }: ChallengeTerms, now: number): Standing {
  if (Math.floor(now) > expiresAt) return { status: 'Expired' };
  const timeLeft = `${clockFace(expiresAt - now)} left`;
  return isMine
    ? { status: 'Waiting for an opponent', timeLeft }
    : { status: 'Challenges you', timeLeft, call: 'Invitation' };
}

function moneyFact(stakes: Stakes, { outcome }: MatchSummary, seat: Seat | undefined): string | undefined {
  const { stake, pot, settled } = stakes;
  if (stake === undefined) return undefined;
  if (outcome === null || seat === undefined || pot === undefined) return `${stake} each`;
  const result = resultOf(outcome, seat);
  if (result === 'lost') return `Lost ${stake}`;
  return `${result === 'won' ? `Won ${pot}` : `${stake} returned`}${settled ? '' : ', to collect'}`;
}

function ratingFact({ rated, elo, eloChange }: Stakes): string {
  if (!rated) return 'Unrated';
  if (elo === null) return 'Rated';
  return eloChange === null ? `Rating ${elo}` : `Rating ${elo} (${eloChange < 0 ? '−' : '+'}${Math.abs(eloChange)})`;
}

function matchFacts({ stakes, seat }: MyGame, state: MatchSummary): (string | undefined)[] {
  const { score, offer, hasPlayed } = state;
  const first = seat ?? 0;
  return [
    score && hasPlayed.includes(true) ? `${score[first]}–${score[other(first)]}` : undefined,
    offer && seat === other(offer.by) ? OFFERS[offer.kind] : undefined,
    ...(stakes ? [moneyFact(stakes, state, seat), ratingFact(stakes)] : []),
  ];
}

function day(date: number, now: number): string {
  const isThisYear = new Date(date).getFullYear() === new Date(now * 1000).getFullYear();
  return new Date(date).toLocaleDateString('en-GB', {
    day: 'numeric',
    month: 'short',
    year: isThisYear ? undefined : 'numeric',
  });
}

function titleOf(game: MyGame): string {
  const { state, seat, terms, saved } = game;
  const opponent = opponentOf(game);
  if (terms) return opponent === undefined ? terms.board : `${terms.board} · ${nameOf(opponent)}`;
  if (!state) return saved?.title || (game.kind === 'local' ? 'A match on this device' : 'A match on chain');
  const seats = seat === undefined ? ([0, 1] as const) : [other(seat)];
  const names = seats.map((each) => playerName(game, state, each));
  return `${gameName(state.game, state.dots ?? undefined)} · ${names.join(' and ')}`;
}

/** Only a result is told from an old save's own words: any other may have stopped being true. */
function standingOf(game: MyGame, now: number): Standing {
  const { state, terms, saved, kind } = game;
  if (game.isGone && kind === 'local') return { status: 'Its save cannot be read' };
  if (game.isGone && !isOver(game)) return { status: 'Not found on this network' };
  if (terms) return challengeStanding(terms, now);
  if (state) return matchStanding(game, state, now);
  return { status: saved?.over ? saved.summary : 'Not read yet' };
}

/** `now` is the device's time, in seconds. */
export function rowWords(game: MyGame, now: number): RowWords {
  const { state, terms, date, kind, stakes } = game;
  const facts = [
    kind === 'chain' && isUnasked(game) ? 'Invitation' : undefined,
    ...(state ? matchFacts(game, state) : [terms?.stake && `${terms.stake} each`]),
    kind === 'local' ? 'On this device' : stakes || kind === 'challenge' ? 'Arena' : 'On chain',
    date === undefined ? undefined : day(date, now),
  ];
  return {
    title: titleOf(game),
    ...standingOf(game, game.clock(now)),
    facts: facts.filter((fact) => fact !== undefined),
  };
}

/** What to ask before a game is taken off the list. */
export function removalWarning(game: MyGame): string {
  const { kind, saved, stakes } = game;
  if (kind === 'local') return 'Its moves are deleted from this device for good.';
  if (kind === 'challenge') return 'That does not cancel it. Open it for that.';
  if (isOver(game) || game.isGone) return 'Nothing on chain changes, and its link still opens it.';
  const key = saved?.guest ? ' This browser also forgets the key to its second seat.' : '';
  return `It goes on without you, and so does any clock${stakes?.stake ? `: you can lose ${stakes.stake}` : ''}.${key}`;
}
