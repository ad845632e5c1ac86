// The arena's token.

import { Asset, xdr } from '@stellar/stellar-sdk';
import { type AssembledTransaction, type MethodOptions, Spec } from '@stellar/stellar-sdk/contract';

import { LUMENS } from '../engine/amount.ts';
import { loadRules } from '../engine/load.ts';
import { rules } from '../engine/modules.ts';
import type { Denomination } from '../engine/state.ts';
import { askWasm } from '../engine/wasm.ts';
import type { Network } from '../network/api.ts';
import { contractOf } from '../network/input.ts';
import type { Token } from './types.ts';

const getter = (name: string, output: xdr.ScSpecTypeDef): xdr.ScSpecEntry =>
  xdr.ScSpecEntry.scSpecEntryFunctionV0(new xdr.ScSpecFunctionV0({ doc: '', name, inputs: [], outputs: [output] }));

/** The part of SEP-41 that describes a token. */
class TokenBindings {
  readonly spec = new Spec([
    getter('symbol', xdr.ScSpecTypeDef.scSpecTypeString()),
    getter('decimals', xdr.ScSpecTypeDef.scSpecTypeU32()),
  ]);
  declare symbol: (options?: MethodOptions) => Promise<AssembledTransaction<string>>;
  declare decimals: (options?: MethodOptions) => Promise<AssembledTransaction<number>>;
}

/** A SEP-41 token's symbol and decimals. One that could pass for lumens goes by its address. */
export async function readToken(network: Network, given: string): Promise<Token> {
  const address = contractOf(given);
  if (address === Asset.native().contractId(network.passphrase)) return { address, ...LUMENS };
  const token = network.contract(TokenBindings, address);
  const [symbol, decimals] = await Promise.all([token.read('symbol', {}), token.read('decimals', {}), loadRules()]);
  return { address, ...(askWasm(rules.issued_token, address, symbol, decimals) as Denomination) };
}

/** An amount's worth in stroops. Undefined for any of another token, whose worth in lumens is not known. */
export const inStroops = (amount: bigint, token: Token): bigint | undefined =>
  amount === 0n || token.symbol === LUMENS.symbol ? amount : undefined;
