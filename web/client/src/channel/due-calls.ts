// Asks dots-channel which transaction a seat should send now.

import type { Spectator } from '../../wasm/channel.js';
import type { NamedCall } from '../chain/calls.ts';
import type { ContractMatch } from '../chain/chain-match.ts';
import type { Seat } from '../engine/state.ts';
import { askWasm } from '../engine/wasm.ts';
import type { SignedSeat } from './signed-seat.ts';

/** dots-channel's `DueCall`: what it is for, its call by the player, and its call by the session key if that may send it. */
export type DueCall = readonly [purpose: string, byPlayer: NamedCall, byKey: NamedCall | null];

function ask(
  chain: ContractMatch,
  seat: SignedSeat,
  question: (player: string, key: string) => string,
): DueCall | null {
  const due = askWasm(question, chain.state.players[seat.place.seat], seat.address) as DueCall | null;
  // A key that was made for one round has no account to pay from.
  return due === null || chain.parts.signers.session?.address === seat.address ? due : [due[0], due[1], null];
}

export const nextCall = (chain: ContractMatch, seat: SignedSeat): DueCall | null =>
  ask(chain, seat, (player, key) => seat.player.next(player, key, seat.place.now()));

/** The next of the calls that give the contract every move that this seat has played or heard. */
export const catchUpCall = (chain: ContractMatch, seat: SignedSeat): DueCall | null =>
  ask(chain, seat, (player, key) => seat.player.catch_up(player, key));

/** For a seat that has lost its signed turns, and is defended from the messages that the relay still has. */
export function rescueCall(chain: ContractMatch, spectator: Spectator, seat: Seat, now: bigint): DueCall | null {
  const by = (sender: string): DueCall | null => askWasm(() => spectator.rescue(seat, sender, now)) as DueCall | null;
  const { players, delegates } = chain.state;
  const due = by(players[seat]);
  const key = chain.parts.signers.session?.address;
  const byKey = due && key !== undefined && key === delegates[seat]?.address ? by(key) : null;
  return due && [due[0], due[1], byKey?.[1] ?? null];
}
