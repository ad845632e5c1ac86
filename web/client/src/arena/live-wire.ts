// Between the public shapes of keys, pools and live games, and the contract's.

import { StrKey } from '@stellar/stellar-sdk';

import type * as wire from '../bindings/arena/index.ts';
import { badInput, checkOptions, count, pair, seatOf, secondsOf, whole } from '../engine/input.ts';
import type { BySeat } from '../engine/state.ts';
import type { Args } from '../network/api.ts';
import { fromHex } from '../network/hex.ts';
import { accountOf, accountOrContractOf, contractOf } from '../network/input.ts';
import type { Plain } from '../network/plain.ts';
import { gameOf } from './games.ts';
import type * as Live from './live-types.ts';
import { amountToWire, gameToWire } from './wire.ts';

const SIGNATURE_BYTES = 64;

const keyToWire = (key: string): Uint8Array => StrKey.decodeEd25519PublicKey(accountOf(key));
const keyFromWire = (key: string): string => StrKey.encodeEd25519PublicKey(fromHex(key));

export function boardToWire(board: Live.Board): { game: wire.Game; grid_size: number | null } {
  checkOptions(board, 'A board', ['gridSize']);
  const { game, gridSize = null } = board;
  return { game: gameToWire(game), grid_size: gridSize === null ? null : whole(gridSize, '"gridSize"') };
}

export function newKeyToWire(
  given: Live.NewKey,
  player: string,
): [name: 'set_key' | 'set_funded_key', args: Args<wire.Client['set_key']>] {
  checkOptions(given, 'A key', ['fromCredit', 'fromWallet', 'forFees']);
  const { key, expiresAt, fromCredit = 0n, fromWallet = 0n, forFees = 0n } = given;
  const args = {
    player,
    key: keyToWire(key),
    expires_at: BigInt(secondsOf(expiresAt, '"expiresAt"')),
    from_credit: amountToWire(fromCredit, '"fromCredit"'),
    from_wallet: amountToWire(fromWallet, '"fromWallet"'),
    ...(forFees !== 0n && { for_fees: amountToWire(forFees, '"forFees"') }),
  };
  return [forFees === 0n ? 'set_key' : 'set_funded_key', args];
}

export function gameIdToWire(game: Live.LiveGameId): { match_address: string; round: number } {
  checkOptions(game, 'A live game', []);
  return { match_address: contractOf(game.matchAddress), round: count(game.round, 'A round') };
}

function signatureOf(given: unknown): Uint8Array {
  if (given instanceof Uint8Array && given.length === SIGNATURE_BYTES) return given;
  throw badInput(`A signature is ${SIGNATURE_BYTES} bytes.`);
}

function signaturesToWire(given: BySeat<Uint8Array>): { signature_one: Uint8Array; signature_two: Uint8Array } {
  const [one, two] = pair(given, 'The signatures');
  return { signature_one: signatureOf(one), signature_two: signatureOf(two) };
}

function seatToWire(seat: Live.LiveSeat): wire.LiveSeat {
  checkOptions(seat, 'A seat', []);
  return { player: accountOrContractOf(seat.player), key: keyToWire(seat.key), starts: count(seat.starts, '"starts"') };
}

export function startToWire(signed: Live.SignedTerms, matchAddress: string): Args<wire.Client['start']> {
  checkOptions(signed, 'The signed terms', []);
  const { terms, signatures } = signed;
  const board = boardToWire(terms);
  const [one, two] = pair(terms.seats, 'The seats') as BySeat<Live.LiveSeat>;
  return {
    terms: {
      ...board,
      one: seatToWire(one),
      two: seatToWire(two),
      stake: amountToWire(terms.stake, 'A stake'),
      move_seconds: whole(terms.moveSeconds, '"moveSeconds"'),
      game_seconds: count(terms.gameSeconds, '"gameSeconds"'),
      increment_seconds: count(terms.incrementSeconds, '"incrementSeconds"'),
      expires_at: BigInt(secondsOf(terms.expiresAt, '"expiresAt"')),
    },
    match_address: contractOf(matchAddress),
    ...signaturesToWire(signatures),
  };
}

export function conclusionToWire(game: Live.LiveGameId, conclusion: Live.Conclusion): Args<wire.Client['conclude']> {
  checkOptions(conclusion, 'A conclusion', ['resigned']);
  const { log, signatures, resigned = null } = conclusion;
  if (!(log instanceof Uint8Array)) throw badInput('A log is bytes.');
  return {
    ...gameIdToWire(game),
    log,
    ...signaturesToWire(signatures),
    resigned: resigned === null ? null : seatOf(resigned),
  };
}

const seatFromWire = ({ player, key, starts }: Plain<wire.LiveSeat>): Live.LiveSeat => ({
  player,
  key: keyFromWire(key),
  starts,
});

export const liveGameFromWire = ({ terms, ...found }: Plain<wire.LiveGame>): Live.LiveGame => ({
  matchAddress: found.match_address,
  round: found.round,
  terms: {
    seats: [seatFromWire(terms.one), seatFromWire(terms.two)],
    game: gameOf(terms.game),
    gridSize: terms.grid_size,
    stake: BigInt(terms.stake),
    moveSeconds: terms.move_seconds,
    gameSeconds: terms.game_seconds,
    incrementSeconds: terms.increment_seconds,
    expiresAt: Number(terms.expires_at),
  },
  rated: found.rated,
  settled: found.settled,
  winner: found.winner,
});

export const livePlayerFromWire = (found: Plain<wire.LivePlayer>): Live.LivePlayer => ({
  key: found.key === null ? null : keyFromWire(found.key),
  expiresAt: Number(found.expires_at),
  budget: BigInt(found.budget),
  limit: BigInt(found.limit),
  starts: found.starts,
  games: found.games.map(liveGameFromWire),
});

export const poolFromWire = ({ size, matches }: Plain<wire.Pool>): Live.Pool => ({
  size,
  matches: matches.map((found) => ({
    matchAddress: found.match_address,
    round: found.round,
    freeAt: found.free_at === null ? null : Number(found.free_at),
    liveUntil: found.live_until,
    needsRenewal: found.needs_renewal,
  })),
});
