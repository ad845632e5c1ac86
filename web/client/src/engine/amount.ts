// Amounts as people write them, and what a result pays. Each function needs the engine to have loaded.

import { count, textOf, toJson } from './input.ts';
import { rules } from './modules.ts';
import type { Denomination, MatchResult } from './state.ts';
import { callWasm } from './wasm.ts';

export const LUMENS: Denomination = { symbol: 'XLM', decimals: 7 };

const argumentsOf = ({ symbol, decimals }: Denomination): [string, number] => [
  textOf(symbol, "A token's symbol"),
  count(decimals, "A token's decimals"),
];

/** `1,234.5 XLM`, without losing a digit. */
export const formatAmount = (amount: bigint, token: Denomination): string =>
  callWasm(() => rules.format_amount(String(amount), ...argumentsOf(token)));

/** Reads `2.5`, `2,5` and `1,500.5 XLM`, but not `1,500`, which means two different things. Nothing is rounded. */
export const parseAmount = (text: string, token: Denomination): bigint =>
  BigInt(callWasm(() => rules.parse_amount(textOf(text, 'An amount'), ...argumentsOf(token))));

/** What an arena pays a player with this result, if each put in `stake`. */
export const payoutOf = (result: MatchResult, stake: bigint): bigint =>
  BigInt(callWasm(() => rules.payout(toJson(result), String(stake))));
