// One of the player's games as a row: its status, with a title and the facts around it.

import type { MatchSummary } from 'dots-and-boxes-client/engine';

import type { Stakes } from '../store/game-cache.ts';
import { nameOf } from '../store/nicknames.ts';
import { moneyFact, moneyOf } from './money.ts';
import { isOver, isUnasked, opponentOf, type MyGame } from './my-games.ts';
import { other } from './scene.ts';
import { playerName, statusOf, type Status } from './status.ts';
import { gameName } from './words.ts';

export interface RowWords extends Status {
  title: string;
  facts: string[];
}

const OFFERS = { draw: 'Offers a draw', takeback: 'Asks for a takeback', rematch: 'Offers a rematch' };
const PLACES = { local: 'On this device', chain: 'On chain', challenge: 'Arena', live: 'Live' };

function stakeFact(game: MyGame): string | undefined {
  const money = moneyOf(game);
  const stake = (game.stakes ?? game.terms)?.stake;
  return money ? moneyFact(money) : stake && `${stake} each`;
}

function ratingFact({ rated, elo = null, eloChange = null }: Stakes): string {
  if (!rated) return 'Unrated';
  const change = eloChange === null ? undefined : `${eloChange < 0 ? '−' : '+'}${Math.abs(eloChange)}`;
  if (elo === null) return change === undefined ? 'Rated' : `Rating ${change}`;
  return change === undefined ? `Rating ${elo}` : `Rating ${elo} (${change})`;
}

function matchFacts({ seat }: MyGame, state: MatchSummary): (string | undefined)[] {
  const { score, offer, hasPlayed } = state;
  const first = seat ?? 0;
  return [
    score && hasPlayed.includes(true) ? `${score[first]}–${score[other(first)]}` : undefined,
    offer && seat === other(offer.by) ? OFFERS[offer.kind] : undefined,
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
  if (game.invitation) return `${game.invitation} · Your invitation`;
  if (!state) return saved?.title || (game.kind === 'local' ? 'A match on this device' : 'A match on chain');
  const seats = seat === undefined ? ([0, 1] as const) : [other(seat)];
  const names = seats.map((each) => playerName(game, state, each));
  return `${gameName(state.game, state.dots ?? undefined)} · ${names.join(' and ')}`;
}

/** `now` is the device's time, in seconds. */
export function rowWords(game: MyGame, now: number): RowWords {
  const { state, date, kind, stakes } = game;
  const facts = [
    kind === 'chain' && isUnasked(game) ? 'Invitation' : undefined,
    ...(state ? matchFacts(game, state) : []),
    stakeFact(game),
    stakes && ratingFact(stakes),
    PLACES[stakes ? 'challenge' : kind],
    date === undefined ? undefined : day(date, now),
  ];
  return {
    title: titleOf(game),
    ...statusOf(game, now),
    facts: facts.filter((fact) => fact !== undefined),
  };
}

/** What to ask before a game is taken off the list. */
export function removalWarning(game: MyGame): string {
  const { kind, saved, isEarlier } = game;
  if (kind === 'local' || isEarlier) return 'Its moves are deleted from this device for good.';
  if (game.invitation) return 'Its link starts no game, unless you open it again.';
  if (kind === 'live' && isOver(game)) return 'Its replay goes too.';
  if (isOver(game) || game.isGone) return 'Nothing on chain changes, and its link still opens it.';
  if (kind === 'challenge') return 'That does not cancel it. Open it for that.';
  const key = saved?.guest ? ' This browser also forgets the key to its second seat.' : '';
  return `It goes on without you, and so does any clock.${key}`;
}
