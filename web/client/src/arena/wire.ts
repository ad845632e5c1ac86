// Between the public shapes and the contract's.

import type * as wire from '../bindings/arena/index.ts';
import { badInput, checkOptions, count, secondsOf, whole } from '../engine/input.ts';
import type { Game } from '../engine/state.ts';
import type { Args } from '../network/api.ts';
import { fromHex } from '../network/hex.ts';
import { accountOrContractOf, hashOf } from '../network/input.ts';
import type { Plain } from '../network/plain.ts';
import { byGame, gameOf, GAMES } from './games.ts';
import type { ArenaMatch, Challenge, NewChallenge, Player, Stage } from './types.ts';

const I128_LIMIT = 2n ** 127n;

export const gameToWire = (game: Game): wire.Game => ({ tag: GAMES[gameOf(game)].tag, values: undefined });

export const idToWire = (id: unknown): Uint8Array => fromHex(hashOf(id, "A challenge's id"));

/** One that does not fit becomes the nearest that does, which the contract refuses by name. */
export function amountToWire(amount: unknown, what: string): bigint {
  if (typeof amount !== 'bigint') throw badInput(`${what} is a bigint of the token's smallest unit.`);
  if (amount < -I128_LIMIT) return -I128_LIMIT;
  return amount < I128_LIMIT ? amount : I128_LIMIT - 1n;
}

export const optionalCount = (value: number | undefined, what: string): number | null =>
  value === undefined ? null : count(value, what);

export function termsToWire(terms: NewChallenge, creator: string): Args<wire.Client['challenge']> {
  checkOptions(terms, 'The terms', ['stake', 'gridSize', 'opponent', 'creatorStarts']);
  if ('dots' in terms && terms.gridSize === undefined) throw badInput('Give a challenge its size as "gridSize".');
  const { stake = 0n, gridSize = null, opponent = null, creatorStarts = true } = terms;
  if (typeof creatorStarts !== 'boolean') throw badInput('"creatorStarts" must be true or false.');
  return {
    creator,
    game: gameToWire(terms.game),
    stake: amountToWire(stake, 'A stake'),
    move_seconds: whole(terms.moveSeconds, '"moveSeconds"'),
    expires_at: BigInt(secondsOf(terms.expiresAt < 0 ? 0 : terms.expiresAt, '"expiresAt"')),
    grid_size: gridSize === null ? null : whole(gridSize, '"gridSize"'),
    opponent: opponent === null ? null : accountOrContractOf(opponent),
    creator_starts: creatorStarts,
  };
}

export const challengeFromWire = (found: Plain<wire.Challenge>): Challenge => ({
  id: found.id,
  stage: found.stage.toLowerCase() as Stage,
  creator: found.creator,
  creatorElo: found.creator_elo,
  opponent: found.opponent,
  game: gameOf(found.game),
  gridSize: found.grid_size,
  stake: BigInt(found.stake),
  moveSeconds: found.move_seconds,
  expiresAt: Number(found.expires_at),
  creatorStarts: found.creator_starts,
  matchAddress: found.match_address,
  rated: found.rated,
  winner: found.winner,
});

export const matchFromWire = (found: Plain<wire.Challenge>): ArenaMatch => challengeFromWire(found) as ArenaMatch;

export const playerFromWire = (found: Plain<wire.Player>): Player => ({
  credit: BigInt(found.credit),
  challenges: found.challenges,
  openChallenges: found.open_challenges,
  matches: found.matches,
  unsettledMatches: found.unsettled_matches,
  ratings: byGame((game) => found[GAMES[game].field]),
});
