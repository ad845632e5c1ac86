// The arena's token, and its amounts as people write them.

import { Asset, xdr } from '@stellar/stellar-sdk';
import { type AssembledTransaction, type MethodOptions, Spec } from '@stellar/stellar-sdk/contract';

import { ClientError } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import type { Network } from '../network/api.ts';
import type { Token } from './types.ts';

/** The digits that an amount's 128 bits can hold. */
const MAX_DIGITS = 38;
const PLAIN_SYMBOL = /^(?!(xlm|native)$)[a-z0-9]{1,12}$/i;

export const LUMENS = { symbol: 'XLM', decimals: 7 } as const;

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

export async function readToken(network: Network, address: string): Promise<Token> {
  if (address === Asset.native().contractId(network.passphrase)) return { address, ...LUMENS };
  const token = network.contract(TokenBindings, address);
  const [symbol, decimals] = await Promise.all([token.read('symbol', {}), token.read('decimals', {})]);
  if (decimals > MAX_DIGITS) {
    throw new ClientError('untrusted-contract', "The arena's token has too many decimals.", { address });
  }
  return { address, symbol: PLAIN_SYMBOL.test(symbol) ? symbol : address, decimals };
}

/** `12.5 XLM`, without losing a digit. */
export function formatAmount(amount: bigint, { symbol, decimals }: Omit<Token, 'address'>): string {
  const unit = 10n ** BigInt(decimals);
  const size = amount < 0n ? -amount : amount;
  const fraction = (size % unit).toString().padStart(decimals, '0').replace(/0+$/, '');
  return `${amount < 0n ? '-' : ''}${(size / unit).toLocaleString('en')}${fraction && '.'}${fraction} ${symbol}`;
}

/** Reads `12.5`, and what `formatAmount` writes but for `1,500`, which means two different things. Nothing is rounded. */
export function parseAmount(text: string, { symbol, decimals }: Omit<Token, 'address'>): bigint {
  const typed = text.trim().toLowerCase();
  let number =
    typed.endsWith(symbol.toLowerCase()) && /^\D/.test(symbol) ? typed.slice(0, -symbol.length).trim() : typed;
  if (/^[1-9]\d{0,2},\d{3}$/.test(number)) {
    throw badInput(
      `That could be ${number.replace(',', '')} or ${number.replace(',', '.')}. Write it without the comma.`,
    );
  }
  if (/^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(number)) number = number.replaceAll(',', '');
  const [, whole = '', digits = ''] = /^(\d{0,38})(?:\.(\d{0,38}))?$/.exec(number) ?? [];
  if (whole + digits === '') throw badInput('Write an amount in digits, like 10 or 2.5.');
  const fraction = digits.replace(/0+$/, '');
  if (fraction.length > decimals) throw badInput(`This token has at most ${decimals} decimals.`);
  return BigInt(whole + fraction.padEnd(decimals, '0'));
}
