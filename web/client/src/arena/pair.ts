// The arena rates a pair of players once a day.

import { StrKey } from '@stellar/stellar-sdk';

import { rules } from '../engine/modules.ts';
import { askWasm } from '../engine/wasm.ts';
import type { Network } from '../network/api.ts';
import { accountOrContractOf } from '../network/input.ts';

/** A byte for the kind of address, and then its 32. */
export function keyOf(player: string): Uint8Array {
  const address = accountOrContractOf(player);
  return StrKey.isValidContract(address)
    ? Uint8Array.of(1, ...StrKey.decodeContract(address))
    : Uint8Array.of(0, ...StrKey.decodeEd25519PublicKey(address));
}

export async function unratedUntil(network: Network, arena: string, one: string, two: string): Promise<number | null> {
  const entry = await network.temporaryBytes(arena, rules.pair_key(keyOf(one), keyOf(two)));
  return entry && (askWasm(rules.unrated_until, entry, BigInt(Math.floor(network.now()))) as number | null);
}
