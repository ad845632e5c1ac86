// Between the arena's terms, and the presets, offers and accounts that the Wasm knows.

import { StrKey } from '@stellar/stellar-sdk';

import { domain_of } from '../../wasm/channel.js';
import type { Account, Offer, OfferedSeat } from '../../wasm/wire_model.js';
import { gameOf } from '../arena/games.ts';
import type { Board, LiveGame, LivePlayer, LiveSeat, LiveTerms } from '../arena/live-types.ts';
import { keyOf } from '../arena/pair.ts';
import { networkIdOf } from '../channel/signed-seat.ts';
import { toJson } from '../engine/input.ts';
import type { Seat } from '../engine/state.ts';
import { callWasm } from '../engine/wasm.ts';
import type { Preset } from '../live/api.ts';
import { stakeOf, type WirePreset } from '../live/preset.ts';
import type { Network } from '../network/api.ts';
import { fromHex, toHex } from '../network/hex.ts';
import type { Setting } from './setting.ts';

/** As a preset names it. */
export const arenaIdOf = ({ arena }: Pick<Setting, 'arena'>): string => toHex(StrKey.decodeContract(arena.address));

export const boardOf = ({ game, dots }: WirePreset): Pick<LiveTerms, keyof Board> => ({
  game: gameOf(game),
  gridSize: dots?.[0] ?? null,
});

/** From a byte for its kind and then its 32, in hex. */
export function addressIn(hex: string): string {
  const bytes = fromHex(hex);
  return bytes[0] === 1 ? StrKey.encodeContract(bytes.slice(1)) : StrKey.encodeEd25519PublicKey(bytes.slice(1));
}

const seatIn = ({ player, key, starts }: OfferedSeat): LiveSeat => ({
  player: addressIn(player),
  key: StrKey.encodeEd25519PublicKey(fromHex(key)),
  starts,
});

export const termsOf = (preset: WirePreset, { seats: [one, two], expiresAt }: Offer): LiveTerms => ({
  seats: [seatIn(one), seatIn(two)],
  ...boardOf(preset),
  stake: stakeOf(preset),
  moveSeconds: preset.moveSeconds ?? 0,
  gameSeconds: preset.gameSeconds ?? 0,
  incrementSeconds: preset.incrementSeconds ?? 0,
  expiresAt,
});

export const presetOf = ({ game, gridSize, stake, moveSeconds, gameSeconds, incrementSeconds }: LiveTerms): Preset => ({
  game,
  ...(gridSize !== null && { dots: [gridSize, gridSize] }),
  moveSeconds,
  ...(gameSeconds > 0 && { gameSeconds }),
  ...(incrementSeconds > 0 && { incrementSeconds }),
  rated: true,
  stake,
});

/** Equal for equal terms. */
export const textOf = ({ seats, game, gridSize, stake, ...times }: LiveTerms): string =>
  [
    ...seats.flatMap(({ player, key, starts }) => [player, key, starts]),
    ...[game, gridSize, stake, times.moveSeconds, times.gameSeconds, times.incrementSeconds, times.expiresAt],
  ].join();

export const seatOf = ({ seats }: LiveTerms, player: string | undefined): Seat | null =>
  ([0, 1] as const).find((seat) => seats[seat].player === player) ?? null;

/** An RPC that is behind a game's start refuses its round as it does a past one. The count of starts tells which. */
export const showsStart = ({ starts }: LivePlayer, terms: LiveTerms, player: string | undefined): boolean =>
  starts > terms.seats[seatOf(terms, player) ?? 0].starts;

export const keyBytes = (key: string): Uint8Array => StrKey.decodeEd25519PublicKey(key);

/** What the keys sign before each log. It is worked out here, so that no server can choose it. */
export function domainOf(network: Network, { matchAddress, round, terms }: LiveGame): Uint8Array {
  const keys = Uint8Array.from(terms.seats.flatMap(({ key }) => [...keyBytes(key)]));
  return callWasm(() => domain_of(networkIdOf(network), StrKey.decodeContract(matchAddress), round, keys));
}

/** As JSON. */
export function accountOf(player: string, found: LivePlayer, ratings: readonly number[] = []): string {
  const { key, expiresAt, budget, starts, games } = found;
  const account: Account = {
    player: toHex(keyOf(player)),
    key: key === null ? '' : toHex(keyBytes(key)),
    ...{ expiresAt, budget: String(budget), starts, games: games.length, ratings },
  };
  return toJson(account);
}
