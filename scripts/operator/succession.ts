// A site whose config.json has other contracts than this run would deploy.

import { StrKey, xdr } from '@stellar/stellar-sdk';
import { type AssembledTransaction, type MethodOptions, Spec } from '@stellar/stellar-sdk/contract';
import { ClientError, type Network } from 'dots-and-boxes-client';
import { Client as Arena } from 'dots-and-boxes-client/bindings/arena';
import type { SiteNetwork } from 'dots-and-boxes-client/site-config';

import { SERVICES } from '../contracts.ts';
import { say } from './command.ts';
import type { Existing, Piece } from './pieces.ts';
import { field, type Fields } from './site.ts';

const exists = async (network: Network, address: string): Promise<boolean> =>
  (await network.lifetimes.left({ address })) !== 'missing';

/** The part of SEP-41 that tells a balance. */
class Token {
  readonly spec = new Spec([
    xdr.ScSpecEntry.scSpecEntryFunctionV0(
      new xdr.ScSpecFunctionV0({
        doc: '',
        name: 'balance',
        inputs: [new xdr.ScSpecFunctionInputV0({ doc: '', name: 'id', type: xdr.ScSpecTypeDef.scSpecTypeAddress() })],
        outputs: [xdr.ScSpecTypeDef.scSpecTypeI128()],
      }),
    ),
  ]);
  declare balance: (args: { id: string }, options?: MethodOptions) => Promise<AssembledTransaction<bigint>>;
}

/** Undefined unless the network has this arena. */
export async function tokenOf(network: Network, arena: unknown): Promise<string | undefined> {
  if (typeof arena !== 'string' || !StrKey.isValidContract(arena) || !(await exists(network, arena))) return undefined;
  return (await network.contract(Arena, arena).read('get_config', {})).token;
}

async function holdsTokens(network: Network, arena: string): Promise<boolean> {
  const token = await tokenOf(network, arena);
  try {
    return token !== undefined && (await network.contract(Token, token).read('balance', { id: arena })) > 0n;
  } catch (error) {
    if (error instanceof ClientError && error.kind === 'unreachable') throw error;
    say(`The token ${token} does not tell what the arena ${arena} holds, so that arena is kept alive`);
    return true;
  }
}

/** The code and instance of each earlier arena that still holds tokens, but for code that is among `current`. */
export async function earlierPieces(
  network: Network,
  site: SiteNetwork | undefined,
  current: readonly Piece[] = [],
): Promise<Existing[]> {
  const pieces: Existing[] = [];
  for (const { arena: address } of site?.earlierArenas ?? []) {
    if (!(await holdsTokens(network, address))) continue;
    const wasmHash = await network.wasmHashOf(address);
    const isListed = [...current, ...pieces].some((piece) => 'wasmHash' in piece && piece.wasmHash === wasmHash);
    if (wasmHash !== null && !isListed) pieces.push({ name: 'earlier arena.wasm', wasmHash });
    pieces.push({ name: 'an earlier arena', address });
  }
  return pieces;
}

/** Replacing is never the default, since a forgotten `--wasm-dir` would be enough to cause it. */
export function requireSameServices(folder: string, before: unknown, after: Fields): void {
  for (const { field: service } of SERVICES) {
    const earlier = field(before, service);
    if (typeof earlier !== 'string' || earlier === after[service]) continue;
    throw new Error(
      `${folder} has the ${service} ${earlier}, from another source, token or build; to renew an earlier build's, give its Wasm with --wasm-dir; for a new one, add --replace`,
    );
  }
}

/** The site's `earlierArenas` once `arena` is its own. Those that the network lacks, as after a reset, are left out. */
export async function earlierArenas(network: Network, before: unknown, arena: unknown): Promise<Fields[]> {
  const listed = field(before, 'earlierArenas') ?? [];
  if (!Array.isArray(listed)) throw new Error('"earlierArenas" in config.json is not a list');
  const kept: Fields[] = [];
  for (const earlier of [before, ...(listed as unknown[])]) {
    const address = field(earlier, 'arena');
    if (typeof address !== 'string' || address === arena) continue;
    if (await exists(network, address)) {
      kept.push({ arena: address, arenaWasm: await network.wasmHashOf(address), wasm: field(earlier, 'wasm') });
      say(`Players can still collect from the arena ${address}`);
    } else {
      say(`This network has no arena ${address}, so the site drops it. A test network may have been reset.`);
    }
  }
  return kept;
}
