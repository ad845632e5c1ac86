// An address proves nothing about its code, so an arena is known by its hash and by those of the games that it deploys.

import { RELEASED_ARENAS, RELEASED_HASHES } from '../bindings/hashes.ts';
import { ClientError } from '../engine/errors.ts';
import { badInput, checkOptions } from '../engine/input.ts';
import { hashOf } from '../network/input.ts';
import type { ArenaGame } from './games.ts';
import type { ArenaOptions } from './types.ts';

export function namedHashes(options: ArenaOptions): string[] {
  checkOptions(options, 'The options', ['trustedHashes']);
  const hashes: unknown = options.trustedHashes ?? [];
  if (!Array.isArray(hashes)) throw badInput('"trustedHashes" is a list of Wasm hashes.');
  return hashes.map((hash) => hashOf(hash));
}

export const notAnArena = (address: string, cause?: unknown): ClientError =>
  new ClientError('untrusted-contract', 'That contract is not an arena.', { address, cause });

/** Refuses code that is neither that part's release nor `named`. */
export function requireTrusted(
  address: string,
  part: ArenaGame | 'arena',
  hash: string,
  named: readonly string[],
): void {
  if ([...(part === 'arena' ? RELEASED_ARENAS : RELEASED_HASHES[part]), ...named].includes(hash)) return;
  const finding =
    part === 'arena' ? 'That contract is not a released arena.' : `That arena plays unreleased code as "${part}".`;
  throw new ClientError('untrusted-contract', `${finding} To trust it, name its code's hash: ${hash}.`, { address });
}
